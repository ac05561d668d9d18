"""A leader whom New Leadership seated on a failure, and their checks to win the people over."""

from rules.base.terms import ABILITY_SKILLS, Ability, Degree, Role
from rules.checks.chance_text import whole_percent
from rules.checks.check import Check
from rules.checks.roll import award_fame, roll_check
from rules.checks.totals import reckon
from rules.core.decisions import Option, ask, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.control_dc import control_dc
from rules.derived.leader_roles import leader_text, player_roles
from rules.engine.apply_effects import call
from rules.engine.tracks import change_unrest
from rules.leaders.succession import note_rejection
from rules.model.decisions import Decision
from rules.model.scenes import Appointment, Scene

PROBATION = "probation"


@call(
    PROBATION, "that leader takes −1 circumstance on their activities until they pass a Loyalty check at a turn's end"
)
def _start_probation(game: Game, scene: Scene, _: str) -> None:
    # An NPC rolls no checks, so has nothing to prove.
    if isinstance(scene.about, Appointment) and (role := scene.about.key) in player_roles(game):
        game.kingdom.leaders[role].probation_since = game.turn
        why = f"−1 circumstance on their activities; from the end of turn {game.turn + 1}, a Loyalty check can lift it"
        game.note(f"{leader_text(game, role)} is on probation", why)


def offer_probation_checks(game: Game) -> None:
    """Offers each leader on probation one check as a turn ends. The offer lapses when the next turn ends."""
    game.campaign.decisions[:] = [old for old in game.campaign.decisions if old.kind != PROBATION]
    for role in player_roles(game):
        prompt = f"{leader_text(game, role)} is on probation. Try to win the people over?"
        ask(game, Decision(PROBATION, prompt, Scene("Probation"), role=role, lasting=True))


def _check(realm: Realm, role: Role) -> Check:
    return Check(ABILITY_SKILLS[Ability.LOYALTY], control_dc(realm), frozenset({PROBATION, f"leader:{role}"}))


def _options(realm: Realm, decision: Decision) -> list[Option]:
    assert decision.role
    leader = realm.kingdom.leaders.get(decision.role)
    if leader is None or leader.probation_since is None or leader.probation_since >= realm.turn:
        return []
    best = reckon(realm, _check(realm, decision.role))
    ended, rejected = whole_percent(best.success_chance), whole_percent(best.chances[Degree.CRITICAL_FAILURE])
    hint = f"{ended} to end it; {rejected} to be rejected"
    return [Option("wait", "Not this turn"), Option("roll", f"Roll {best.skill.label}", hint)]


@question(PROBATION, _options)
def _answer(game: Game, decision: Decision, key: str) -> None:
    role = decision.role
    if key != "roll" or role is None:
        return
    leader = game.kingdom.leaders[role]
    degree = game.report.degree = roll_check(game, _check(game, role)).degree
    if degree is not Degree.FAILURE:
        leader.probation_since = None
    if degree is Degree.CRITICAL_FAILURE:
        leader.rejected = True
        note_rejection(game, role)
        change_unrest(game, 1, "a rejected leader")
    else:
        game.note(f"{leader_text(game, role)} {'stays on' if degree is Degree.FAILURE else 'is off'} probation")
    award_fame(game, degree)
