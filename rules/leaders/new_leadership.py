"""New Leadership: who may be put in which role, and when."""

from collections.abc import Iterator

from rules.base.name_matching import clean_name, folded, match
from rules.base.refusal import Refusal
from rules.base.terms import Role
from rules.core.actor import Actor, roles_of
from rules.core.decisions import Option
from rules.core.realm import Realm
from rules.derived.leader_roles import in_role, is_same, is_serving, leader_text, player_roles, vacant_roles
from rules.leaders.assignment import character_name, companion_loss, role_held_by, with_past_absences
from rules.model.effects import Call
from rules.model.leaders import Leader
from rules.model.orders import Order
from rules.model.scenes import Appointment, Consent, Mode
from rules.model.turn import Phase
from rules.orders.order import Ask, Plan, procedure

NEW_LEADERSHIP = "new-leadership"
INVEST = "invest"
ME = "me"
COMPANION = "companion"
_CHOICES = {role.value: role.label for role in Role} | {INVEST: "Invested roles"}


def fresh_npc(realm: Realm, role: Role) -> Leader:
    """An NPC with an unused name. Reusing a known character's name would bring back their absence or disgrace."""
    kingdom = realm.kingdom
    taken = {folded(leader.name) for leader in (*kingdom.leaders.values(), *kingdom.former_leaders)}
    taken.update(who.removeprefix("npc:") for who in kingdom.events.disgraced)
    names = (f"New {role.label}{f' {number}' if number > 1 else ''}" for number in range(1, len(taken) + 2))
    return Leader(next(name for name in names if folded(name) not in taken))


def was_attempted(realm: Realm, choice: str) -> bool:
    return any(past.activity == NEW_LEADERSHIP and past.choice == choice for past in realm.kingdom.turn.attempts)


def must_agree(realm: Realm, role: Role, leader: Leader) -> list[Role]:
    """The roles whose players must agree to an appointment: the one being replaced, and the one being moved."""
    leaders = realm.kingdom.leaders
    return [held for held in player_roles(realm) if (held is role) != is_same(leaders[held], leader)]


def _roles(realm: Realm, order: Order) -> Iterator[Option]:
    vacant, players = vacant_roles(realm), player_roles(realm)
    for role in sorted(Role, key=lambda role: (role not in vacant, role in players, role is Role.RULER)):
        yield Option(role, role.label, _holder_text(realm.kingdom.leaders.get(role), realm.turn))
    yield Option(INVEST, _CHOICES[INVEST], "pick them anew, and appoint nobody")


def _holder_text(holder: Leader | None, turn: int) -> str:
    if holder is None:
        return "vacant"
    if holder.rejected:
        return f"replaces {holder.name}, whom the people rejected"
    if not is_serving(holder, turn):
        return f"replaces {holder.name}, who is away through turn {holder.absent_through}"
    return f"replaces {holder.name}" + (", who missed their downtime" if holder.idle_in == turn else "")


def _candidates(realm: Realm, order: Order) -> Iterator[Option]:
    choice = match(order.choice, _CHOICES, "role") if order.choice else ""
    if choice and choice != INVEST:
        name = fresh_npc(realm, Role(choice)).name
        yield Option(name, name, "a new NPC")
    yield Option(ME, "My character")
    for role in realm.kingdom.leaders:
        yield Option(f"from:{role}", leader_text(realm, role), "tries again" if role == choice else "changes role")


def _appoints(order: Order) -> bool:
    return not order.choice or match(order.choice, _CHOICES, "role") != INVEST


@procedure(
    "appointment", Ask("choice", "Which role?", _roles), Ask("name", "Who takes it?", _candidates, when=_appoints)
)
def _plan_appointment(realm: Realm, order: Order, plan: Plan) -> None:
    choice = match(order.choice, _CHOICES, "role")
    _require_timely(realm, choice)
    plan.free, plan.target = True, _CHOICES[choice]
    if choice == INVEST:
        plan.aim(about=Mode(INVEST))
        return
    role, holder = Role(choice), realm.kingdom.leaders.get(Role(choice))
    if extras := order.extras:  # the order comes back from a player who has agreed to it
        seat = int(extras["seat"]) if extras["seat"] else None
        leader = Leader(order.name, seat, companion=extras.get("played-as") == COMPANION)
    else:
        leader = _read_name(realm, plan.actor, order.name)
    if holder and not holder.rejected and is_same(holder, leader):
        raise Refusal(f"{holder.name} is already the {role.label}. Pick someone else, or another role.")
    if (away := with_past_absences(realm, leader).absent_through) is not None and away >= realm.turn:
        raise Refusal(f"{leader.name} can hold no role until turn {away + 1}. Pick someone else.")
    plan.target = in_role(leader, role, "{} as {}")
    agreed = (*map(Role, extras.get("agreed", "").split()), *roles_of(realm, plan.actor))
    appointment = Appointment(role, leader.name, leader.player, leader.companion)
    if not extras:
        plan.warnings += _losses(realm, role, leader, as_me=folded(order.name) == ME)
    if plan.actor.gm or not (waiting := [held for held in must_agree(realm, role, leader) if held not in agreed]):
        plan.aim(about=appointment)
        return
    # Nothing is rolled, and the role's one attempt is kept, until the other player has agreed.
    plan.aim(about=Consent(appointment, order.skill, agreed, waiting[0]))
    plan.outcome = (Call("seek-consent"),)


def _losses(realm: Realm, role: Role, leader: Leader, *, as_me: bool) -> list[str]:
    """Warns of a loss that a player might not expect, such as one who hopes for a second role."""
    if warning := companion_loss(realm, role, leader):
        return [warning]
    held = role_held_by(realm, leader)
    if not as_me or held is None or held is role:
        return []
    way = "To keep it and play a second leader, ask the GM for `/leader assign`."
    return [f"{leader_text(realm, held)} would leave that role vacant. {way}"]


def _require_timely(realm: Realm, choice: str) -> None:
    leader = None if choice == INVEST else realm.kingdom.leaders.get(Role(choice))
    if realm.kingdom.turn.phase is not Phase.ACTIVITIES and (choice == INVEST or is_serving(leader, realm.turn)):
        raise Refusal(
            "Outside a turn's activities, New Leadership can only fill an empty role. Wait for the next turn."
        )
    if was_attempted(realm, choice) or (leader and leader.rejected and realm.kingdom.turn.phase is Phase.OVER):
        what = "the invested roles" if choice == INVEST else f"the {_CHOICES[choice]}'s role"
        raise Refusal(f"New Leadership has had this turn's one attempt for {what}. Try again next turn.")


def _read_name(realm: Realm, actor: Actor, typed: str) -> Leader:
    """A sitting leader, the actor's own character, or else a new NPC."""
    leaders = realm.kingdom.leaders
    for role, leader in leaders.items():
        if typed == f"from:{role}" or folded(typed) == folded(leader.name):
            return leader
    if typed.startswith("from:"):
        raise Refusal("That leader has left their role. Pick again from the list.")
    if folded(typed) != ME:
        return Leader(clean_name(typed))
    if not actor.seats:
        raise Refusal("You have no character here yet. The GM can give you a role with `/leader assign`.")
    return Leader(character_name(realm, actor.seats[0]) or clean_name(actor.name), actor.seats[0])
