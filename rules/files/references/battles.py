"""Checks an imported battle, whose parts refer to one another by index."""

from collections.abc import Iterator

from rules.base.limits import MAX_FIGHTERS
from rules.battles.fight import ACTIONS_A_TURN
from rules.battles.gm_actions import MOST_MAGIC
from rules.core.realm import Realm
from rules.house.key_paths import Mistakes
from rules.model.battle_record import Acted, Battered, Became, Marked
from rules.model.battles import Battle, Fighter, Setup

MOST_HP = 1000


def battle_mistakes(battle: Battle, realm: Realm) -> Mistakes:
    fighters = battle.fighters
    if len({fighter.enemy for fighter in fighters}) < 2 or len(fighters) > MAX_FIGHTERS:
        yield f"a battle has an army on each side, and {MAX_FIGHTERS} at most."
    elif len({fighter.army for fighter in fighters}) < len(fighters):
        yield "it has the same army twice."
    elif not all(index is None or 0 <= index < len(held) for index, held in _indexes(battle)):
        yield "it refers to an army or a fortification that isn't in it."
    elif not all(_is_engaged_soundly(battle, index) for index in range(len(fighters))):
        yield "an engagement must be between two enemies, and listed once by each."
    if not (0 <= battle.actions_left <= ACTIONS_A_TURN and min(battle.turn, *(it.hp for it in battle.forts), 0) == 0):
        yield "its count of turns or actions, or a fortification's HP, is out of range."
    if not all(map(_is_in_range, fighters)):
        yield "an army in it has HP, shots, potions or a condition out of range."
    moves = (beat.move for beat in (*battle.record, *battle.last_record) if isinstance(beat, Acted))
    named = {key for fighter in fighters for key in fighter.profile.actions} | {move.action for move in moves}
    if not named <= realm.rules.battles.actions.keys():
        yield "it has a war action that its rules don't."


def setup_mistakes(setup: Setup, realm: Realm) -> Mistakes:
    if not set(setup.features) <= realm.rules.battles.features.keys():
        yield "it has terrain, light or weather that its rules don't."
    if not all(0 <= bonus <= MOST_MAGIC for bonus in (setup.magic, setup.enemy_magic)):
        yield f"great magic's bonus runs from 0 to {MOST_MAGIC}."


def _indexes(battle: Battle) -> Iterator[tuple[int | None, range]]:
    armies, forts = range(len(battle.fighters)), range(len(battle.forts))
    for fighter in battle.fighters:
        yield fighter.fort, forts
        yield from ((other, armies) for other in (*fighter.engaged, *(mark.against for mark in fighter.marks)))
    for beat in (*battle.record, *battle.last_record):
        yield beat.army, armies
        match beat:
            case Acted(move=move):
                yield move.target, forts if move.variant == "fort" else armies
                yield move.ally, armies
            case Marked(against=other) | Became(other=other):
                yield other, armies
            case Battered(fort=fort):
                yield fort, forts


def _is_engaged_soundly(battle: Battle, index: int) -> bool:
    fighter = battle.fighters[index]
    others = (battle.fighters[other] for other in fighter.engaged)
    return all(other.enemy != fighter.enemy and other.engaged.count(index) == 1 for other in others)


def _is_in_range(fighter: Fighter) -> bool:
    profile = fighter.profile
    whole, bloodied = ((it.melee is None, it.ranged is None) for it in (profile.whole, profile.bloodied))
    counts = (fighter.shots, fighter.shaken, fighter.weary, fighter.mired, fighter.potions)
    return whole == bloodied and 0 <= fighter.hp <= profile.max_hp <= MOST_HP and min(counts) >= 0
