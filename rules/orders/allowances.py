"""How many activities a turn allows, and whose they are."""

from collections.abc import Sequence, Set

from rules.base.name_matching import match_term
from rules.base.refusal import Refusal
from rules.base.terms import Role, Step
from rules.base.wording import counted, listed
from rules.book.activities import Activity
from rules.book.entry import figure_at
from rules.core.actor import Actor, roles_of
from rules.core.cache import one_reading, remembered
from rules.core.decisions import Option
from rules.core.realm import Realm
from rules.derived.feat_benefits import spare_civic_activities
from rules.derived.leader_roles import leader_text, player_roles
from rules.derived.settlement_figures import has_seat_of_government
from rules.model.turn import Attempt
from rules.orders.favored_land import open_favored_hex
from rules.orders.order import Plan, Unfinished


def acting_leader(realm: Realm, actor: Actor, activity: Activity, typed: str) -> Role | None:
    """The leader who takes the activity. Only a Leadership activity needs one, so others may get None."""
    own = roles_of(realm, actor)
    playable = player_roles(realm) if actor.gm else own
    if typed:
        role = match_term(typed, Role)
        if role not in player_roles(realm):
            raise Refusal(f"No player holds the role of {role.label}, and NPC leaders take no activities.")
        if role not in playable:
            raise Refusal(f"Only {leader_text(realm, role)} or the GM can act for that role.")
        return role
    if activity.step is not Step.LEADERSHIP:
        return own[0] if own else None
    if not playable:
        raise Refusal(f"{activity.name} takes a player's leader. The GM gives out roles with `/leader assign`.")
    if len(playable) == 1:
        return playable[0]
    able = able_leaders(realm, actor, activity)
    if len(able) > 1 and not own:
        roles = listed((role.label for role in able), "or")
        raise Unfinished(f"Whose Leadership activity is it? Give the leader option: {roles}.")
    return own[0] if own and set(own).isdisjoint(able) else (able or playable)[0]


def able_leaders(realm: Realm, actor: Actor, activity: Activity) -> list[Role]:
    """The leaders for whom this actor could take a Leadership activity, their own first."""
    playable = dict.fromkeys([*roles_of(realm, actor), *(player_roles(realm) if actor.gm else ())])
    return [role for role in playable if not _leader_refusal(realm, activity, role)]


def leader_options(realm: Realm) -> list[Option]:
    return [Option(role, leader_text(realm, role)) for role in player_roles(realm)]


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
    extra = turn.extra.get(Step.LEADERSHIP, 0) + turn.extra_for.get(role, 0)
    if any(_activity_of(realm, attempt).whole_council for attempt in _spent(realm, Step.LEADERSHIP)):
        return extra - sum(not _activity_of(realm, past).whole_council for past in _leadership_spent_by(realm, role))
    allowed = realm.rules.settings.leadership_activities + has_seat_of_government(realm) + extra
    allowed -= realm.kingdom.leaders[role].activities_lost_in == realm.turn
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
    left = attempts_left(realm, activity)
    if left is not None and left <= 0:
        limit = counted(figure_at(activity.per_turn, realm.kingdom.level, 0), "attempt")
        raise Refusal(f"The kingdom has used this turn's {limit} at {activity.name}. Try again next turn.")
    if activity.step is Step.COMMERCE:
        _require_commerce_step(realm, activity)
    if activity.step is Step.LEADERSHIP and leader and (refusal := _leader_refusal(realm, activity, leader)):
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
    leadership = [f"{max(0, leadership_left(realm, role))} Leadership" for role in roles_of(realm, actor)[:1]]
    civic = len(civic_places(realm))
    parts = [f"{realm.kingdom.rp} RP", *leadership, f"{max(0, region_left(realm))} Region", f"{civic} Civic"]
    return f"Left this turn: {' · '.join(parts)}"


@remembered
def _spent(realm: Realm, step: Step) -> Sequence[Attempt]:
    return [attempt for attempt in realm.kingdom.turn.attempts if attempt.step is step and not attempt.free]


@remembered
def _leadership_spent_by(realm: Realm, role: Role) -> Sequence[Attempt]:
    seat = realm.kingdom.leaders[role].player
    return [past for past in _spent(realm, Step.LEADERSHIP) if past.leader is role or (seat and past.seat == seat)]


def _activity_of(realm: Realm, attempt: Attempt) -> Activity:
    """House rules may have dropped an activity since it was attempted."""
    return realm.rules.activities.get(attempt.activity) or Activity(key="", name=attempt.activity, step=attempt.step)


def _leader_refusal(realm: Realm, activity: Activity, role: Role) -> str:
    if leadership_left(realm, role) <= 0:
        return f"{leader_text(realm, role)} has no Leadership activities left. More come next turn."
    if activity.key in [past.activity for past in _leadership_spent_by(realm, role)]:
        return f"{leader_text(realm, role)} has taken {activity.name} this turn. Another leader can."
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
