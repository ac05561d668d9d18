"""A settlement's card, which goes beside the picture of its grid."""

from collections.abc import Iterator

from discord import Embed

from rules.base.limits import MAX_GRIDS
from rules.base.terms import SettlementType
from rules.base.wording import counted, listed, signed
from rules.book.structures import Goods
from rules.checks.item_bonuses import bonus_summary
from rules.core.realm import Realm
from rules.derived.blocks_and_lots import borders, lots_text, used_blocks
from rules.derived.influence import confinement, influence, reach
from rules.derived.overcrowding import homes_needed_text, homes_short, residential_lots
from rules.derived.projects import next_payment, open_projects
from rules.derived.secondary_territory import secondary_territory
from rules.derived.settlement_figures import (
    consumption_changes,
    is_capital,
    is_cut_off,
    island_cures,
    settlement_consumption,
    settlement_level,
    structure_of,
    working_structures,
)
from rules.derived.settlement_lookup import find_settlement
from rules.derived.structure_figures import max_item_bonus
from rules.derived.terrain_features import feature_text
from rules.embeds.markdown import bold, plain
from rules.embeds.pages import Block, Pages, paginate
from rules.model.settlements import Condition, Settlement
from rules.model.turn import Phase
from rules.orders.allowances import civic_left
from rules.settlements.absorbed_features import absorbable, absorption_text
from rules.settlements.capital_and_freeholds import freehold_standing
from rules.settlements.construction import project_text
from rules.settlements.goods import MAGICAL, goods_levels, has_store
from rules.settlements.growth import growth_checklist, growth_goal, next_type
from rules.settlements.paid_retries import paid_sites, retry_text
from rules.settlements.site_rules import site_checker
from rules.upkeep.resources import settlement_dice


def settlement_pages(realm: Realm, hex_id: str) -> Pages:
    settlement = find_settlement(realm, hex_id)
    own, cap = not settlement.freehold, max_item_bonus(realm, settlement.type)
    texts = {
        "Needs attention": _troubles(realm, settlement),
        f"To {growth_goal(settlement)}": _checklist(realm, settlement) if own else (),
        f"Item bonuses (at most {signed(cap)})": bonus_summary(realm, settlement) if own else (),
        "For sale": _for_sale(realm, settlement),
        "Borders and defences": _defences(realm, settlement),
        "Structures": _structures(realm, settlement),
        "For characters": _for_characters(realm, settlement),
    }
    blocks = [Block(heading, [plain(line) for line in lines]) for heading, lines in texts.items()]
    summary = Block("", [f"{bold(name)} {plain(text)}" for name, text in _figures(realm, settlement)])
    return paginate(settlement.name, [summary, *blocks], footer=_footer(realm, settlement))


def grid_embed(realm: Realm, settlement: Settlement) -> Embed:
    """A short card for picking a lot, so that the picture and the menu both fit on a phone's screen."""
    lines = [f"{bold('Homes')} {_homes(realm, settlement)}"]
    return paginate(settlement.name, [Block("", lines)], footer="/settlement show has its other figures.")[0]


def _homes(realm: Realm, settlement: Settlement) -> str:
    homes, blocks = len(residential_lots(realm, settlement)), len(used_blocks(settlement))
    return f"{counted(homes, 'Residential lot')} for {counted(blocks, 'block')}"


def _figures(realm: Realm, settlement: Settlement) -> Iterator[tuple[str, str]]:
    row = realm.rules.settlement_types[settlement.type]
    standing = "Freehold " if settlement.freehold else "Capital " if is_capital(realm, settlement) else ""
    level = settlement_level(realm, settlement)
    yield f"{standing}{settlement.type}".capitalize(), f"in {settlement.hex} · level {level}"
    yield "Population", row.population
    yield "Homes", _homes(realm, settlement)
    if settlement.freehold:
        yield "Not the kingdom's.", freehold_standing(realm, settlement.hex)
        return
    changes = [f"{signed(kind.consumption)} {kind.name}" for kind in consumption_changes(realm, settlement)]
    working = f" ({', '.join([f'{row.consumption} for a {settlement.type}', *changes])})" if changes else ""
    yield "Consumption", f"{settlement_consumption(realm, settlement)}{working}"
    if dice := settlement_dice(realm, settlement):
        yield "Resource Dice", signed(dice)
    covered = f"covering {counted(len(influence(realm, settlement)), 'claimed hex', 'claimed hexes')}"
    yield "Influence", f"{reach(realm, settlement)}, {confinement(realm, settlement) or covered}"


