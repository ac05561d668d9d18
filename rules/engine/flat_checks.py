from rules.base.dice import Roll
from rules.core.game import Game


def flat_check(game: Game, dc: int, why: str) -> bool:
    """A bare d20: no modifiers, no degrees, no Fame."""
    roll = Roll("d20", game.d20(f"a flat check ({why})"), dc)
    game.note("Flat check passed" if roll.passed else "Flat check failed", roll.after(why))
    return roll.passed
