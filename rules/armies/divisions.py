"""Divisions, an optional rule: the kingdom's armies in one hex march, attack and are found on one roll."""

from collections.abc import Callable

from rules.armies.army_orders import enlist
from rules.base.refusal import Refusal
from rules.base.wording import counted, listed
from rules.core.realm import Realm
from rules.derived.army_lookup import armies_in
from rules.derived.leader_roles import player_roles
from rules.model.armies import Army, ArmyCondition
from rules.orders.army_allowance import ready_armies
from rules.orders.order import Plan


def division_size(realm: Realm) -> int:
    """One army for each player."""
    return max(1, len({realm.kingdom.leaders[role].player for role in player_roles(realm)}))


def enlist_division(
    realm: Realm, plan: Plan, army: Army, joins: Callable[[Army], bool] = bool, *, weary_times: int = 1
) -> None:
    """Adds the others in the army's hex that have an activity left, and are lost only if it is."""
    if not realm.rules.variants.divisions:
        return
    is_lost = ArmyCondition.LOST in army.conditions
    able = [
        other
        for other in ready_armies(realm)
        if other.key != army.key and other.hex == army.hex
        if (ArmyCondition.LOST in other.conditions) == is_lost and (is_lost or not other.defeated) and joins(other)
    ][: division_size(realm) - 1]
    for other in able:
        enlist(realm, plan, other, if_defeated=True, if_lost=is_lost, weary_times=weary_times)
    if able:
        plan.target = listed((it.name for it in (army, *able)), most=3)


def require_room_for_division(realm: Realm, hex_id: str, arriving: int) -> None:
    """A side has one division in a hex at most."""
    most = division_size(realm) if realm.rules.variants.divisions else None
    if most and len(armies_in(realm, hex_id, enemy=False)) + arriving > most:
        raise Refusal(
            f"A hex holds one division, of up to {counted(most, 'army', 'armies')}: one for each player. "
            f"{realm.place(hex_id)} has no room for {arriving} more."
        )
