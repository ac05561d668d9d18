"""What a Menagerie or a Museum takes in. The GM judges whether a creature or an item is notable enough."""

from typing import Literal

from rules.base.refusal import Refusal
from rules.core.action import Action
from rules.core.game import Game
from rules.derived.settlement_figures import working_structures
from rules.derived.settlement_lookup import find_own_settlement
from rules.engine.apply_effects import apply_effects
from rules.engine.tracks import change_unrest
from rules.model.effects import Branch, Choose, Gain, Lose
from rules.model.scenes import Scene

Exhibit = Literal["beast", "thinking creature", "magic item"]
_ACCLAIM = Choose((Branch("Gain 1 Fame or Infamy", (Gain("fame"),)), Branch("Lower a Ruin", (Lose("any-ruin"),))))


class ChangeExhibit(Action, frozen=True, stored_as="ChangeExhibit"):
    settlement: str
    exhibit: Exhibit
    remove: bool = False

    def apply(self, game: Game) -> None:
        settlement, is_item = find_own_settlement(game, self.settlement), self.exhibit == "magic item"
        kept = {"magic item": settlement.donations, "thinking creature": settlement.captives}.get(self.exhibit)
        wanted, home = ("items", "Museum") if is_item else ("creatures", "Menagerie")
        if self.remove and not kept:
            raise Refusal(f"{settlement.name} has no {self.exhibit} on record. Beasts aren't counted.")
        if not self.remove and all(kind.collects != wanted for kind in working_structures(game, settlement)):
            raise Refusal(f"{settlement.name} needs a working {home} to show a {self.exhibit}.")
        change, title = -1 if self.remove else 1, f"A {self.exhibit} {'leaves' if self.remove else 'joins'} the {home}"
        game.report.title = title
        game.note(title, f"in {settlement.name}")
        if is_item:
            settlement.donations += change
            change_unrest(game, -change, title)
            return
        if self.exhibit == "thinking creature":
            settlement.captives += change
        if not self.remove:
            apply_effects(game, (_ACCLAIM,), Scene(title))
