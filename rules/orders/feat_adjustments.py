"""What feats change about an activity, other than its check."""

from rules.base.terms import Degree
from rules.checks.modifier_sources import ACTIVITY_PHASE
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.feat_benefits import has_feat, perks
from rules.engine.gains_and_losses import move_track
from rules.engine.milestones import record_deed
from rules.engine.tracks import endure_anarchy
from rules.model.turn import Phase
from rules.orders.order import Plan


def apply_feats(realm: Realm, plan: Plan) -> None:
    for perk in perks(realm).held.values():
        for skill, stand_in in perk.stand_ins.items():
            if skill in plan.skills:
                rank = plan.skills[skill]
                plan.skills[stand_in] = min(rank, plan.skills.get(stand_in, rank), key=lambda rank: rank.steps)
        if plan.activity.key in perk.costs:
            plan.rolled_cost, plan.cost["rp"] = "", perk.costs[plan.activity.key]


def after_activity(game: Game, plan: Plan, degree: Degree, unrest_before: int) -> None:
    if degree >= Degree.SUCCESS:
        record_deed(game, plan.activity.key)
    endure_anarchy(game, unrest_before)
    if (
        degree is Degree.CRITICAL_SUCCESS
        and plan.activity.step in ACTIVITY_PHASE
        and game.kingdom.turn.phase is Phase.ACTIVITIES
        and has_feat(game, "fame-and-fortune")
    ):
        move_track(game, "dice", 1, "Fame and Fortune")
