"""The activities that bear on events: Hire Adventurers, Prognostication and Provide Care."""

from rules.base.refusal import Refusal
from rules.checks.modifier_sources import secondary_penalty
from rules.core.decisions import Option, ask, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.core.secrets import event_for_players
from rules.derived.running_events import PLAGUE, entry_of, event_title, running_event, running_of_kind
from rules.derived.secondary_territory import secondary_territory
from rules.engine.apply_effects import call
from rules.events.named_effects import event_call
from rules.events.resolution import ONGOING_HARM
from rules.events.under_way import end_event, event_option, find_running, level_modifier, scene_of
from rules.model.decisions import Decision
from rules.model.events import RunningEvent
from rules.model.orders import Order
from rules.model.scenes import Scene
from rules.orders.order import Ask, Plan, procedure

DEARER_FEE = "2rd"
CARE_TO_CURE = 4


def _continuous_events(realm: Realm, order: Order) -> list[Option]:
    lasting = (running for running in realm.kingdom.events.running if entry_of(realm, running).continuous)
    worst_first = sorted(lasting, key=lambda running: "beneficial" in entry_of(realm, running).traits)
    return [event_option(realm, running) for running in worst_first]


_NO_EVENT = "Hire Adventurers needs a continuous event to end, and none is under way. Choose another activity."


@procedure("continuous-event", Ask("event", "Which event are they to end?", _continuous_events, lacking=_NO_EVENT))
def _plan_hiring(realm: Realm, order: Order, plan: Plan) -> None:
    """The check isn't aimed at the event's hex, so its modifiers give no secret place away."""
    running = find_running(realm, order.event)
    event = entry_of(realm, running)
    if not event.continuous:
        raise Refusal(f"Adventurers can end only a continuous event, not {event.name}. Resolve that one instead.")
    plan.aim(event=running.id)
    plan.target = event_title(realm, running)
    plan.dc += level_modifier(realm, running)
    if not secondary_territory(realm).isdisjoint(scene_of(realm, event_for_players(running)).hexes):
        plan.modifiers.append(secondary_penalty(realm))
    if "dangerous" in event.traits:
        plan.tags.add(ONGOING_HARM)
    if running.hiring_failed:
        plan.rolled_cost = DEARER_FEE


@event_call("raise-fee", "hiring for that event costs 2 Resource Dice of RP from now on")
def _raise_fee(game: Game, running: RunningEvent, _: str) -> None:
    running.hiring_failed = True
    game.note("Adventurers now ask 2 Resource Dice of RP", event_title(game, running))


@call("good-omen", "if a random event comes this turn, the players pick it from two, and get +2 circumstance on it")
def _good_omen(game: Game, scene: Scene, _: str) -> None:
    game.kingdom.events.omen = "good"
    game.note("A good omen", "if a random event comes this turn, you pick it from two, and get +2 circumstance on it")


@call("ill-omen", "a random event is certain this turn, and the GM picks it from two")
def _ill_omen(game: Game, scene: Scene, _: str) -> None:
    game.kingdom.events.omen, game.kingdom.events.certain = "ill", True
    game.note("An ill omen", "a random event is certain this turn, and the GM picks it from two")


@call("tend-plague", f"it counts {{}} towards the {CARE_TO_CURE} that end a Plague")
def _tend_plague(game: Game, scene: Scene, care: str) -> None:
    ask(game, Decision("plague-to-tend", f"{scene.source}. Which Plague is tended?", scene, amount=int(care)))


def _plagues(realm: Realm, decision: Decision) -> list[Option]:
    nearest_cured = sorted(running_of_kind(realm, PLAGUE), key=lambda plague: -plague.care)
    return [Option(one.id, event_title(realm, one), f"{one.care} of {CARE_TO_CURE}") for one in nearest_cured]


@question("plague-to-tend", _plagues)
def _tend(game: Game, decision: Decision, event_id: str) -> None:
    plague = running_event(game, event_id)
    assert plague
    before, plague.care = plague.care, plague.care + decision.amount
    game.note_change(f"Care for the {event_title(game, plague)}", before, plague.care, f"{CARE_TO_CURE} ends it")
    if plague.care >= CARE_TO_CURE:
        end_event(game, plague, "the sick are cured")
