"""The bot as a commander. It picks among the engine's legal moves by their chances, one move at a time.

The odds play hundreds of battles with it, so it asks only about the war actions that could be of use just now. A move's
worth is the share of an enemy's remaining HP that it can be expected to take, which makes it finish off the weak.
"""

from collections.abc import Callable, Iterable

from rules.base.terms import Degree
from rules.battles.changes import armies_inside
from rules.battles.fight import DISENGAGE, GUARD, RALLY, Fight
from rules.battles.figures import has_mark, is_bloodied, value_of
from rules.battles.moves import chances, moves_of, standing_foes, target_of
from rules.battles.turns import end_army_turn, play_move
from rules.book.battles import Damage, WarAction
from rules.model.battle_record import Move

_ADVANCE, _AMBUSH, _MEDICINE, _TAUNT = "advance", "ambush", "battlefield-medicine", "taunt"
_WALL_SHARE = 0.5  # of an army's worth that lies in the fortification around it
_POOR_ATTACK = 0.05  # worth less than a Guard or a Taunt that is likely to succeed
_SHAKEN_TO_RALLY = 2


def best_move(fight: Fight) -> Move | None:
    """For the army whose turn it is. With None, it does best to end its turn."""
    actor = fight.actor
    if actor.routed and (way_out := _likeliest(fight, moves_of(fight, RALLY) or moves_of(fight, DISENGAGE))):
        return way_out
    if _AMBUSH in actor.profile.actions and actor.profile.whole.melee and (traps := moves_of(fight, _AMBUSH)):
        return min(traps, key=lambda move: fight.fighters[target_of(move)].hp)
    attack, worth = _best_attack(fight)
    if worth >= _POOR_ATTACK and not (fight.battle.attacked and _needs_to_rally(fight)):
        return attack
    if _needs_to_rally(fight) and (rally := _likeliest(fight, moves_of(fight, RALLY))):
        return rally
    if not attack and (approach := _approach(fight)):
        return approach
    return _support(fight) or attack


def play_out(fight: Fight, choose: Callable[[Fight], Move | None] = best_move) -> None:
    """Plays both sides until the battle has an outcome."""
    while not fight.battle.outcome:
        if move := choose(fight):
            play_move(fight, move)
        else:
            end_army_turn(fight)


def success_chance(fight: Fight, move: Move) -> float:
    by_degree = chances(fight, move)
    return by_degree[Degree.SUCCESS] + by_degree[Degree.CRITICAL_SUCCESS] if by_degree else 1


def _likeliest(fight: Fight, moves: Iterable[Move]) -> Move | None:
    return max(moves, key=lambda move: success_chance(fight, move), default=None)


def _best_attack(fight: Fight) -> tuple[Move | None, float]:
    """With its worth for each action that it costs. It never strikes the defeated."""
    best, most, actions = None, 0.0, fight.rules.actions
    for key in fight.actor.profile.actions:
        action = actions[key]
        if action.check != "attack" or not (moves := moves_of(fight, key)):
            continue
        damages = _damages(action)
        for move in moves:
            hp, stake = _stake(fight, move)
            if not hp:
                continue
            expected = 0.0
            for chance, damage in zip(chances(fight, move), damages, strict=True):
                expected += chance * (damage if damage < hp else hp)
            if (worth := stake * expected / hp / action.cost) > most:
                best, most = move, worth
    return best, most


def _damages(action: WarAction) -> list[int]:
    """By degree."""
    return [sum(step.amount for step in steps if isinstance(step, Damage)) if steps else 0 for steps in action.steps]


def _stake(fight: Fight, move: Move) -> tuple[int, float]:
    """The target's HP, and what taking all of them is worth."""
    target = target_of(move)
    if move.variant == "fort":
        sheltered = sum(fight.fighters[inside].is_standing for inside in armies_inside(fight, target))
        return fight.battle.forts[target].hp, _WALL_SHARE * sheltered
    fighter = fight.fighters[target]
    return fighter.hp, 0.1 if fighter.routed else 1


def _needs_to_rally(fight: Fight) -> bool:
    return fight.actor.shaken >= _SHAKEN_TO_RALLY


def _approach(fight: Fight) -> Move | None:
    """Towards the enemy that is easiest to reach and to finish."""
    actor = fight.actor
    if not actor.profile.whole.melee or (actor.fort is not None and _should_hold_the_walls(fight)):
        return None

    def appeal(move: Move) -> float:
        hp, stake = _stake(fight, move)
        return success_chance(fight, move) * stake / hp

    return max((move for move in moves_of(fight, _ADVANCE) if not move.variant), key=appeal, default=None)


def _should_hold_the_walls(fight: Fight) -> bool:
    """A garrison with nothing to shoot comes out only to help an ally in the open, or if it is being shot at."""
    fighters = fight.fighters
    allies = (fighters[it] for it in fight.friends[fight.up])
    has_ally_outside = any(ally.is_standing and not ally.routed and ally.fort is None for ally in allies)
    foes = (fighters[foe] for foe in standing_foes(fight, fight.up))
    return not has_ally_outside and not any(foe.shots and foe.profile.whole.ranged for foe in foes)


def _support(fight: Fight) -> Move | None:
    """What to do with actions that no attack needs, if it is likelier to succeed than not."""
    actor, fighters = fight.actor, fight.fighters
    moves = moves_of(fight, _MEDICINE)
    for taunt in moves_of(fight, _TAUNT):
        if is_bloodied(target := fighters[target_of(taunt)]) and not value_of(target, "shaken"):
            moves.append(taunt)
    is_guarding = has_mark(actor, "guarded") or has_mark(actor, "shielded")
    if not moves and actor.fort is None and not is_guarding:  # a Guard would give up the fortification
        moves = [move for move in moves_of(fight, GUARD) if move.target is None or move.target in actor.engaged]
    move = _likeliest(fight, moves)
    return move if move and success_chance(fight, move) >= 0.5 else None
