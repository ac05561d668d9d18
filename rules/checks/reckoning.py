"""Everything about a check but its die. Play, odds and the sheet all start here."""

from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct

from rules.advancement.perks import FOCUSED, degrees_lifted_by_aid
from rules.checks.check import SOURCES, STANDING_SOURCES, Check, Fortune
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
_SKILL_TAGS = {skill: frozenset[str]((skill, ability)) for skill, ability in SKILL_ABILITY.items()}
_DEGREE, _ROLL_TWICE, _VALUE = ModifierType.DEGREE, ModifierType.ROLL_TWICE, attrgetter("value")
Chances = tuple[float, ...]  # indexed by degree
_Modifiers = tuple[Modifier, ...]
# A `Reckoning` from its bonus on: the part that is the same at any DC.
_Stacked = tuple[int, _Modifiers, _Modifiers, _Modifiers, Modifier | None, bool, Modifier | None, tuple[Degree, ...]]


class Reckoning(Struct):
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
        return bool(self.lifted) and _degree(self.bonus - self.dc, die, self._steps, ()) in self.lifted

    @property
    def used(self) -> tuple[Modifier, ...]:
        return (*self.modifiers, *self.shifts, *filter(None, [self.roll_twice, self.aid]))

    @property
    def chances(self) -> Chances:
        own = _chances(self.bonus - self.dc, self._steps, self.lifted, self.assured, self.roll_twice is not None)
        return _better_of(own, self.alongside.chances) if self.alongside else own

    @property
    def success_chance(self) -> float:
        _, _, success, critical_success = self.chances
        return success + critical_success

    @property
    def _steps(self) -> tuple[int, ...]:
        return tuple(shift.value for shift in self.shifts) if self.shifts else ()


def reckon_each(realm: Realm, check: Check) -> list[Reckoning]:
    """One for each of the check's skills, best first."""
    realm = realm.still()
    particular = [modifier for source in SOURCES.values() for modifier in source(realm, check) if modifier.value]
    particular += check.modifiers
    skills = declarable_skills(realm, check) if check.fortune else check.skills
    heeded = _standing(realm).tags
    reckonings = [_reckon_skill(realm, check, skill, particular, heeded) for skill in skills]
    if check.fortune and (second := FORTUNES[check.fortune].alongside):
        alongside = _reckon_skill(realm, check, second, particular, heeded)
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
            if (rival := strongest.get(slot)) is None:
                strongest[slot] = modifier
            # Between equals, a lasting bonus counts, so that a single-use one is saved.
            elif (abs(modifier.value), rival.once) > (abs(rival.value), modifier.once):
                strongest[slot] = modifier
                outdone.append(rival)
            else:
                outdone.append(modifier)
    counted += strongest.values()
    counted.sort(key=lambda modifier: _ORDER[modifier.type])
    return counted, outdone


class _Standing(NamedTuple):
    modifiers: list[tuple[Modifier, frozenset[str]]]  # each with the tags that it names
    tags: frozenset[str]  # all of those


@remembered
def _standing(realm: Realm) -> _Standing:
    modifiers = [(it, _named(it.to)) for source in STANDING_SOURCES.values() for it in source(realm) if it.value]
    return _Standing(modifiers, frozenset().union(*[named for _, named in modifiers]))


@lru_cache(maxsize=1024)
def _named(ways: tuple[str, ...]) -> frozenset[str]:
    return frozenset(" ".join(ways).split())


def _reckon_skill(
    realm: Realm, check: Check, skill: Skill, particular: list[Modifier], heeded: frozenset[str]
) -> Reckoning:
    tags = check.tags | _SKILL_TAGS[skill]
    # Without the tags that nothing asks about, most of a menu's checks are the same check.
    own = tuple([modifier for modifier in particular if modifier.applies_to(tags)]) if particular else ()
    stacked = _stacked(realm, skill, tags & heeded, own, check.fortune, check.waived)
    return Reckoning(skill, check.dc, *stacked)


@remembered
def _standing_on(realm: Realm, tags: frozenset[str]) -> list[Modifier]:
    """Most are ruled out by naming none of these tags."""
    standing = _standing(realm).modifiers
    return [it for it, named in standing if not it.to or (not named.isdisjoint(tags) and it.applies_to(tags))]


@remembered
def _stacked(
    realm: Realm, skill: Skill, tags: frozenset[str], own: tuple[Modifier, ...], fortune: Fortune, waived: str
) -> _Stacked:
    applying = [*_standing_on(realm, tags), *own]
    if waived:
        applying = [modifier for modifier in applying if modifier.source != waived]
    assured = fortune == "assurance"
    if assured:
        counted, outdone = stack(part for part in (proficiency(realm, skill), control_penalty(realm)) if part.value)
    else:
        counted, outdone = stack([ability_modifier(realm, skill), proficiency(realm, skill), *applying])
    shifts, twice, aid = [], None, None
    for modifier in applying:
        if modifier.type is _DEGREE:
            shifts.append(modifier)
        elif modifier.type is _ROLL_TWICE and not fortune:
            twice = twice or modifier
        if modifier.source == FOCUSED:
            aid = aid or modifier
    shifts.sort(key=_VALUE)  # what worsens it, such as anarchy, comes first
    lifted = degrees_lifted_by_aid(realm, skill) if aid and not assured else ()
    bonus = sum(map(_VALUE, counted))
    return bonus, tuple(counted), tuple(outdone), tuple(shifts), twice, assured, aid if lifted else None, lifted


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
