"""The GM's private notes."""

from rules.base.name_matching import MAX_TEXT, clean_name
from rules.base.refusal import Refusal
from rules.core.action import Action
from rules.core.game import Game
from rules.derived.hex_lookup import find_hex


class KeepNote(Action, frozen=True, stored_as="KeepNote"):
    """Adds a note to the campaign, or appends to a hex's note."""

    text: str
    hex: str = ""

    def apply(self, game: Game) -> None:
        text = clean_name(self.text, "note", MAX_TEXT)
        game.report.title = "A note"
        if self.hex:
            hex_id = find_hex(game, self.hex, unexplored=True)
            whole = clean_name(f"{game.hexes[hex_id].notes} {text}", "hex's whole note", MAX_TEXT)
            game.edit_hex(hex_id, notes=whole)
            game.note(game.place(hex_id), whole, hexes=[hex_id], secret=True)
        else:
            game.campaign.notes.append(text)
            game.note(f"Note {len(game.campaign.notes)}", text, secret=True)


class EraseNote(Action, frozen=True, stored_as="EraseNote"):
    which: str  # a note's number, or a hex

    def apply(self, game: Game) -> None:
        notes, typed = game.campaign.notes, self.which.strip()
        game.report.title = "A note is erased"
        if typed in map(str, range(1, len(notes) + 1)):
            game.note(f"Note {typed}", notes.pop(int(typed) - 1), secret=True)
            return
        is_a_number = typed.isdigit() and not game.grid.is_name(typed)
        hex_id = None if is_a_number else find_hex(game, typed, unexplored=True)
        if hex_id is None or not game.hexes[hex_id].notes:
            raise Refusal("There is no such note. `/gm note` with no options lists them.")
        game.note(game.place(hex_id), game.hexes[hex_id].notes, hexes=[hex_id], secret=True)
        game.edit_hex(hex_id, notes="")
