"""How a battle is likely to go, from playing it many times with the bot in command of both sides."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from rules.armies.figures import max_hp_of
from rules.base.refusal import Refusal
from rules.base.structs import copied
from rules.battles.commander import play_out
from rules.battles.fight import rules_of_battle
from rules.battles.muster import fit_armies, has_two_sides, muster
from rules.battles.turns import begin
from rules.core.realm import Realm
from rules.derived.army_lookup import usual_level
from rules.model.armies import Army
from rules.model.battles import Battle, Outcome, PlannedBattle, Setup

SIMULATED = 200


class ArmyLosses(NamedTuple):
    name: str
    enemy: bool
    hp_lost: float  # on average
    defeated: float  # the chance that it ends the battle at 0 HP


class BattleOdds(NamedTuple):
    plan: PlannedBattle
    chances: dict[Outcome, float]
    losses: Sequence[ArmyLosses]
    rounds: float  # on average
    assumed: Sequence[Army]  # what stood in for the enemies whose figures are secret


def battle_odds(realm: Realm, hex_id: str, setup: Setup, *, for_gm: bool) -> BattleOdds:
    """Give it the reader's own view of the game. It is slow, so call it off the event loop."""
    if not has_two_sides(fit_armies(realm, hex_id)):
        raise Refusal(f"There are no odds to give: each side needs an army that can fight in {realm.place(hex_id)}.")
    gambit = next((it for it in realm.campaign.forces.gambits if it.hex == hex_id), None)
    plan, armies = PlannedBattle(hex_id, setup, gambit), fit_armies(realm, hex_id)
    assumed = {it.key: _stand_in(realm, it) for it in armies if it.enemy and not (it.fought or for_gm)}
    start = muster(realm, plan, [assumed.get(army.key, army) for army in armies])
    ends = simulated(realm, start)
    chances = {outcome: sum(end.outcome is outcome for end in ends) / SIMULATED for outcome in Outcome}
    losses = []
    for fighter in start.fighters:
        left = [it.hp for end in ends for it in end.fighters if it.army == fighter.army]
        lost = max(0, fighter.hp - sum(left) / SIMULATED)
        losses.append(ArmyLosses(fighter.name, fighter.enemy, lost, left.count(0) / SIMULATED))
    return BattleOdds(plan, chances, losses, sum(end.round for end in ends) / SIMULATED, list(assumed.values()))


def simulated(realm: Realm, start: Battle) -> list[Battle]:
    """It has dice of its own, always seeded alike, so that asking again gives the same answer."""
    rules, chance, ends = rules_of_battle(realm.rules), random.Random(0).random, []
    for _ in range(SIMULATED):
        fight = begin(copied(start), rules, lambda faces: int(chance() * faces) + 1)
        play_out(fight)
        fight.battle.record, fight.battle.last_record = [], []
        ends.append(fight.battle)
    return ends


def _stand_in(realm: Realm, enemy: Army) -> Army:
    """An unhurt basic army of its type, at the kingdom's level, from only what can be seen of it."""
    level = usual_level(realm)
    army = Army(enemy.key, enemy.name, enemy.type, enemy.hex, enemy=True, level=level, garrison=enemy.garrison)
    army.hp = max_hp_of(realm, army)
    return army
