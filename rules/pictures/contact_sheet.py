"""A batch's pieces of the GM's picture, side by side, each with its number and terrain. It is for the GM only."""

import math

from PIL import Image, ImageDraw

from rules.gm.exploration_batch import Batch
from rules.model.map_picture import MapPicture
from rules.pictures.frame import as_jpeg
from rules.pictures.map_art import MapArt, hex_piece
from rules.pictures.palette import CREAM, GOLD, INK, NIGHT
from rules.pictures.text import Style, lettered

_WIDTH = 840  # a phone shows it at about 0.4 of this
_GAP = 10
_LETTERS = 32  # in pixels
_CAPTION = 2 * _LETTERS + _GAP


def draw_contact_sheet(batch: Batch, picture: MapPicture, art: MapArt) -> bytes:
    found = batch.action.found
    columns = min(5, max(2, math.ceil(math.sqrt(len(found)))))
    width = (_WIDTH - _GAP) // columns - _GAP
    cells = [_cell(batch, picture, art, index, width) for index in range(len(found))]
    across, down = width + _GAP, cells[0].height + _GAP
    size = min(columns, len(cells)) * across + _GAP, math.ceil(len(cells) / columns) * down + _GAP
    sheet = Image.new("RGB", size, NIGHT)
    for index, cell in enumerate(cells):
        row, column = divmod(index, columns)
        sheet.paste(cell, (_GAP + column * across, _GAP + row * down))
    return as_jpeg(sheet)


def _cell(batch: Batch, picture: MapPicture, art: MapArt, index: int, width: int) -> Image.Image:
    new = batch.action.found[index]
    piece = hex_piece(art, picture, batch.grid, new.hex, width)
    is_picked = new.hex in batch.picked
    cell = Image.new("RGB", (width, piece.height + _CAPTION), GOLD if is_picked else NIGHT)
    cell.paste(piece, mask=_hexagon_mask(piece.size, batch.grid.is_flat))
    terrain = new.terrain.label if new.hex in batch.answered else f"{new.terrain.label}?"
    for line, (text, face) in enumerate(((new.hex, "Bold"), (terrain, "Semibold"))):
        style = Style(min(_LETTERS, width // 5), INK if is_picked else CREAM, face)
        lettered(text, style).stamp(cell, width / 2, piece.height + (line + 0.6) * _LETTERS)
    return cell


def _hexagon_mask(size: tuple[int, int], flat: bool) -> Image.Image:
    """Hides the neighbours in a piece's corners."""
    corners = ((0.5, 0), (1, 0.25), (1, 0.75), (0.5, 1), (0, 0.75), (0, 0.25))
    turned = [(y, x) if flat else (x, y) for x, y in corners]
    mask = Image.new("L", size)
    ImageDraw.Draw(mask).polygon([(x * size[0], y * size[1]) for x, y in turned], 255)
    return mask
