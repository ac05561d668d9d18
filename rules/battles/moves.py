"""What the army whose turn it is may do, and the chances of each move."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Literal

from rules.base.terms import Degree
from rules.battles.fight import ACTIONS_A_TURN, DISENGAGE, FALSE_RETREAT, RALLY, RETREAT, Fight
from rules.battles.figures import bonus_and_dc, holders, is_outflanked, is_pinned, is_undetected, value_of
from rules.book.battles import Aim, WarAction
from rules.checks.totals import Chances, plain_chances
from rules.model.battle_record import Move
from rules.model.battles import Fighter

MOST_ENGAGED = 4
UNDETECTED_DC = 11
Bar = Literal["", "unknown", "cost", "routed", "pinned"]


def legal_moves(fight: Fight) -> list[Move]:
    return [move for key in fight.actor.profile.actions for move in moves_of(fight, key)]


def moves_of(fight: Fight, key: str) -> list[Move]:
    """The legal ways to take one war action."""
    if fight.battle.outcome or bar_on(fight, key):
        return []
    action = fight.rules.actions[key]
    return _AIMS[action.aim](fight, key, action)


def bar_on(fight: Fight, key: str) -> Bar:
    """What rules this war action out, whatever its target."""
    actor = fight.actor
    if key not in actor.profile.actions:
        return "unknown"
    action = fight.rules.actions[key]
    if action.cost > fight.battle.actions_left:
        return "cost"
    if (is_maneuver(action) or key == RETREAT) and is_pinned(actor):
        return "pinned"
    if actor.routed and not is_cornered(fight, actor):
        is_stuck = holders(fight, actor) or is_pinned(actor)
        return "" if key in ((DISENGAGE, RALLY) if is_stuck else (RETREAT,)) else "routed"
    return ""


def chances(fight: Fight, move: Move) -> Chances:
    """By degree, of its first check, or empty if it has none. A Strike that finds no target counts as a failure."""
    action = fight.rules.actions[move.action]
    if not action.check:
        return ()
    bonus, dc = bonus_and_dc(fight, fight.up, action, move)
    return _chances(bonus - dc, needs_to_find(fight, move))


def needs_to_find(fight: Fight, move: Move) -> bool:
    """Whether it is a Strike at an undetected army."""
    return move.variant == "ranged" and is_undetected(fight.fighters[target_of(move)], fight.actor)


def target_of(move: Move) -> int:
    assert move.target is not None
    return move.target


def is_maneuver(action: WarAction) -> bool:
    return action.maneuver or action.check == "maneuver"


def is_cornered(fight: Fight, fighter: Fighter) -> bool:
    """Whether a rout leaves it free to act, by the table's setting."""
    return fight.rules.cornered_armies_fight and bool(holders(fight, fighter))


def can_engage(fight: Fight, fighter: Fighter, target: Fighter) -> bool:
    """`fighter` may be fortified, since a Maneuver action ends that."""
    return target.fort is None and max(len(holders(fight, fighter)), len(holders(fight, target))) < MOST_ENGAGED


def standing_foes(fight: Fight, index: int) -> list[int]:
    return [foe for foe in fight.foes[index] if fight.fighters[foe].is_standing]


@lru_cache(maxsize=256)
def _chances(margin: int, must_find: bool) -> Chances:
    if not must_find:
        return plain_chances(margin)
    found = (21 - UNDETECTED_DC) / 20
    halved = [chance * found for chance in plain_chances(margin)]
    halved[Degree.FAILURE] += 1 - found
    return tuple(halved)


def _at_an_enemy(fight: Fight, key: str, _: WarAction) -> list[Move]:
    return [Move(key, foe) for foe in standing_foes(fight, fight.up)]


def _at_a_holder(fight: Fight, key: str, _: WarAction) -> list[Move]:
    return [Move(key, foe) for foe in holders(fight, fight.actor)]


def _army_strikes(fight: Fight, key: str, action: WarAction) -> list[Move]:
    actor, fighters = fight.actor, fight.fighters
    moves = []
    if actor.profile.whole.melee and "melee" in action.strikes:
        moves += [Move(key, foe) for foe in actor.engaged]
    if _can_shoot(actor, action):
        moves += [Move(key, foe, "ranged") for foe in fight.foes[fight.up] if not fighters[foe].gone]
    if "engines" in actor.profile.knacks:
        return [move for move in moves if not holders(fight, fighters[target_of(move)])]
    return moves


