"""What a settlement could build now, and where."""

from collections.abc import Iterator, Sequence, Set

from rules.base.terms import Commodity
from rules.base.wording import capitalised, counted
from rules.book.structures import Structure, find_structure
from rules.core.cache import remembered
from rules.core.decisions import Option
from rules.core.realm import Realm
from rules.derived.overcrowding import homes_short
from rules.derived.running_events import aftermath_of
from rules.derived.settlement_figures import REPAIRABLE, infrastructure, open_retries
from rules.derived.skill_uses import needed_rank
from rules.engine.payments import can_afford, held
from rules.model.orders import Order
from rules.model.settlements import Settlement, Site
from rules.settlements.build_costs import MATERIALS, Job, Work, first_payment, full_price, job_at
from rules.settlements.civic_activities import ordered_in
from rules.settlements.grid_changes import crowding_from
from rules.settlements.growth import next_type
from rules.settlements.lot_addresses import read_address, site_key, site_text
from rules.settlements.paid_retries import retries_lost, retry_text
from rules.settlements.site_choice import best_site, sites_at, sites_for
from rules.settlements.site_rules import SiteChecker, site_checker

PATRON_STRUCTURES = ("monument", "park")


def bar_to_building(realm: Realm, structure: Structure) -> str:
    """Why the kingdom can't build this structure anywhere, or "". The caller exempts rebuilt ruins."""
    if structure.locked and structure.key not in realm.kingdom.works.allowed:
        return (
            f"The {structure.named_with('is', 'are')} an optional structure. The GM allows it with `/gm edit unlock`."
        )
    if structure.level > realm.kingdom.level:
        level = realm.kingdom.level
        return f"The {structure.named_with('is', 'are')} level {structure.level}, and the kingdom is level {level}."
    return ""


def patron_of(realm: Realm, settlement: Settlement, structure: Structure) -> str:
    """The event that pays for this structure, or "". With a patron, building costs nothing and needs no roll."""
    patrons = aftermath_of(realm, "patronage", realm.turn, settlement.hex) if structure.key in PATRON_STRUCTURES else []
    return patrons[0].source if patrons else ""


def usual_job(checker: SiteChecker, structure: Structure, typed: str = "", material: Commodity | None = None) -> Job:
    """The default job among the sites that fit `typed`: one already paid for, else the best that is affordable."""
    realm = checker.realm
    paid_for = [attempt.site for attempt in checker.paid_for if attempt.structure == structure.key]
    for site in (site for site in sites_for(checker, structure) if site in paid_for) if paid_for else ():
        if read_address(typed).fits(site) and (job := job_at(checker, structure, site)).prepaid:
            return job
    best = next(sites_at(checker, structure, typed))
    first = job_at(checker, structure, best, material)
    if can_afford(realm, first.cost) or patron_of(realm, checker.settlement, structure):
        return first
    jobs = (job_at(checker, structure, site, material) for site in sites_at(checker, structure, typed))
    return min(jobs, key=lambda job: (not can_afford(realm, job.cost), sum(job.cost.values())))


def structure_options(realm: Realm, order: Order) -> Iterator[Option]:
    checkers = [site_checker(realm, settlement.hex) for settlement in ordered_in(realm, order)]
    ranked, unfinished, standing = _catalogue(realm, tuple(checker.settlement.hex for checker in checkers))
    for structure in ranked:
        key = structure.key
        if not (key in unfinished or is_within_skill(realm, structure) or _has_patron(checkers, structure)):
            continue
        discounted = key in unfinished or not standing.isdisjoint(structure.upgrade_from)
        affordable = discounted or _is_affordable(realm, structure)
        for checker in checkers:
            if (affordable or patron_of(realm, checker.settlement, structure)) and best_site(checker, structure):
                work = _work_hints(usual_job(checker, structure)) if discounted else []
                yield Option(key, structure.known_as, " · ".join([*work, size_text(structure)]))
                break


def _has_patron(checkers: list[SiteChecker], structure: Structure) -> bool:
    return any(patron_of(checker.realm, checker.settlement, structure) for checker in checkers)


