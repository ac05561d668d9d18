"""The legal moves as a commander is offered them, and as they type them."""

from functools import partial
from typing import NamedTuple

import msgspec

from rules.base.name_matching import match
from rules.base.refusal import Refusal
from rules.base.wording import abridged, counted
from rules.battles.actions import why_not
from rules.battles.commander import best_move, success_chance
from rules.battles.fight import RETREAT, Fight
from rules.battles.moves import chances, is_maneuver, legal_moves, moves_of
from rules.battles.record_text import move_text
from rules.checks.chance_text import whole_percent
from rules.core.decisions import Option
from rules.model.battle_record import Move

_NAME_ON_A_BUTTON = 16


class RankedMoves(NamedTuple):
    leading: list[Move]  # the best way to take each war action, with the bot's own choice first
    others: list[Move]
    has_advice: bool  # whether the bot would take the first, rather than end the turn


def ranked_moves(fight: Fight) -> RankedMoves:
    advised = best_move(fight)
    leading: dict[str, Move] = {}
    others = []
    for move in _best_first(fight, legal_moves(fight), advised):
        if is_at_the_defeated(fight, move) or leading.setdefault(move.action, move) != move:
            others.append(move)
    order = list(fight.rules.actions)
    return RankedMoves(
        sorted(leading.values(), key=lambda move: (move != advised, order.index(move.action))),
        sorted(others, key=lambda move: order.index(move.action)),
        advised is not None,
    )


def ways_to_take(fight: Fight, key: str) -> list[Move]:
    """The legal ones, best first."""
    return _best_first(fight, moves_of(fight, key), best_move(fight))


def move_option(fight: Fight, move: Move) -> Option:
    """Its hint has its chance of a success or better, what that gives, and whatever it costs beyond one action."""
    action, actor = fight.rules.actions[move.action], fight.actor
    chance = whole_percent(success_chance(fight, move)) if chances(fight, move) else ""
    leaves = move.action == RETREAT and actor.distant
    hints = {
        f"{chance} {action.gist}".strip(): not leaves,
        counted(action.cost, "action") if action.cost else "free": action.cost != 1,
        "gives up its walls": actor.fort is not None and (is_maneuver(action) or move.action == RETREAT),
        "leaves the battle": leaves,
        "already defeated": is_at_the_defeated(fight, move),
    }
    hint = " · ".join(text for text, applies in hints.items() if applies)
    return Option(move_code(move), move_text(fight.battle, fight.rules.actions, move), hint)


def button_label(fight: Fight, move: Move) -> str:
    """Long names give way, so that a phone doesn't cut the chance off."""
    text = move_text(fight.battle, fight.rules.actions, move, partial(abridged, limit=_NAME_ON_A_BUTTON))
    return f"{text} · {move_option(fight, move).hint}"


def move_code(move: Move) -> str:
    """For a control's id, or a suggestion's value."""
    return ".".join("" if part is None else str(part) for part in (move.action, move.target, move.variant, move.ally))


def move_from_code(code: str) -> Move:
    parts = zip(("action", "target", "variant", "ally"), code.split("."), strict=False)
    try:
        return msgspec.convert({name: text for name, text in parts if text}, Move, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal("That is no war action. `/battle show` has those that are open now.") from error


def target_name(fight: Fight, move: Move) -> str:
    if move.target is None:
        return ""
    return (fight.battle.forts if move.variant == "fort" else fight.fighters)[move.target].name


def typed_move(fight: Fight, key: str, target: str) -> Move:
    """`target` is a move's code or a name. Where that leaves a choice, such as melee or ranged, it is the best."""
    if not (ways := ways_to_take(fight, key)):
        raise Refusal(why_not(fight, key))
    if not target or (len(ways) == 1 and ways[0].target is None):
        return ways[0]
    if coded := [move for move in ways if move_code(move) == target]:
        return coded[0]
    everyone = [it.name for it in fight.fighters] + [it.name for it in fight.battle.forts]
    name = match(target, {it: it for it in everyone}, "army or fortification in this battle")
    if named := [move for move in ways if target_name(fight, move) == name]:
        return named[0]
    raise Refusal(why_not(fight, key))


def _best_first(fight: Fight, moves: list[Move], advised: Move | None) -> list[Move]:
    def rank(move: Move) -> tuple[bool, bool, bool, float]:
        is_aimed_afar = move.target not in fight.actor.engaged or move.variant == "fort"
        return move != advised, is_at_the_defeated(fight, move), is_aimed_afar, -success_chance(fight, move)

    return sorted(moves, key=rank)


def is_at_the_defeated(fight: Fight, move: Move) -> bool:
    is_attack = fight.rules.actions[move.action].check == "attack" and move.variant != "fort"
    return is_attack and move.target is not None and not fight.fighters[move.target].hp
