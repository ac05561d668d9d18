"""A check's bonus, the degree that each die would give, and its chances. Play, odds and the sheet all start here."""

from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.base.terms import SKILL_ABILITY, Degree, Skill
from rules.checks.check import Check
from rules.checks.fortune_effects import FORTUNES, declarable_skills
from rules.checks.modifier_sources import control_penalty, particular_modifiers, skill_modifiers, standing_modifiers
from rules.checks.stacking import LAST_SHIFT, StackedModifiers
from rules.core.cache import one_reading, remembered
from rules.core.realm import Realm
from rules.derived.feat_benefits import degrees_lifted_by_aid
from rules.model.modifiers import Modifier, ModifierType

_ORDER = {kind: index for index, kind in enumerate(ModifierType)}
Chances = tuple[float, ...]  # indexed by degree


class Reckoning(Struct):
    skill: Skill
    dc: int
    bonus: int
    basis: tuple[Modifier, ...]  # the ability modifier and proficiency
    stacked: StackedModifiers  # every other modifier
    assured: bool = False
    lifted: tuple[Degree, ...] = ()  # degrees that Focused Attention makes one better, after the usual shifts
    alongside: "Reckoning | None" = None  # rolled too; the better degree stands
    unpaid: Chances = ()  # see `Check.unpaid`
    unpaid_is: Degree = Degree.CRITICAL_FAILURE

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return tuple(sorted((*self.basis, *self.stacked.counted), key=lambda modifier: _ORDER[modifier.type]))

    def degree(self, die: int | None) -> Degree:
        return _degree(self.bonus - self.dc, die, self.stacked.shifts, self.lifted)

    def shifts_at(self, die: int | None) -> list[Modifier]:
        """The shifts of degree that this die meets. Some wait for one degree."""
        shifts, margin = self.stacked.shifts, self.bonus - self.dc
        return [it for at, it in enumerate(shifts) if it.only_at in (None, _degree(margin, die, shifts[:at], ()))]

    def is_lifted(self, die: int | None) -> bool:
        return bool(self.lifted) and _degree(self.bonus - self.dc, die, self.stacked.shifts, ()) < self.degree(die)

    def used(self, die: int | None) -> tuple[Modifier, ...]:
        stacked = self.stacked
        others = filter(None, [stacked.roll_twice, stacked.aid if self.lifted else None])
        return (*stacked.counted, *self.shifts_at(die), *others)

    @property
    def rolled_chances(self) -> Chances:
        """The chance of each degree as rolled, before any price is due."""
        stacked = self.stacked
        own = _chances(self.bonus - self.dc, stacked.shifts, self.lifted, self.assured, stacked.roll_twice is not None)
        return _better_of(own, self.alongside.rolled_chances) if self.alongside else own

    @property
    def chances(self) -> Chances:
        """The chance of each final degree, in which a price that can't be paid makes it `unpaid_is`."""
        return _after_prices(self.rolled_chances, self.unpaid, self.unpaid_is) if self.unpaid else self.rolled_chances

    @property
    def success_chance(self) -> float:
        _, _, success, critical_success = self.chances
        return success + critical_success


@one_reading
def reckon_each(realm: Realm, check: Check) -> list[Reckoning]:
    """A reckoning for each of the check's skills, best first."""
    particular = [modifier for modifier in particular_modifiers(realm, check) if modifier.value]
    particular += check.modifiers
    if check.waived:
        particular = [modifier for modifier in particular if modifier.key != check.waived]
    skills = declarable_skills(realm, check) if check.fortune else check.skills
    reckonings = [_reckon_skill(realm, check, skill, particular) for skill in skills]
    if check.fortune and (second := FORTUNES[check.fortune].alongside):
        alongside = _reckon_skill(realm, check, second, particular)
        for reckoning in reckonings:
            reckoning.alongside = alongside
    return sorted(reckonings, key=attrgetter("success_chance", "bonus"), reverse=True)


def reckon(realm: Realm, check: Check) -> Reckoning:
    return reckon_each(realm, check)[0]


