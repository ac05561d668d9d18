"""The guided level-up: the choices that levels bring, asked one at a time. They wait for as long as the table likes."""

from collections.abc import Callable
from itertools import combinations
from typing import NamedTuple

from rules.advancement.feats import grant_feat, is_new, move_threshold, qualifies, set_rank
from rules.advancement.recommended_picks import feat_worth, recommended_skills, sheet_of, strength
from rules.base.terms import RANKS, SKILL_ABILITY, Ability, Rank, Ruin, Skill
from rules.base.wording import counted, listed
from rules.core.decisions import Option, ask, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.skill_uses import with_uses
from rules.engine.tracks import change_ruin_penalty, ruin_text
from rules.model.decisions import Decision
from rules.model.progress import LevelChoice, Owed
from rules.model.scenes import OfLevel, Scene

LEVEL_CHOICE = "level-choice"
ALL_RECOMMENDED = "all:recommended"
SKIP_ALL = "all:skipped"
HALF_BOOST_SCORE = 18
RUIN_RESISTANCE = 2


class ChoiceKind(NamedTuple):
    prompt: str
    options: Callable[[Realm, int], list[Option]]  # for the level that brought the choice, the recommended first


def choices_of_level(realm: Realm, level: int) -> list[LevelChoice]:
    """Boosts and skills come before the feat, since they can meet its prerequisite."""
    table = realm.rules.advancement
    levels: dict[LevelChoice, tuple[int, ...]] = {
        "boosts": table.boost_levels,
        "skill": table.skill_levels,
        "ruin": table.ruin_levels,
        "feat": table.feat_levels,
    }
    return [choice for choice, given_at in levels.items() if level in given_at]


def owed_choices(realm: Realm) -> list[Owed]:
    return [owed for owed in realm.kingdom.progress.owed if owed.level <= realm.kingdom.level]


def ask_next_choice(game: Game) -> None:
    owed = _next_owed(game)
    if owed is None or any(d.kind == LEVEL_CHOICE and _options(game, d) for d in game.campaign.decisions):
        return
    more = len(owed_choices(game)) - 1
    prompt = f"Level {owed.level}: {_KINDS[owed.choice].prompt}"
    prompt += f" ({counted(more, 'more choice')} to come)" if more else ""
    scene = Scene(f"Level {owed.level}", about=OfLevel(owed.choice, owed.level))
    ask(game, Decision(LEVEL_CHOICE, prompt, scene, lasting=True))


def _next_owed(realm: Realm) -> Owed | None:
    return next((owed for owed in owed_choices(realm) if _KINDS[owed.choice].options(realm, owed.level)), None)


def _asked(realm: Realm, decision: Decision) -> Owed | None:
    wanted = decision.scene.the(OfLevel)
    return next((owed for owed in owed_choices(realm) if OfLevel(owed.choice, owed.level) == wanted), None)


def _options(realm: Realm, decision: Decision) -> list[Option]:
    owed = _asked(realm, decision)
    options = _KINDS[owed.choice].options(realm, owed.level) if owed else []
    if not (owed and options):
        return []
    if len(options) > 1:
        options[0] = options[0]._replace(label=f"{options[0].label} (recommended)")
    if (left := len(owed_choices(realm))) > 1:
        options.append(Option(ALL_RECOMMENDED, f"Take the recommended for all {left}", "with no more questions"))
    if owed.optional:
        options.append(Option(SKIP_ALL, "Skip these choices", "if the sheet already holds them"))
    return options


@question(LEVEL_CHOICE, _options, votable=True)
def _answer(game: Game, decision: Decision, key: str) -> None:
    progress = game.kingdom.progress
    if key == SKIP_ALL:
        skipped = counted(sum(owed.optional for owed in progress.owed), "choice")
        game.confirm(f"The kingdom would give up {skipped} that its levels brought, for good.", "Skip them")
        progress.owed = [owed for owed in progress.owed if not owed.optional]
    elif key == ALL_RECOMMENDED:
        while owed := _next_owed(game):
            _take(game, owed, _KINDS[owed.choice].options(game, owed.level)[0].key, guided=False)
    elif owed := _asked(game, decision):
        _take(game, owed, key, guided=True)
    ask_next_choice(game)


