"""What happens to armies by itself: hunger, rest, levels, and the end of efficiency and of brief garrisons."""

from rules.armies.changes import change_hp, end_garrison, note_army, remove_army, set_condition, shift_condition
from rules.armies.figures import BREAKING_POINT, free_slots
from rules.armies.garrisons import check_garrison
from rules.base.wording import counted, listed
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.army_lookup import all_armies, level_of, own_armies
from rules.derived.battle_lookup import is_in_battle
from rules.engine.apply_effects import apply_effects
from rules.model.armies import Army, ArmyCondition
from rules.model.effects import Gain
from rules.model.report import ARMIES_STEP
from rules.model.scenes import Scene
from rules.orders.army_allowance import activities_taken

_FATIGUE = (ArmyCondition.SHAKEN, ArmyCondition.WEARY)
_DESERTION = (Gain("unrest", "1d4"), Gain("any-ruin"))


def would_desert(realm: Realm) -> list[Army]:
    """The armies that would disband if Consumption went unpaid."""
    return [army for army in own_armies(realm) if max(map(army.condition, _FATIGUE)) + 1 >= BREAKING_POINT]


def would_rest(realm: Realm, army: Army) -> bool:
    """Whether it would rest if the turn ended now."""
    return not (army.tired or activities_taken(realm, army))


def hunger_text(realm: Realm) -> str:
    """What unpaid Consumption would do to the armies. Empty if there are none."""
    leaving = listed((army.name for army in would_desert(realm)), most=3)
    text = "each army gains shaken 1 and weary 1" if own_armies(realm) else ""
    return f"{text}, and {leaving} would disband" if leaving else text


def leave_unpaid(game: Game) -> None:
    for army in own_armies(game):
        army.tired = True
        for condition in _FATIGUE:
            shift_condition(game, army, condition, 1, "Consumption went unpaid")
        if any(army.condition(condition) >= BREAKING_POINT for condition in _FATIGUE):
            remove_army(game, army, "disbands", f"unpaid, at shaken or weary {BREAKING_POINT}")
            apply_effects(game, _DESERTION, Scene(f"{army.name} disbands unpaid"))


def end_brief_garrisons(game: Game) -> None:
    for army in own_armies(game):
        if army.garrison and army.garrison.temporary and not is_in_battle(game, army):
            end_garrison(game, army, "its garrison lasted only until this turn")


def end_army_turn(game: Game, level_before: int) -> None:
    section, game.section = game.section, ARMIES_STEP
    for army in own_armies(game):
        if ArmyCondition.EFFICIENT in army.conditions:
            # Mired wins a tie, since rest doesn't lower it.
            worst = max((ArmyCondition.MIRED, ArmyCondition.WEARY, ArmyCondition.SHAKEN), key=army.condition)
            set_condition(game, army, ArmyCondition.EFFICIENT, 0, "the Army step is over")
            shift_condition(game, army, worst, -1, "its unused efficiency")
        if would_rest(game, army):
            for condition in _FATIGUE:
                shift_condition(game, army, condition, -1, "a turn of rest")
        army.tired = False
        if level_of(game, army) > level_before:
            slots = free_slots(game, army)
            why = f"with the kingdom; {counted(slots, 'free slot')} for Train Army" if slots else "with the kingdom"
            note_army(game, army, f"reaches level {level_of(game, army)}", why)
    game.section = section


def settle_armies(game: Game) -> None:
    """The rules that depend only on the state: garrisons need their places, and HP their maximum."""
    for army in all_armies(game):
        check_garrison(game, army)
        change_hp(game, army, 0, "its maximum has fallen")
