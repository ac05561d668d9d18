"""The page of a feat or a level feature in the rule look-up."""

from rules.base.wording import counted
from rules.book.advancement import Feat, Perk
from rules.core.realm import Realm
from rules.derived.feat_benefits import modifiers_of, ranked_modifiers_of
from rules.embeds.markdown import plain
from rules.embeds.pages import Block, Pages, paginate
from rules.engine.held_modifiers import modifier_text


def feat_topics(realm: Realm) -> dict[str, Perk]:
    """Every feat and level feature, by the key that `feat_pages` takes."""
    return {**realm.rules.feats, **{feature.key: feature for feature in realm.rules.advancement.features}}


def feat_pages(realm: Realm, key: str) -> Pages:
    feat = feat_topics(realm)[key]
    when = f", at Unrest {feat.from_unrest} or more" if feat.from_unrest else ""
    gives = [modifier_text(realm, modifier) + when for modifier in modifiers_of(realm.rules, feat)]
    gives += [
        f"{modifier_text(realm, it.modifier)}, with {it.rank} {it.skill.label}"
        for it in ranked_modifiers_of(realm.rules, feat)
    ]
    blocks = [
        Block("", [plain(feat.summary)] if feat.summary else []),
        Block("Needs", [plain(" · ".join([f"Level {feat.level}", *_prerequisites(realm, feat)]))]),
        Block("Modifiers", [plain(line) for line in gives]),
    ]
    kind = "Feat" if isinstance(feat, Feat) else "Level feature"
    again = " · can be taken more than once" if isinstance(feat, Feat) and feat.repeatable else ""
    return paginate(feat.name, blocks, footer=kind + again)


def _prerequisites(realm: Realm, feat: Perk) -> list[str]:
    if not isinstance(feat, Feat):
        return []
    return [
        *(f"trained in {skill.label}" for skill in feat.trained),
        *([counted(feat.trained_skills, "trained skill")] if feat.trained_skills else []),
        *(realm.rules.feats[key].name for key in feat.needs),
        *(f"{ability.label} {score}" for ability, score in feat.scores.items()),
    ]
