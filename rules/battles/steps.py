"""Applies the typed steps in which `rules/data/battles.toml` writes each war action's results."""

from collections.abc import Callable, Mapping
from functools import partial

from rules.armies.figures import BREAKING_POINT
from rules.battles.changes import (
    adjust,
    armies_inside,
    batter,
    damage,
    engage,
    heal,
    impose,
    leave,
    part,
    rout,
    unfortify,
)
from rules.battles.fight import Fight
from rules.battles.figures import value_of
from rules.battles.moves import can_engage, target_of
from rules.book.battles import Adjust, Damage, Heal, Impose, Named, StepName, Steps, Until
from rules.model.battle_record import Became, Move, Shifted
from rules.model.battles import Mark


def apply_steps(fight: Fight, index: int, move: Move, steps: Steps) -> None:
    for step in steps:
        match step:
            case Damage() if move.variant == "fort":
                batter(fight, index, target_of(move), step.amount)
            case Damage():
                damage(fight, target_of(move), step.amount)
            case Named():
                _NAMED[step.name](fight, index, move)
            case Impose():
                _impose(fight, index, move, step)
            case Adjust():
                adjust(fight, index if step.on == "self" else target_of(move), step.condition, step.by)
            case Heal():
                heal(fight, target_of(move), step.amount)


def weakest(fight: Fight, indexes: list[int]) -> list[int]:
    """The undefeated ones, fewest HP first: the choice wherever an attack may pick more targets."""
    return sorted((it for it in indexes if fight.fighters[it].is_standing), key=lambda it: fight.fighters[it].hp)


def _impose(fight: Fight, index: int, move: Move, step: Impose) -> None:
    target = index if move.target is None or move.variant == "fort" else move.target
    bearer, other = (index, target) if step.on == "self" else (target, index)
    last_turn = _last_turn(fight, step.until, index, target)
    impose(fight, bearer, Mark(step.mark, last_turn, other, step.value, other if step.mutual else None))


def _last_turn(fight: Fight, until: Until, index: int, target: int) -> int:
    match until:
        case "next":
            return fight.next_turn_of(index) - 1
        case "targets-next":
            return fight.next_turn_of(target) - 1
        case "end-of-next":
            return fight.next_turn_of(index)
        case "this-turn":
            return fight.battle.turn


def _end_distance(fight: Fight, *indexes: int) -> bool:
    """Returns whether any was distant."""
    distant = [index for index in indexes if fight.fighters[index].distant]
    for index in distant:
        fight.fighters[index].distant = False
        fight.note(Became(index, "near"))
    return bool(distant)


def _engage(fight: Fight, index: int, move: Move) -> None:
    fighter = fight.fighters[index]
    if can_engage(fight, fighter, fight.fighters[target_of(move)]):
        engage(fight, index, target_of(move))
        fighter.reckless |= move.variant == "reckless"


def _close_in(fight: Fight, index: int, move: Move) -> None:
    if not _end_distance(fight, index, target_of(move)):
        _engage(fight, index, move)


def _charge(fight: Fight, index: int, move: Move) -> None:
    _end_distance(fight, index, target_of(move))
    _engage(fight, index, move)


def _flank_freely(fight: Fight, index: int, move: Move) -> None:
    if move.variant != "stay-back":
        _engage(fight, index, move)


def _ambush(fight: Fight, index: int, move: Move) -> None:
    _engage(fight, index, move)
    fight.battle.ambushed = move.target


def _break_free(fight: Fight, index: int, move: Move) -> None:
    part(fight, index, target_of(move))
    fight.note(Became(index, "disengaged", move.target))


def _retreat(fight: Fight, index: int, _: Move) -> None:
    fighter = fight.fighters[index]
    unfortify(fight, index)
    if fighter.distant:
        rout(fight, index)
        leave(fight, index, "fled")
        fight.note(Became(index, "fled"))
    else:
        part(fight, index, *fighter.engaged)
        fighter.distant = True
        fight.note(Became(index, "distant"))


def _rally(fight: Fight, index: int, _: Move) -> None:
    fighter = fight.fighters[index]
    if fighter.routed and value_of(fighter, "shaken") < BREAKING_POINT:
        fighter.routed = False
        fight.note(Became(index, "rallied"))


def _flounder(fight: Fight, index: int, _: Move) -> None:
    if not (fighter := fight.fighters[index]).mired:
        fighter.mired = 1
        fight.note(Shifted(index, "mired", 0, 1))


def _relieve(fight: Fight, _: int, move: Move, *, wholly: bool) -> None:
    assert move.ally is not None
    ally = fight.fighters[move.ally]
    kept = tuple(mark for mark in ally.marks if not (mark.kind == "outflanked" and (wholly or mark.by == move.target)))
    if kept != ally.marks:
        ally.marks = kept
        fight.note(Became(move.ally, "relieved", None if wholly else move.target))


def _shell_one(fight: Fight, index: int, move: Move) -> None:
    """It goes with 1 damage to the fortification. The second point fells it if it can, and otherwise hits an army."""
    fort = target_of(move)
    inside, hp = weakest(fight, armies_inside(fight, fort)), fight.battle.forts[fort].hp
    if inside and hp != 2:
        damage(fight, inside[0], 1)
    elif hp > 1:
        batter(fight, index, fort, 1)


def _shell_two(fight: Fight, _: int, move: Move) -> None:
    for inside in weakest(fight, armies_inside(fight, target_of(move)))[:2]:
        damage(fight, inside, 1)


_NAMED: Mapping[StepName, Callable[[Fight, int, Move], None]] = {
    "close-in": _close_in,
    "charge": _charge,
    "flank": _engage,
    "flank-freely": _flank_freely,
    "ambush": _ambush,
    "break-free": _break_free,
    "retreat": _retreat,
    "rally": _rally,
    "flounder": _flounder,
    "relieve": partial(_relieve, wholly=False),
    "relieve-all": partial(_relieve, wholly=True),
    "shell-one": _shell_one,
    "shell-two": _shell_two,
}
