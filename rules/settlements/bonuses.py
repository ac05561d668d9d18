"""Item bonuses from structures: they add up inside a settlement, to its maximum, and overlap between settlements."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from rules.book import rulebook
from rules.book.structures import Structure
from rules.checks.check import SOURCES, Check
from rules.model.campaign import HouseRules
from rules.model.modifiers import Modifier, ModifierType
from rules.model.settlements import Settlement
from rules.realm import Realm
from rules.registry import Registry
from rules.remembering import remembered
from rules.settlements.figures import is_cut_off, working_structures
from rules.settlements.influence import influence_on
from rules.terms import SKILL_ABILITY, Role, Skill, Step
from rules.timed import modifier_text
from rules.wording import listed, signed

IN_SETTLEMENT = "in-settlement"
_RULER_LEADS = f"{Step.LEADERSHIP} leader:{Role.RULER}"

# The key of each structure whose bonus is doubled for now, once for each such copy.
DOUBLED: Registry[Callable[[Realm, Settlement], Iterable[str]]] = Registry()


class Stack(NamedTuple):
    value: int
    working: str  # "Shrine, 2 × Festival Hall; +3 capped at +1"


def bonus_summary(realm: Realm, settlement: Settlement) -> list[str]:
    """A line for each set of activities that the same structures help with, best first."""
    structures = [structure for structure in working_structures(realm, settlement) if structure.item_bonus]
    helped: dict[Stack, list[str]] = {}
    for way in dict.fromkeys(way for structure in structures for way in structure.bonus_to):
        tags = set(way.split())
        helping = [structure for structure in structures if _bonus_of(structure).applies_to(tags)]
        helped.setdefault(_stack(realm, settlement, helping), []).append(way)
    lines = [
        f"{modifier_text(realm, Modifier(ModifierType.ITEM, stack.value, to=tuple(ways)))}: {stack.working}"
        for stack, ways in sorted(helped.items(), key=lambda entry: -entry[0].value)
    ]
    return lines + [
        f"{signed(seat.ruler_bonus)} item on the Ruler's Leadership activities: {seat.name}"
        for seat in working_structures(realm, settlement)
        if seat.ruler_bonus
    ]


def _bonus_of(structure: Structure) -> Modifier:
    return Modifier(ModifierType.ITEM, structure.item_bonus, structure.name, structure.bonus_to)


def _stack(realm: Realm, settlement: Settlement, structures: list[Structure]) -> Stack:
    if realm.rules.settlements.item_bonuses_add == "all" or not structures:
        return _added_up(realm, settlement, structures)
    kinds = ([copy for copy in structures if copy.key == key] for key in dict.fromkeys(it.key for it in structures))
    return max((_added_up(realm, settlement, copies) for copies in kinds), key=lambda stack: stack.value)


def _added_up(realm: Realm, settlement: Settlement, structures: list[Structure]) -> Stack:
    """A doubled bonus stands outside the maximum."""
    cap = realm.rules.settlement_types[settlement.type].max_item_bonus
    to_double = Counter(key for source in DOUBLED.values() for key in source(realm, settlement))
    usual = doubled = 0
    for structure in structures:
        if to_double[structure.key]:
            to_double[structure.key] -= 1
            doubled += 2 * structure.item_bonus
        else:
            usual += structure.item_bonus
    copies = Counter(structure.name for structure in structures)
    working = ", ".join(name if count == 1 else f"{count} × {name}" for name, count in copies.items())
    if doubled:
        working += "; doubled" if not usual else "; one doubled"
    if usual > cap:
        working += f"; {signed(usual)} capped at {signed(cap)}"
    return Stack(min(usual, cap) + doubled, working)


@lru_cache(maxsize=1024)
def _helpful(house_rules: HouseRules, tags: frozenset[str], skill: Skill) -> frozenset[str]:
    """The structures that help with such a check. For most checks there are none, and no settlement is looked at."""
    tags |= {skill, SKILL_ABILITY[skill]}
    return frozenset(
        key
        for key, structure in rulebook(house_rules).structures.items()
        if structure.item_bonus and _bonus_of(structure).applies_to(tags)
        if IN_SETTLEMENT in tags or not structure.bonus_only_here
    )


def _serving(realm: Realm, check: Check) -> list[Settlement]:
    """The settlements whose structures count for this check."""
    # Dealings with a foreign place, such as a Pledge of Fealty, are conducted from home.
    if not check.hexes or (Step.LEADERSHIP in check.tags and not any(map(realm.holds, check.hexes))):
        return realm.own_settlements()
    return _influencing(realm, check.hexes)


@remembered
def _influencing(realm: Realm, hexes: tuple[str, ...]) -> list[Settlement]:
    own = realm.own_settlements()
    everywhere = realm.rules.settlements.capital_bonuses_everywhere and any(map(realm.holds, hexes))
    capital = realm.kingdom.capital if everywhere else None
    return [one for one in own if one.hex == capital or any(influence_on(realm, one, aim) for aim in hexes)]


def _reaches(structure: Structure, settlement: Settlement, check: Check) -> bool:
    return settlement.hex in check.hexes or not structure.bonus_only_here


@SOURCES.add("structures")
def _item_bonuses(realm: Realm, check: Check) -> Iterator[Modifier]:
    tags = frozenset(tag for tag in check.tags if not tag.startswith("hex:"))
    helpful = {skill: keys for skill in check.skills if (keys := _helpful(realm.campaign.house_rules, tags, skill))}
    if not helpful:
        return
    serving = [(settlement, working_structures(realm, settlement)) for settlement in _serving(realm, check)]
    best: dict[frozenset[str], tuple[int, str]] = dict.fromkeys(helpful.values(), (0, ""))
    for keys in best:
        for settlement, structures in serving:
            if helping := [it for it in structures if it.key in keys and _reaches(it, settlement, check)]:
                value, working = _stack(realm, settlement, helping)
                if value > best[keys][0]:
                    best[keys] = value, f"{settlement.name}'s {working}"
    for skill, keys in helpful.items():
        yield Modifier(ModifierType.ITEM, *best[keys], (skill,))


@SOURCES.add("ruler's-seat")
def _ruler_bonus(realm: Realm, check: Check) -> Iterator[Modifier]:
    capital = realm.kingdom.capital
    if capital and check.tags.issuperset(_RULER_LEADS.split()):
        for structure in working_structures(realm, realm.settlements[capital]):
            if structure.ruler_bonus:
                yield Modifier(ModifierType.ITEM, structure.ruler_bonus, f"the Ruler's {structure.name}")


@SOURCES.add("cut-off-settlements")
def _cut_off_penalty(realm: Realm, check: Check) -> Iterator[Modifier]:
    everywhere = realm.rules.settlements.cut_off_penalty_to == "all"
    if everywhere or Skill.TRADE in check.skills:
        names = [settlement.name for settlement in realm.own_settlements() if is_cut_off(realm, settlement)]
        source = f"{listed(names)} cut off by water"
        yield Modifier(ModifierType.ITEM, -len(names), source, () if everywhere else (Skill.TRADE,))
