"""Changing what stands in a settlement, and explaining what follows from it."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy

from msgspec.structs import replace

from rules.base.terms import Commodity
from rules.base.wording import listed
from rules.book.structures import Structure
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.blocks_and_lots import grid_joined_to
from rules.derived.influence import reach
from rules.derived.overcrowding import homes_needed_text, homes_short, homes_without_room
from rules.derived.settlement_figures import (
    has_seat,
    is_capital,
    is_cut_off,
    island_cures,
    settlement_consumption,
    settlement_level,
    working_structures,
)
from rules.derived.structure_figures import max_item_bonus
from rules.engine.tracks import storage
from rules.model.settlements import Building, Condition, Settlement, Site
from rules.settlements.growth import grown_type
from rules.settlements.site_rules import SiteChecker

RUBBLE = "rubble"


def put_up(
    settlement: Settlement, structure: Structure, site: Site, condition: Condition = Condition.WORKING, trade: str = ""
) -> None:
    """Places a structure without testing any rule. It replaces what was there, whose trade it keeps by default."""
    grid = settlement.grids[site.grid]
    if site.lots:
        if site.side:
            settlement.grids.append(grid_joined_to(settlement, site.grid, site.side))
        old = [building for building in settlement.buildings if not set(site.lots).isdisjoint(building.lots)]
        settlement.buildings = [building for building in settlement.buildings if building not in old]
        if structure.key == RUBBLE:
            settlement.rubble += site.lots
        else:
            trade = trade or "".join(building.trade for building in old)
            settlement.buildings.append(Building(structure.key, site.lots, condition, trade))
    elif site.side is None:
        grid.infrastructure.append(structure.key)
    elif structure.border == "bridge":
        grid.bridges.append(site.side)
    else:
        grid.walls[site.side] = structure.key


def as_if_built(
    realm: Realm, settlement: Settlement, structure: Structure, site: Site, condition: Condition = Condition.WORKING
) -> Settlement:
    """A copy of the settlement with the structure built, for warning of what the build would lead to."""
    grids = list(settlement.grids) if site.lots else deepcopy(settlement.grids)
    trial = replace(settlement, grids=grids, rubble=list(settlement.rubble))
    put_up(trial, structure, site, condition)
    trial.type = grown_type(realm, trial)
    return trial


def crowding_from(
    checker: SiteChecker, structure: Structure, site: Site, condition: Condition = Condition.WORKING
) -> str:
    """The warning for a structure that would take away the room for a home that is needed, or ""."""
    # A structure adds at most its number of lots to the shortage of homes, so most builds need no trial.
    if not site.lots or structure.lots <= checker.spare_homes:
        return ""
    realm, settlement = checker.realm, checker.settlement
    after = as_if_built(realm, settlement, structure, site, condition)
    if homes_without_room(realm, after) <= homes_without_room(realm, settlement):
        return ""
    return (
        f"With the {structure.name}, {settlement.name} would be Overcrowded and have no room for a home. "
        "It would add 1 Unrest each Upkeep, and couldn't grow, until something there is demolished."
    )


@contextmanager
def remodelling(game: Game, settlement: Settlement) -> Iterator[None]:
    """Wrap any change to a settlement's grids in this. The report then shows the grids and each figure that changed."""
    if game.hexes[settlement.hex].explored:
        game.report.settlement = settlement.hex
    if settlement.freehold:
        yield
        return
    figures, stores = _figures(game, settlement), _stores(game, settlement)
    crowded, cut_off, seat = homes_short(game, settlement), is_cut_off(game, settlement), has_seat(game, settlement)
    roomless = homes_without_room(game, settlement)
    yield
    name = settlement.name
    for what, after in _figures(game, settlement).items():
        if after != figures[what]:
            game.note_change(f"{name}'s {what}", figures[what], after, "")
    for commodity, after in _stores(game, settlement).items():
        if gained := after - stores[commodity]:
            total = storage(game, commodity)
            game.note_change(f"{commodity.label} storage", total - gained, total, "")
    _note_crowding(game, settlement, crowded, roomless)
    if is_cut_off(game, settlement) != cut_off:
        why = "" if cut_off else f"it has water all round, and no {listed(island_cures(game), 'or')}"
        game.note(f"{name} is {'no longer ' if cut_off else ''}cut off", why)
    if is_capital(game, settlement) and has_seat(game, settlement) != seat:
        why = f"each player's leader has one Leadership activity {'fewer' if seat else 'more'} a turn"
        game.note(f"The capital {'loses its' if seat else 'has a'} seat of government", why)


def _note_crowding(game: Game, settlement: Settlement, crowded: int, roomless: int) -> None:
    name = settlement.name
    if (short := homes_short(game, settlement)) > max(0, crowded) or homes_without_room(game, settlement) > roomless:
        game.note(f"{name} is Overcrowded", f"+1 Unrest each Upkeep until it has {homes_needed_text(game, settlement)}")
    elif short <= 0 < crowded:
        game.note(f"{name} is no longer Overcrowded")


def _figures(game: Game, settlement: Settlement) -> dict[str, int]:
    return {
        "level": settlement_level(game, settlement),
        "Consumption": settlement_consumption(game, settlement),
        "influence": reach(game, settlement),
        "maximum item bonus": max_item_bonus(game, settlement.type),
    }


def _stores(game: Game, settlement: Settlement) -> dict[Commodity, int]:
    stores = [structure.storage for structure in working_structures(game, settlement) if structure.storage]
    return {commodity: sum(store.get(commodity, 0) for store in stores) for commodity in Commodity}
