"""Retrain: swapping a feat, or moving a skill increase, for a choice that was legal when the old one was made."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from rules.advancement.feats import feat_text, grant_feat, is_new, qualifies, remove_feat, set_rank
from rules.base.name_matching import match, match_term
from rules.base.refusal import Refusal
from rules.base.terms import RANKS, Rank, Skill
from rules.book.advancement import Feat
from rules.book.entry import look_up
from rules.book.structures import Structure
from rules.core.decisions import Option
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.settlement_figures import infrastructure, structure_of
from rules.derived.skill_uses import needed_rank
from rules.engine.apply_effects import call
from rules.engine.effect_text import lock_duration
from rules.model.orders import Order
from rules.model.progress import TakenFeat
from rules.model.scenes import Exchange, Scene
from rules.orders.order import Ask, Plan, procedure

RETRAIN = "retrain"
_BOTH = (RETRAIN, "retrain-specialty")
_NOTHING = "The kingdom has no feat but its government's, and no skill above trained, so there is nothing to swap."


def require_open_to_retrain(realm: Realm) -> None:
    """The two kinds of Retrain are one activity, with one attempt a turn and one lock-out."""
    if any(attempt.activity in _BOTH for attempt in realm.kingdom.turn.attempts):
        raise Refusal("The kingdom has used this turn's only attempt at Retrain. Try again next turn.")
    for lock in realm.kingdom.locks:
        if lock.activity in _BOTH:
            raise Refusal(f"Retrain is barred {lock_duration(lock)}: {lock.source}.")


def _chosen_feats(realm: Realm) -> list[TakenFeat]:
    """In the order taken, without the one that came with the government."""
    feats = [taken for taken in realm.kingdom.progress.feats if taken.feat in realm.rules.feats]
    given = realm.rules.governments[realm.kingdom.government].feat
    if first := next((taken for taken in feats if taken.feat == given), None):
        feats.remove(first)
    return feats


def _past_choices(realm: Realm) -> dict[str, TakenFeat | Skill]:
    """By a key that tells a feat's copies apart, and is short enough to share a button's id with the new feat's."""
    feats = {f"{it.feat}-{it.choice[:3]}" if it.choice else it.feat: it for it in _chosen_feats(realm)}
    return feats | {skill.value: skill for skill in Skill if realm.kingdom.rank(skill).steps > Rank.TRAINED.steps}


def _label(realm: Realm, old: TakenFeat | Skill) -> str:
    return old.label if isinstance(old, Skill) else feat_text(realm, old)


def _old_options(realm: Realm, order: Order) -> list[Option]:
    return [
        Option(key, _label(realm, old), realm.kingdom.rank(old) if isinstance(old, Skill) else "feat")
        for key, old in _past_choices(realm).items()
    ]


def _find_old(realm: Realm, typed: str) -> TakenFeat | Skill:
    choices = _past_choices(realm)
    if not choices:
        raise Refusal(_NOTHING)
    names = {key: _label(realm, old) for key, old in choices.items()}
    return choices[typed if typed in choices else match(typed, names, "choice that can be retrained")]


def _new_options(realm: Realm, order: Order) -> list[Option]:
    with suppress(Refusal):
        if isinstance(old := _find_old(realm, order.choice), TakenFeat):
            return [Option(feat.key, feat.name, feat.summary) for feat in realm.rules.feats.values()]
        rising = (skill for skill in Skill if skill is not old and realm.kingdom.rank(skill) is not Rank.LEGENDARY)
        return [Option(skill, skill.label, f"to {_moved(realm, skill, 1)}") for skill in rising]
    return []


@procedure(
    "retraining",
    Ask("choice", "Which feat or skill increase is given up?", _old_options, lacking=_NOTHING),
    Ask("detail", "What takes its place?", _new_options, lacking="Choose first what is given up."),
)
def _plan_retraining(realm: Realm, order: Order, plan: Plan) -> None:
    require_open_to_retrain(realm)
    old = _find_old(realm, order.choice)
    if isinstance(old, Skill):
        rising = match_term(order.detail, Skill)
        _require_legal_increase(realm, old, rising)
        plan.skills[rising] = plan.activity.rank
        plan.aim(about=Exchange("skill", old, rising))
        plan.target = f"{old.label} into {rising.label}"
    else:
        feat = look_up(order.detail, realm.rules.feats, "feat")
        _require_legal_feat(realm, old, feat)
        plan.aim(about=Exchange("feat", old.feat, feat.key, old.choice))
        plan.target = f"{feat_text(realm, old)} into {feat.name}"


def _moved(realm: Realm, skill: Skill, by: int) -> Rank:
    return RANKS[realm.kingdom.rank(skill).steps + by]


