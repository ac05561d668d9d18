"""Each army takes one Army activity a turn, and an efficient one may take a second."""

from rules.base.refusal import Refusal
from rules.base.terms import Step
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.army_lookup import own_armies
from rules.derived.battle_lookup import is_in_battle
from rules.model.armies import Army, ArmyCondition
from rules.orders.order import Plan


def activities_taken(realm: Realm, army: Army) -> int:
    return sum(army.key in it.armies for it in realm.kingdom.turn.attempts if it.step is Step.ARMY)


def army_activities_left(realm: Realm, army: Army) -> int:
    taken = activities_taken(realm, army)
    return max(0, 1 - taken) + (ArmyCondition.EFFICIENT in army.conditions and taken < 2)


def ready_armies(realm: Realm) -> list[Army]:
    """The kingdom's armies that have an activity left, and no battle to keep them from it."""
    return [army for army in own_armies(realm) if army_activities_left(realm, army) and not is_in_battle(realm, army)]


def require_army_allowance(realm: Realm, army: Army) -> None:
    if not army_activities_left(realm, army):
        raise Refusal(f"{army.name} has used its Army activity. It gets another next turn.")


def spend_efficiency(game: Game, plan: Plan) -> None:
    """Call it once the attempt is recorded."""
    for key in plan.scene.armies:
        if activities_taken(game, army := game.campaign.forces.armies[key]) > 1:
            army.conditions.pop(ArmyCondition.EFFICIENT, None)