def _is_affordable(realm: Realm, structure: Structure) -> bool:
    return any(can_afford(realm, first_payment(realm, full_price(structure, material))) for material in MATERIALS)


@remembered
def _catalogue(realm: Realm, hexes: tuple[str, ...]) -> tuple[Sequence[Structure], Set[str], Set[str]]:
    """Every structure in suggested order, then the keys of the unfinished ones, then the keys of those that stand.

    The order is unfinished work, then homes if they are short, then what isn't built yet, then the highest level.
    """
    settlements = [realm.settlements[hex_id] for hex_id in hexes]
    unfinished = {key for settlement in settlements for key in _unfinished(realm, settlement)}
    standing = {building.structure for settlement in settlements for building in settlement.buildings}
    standing.update(key for settlement in settlements for key in infrastructure(settlement))
    crowded = any(homes_short(realm, settlement) >= 0 for settlement in settlements)

    def rank(kind: Structure) -> tuple[bool, bool, bool, int]:
        return kind.key not in unfinished, not (crowded and kind.is_residential), kind.key in standing, -kind.level

    return sorted(realm.rules.structures.values(), key=rank), unfinished, standing


def site_options(realm: Realm, order: Order) -> Iterator[Option]:
    """Repairs and upgrades come before empty lots, among which they would be easily missed."""
    if not (order.choice and (settlements := ordered_in(realm, order))):
        return
    structure, checker = find_structure(order.choice, realm.rules.structures), site_checker(realm, settlements[0].hex)
    jobs = {site_key(site): job_at(checker, structure, site) for site in sites_for(checker, structure)}
    for key, job in sorted(jobs.items(), key=lambda entry: (not entry[1].prepaid, entry[1].work is Work.BUILD)):
        label, hints = site_text(checker.settlement, job.site), site_hints(checker, structure, job.site)
        yield Option(key, capitalised(label), " · ".join([*_work_hints(job), *hints]))


def site_hints(checker: SiteChecker, structure: Structure, site: Site) -> list[str]:
    """Short notes on what building on this site would bring about, to help in choosing between sites."""
    settlement = checker.settlement
    hints = [f"forfeits the paid {retry_text(checker, lost)}" for lost in retries_lost(checker, structure, site)]
    if crowding_from(checker, structure, site):
        hints.append("leaves no room for a home")
    if checker.opens_block(site):
        grows = checker.is_at_limit and next_type(settlement) is not settlement.type
        hints.append(f"makes a {next_type(settlement)}" if grows else "opens a block")
    if not checker.shore.isdisjoint(site.lots):
        hints.append("by the water")
    return hints


def material_options(realm: Realm, order: Order) -> list[Option]:
    structure = find_structure(order.choice, realm.rules.structures) if order.choice else None
    either = MATERIALS if structure and structure.lumber_or_stone else ()
    return [Option(material, material.label, f"{held(realm, material)} in stock") for material in either]


def _unfinished(realm: Realm, settlement: Settlement) -> list[str]:
    broken = [building.structure for building in settlement.buildings if building.condition in REPAIRABLE]
    paid_for = [attempt.structure for attempt in open_retries(realm, settlement)]
    return [*paid_for, *broken, *settlement.ruined_infrastructure]


def is_within_skill(realm: Realm, structure: Structure) -> bool:
    if not structure.buildable or bar_to_building(realm, structure):
        return False
    least = needed_rank(realm, structure.rank).steps
    return not least or any(realm.kingdom.rank(skill).steps >= least for skill in structure.skills)


def _work_hints(job: Job) -> list[str]:
    work = f"replaces the {job.replaces.name}" if job.replaces else job.work.value
    hints = [] if job.work is Work.BUILD else [work]
    return [*hints, "paid for"] if job.prepaid else hints


def size_text(structure: Structure) -> str:
    kind = "Residential lot" if structure.is_residential else "lot"
    return counted(structure.lots, kind) if structure.lots else "no lot"