def _troubles(realm: Realm, settlement: Settlement) -> Iterator[str]:
    if not settlement.freehold and homes_short(realm, settlement) > 0:
        yield f"⚠️ Overcrowded: +1 Unrest each Upkeep until it has {homes_needed_text(realm, settlement)}"
    if not settlement.freehold and settlement.hex in secondary_territory(realm):
        penalty = signed(-realm.rules.settings.secondary_penalty)
        yield f"⚠️ Secondary territory: checks here take {penalty} until claimed land joins it to the rest"
    if not settlement.freehold and is_cut_off(realm, settlement):
        checks = "every check" if realm.rules.settlements.cut_off_penalty_to == "all" else "Trade checks"
        yield f"⚠️ Cut off: −1 item on {checks} until it has a {listed(island_cures(realm), 'or')}"
    checker = site_checker(realm, settlement.hex)
    for held in paid_sites(checker):
        yield f"{retry_text(checker, held)} is paid for: retry through turn {held.last_turn}"
    for project in open_projects(settlement):
        rest = f"{project.owed} RP to go, up to {next_payment(realm, project)} a turn"
        yield f"Unfinished {project_text(realm, settlement, project)}: {rest}"
    for building in settlement.buildings:
        if building.condition not in (Condition.WORKING, Condition.UNFINISHED):
            cure = "demolish the rest" if building.condition is Condition.HALF_DEMOLISHED else "repair at half cost"
            kind = structure_of(realm, building.structure)
            yield f"{kind.name} on {lots_text(building.lots)} {kind.verb('is', 'are')} {building.condition}: {cure}"
    for key in settlement.ruined_infrastructure:
        yield f"{structure_of(realm, key).named_with('is', 'are')} ruined: repair at half cost"
    if settlement.rubble:
        yield f"Rubble on {', '.join(sorted(settlement.rubble))}: each lot takes a Demolish"


def _checklist(realm: Realm, settlement: Settlement) -> Iterator[str]:
    if len(settlement.grids) >= MAX_GRIDS:
        yield f"It has {MAX_GRIDS} grids, the most that a settlement can"
        return
    needs = growth_checklist(realm, settlement)
    for need in needs:
        lack = f"it is level {realm.kingdom.level}" if need.kind == "level" else f"needs {need.missing}"
        yield f"☐ {need.goal}: {lack}" if need.short else f"✓ {need.goal}"
    if not any(need.short for need in needs):
        large = next_type(settlement) is SettlementType.METROPOLIS
        lot = f"{len(settlement.grids) + 1}A1"
        yield f"Ready: build in a new grid, such as on lot {lot}" if large else "Ready: build in a new block"
    for feature in absorbable(realm, settlement.hex) if next_type(settlement) is SettlementType.CITY else ():
        yield f"The city will turn the {feature_text(realm, feature)} into {absorption_text(realm, feature)}"


def _for_sale(realm: Realm, settlement: Settlement) -> Iterator[str]:
    levels = goods_levels(realm, settlement)
    is_lowered = realm.rules.settlements.no_store_penalty and not has_store(realm, settlement)
    lower = " (lowered: it has no General Store or Marketplace)" if is_lowered else ""
    yield f"Items of level {levels[Goods.ALL]}{lower}"
    for goods, level in levels.items():
        if level > levels[Goods.MAGIC if goods in MAGICAL else Goods.ALL]:
            yield f"{goods.label} items of level {level}"
    yield f"Jobs of level {settlement_level(realm, settlement)}"


def _defences(realm: Realm, settlement: Settlement) -> Iterator[str]:
    for border in borders(settlement):
        wall = structure_of(realm, border.wall).name if border.wall else ""
        if parts := list(filter(None, ("water" if border.water else "", "Bridge" if border.bridge else "", wall))):
            grid = f" of grid {border.grid + 1}" if len(settlement.grids) > 1 else ""
            yield f"{border.side.label}{grid}: {', '.join(parts)}"


def _structures(realm: Realm, settlement: Settlement) -> Iterator[str]:
    """Lists each structure's lots, for those who can't see the picture."""
    places: dict[str, list[str]] = {}
    for building in settlement.buildings:
        name = structure_of(realm, building.structure).name + (f" of {building.trade}" if building.trade else "")
        places.setdefault(name, []).append(lots_text(building.lots))
    for index, grid in enumerate(settlement.grids, 1):
        for key in grid.infrastructure:
            places.setdefault(structure_of(realm, key).name, []).append(f"grid {index}")
    if places:
        yield " · ".join(f"{name} ({', '.join(lots)})" for name, lots in sorted(places.items()))
    kept = {"thinking creature": settlement.captives, "donated item": settlement.donations}
    if any(kept.values()):
        yield f"On show: {listed(counted(count, what) for what, count in kept.items() if count)}"


def _for_characters(realm: Realm, settlement: Settlement) -> list[str]:
    lines = {
        f"{kind.name}: {kind.for_characters}" for kind in working_structures(realm, settlement) if kind.for_characters
    }
    return sorted(lines)


def _footer(realm: Realm, settlement: Settlement) -> str:
    if settlement.freehold or realm.kingdom.turn.phase is not Phase.ACTIVITIES:
        return ""
    return f"Left this turn: {counted(max(0, civic_left(realm, settlement.hex)), 'Civic activity', 'Civic activities')}"
