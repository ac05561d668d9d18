"""Checks settlements, and what is built or being built in them."""

import re

from rules.base.limits import MAX_GRIDS
from rules.base.terms import Commodity
from rules.base.wording import quoted
from rules.core.realm import Realm
from rules.derived.blocks_and_lots import all_lots, block_of, shapes
from rules.files.references.common import MAX_TOTAL, bad_names, check, out_of_range, repeated, unknown
from rules.house.key_paths import Mistakes
from rules.model.settlements import Building, Condition, Prepaid, Project, Settlement


@check.register
def _settlement(settlement: Settlement, realm: Realm) -> Mistakes:
    yield from bad_names(settlement.name)
    if not (settlement.freehold or realm.holds(settlement.hex)):
        yield "it is outside the kingdom, but isn't a freehold."
    yield from out_of_range(0, MAX_TOTAL, captives=settlement.captives, donations=settlement.donations)
    if not 1 <= len(settlement.grids) <= MAX_GRIDS:
        yield f"a settlement has 1 to {MAX_GRIDS} grids."
        return
    spots = [(grid.row, grid.column) for grid in settlement.grids]
    yield from repeated(spots, "place for a grid")
    for count, (row, column) in enumerate(spots):
        if not any(abs(row - down) + abs(column - across) == 1 for down, across in spots[:count]) and (row or column):
            yield f"grid {count + 1} joins no earlier grid."
    lots = [lot for building in settlement.buildings for lot in building.lots] + settlement.rubble
    yield from repeated(lots, "lot")
    yield from unknown(lots, set(all_lots(settlement)), "one of its lots")
    for prepaid in settlement.prepaid:
        yield from out_of_range(0, len(settlement.grids) - 1, grid=prepaid.site.grid)


@check.register
def _building(building: Building, realm: Realm) -> Mistakes:
    size = len(building.lots)
    if building.condition is Condition.HALF_DEMOLISHED:
        if len(set(map(block_of, building.lots))) != 1:
            yield "what is left of it must lie in one block."
    elif size not in (1, 2, 4) or building.lots not in shapes(block_of(building.lots[0]), size):
        yield "its lots must be one, two side by side, or a whole block, in order."


@check.register
def _project(project: Project, realm: Realm) -> Mistakes:
    yield from unknown([project.structure], realm.rules.structures, "a structure in its rules")
    yield from out_of_range(0, MAX_TOTAL, owed=project.owed, budget=project.budget or 0, grid=project.site.grid)


@check.register
def _prepaid(prepaid: Prepaid, realm: Realm) -> Mistakes:
    yield from unknown([prepaid.structure], realm.rules.structures, "a structure in its rules")
    yield from out_of_range(0, MAX_TOTAL, owed=prepaid.owed)
    yield from unknown(prepaid.paid, ("rp", *Commodity), "RP or a Commodity")
    yield from (
        f"{quoted(lot)} is not a lot." for lot in prepaid.site.lots if not re.fullmatch("[2-9]?[A-I][1-4]", lot)
    )
