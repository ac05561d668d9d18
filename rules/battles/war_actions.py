"""One war action, from its cost to its last consequence, with the reactions and potions that come by themselves."""

from collections.abc import Callable
from functools import lru_cache
from typing import Literal

from rules.base.terms import Degree
from rules.battles.changes import check_wounds, damage, flat_check, heal, unfortify
from rules.battles.fight import COUNTERATTACK, DISENGAGE, FALSE_RETREAT, Fight
from rules.battles.figures import (
    attacked_by,
    bonus_and_dc,
    has_mark,
    holders,
    is_melee_strike,
    is_outflanked,
    maneuver_bonus,
    morale_dc,
    totals_of,
)
from rules.battles.moves import UNDETECTED_DC, is_cornered, is_maneuver, needs_to_find, standing_foes, target_of
from rules.battles.steps import apply_steps, weakest
from rules.book.battles import WarAction
from rules.checks.totals import plain_chances, plain_degree
from rules.model.battle_record import Acted, Became, Move, Rolled
from rules.model.battles import Fighter

_degree = lru_cache(maxsize=4096)(plain_degree)


def take_war_action(fight: Fight, move: Move) -> None:
    """For the army whose turn it is. The move must be legal."""
    battle, index, actor = fight.battle, fight.up, fight.actor
    action = fight.rules.actions[move.action]
    battle.actions_left -= action.cost
    battle.moves += 1
    fight.note(Acted(index, move))
    if is_maneuver(action) and not _begin_maneuver(fight):
        fight.note(Became(index, "interrupted"))
    elif action.check == "attack":
        _attack(fight, action, move)
    elif move.action == DISENGAGE:
        _disengage(fight, action, move)
    elif not action.check:
        apply_steps(fight, index, move, action.success)
    else:
        if action.aim == "patient":
            fight.fighters[target_of(move)].treated = True
        degree = _resolve(fight, index, action, move, fight.action_die)
        if action.check == "morale" and degree >= Degree.SUCCESS:
            after_morale_success(fight, index)
    if actor.marks and action.check != "attack":
        actor.marks = tuple(mark for mark in actor.marks if mark.kind != "momentum")


def roll(
    fight: Fight, index: int, purpose: Literal["action", "rout", "flames"], die: int, bonus: int, dc: int
) -> Degree:
    degree = _degree(bonus - dc, die)
    fight.note(Rolled(index, purpose, die, bonus, dc, degree))
    return degree


def after_morale_success(fight: Fight, index: int) -> None:
    """False Retreat, at the likeliest enemy that it holds, or else that it can see, unless that would backfire."""
    fighter, fighters = fight.fighters[index], fight.fighters
    if not _can_react(fight, fighter, FALSE_RETREAT):
        return
    foes = [foe for foe in standing_foes(fight, index) if not is_outflanked(fighters[foe])]
    if not foes:
        return
    target = min(foes, key=lambda foe: (foe not in fighter.engaged, morale_dc(fighters[foe])))
    move = Move(FALSE_RETREAT, target)
    bonus, dc = bonus_and_dc(fight, index, fight.rules.actions[FALSE_RETREAT], move)
    backfires, _, *succeeds = plain_chances(bonus - dc)
    if sum(succeeds) > backfires:
        _react(fight, index, move)


def _resolve(fight: Fight, index: int, action: WarAction, move: Move, die: Callable[[], int]) -> Degree:
    degree = roll(fight, index, "action", die(), *bonus_and_dc(fight, index, action, move))
    apply_steps(fight, index, move, action.steps[degree])
    return degree


def _can_react(fight: Fight, fighter: Fighter, key: str) -> bool:
    if key not in fighter.profile.actions or fighter.reacted or has_mark(fighter, "no-reactions"):
        return False
    return not fighter.routed or is_cornered(fight, fighter)


def _react(fight: Fight, index: int, move: Move) -> None:
    fight.fighters[index].reacted = True
    fight.note(Acted(index, move))
    _resolve(fight, index, fight.rules.actions[move.action], move, lambda: fight.roller(20))
    check_wounds(fight)


def _begin_maneuver(fight: Fight) -> bool:
    """A potion, and then any Counterattacks. Returns whether the army can go on with its action."""
    index, actor = fight.up, fight.actor
    unfortify(fight, index)
    if actor.potions and actor.hp < actor.profile.max_hp:
        actor.potions -= 1
        fight.note(Became(index, "drank"))
        heal(fight, index, 1)
    was_routed = actor.routed
    for foe in holders(fight, actor):
        other = fight.fighters[foe]
        if _can_react(fight, other, COUNTERATTACK) and other.profile.whole.melee and not has_mark(other, "suppressed"):
            _react(fight, foe, Move(COUNTERATTACK, index))
            if not actor.hp or actor.routed != was_routed:
                return False
    return True


def _disengage(fight: Fight, action: WarAction, move: Move) -> None:
    index = fight.up
    others = [Move(DISENGAGE, foe) for foe in holders(fight, fight.actor) if foe != move.target]
    others.sort(key=lambda attempt: bonus_and_dc(fight, index, action, attempt)[1])
    is_free = False
    for attempt in (move, *others):
        if is_free:
            apply_steps(fight, index, attempt, action.success)
            continue
        degree = _resolve(fight, index, action, attempt, fight.action_die)
        if degree is Degree.CRITICAL_FAILURE:
            return
        is_free = degree is Degree.CRITICAL_SUCCESS


def _attack(fight: Fight, action: WarAction, move: Move) -> None:
    index = fight.up
    bonus, dc = bonus_and_dc(fight, index, action, move)
    _spend_on_attack(fight, action, move)
    if needs_to_find(fight, move) and not flat_check(fight, index, "undetected", UNDETECTED_DC):
        return
    degree = roll(fight, index, "action", fight.action_die(), bonus, dc)
    apply_steps(fight, index, move, action.steps[degree])
    if move.variant == "ranged" and degree >= Degree.SUCCESS:
        _after_ranged_hit(fight, target_of(move), degree)
    if fight.wounded:
        check_wounds(fight)


def _spend_on_attack(fight: Fight, action: WarAction, move: Move) -> None:
    """Its shots, and whatever helps only one attack."""
    battle, actor, aimed_at = fight.battle, fight.actor, attacked_by(move)
    battle.attacked += (aimed_at,)
    if move.variant:
        actor.shots -= action.shots
    if battle.ambushed == aimed_at:
        battle.ambushed = None
    if actor.marks:
        actor.marks = tuple(mark for mark in actor.marks if mark.kind != "momentum")
    if is_melee_strike(move) and (target := fight.fighters[aimed_at]).marks:
        target.marks = tuple(mark for mark in target.marks if mark.kind != "exposed")


def _after_ranged_hit(fight: Fight, index: int, degree: Degree) -> None:
    actor, target = fight.actor, fight.fighters[index]
    if "flaming-shot" in actor.profile.knacks and target.hp:
        dc = totals_of(actor).ranged_dc
        if roll(fight, index, "flames", fight.roller(20), maneuver_bonus(target), dc) <= Degree.FAILURE:
            damage(fight, index, 1)
    if "explosive-shot" in actor.profile.knacks and degree is Degree.CRITICAL_SUCCESS and not target.distant:
        nearby = [foe for foe in fight.foes[fight.up] if foe != index and not fight.fighters[foe].distant]
        for foe in weakest(fight, nearby)[:1]:
            damage(fight, foe, 1)
