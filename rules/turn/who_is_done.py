"""Whom an open turn is waiting for."""

from collections.abc import Collection, Container, Sequence

from rules.base.refusal import Refusal
from rules.base.terms import Role, Who
from rules.base.wording import counted
from rules.core.decisions import pressing_decisions
from rules.core.realm import Realm
from rules.derived.leader_roles import player_roles
from rules.model.turn import Phase
from rules.orders.allowances import civic_places, leadership_left, region_left


class StillWaiting(Refusal):
    """The turn can't end, since another player isn't done."""


def roles_not_done(realm: Realm, sidelined: Container[Role]) -> list[Role]:
    """The players' roles that the turn waits for. It leaves out the `sidelined` ones, whose players can't act."""
    return [role for role in player_roles(realm) if role not in realm.kingdom.turn.done and role not in sidelined]


def everyone_is_done(realm: Realm, sidelined: Container[Role]) -> bool:
    if not realm.founded or realm.kingdom.turn.phase is not Phase.ACTIVITIES or not realm.kingdom.turn.done:
        return False
    return bool(player_roles(realm)) and not roles_not_done(realm, sidelined)


def left_for(realm: Realm, role: Role, sidelined: Collection[Role]) -> list[str]:
    """What this leader could still do or decide by themselves. One who is done has only decisions left."""
    theirs = (None, role, *sidelined)
    choices = sum(choice.who is not Who.GM and choice.role in theirs for choice in pressing_decisions(realm))
    return [*([counted(choices, "decision")] if choices else []), *_leadership_left(realm, [role])]


def activities_left(realm: Realm, roles: Sequence[Role]) -> list[str]:
    """What the player of these leaders could still do, unless they have said that they are done."""
    if not any(_is_acting(realm, role) for role in roles):
        return []
    return [*_leadership_left(realm, roles), *left_to_share(realm)]


def left_to_share(realm: Realm) -> list[str]:
    """The Region and Civic activities that are left, which any leader who isn't done could take."""
    if not any(_is_acting(realm, role) for role in player_roles(realm)):
        return []
    left = [counted(region, "Region activity", "Region activities")] if (region := region_left(realm)) > 0 else []
    if civic := len(civic_places(realm)):
        left.append(f"Civic activities in {counted(civic, 'settlement')}")
    return left


def roles_waited_for(realm: Realm, sidelined: Collection[Role]) -> list[Role]:
    shared, able = left_to_share(realm), [role for role in player_roles(realm) if role not in sidelined]
    return [role for role in able if left_for(realm, role, sidelined) or (shared and _is_acting(realm, role))]


def _leadership_left(realm: Realm, roles: Sequence[Role]) -> list[str]:
    left = sum(max(0, leadership_left(realm, role)) for role in roles if _is_acting(realm, role))
    return [counted(left, "Leadership activity", "Leadership activities")] if left else []


def _is_acting(realm: Realm, role: Role) -> bool:
    return realm.kingdom.turn.phase is Phase.ACTIVITIES and role not in realm.kingdom.turn.done
