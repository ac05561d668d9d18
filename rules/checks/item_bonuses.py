"""Item bonuses from structures. They add up within a settlement, to its maximum. The best settlement counts."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from operator import attrgetter

from msgspec import Struct

from rules.base.terms import SKILL_ABILITY, Role, Skill, Step
from rules.base.wording import listed, signed, times
from rules.book import rulebook
from rules.book.structures import Structure
from rules.checks.check import Check
from rules.core.cache import remembered
from rules.core.realm import Realm
from rules.derived.influence import influence_from
from rules.derived.running_events import aftermath_of
from rules.derived.settlement_figures import is_cut_off, kingdom_structures, working_structures
from rules.derived.structure_figures import max_item_bonus
from rules.engine.held_modifiers import modifier_text
from rules.model.campaign import HouseRules
from rules.model.modifiers import Modifier, ModifierType
from rules.model.settlements import Settlement

IN_SETTLEMENT = "in-settlement"
_RULER_LEADS = {Step.LEADERSHIP, f"leader:{Role.RULER}"}


class SettlementBonus(Struct, frozen=True):
    """One settlement's structures that help with a check. A doubled bonus stands outside the maximum."""

    value: int
    home: str  # the settlement's hex
    structures: Sequence[Structure]
    usual: int
    doubled: int

    @property
    def explanation(self) -> str:
        """`Shrine, 2 × Festival Hall; +3 capped at +1`."""
        names = [structure.name for structure in self.structures]
        text = ", ".join([times(name, names.count(name)) for name in dict.fromkeys(names)])
        if self.doubled:
            text += "; one doubled" if self.usual else "; doubled"
        if self.usual > (cap := self.value - self.doubled):
            text += f"; {signed(self.usual)} capped at {signed(cap)}"
        return text


def bonus_summary(realm: Realm, settlement: Settlement) -> list[str]:
    """A line for each set of activities that the same structures help with, best first."""
    structures = [structure for structure in working_structures(realm, settlement) if structure.item_bonus]
    helped: dict[tuple[int, str], list[str]] = {}
    for way in dict.fromkeys(way for structure in structures for way in structure.bonus_to):
        tags = set(way.split())
        helping = [structure for structure in structures if _bonus_of(structure).applies_to(tags)]
        bonus = _settlement_bonus(realm, settlement, helping)
        helped.setdefault((bonus.value, bonus.explanation), []).append(way)
    lines = [
        f"{modifier_text(realm, Modifier(ModifierType.ITEM, value, to=tuple(ways)))}: {explanation}"
        for (value, explanation), ways in sorted(helped.items(), key=lambda entry: -entry[0][0])
    ]
    return lines + [
        f"{signed(seat.ruler_bonus)} item on the Ruler's Leadership activities: {seat.name}"
        for seat in working_structures(realm, settlement)
        if seat.ruler_bonus
    ]


def bonus_in(realm: Realm, settlement: Settlement, structures: Iterable[Structure], tags: frozenset[str]) -> int:
    """What the settlement would give to a check with these tags, if it held these structures."""
    helping = [structure for structure in structures if helps_with(structure, tags)]
    return _settlement_bonus(realm, settlement, helping).value


def helps_with(structure: Structure, tags: frozenset[str]) -> bool:
    return bool(structure.item_bonus) and _bonus_of(structure).applies_to(tags)


def _bonus_of(structure: Structure) -> Modifier:
    return Modifier(ModifierType.ITEM, structure.item_bonus, structure.name, structure.bonus_to)


def _settlement_bonus(realm: Realm, settlement: Settlement, structures: list[Structure]) -> SettlementBonus:
    if realm.rules.settlements.item_bonuses_add == "all" or len(structures) < 2:
        return _added_up(realm, settlement, structures)
    kinds = ([copy for copy in structures if copy.key == key] for key in dict.fromkeys(it.key for it in structures))
    return max((_added_up(realm, settlement, copies) for copies in kinds), key=attrgetter("value"))


def _added_up(realm: Realm, settlement: Settlement, structures: list[Structure]) -> SettlementBonus:
    to_double, usual, doubled = _doubled(realm, settlement), 0, 0
    for structure in structures:
        if structure.key in to_double:
            to_double.remove(structure.key)
            doubled += 2 * structure.item_bonus
        else:
            usual += structure.item_bonus
    cap = max_item_bonus(realm, settlement.type)
    return SettlementBonus(min(usual, cap) + doubled, settlement.hex, structures, usual, doubled)


