"""How many activities a turn allows, and whose they are."""

from collections.abc import Sequence, Set

from rules.base.refusal import Refusal
from rules.base.terms import Role, Step
from rules.book.activities import Activity
from rules.book.entry import figure_at
from rules.core.actor import Actor, roles_of, roles_of_seat
from rules.core.cache import one_reading, remembered
from rules.core.realm import Realm
from rules.derived.army_lookup import NO_ARMY, own_armies
from rules.derived.feat_benefits import spare_civic_activities
from rules.derived.leader_roles import identity, leader_text, own_seat
from rules.derived.settlement_figures import has_seat_of_government
from rules.model.turn import Attempt
from rules.orders.army_allowance import ready_armies
from rules.orders.favored_land import open_favored_hex
from rules.orders.order import Plan


def attempts_left(realm: Realm, activity: Activity) -> int | None:
    """None unless the activity has its own limit of attempts a turn."""
    limit = figure_at(activity.per_turn, realm.kingdom.level, None) if activity.per_turn else None
    if limit is None:
        return None
    return limit - sum(attempt.activity == activity.key for attempt in realm.kingdom.turn.attempts)


@remembered
def region_left(realm: Realm) -> int:
    extra = realm.kingdom.turn.extra.get(Step.REGION, 0)
    return realm.rules.settings.region_activities + extra - len(_spent(realm, Step.REGION))


def region_hexes(realm: Realm) -> Set[str] | None:
    """Where a Region activity can still be taken: None for anywhere, or else only an unfinished Favored Land hex."""
    return None if region_left(realm) > 0 else {open_favored_hex(realm)} - {""}


@remembered
def leadership_left(realm: Realm, role: Role) -> int:
    turn = realm.kingdom.turn
    if realm.kingdom.leaders[role].player is None:  # an NPC has only what the GM gave them
        return turn.extra_for.get(role, 0) - len(_leadership_spent_by(realm, role))
    extra = turn.extra.get(Step.LEADERSHIP, 0) + turn.extra_for.get(role, 0)
    if any(_activity_of(realm, attempt).whole_council for attempt in _spent(realm, Step.LEADERSHIP)):
        return extra - sum(not _activity_of(realm, past).whole_council for past in _leadership_spent_by(realm, role))
    allowed = realm.rules.settings.leadership_activities + has_seat_of_government(realm) + extra
    allowed -= realm.kingdom.leaders[role].activities_lost_in == realm.turn
    allowed -= realm.kingdom.leaders[role].appointed_in == realm.turn
    return allowed - len(_leadership_spent_by(realm, role))


@remembered
def civic_left(realm: Realm, hex_id: str) -> int:
    """A settlement's own activities, and the kingdom's spare ones, which any settlement can use."""
    each, spent = realm.rules.settings.civic_activities, [attempt.hex for attempt in _spent(realm, Step.CIVIC)]
    spare = realm.kingdom.turn.extra.get(Step.CIVIC, 0) + spare_civic_activities(realm)
    spare -= sum(max(0, spent.count(h) - each) for h in set(spent))
    return max(0, each - spent.count(hex_id)) + spare


@remembered
def civic_places(realm: Realm) -> frozenset[str]:
    """The hexes of the settlements that have a Civic activity left."""
    return frozenset(place.hex for place in realm.own_settlements() if civic_left(realm, place.hex) > 0)


def require_allowance(realm: Realm, activity: Activity, leader: Role | None) -> None:
    """Refuses by the limits that don't depend on the activity's target."""
    if activity.step is Step.ARMY and not own_armies(realm):
        raise Refusal(NO_ARMY)
    left = attempts_left(realm, activity)
    if left is not None and left <= 0:
        most = figure_at(activity.per_turn, realm.kingdom.level, 0)
        limit = "only attempt" if most == 1 else f"{most} attempts"
        raise Refusal(f"The kingdom has used this turn's {limit} at {activity.name}. Try again next turn.")
    if activity.step is Step.COMMERCE:
        _require_commerce_step(realm, activity)
    if activity.step is Step.LEADERSHIP and leader and (refusal := leader_refusal(realm, activity, leader)):
        raise Refusal(refusal)
    if activity.whole_council and _spent(realm, Step.LEADERSHIP):
        raise Refusal(
            f"{activity.name} takes every Leadership activity of the turn, and one is spent. Take it first next turn."
        )
    if realm.rules.settings.strict_order and activity.step is not Step.UPKEEP:
        _require_order(realm, activity)


