"""Initiative, turns, rounds and the end of a battle. Each function goes on until an army has a choice to make."""

from rules.base.dice import Roller
from rules.base.terms import Degree
from rules.battles.changes import adjust, rout, rout_if_broken
from rules.battles.fight import ACTIONS_A_TURN, RETREAT, BattleRules, Fight
from rules.battles.figures import is_bloodied, is_pinned, morale_bonus, morale_dc, scouting_bonus, totals_of
from rules.battles.moves import legal_moves, moves_of, standing_foes
from rules.battles.war_actions import after_morale_success, roll, take_war_action
from rules.model.battle_record import Became, Move
from rules.model.battles import Battle, Outcome


def begin(battle: Battle, rules: BattleRules, roller: Roller) -> Fight:
    """Rolls initiative for a battle from `muster`, and puts its armies in that order."""
    for fighter in battle.fighters:
        bonus = scouting_bonus(fighter, fighter.edge) + totals_of(fighter).extras.get("initiative", 0)
        fighter.initiative = roller(20) + bonus
    battle.fighters.sort(key=lambda fighter: (-fighter.initiative, not fighter.enemy))
    fight = Fight(battle, rules, roller)
    for index in range(len(battle.fighters)):
        rout_if_broken(fight, index)
    go_on(fight)
    return fight


def play_move(fight: Fight, move: Move) -> None:
    """The move must be one of `legal_moves`."""
    take_war_action(fight, move)
    go_on(fight)


def end_army_turn(fight: Fight) -> None:
    fight.battle.actions_left = 0
    fight.battle.moves += 1
    go_on(fight)


def go_on(fight: Fight) -> None:
    battle = fight.battle
    while not _is_decided(fight):
        actor = fight.actor
        if not (battle.actions_left and actor.is_standing) or battle.round < actor.first_round:
            _next_turn(fight)
        elif actor.routed and (retreat := moves_of(fight, RETREAT)):
            take_war_action(fight, retreat[0])
        elif (actor.routed or is_pinned(actor)) and not legal_moves(fight):  # any other army can Guard
            _next_turn(fight)
        else:
            return


def _is_decided(fight: Fight) -> bool:
    if fight.battle.outcome:
        return True
    ours = theirs = False
    for fighter in fight.fighters:
        if fighter.hp and not (fighter.routed or fighter.gone):
            if fighter.enemy:
                theirs = True
            else:
                ours = True
    if not (ours and theirs):
        fight.battle.outcome = Outcome.VICTORY if ours else Outcome.DEFEAT if theirs else Outcome.DRAW
    return not (ours and theirs)


def _next_turn(fight: Fight) -> None:
    battle = fight.battle
    if fight.up == len(fight.fighters) - 1:
        _check_for_routs(fight)
        if _is_decided(fight) or _is_called_off(fight):
            return
        battle.last_record, battle.record = battle.record, []
    battle.turn += 1
    fight.up = battle.up
    battle.actions_left, battle.attacked, battle.ambushed = ACTIONS_A_TURN, (), None
    fight.actor.reacted = False
    for fighter in fight.fighters:
        if fighter.marks:
            fighter.marks = tuple(mark for mark in fighter.marks if mark.last_turn >= battle.turn)


def _is_called_off(fight: Fight) -> bool:
    battle = fight.battle
    if battle.round - battle.last_blood >= fight.rules.stall_rounds:
        battle.outcome, battle.ending = Outcome.DRAW, "stall"
    elif battle.round >= fight.rules.most_rounds:
        battle.outcome, battle.ending = Outcome.DRAW, "time"
    return battle.outcome is not None


def _check_for_routs(fight: Fight) -> None:
    fighters = fight.fighters
    dcs = {
        index: max(morale_dc(fighters[foe]) for foe in standing_foes(fight, index))
        for index, it in enumerate(fighters)
        if is_bloodied(it) and it.is_standing and not (it.routed or it.steadfast)
    }
    for index, dc in dcs.items():
        degree = roll(fight, index, "rout", fight.roller(20), morale_bonus(fighters[index], "rout"), dc)
        if degree is Degree.CRITICAL_SUCCESS:
            fighters[index].steadfast = True
            fight.note(Became(index, "steadfast"))
        elif degree is Degree.FAILURE:
            adjust(fight, index, "shaken", 1)
        elif degree is Degree.CRITICAL_FAILURE:
            rout(fight, index)
        if degree >= Degree.SUCCESS:
            after_morale_success(fight, index)
