"""Everything about a check but its die. Play, odds and the sheet all start here."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from rules.advancement.perks import FOCUSED, degrees_lifted_by_aid
from rules.checks.check import SOURCES, STANDING_SOURCES, Check, Source
from rules.checks.fortunes import FORTUNES, declarable_skills
from rules.checks.sources import ability_modifier, control_penalty, proficiency
from rules.model.modifiers import Modifier, ModifierType
from rules.realm import Realm
from rules.remembering import remembered
from rules.terms import SKILL_ABILITY, Degree, Skill

_ONE_EACH_WAY = {
    ModifierType.STATUS,
    ModifierType.FEAT,
    ModifierType.CIRCUMSTANCE,
    ModifierType.ITEM,
    ModifierType.VACANCY,
}
_ADDED = {ModifierType.ABILITY, ModifierType.PROFICIENCY, ModifierType.UNTYPED}
_ORDER = {kind: index for index, kind in enumerate(ModifierType)}
Chances = tuple[float, ...]  # indexed by degree


@dataclass(slots=True)
class Reckoning:
    skill: Skill
    dc: int
    bonus: int
    modifiers: tuple[Modifier, ...]
    outdone: tuple[Modifier, ...]
    shifts: tuple[Modifier, ...]  # of the degree, in order
    roll_twice: Modifier | None
    assured: bool
    aid: Modifier | None = None  # Focused Attention, when it can lift a degree too
    lifted: tuple[Degree, ...] = ()  # degrees that come out one better, after every shift
    alongside: "Reckoning | None" = None  # rolled too; the better degree stands

    def degree(self, die: int | None) -> Degree:
        return _degree(self.bonus - self.dc, die, self._steps, self.lifted)

    def is_lifted(self, die: int | None) -> bool:
        return _degree(self.bonus - self.dc, die, self._steps, ()) in self.lifted

    @property
    def used(self) -> tuple[Modifier, ...]:
        return (*self.modifiers, *self.shifts, *filter(None, [self.roll_twice, self.aid]))

    @property
    def chances(self) -> Chances:
        own = _chances(self.bonus - self.dc, self._steps, self.lifted, self.assured, self.roll_twice is not None)
        return _better_of(own, self.alongside.chances) if self.alongside else own

    @property
    def success_chance(self) -> float:
        return sum(self.chances[Degree.SUCCESS :])

    @property
    def _steps(self) -> tuple[int, ...]:
        return tuple(shift.value for shift in self.shifts) if self.shifts else ()


def reckon_each(realm: Realm, check: Check) -> list[Reckoning]:
    """One for each of the check's skills, best first."""
    realm = realm.still()
    particular = [modifier for source in _sources() for modifier in source(realm, check) if modifier.value]
    particular += check.modifiers
    skills = declarable_skills(realm, check) if check.fortune else check.skills
    # Without the tags that nothing asks about, most of a menu's checks are the same check.
    heeded = check.tags & (_standing(realm).tags | _tags_named(particular))
    return list(_reckon_each(realm, replace(check, skills=skills, tags=heeded, hexes=(), modifiers=tuple(particular))))


@remembered
def _reckon_each(realm: Realm, check: Check) -> list[Reckoning]:
    candidates = [*_standing(realm).modifiers, *check.modifiers]
    if check.waived:
        candidates = [modifier for modifier in candidates if modifier.source != check.waived]
    reckonings = [_reckon_skill(realm, check, skill, candidates) for skill in check.skills]
    if check.fortune and (second := FORTUNES[check.fortune].alongside):
        alongside = _reckon_skill(realm, check, second, candidates)
        for reckoning in reckonings:
            reckoning.alongside = alongside
    if len(reckonings) > 1:
        reckonings.sort(key=lambda reckoning: (reckoning.success_chance, reckoning.bonus), reverse=True)
    return reckonings


def reckon(realm: Realm, check: Check) -> Reckoning:
    return reckon_each(realm, check)[0]


