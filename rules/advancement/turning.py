"""What feats, levels and leaders do as a turn opens and closes."""

from rules.advancement.choices import ask_next_choice
from rules.advancement.levels import level_up_if_due
from rules.advancement.luck import ease_pull_together
from rules.game import Game
from rules.leaders.probation import offer_probation_checks
from rules.leaders.succession import call_for_new_attempts


def open_turn(game: Game) -> None:
    call_for_new_attempts(game)
    ask_next_choice(game)


def close_turn(game: Game) -> None:
    """Call this once the turn's XP is in."""
    ease_pull_together(game)
    offer_probation_checks(game)
    level_up_if_due(game)
