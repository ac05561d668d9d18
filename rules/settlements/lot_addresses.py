"""A place in a settlement, as members type it and as they read it."""

import re
from functools import lru_cache
from string import digits
from typing import NamedTuple

from rules.base.name_matching import Name, Names, match_term
from rules.base.refusal import Refusal
from rules.base.terms import Side
from rules.base.wording import quoted
from rules.core.realm import Realm
from rules.derived.blocks_and_lots import all_lots, block_of, border_text, grid_of, grid_prefix, lots_text
from rules.derived.settlement_figures import structure_of
from rules.model.settlements import Settlement, Site

_LOT_OR_BLOCK = re.compile(r"[1-9]?[A-I][1-4]?")
_FILLER = {"", "ALL", "AND", "AT", "BLOCK", "BORDER", "GRID", "LOT", "LOTS", "OF", "ON", "THE", "TO", "WHOLE"}
_NO_SIDE = ("", "and", "none")
_SIDES = {side.upper(): side for side in Side}


def read_sides(typed: str) -> list[Side]:
    """`north east`, `all` or `none`."""
    words = [word for word in dict.fromkeys(re.split(r"[\s,;/+&-]+", typed.casefold())) if word not in _NO_SIDE]
    initials = {side[0]: side for side in Side}
    sides = set(Side) if words == ["all"] else {initials.get(word) or match_term(word, Side) for word in words}
    return [side for side in Side if side in sides]


class Address(NamedTuple):
    """A site as a member typed it. Any part may be left out, so it can fit several sites."""

    lots: tuple[str, ...] = ()  # or whole blocks
    side: Side | None = None
    grid: int | None = None

    def fits(self, site: Site) -> bool:
        for part in self.lots:
            if part not in site.lots and not (site.lots and part == block_of(site.lots[0])):
                return False
        return self.side in (None, site.side) and (self.grid is None or self.grid == self._grid_of(site))

    def _grid_of(self, site: Site) -> int:
        """The grid that a typed number must match. If a side was typed, that is the grid whose border it is."""
        return grid_of(site.lots[0]) if site.lots and not self.side else site.grid


@lru_cache(maxsize=16)
def read_address(typed: str) -> Address:
    """`E1`, `E1-E2`, `block E`, `E1 of grid 2`, `north`, `north of grid 2`, or `2A1 east` for a grid to join there."""
    address = Address()
    text = re.split("[·:]", typed)[0].upper().replace("IN A NEW GRID", "")
    text = re.sub(r"\b([1-9]?[A-I]) ([1-4])\b", r"\1\2", text)
    for word in dict.fromkeys(re.split(r"[\s,;&/()–—−+-]+", text)):
        if _LOT_OR_BLOCK.fullmatch(word):
            address = address._replace(lots=(*address.lots, word.removeprefix("1")))
        elif word in _SIDES:
            address = address._replace(side=_SIDES[word])
        elif re.fullmatch(r"[1-9]", word):
            address = address._replace(grid=int(word) - 1)
        elif word not in _FILLER:
            raise Refusal(
                f"{quoted(typed)} isn't a place in a settlement. Give a lot from A1 to I4, or a border such as north."
            )
    if address.grid is None or address.side:
        return address
    if any(grid_of(lot) not in (0, address.grid) for lot in address.lots):
        raise Refusal(f"{quoted(typed)} names two grids. Give the lot alone, such as 2E1 for E1 of grid 2.")
    return address._replace(lots=tuple(grid_prefix(address.grid) + lot.lstrip(digits) for lot in address.lots))


def find_lot(realm: Realm, settlement: Settlement, typed: str) -> str:
    """Reads one lot. A structure's name, or all of its lots as the card prints them, means its first lot."""
    try:
        lots = read_address(typed).lots
    except Refusal:
        if not settlement.buildings:
            raise
        return _building_names(realm, settlement).find(typed)
    if len(lots) == 1 and lots[0] in all_lots(settlement):
        return lots[0]
    for building in settlement.buildings:
        if set(lots) == set(building.lots) or (len(building.lots) == 4 and lots == (block_of(building.lots[0]),)):
            return building.lots[0]
    raise Refusal(
        f"{quoted(typed)} isn't one lot or one structure of {settlement.name}. "
        "`/settlement show` names them, such as E1."
    )


def _building_names(realm: Realm, settlement: Settlement) -> Names[str]:
    """A matcher from each building's names to its first lot."""
    named, shown = [], {}
    for building in settlement.buildings:
        lot, structure = building.lots[0], structure_of(realm, building.structure)
        shown[lot] = f"{structure.name} on {lots_text(building.lots)}"
        named.append((lot, Name(structure.name, shown[lot], *structure.other_names)))
    return Names(named, f"lot or structure in {settlement.name}", shown.__getitem__)


def site_key(site: Site) -> str:
    """Text that `read_address` reads back as this site and no other."""
    grid = [str(site.grid + 1)] if site.side or not site.lots else []
    return "-".join([*site.lots, *filter(None, [site.side]), *grid])


def site_text(settlement: Settlement, site: Site) -> str:
    """`E1–E2`, `the north border`, `the whole grid`."""
    if site.side is None and site.lots:
        return lots_text(site.lots)
    if site.side is None:
        return f"all of grid {site.grid + 1}" if len(settlement.grids) > 1 else "the whole grid"
    border = border_text(settlement, site.grid, site.side)
    return f"{lots_text(site.lots)}, in a new grid at {border}" if site.lots else border
