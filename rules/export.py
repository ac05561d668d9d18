"""A campaign as a file: the whole state, and a summary for spreadsheets and scripts."""

import msgspec

from rules.checks.check import control_dc
from rules.limits import MEGABYTE
from rules.model.campaign import FORMAT
from rules.model.settlements import Settlement
from rules.realm import Realm
from rules.settlements import figures
from rules.settlements.influence import influence
from rules.terms import Commodity
from rules.territory.extent import secondary_territory, size_row
from rules.territory.geometry import in_reading_order
from rules.tracks import storage
from rules.turn.ledger import consumption_parts, total

_MOST_INDENTED = MEGABYTE  # a larger one is for programs, and its indents would only add to it


def export(realm: Realm, *, secrets: bool = True) -> bytes:
    """`secrets` says which view of the campaign this is, so that an import can warn of a player's copy."""
    totals = summary(realm) if realm.founded else {}
    compact = msgspec.json.encode({"format": FORMAT, "secrets": secrets, "kingdom": realm.campaign, "summary": totals})
    return msgspec.json.format(compact, indent=1) if len(compact) <= _MOST_INDENTED else compact


def summary(realm: Realm) -> dict[str, object]:
    realm = realm.still()  # so that the roads are traced once, and not for each settlement
    kingdom, row = realm.kingdom, size_row(realm)
    return {
        "name": kingdom.name,
        "turn": realm.turn,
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
        "claimed": in_reading_order(kingdom.claimed),
        "secondary": in_reading_order(secondary_territory(realm)),
        "settlements": {settlement.name: _settlement(realm, settlement) for settlement in realm.settlements.values()},
    }


def _settlement(realm: Realm, settlement: Settlement) -> dict[str, object]:
    return {
        "hex": settlement.hex,
        "type": settlement.type,
        "level": figures.settlement_level(realm, settlement),
        "capital": settlement.hex == realm.kingdom.capital,
        "freehold": settlement.freehold,
        "overcrowded": figures.is_overcrowded(realm, settlement),
        "consumption": figures.settlement_consumption(realm, settlement),
        "influence": in_reading_order(influence(realm, settlement)),
        "structures": figures.structure_names(realm, settlement),
    }
