"""The steps of Upkeep, which run by themselves as a turn opens."""

from rules.advancement.level_choices import ask_next_choice
from rules.armies.army_upkeep import end_brief_garrisons
from rules.core.game import Game
from rules.core.size import size_row
from rules.engine.apply_effects import apply_delayed
from rules.engine.tracks import change_fame, change_rp
from rules.leaders.succession import call_for_new_attempts
from rules.model.report import RESOURCES_STEP, UNREST_STEP
from rules.upkeep.consumption import gather_and_feed
from rules.upkeep.resources import resource_dice_parts
from rules.upkeep.sums import parts_text, total
from rules.upkeep.unrest import (
    HIGH_UNREST,
    adjust_unrest,
    ask_which_hex_is_lost,
    high_unrest_is_undecided,
    suffer_high_unrest,
)


def run_upkeep(game: Game) -> None:
    change_fame(game, 1, "a new turn")
    apply_delayed(game, "turn-start")
    end_brief_garrisons(game)
    call_for_new_attempts(game)
    ask_next_choice(game)
    game.section = UNREST_STEP
    adjust_unrest(game)
    if high_unrest_is_undecided(game):
        game.kingdom.turn.upkeep_waits = True
        game.note(
            "Upkeep waits", f"first choose whether to fight the rise in Unrest, since {HIGH_UNREST} or more is costly"
        )
    else:
        _finish_upkeep(game)


def resume_upkeep(game: Game) -> None:
    """Finishes an Upkeep that paused for answers to a rise in Unrest, once those answers can no longer affect it."""
    if game.kingdom.turn.upkeep_waits and not high_unrest_is_undecided(game):
        game.kingdom.turn.upkeep_waits = False
        _finish_upkeep(game)
        game.section = ""


def _finish_upkeep(game: Game) -> None:
    game.section = UNREST_STEP
    losing_a_hex = suffer_high_unrest(game)
    game.section = RESOURCES_STEP
    _roll_resource_dice(game, losing_a_hex)
    if losing_a_hex:
        ask_which_hex_is_lost(game)  # the answer calls `gather_and_feed`, which depends on the hex that is lost
    else:
        gather_and_feed(game)


def _roll_resource_dice(game: Game, losing_a_hex: bool) -> None:
    parts = resource_dice_parts(game, game.turn)
    if len(parts) > 1:
        game.note_working(f"Resource Dice {total(parts)}", parts_text(parts))
    rolled = game.dice.pool(total(parts), size_row(game, less=losing_a_hex).resource_die)
    with game.following(rolled):
        change_rp(game, rolled.total, rolled.after("Resource Dice"))
    game.kingdom.turn.income = game.kingdom.rp
