"""What the kingdom's feats and level features give it. Every check reads this, so it is worked out once."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from msgspec.structs import replace

from rules.base.terms import Degree, Rank, Skill
from rules.book import Rulebook, rulebook
from rules.book.advancement import Perk, RankedModifier
from rules.book.entry import figure_at
from rules.core.cache import remembered
from rules.core.realm import Realm
from rules.model.campaign import HouseRules
from rules.model.modifiers import Modifier, ModifierType
from rules.model.progress import TakenFeat

AID_BONUS = 2
FOCUSED = "focused-attention"  # the key of its modifier
COOPERATION = "cooperative-leadership"
COOPERATION_LEVEL = 11


@dataclass(frozen=True, slots=True)
class Perks:
    held: Mapping[str, Perk]
    modifiers: tuple[tuple[int, Modifier], ...]  # each with the Unrest from which it counts
    anarchy: int
    fame_cap: int
    by_rank: tuple[RankedModifier, ...]
    untrained: int  # the proficiency of an untrained skill


@remembered
def perks(realm: Realm) -> Perks:
    kingdom = realm.kingdom
    return _perks(realm.campaign.house_rules, kingdom.level, tuple(kingdom.progress.feats))


def has_feat(realm: Realm, key: str) -> bool:
    """Level features count as feats here."""
    return key in perks(realm).held


def picks_of(realm: Realm, feat: str) -> list[str]:
    return [taken.choice for taken in realm.kingdom.progress.feats if taken.feat == feat]


def perk_modifiers(realm: Realm) -> list[Modifier]:
    kingdom, held = realm.kingdom, perks(realm)
    modifiers = [modifier for from_unrest, modifier in held.modifiers if kingdom.unrest >= from_unrest]
    return modifiers + [it.modifier for it in held.by_rank if kingdom.rank(it.skill).steps >= it.rank.steps]


def untrained_proficiency(realm: Realm) -> int:
    return perks(realm).untrained


def modifiers_of(rules: Rulebook, perk: Perk) -> list[Modifier]:
    return [_as_given(rules, perk, modifier) for modifier in perk.modifiers]


def ranked_modifiers_of(rules: Rulebook, perk: Perk) -> list[RankedModifier]:
    return [replace(ranked, modifier=_as_given(rules, perk, ranked.modifier)) for ranked in perk.by_rank]


def _as_given(rules: Rulebook, perk: Perk, modifier: Modifier) -> Modifier:
    adds = rules.settings.feat_bonuses_add and modifier.type is ModifierType.STATUS and modifier.value > 0
    return replace(modifier, type=ModifierType.FEAT if adds else modifier.type, source=perk.name, key=perk.key)


def spare_civic_activities(realm: Realm) -> int:
    return sum(perk.civic for perk in perks(realm).held.values())


def aid_bonus(realm: Realm) -> int:
    return AID_BONUS + sum(perk.aid for perk in perks(realm).held.values())


def degrees_lifted_by_aid(realm: Realm, skill: Skill) -> tuple[Degree, ...]:
    """The degrees of an aided check that come out one better."""
    if realm.kingdom.level < COOPERATION_LEVEL or not has_feat(realm, COOPERATION):
        return ()
    expert = realm.kingdom.rank(skill).steps >= Rank.EXPERT.steps
    return (Degree.CRITICAL_FAILURE, Degree.FAILURE) if expert else (Degree.CRITICAL_FAILURE,)


def with_stand_ins(realm: Realm, skills: Iterable[Skill]) -> tuple[Skill, ...]:
    others = {skill: other for perk in perks(realm).held.values() for skill, other in perk.stand_ins.items()}
    return tuple(dict.fromkeys(usable for skill in skills for usable in (skill, others.get(skill, skill))))


@lru_cache(maxsize=1024)
def _perks(house_rules: HouseRules, level: int, feats: tuple[TakenFeat, ...]) -> Perks:
    rules = rulebook(house_rules)
    held = {feature.key: feature for feature in rules.advancement.features if feature.level <= level}
    # A feat that house rules once added, and no longer define, stays on the sheet and does nothing.
    held |= {taken.feat: rules.feats[taken.feat] for taken in feats if taken.feat in rules.feats}
    modifiers = tuple((perk.from_unrest, modifier) for perk in held.values() for modifier in modifiers_of(rules, perk))
    anarchy, fame_cap = sum(perk.anarchy for perk in held.values()), sum(perk.fame_cap for perk in held.values())
    by_rank = tuple(ranked for perk in held.values() for ranked in ranked_modifiers_of(rules, perk))
    shares = {figure_at(perk.untrained, level, None) for perk in held.values()} | {rules.settings.untrained_bonus}
    untrained = level if "full" in shares else level // 2 if "half" in shares else 0
    return Perks(held, modifiers, anarchy, fame_cap, by_rank, untrained)