def has_modifier_for(realm: Realm, tag: str) -> bool:
    """Whether any of the kingdom's standing modifiers names this tag."""
    return tag in _standing(realm).tags


def plain_degree(margin: int, die: int) -> Degree:
    """For a check with nothing that shifts its degree, such as an army's. `margin` is its bonus less its DC."""
    return _degree(margin, die, (), ())


def plain_chances(margin: int) -> Chances:
    return _chances(margin, (), (), False, False)


class _Standing(NamedTuple):
    modifiers: Sequence[Modifier]
    tags: frozenset[str]  # every tag that these modifiers name


@remembered
def _standing(realm: Realm) -> _Standing:
    modifiers = [it for it in standing_modifiers(realm) if it.value]
    return _Standing(modifiers, frozenset(tag for it in modifiers for way in it.to for tag in way.split()))


def _reckon_skill(realm: Realm, check: Check, skill: Skill, particular: list[Modifier]) -> Reckoning:
    tags = check.tags | {skill, SKILL_ABILITY[skill]}
    # Tags that no modifier names are dropped, so that most of a menu's checks share one cached result.
    stacked = _standing_on(realm, tags & _standing(realm).tags, check.waived)
    if own := [it for it in particular if it.applies_to(tags)]:
        stacked = stacked.plus(own)
    ability, training = basis = skill_modifiers(realm, skill)
    if check.fortune == "assurance":
        counting = [part for part in (training, control_penalty(realm)) if part.value]
        stacked = StackedModifiers(shifts=stacked.shifts).plus(counting)
        return Reckoning(
            skill, check.dc, stacked.total, (), stacked, True, unpaid=check.unpaid, unpaid_is=check.unpaid_is
        )
    if check.fortune:
        stacked = replace(stacked, roll_twice=None)
    lifted = degrees_lifted_by_aid(realm, skill) if stacked.aid else ()
    bonus = ability.value + training.value + stacked.total
    return Reckoning(skill, check.dc, bonus, basis, stacked, False, lifted, None, check.unpaid, check.unpaid_is)


@remembered
def _standing_on(realm: Realm, tags: frozenset[str], waived: str) -> StackedModifiers:
    applying = [it for it in _standing(realm).modifiers if it.applies_to(tags)]
    return StackedModifiers().plus([it for it in applying if it.key != waived] if waived else applying)


def _degree(margin: int, die: int | None, shifts: tuple[Modifier, ...], lifted: tuple[Degree, ...]) -> Degree:
    over = margin + (die or 10)
    degree = Degree.CRITICAL_FAILURE.shifted((over > -10) + (over >= 0) + (over >= 10) + (die == 20) - (die == 1))
    for shift in shifts:
        if shift.key == LAST_SHIFT:
            return degree.shifted(degree in lifted).shifted(shift.value)
        if shift.only_at in (None, degree):
            degree = degree.shifted(shift.value)
    return degree.shifted(degree in lifted)


def _after_prices(rolled: Chances, unpaid: Chances, unpaid_is: Degree) -> Chances:
    lost = [chance * share for chance, share in zip(rolled, unpaid, strict=True)]
    kept = [chance - loss for chance, loss in zip(rolled, lost, strict=True)]
    for degree in Degree:
        kept[min(degree, unpaid_is)] += lost[degree]
    return tuple(kept)


def _better_of(one: Chances, other: Chances) -> Chances:
    return tuple(one[degree] * sum(other[: degree + 1]) + sum(one[:degree]) * other[degree] for degree in Degree)


@lru_cache(maxsize=1024)
def _chances(
    margin: int, shifts: tuple[Modifier, ...], lifted: tuple[Degree, ...], assured: bool, twice: bool
) -> Chances:
    # Each face's share of the 400 ways in which two d20s can fall.
    ways = {None: 400} if assured else {face: 2 * face - 1 if twice else 20 for face in range(1, 21)}
    return tuple(
        sum(count for die, count in ways.items() if _degree(margin, die, shifts, lifted) is degree) / 400
        for degree in Degree
    )
