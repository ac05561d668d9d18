from rules.game import Game
from rules.tracks import change_xp


def earn_milestone(game: Game, key: str) -> None:
    """Each is earned once, ever."""
    earned, milestone = game.kingdom.progress.milestones, game.rules.milestones.get(key)
    if milestone and key not in earned:
        earned[key] = game.turn
        change_xp(game, milestone.xp, f"milestone, {milestone.name}")


def earn_size_milestones(game: Game) -> None:
    for milestone in game.rules.milestones.values():
        if milestone.size is not None and len(game.kingdom.claimed) >= milestone.size:
            earn_milestone(game, milestone.key)
