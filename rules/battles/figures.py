"""Bonuses and DCs as they stand in a battle.

Simulation runs these many thousands of times, so they stack plain numbers: of the circumstance modifiers, the best
bonus and the worst penalty count. `rules.battles.muster` has already stacked the status ones.
"""

from rules.armies.figures import BREAKING_POINT, FORTIFIED_BONUS, OUTFLANKED_PENALTY
from rules.battles.fight import DISENGAGE, FEINT, RALLY, Fight
from rules.book.battles import WarAction
from rules.model.armies import ArmyType
from rules.model.battle_record import Affliction, MarkKind, Move
from rules.model.battles import Fighter, Totals

CONCEALMENT = 2
ROUTED_PENALTY = 2
RECKLESS_BONUS, RECKLESS_PENALTY = 1, 2
COUNTER_BONUS = 2
ATTACK_PENALTY, PRESSED_PENALTY = 5, 4  # for each earlier attack in the turn
FORTIFICATION = -1  # as the target of an attack, in `Battle.attacked`
ALL_HIDDEN = 2  # of `Weather.cover` and `.murk`


def value_of(fighter: Fighter, condition: Affliction) -> int:
    """The highest of its lasting value and any passing ones."""
    value: int = getattr(fighter, condition)
    for mark in fighter.marks:
        if mark.kind == condition and mark.value > value:
            value = mark.value
    return value


def has_mark(fighter: Fighter, kind: MarkKind) -> bool:
    return any(mark.kind == kind for mark in fighter.marks)


def is_bloodied(fighter: Fighter) -> bool:
    """Whether its HP are at or below its Rout Threshold."""
    threshold = fighter.profile.rout_threshold
    return threshold is not None and fighter.hp <= threshold


def totals_of(fighter: Fighter) -> Totals:
    return fighter.profile.bloodied if is_bloodied(fighter) else fighter.profile.whole


def is_pinned(fighter: Fighter) -> bool:
    return fighter.pinned or value_of(fighter, "mired") >= BREAKING_POINT


def is_concealed(fighter: Fighter) -> bool:
    """From an army with no special senses."""
    return fighter.profile.weather.cover + fighter.distant >= ALL_HIDDEN


def is_undetected(fighter: Fighter, by: Fighter) -> bool:
    return fighter.distant and by.profile.weather.murk == ALL_HIDDEN


def holders(fight: Fight, fighter: Fighter) -> list[int]:
    """The enemies that it is engaged with. A defeated army holds nobody, and nobody holds it."""
    if not (fighter.engaged and fighter.hp):
        return []
    return [other for other in fighter.engaged if fight.fighters[other].hp]


def is_outflanked(fighter: Fighter, by: int | None = None, *, melee: bool = False) -> bool:
    """Against that army's attack or, with none, against everyone's."""
    for mark in fighter.marks:
        if (mark.kind == "outflanked" or (melee and mark.kind == "exposed")) and mark.against in (None, by):
            return True
    return is_pinned(fighter)


def armor_class(fighter: Fighter, against: int | None = None, *, melee: bool = False) -> int:
    item, bonus = 0 if fighter.fort is None else FORTIFIED_BONUS, fighter.profile.water
    for mark in fighter.marks:
        if mark.kind == "guarded" and mark.against in (None, against):
            item = max(item, mark.value)
        elif mark.kind == "shielded":
            bonus = max(bonus, mark.value)
    penalty = value_of(fighter, "weary")
    if fighter.reckless:
        penalty = max(penalty, RECKLESS_PENALTY)
    if is_outflanked(fighter, against, melee=melee):
        penalty = max(penalty, -OUTFLANKED_PENALTY)
    return totals_of(fighter).ac + item + bonus - penalty


def maneuver_dc(fighter: Fighter) -> int:
    return 10 + totals_of(fighter).maneuver + (CONCEALMENT if is_concealed(fighter) else 0) - _hindrance(fighter)


def maneuver_bonus(fighter: Fighter, use: str = "") -> int:
    totals, profile = totals_of(fighter), fighter.profile
    bonus = max(CONCEALMENT if is_concealed(fighter) else 0, profile.weather.maneuver_bonus, profile.magic)
    penalty = max(_hindrance(fighter), -profile.weather.maneuver_penalty)
    return totals.maneuver + totals.extras.get(use, 0) + bonus - penalty


