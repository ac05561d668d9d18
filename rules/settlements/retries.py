"""Keeping a failed build's site free for the retry that it has paid for."""

from rules.book.structures import Structure
from rules.model.settlements import Prepaid, Site
from rules.settlements.addresses import site_text
from rules.settlements.figures import structure_of
from rules.settlements.ground import Ground
from rules.settlements.jobs import job_at
from rules.settlements.lots import block_of
from rules.settlements.remodelling import as_if_built


def retries_lost(ground: Ground, structure: Structure, site: Site) -> list[Prepaid]:
    """Those that could be taken now, but not once this is built."""
    at_risk = [
        attempt
        for attempt in ground.paid_for
        if (attempt.structure, attempt.site) != (structure.key, site) and _may_clash(ground, attempt.site, site)
    ]
    if not at_risk:
        return []
    after = Ground(ground.realm, as_if_built(ground.realm, ground.settlement, structure, site))
    return [attempt for attempt in at_risk if _can_retry(ground, attempt) and not _can_retry(after, attempt)]


def paid_sites(ground: Ground) -> list[Prepaid]:
    """The retries that nothing stands in the way of."""
    return [attempt for attempt in ground.paid_for if _can_retry(ground, attempt)]


def _can_retry(ground: Ground, attempt: Prepaid) -> bool:
    structure = structure_of(ground.realm, attempt.structure)
    return not ground.obstacle(structure, attempt.site) and job_at(ground, structure, attempt.site).prepaid is not None


def retry_text(ground: Ground, attempt: Prepaid) -> str:
    """`Inn on E4`."""
    return f"{structure_of(ground.realm, attempt.structure).name} on {site_text(ground.settlement, attempt.site)}"


def _may_clash(ground: Ground, paid: Site, site: Site) -> bool:
    """Sites clash in one block, on one border, or where each needs a block that isn't open yet."""
    if not (paid.lots and site.lots):
        return paid == site
    blocks = {block_of(paid.lots[0]), block_of(site.lots[0])}
    return len(blocks) == 1 or blocks.isdisjoint(ground.in_use)
