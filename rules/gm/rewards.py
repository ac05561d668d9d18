from msgspec.structs import replace

from rules.base.limits import MAX_TYPED_SHIFTS
from rules.base.name_matching import clean_name
from rules.base.refusal import Refusal
from rules.base.terms import Ruin
from rules.core.action import Action
from rules.core.game import Game
from rules.engine.apply_effects import apply_effects
from rules.gm.typed_effects import TypedEffect, read_effects
from rules.model.effects import AddModifier, Gain
from rules.model.modifiers import ModifierType
from rules.model.report import Placement
from rules.model.scenes import Scene
from rules.model.turn import Phase

_LONGEST_REASON = 200
_TROUBLES = ("unrest", "any-ruin", "every-ruin", *Ruin)


class GiveReward(Action, frozen=True, stored_as="GiveReward"):
    """Several gains, losses and modifiers at once, such as `+30 xp, +10 rp, -1d4 unrest`."""

    what: str
    why: str = ""

    def apply(self, game: Game) -> None:
        kingdom, effects = game.kingdom, read_effects(game, self.what, MAX_TYPED_SHIFTS)
        if not effects:
            raise Refusal("That reward is empty. Write it as +30 xp, +10 rp, -1d4 unrest.")
        why = self.why and clean_name(self.why, "reason", _LONGEST_REASON)
        kind = "A setback" if all(map(_harms, effects)) else "A reward"
        game.report.title = f"{kind}: {why}" if why else f"{kind} for {kingdom.name}"
        game.report.placement = Placement.NEWS
        source = why or "the GM's reward"
        game.short_causes[source] = ""
        if kingdom.turn.phase is Phase.OVER:
            effects = tuple(map(_for_the_coming_turn, effects))
        apply_effects(game, effects, Scene(source))


def _harms(effect: TypedEffect) -> bool:
    if isinstance(effect, AddModifier):
        return (effect.value > 0) == (effect.type is ModifierType.CONSUMPTION)
    return isinstance(effect, Gain) == (effect.track in _TROUBLES)


def _for_the_coming_turn(effect: TypedEffect) -> TypedEffect:
    """Between turns, a modifier for "this turn" would end before any check could use it."""
    is_spent = isinstance(effect, AddModifier) and effect.lasts == "this-turn"
    return replace(effect, lasts="through-next-turn") if is_spent else effect
