"""What comes of New Leadership: consent, taking office, rejection and the attempt that must follow it."""

from msgspec.structs import replace

from rules.base.refusal import Refusal
from rules.base.terms import Degree, Role
from rules.checks.roll import award_fame, roll_check
from rules.core.actor import Actor
from rules.core.decisions import Option, ask, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.control_dc import control_dc
from rules.derived.leader_roles import in_role, leader_text, player_roles
from rules.engine.apply_effects import apply_effects, call
from rules.engine.held_modifiers import add_modifier
from rules.engine.tracks import in_anarchy
from rules.leaders.assignment import seat_leader, with_past_absences
from rules.leaders.invested_roles import ask_investments, offer_reorganising
from rules.leaders.new_leadership import COMPANION, NEW_LEADERSHIP, fresh_npc, was_attempted
from rules.model.decisions import Decision
from rules.model.leaders import Leader
from rules.model.modifiers import ModifierType
from rules.model.orders import Order
from rules.model.scenes import Appointment, Consent, OfRole, Scene
from rules.model.turn import Attempt, Phase
from rules.orders.legality import make_plan
from rules.orders.order import Plan
from rules.orders.perform import Perform

_REJECTION = "the role counts as vacant, and New Leadership must be tried for it again next turn"


@call("appoint", "the character takes office, and the invested roles may be picked anew")
def _appoint(game: Game, scene: Scene, _: str) -> None:
    if isinstance(scene.about, Appointment):
        seat_leader(game, scene.about.key, with_past_absences(game, scene.about.leader), scene.source)
        _start_slowly(game, scene.about.key)
    else:
        ask_investments(game)
    offer_reorganising(game, investing=isinstance(scene.about, Appointment))


def _start_slowly(game: Game, role: Role) -> None:
    """An appointment between turns counts as part of the coming one. One in the Event phase costs nothing."""
    phase = game.kingdom.turn.phase
    if game.rules.leadership.slow_start and phase is not Phase.EVENTS and role in player_roles(game):
        turn = game.kingdom.leaders[role].appointed_in = game.turn + (phase is Phase.OVER)
        game.note(f"{leader_text(game, role)} has one Leadership activity fewer in turn {turn}", "new to the role")


@call("acclaim", "+1 circumstance on that leader's checks through next turn")
def _acclaim(game: Game, scene: Scene, _: str) -> None:
    if isinstance(scene.about, Appointment) and (role := scene.about.key) in player_roles(game):
        add_modifier(game, ModifierType.CIRCUMSTANCE, 1, (f"leader:{role}",), "through-next-turn", scene.source)


@call("reject", _REJECTION)
def _reject(game: Game, scene: Scene, _: str) -> None:
    if isinstance(scene.about, Appointment):
        rejected = replace(with_past_absences(game, scene.about.leader), rejected=True)
        seat_leader(game, scene.about.key, rejected, scene.source)
        note_rejection(game, scene.about.key)


def note_rejection(game: Game, role: Role) -> None:
    game.note(f"The people reject {leader_text(game, role)}", _REJECTION)


@call("seek-consent", "the player who would lose a role is asked first")
def _seek_consent(game: Game, scene: Scene, _: str) -> None:
    consent = scene.the(Consent)
    role, asked = consent.appointment.key, consent.asked
    decisions = game.campaign.decisions
    decisions[:] = [old for old in decisions if old.kind != "consent" or old.scene.the(Consent).appointment.key != role]
    game.note("Nothing is rolled yet", f"{leader_text(game, asked)} or the GM must agree first")
    prompt = f"{leader_text(game, asked)}: do you agree to {consent.appointment.name} becoming the {role.label}?"
    ask(game, Decision("consent", prompt, scene, role=asked))


def _agreed_order(decision: Decision) -> Order:
    consent = decision.scene.the(Consent)
    wanted = consent.appointment
    extras = {
        "seat": "" if wanted.seat is None else str(wanted.seat),
        "played-as": COMPANION if wanted.companion else "",
        "agreed": " ".join((*consent.agreed, consent.asked)),
    }
    return Order(NEW_LEADERSHIP, consent.skill, choice=wanted.key, name=wanted.name, extras=extras)


def _consent_options(realm: Realm, decision: Decision) -> list[Option]:
    try:
        make_plan(realm, Actor("", gm=True), _agreed_order(decision))
    except Refusal:
        return []
    return [Option("no", "Decline"), Option("yes", "Agree, and roll")]


@question("consent", _consent_options)
def _answer_consent(game: Game, decision: Decision, key: str) -> None:
    if key == "yes":
        Perform(_agreed_order(decision)).apply(game)


def replace_at_once(game: Game, role: Role, leader: Leader | None = None) -> Degree:
    """Rolls a forced New Leadership, which ignores the usual limits. The candidate is a new NPC unless given."""
    activity, leader = game.rules.activities[NEW_LEADERSHIP], leader or fresh_npc(game, role)
    scene = Scene(activity.name, activity.key, about=Appointment(role, leader.name, leader.player, leader.companion))
    skills = dict.fromkeys(activity.skills, activity.rank)
    plan = Plan(activity, Order(activity.key), game.actor, scene, skills, control_dc(game), {})
    result = roll_check(game, plan.check, f"{activity.name}: {in_role(leader, role, '{} as {}')}")
    attempt = Attempt(
        activity.key, activity.step, skill=result.skill, degree=result.degree, choice=role.value, free=True
    )
    game.kingdom.turn.attempts.append(attempt)
    plan.aim(skill=result.skill, source=f"{activity.name} ({result.degree.label})")
    apply_effects(game, activity.outcomes.at(result.degree), plan.scene)
    award_fame(game, result.degree)
    return result.degree


def call_for_new_attempts(game: Game) -> None:
    for role, leader in game.kingdom.leaders.items():
        if leader.rejected:
            prompt = f"The people rejected {leader_text(game, role)}, so New Leadership must be tried again. With whom?"
            scene = Scene("New Leadership", about=OfRole(role))
            ask(game, Decision("new-attempt", prompt, scene, role=None if leader.player is None else role))


def _new_attempt_options(realm: Realm, decision: Decision) -> list[Option]:
    role = decision.scene.the(OfRole).key
    leader = realm.kingdom.leaders.get(role)
    if not (leader and leader.rejected) or was_attempted(realm, role) or in_anarchy(realm):
        return []
    return [
        Option("same", f"{leader.name} again", "rolls New Leadership for them"),
        Option("npc", "A new NPC", f"rolls New Leadership, and {leader.name} leaves office"),
    ]


@question("new-attempt", _new_attempt_options)
def _attempt_again(game: Game, decision: Decision, key: str) -> None:
    role = decision.scene.the(OfRole).key
    game.report.degree = replace_at_once(game, role, game.kingdom.leaders[role] if key == "same" else None)
