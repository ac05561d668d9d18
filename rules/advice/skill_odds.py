"""The kingdom's general odds with each skill, by which ideas are sifted before any is rehearsed."""

from collections.abc import Iterable, Mapping

from rules.base.terms import Skill
from rules.checks.check import Check
from rules.checks.totals import reckon_each
from rules.core.cache import remembered
from rules.core.realm import Realm


@remembered
def skill_bonuses(realm: Realm) -> Mapping[Skill, int]:
    return {reckoning.skill: reckoning.bonus for reckoning in reckon_each(realm, Check(tuple(Skill), 0))}


def best_skill(realm: Realm, skills: Iterable[Skill]) -> Skill:
    return max(skills, key=skill_bonuses(realm).__getitem__)
