"""What building a structure on a site amounts to, and what it costs."""

from enum import auto
from typing import cast

from msgspec import Struct

from rules.base.terms import Commodity, Term
from rules.book.structures import Structure
from rules.core.realm import Realm
from rules.derived.projects import payment_limit
from rules.derived.settlement_figures import structure_of
from rules.engine.payments import can_afford, held
from rules.model.settlements import Condition, Prepaid, Site
from rules.settlements.site_rules import SiteChecker

MATERIALS = (Commodity.LUMBER, Commodity.STONE)


class Work(Term):
    BUILD = auto()
    UPGRADE = auto()
    REPAIR = auto()  # of a damaged structure
    REBUILD = auto()  # from ruins


class Job(Struct, frozen=True):
    site: Site
    work: Work
    replaces: Structure | None
    price: dict[str, int]  # what is paid before the roll
    prepaid: Prepaid | None  # an earlier, failed attempt that already paid the price
    owed: int = 0  # RP left for later turns, where a turn's payment has a limit

    @property
    def cost(self) -> dict[str, int]:
        return {} if self.prepaid else self.price


def job_at(checker: SiteChecker, structure: Structure, site: Site, material: Commodity | None = None) -> Job:
    """For a structure that takes Lumber or Stone, with neither named, it picks one that is affordable and plentiful."""
    realm = checker.realm
    work, replaces = work_at(checker, structure, site)
    materials = MATERIALS if structure.lumber_or_stone else MATERIALS[:1]
    prices = {kind: _price(structure, work, replaces, kind) for kind in materials}
    for attempt in checker.paid_for:
        if (attempt.structure, attempt.site) == (structure.key, site) and _whole_price(attempt) in prices.values():
            return Job(site, work, replaces, attempt.paid, attempt, attempt.owed)
    if material not in prices:
        material = max(
            prices, key=lambda kind: (can_afford(realm, first_payment(realm, prices[kind])), held(realm, kind))
        )
    first = first_payment(realm, prices[material])
    return Job(site, work, replaces, first, None, prices[material].get("rp", 0) - first.get("rp", 0))


def first_payment(realm: Realm, price: dict[str, int]) -> dict[str, int]:
    """The part of a price that is needed to begin: every Commodity, and RP up to any limit for one turn."""
    limit = payment_limit(realm)
    return price | {"rp": limit} if limit and price.get("rp", 0) > limit else price


def _whole_price(attempt: Prepaid) -> dict[str, int]:
    return attempt.paid | {"rp": attempt.paid.get("rp", 0) + attempt.owed} if attempt.owed else attempt.paid


def work_at(checker: SiteChecker, structure: Structure, site: Site) -> tuple[Work, Structure | None]:
    """The kind of work, and the structure that an upgrade replaces."""
    settlement = checker.settlement
    if old := checker.building_on(site):
        if old.structure != structure.key:
            return Work.UPGRADE, structure_of(checker.realm, old.structure)
        return Work.REBUILD if old.condition is Condition.RUINED else Work.REPAIR, None
    if structure.key in settlement.ruined_infrastructure:
        return Work.REBUILD, None
    if structure.border == "wall" and site.side and (wall := settlement.grids[site.grid].walls.get(site.side)):
        return Work.UPGRADE, structure_of(checker.realm, wall)
    return Work.BUILD, None


def full_price(structure: Structure, material: Commodity) -> dict[str, int]:
    price = cast("dict[str, int]", structure.cost.copy())
    if structure.lumber_or_stone:
        price[material.value] = price.get(material, 0) + structure.lumber_or_stone
    return price


def _price(structure: Structure, work: Work, replaces: Structure | None, material: Commodity) -> dict[str, int]:
    price = full_price(structure, material)
    if replaces:
        credit = full_price(replaces, material)
        price = {name: amount - credit.get(name, 0) for name, amount in price.items()}
    elif work is not Work.BUILD:
        price = {name: amount // 2 for name, amount in price.items()}
    return {name: amount for name, amount in price.items() if amount > 0}
