"""A campaign as a file: the whole state, and a summary for spreadsheets and scripts."""

import msgspec
from msgspec.structs import replace

from rules.armies.figures import figures_of
from rules.base.limits import MEGABYTE
from rules.base.terms import Commodity
from rules.core.cache import one_reading
from rules.core.realm import Realm
from rules.core.size import size_row
from rules.derived import settlement_figures
from rules.derived.army_lookup import all_armies, own_armies, profile_of, tactics_of
from rules.derived.control_dc import control_dc
from rules.derived.dates import date_of
from rules.derived.influence import influence
from rules.derived.known_groups import is_freehold
from rules.derived.overcrowding import is_overcrowded
from rules.derived.ownership import neighbours_land
from rules.derived.secondary_territory import secondary_territory
from rules.engine.tracks import storage
from rules.model.armies import Army
from rules.model.campaign import FORMAT
from rules.model.hex_grid import HexGrid
from rules.model.settlements import Settlement
from rules.upkeep.consumption import consumption_parts
from rules.upkeep.sums import total

_MOST_INDENTED = MEGABYTE  # nobody reads a larger export by eye, and indenting would only make it larger


def export(realm: Realm, *, secrets: bool = True) -> bytes:
    """`secrets` only labels the file as the GM's or a player's copy. The caller passes the matching view as `realm`."""
    totals = summary(realm, secrets=secrets) if realm.founded else _before_the_founding(realm, secrets)
    campaign = realm.campaign if secrets else replace(realm.campaign, picture=None)
    compact = msgspec.json.encode({"format": FORMAT, "secrets": secrets, "kingdom": campaign, "summary": totals})
    return msgspec.json.format(compact, indent=1) if len(compact) <= _MOST_INDENTED else compact


@one_reading
def summary(realm: Realm, *, secrets: bool = True) -> dict[str, object]:
    kingdom, row = realm.kingdom, size_row(realm)
    return {
        "name": kingdom.name,
        "turn": realm.turn,
        "date": date_of(realm, realm.turn) or None,
        "level": kingdom.level,
        "xp": kingdom.xp,
        "size": len(kingdom.claimed),
        "unrest": kingdom.unrest,
        "rp": kingdom.rp,
        "fame": kingdom.fame,
        "destroyed": kingdom.destroyed,
        "control_dc": control_dc(realm),
        "size_modifier": row.modifier,
        "resource_die": row.resource_die,
        "consumption": total(consumption_parts(realm, realm.turn + 1)),
        "commodities": kingdom.commodities,
        "storage": {commodity: storage(realm, commodity) for commodity in Commodity},
        "ruin": {ruin: msgspec.structs.asdict(track) for ruin, track in kingdom.ruins.items()},
        "claimed": realm.grid.in_reading_order(kingdom.claimed),
        "secondary": realm.grid.in_reading_order(secondary_territory(realm)),
        "settlements": {settlement.name: _settlement(realm, settlement) for settlement in realm.settlements.values()},
        "groups": _groups(realm),
        "armies": _armies(realm, secrets),
        "map": _map(realm),
    }


def _before_the_founding(realm: Realm, secrets: bool) -> dict[str, object]:
    """Empty on the usual drawn map, where scripts may take an empty summary to mean that there is no kingdom."""
    found: dict[str, object] = {"map": _map(realm)} if realm.campaign.picture or realm.grid != HexGrid() else {}
    return found | {"armies": armies} if (armies := _armies(realm, secrets)) else found


def _groups(realm: Realm) -> dict[str, object]:
    """Freeholds are left out, since they are among the settlements."""
    land = neighbours_land(realm)
    return {
        group.name: {"hexes": realm.grid.in_reading_order(land.get(key, ()))}
        for key, group in realm.kingdom.affairs.groups.items()
        if not is_freehold(realm, key)
    }


def _armies(realm: Realm, secrets: bool) -> dict[str, object]:
    """An enemy may have the name of one of the kingdom's armies, which were named without knowing of it."""
    ours = {army.name for army in own_armies(realm)}
    return {
        f"{army.name} (enemy)" if army.enemy and army.name in ours else army.name: _army(realm, army, secrets)
        for army in all_armies(realm)
    }


def _army(realm: Realm, army: Army, secrets: bool) -> dict[str, object]:
    """The players' copy has null for each figure of an enemy that they haven't fought."""
    found, states = figures_of(realm, army), {"defeated": army.defeated, "fortified": army.garrison}
    conditions = {str(condition): value for condition, value in army.conditions.items()}
    figures = {
        "level": found.level,
        "hp": army.hp,
        "max_hp": found.max_hp.total,
        "ac": found.statistics["ac"].total,
        "conditions": conditions | {state: 1 for state, holds in states.items() if holds},
        "tactics": [*(tactic.name for tactic in tactics_of(realm, army)), *profile_of(realm, army).unique_tactics],
    }
    is_known = secrets or army.fought or not army.enemy
    return {"hex": army.hex, "type": army.type, "enemy": army.enemy} | (figures if is_known else dict.fromkeys(figures))


def _map(realm: Realm) -> dict[str, object]:
    picture = realm.campaign.picture
    return {"layout": realm.grid.tops, "hex_width": round(picture.hex_width(realm.grid), 1) if picture else None}


def _settlement(realm: Realm, settlement: Settlement) -> dict[str, object]:
    return {
        "hex": settlement.hex,
        "type": settlement.type,
        "level": settlement_figures.settlement_level(realm, settlement),
        "capital": settlement.hex == realm.kingdom.capital,
        "freehold": settlement.freehold,
        "overcrowded": is_overcrowded(realm, settlement),
        "consumption": settlement_figures.settlement_consumption(realm, settlement),
        "influence": realm.grid.in_reading_order(influence(realm, settlement)),
        "structures": settlement_figures.structure_names(realm, settlement),
    }