def _supposing(realm: Realm, ranks: dict[Skill, Rank], feats: list[TakenFeat]) -> Realm:
    kingdom = realm.kingdom
    changed = replace(kingdom, ranks=kingdom.ranks | ranks, progress=replace(kingdom.progress, feats=feats))
    return Realm(replace(realm.campaign, kingdom=changed))


def _require_legal_increase(realm: Realm, falling: Skill, rising: Skill) -> None:
    kingdom, table = realm.kingdom, realm.rules.advancement
    if rising is falling or kingdom.rank(rising) is Rank.LEGENDARY:
        raise Refusal(f"{rising.label} can't take that increase. Choose another skill to raise.")
    ranks = {falling: _moved(realm, falling, -1), rising: _moved(realm, rising, 1)}
    after = _supposing(realm, ranks, kingdom.progress.feats)
    # An increase that moves up to a higher rank needs a level late enough for it, beside those already spent there.
    for rank in RANKS[kingdom.rank(falling).steps + 1 : ranks[rising].steps + 1]:
        needed = sum(max(0, held.steps - rank.steps + 1) for held in after.kingdom.ranks.values())
        if needed > sum(table.rank_levels[rank] <= level <= kingdom.level for level in table.skill_levels):
            raise Refusal(
                f"That increase came too early to make {rising.label} {ranks[rising]}: {rank} takes one from level "
                f"{table.rank_levels[rank]} on. Choose a skill of a lower rank."
            )
    _require_still_met(realm, after)


def _require_legal_feat(realm: Realm, old: TakenFeat, feat: Feat) -> None:
    kingdom, kept, ranks = realm.kingdom, list(realm.kingdom.progress.feats), {}
    kept.remove(old)
    if realm.rules.feats[old.feat].pick == "untrained-skill" and old.choice:
        if kingdom.rank(skill := Skill(old.choice)).steps > Rank.TRAINED.steps:
            raise Refusal(f"{skill.label} has risen since that feat trained it. Retrain its increases first.")
        ranks[skill] = Rank.UNTRAINED
    after, level = _supposing(realm, ranks, kept), _level_taken(realm, old)
    _require_still_met(realm, after)
    if not is_new(after, feat) or (feat.key == old.feat and not feat.pick):
        raise Refusal(f"The kingdom has {feat.name} already. Choose another feat.")
    if not qualifies(after, feat, level):
        raise Refusal(f"{feat.name} can't replace a feat that was taken at level {level}. See `/rules {feat.name}`.")


def _level_taken(realm: Realm, old: TakenFeat) -> int:
    """Feats are kept in the order taken. One beyond those that its levels brought counts as taken now."""
    levels, now = sorted(realm.rules.advancement.feat_levels), realm.kingdom.level
    place = _chosen_feats(realm).index(old)
    return min(levels[place], now) if place < len(levels) else now


def _require_still_met(before: Realm, after: Realm) -> None:
    if needer := next(_unmet(before, after), ""):
        raise Refusal(f"{needer} needs what would be given up. Choose something else to retrain.")


def _unmet(before: Realm, after: Realm) -> Iterator[str]:
    """The feats and the standing structures whose needs are met before the change, and not after it."""
    level = before.kingdom.level
    for taken in _chosen_feats(after):
        feat = before.rules.feats[taken.feat]
        loses_skill = (
            feat.pick == "trained-skill" and taken.choice and not after.kingdom.rank(Skill(taken.choice)).steps
        )
        if loses_skill or (qualifies(before, feat, level) and not qualifies(after, feat, level)):
            yield feat_text(before, taken)
    if before.kingdom.ranks == after.kingdom.ranks:
        return
    for settlement in before.own_settlements():
        for key in dict.fromkeys([*(it.structure for it in settlement.buildings), *infrastructure(settlement)]):
            structure = structure_of(before, key)
            if _has_rank_for(before, structure) and not _has_rank_for(after, structure):
                yield f"The {structure.name} in {settlement.name}"


def _has_rank_for(realm: Realm, structure: Structure) -> bool:
    return any(
        realm.kingdom.rank(skill).steps >= needed_rank(realm, structure.rank).steps for skill in structure.skills
    )


@call("retrain", "the swap is made")
def _swap(game: Game, scene: Scene, _: str) -> None:
    swap = scene.the(Exchange)
    if swap.key == "skill":
        for skill, by in ((Skill(swap.old), -1), (Skill(swap.new), 1)):
            set_rank(game, skill, _moved(game, skill, by), scene.source)
        return
    feats = game.kingdom.progress.feats
    place = feats.index(TakenFeat(swap.old, swap.pick))
    feats.append(feats.pop(place))  # `remove_feat` takes the latest copy
    remove_feat(game, swap.old, scene.source)
    grant_feat(game, swap.new, scene.source)
    feats.insert(place, feats.pop())  # its place tells at which level it counts as taken
