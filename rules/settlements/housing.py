"""An Overcrowded settlement can't grow, so it can run out of lots for the homes that would cure it."""

from rules.model.settlements import Settlement
from rules.realm import Realm
from rules.settlements.figures import REPAIRABLE, block_limit, homes_short, works_as
from rules.settlements.lots import block_of, filled_lots, lots_of_block, used_blocks
from rules.wording import counted

_SPARE_IN_A_NEW_BLOCK = 3  # of its four lots, one houses the block itself


def homes_without_room(realm: Realm, settlement: Settlement) -> int:
    """The Residential lots that it would still lack with every home repaired, and one on every lot that can take it."""
    if (short := homes_short(realm, settlement)) <= 0:
        return 0
    used, unfit = used_blocks(settlement), set()
    room = _SPARE_IN_A_NEW_BLOCK * max(0, block_limit(realm, settlement) - len(used))
    for building in settlement.buildings:
        structure = works_as(realm, settlement, building)
        if structure.shuns_homes and not structure.tolerates:
            unfit.add(block_of(building.lots[0]))
        if structure.is_residential and building.condition in REPAIRABLE:
            room += len(building.lots)
    room += len({lot for block in used - unfit for lot in lots_of_block(block)} - filled_lots(settlement))
    return max(0, short - room)


def homes_needed_text(realm: Realm, settlement: Settlement) -> str:
    """`1 more Residential lot`, and the way out where there is no room for it."""
    needed = counted(max(0, homes_short(realm, settlement)), "more Residential lot")
    return f"{needed} (to make room, use `/settlement demolish`)" if homes_without_room(realm, settlement) else needed
