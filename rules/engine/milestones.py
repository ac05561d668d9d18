from rules.core.game import Game
from rules.engine.tracks import change_xp

# What can earn a milestone, other than a Size or a successful activity.
DEEDS = (
    *("road", "bridge", "fort", "farmland", "lumber-camp", "mine", "quarry"),
    *("renowned-structure", "seat-of-government", "expert-structure", "master-structure", "legendary-structure"),
    *("second-settlement", "random-event"),
    *("basic-army", "specialized-army", "battle-won"),
)


def earn_milestone(game: Game, key: str) -> None:
    """Does nothing if the milestone has been earned before."""
    earned, milestone = game.kingdom.progress.milestones, game.rules.milestones.get(key)
    if milestone and key not in earned:
        earned[key] = game.turn
        change_xp(game, milestone.xp, f"milestone, {milestone.name}")


def record_deed(game: Game, deed: str) -> None:
    for milestone in game.rules.milestones.values():
        if milestone.deed == deed:
            earn_milestone(game, milestone.key)


def earn_size_milestones(game: Game) -> None:
    for milestone in game.rules.milestones.values():
        if milestone.size is not None and len(game.kingdom.claimed) >= milestone.size:
            earn_milestone(game, milestone.key)
