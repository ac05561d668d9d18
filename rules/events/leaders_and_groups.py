"""What events do to leaders and to foreign groups."""

from rules.base.name_matching import folded
from rules.base.terms import Degree
from rules.core.decisions import Option, ask, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.known_groups import known_groups
from rules.derived.leader_roles import identity, leader_text
from rules.derived.running_events import running_event
from rules.engine.apply_effects import call, condition, queue_event
from rules.engine.gains_and_losses import commodity_options, move_track
from rules.engine.relations import end_relations
from rules.events.subjects import at_random
from rules.leaders.absence import lose_leader, send_away
from rules.leaders.assignment import role_held_by
from rules.leaders.succession import replace_at_once
from rules.model.decisions import Decision
from rules.model.event_subjects import ForeignGroup, Person
from rules.model.events import QueuedEvent
from rules.model.leaders import Leader
from rules.model.scenes import OfEvent, OfRole, Scene

SCANDAL = "public-scandal"
RETURN_VISITS = ("diplomatic-overture", "visiting-celebrity")


def _target(realm: Realm, scene: Scene) -> Leader | None:
    """The character whom the event targets, in office or not. If the event names only a role, its present holder."""
    running = running_event(realm, scene.event)
    if running and running.character:
        return running.character
    person = scene.the(OfEvent).subject
    return realm.kingdom.leaders.get(person.role) if isinstance(person, Person) and person.role else None


@call("wound-target", "a leader who was the target can't serve until next turn is over")
def _wound(game: Game, scene: Scene, _: str) -> None:
    if (target := _target(game, scene)) and (role := role_held_by(game, target)):
        send_away(game, role, game.turn + 1, scene.source)


@call("kill-target", "the target dies, and a leader's role falls vacant")
def _kill(game: Game, scene: Scene, _: str) -> None:
    if (target := _target(game, scene)) and (role := role_held_by(game, target)):
        lose_leader(game, role, f"killed in the {scene.source}")
    else:
        game.note(f"{target.name if target else 'A notable subject'} is killed", scene.source)


@call(
    "disgrace",
    "New Leadership replaces that leader at once, and the scandal returns if it fails, "
    "or if they take a role within {} [turn|turns]",
)
def _disgrace(game: Game, scene: Scene, turns: str) -> None:
    if not (target := _target(game, scene)):
        return
    rolled = game.roll(turns)
    last = game.kingdom.events.disgraced[identity(target)] = game.turn + rolled.total
    why = f"the scandal returns if they hold any role by turn {last}{rolled.in_brackets}"
    game.note(f"{target.name} is disgraced", why)
    if role := role_held_by(game, target):
        prompt = f"{leader_text(game, role)} must be replaced at once."
        ask(game, Decision("replace-disgraced", prompt, Scene("New Leadership", about=OfRole(role))))


def _disgraced_as(realm: Realm, leader: Leader) -> set[str]:
    """The leader's keys in `events.disgraced`. Campaigns saved before 0.3.0 use the bare name as the key."""
    return {identity(leader), folded(leader.name)} & realm.kingdom.events.disgraced.keys()


def _replacing(realm: Realm, decision: Decision) -> list[Option]:
    leader = realm.kingdom.leaders.get(decision.scene.the(OfRole).key)
    roll = Option("roll", "Roll New Leadership", "for a new NPC; on a failure the scandal returns")
    return [roll] if leader and _disgraced_as(realm, leader) else []


@question("replace-disgraced", _replacing, always_ask=True)
def _replace(game: Game, decision: Decision, _: str) -> None:
    role = decision.scene.the(OfRole).key
    if replace_at_once(game, role) < Degree.SUCCESS:
        queue_event(game, QueuedEvent(SCANDAL, subject=Person(role)), "the new appointment went badly")


def revive_scandals(game: Game) -> None:
    events = game.kingdom.events
    events.disgraced = {who: last for who, last in events.disgraced.items() if last >= game.turn}
    for role, leader in game.kingdom.leaders.items():
        if keys := _disgraced_as(game, leader):
            events.disgraced = {who: last for who, last in events.disgraced.items() if who not in keys}
            queue_event(game, QueuedEvent(SCANDAL, subject=Person(role)), f"{leader.name} is back in office too soon")


@call("offend-group", "diplomatic relations with them end")
def _offend(game: Game, scene: Scene, _: str) -> None:
    end_relations(game, scene.group, scene.source)


@condition("open-to-agreement", "there is no trade agreement with them yet")
def _is_open_to_agreement(realm: Realm, scene: Scene, _: str) -> bool:
    group = known_groups(realm).get(scene.group)
    return group is not None and not group.trade_agreement


@call("host-calls-back", "a Diplomatic Overture or a Visiting Celebrity, at even odds, joins the next Event phase")
def _call_back(game: Game, scene: Scene, _: str) -> None:
    visit = QueuedEvent(at_random(game, RETURN_VISITS), subject=ForeignGroup(scene.group))
    queue_event(game, visit, "the host returns the visit")


@call("repay-gift", "for each die of the gift, name a Commodity and gain a Resource Die's roll of it")
def _repay_gift(game: Game, scene: Scene, _: str) -> None:
    _ask_for_present(game, scene.source, scene.count)


def _ask_for_present(game: Game, source: str, left: int) -> None:
    if left:
        prompt = f"{source}. Which Commodity does the host give?" + (f" {left} to go." if left > 1 else "")
        ask(game, Decision("present", prompt, Scene(source), amount=left))


@question("present", lambda realm, _: commodity_options(realm, rising=True))
def _take_present(game: Game, decision: Decision, commodity: str) -> None:
    rolled = game.roll("1rd")
    move_track(game, commodity, rolled.total, rolled.after(decision.scene.source))
    _ask_for_present(game, decision.scene.source, decision.amount - 1)
