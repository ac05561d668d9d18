"""The cheapest builds that take a settlement to its next type, and raise no Unrest or Ruin."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from rules.advice.event_dangers import HARM
from rules.base.wording import listed, times
from rules.book.structures import Structure
from rules.core.realm import Realm
from rules.derived.blocks_and_lots import block_of, filled_lots
from rules.derived.overcrowding import residential_lots
from rules.derived.settlement_figures import block_limit
from rules.engine.payments import cost_text
from rules.model.effects import Effects, Gain
from rules.model.settlements import Settlement, Site
from rules.settlements.build_costs import job_at
from rules.settlements.build_options import is_within_skill
from rules.settlements.grid_changes import put_up
from rules.settlements.growth import growth_goal, next_type, still_lacking
from rules.settlements.site_choice import sites_for
from rules.settlements.site_rules import SiteChecker


class Build(NamedTuple):
    structure: Structure
    site: Site
    cost: dict[str, int]


def cheapest_first(realm: Realm) -> list[Structure]:
    """The structures that the kingdom has the skill to build on lots, by price per lot. A Commodity counts as 1 RP."""
    open_to_it = (kind for kind in realm.rules.structures.values() if kind.lots and is_within_skill(realm, kind))
    return sorted(open_to_it, key=lambda kind: (sum(kind.cost.values()) + kind.lumber_or_stone) / kind.lots)


def growth_plan(realm: Realm, settlement: Settlement) -> list[Build]:
    """The builds, with enough homes, up to the one that grows the settlement. Empty if building alone can't do it."""
    if any(need.kind == "level" for need in still_lacking(realm, settlement)):
        return []
    trial, plan = replace(settlement, buildings=list(settlement.buildings)), []
    structures = [kind for kind in cheapest_first(realm) if not harm_of(kind)]
    while build := next(next_builds(realm, trial, structures), None):
        plan.append(build)
        if not still_lacking(realm, trial):
            return plan
        put_up(trial, build.structure, build.site)
    return []


def next_builds(realm: Realm, settlement: Settlement, structures: Iterable[Structure]) -> Iterator[Build]:
    """The structures that would bring the settlement nearer to its next type, each on its best site."""
    checker, lacking = SiteChecker(realm, settlement), {need.kind for need in still_lacking(realm, settlement)}
    if "adjoining" in lacking or lacking == {"level"}:
        return
    filled = Counter(map(block_of, filled_lots(settlement)))
    enough = realm.rules.settlement_types[next_type(settlement)].filled_lots
    # Homes come first, since they fill lots too. The build that grows it opens a block, which needs one more.
    homes_wanted = block_limit(realm, settlement) + (not lacking) - len(residential_lots(realm, settlement))

    def helps(site: Site) -> bool:
        if checker.building_on(site):
            return False
        if not lacking:
            return site.side is not None or checker.opens_block(site)
        return "lots" not in lacking or filled[block_of(site.lots[0])] < enough

    for structure in (kind for kind in structures if kind.is_residential or homes_wanted <= 0):
        if site := next(filter(helps, sites_for(checker, structure)), None):
            yield Build(structure, site, job_at(checker, structure, site).cost)


def plan_text(settlement: Settlement, plan: list[Build]) -> str:
    """`Oakhold can become a town with 2 × Houses and Inn, for 16 RP and 4 Lumber.`"""
    return f"{settlement.name} can {growth_goal(settlement)} with {_builds_text(plan)}."


def _builds_text(plan: list[Build]) -> str:
    names, cost = Counter(build.structure.name for build in plan), Counter[str]()
    for build in plan:
        cost.update(build.cost)
    return f"{listed(map(times, names, names.values()))}, for {cost_text(cost) or 'nothing'}"


def harm_of(structure: Structure) -> Effects:
    return tuple(effect for effect in structure.one_off_effects if isinstance(effect, Gain) and effect.track in HARM)
