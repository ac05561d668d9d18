from rules.base.dice import Roll
from rules.base.wording import with_aside
from rules.core.game import Game


def flat_check(game: Game, dc: int, why: str) -> bool:
    """A bare d20: no modifiers, no degrees, no Fame."""
    die = game.d20(f"a flat check ({why})")
    roll = Roll("1d20", die, dc)
    with game.following(roll):
        verdict = "passed" if roll.passed else "failed"
        game.note(f"Flat check {verdict}", with_aside(why, f"d20 = {die} vs DC {dc}"), cause=why)
    return roll.passed
