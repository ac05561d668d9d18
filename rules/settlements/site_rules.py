"""Whether a structure may stand on a site, and if not, why."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property

from rules.base.wording import listed
from rules.book.structures import Structure
from rules.core.cache import remembered
from rules.core.realm import Realm
from rules.derived.blocks_and_lots import (
    adjacent_blocks,
    adjacent_lots,
    block_of,
    border_text,
    borders_of,
    grid_of,
    lots_of_block,
    lots_text,
    used_blocks,
    waterside_lots,
)
from rules.derived.overcrowding import homes_short
from rules.derived.projects import open_projects
from rules.derived.running_events import SQUATTERS, running_of_kind
from rules.derived.settlement_figures import (
    REPAIRABLE,
    block_limit,
    infrastructure,
    is_capital,
    open_retries,
    structure_of,
)
from rules.derived.terrain_features import LARGE_TYPES
from rules.model.event_subjects import LocalLot
from rules.model.settlements import Building, Condition, Prepaid, Settlement, Site
from rules.settlements.growth import growth_obstacle, type_for


@dataclass(frozen=True)
class SiteChecker:
    """Tests sites in one settlement. It caches what it reads, so make a new one after the settlement changes."""

    realm: Realm
    settlement: Settlement

    @cached_property
    def standing(self) -> Mapping[str, Building]:
        return {lot: building for building in self.settlement.buildings for lot in building.lots}

    @cached_property
    def taken(self) -> frozenset[str]:
        return frozenset((*self.standing, *self.settlement.rubble))

    @cached_property
    def in_use(self) -> Set[str]:
        """The blocks in use. Rubble counts only if nothing else is left, so that a settlement is rebuilt in place."""
        return used_blocks(self.settlement) or set(map(block_of, self.settlement.rubble))

    @cached_property
    def spare_homes(self) -> int:
        """Residential lots beyond those that it needs. Below 0, it is Overcrowded."""
        return -homes_short(self.realm, self.settlement)

    @cached_property
    def paid_for(self) -> Sequence[Prepaid]:
        return open_retries(self.realm, self.settlement)

    @cached_property
    def shore(self) -> frozenset[str]:
        return frozenset(waterside_lots(self.settlement))

    @property
    def grows_lot_by_lot(self) -> bool:
        return self.realm.rules.settlements.growth_from == "lot"

    @cached_property
    def _squatted(self) -> Set[str]:
        camps = (camp.subject for camp in running_of_kind(self.realm, SQUATTERS) if camp.hex == self.settlement.hex)
        return {camp.lot for camp in camps if isinstance(camp, LocalLot)}

    @cached_property
    def is_at_limit(self) -> bool:
        return len(used_blocks(self.settlement)) >= block_limit(self.realm, self.settlement)

    @cached_property
    def growth_obstacle(self) -> str:
        return growth_obstacle(self.realm, self.settlement)

    def building_on(self, site: Site) -> Building | None:
        return next((self.standing[lot] for lot in site.lots if lot in self.standing), None)

    def opens_block(self, site: Site) -> bool:
        return bool(site.lots and self.in_use) and block_of(site.lots[0]) not in self.in_use

    def adjoins(self, site: Site) -> bool:
        """Whether the site shares an edge with a filled lot, or lies along the border where its grid was joined."""
        return site.side is not None or any(
            near in self.standing or grid_of(near) < grid_of(lot)
            for lot in site.lots
            for near in adjacent_lots(self.settlement, lot)
        )

    def missing_neighbour(self, site: Site) -> str:
        """For a site that opens a block: what it must adjoin and doesn't, or ""."""
        settlement = self.settlement
        if self.grows_lot_by_lot:
            return "" if self.adjoins(site) else "a filled lot"
        grown = type_for(self.realm, len(self.in_use) + 1, len(settlement.grids))
        if site.side or settlement.type in LARGE_TYPES or grown in LARGE_TYPES:
            return ""
        return "a block in use" if self.in_use.isdisjoint(adjacent_blocks(settlement, block_of(site.lots[0]))) else ""

    def obstacle(self, structure: Structure, site: Site) -> str:
        """Why the structure can't be built on the site, or "". A repair is allowed wherever the structure stands."""
        if not site.lots:
            return self._project_obstacle(structure, site) or self._infrastructure_obstacle(structure, site)
        old = self.building_on(site)
        if old and (old.structure, old.lots) == (structure.key, site.lots) and old.condition in REPAIRABLE:
            return ""
        return (
            self.obstacle_anywhere(structure)
            or self.room_obstacle(structure, site)
            or self.block_obstacle(site)
            or self._placement_obstacle(structure, site)
        )

    def obstacle_anywhere(self, structure: Structure) -> str:
        name = self.settlement.name
        if structure.capital_only and not (self.settlement.freehold or is_capital(self.realm, self.settlement)):
            return f"The {structure.name} can stand only in the capital, which {name} isn't."
        if (structure.waterside or structure.border == "bridge") and not self.shore:
            return f"The {structure.named_with('needs')} a water border, and {name} has none."
        return ""

    def room_obstacle(self, structure: Structure, site: Site) -> str:
        old = self.building_on(site)
        upgraded = old.lots if old and is_upgrade(structure, old) and set(old.lots) <= set(site.lots) else ()
        for lot in site.lots:
            if lot in self.settlement.rubble:
                return f"Lot {lot} is rubble. Clear it with `/settlement demolish`, or pick another lot."
            if lot in self.standing and lot not in upgraded:
                name = structure_of(self.realm, self.standing[lot].structure).name
                return f"Lot {lot} is taken by the {name}. Pick another lot, or clear it with `/settlement demolish`."
        return ""

    def block_obstacle(self, site: Site) -> str:
        """Why the rules of growth forbid opening the site's block or grid, or ""."""
        if site.side is None and not self.opens_block(site):
            return ""
        if (self.is_at_limit or site.side) and self.growth_obstacle:
            return f"That would open a new {'grid' if site.side else 'block'}. {self.growth_obstacle}"
        if neighbour := self.missing_neighbour(site):
            return (
                f"The first structure in a new block must share an edge with {neighbour}, "
                f"and {lots_text(site.lots)} doesn't. `/settlement show` marks the open lots."
            )
        return ""

    def _placement_obstacle(self, structure: Structure, site: Site) -> str:
        block = block_of(site.lots[0])
        for lot in () if structure.is_residential else site.lots:
            if lot in self._squatted:
                return f"Only a Residential structure can go on {lot}: squatters hold it."
        if structure.waterside and self.shore.isdisjoint(site.lots):
            return f"The {structure.named_with('needs')} a lot by the water: {listed(sorted(self.shore), 'or')}."
        if not (structure.shuns_homes or structure.is_residential or structure.needs_in_block):
            return ""
        others = [self.standing[lot] for lot in lots_of_block(block) if lot in self.standing and lot not in site.lots]
        for neighbour in (structure_of(self.realm, other.structure) for other in others):
            for nuisance, home in ((structure, neighbour), (neighbour, structure)):
                if nuisance.shuns_homes and home.is_residential and home.key not in nuisance.tolerates:
                    return (
                        f"The {nuisance.name} can't share a block with a Residential structure, and block {block} "
                        f"would hold it and the {home.name}. Pick another block."
                    )
        working = {other.structure for other in others if other.condition is Condition.WORKING}
        if structure.needs_in_block and working.isdisjoint(structure.needs_in_block):
            names = listed((structure_of(self.realm, key).with_article for key in structure.needs_in_block), "or")
            return f"The {structure.named_with('needs')} {names} in its block, and block {block} has none."
        return ""

    def _project_obstacle(self, structure: Structure, site: Site) -> str:
        for project in open_projects(self.settlement):
            other = structure_of(self.realm, project.structure)
            is_rival = other.border == structure.border if structure.border else other.key == structure.key
            if is_rival and (project.site == site or structure.serves_every_grid):
                return f"{self.settlement.name} is still building its {other.name}, with {project.owed} RP to go."
        return ""

    def _infrastructure_obstacle(self, structure: Structure, site: Site) -> str:
        settlement, grid = self.settlement, self.settlement.grids[site.grid]
        if structure.per_water_border:
            shores = sum(border.water for border in borders_of(settlement, site.grid))
            if grid.infrastructure.count(structure.key) < shores:
                return ""
            lack = "none is free" if shores else "it has none"
            return f"{settlement.name} needs a water border for each copy of the {structure.name}, and {lack}."
        if site.side is None:
            built = infrastructure(settlement) if structure.serves_every_grid else grid.infrastructure
            again = structure.key in built
            return f"{settlement.name} already has its {structure.name}. A second does nothing." if again else ""
        where = f"{border_text(settlement, site.grid, site.side)} of {settlement.name}"
        if structure.border == "bridge":
            if site.side not in grid.water:
                return self.obstacle_anywhere(structure) or f"A bridge needs a water border, and {where} is land."
            return f"There is already a bridge on {where}. A border takes one." if site.side in grid.bridges else ""
        wall = grid.walls.get(site.side)
        if wall and wall not in structure.upgrade_from:
            return (
                f"There is already {structure_of(self.realm, wall).with_article} on {where}. A border takes one wall."
            )
        return ""


@remembered
def site_checker(realm: Realm, hex_id: str) -> SiteChecker:
    return SiteChecker(realm, realm.settlements[hex_id])


def is_upgrade(structure: Structure, old: Building) -> bool:
    return old.structure in structure.upgrade_from and old.condition is Condition.WORKING
