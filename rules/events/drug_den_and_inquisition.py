"""The secret targets of a Drug Den and an Inquisition."""

from msgspec.structs import replace

from rules.base.terms import Degree, Ruin, Skill
from rules.checks.check import Check, leader_tags
from rules.checks.roll import award_fame, roll_check
from rules.core.decisions import Option, ask, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.control_dc import control_dc
from rules.derived.running_events import entry_of, running_event
from rules.engine.tracks import change_ruin
from rules.events.arrival import set_subject
from rules.events.named_effects import event_call, renew_subject
from rules.events.resolution import DEFEND, odds_text
from rules.events.subjects import SUBJECTS, Candidate
from rules.model.decisions import Decision
from rules.model.event_subjects import LocalLot, StandingStructure
from rules.model.events import RunningEvent
from rules.model.scenes import Scene
from rules.settlements.structure_damage import turn_to_rubble


def _standing_target(realm: Realm, running: RunningEvent) -> Candidate | None:
    """The event's subject as it is now called, unless the players have demolished it since it was picked."""
    options = SUBJECTS[entry_of(realm, running).subject].options(realm, running.hex)
    return next((option for option in options if option.subject == running.subject), None)


@event_call("burn-den", "the den's lot turns to rubble, and it moves to another secret home")
def _burn_den(game: Game, running: RunningEvent, _: str) -> None:
    set_subject(game, running, _standing_target(game, running))
    if isinstance(running.subject, LocalLot):
        game.revealed_secret = True
        turn_to_rubble(game, game.settlements[running.hex], running.subject.lot, "the den was there")
        renew_subject(game, running)


@event_call("besiege-structure", "a basic Defense check: if it fails, a structure turns to rubble and Decay rises by 1")
def _besiege(game: Game, running: RunningEvent, _: str) -> None:
    set_subject(game, running, _standing_target(game, running))
    if running.subject:
        running.secret, game.revealed_secret = "", True
        name = entry_of(game, running).name
        prompt = f"{name}: the mob turns on a structure. A Defense check can save it."
        ask(game, Decision(DEFEND, prompt, Scene(name, event=running.id)))


def _besieged(running: RunningEvent) -> StandingStructure:
    assert isinstance(running.subject, StandingStructure)
    return running.subject


def _defence(realm: Realm, running: RunningEvent) -> Check:
    tags = frozenset({"event", "dangerous", "defenses", "in-settlement"})
    return Check((Skill.DEFENSE,), control_dc(realm), tags, (_besieged(running).hex,))


def _defence_options(realm: Realm, decision: Decision) -> list[Option]:
    running = running_event(realm, decision.scene.event)
    if running is None or not (target := _standing_target(realm, running)):
        return []
    return [Option("roll", f"Defend {target.about}", odds_text(realm, _defence(realm, running)))]


@question(DEFEND, _defence_options, always_ask=True)
def _defend(game: Game, decision: Decision, _: str) -> None:
    running = running_event(game, decision.scene.event)
    assert running
    check = _defence(game, running)
    degree = roll_check(game, replace(check, tags=check.tags.union(leader_tags(game, game.actor)))).degree
    if degree < Degree.SUCCESS:
        target = _besieged(running)
        turn_to_rubble(game, game.settlements[target.hex], target.lot, decision.scene.source)
        change_ruin(game, Ruin.DECAY, 1, decision.scene.source)
    else:
        game.note("Saved", running.about)
    award_fame(game, degree)
    renew_subject(game, running)
