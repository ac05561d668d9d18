"""The table's priority: what advice and the steward put first."""

from typing import ClassVar, Literal

from rules.base.refusal import NothingChanges
from rules.base.terms import Who
from rules.core.action import Action
from rules.core.game import Game
from rules.core.realm import Realm
from rules.model.progress import Priority

Concern = Literal["unrest", "ruin", "food", "goods", "wealth", "land", "towns", "events", "fortune", "armies"]
MEANINGS: dict[Priority, str] = {
    "balance": "no one aim comes first",
    "land": "claims, farms, Work Sites and roads come first",
    "towns": "more settlements, and more built in them",
    "wealth": "RP are saved for XP, and more goods are sold",
    "calm": "Unrest, Ruin and events come first",
}
_FAVOURED: dict[Priority, set[Concern]] = {
    "land": {"land"},
    "towns": {"towns"},
    "wealth": {"wealth"},
    "calm": {"unrest", "ruin", "events"},
}
_FAVOUR = 1.75


def weight_of(realm: Realm, concern: Concern) -> float:
    return _FAVOUR if concern in _FAVOURED.get(realm.kingdom.progress.priority, ()) else 1.0


class SetPriority(Action, frozen=True, stored_as="SetPriority"):
    who: ClassVar[Who] = Who.PLAYERS
    priority: Priority

    def apply(self, game: Game) -> None:
        progress = game.kingdom.progress
        if progress.priority == self.priority:
            raise NothingChanges(f"The priority is already {self.priority}: {MEANINGS[self.priority]}.")
        game.report.title = "The steward's priority"
        game.note_change("Priority", progress.priority, self.priority, MEANINGS[self.priority])
        progress.priority = self.priority
