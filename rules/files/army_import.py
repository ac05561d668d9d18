"""Adds a file's armies, each as `/gm army` would."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rules.base.refusal import NothingChanges, Refusal
from rules.base.wording import listed, quoted
from rules.core.action import Action
from rules.core.game import Game
from rules.core.realm import Realm
from rules.files.attachments import lead_with, note_unused, refuse_mistakes
from rules.files.foundry_import import ARMIES
from rules.gm.armies import EditArmy, army_named, every_army, is_own
from rules.model.armies import Army

ALREADY_HERE = "`/gm army` changes an army, or removes it so that it can be imported afresh"
_OURS = "of the kingdom's"


class ImportArmies(Action, frozen=True, stored_as="ImportArmies"):
    """An army that the table has is left alone, so that a file given again takes back no march or wound."""

    armies: tuple[EditArmy, ...]
    hex: str = ""  # for those that give none

    def apply(self, game: Game) -> None:
        known = [it.name for it in self.armies if army_named(game, it.name)]
        if not (new := self.without_known(game).armies):
            raise NothingChanges(f"The table already has each army in that file. {ALREADY_HERE}.")
        before = {army.key for army in every_army(game)}
        mistakes: dict[str, str] = {}  # by their wording, since a limit refuses every army past it
        for army in new:
            try:
                replace(army, hex=army.hex or self.hex).edit(game)
            except Refusal as refusal:
                mistakes.setdefault(str(refusal), f"{quoted(army.name)}: {refusal}")
        refuse_mistakes(list(mistakes.values()))
        added = [army for army in every_army(game) if army.key not in before]
        sum_up(game, added, [(f"{listed(map(quoted, known))}, already here", ALREADY_HERE)] if known else [])

    def without_known(self, realm: Realm) -> "ImportArmies":
        return replace(self, armies=tuple(it for it in self.armies if not army_named(realm, it.name)))


def sum_up(game: Game, added: Iterable[Army], unused: Sequence[tuple[str, str]]) -> None:
    sides = Counter("of the enemy's" if it.enemy else _OURS if is_own(game, it) else "for hire" for it in added)
    lead_with(game, [("New armies", listed(f"{number} {side}" for side, number in sides.items()))])
    if sides[_OURS] and any(it.imported and it.source == ARMIES for it in game.kingdom.modifiers):
        unused = [*unused, (f"The modifier {quoted(ARMIES)} still counts", "lift it, or these armies are fed twice")]
    note_unused(game, unused)
    game.report.title = "The GM's word on armies"
