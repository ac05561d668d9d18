"""The groups that the kingdom deals with. Each explored freehold is one too, with its hex for a key."""

from msgspec.structs import replace

from rules.base.name_matching import match
from rules.base.refusal import Refusal
from rules.core.decisions import Option
from rules.core.realm import Realm
from rules.derived.control_dc import control_dc
from rules.derived.hex_lookup import numbered_hex
from rules.model.affairs import Group

NO_GROUPS = "The kingdom knows of no freehold or group. The GM adds one with `/gm group`."


def known_groups(realm: Realm) -> dict[str, Group]:
    """By key. Don't edit these: change a group through `rules.engine.relations`."""
    kept = realm.kingdom.affairs.groups
    groups = {key: group for key, group in kept.items() if not is_freehold(realm, key)}
    for hex_id, place in realm.settlements.items():
        if place.freehold and realm.hexes[hex_id].explored:
            dealings = kept.get(hex_id) or Group("")
            groups[hex_id] = replace(dealings, name=place.name, hex=hex_id, negotiation_dc=place.negotiation_dc)
    return groups


def is_freehold(realm: Realm, key: str) -> bool:
    """A freehold's key is its hex."""
    return realm.grid.is_name(key)


def find_group(realm: Realm, typed: str) -> str:
    groups = known_groups(realm)
    if not groups:
        raise Refusal(NO_GROUPS)
    key = typed if typed in groups else numbered_hex(realm, typed)
    return key if key in groups else match(typed, {key: group.name for key, group in groups.items()}, "group")


def group_name(realm: Realm, key: str) -> str:
    group = known_groups(realm).get(key) or realm.kingdom.affairs.groups.get(key)
    return group.name if group else "a group now gone"


def negotiation_dc(realm: Realm, key: str) -> int:
    return known_groups(realm)[key].negotiation_dc or control_dc(realm)


def standing(group: Group) -> list[str]:
    marks = {
        "pledged": group.pledged,
        "at war": group.at_war,
        "relations": group.relations,
        "trade agreement": group.trade_agreement,
    }
    return [word for word, holds in marks.items() if holds]


def group_option(key: str, group: Group) -> Option:
    kind = "freehold" if key == group.hex else "nation" if group.nation else "group"
    return Option(key, group.name, " · ".join([kind, *standing(group)]))


def is_at_war(realm: Realm) -> bool:
    return realm.kingdom.affairs.at_war or any(group.at_war for group in known_groups(realm).values())