def _doubled(realm: Realm, settlement: Settlement) -> list[str]:
    """The key of each structure whose bonus an event doubles for now, once for each such copy."""
    keys = [boom.structure for boom in aftermath_of(realm, "boom", realm.turn, settlement.hex)]
    return keys if all(keys) else [structure.key for structure in working_structures(realm, settlement)]


@lru_cache(maxsize=1024)
def _helpful_structures(
    house_rules: HouseRules, tags: frozenset[str], skills: tuple[Skill, ...]
) -> Sequence[tuple[Skill, frozenset[str]]]:
    """The keys of the structures that help with each skill. Most checks have none, so no settlement is searched."""
    found = []
    structures = rulebook(house_rules).structures.values()
    giving = [it for it in structures if it.item_bonus and (IN_SETTLEMENT in tags or not it.bonus_only_here)]
    for skill in skills:
        with_skill = tags | {skill, SKILL_ABILITY[skill]}
        if keys := frozenset(it.key for it in giving if _bonus_of(it).applies_to(with_skill)):
            found.append((skill, keys))
    return found


@remembered
def _settlement_bonuses(realm: Realm, keys: frozenset[str], inside: tuple[str, ...]) -> Sequence[SettlementBonus]:
    """Each settlement's bonus, best first. Some structures help only with a check made `inside` their settlement."""
    bonuses = []
    for home, structures in kingdom_structures(realm).items():
        if helping := [it for it in structures if it.key in keys and (home in inside or not it.bonus_only_here)]:
            bonuses.append(_settlement_bonus(realm, realm.settlements[home], helping))
    return sorted(bonuses, key=attrgetter("value"), reverse=True)


def _best_bonus(
    realm: Realm, keys: frozenset[str], targets: tuple[str, ...], inside: tuple[str, ...]
) -> tuple[int, str]:
    for bonus in _settlement_bonuses(realm, keys, inside):
        if not targets or any(_serves(realm, bonus.home, target) for target in targets):
            return bonus.value, f"{realm.settlements[bonus.home].name}'s {bonus.explanation}"
    return 0, ""


def _serves(realm: Realm, home: str, target: str) -> bool:
    everywhere = realm.rules.settlements.capital_bonuses_everywhere and home == realm.kingdom.capital
    return realm.holds(target) and (everywhere or target in influence_from(realm, home))


def item_bonuses(realm: Realm, check: Check) -> Iterator[Modifier]:
    targets, tags = check.hexes, check.tags
    inside = targets if IN_SETTLEMENT in tags else ()
    if targets:
        tags = tags.difference([f"hex:{target}" for target in targets])
        # Dealings with a foreign place, such as a Pledge of Fealty, are conducted from home. Recruiting is not.
        if Step.LEADERSHIP in tags and "recruit-army" not in tags and not any(map(realm.holds, targets)):
            targets = ()
    for skill, keys in _helpful_structures(realm.campaign.house_rules, tags, check.skills):
        yield Modifier(ModifierType.ITEM, *_best_bonus(realm, keys, targets, inside), (skill,))


def ruler_bonus(realm: Realm, check: Check) -> Iterable[Modifier]:
    capital = realm.kingdom.capital
    seats = kingdom_structures(realm)[capital] if capital and check.tags >= _RULER_LEADS else ()
    return [Modifier(ModifierType.ITEM, it.ruler_bonus, f"the Ruler's {it.name}") for it in seats if it.ruler_bonus]


def cut_off_penalty(realm: Realm, check: Check) -> Iterable[Modifier]:
    everywhere = realm.rules.settlements.cut_off_penalty_to == "all"
    if not (names := _cut_off(realm) if everywhere or Skill.TRADE in check.skills else ()):
        return ()
    source = f"{listed(names)} cut off by water"
    return [Modifier(ModifierType.ITEM, -len(names), source, () if everywhere else (Skill.TRADE,))]


@remembered
def _cut_off(realm: Realm) -> Sequence[str]:
    return [settlement.name for settlement in realm.own_settlements() if is_cut_off(realm, settlement)]
