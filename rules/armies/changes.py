"""The one way in which each part of an army changes. Lines about an enemy's figures are secret until it is fought."""

from rules.armies.figures import max_hp_of
from rules.core.game import Game
from rules.model.armies import Army, ArmyCondition

MAX_CONDITION = 100


def note_army(game: Game, army: Army, what: str, why: str) -> None:
    """`what` follows the army's name."""
    is_secret = (army.enemy and not (army.seen and army.fought)) or army.key in game.campaign.forces.for_hire
    game.note(f"{army.name} {what}", why, hexes=[army.hex], secret=is_secret)


def change_hp(game: Game, army: Army, by: int, why: str) -> None:
    """Within 0 and its maximum. It brings no flat check."""
    before, army.hp = army.hp, max(0, min(max_hp_of(game, army), army.hp + by))
    if army.hp != before:
        note_army(game, army, f"HP {before} → {army.hp}{', defeated' if army.defeated else ''}", why)


def set_condition(game: Game, army: Army, condition: ArmyCondition, value: int, why: str) -> None:
    """0 ends it."""
    before, after = army.condition(condition), max(0, min(value, MAX_CONDITION if condition.has_value else 1))
    if after == before:
        return
    if after:
        army.conditions[condition] = after
    else:
        del army.conditions[condition]
    if condition.has_value:
        note_army(game, army, f"{condition} {before} → {after}", why)
    else:
        note_army(game, army, f"is {condition}" if after else f"is no longer {condition}", why)


def shift_condition(game: Game, army: Army, condition: ArmyCondition, by: int, why: str) -> None:
    set_condition(game, army, condition, army.condition(condition) + by, why)


def end_garrison(game: Game, army: Army, why: str) -> None:
    if army.garrison:
        army.garrison = None
        note_army(game, army, "is no longer fortified", why)


def remove_army(game: Game, army: Army, what: str, why: str) -> None:
    """It is gone for good, with its gear. `what` follows its name: `is destroyed`."""
    del game.campaign.forces.armies[army.key]
    game.note(f"{army.name} {what}", why, hexes=[army.hex], secret=army.enemy and not army.seen)
