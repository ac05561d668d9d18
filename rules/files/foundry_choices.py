"""What a Foundry sheet's choices add up to: its feats and, where the module automates them, its scores and ranks."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from rules.advancement.level_choices import HALF_BOOST_SCORE
from rules.base.name_matching import folded
from rules.base.terms import RANKS, Ability, Role, Ruin, Skill
from rules.core.realm import Realm
from rules.files.foundry_sheet import FoundrySheet, Increases, LevelChoices
from rules.model.progress import TakenFeat


class ChosenFeat(NamedTuple):
    id: str
    increases: list[Increases]
    leader: str


def level_choices(realm: Realm, sheet: FoundrySheet) -> list[LevelChoices]:
    """The choices up to the kingdom's level. The module also saves those planned for later levels."""
    return [choices for choices in sheet.features if _level_of(choices) <= realm.kingdom.level]


def chosen_feats(realm: Realm, sheet: FoundrySheet) -> list[ChosenFeat]:
    government, feats = sheet.government, []
    if government.type:
        key = realm.rules.governments[realm.kingdom.government].feat
        feats.append(ChosenFeat(key, government.feat_ruin_threshold_increases, government.feat_supported_leader))
    feats += [
        ChosenFeat(choices.feat_id, choices.feat_ruin_threshold_increases, choices.supported_leader)
        for choices in level_choices(realm, sheet)
    ]
    feats += [ChosenFeat(feat.id, feat.ruin_threshold_increases, feat.supported_leader) for feat in sheet.bonus_feats]
    return [feat for feat in feats if feat.id]


def our_feat(realm: Realm, chosen: ChosenFeat) -> TakenFeat | None:
    """The matching feat, if any. The module's ids add a skill or variant, as in `skill-training-arts`."""
    key = max((key for key in realm.rules.feats if f"{chosen.id}-".startswith(f"{key}-")), key=len, default=None)
    if key is None:
        return None
    match realm.rules.feats[key].pick:
        case "role":
            return TakenFeat(key, chosen.leader if chosen.leader in list(Role) else "")
        case "thresholds":
            rises = _rises(chosen.increases)
            ranked = sorted(Ruin, key=rises.__getitem__)
            return TakenFeat(key, f"{ranked[-1]} {ranked[0]}" if sorted(rises.values()) == [1, 1, 2] else "")
        case pick:
            skill = chosen.id.removeprefix(f"{key}-")
            return TakenFeat(key, skill if pick and skill in list(Skill) else "")


def scores(realm: Realm, sheet: FoundrySheet) -> dict[str, int]:
    if not _is_automated(sheet):
        return sheet.ability_scores
    kingdom, rules = realm.kingdom, realm.rules
    charter, heartland = rules.charters[kingdom.charter], rules.heartlands[kingdom.heartland]
    picks = [sheet.charter.ability_boosts, sheet.government.ability_boosts, sheet.ability_boosts]
    picks += [choices.ability_boosts for choices in level_choices(realm, sheet)]
    boosts: list[str | None] = [charter.boost, heartland.boost, *rules.governments[kingdom.government].boosts]
    boosts += [name for pick in picks for name, boosted in pick.items() if boosted]
    return boosted({ability: 8 if ability is charter.flaw else 10 for ability in Ability}, boosts)


def boosted(before: dict[str, int], boosts: Iterable[str | None]) -> dict[str, int]:
    found = dict(before)
    for name in boosts:
        if name in found:
            found[name] += 1 if found[name] >= HALF_BOOST_SCORE else 2
    return found


def rank_steps(realm: Realm, sheet: FoundrySheet) -> dict[str, int]:
    if not _is_automated(sheet):
        return sheet.skill_ranks
    rules, kingdom = realm.rules, realm.kingdom
    taught = [taken for taken in kingdom.progress.feats if taken.feat in rules.feats]
    trained = {*rules.governments[kingdom.government].skills, *sheet.initial_proficiencies}
    trained |= {taken.choice for taken in taught if rules.feats[taken.feat].pick == "untrained-skill"}
    raised = Counter(choices.skill_increase for choices in level_choices(realm, sheet))
    return {skill: min(len(RANKS) - 1, (skill in trained) + raised[skill]) for skill in Skill}


def figures_include(sheet: FoundrySheet, pick: str) -> bool:
    """Whether a feat's pick is already counted in the sheet's figures, so that asking for it would add it twice."""
    return pick == "thresholds" or (pick == "untrained-skill" and bool(sheet.skill_ranks) and not _is_automated(sheet))


def thresholds(realm: Realm, sheet: FoundrySheet) -> dict[str, int]:
    base, rises = sheet.settings.ruin_threshold, _rises(_all_increases(realm, sheet))
    worked_out: dict[str, int] = {ruin: (base or realm.rules.tables.ruin_threshold) + rises[ruin] for ruin in Ruin}
    if _is_automated(sheet) or (base and sheet.settings.automate_stats):
        return worked_out
    stored = {name: ruin.threshold for name, ruin in sheet.ruin.items() if ruin.threshold}
    return worked_out | stored if base else stored


def renown(sheet: FoundrySheet) -> Literal["fame", "infamy"] | None:
    match folded(unicodedata.normalize("NFKC", sheet.fame.type)):
        case "famous" | "fame":
            return "fame"
        case "infamous" | "infamy":
            return "infamy"
    return None


def _is_automated(sheet: FoundrySheet) -> bool:
    """Whether to work the figures out from the sheet's choices. With no choices made, its stored numbers are used."""
    return sheet.settings.automate_stats and bool(sheet.charter.type or sheet.government.type)


def _level_of(choices: LevelChoices) -> int:
    level = re.search(r"(\d{1,2})$", choices.id)
    return int(level[1]) if level else 1


def _all_increases(realm: Realm, sheet: FoundrySheet) -> Iterator[Increases]:
    yield from (choices.ruin_threshold_increases for choices in level_choices(realm, sheet))
    for feat in chosen_feats(realm, sheet):
        yield from feat.increases


def _rises(increases: Iterable[Increases]) -> Counter[str]:
    rises: Counter[str] = Counter()
    for each in increases:
        rises.update({ruin: rise.value for ruin, rise in each.items() if rise.increase})
    return rises