def _fort_strikes(fight: Fight, key: str, action: WarAction) -> list[Move]:
    actor, forts = fight.actor, fight.battle.forts
    if not (forts and _can_shoot(actor, action)):
        return []
    if not (fight.rules.anyone_can_batter or "engines" in actor.profile.knacks):
        return []
    return [Move(key, index, "fort") for index, fort in enumerate(forts) if fort.hp and fort.enemy != actor.enemy]


def _can_shoot(actor: Fighter, action: WarAction) -> bool:
    return actor.shots >= action.shots and actor.profile.whole.ranged is not None and "ranged" in action.strikes


def _strikes(fight: Fight, key: str, action: WarAction) -> list[Move]:
    return _army_strikes(fight, key, action) + _fort_strikes(fight, key, action)


def _strikes_at_the_outflanked(fight: Fight, key: str, action: WarAction) -> list[Move]:
    return [
        move
        for move in _army_strikes(fight, key, action)
        if not (target := fight.fighters[target_of(move)]).distant
        and is_outflanked(target, fight.up, melee=not move.variant)
    ]


def _approaches(fight: Fight, key: str, _: WarAction) -> list[Move]:
    actor, moves = fight.actor, []
    for foe in standing_foes(fight, fight.up):
        if foe in actor.engaged:
            continue
        target = fight.fighters[foe]
        engages = can_engage(fight, actor, target)
        if engages or actor.distant or target.distant:
            moves.append(Move(key, foe))
        if engages and "reckless" in actor.profile.knacks and not actor.reckless:
            moves.append(Move(key, foe, "reckless"))
    return moves


def _within_reach(fight: Fight) -> list[int]:
    """The near enemies that an army could engage, if it is near and engaged with nobody."""
    actor, fighters = fight.actor, fight.fighters
    if actor.distant or holders(fight, actor):
        return []
    foes = standing_foes(fight, fight.up)
    return [foe for foe in foes if not fighters[foe].distant and can_engage(fight, actor, fighters[foe])]


def _flanks(fight: Fight, key: str, _: WarAction) -> list[Move]:
    return [move for foe in _within_reach(fight) for move in (Move(key, foe), Move(key, foe, "stay-back"))]


def _rallies(fight: Fight, key: str, action: WarAction) -> list[Move]:
    actor = fight.actor
    is_of_use = actor.routed or value_of(actor, "shaken") or FALSE_RETREAT in actor.profile.actions
    return _at_an_enemy(fight, key, action) if is_of_use else []


def _retreats(fight: Fight, key: str, _: WarAction) -> list[Move]:
    return [] if holders(fight, fight.actor) else [Move(key)]


def _allies(fight: Fight) -> list[tuple[int, Fighter]]:
    friends = ((index, fight.fighters[index]) for index in fight.friends[fight.up])
    return [(index, ally) for index, ally in friends if index != fight.up and not ally.gone]


def _patients(fight: Fight, key: str, _: WarAction) -> list[Move]:
    return [Move(key, index) for index, ally in _allies(fight) if ally.hp < ally.profile.max_hp and not ally.treated]


def _reliefs(fight: Fight, key: str, _: WarAction) -> list[Move]:
    flanked = [index for index, ally in _allies(fight) if any(mark.kind == "outflanked" for mark in ally.marks)]
    return [Move(key, foe, ally=ally) for ally in flanked for foe in standing_foes(fight, fight.up)]


def _is_opening(fight: Fight) -> bool:
    """Whether the army has yet to act in the first round, ahead of every enemy, and is free to pick its ground."""
    actor = fight.actor
    if fight.battle.round > 1 or fight.battle.actions_left < ACTIONS_A_TURN:
        return False
    is_placed = actor.engaged or actor.distant or actor.fort is not None or is_pinned(actor)
    return not is_placed and all(foe > fight.up for foe in standing_foes(fight, fight.up))


def _ambushes(fight: Fight, key: str, _: WarAction) -> list[Move]:
    return [Move(key, foe) for foe in _within_reach(fight)] if _is_opening(fight) else []


_AIMS: Mapping[Aim, Callable[[Fight, str, WarAction], list[Move]]] = {
    "enemy": _at_an_enemy,
    "strike": _strikes,
    "army-strike": _army_strikes,
    "outflanked": _strikes_at_the_outflanked,
    "fortification": _fort_strikes,
    "approach": _approaches,
    "flank": _flanks,
    "holder": _at_a_holder,
    "rally": _rallies,
    "retreat": _retreats,
    "patient": _patients,
    "relief": _reliefs,
    "ambush": _ambushes,
    "salvo": lambda fight, key, _: [Move(key)] if _is_opening(fight) else [],
    "nobody": lambda fight, key, _: [Move(key)],
    "reaction": lambda fight, key, _: [],
}
