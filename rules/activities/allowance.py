"""How many activities a turn allows, and whose they are."""

from rules.activities.order import Plan
from rules.actor import Actor, roles_of
from rules.book.activities import Activity
from rules.book.entry import figure_at
from rules.leaders.roles import leader_text, player_roles
from rules.model.turn import Attempt
from rules.naming import match_term
from rules.realm import Realm
from rules.refusal import Refusal
from rules.settlements.figures import has_seat_of_government
from rules.terms import Role, Step
from rules.wording import counted, listed


def acting_leader(realm: Realm, actor: Actor, activity: Activity, typed: str) -> Role | None:
    """Only a Leadership activity needs one. The others draw on the kingdom's allowance, whoever acts."""
    own = roles_of(realm, actor)
    playable = player_roles(realm) if actor.gm else own
    if typed:
        role = match_term(typed, Role)
        if role not in player_roles(realm):
            raise Refusal(f"No player holds the role of {role.label}, and NPC leaders take no activities.")
        if role not in playable:
            raise Refusal(f"Only {leader_text(realm, role)} or the GM can act for that role.")
        return role
    if own or activity.step is not Step.LEADERSHIP:
        return own[0] if own else None
    if not playable:
        raise Refusal(f"{activity.name} takes a player's leader. The GM gives out roles with `/leader assign`.")
    if len(playable) > 1:
        roles = listed((role.label for role in playable), "or")
        raise Refusal(f"Whose Leadership activity is it? Give the leader option: {roles}.")
    return playable[0]


def attempts_left(realm: Realm, activity: Activity) -> int | None:
    """For an activity with a limit of its own."""
    limit = figure_at(activity.per_turn, realm.kingdom.level, None)
    made = sum(attempt.activity == activity.key for attempt in realm.kingdom.turn.attempts)
    return None if limit is None else limit - made


def region_left(realm: Realm) -> int:
    extra = realm.kingdom.turn.extra.get(Step.REGION, 0)
    return realm.rules.settings.region_activities + extra - len(_spent(realm, Step.REGION))


def leadership_left(realm: Realm, role: Role) -> int:
    allowed = realm.rules.settings.leadership_activities + has_seat_of_government(realm)
    allowed += realm.kingdom.turn.extra.get(Step.LEADERSHIP, 0)
    allowed -= realm.kingdom.leaders[role].activities_lost_in == realm.turn
    return allowed - sum(attempt.leader is role for attempt in _spent(realm, Step.LEADERSHIP))


def civic_left(realm: Realm, hex_id: str) -> int:
    """A settlement's own activities, and the kingdom's spare ones, which any settlement can use."""
    each, spent = realm.rules.settings.civic_activities, [attempt.hex for attempt in _spent(realm, Step.CIVIC)]
    spare = realm.kingdom.turn.extra.get(Step.CIVIC, 0) - sum(max(0, spent.count(h) - each) for h in set(spent))
    return max(0, each - spent.count(hex_id)) + spare


def require_allowance(realm: Realm, activity: Activity, leader: Role | None) -> None:
    """What can be told before the target is known."""
    left = attempts_left(realm, activity)
    if left is not None and left <= 0:
        limit = counted(figure_at(activity.per_turn, realm.kingdom.level, 0), "attempt")
        raise Refusal(f"The kingdom has used this turn's {limit} at {activity.name}. Try again next turn.")
    if activity.step is Step.LEADERSHIP and leader:
        if leadership_left(realm, leader) <= 0:
            raise Refusal(f"{leader_text(realm, leader)} has no Leadership activities left. More come next turn.")
        if any(past.activity == activity.key and past.leader is leader for past in realm.kingdom.turn.attempts):
            raise Refusal(f"{leader_text(realm, leader)} has taken {activity.name} this turn. Another leader can.")


def require_step_allowance(realm: Realm, plan: Plan) -> None:
    if plan.free:
        return
    if plan.activity.step is Step.REGION and region_left(realm) <= 0:
        raise Refusal("The kingdom has used all of this turn's Region activities. More come next turn.")
    if plan.activity.step is Step.CIVIC and civic_left(realm, plan.scene.hex) <= 0:
        raise Refusal(f"{realm.place(plan.scene.hex)} has used its Civic activity. It gets another next turn.")


def what_is_left(realm: Realm, plan: Plan) -> str:
    scene, parts = plan.scene, [f"{realm.kingdom.rp} RP"]
    if plan.activity.step is Step.REGION:
        parts.append(counted(max(0, region_left(realm)), "Region activity", "Region activities"))
    elif plan.activity.step is Step.LEADERSHIP and scene.leader in realm.kingdom.leaders:
        parts.append(
            counted(max(0, leadership_left(realm, scene.leader)), "Leadership activity", "Leadership activities")
        )
    elif plan.activity.step is Step.CIVIC:
        left = sum(civic_left(realm, settlement.hex) > 0 for settlement in realm.own_settlements())
        parts.append(f"Civic activities in {counted(left, 'settlement')}")
    if (attempts := attempts_left(realm, plan.activity)) is not None:
        parts.append(f"{attempts} {plan.activity.name}")
    return f"Left this turn: {' · '.join(parts)}"


def _spent(realm: Realm, step: Step) -> list[Attempt]:
    return [attempt for attempt in realm.kingdom.turn.attempts if attempt.step is step and not attempt.free]
