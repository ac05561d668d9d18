"""Which leader takes an activity."""

from collections.abc import Sequence

from rules.base.name_matching import match_term
from rules.base.refusal import Refusal
from rules.base.terms import Role, Skill, Step
from rules.base.wording import listed
from rules.book.activities import Activity
from rules.checks.check import Check
from rules.checks.totals import reckon
from rules.core.actor import Actor, roles_of
from rules.core.decisions import Option
from rules.core.realm import Realm
from rules.derived.control_dc import control_dc
from rules.derived.leader_roles import acting_roles, find_role, leader_text
from rules.model.orders import Order
from rules.orders.allowances import leader_refusal
from rules.orders.order import Unfinished


def acting_leader(realm: Realm, actor: Actor, activity: Activity, order: Order) -> Role | None:
    """The leader who takes the activity. Only a Leadership activity needs one, so others may get None."""
    own = roles_of(realm, actor)
    playable = acting_roles(realm) if actor.gm else own
    if order.leader:
        return _named_leader(realm, order.leader, playable)
    if activity.step is not Step.LEADERSHIP:
        return _best_roller(realm, activity, order, _first_players(realm, own)) if own else None
    if not playable:
        raise Refusal(f"{activity.name} takes a player's leader. The GM gives out roles with `/leader assign`.")
    if len(playable) == 1:
        return playable[0]
    if own:
        return _best_roller(realm, activity, order, own_able_leaders(realm, actor, activity) or own[:1])
    able = able_leaders(realm, actor, activity)
    if len(able) > 1:
        roles = listed((role.label for role in able), "or")
        raise Unfinished(f"Whose Leadership activity is it? Give the leader option: {roles}.")
    return (able or playable)[0]


def able_leaders(realm: Realm, actor: Actor, activity: Activity) -> list[Role]:
    """The leaders for whom this actor could take the activity, their own first."""
    playable = dict.fromkeys([*roles_of(realm, actor), *(acting_roles(realm) if actor.gm else ())])
    if activity.step is not Step.LEADERSHIP:
        return list(playable)
    return [role for role in playable if not leader_refusal(realm, activity, role)]


def own_able_leaders(realm: Realm, actor: Actor, activity: Activity) -> list[Role]:
    """The member's own leaders who could take the activity or, with none, those of a member whom they cover."""
    own = roles_of(realm, actor)
    return _first_players(realm, [role for role in able_leaders(realm, actor, activity) if role in own])


def leader_options(realm: Realm) -> list[Option]:
    return [Option(role, leader_text(realm, role)) for role in acting_roles(realm)]


def _named_leader(realm: Realm, typed: str, playable: Sequence[Role]) -> Role:
    role = find_role(realm, typed)
    if role in playable:
        return role
    if role not in acting_roles(realm):
        raise Refusal(
            f"No player holds the role of {role.label}, and NPC leaders take no activities "
            "unless the GM gives them one with `/gm edit allowance`."
        )
    if realm.kingdom.leaders[role].player is None:
        raise Refusal(f"Only the GM can act for {leader_text(realm, role)}, whom no player plays.")
    raise Refusal(f"Only {leader_text(realm, role)} or the GM can act for that role.")


def _first_players(realm: Realm, roles: Sequence[Role]) -> list[Role]:
    """Those of the roles that have the same player as the first."""
    leaders = realm.kingdom.leaders
    return [role for role in roles if leaders[role].player == leaders[roles[0]].player]


def _best_roller(realm: Realm, activity: Activity, order: Order, roles: Sequence[Role]) -> Role:
    """The first wins a tie. The target is left out, so that a menu's odds and the roll are for the same leader."""
    if len(roles) == 1 or not activity.skills:
        return roles[0]
    skills = (match_term(order.skill, Skill),) if order.skill else tuple(activity.skills)

    def prospects(role: Role) -> tuple[float, int]:
        tags = frozenset({activity.key, activity.step, f"leader:{role}"})
        best = reckon(realm, Check(skills, activity.dc or control_dc(realm), tags, modifiers=tuple(activity.modifiers)))
        return best.success_chance, best.bonus

    return max(roles, key=prospects)
