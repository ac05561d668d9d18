"""The feats that reroll a check or soften its result."""

from msgspec.structs import replace

from rules.base.terms import SKILL_ABILITY, Degree
from rules.checks.check import PendingRoll, reroll
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.feat_benefits import has_feat
from rules.engine.once_a_turn import is_ready, use_if_ready
from rules.engine.payments import spend_rp
from rules.model.report import CheckResult

PULL_TOGETHER = "pull-together"
PULL_TOGETHER_DC = 11
PULL_TOGETHER_STRAIN = 5
FREE_AND_FAIR = "free-and-fair"
FAIR_REROLL_RP = 2


def pull_together_dc(realm: Realm) -> int:
    return PULL_TOGETHER_DC + realm.kingdom.progress.pull_together_strain


def ease_pull_together(game: Game) -> None:
    if game.kingdom.progress.pull_together_strain and is_ready(game, PULL_TOGETHER):
        before = pull_together_dc(game)
        game.kingdom.progress.pull_together_strain -= 1
        game.note_change("Pull Together's DC", before, pull_together_dc(game), "a turn without it")


def pull_together_label(realm: Realm, pending: PendingRoll, result: CheckResult) -> str:
    needed = result.degree is Degree.CRITICAL_FAILURE
    can_pass = needed and is_ready(realm, PULL_TOGETHER) and pull_together_dc(realm) <= 20
    return f"Pull Together (flat DC {pull_together_dc(realm)})" if can_pass else ""


def pull_together(game: Game, pending: PendingRoll, die: int) -> None:
    dc = pull_together_dc(game)
    use_if_ready(game, PULL_TOGETHER)
    game.kingdom.progress.pull_together_strain += PULL_TOGETHER_STRAIN
    if die >= dc:
        pending.at_least = Degree.FAILURE
    verdict = "passed" if die >= dc else "failed"
    pending.remarks.append(f"Pull Together {verdict} (d20 = {die} vs DC {dc}); its DC is now {pull_together_dc(game)}")


def fair_reroll_label(realm: Realm, pending: PendingRoll, result: CheckResult) -> str:
    if pending.fortune or result.degree >= Degree.SUCCESS or not has_feat(realm, FREE_AND_FAIR):
        return ""
    tags = pending.check.tags | {result.skill, SKILL_ABILITY[result.skill]}
    covered = any(modifier.applies_to(tags) for modifier in realm.rules.feats[FREE_AND_FAIR].modifiers)
    return f"Free and Fair reroll ({FAIR_REROLL_RP} RP)" if covered and realm.kingdom.rp >= FAIR_REROLL_RP else ""


def reroll_fairly(game: Game, pending: PendingRoll, die: int) -> None:
    name = game.rules.feats[FREE_AND_FAIR].name
    spend_rp(game, FAIR_REROLL_RP, f"a {name} reroll")
    pending.check = replace(pending.check, waived=FREE_AND_FAIR)
    reroll(pending, die, name)
