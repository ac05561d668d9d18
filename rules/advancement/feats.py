"""Gaining and losing feats, and the skill, role or Ruins that some of them ask for."""

from itertools import permutations

from rules.advancement.recommended_picks import recommended_skills
from rules.base.terms import SKILL_ABILITY, Rank, Role, Ruin, Skill
from rules.book.advancement import Feat
from rules.checks.modifier_sources import vacancy_modifier
from rules.core.decisions import Option, ask, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.feat_benefits import picks_of
from rules.derived.leader_roles import is_vacant, leader_text
from rules.derived.skill_uses import with_uses
from rules.engine.held_modifiers import modifier_text
from rules.engine.tracks import roll_ruin_over
from rules.model.decisions import Decision
from rules.model.progress import TakenFeat
from rules.model.scenes import OfEntry, Scene

FEAT_PICK = "feat-pick"
_PROMPTS = {
    "role": "Which role brings no penalty while it is vacant?",
    "trained-skill": "Which skill is it for?",
    "untrained-skill": "Which skill becomes trained?",
    "thresholds": "Which Ruin's threshold rises by 2, and which stays as it is? The other two rise by 1.",
}


def feat_text(realm: Realm, taken: TakenFeat) -> str:
    """`Kingdom Assurance (Trade)`."""
    feat = realm.rules.feats.get(taken.feat)
    name = feat.name if feat else taken.feat
    return f"{name} ({taken.choice.capitalize()})" if taken.choice and " " not in taken.choice else name


def is_new(realm: Realm, feat: Feat) -> bool:
    """Whether taking the feat would add anything: the kingdom lacks it, or it repeats and has a pick left."""
    picks = picks_of(realm, feat.key)
    return (feat.repeatable or not picks) and (not feat.pick or len(_picks(realm, feat)) > picks.count(""))


def qualifies(realm: Realm, feat: Feat, level: int) -> bool:
    kingdom = realm.kingdom
    trained = {skill for skill, rank in kingdom.ranks.items() if rank.steps}
    return (
        feat.level <= level
        and trained.issuperset(feat.trained)
        and len(trained) >= feat.trained_skills
        and all(picks_of(realm, needed) for needed in feat.needs)
        and all(kingdom.scores[ability] >= score for ability, score in feat.scores.items())
    )


def set_rank(game: Game, skill: Skill, rank: Rank, why: str) -> None:
    game.note_change(skill.label, game.kingdom.rank(skill), rank, why)
    game.kingdom.ranks[skill] = rank


def move_threshold(game: Game, ruin: Ruin, by: int, why: str) -> None:
    track = game.kingdom.ruins[ruin]
    before, track.threshold = track.threshold, max(1, track.threshold + by)
    game.note_change(f"{ruin.label} threshold", before, track.threshold, why)
    roll_ruin_over(game, ruin)


def grant_feat(game: Game, key: str, why: str, *, guided: bool = True) -> None:
    """Checks no prerequisite. Unless `guided`, a feat that asks for a choice takes the recommended one."""
    feat = game.rules.feats[key]
    game.kingdom.progress.feats.append(TakenFeat(key))
    game.note(f"New feat, {feat.name}", f"{why}. {feat.summary}" if feat.summary else why)
    if feat.pick and guided:
        ask_pick(game, feat)
    elif picks := _picks(game, feat):
        _settle_pick(game, feat, picks[0].key)


def ask_pick(game: Game, feat: Feat, *, lasting: bool = True) -> None:
    scene = Scene(feat.name, about=OfEntry(feat.key))
    ask(game, Decision(FEAT_PICK, f"{feat.name}. {_PROMPTS[feat.pick]}", scene, lasting=lasting))


def remove_feat(game: Game, key: str, why: str) -> None:
    """Removes the feat's latest copy, and reverses what that copy's pick changed on the sheet."""
    feats, feat = game.kingdom.progress.feats, game.rules.feats.get(key)
    taken = feats.pop(max(index for index, taken in enumerate(feats) if taken.feat == key))
    game.note(f"Feat lost, {feat_text(game, taken)}", why)
    if not (feat and taken.choice):
        return
    if feat.pick == "thresholds":
        for ruin, rise in _threshold_rises(taken.choice).items():
            move_threshold(game, ruin, -rise, why)
    elif feat.pick == "untrained-skill" and game.kingdom.rank(Skill(taken.choice)) is Rank.TRAINED:
        set_rank(game, Skill(taken.choice), Rank.UNTRAINED, why)


def _picks(realm: Realm, feat: Feat) -> list[Option]:
    kingdom, taken = realm.kingdom, picks_of(realm, feat.key)
    if feat.pick == "role":
        roles = sorted(Role, key=lambda role: (role not in taken, not is_vacant(realm, role)))
        return [Option(role, leader_text(realm, role), _cover_text(realm, role)) for role in roles]
    if feat.pick == "thresholds":
        ruins = sorted(Ruin, key=lambda ruin: (-kingdom.ruins[ruin].points, ruin is Ruin.CORRUPTION))
        pairs = sorted(permutations(ruins, 2), key=lambda pair: (ruins.index(pair[0]), -ruins.index(pair[1])))
        return [Option(f"{most} {none}", f"{most.label} +2, {none.label} unchanged") for most, none in pairs]
    if not feat.pick:
        return []
    trained = feat.pick == "trained-skill"
    skills = [s for s in Skill if bool(kingdom.rank(s).steps) is trained and not (trained and s in taken)]
    return [
        Option(skill, skill.label, with_uses(realm, skill, SKILL_ABILITY[skill].label))
        for skill in recommended_skills(realm, skills)
    ]


def _cover_text(realm: Realm, role: Role) -> str:
    spared = f"spares {modifier_text(realm, vacancy_modifier(realm, role))}"
    return f"vacant now · {spared}" if is_vacant(realm, role) else spared


def _threshold_rises(choice: str) -> dict[Ruin, int]:
    most, none = choice.split()
    return {ruin: 2 if ruin == most else 1 for ruin in Ruin if ruin != none}


def _settle_pick(game: Game, feat: Feat, choice: str) -> None:
    feats = game.kingdom.progress.feats
    copies = [index for index, taken in enumerate(feats) if taken.feat == feat.key]
    feats[min(copies, key=lambda index: bool(feats[index].choice))] = TakenFeat(feat.key, str(choice))
    if feat.pick == "thresholds":
        for ruin, rise in _threshold_rises(choice).items():
            move_threshold(game, ruin, rise, feat.name)
    elif feat.pick == "untrained-skill":
        set_rank(game, Skill(choice), Rank.TRAINED, feat.name)
    else:
        game.note(f"{feat.name} covers {choice.capitalize()}")


def _pick_options(realm: Realm, decision: Decision) -> list[Option]:
    """A lasting decision makes a new feat's first pick. Any other decision changes a pick that was already made."""
    key = decision.scene.the(OfEntry).key
    feat, picks = realm.rules.feats.get(key), picks_of(realm, key)
    return _picks(realm, feat) if feat and ("" in picks if decision.lasting else picks) else []


@question(FEAT_PICK, _pick_options, votable=True)
def _answer_pick(game: Game, decision: Decision, key: str) -> None:
    _settle_pick(game, game.rules.feats[decision.scene.the(OfEntry).key], key)
