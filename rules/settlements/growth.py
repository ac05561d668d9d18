"""What it takes for a settlement to grow into its next type."""

from collections import Counter
from collections.abc import Set
from typing import Literal, NamedTuple

from rules.base.terms import SettlementType
from rules.base.wording import counted, listed
from rules.core.realm import Realm
from rules.derived.blocks_and_lots import LETTERS, adjacent_blocks, block_of, filled_lots, used_blocks
from rules.derived.overcrowding import homes_needed_text, homes_short
from rules.derived.settlement_figures import block_limit, is_capital
from rules.model.settlements import Settlement

TYPES = tuple(SettlementType)


class Need(NamedTuple):
    kind: Literal["level", "lots", "adjoining", "homes"]
    short: int  # in levels, lots or blocks; 0 once it is met
    goal: str  # "Not Overcrowded"
    missing: str  # follows "needs": "1 more Residential lot"


def next_type(settlement: Settlement) -> SettlementType:
    """A metropolis stays one, and grows by further grids."""
    return TYPES[min(TYPES.index(settlement.type) + 1, len(TYPES) - 1)]


def growth_goal(settlement: Settlement) -> str:
    if settlement.type is SettlementType.METROPOLIS:
        return "join another grid"
    return f"become a {next_type(settlement)}"


def type_for(realm: Realm, blocks: int, grids: int) -> SettlementType:
    """The smallest type of settlement that has room for this many blocks and grids."""
    rows = realm.rules.settlement_types
    fitting = (kind for kind in TYPES if grids == 1 and blocks <= (rows[kind].blocks or blocks))
    return next(fitting, SettlementType.METROPOLIS)


def grown_type(realm: Realm, settlement: Settlement) -> SettlementType:
    """The type that the settlement needs for its blocks and grids. A settlement never shrinks to a smaller type."""
    return max(settlement.type, type_for(realm, len(used_blocks(settlement)), len(settlement.grids)), key=TYPES.index)


def growth_checklist(realm: Realm, settlement: Settlement) -> list[Need]:
    """Every requirement for the next type, met or not. A freehold has no requirement of kingdom level."""
    homes = max(0, homes_short(realm, settlement))
    needs = [] if settlement.freehold else [_level_need(realm, settlement)]
    needs += _lot_needs(realm, settlement)
    return [*needs, Need("homes", homes, "Not Overcrowded", homes_needed_text(realm, settlement))]


def still_lacking(realm: Realm, settlement: Settlement) -> list[Need]:
    """The unmet requirements for the next type. If there are none, the next build may open a new block."""
    return [need for need in growth_checklist(realm, settlement) if need.short]


def growth_obstacle(realm: Realm, settlement: Settlement) -> str:
    lacking = "; ".join(need.missing for need in still_lacking(realm, settlement))
    return lacking and f"To {growth_goal(settlement)}, {settlement.name} needs {lacking}."


def capital_level(realm: Realm, kind: SettlementType) -> int:
    """The kingdom level at which the capital may grow into this type."""
    rules = realm.rules.settlements
    early = realm.rules.settlement_types[kind].level - rules.capital_levels
    return max(1, min(early, rules.capital_type_levels.get(kind, early)))


def _level_need(realm: Realm, settlement: Settlement) -> Need:
    kind, now = next_type(settlement), realm.kingdom.level
    usual = max(1, realm.rules.settlement_types[kind].level)
    level = capital_level(realm, kind) if is_capital(realm, settlement) else usual
    goal = f"Kingdom level {level}" + (", as the capital" if level < usual else "")
    return Need("level", max(0, level - now), goal, f"kingdom level {level} (it is {now})")


def _lot_needs(realm: Realm, settlement: Settlement) -> list[Need]:
    each, blocks = realm.rules.settlement_types[next_type(settlement)].filled_lots, block_limit(realm, settlement)
    fullest = Counter(map(block_of, sorted(filled_lots(settlement)))).most_common(blocks)
    thin = {block: each - count for block, count in sorted(fullest) if count < each}
    unopened = blocks - len(fullest)
    missing = [f"on {counted(short, 'more lot')} in block {block}" for block, short in thin.items()]
    if unopened:
        missing.append(_on_lots(each, unopened, "more block" if fullest else "block"))
    goal = f"Structures {_on_lots(each, blocks, 'block')}"
    needs = [Need("lots", sum(thin.values()) + each * unopened, goal, f"structures {listed(missing)}")]
    # Only demolition or disaster separates blocks. A type that fills a whole grid needs no such test.
    if blocks < len(LETTERS) and (apart := _apart(settlement, used_blocks(settlement))):
        strays = f"{'block' if len(apart) == 1 else 'blocks'} {listed(sorted(apart))}"
        needs.append(Need("adjoining", len(apart), "Blocks that adjoin", f"{strays} to adjoin the rest"))
    return needs


def _on_lots(each: int, blocks: int, block: str) -> str:
    where = f"one {block}" if blocks == 1 else f"each of {counted(blocks, block)}"
    return f"on {counted(each, 'lot')} in {where}"


def _apart(settlement: Settlement, blocks: Set[str]) -> set[str]:
    """The blocks that lie outside the largest group of adjoining blocks."""
    largest: set[str] = set()
    for start in sorted(blocks):
        run = [start]
        for block in run:
            run += [near for near in adjacent_blocks(settlement, block) if near in blocks and near not in run]
        largest = max(largest, set(run), key=len)
    return set(blocks) - largest
