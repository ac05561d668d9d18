"""Choosing where a structure goes: every legal site, the most sensible first."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain

from rules.base.limits import MAX_GRIDS
from rules.base.refusal import Refusal
from rules.base.terms import SettlementType
from rules.base.wording import counted, quoted
from rules.book.structures import Structure
from rules.core.realm import Realm
from rules.derived.blocks_and_lots import (
    OPPOSITE,
    all_blocks,
    all_lots,
    block_of,
    blocks_of_grid,
    borders,
    lots_along,
    lots_of_block,
    shapes,
)
from rules.derived.settlement_figures import REPAIRABLE
from rules.model.settlements import Settlement, Site
from rules.settlements.growth import next_type
from rules.settlements.lot_addresses import read_address
from rules.settlements.paid_retries import retries_lost
from rules.settlements.site_rules import SiteChecker, is_upgrade

_CENTRE_FIRST = "EBDFHACGI"


def legal_sites(realm: Realm, settlement: Settlement, structure: Structure) -> list[Site]:
    return list(sites_for(SiteChecker(realm, settlement), structure))


def open_lots(realm: Realm, settlement: Settlement) -> set[str]:
    """The empty lots on which a build could start now."""
    checker = SiteChecker(realm, settlement)
    empty = (lot for lot in all_lots(settlement) if lot not in checker.taken)
    return {lot for lot in empty if not checker.block_obstacle(Site((lot,)))}


def sites_for(checker: SiteChecker, structure: Structure) -> Iterator[Site]:
    return _legal(checker, structure, roomy_sites(checker, structure))


def _legal(checker: SiteChecker, structure: Structure, sites: Iterable[Site]) -> Iterator[Site]:
    """The legal sites in the order given, except that those which would forfeit a paid retry come last."""
    wasteful = []
    for site in sites:
        if checker.obstacle(structure, site):
            continue
        if checker.paid_for and retries_lost(checker, structure, site):
            wasteful.append(site)
        else:
            yield site
    yield from wasteful


def best_site(checker: SiteChecker, structure: Structure) -> Site | None:
    return next(sites_for(checker, structure), None)


def sites_at(checker: SiteChecker, structure: Structure, typed: str, *, forced: bool = False) -> Iterator[Site]:
    """The legal sites that fit `typed`, or all of them if it is empty. With no such site, it refuses and says why.

    `forced` adds the sites that have room but break a rule of growth or placement.
    """
    address = read_address(typed)
    fitting = _legal(checker, structure, filter(address.fits, roomy_sites(checker, structure)))
    if forced:
        roomy = filter(address.fits, roomy_sites(checker, structure, forced=True))
        fitting = chain(fitting, (site for site in roomy if site.lots or not checker.obstacle(structure, site)))
    first = next(fitting, None)
    if first is None:
        raise Refusal(_why_nowhere(checker, structure, typed))
    return chain([first], fitting)


def roomy_sites(checker: SiteChecker, structure: Structure, *, forced: bool = False) -> Iterator[Site]:
    """Sites with room, legal or not: repairs, then blocks in use, new blocks, new grids, and last of all upgrades."""
    settlement = checker.settlement
    if not structure.lots:
        yield from _infrastructure_sites(settlement, structure)
        return
    yield from (
        Site(it.lots) for it in settlement.buildings if it.structure == structure.key and it.condition in REPAIRABLE
    )
    yield from empty_sites(checker, structure, sorted(checker.in_use))
    yield from empty_sites(checker, structure, [it for it in all_blocks(settlement) if it not in checker.in_use])
    if forced or next_type(settlement) is SettlementType.METROPOLIS:
        yield from _new_grid_sites(settlement, structure, anywhere=forced or not checker.grows_lot_by_lot)
    for building in settlement.buildings if structure.upgrade_from else ():
        if is_upgrade(structure, building):
            larger = (Site(shape) for shape in shapes(block_of(building.lots[0]), structure.lots))
            covering = (site for site in larger if building.lots[0] in site.lots)
            yield from (site for site in covering if not checker.room_obstacle(structure, site))


def empty_sites(checker: SiteChecker, structure: Structure, blocks: Iterable[str]) -> Sequence[Site]:
    """The empty sites in these blocks, the best first. The rules of growth and placement aren't tested."""
    wants_water = structure.waterside or structure.consumption_needs_water
    return _ranked(tuple(blocks), checker.taken, checker.shore, structure.lots, wants_water, not checker.in_use)


