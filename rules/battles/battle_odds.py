"""How a battle is likely to go, from playing it many times with the bot in command of both sides."""

import random
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.armies.figures import max_hp_of
from rules.base.dice import Roller
from rules.base.limits import MAX_FIGHTERS
from rules.base.refusal import Refusal
from rules.base.structs import copied
from rules.battles.commander import play_out
from rules.battles.fight import BattleRules, Fight, rules_of_battle
from rules.battles.muster import fit_armies, has_two_sides, muster, profile_for, waters_of
from rules.battles.rosters import present
from rules.battles.turns import begin, go_on
from rules.core.realm import Realm
from rules.derived.army_lookup import own_armies, usual_level
from rules.model.armies import Army
from rules.model.battles import Battle, Outcome, PlannedBattle, Setup

SIMULATED = 200
_Opening = Callable[[Battle, BattleRules, Roller], Fight]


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
    assumed: Sequence[Army] = ()  # what stood in for the enemies whose figures are secret
    marching: Sequence[Army] = ()  # the kingdom's armies that were supposed to have come to the hex
    from_round: int = 0  # of a battle that is under way


def battle_odds(realm: Realm, hex_id: str, setup: Setup, *, for_gm: bool) -> BattleOdds:
    """Give it the reader's own view of the game. It is slow, so call it off the event loop."""
    gambit = next((it for it in realm.campaign.forces.gambits if it.hex == hex_id), None)
    plan, running = PlannedBattle(hex_id, setup, gambit), realm.campaign.battle
    if running and running.hex == hex_id and not running.outcome:
        return _odds_from(realm, plan, _set_up_anew(realm, running, setup), _resume)._replace(from_round=running.round)
    armies = fit_armies(realm, hex_id)
    marching = []
    if for_gm and all(army.enemy for army in armies):  # to balance an encounter before the players reach it
        marching = [army for army in own_armies(realm) if army.can_fight][: max(0, MAX_FIGHTERS - len(armies))]
    if not has_two_sides(armies := [*marching, *armies]):
        raise Refusal(f"There are no odds to give: each side needs an army that can fight in {realm.place(hex_id)}.")
    assumed = {it.key: _stand_in(realm, it) for it in armies if it.enemy and not (it.fought or for_gm)}
    start = muster(realm, plan, [assumed.get(army.key, army) for army in armies])
    return _odds_from(realm, plan, start, begin)._replace(assumed=list(assumed.values()), marching=marching)


def _odds_from(realm: Realm, plan: PlannedBattle, start: Battle, opening: _Opening) -> BattleOdds:
    ends = _simulated(realm, start, opening)
    chances = {outcome: sum(end.outcome is outcome for end in ends) / SIMULATED for outcome in Outcome}
    losses = []
    for fighter in start.fighters:
        left = [it.hp for end in ends for it in end.fighters if it.army == fighter.army]
        lost = max(0, fighter.hp - sum(left) / SIMULATED)
        losses.append(ArmyLosses(fighter.name, fighter.enemy, lost, left.count(0) / SIMULATED))
    return BattleOdds(plan, chances, losses, sum(end.round for end in ends) / SIMULATED)


def _simulated(realm: Realm, start: Battle, opening: _Opening) -> list[Battle]:
    """It has dice of its own, always seeded alike, so that asking again gives the same answer."""
    rules, chance, ends = rules_of_battle(realm.rules), random.Random(0).random, []
    for _ in range(SIMULATED):
        fight = opening(copied(start), rules, lambda faces: int(chance() * faces) + 1)
        play_out(fight)
        fight.battle.record, fight.battle.last_record = [], []
        ends.append(fight.battle)
    return ends


def _resume(battle: Battle, rules: BattleRules, roller: Roller) -> Fight:
    go_on(fight := Fight(battle, rules, roller))
    return fight


def _set_up_anew(realm: Realm, battle: Battle, setup: Setup) -> Battle:
    """A copy, in which the armies feel that terrain, weather and magic."""
    copy: Battle = copied(battle)
    for fighter, army in present(realm, copy):
        fighter.profile = profile_for(realm, army, setup, waters_of(realm, battle))
    return copy


def _stand_in(realm: Realm, enemy: Army) -> Army:
    """An unhurt basic army of its type, at the kingdom's level, from only what can be seen of it."""
    level = usual_level(realm)
    army = Army(enemy.key, enemy.name, enemy.type, enemy.hex, enemy=True, level=level, garrison=enemy.garrison)
    army.hp = max_hp_of(realm, army)
    return army
