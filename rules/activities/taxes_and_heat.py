"""As a turn ends: Unrest may ease if no taxes were collected, and Clandestine Business leaves Heat."""

from rules.core.game import Game
from rules.engine.tracks import change_unrest

NO_TAXES_DC = 11
HEAT_A_USE = 2


def ease_unrest_if_untaxed(game: Game) -> None:
    untaxed = game.kingdom.unrest and not _was_attempted(game, "collect-taxes")
    if untaxed and game.flat_check(
        NO_TAXES_DC, "a month without taxes", passed="The people calm down", failed="Unrest doesn't ease"
    ):
        change_unrest(game, -1, "no taxes were collected")


def update_heat(game: Game) -> None:
    affairs, used = game.kingdom.affairs, _was_attempted(game, "clandestine-business")
    if used or affairs.heat:
        before, affairs.heat = affairs.heat, affairs.heat + (HEAT_A_USE if used else -1)
        game.note_change("Heat", before, affairs.heat, "it adds to the DC of Clandestine Business")


def _was_attempted(game: Game, activity: str) -> bool:
    return any(attempt.activity == activity for attempt in game.kingdom.turn.attempts)