@lru_cache(maxsize=256)
def _ranked(
    blocks: tuple[str, ...], taken: frozenset[str], shore: frozenset[str], size: int, wants_water: bool, is_first: bool
) -> Sequence[Site]:
    """A settlement's first block should touch the shore. Shore lots are kept for the structures that need them."""
    ranked = []
    for block in blocks:
        free, starts_inland = set(lots_of_block(block)) - taken, is_first and shore.isdisjoint(lots_of_block(block))
        for shape in filter(free.issuperset, shapes(block, size)):
            left, dry = free.difference(shape), shore.isdisjoint(shape)
            splits_pair = len(left) == 2 and {lot[-1] for lot in left} in ({"1", "4"}, {"2", "3"})
            order = (starts_inland, wants_water and dry, -len(free), not dry, _CENTRE_FIRST.index(block[-1]))
            ranked.append((order, splits_pair, shape))
    return [Site(shape) for _, _, shape in sorted(ranked)]


def _infrastructure_sites(settlement: Settlement, structure: Structure) -> list[Site]:
    if not structure.border:
        return [Site(grid=index) for index in range(len(settlement.grids))]
    ranked = sorted(borders(settlement), key=lambda border: (border.wall not in structure.upgrade_from, border.water))
    if structure.border == "bridge":
        ranked.sort(key=lambda border: not border.water)
    return [Site((), border.grid, border.side) for border in ranked]


def _new_grid_sites(settlement: Settlement, structure: Structure, *, anywhere: bool) -> Iterator[Site]:
    """Joining a grid removes that border, so bare land borders are offered before walled ones and water."""
    index = len(settlement.grids)
    outer = borders(settlement) if index < MAX_GRIDS else []
    for border in sorted(outer, key=lambda border: (border.water, bool(border.wall))):
        edge = set(lots_along(index, OPPOSITE[border.side]))
        for block in blocks_of_grid(index):
            for shape in shapes(block, structure.lots):
                if anywhere or not edge.isdisjoint(shape):
                    yield Site(shape, border.grid, border.side)


def _why_nowhere(checker: SiteChecker, structure: Structure, typed: str) -> str:
    settlement, address = checker.settlement, read_address(typed)
    roomy = sorted(filter(address.fits, roomy_sites(checker, structure)), key=lambda site: not _is_near(checker, site))
    if roomy:
        return checker.obstacle(structure, roomy[0])
    if not structure.lots:
        takes = "an outer border, such as north" if structure.border else "a whole grid"
        way = f"Leave out {quoted(typed)}, or pick a suggestion."
        return f"The {structure.named_with('takes')} no lot, but {takes}. {way}"
    size = f"{counted(structure.lots, 'lot')}{' side by side in one block' if structure.lots > 1 else ''}"
    if not typed:
        lack = f"The {structure.named_with('needs')} {size}, and {settlement.name} has no such room."
        return f"{lack} See `/settlement demolish`."
    everywhere = (Site(shape) for block in all_blocks(settlement) for shape in shapes(block, structure.lots))
    if crowded := next(filter(address.fits, everywhere), None):
        return checker.obstacle(structure, crowded)
    if address.lots and not any(lot.startswith(address.lots[0]) for lot in all_lots(settlement)):
        start = "the lots along the border that it joins" if checker.grows_lot_by_lot else "any of its lots"
        way = checker.growth_obstacle or f"A city's next grid starts on {start}."
        return f"{settlement.name} has no lot {address.lots[0]} to build on yet. {way}"
    return f"The {structure.named_with('takes')} {size}, which {quoted(typed)} isn't. Give one of its lots, such as E1."


def _is_near(checker: SiteChecker, site: Site) -> bool:
    return not checker.opens_block(site) or not checker.missing_neighbour(site)
