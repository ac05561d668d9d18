"""Keeping a failed build's site free for the retry that it has paid for."""

from rules.book.structures import Structure
from rules.derived.blocks_and_lots import block_of
from rules.derived.settlement_figures import structure_of
from rules.model.settlements import Prepaid, Site
from rules.settlements.build_costs import job_at
from rules.settlements.grid_changes import as_if_built
from rules.settlements.lot_addresses import site_text
from rules.settlements.site_rules import SiteChecker


def retries_lost(checker: SiteChecker, structure: Structure, site: Site) -> list[Prepaid]:
    """The paid retries that are possible now, but wouldn't be once this structure is built on this site."""
    at_risk = [
        attempt
        for attempt in checker.paid_for
        if (attempt.structure, attempt.site) != (structure.key, site) and _may_clash(checker, attempt.site, site)
    ]
    if not at_risk:
        return []
    after = SiteChecker(checker.realm, as_if_built(checker.realm, checker.settlement, structure, site))
    return [attempt for attempt in at_risk if _can_retry(checker, attempt) and not _can_retry(after, attempt)]


def paid_sites(checker: SiteChecker) -> list[Prepaid]:
    """The paid retries that are still possible."""
    return [attempt for attempt in checker.paid_for if _can_retry(checker, attempt)]


def _can_retry(checker: SiteChecker, attempt: Prepaid) -> bool:
    structure = structure_of(checker.realm, attempt.structure)
    return (
        not checker.obstacle(structure, attempt.site) and job_at(checker, structure, attempt.site).prepaid is not None
    )


def retry_text(checker: SiteChecker, attempt: Prepaid) -> str:
    """`Inn on E4`."""
    return f"{structure_of(checker.realm, attempt.structure).name} on {site_text(checker.settlement, attempt.site)}"


def _may_clash(checker: SiteChecker, paid: Site, site: Site) -> bool:
    """Sites clash in one block, on one border, or where each needs a block that isn't open yet."""
    if not (paid.lots and site.lots):
        return paid == site
    blocks = {block_of(paid.lots[0]), block_of(site.lots[0])}
    return len(blocks) == 1 or blocks.isdisjoint(checker.in_use)
