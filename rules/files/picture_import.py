"""Puts the map on the GM's own picture, chooses how that is shown, and removes it."""

import math
from typing import Literal

from msgspec.structs import replace

from rules.base.refusal import NothingChanges, Refusal
from rules.base.wording import counted, listed
from rules.core.action import Action
from rules.core.game import Game
from rules.core.realm import Realm
from rules.files.references import check
from rules.gm.map_grid import is_grid_fixed, set_grid
from rules.model.hex_grid import HexGrid
from rules.model.map_picture import MapPicture

Fit = Literal["found", "saved", "matched", "nudged", "by hand"]
_SAME_LAND = 1 / 4  # of a hex's width: how far a hex may move on the picture, and still show what it did
_ON_CORNERS = "its marks should sit on the corners of the picture's hexes"
_FITS: dict[Fit, tuple[str, str]] = {
    "found": ("Grid found", _ON_CORNERS),
    "saved": ("Grid as saved", _ON_CORNERS),
    "matched": ("Grid matched to your earlier picture", _ON_CORNERS),
    "nudged": ("Grid moved by you", _ON_CORNERS),
    "by hand": (
        "⚠️ Grid placed by hand",
        "the bot hasn't checked it. Line up the top left with the arrows, then stretch it to fit the bottom right",
    ),
}


class ImportPicture(Action, frozen=True, stored_as="ImportPicture"):
    """The file is stored apart. The map keeps its hexes, and gains none: they are described as they are explored."""

    picture: MapPicture
    grid: HexGrid
    fit: Fit = "found"
    same_land: MapPicture | None = None  # the fit at which this file was found to show what the earlier picture did

    def apply(self, game: Game) -> None:
        self._require_fit(game)
        game.report.title = "A map's picture is imported"
        earlier, grid = game.campaign.picture, self.grid
        is_same = earlier is not None and earlier.digest == self.picture.digest
        # Another picture may show secrets that the one which the players have doesn't.
        picture = replace(self.picture, players_have_map=bool(is_same and earlier and earlier.players_have_map))
        game.note(*_FITS[self.fit], secret=True)
        already_noted = len(game.report.changes)
        set_grid(game, grid, confirmed=True)
        del game.report.changes[already_noted:]  # the line below says the same, to the GM alone
        is_held_back = not picture.players_have_map and self._moves_explored_hexes(game)
        game.campaign.picture = replace(picture, drawn_on=False) if is_held_back else picture
        hexes = picture.hexes(grid)
        whole = [hex_id for hex_id in hexes if picture.holds(grid, hex_id)] or hexes
        game.note(
            f"{counted(len(hexes), 'hex', 'hexes')}, from {whole[0]} to {whole[-1]}",
            f"{grid.layout_text}, {picture.hex_width(grid):.1f} pixels apart. Numbered as {grid.notation.text}",
            secret=True,
        )
        if left_off := len(picture.unnumbered(grid)):
            why = "a row or column below 0, or past the numbering's end, has no number. They are shaded"
            game.note(f"⚠️ {counted(left_off, 'hex', 'hexes')} left off", why, secret=True)
        self._note_own_hexes(game)
        if earlier and not is_same:
            game.note("Replaced", "the table's earlier picture", secret=True)
        if is_held_back:
            why = (
                "the explored hexes may now show other land. Once those outlined in blue are the right ones, "
                "Apply, and then give `/gm table map art:picture`"
            )
            game.note("⚠️ Maps won't use it yet", why, secret=True)
            return
        explored = sum(game.hexes[hex_id].explored for hex_id in hexes if hex_id in game.hexes)
        part = f"the explored hexes of it, which are now {explored:,} of its {len(hexes):,}"
        seen = "the whole picture" if picture.players_have_map else f"{part}, outlined in blue" if explored else part
        game.note("Players see", seen, secret=True)

    def _moves_explored_hexes(self, game: Game) -> bool:
        """Whether an explored hex may show other art than it did, which would lift the fog from unexplored land."""
        earlier, picture, grid = game.campaign.picture, self.picture, self.grid
        explored = [hex_id for hex_id, land in game.hexes.items() if land.explored and picture.covers(grid, hex_id)]
        if not (earlier and explored):
            return False
        known = earlier if earlier.digest == picture.digest else self.same_land
        most = _SAME_LAND * picture.hex_width(grid)
        return not known or any(math.dist(known.centre(grid, at), picture.centre(grid, at)) > most for at in explored)

    def _require_fit(self, game: Game) -> None:
        ours, theirs = game.grid, self.grid
        if has_fixed_layout(game) and not ours.is_laid_out_like(theirs):
            raise Refusal(
                f"That picture has {theirs.layout_text}, but this table's map has {ours.layout_text}, so its hexes "
                "would get other neighbours. Use a picture with the same layout, or start afresh with `/gm table new`."
            )
        if faults := list(check(self.picture, Realm(replace(game.campaign, grid=theirs)))):
            raise Refusal(f"The picture can't be used like that: {faults[0]}")

    def _note_own_hexes(self, game: Game) -> None:
        if not game.hexes:
            return
        why = "their layout stays. Check that they lie where they should, and renumber the picture if not"
        game.note(f"{counted(len(game.hexes), 'hex', 'hexes')} of this table kept", why, secret=True)
        if beyond := [hex_id for hex_id in game.hexes if not self.picture.covers(self.grid, hex_id)]:
            game.note("⚠️ Off the picture", listed(self.grid.in_reading_order(beyond), most=8), secret=True)


def has_fixed_layout(realm: Realm) -> bool:
    """Whether hexes already depend on which of them touch, so that a picture has to follow the campaign's layout."""
    return is_grid_fixed(realm) or len(realm.hexes) > 1


class ChooseMap(Action, frozen=True, stored_as="ChooseMap"):
    """None leaves a choice as it is."""

    drawn_on: bool | None = None
    players_have_map: bool | None = None

    def apply(self, game: Game) -> None:
        before = after = _picture_of(game)
        if self.drawn_on is not None:
            after = replace(after, drawn_on=self.drawn_on)
        if self.players_have_map is not None:
            after = replace(after, players_have_map=self.players_have_map)
        look = "the GM's picture" if after.drawn_on else "the bot's own drawing"
        seen = "the whole picture" if after.players_have_map else "only the explored hexes"
        if after == before:
            raise NothingChanges(f"Maps use {look}, and players see {seen}. Give `art` or `fog` to change that.")
        game.campaign.picture = after
        game.report.title = "The map's look changes"
        game.note("Maps use", look, secret=True)
        game.note("Players see", seen if after.drawn_on else f"{seen}, once maps use the picture again", secret=True)


class RemovePicture(Action, frozen=True, stored_as="RemovePicture"):
    def apply(self, game: Game) -> None:
        _picture_of(game)
        game.confirm("Remove the map's picture, with its fitted grid? Every hex is kept.", "Remove it")
        game.campaign.picture = None
        game.report.title = "The map's picture is removed"
        game.note("Maps use", "the bot's own drawing. Every hex is kept", secret=True)
        game.note("The file is erased in 30 days", "until then, `/gm undo` can bring it back", secret=True)


def _picture_of(realm: Realm) -> MapPicture:
    if not realm.campaign.picture:
        raise Refusal("This table has no picture of its map. `/gm import` takes a PNG, JPEG or WebP.")
    return realm.campaign.picture
