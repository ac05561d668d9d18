"""A settlement is Overcrowded while it has fewer Residential lots than blocks in use."""

from rules.base.wording import counted
from rules.core.realm import Realm
from rules.derived.blocks_and_lots import block_of, filled_lots, lots_of_block, used_blocks
from rules.derived.settlement_figures import REPAIRABLE, acting_structures, block_limit
from rules.model.settlements import Condition, Settlement

_SPARE_IN_A_NEW_BLOCK = 3  # a new block has four lots, and needs one Residential lot itself


def residential_lots(realm: Realm, settlement: Settlement) -> list[str]:
    acting = acting_structures(realm, settlement)
    return [
        lot
        for building, structure in zip(settlement.buildings, acting, strict=True)
        if structure.is_residential and building.condition is Condition.WORKING
        for lot in building.lots
    ]


def homes_short(realm: Realm, settlement: Settlement) -> int:
    """How many Residential lots it lacks. Below 0, how many it has to spare."""
    return len(used_blocks(settlement)) - len(residential_lots(realm, settlement))


def is_overcrowded(realm: Realm, settlement: Settlement) -> bool:
    return homes_short(realm, settlement) > 0


def homes_without_room(realm: Realm, settlement: Settlement) -> int:
    """The Residential lots that it would still lack with every home working, and one on every lot that can take it.

    An Overcrowded settlement can't grow, so it can run out of lots for the homes that would cure it.
    """
    if (short := homes_short(realm, settlement)) <= 0:
        return 0
    used, unfit = used_blocks(settlement), set()
    room = _SPARE_IN_A_NEW_BLOCK * max(0, block_limit(realm, settlement) - len(used))
    for building, structure in zip(settlement.buildings, acting_structures(realm, settlement), strict=True):
        if structure.shuns_homes and not structure.tolerates:
            unfit.add(block_of(building.lots[0]))
        if structure.is_residential and building.condition in (*REPAIRABLE, Condition.UNFINISHED):
            room += len(building.lots)
    room += len({lot for block in used - unfit for lot in lots_of_block(block)} - filled_lots(settlement))
    return max(0, short - room)


def homes_needed_text(realm: Realm, settlement: Settlement) -> str:
    """`1 more Residential lot`, with advice to demolish if there is no room for it."""
    needed = counted(max(0, homes_short(realm, settlement)), "more Residential lot")
    return f"{needed} (to make room, use `/settlement demolish`)" if homes_without_room(realm, settlement) else needed