def stack(modifiers: Iterable[Modifier]) -> tuple[list[Modifier], list[Modifier]]:
    """Those that count and those that are outdone: of one type, only the best bonus and the worst penalty count."""
    counted, outdone = [], []
    strongest: dict[tuple[ModifierType, bool], Modifier] = {}
    for modifier in modifiers:
        if modifier.type in _ADDED:
            counted.append(modifier)
        elif modifier.type in _ONE_EACH_WAY:
            slot = modifier.type, modifier.value > 0
            rival = strongest.get(slot)
            # Between equals, a lasting bonus counts, so that a single-use one is saved.
            if rival is None or (abs(modifier.value), rival.once) > (abs(rival.value), modifier.once):
                strongest[slot] = modifier
            if rival is not None:
                outdone.append(rival if strongest[slot] is modifier else modifier)
    counted += strongest.values()
    counted.sort(key=lambda modifier: _ORDER[modifier.type])
    return counted, outdone


class _Standing(NamedTuple):
    modifiers: list[Modifier]
    tags: set[str]


@remembered
def _standing(realm: Realm) -> _Standing:
    modifiers = [modifier for source in STANDING_SOURCES.values() for modifier in source(realm) if modifier.value]
    return _Standing(modifiers, _tags_named(modifiers))


def _tags_named(modifiers: list[Modifier]) -> set[str]:
    return {tag for modifier in modifiers for way in modifier.to for tag in way.split()}


@cache
def _sources() -> tuple[Source, ...]:
    return tuple(SOURCES.values())


def _reckon_skill(realm: Realm, check: Check, skill: Skill, candidates: list[Modifier]) -> Reckoning:
    tags = check.tags | {skill, SKILL_ABILITY[skill]}
    applying = [modifier for modifier in candidates if modifier.applies_to(tags)]
    shifts = [modifier for modifier in applying if modifier.type is ModifierType.DEGREE]
    assured = check.fortune == "assurance"
    if assured:
        counted, outdone = stack(part for part in (proficiency(realm, skill), control_penalty(realm)) if part.value)
    else:
        counted, outdone = stack([ability_modifier(realm, skill), proficiency(realm, skill), *applying])
    twice = [modifier for modifier in applying if modifier.type is ModifierType.ROLL_TWICE and not check.fortune]
    aid = next((modifier for modifier in applying if modifier.source == FOCUSED), None)
    lifted = degrees_lifted_by_aid(realm, skill) if aid and not assured else ()
    return Reckoning(
        skill,
        check.dc,
        sum(modifier.value for modifier in counted),
        tuple(counted),
        tuple(outdone),
        tuple(sorted(shifts, key=lambda shift: shift.value)),  # what worsens it, such as anarchy, comes first
        twice[0] if twice else None,
        assured,
        aid if lifted else None,
        lifted,
    )


def _degree(margin: int, die: int | None, steps: tuple[int, ...], lifted: tuple[Degree, ...]) -> Degree:
    over = margin + (die or 10)
    degree = Degree((over > -10) + (over >= 0) + (over >= 10)).shifted((die == 20) - (die == 1))
    for step in steps:
        degree = degree.shifted(step)
    return degree.shifted(degree in lifted)


def _better_of(one: Chances, other: Chances) -> Chances:
    return tuple(one[degree] * sum(other[: degree + 1]) + sum(one[:degree]) * other[degree] for degree in Degree)


@lru_cache(maxsize=1024)
def _chances(margin: int, steps: tuple[int, ...], lifted: tuple[Degree, ...], assured: bool, twice: bool) -> Chances:
    ways = {None: 400} if assured else {face: 2 * face - 1 if twice else 20 for face in range(1, 21)}
    return tuple(
        sum(count for die, count in ways.items() if _degree(margin, die, steps, lifted) is degree) / 400
        for degree in Degree
    )