def _take(game: Game, owed: Owed, key: str, *, guided: bool) -> None:
    game.kingdom.progress.owed.remove(owed)
    why = f"level {owed.level}"
    match owed.choice:
        case "feat":
            grant_feat(game, key, why, guided=guided)
        case "skill":
            set_rank(game, Skill(key), RANKS[game.kingdom.rank(Skill(key)).steps + 1], why)
        case "boosts":
            for ability in map(Ability, key.split()):
                game.note_change(ability.label, game.kingdom.scores[ability], _boosted(game, ability), why)
                game.kingdom.scores[ability] = _boosted(game, ability)
        case "ruin":
            move_threshold(game, Ruin(key), RUIN_RESISTANCE, "Ruin Resistance")
            if penalty := game.kingdom.ruins[Ruin(key)].penalty:
                change_ruin_penalty(game, Ruin(key), -penalty, "Ruin Resistance")


def _feats(realm: Realm, level: int) -> list[Option]:
    """Feats that the house rules recommend come first, unless the kingdom has them."""
    sheet, named = sheet_of(realm), realm.rules.advancement.recommended_feats
    held = {taken.feat for taken in realm.kingdom.progress.feats}
    feats = [feat for feat in realm.rules.feats.values() if qualifies(realm, feat, level) and is_new(realm, feat)]
    places = {key: place for place, key in enumerate(named) if key not in held}
    feats.sort(key=lambda feat: (places.get(feat.key, len(named)), -feat_worth(sheet, feat)))
    return [Option(feat.key, feat.name, feat.summary) for feat in feats]


def _skills(realm: Realm, level: int) -> list[Option]:
    earliest = realm.rules.advancement.rank_levels
    raised = {
        skill: RANKS[rank.steps + 1] for skill in Skill if (rank := realm.kingdom.rank(skill)) is not Rank.LEGENDARY
    }
    return [
        Option(skill, f"{skill.label} to {raised[skill]}", with_uses(realm, skill, SKILL_ABILITY[skill].label))
        for skill in recommended_skills(realm, raised)
        if earliest[raised[skill]] <= level
    ]


def _boosted(realm: Realm, ability: Ability) -> int:
    score = realm.kingdom.scores[ability]
    return score + (1 if score >= HALF_BOOST_SCORE else 2)


def _boosts(realm: Realm, level: int) -> list[Option]:
    scores, order = realm.kingdom.scores, [*realm.rules.recommended.boosts, *Ability]
    sheet = sheet_of(realm)
    boosted = {one: strength(sheet.with_scores(scores | {one: _boosted(realm, one)})) for one in Ability}
    abilities = sorted(Ability, key=lambda one: (-boosted[one], order.index(one)))
    return [
        Option(
            " ".join(group),
            listed(ability.label for ability in group),
            " · ".join(f"{scores[ability]} → {_boosted(realm, ability)}" for ability in group),
        )
        for group in combinations(abilities, min(len(abilities), realm.rules.advancement.boosts))
        if group
    ]


def _ruins(realm: Realm, level: int) -> list[Option]:
    ruins = realm.kingdom.ruins
    worst_first = sorted(ruins, key=lambda ruin: (-ruins[ruin].penalty, ruins[ruin].threshold - ruins[ruin].points))
    return [Option(ruin, ruin.label, ruin_text(realm, ruin)) for ruin in worst_first]


_KINDS: dict[LevelChoice, ChoiceKind] = {
    "feat": ChoiceKind("which feat does the kingdom take?", _feats),
    "skill": ChoiceKind("which skill goes up a rank?", _skills),
    "boosts": ChoiceKind("which abilities are boosted?", _boosts),
    "ruin": ChoiceKind(f"which Ruin loses its penalty, and gains {RUIN_RESISTANCE} on its threshold?", _ruins),
}