def morale_dc(fighter: Fighter) -> int:
    return 10 + totals_of(fighter).morale - max(value_of(fighter, "shaken"), ROUTED_PENALTY if fighter.routed else 0)


def morale_bonus(fighter: Fighter, use: str = "") -> int:
    fortified = FORTIFIED_BONUS if use == RALLY and fighter.fort is not None else 0
    return morale_dc(fighter) - 10 + totals_of(fighter).extras.get(use, 0) + fortified + fighter.profile.magic


def scouting_bonus(fighter: Fighter, edge: int = 0) -> int:
    """`edge` is another circumstance bonus."""
    profile = fighter.profile
    return profile.scouting + profile.weather.scouting + max(profile.magic, edge)


def bonus_and_dc(fight: Fight, index: int, action: WarAction, move: Move) -> tuple[int, int]:
    """For a war action that has a check."""
    fighter = fight.fighters[index]
    assert move.target is not None
    if action.check == "attack":
        bonus = _attack_bonus(fight, index, action, move)
        if move.variant == "fort":
            return bonus, fight.battle.forts[move.target].ac
        return bonus, armor_class(fight.fighters[move.target], index, melee=is_melee_strike(move))
    target = fight.fighters[move.target]
    if action.check == "maneuver":
        grip = totals_of(target).extras.get("disengage-dc", 0) if move.action == DISENGAGE else 0
        return maneuver_bonus(fighter, move.action), maneuver_dc(target) + grip
    if action.check == "morale":
        return morale_bonus(fighter, move.action), morale_dc(target)
    assert action.dc is not None
    return scouting_bonus(fighter), action.dc


def is_melee_strike(move: Move) -> bool:
    """Of a move that is an attack."""
    return not move.variant and move.action != FEINT


def attacked_by(move: Move) -> int:
    return FORTIFICATION if move.variant == "fort" or move.target is None else move.target


def _hindrance(fighter: Fighter) -> int:
    return max(value_of(fighter, "weary"), value_of(fighter, "mired"))


def _attack_bonus(fight: Fight, index: int, action: WarAction, move: Move) -> int:
    fighter, aimed_at = fight.fighters[index], attacked_by(move)
    profile, totals = fighter.profile, totals_of(fighter)
    strike = totals.ranged if move.variant else totals.melee
    assert strike is not None
    total, is_far = strike.usual, fighter.distant
    bonus = max(profile.magic, RECKLESS_BONUS if fighter.reckless else 0)
    penalty = profile.weather.ranged if move.variant else 0
    if aimed_at != FORTIFICATION:
        target = fight.fighters[aimed_at]
        total, is_far = strike.against.get(target.profile.type, total), is_far or target.distant
        if profile.weather.murk + target.distant >= ALL_HIDDEN:
            penalty = min(penalty, -CONCEALMENT)
        if fight.rules.counters and _is_counter(fight, fighter, target):
            bonus = max(bonus, COUNTER_BONUS)
        for mark in fighter.marks:
            if mark.kind == "momentum" and mark.against != aimed_at:
                bonus = max(bonus, mark.value)
    if action.aim != "reaction":
        total += strike.ambush if fight.battle.ambushed == aimed_at else 0
        total -= _multiple_attack_penalty(fight, fighter, aimed_at)
    return total + bonus + penalty + (profile.weather.distance if is_far else 0)


def _multiple_attack_penalty(fight: Fight, fighter: Fighter, aimed_at: int) -> int:
    if not (earlier := fight.battle.attacked):
        return 0
    is_pressing = "pressure" in fighter.profile.knacks and earlier.count(aimed_at) == len(earlier)
    return len(earlier) * (PRESSED_PENALTY if is_pressing else ATTACK_PENALTY)


def _is_counter(fight: Fight, fighter: Fighter, target: Fighter) -> bool:
    return any(fight.rules.counters.get(kind) in _kinds(target) for kind in _kinds(fighter))


def _kinds(fighter: Fighter) -> tuple[str, ...]:
    profile = fighter.profile
    return (profile.type, "archers") if profile.whole.ranged and profile.type is not ArmyType.SIEGE else (profile.type,)
