from rules.base.limits import MAX_TYPED_SHIFTS
from rules.base.name_matching import clean_name
from rules.base.refusal import Refusal
from rules.core.action import Action
from rules.core.game import Game
from rules.engine.apply_effects import apply_effects
from rules.gm.typed_effects import read_effects
from rules.model.report import Placement
from rules.model.scenes import Scene

_LONGEST_REASON = 200


class GiveReward(Action, frozen=True, stored_as="GiveReward"):
    """Several gains, losses and modifiers at once, such as `+30 xp, +10 rp, -1d4 unrest`."""

    what: str
    why: str = ""

    def apply(self, game: Game) -> None:
        kingdom, effects = game.kingdom, read_effects(game, self.what, MAX_TYPED_SHIFTS)
        if not effects:
            raise Refusal("That reward is empty. Write it as +30 xp, +10 rp, -1d4 unrest.")
        why = self.why and clean_name(self.why, "reason", _LONGEST_REASON)
        game.report.title = f"A reward: {why}" if why else f"A reward for {kingdom.name}"
        game.report.placement = Placement.NEWS
        source = why or "the GM's reward"
        game.short_causes[source] = ""
        apply_effects(game, effects, Scene(source))
