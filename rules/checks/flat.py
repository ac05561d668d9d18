from rules.game import Game
from rules.wording import with_aside


def flat_check(game: Game, dc: int, why: str) -> bool:
    """A bare d20: no modifiers, no degrees, no Fame."""
    die = game.d20(f"a flat check ({why})")
    passed = die >= dc
    game.note(f"Flat check {'passed' if passed else 'failed'}", with_aside(why, f"d20 = {die} vs DC {dc}"))
    return passed
