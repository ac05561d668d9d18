"""Which skill, boosts or feat would serve a kingdom best: the one that most improves its usual checks."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from rules.advancement.usual_checks import usual_checks
from rules.base.terms import RANKS, SKILL_ABILITY, Ability, Rank, Skill
from rules.book.advancement import Feat
from rules.checks.modifier_sources import invested_bonus, skill_modifiers
from rules.core.realm import Realm
from rules.derived.control_dc import control_dc
from rules.derived.feat_benefits import perk_modifiers, with_stand_ins
from rules.derived.skill_uses import needed_rank
from rules.model.campaign import FORMAT, Campaign, HouseRules
from rules.model.kingdom import Kingdom
from rules.model.modifiers import ModifierType
from rules.model.progress import Progress, TakenFeat

_LEVELS_AHEAD = 4  # a pick has to last, and an untrained skill falls further behind with each level
_DIE_WORTH = 2.5
_NOT_ON_CHECKS = {ModifierType.DICE, ModifierType.CONSUMPTION, ModifierType.DEGREE, ModifierType.ROLL_TWICE}
# What a feat is worth in a turn besides its modifiers, in the points of `usual_checks`.
_FEAT_WORTH = {
    "fame-and-fortune": 3.0, "pull-together": 2.0, "endure-anarchy": 2.0, "practical-magic": 1.5,
    "crush-dissent": 1.5, "muddle-through": 1.0, "kingdom-assurance": 0.1,
}  # fmt: skip


class Sheet(NamedTuple):
    """As much of a kingdom as its picks depend on. It can be hashed, so that each is judged only once."""

    house_rules: HouseRules
    level: int
    scores: tuple[int, ...]  # in the order of `Ability`
    ranks: tuple[Rank, ...]  # in the order of `Skill`
    feats: tuple[TakenFeat, ...] = ()

    def raised(self, skill: Skill) -> "Sheet":
        ranks = dict(zip(Skill, self.ranks, strict=True))
        ranks[skill] = RANKS[min(ranks[skill].steps + 1, len(RANKS) - 1)]
        return self._replace(ranks=tuple(ranks.values()))

    def with_scores(self, scores: Mapping[Ability, int]) -> "Sheet":
        return self._replace(scores=tuple(scores[ability] for ability in Ability))


def sheet_of(realm: Realm) -> Sheet:
    kingdom = realm.kingdom
    ranks, feats = tuple(map(kingdom.rank, Skill)), tuple(kingdom.progress.feats)
    return Sheet(realm.campaign.house_rules, kingdom.level, (), ranks, feats).with_scores(kingdom.scores)


def recommended_skills(realm: Realm, skills: Iterable[Skill]) -> list[Skill]:
    """The skills, the best to raise first. Any that the house rules recommend come before the rest."""
    order = [*realm.rules.advancement.recommended_skills, *_best_to_raise(sheet_of(realm))]
    return sorted(skills, key=order.index)


def founding_skills(realm: Realm, scores: Mapping[Ability, int], trained: Iterable[Skill], count: int) -> list[Skill]:
    """The skills to train beside the government's. Each is the best addition to those before it."""
    chosen = list(dict.fromkeys([*trained, *realm.rules.recommended.skills]))
    given = len(set(trained))
    while len(chosen) < min(given + count, len(Skill)):
        ranks = tuple(Rank.TRAINED if skill in chosen else Rank.UNTRAINED for skill in Skill)
        sheet = Sheet(realm.campaign.house_rules, 1, (), ranks).with_scores(scores)
        chosen.append(next(skill for skill in _best_to_raise(sheet) if skill not in chosen))
    return chosen[given:]


def feat_worth(sheet: Sheet, feat: Feat) -> float:
    if feat.pick == "untrained-skill":
        untrained = (skill for skill, rank in zip(Skill, sheet.ranks, strict=True) if rank is Rank.UNTRAINED)
        better = max((strength(sheet.raised(skill)) for skill in untrained), default=strength(sheet))
    else:
        better = strength(sheet._replace(feats=(*sheet.feats, TakenFeat(feat.key))))
    dice = sum(modifier.value for modifier in feat.modifiers if modifier.type is ModifierType.DICE)
    return better - strength(sheet) + _DIE_WORTH * dice + _FEAT_WORTH.get(feat.key, 0)


@lru_cache(maxsize=256)
def _best_to_raise(sheet: Sheet) -> tuple[Skill, ...]:
    return tuple(sorted(Skill, key=lambda skill: -strength(sheet.raised(skill))))


@lru_cache(maxsize=1024)
def strength(sheet: Sheet) -> float:
    """What the usual checks would bring in a turn, a few levels from now."""
    realm = _realm_ahead(sheet)
    kingdom, dc = realm.kingdom, control_dc(realm) - invested_bonus(realm)
    bonuses = {skill: sum(part.value for part in skill_modifiers(realm, skill)) for skill in Skill}
    perks = [
        (it.value, [set(way.split()) for way in it.to]) for it in perk_modifiers(realm) if it.type not in _NOT_ON_CHECKS
    ]
    usable = {skill: with_stand_ins(realm, [skill]) for skill in Skill}
    total = 0.0
    for check in usual_checks(sheet.house_rules, kingdom.level):
        margins = []
        for skill in (other for named in check.skills for other in usable[named]):
            if kingdom.rank(skill).steps >= needed_rank(realm, check.rank).steps:
                tags = check.tags | {skill, SKILL_ABILITY[skill]}
                helping = [value for value, ways in perks if not ways or any(map(tags.issuperset, ways))]
                margins.append(bonuses[skill] + max(helping, default=0) - dc)
        total += check.worth(max(margins)) if margins else 0
    return total


def _realm_ahead(sheet: Sheet) -> Realm:
    scores, ranks = dict(zip(Ability, sheet.scores, strict=True)), dict(zip(Skill, sheet.ranks, strict=True))
    kingdom = Kingdom("", "", "", "", scores=scores, ranks=ranks, progress=Progress(feats=list(sheet.feats)))
    realm = Realm(Campaign(FORMAT, house_rules=sheet.house_rules, kingdom=kingdom))
    kingdom.level = min(sheet.level + _LEVELS_AHEAD, len(realm.rules.tables.control_dc))
    return realm