def require_step_allowance(realm: Realm, plan: Plan) -> None:
    hexes = region_hexes(realm) if plan.activity.step is Step.REGION else None
    if hexes is not None and plan.favored not in hexes:
        raise Refusal("The kingdom has used all of this turn's Region activities. More come next turn.")
    if plan.activity.step is Step.CIVIC and not plan.free and civic_left(realm, plan.scene.hex) <= 0:
        raise Refusal(f"{realm.place(plan.scene.hex)} has used its Civic activity. It gets another next turn.")


@one_reading
def allowances_text(realm: Realm, actor: Actor) -> str:
    first = roles_of(realm, actor)[:1]
    own = roles_of_seat(realm, realm.kingdom.leaders[first[0]].player) if first else []
    leadership = [_leadership_text(realm, role, named=len(own) > 1) for role in own]
    civic = len(civic_places(realm))
    parts = [f"{realm.kingdom.rp} RP", *leadership, f"{max(0, region_left(realm))} Region", f"{civic} Civic"]
    if own_armies(realm):
        parts.append(f"{len(ready_armies(realm))} Army")
    return f"Left this turn: {' · '.join(parts)}"


def _leadership_text(realm: Realm, role: Role, *, named: bool) -> str:
    left = f"{max(0, leadership_left(realm, role))} Leadership"
    return f"{left} as {role.label}" if named else left


@remembered
def _spent(realm: Realm, step: Step) -> Sequence[Attempt]:
    return [attempt for attempt in realm.kingdom.turn.attempts if attempt.step is step and not attempt.free]


@remembered
def _leadership_spent_by(realm: Realm, role: Role) -> Sequence[Attempt]:
    """What the character has spent in any role and, unless they are an NPC, what anyone has spent in this one."""
    leader = realm.kingdom.leaders[role]
    seat, character = own_seat(leader), identity(leader)
    return [
        past
        for past in _spent(realm, Step.LEADERSHIP)
        if past.character == character or (seat and past.seat == seat) or (leader.player and past.leader is role)
    ]


def _activity_of(realm: Realm, attempt: Attempt) -> Activity:
    """House rules may have dropped an activity since it was attempted."""
    return realm.rules.activities.get(attempt.activity) or Activity(key="", name=attempt.activity, step=attempt.step)


def leader_refusal(realm: Realm, activity: Activity, role: Role) -> str:
    if leadership_left(realm, role) <= 0:
        return f"{leader_text(realm, role)} has no Leadership activities left. More come next turn."
    if not activity.repeatable and activity.key in [past.activity for past in _leadership_spent_by(realm, role)]:
        return f"{leader_text(realm, role)} has taken {activity.name} this turn, and each leader gets one try."
    return ""


def _require_commerce_step(realm: Realm, activity: Activity) -> None:
    taken = [_activity_of(realm, attempt) for attempt in _spent(realm, Step.COMMERCE)]
    repeats = len(taken) - len({past.slot or past.key for past in taken})
    rival = next((past for past in taken if (past.slot or past.key) == (activity.slot or activity.key)), None)
    if rival and repeats >= realm.kingdom.turn.extra.get(Step.COMMERCE, 0):
        raise Refusal(
            f"Each Commerce step allows one activity, and {rival.name} has used this one. Try again next turn."
        )


def _require_order(realm: Realm, activity: Activity) -> None:
    def place(entry: Activity) -> tuple[int, int]:
        return list(Step).index(entry.step), entry.slot

    for attempt in realm.kingdom.turn.attempts:
        if not attempt.free and place(past := _activity_of(realm, attempt)) > place(activity):
            raise Refusal(
                f"This table plays the steps in strict order, and {activity.name} comes before {past.name}, "
                "which has been taken. Try again next turn."
            )
