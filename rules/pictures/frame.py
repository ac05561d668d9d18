"""The frame around every picture: a title, a border and a legend."""

import io
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from PIL import Image, ImageDraw

from rules.core.realm import Realm
from rules.pictures.palette import CREAM, FADED_INK, GOLD, NIGHT, PAPER, ROYAL, mixed
from rules.pictures.pen import Art, Sprite, Stamp, sketch
from rules.pictures.text import Style, legible, lettered

MIN_WIDTH = 800
_PHONE_WIDTH = 400  # Sizes here are in points: pixels of the picture as a phone shows it.
_MOST_PIXELS_PER_POINT = 3
_HEADER, _LEGEND_ROW, _NOTE, _MARGIN, _COLUMN = 25, 15.5, 14, 7, 71

Swatch = Callable[[int], Sprite]  # draws a legend's sample, that many pixels across


@dataclass(frozen=True)
class Heading:
    title: str
    subtitle: str
    secret: bool = False


def kingdom_title(realm: Realm) -> str:
    """Its name, unless the font has none of its characters."""
    return legible(realm.kingdom.name) or "The kingdom"


def pixels_per_point(width: int) -> float:
    """Rounded to a quarter, so that few sizes of text and art are ever cached."""
    return min(_MOST_PIXELS_PER_POINT, round(4 * max(width, MIN_WIDTH) / _PHONE_WIDTH) / 4)


def framed(body: Image.Image, heading: Heading, legend: Mapping[str, Swatch], note: str = "") -> Image.Image:
    width = max(body.width, MIN_WIDTH)
    point = pixels_per_point(width)
    entries = _legend_entries(legend, width, point)
    rows = entries[-1][0] + 1 if entries else 0
    margin, header = body_corner(body)
    legend_top = header + body.height
    height = legend_top + round((rows * _LEGEND_ROW + (_NOTE if note else 0) + _MARGIN + 2) * point)

    card = Image.new("RGB", (width, height), mixed(PAPER, CREAM, 0.7))
    draw = ImageDraw.Draw(card)
    band = NIGHT if heading.secret else ROYAL
    draw.rectangle((0, header, width, legend_top), PAPER)
    card.paste(body, (margin, header))
    draw.line((0, legend_top, width, legend_top), mixed(PAPER, FADED_INK, 0.5), 2)
    draw.rectangle((0, 0, width, header), band)
    draw.line((0, header, width, header), GOLD, round(1.5 * point))
    draw.rectangle((0, 0, width - 1, height - 1), outline=band, width=round(1.5 * point))
    for sprite, x, y in heading_stamps(heading, width):
        sprite.stamp(card, x, y)
    for row, left, swatch, label in entries:
        y = legend_top + (3 + (row + 0.5) * _LEGEND_ROW) * point
        swatch.stamp(card, left + 7 * point, y)
        label.stamp(card, left + 16.5 * point - label.left, y)
    if note:
        text = lettered(note, Style(round(9.5 * point), ROYAL, "SemiboldIt"), round(width - 2 * _MARGIN * point))
        text.stamp(card, width / 2, height - (_NOTE / 2 + 5) * point)
    return card


def body_corner(body: Image.Image) -> tuple[int, int]:
    """Where `framed` puts the body's top left corner."""
    return max(0, MIN_WIDTH - body.width) // 2, round(_HEADER * pixels_per_point(body.width))


def as_png(picture: Image.Image) -> bytes:
    """Saved with a 256-colour palette, which is several times smaller and quicker to compress than full colour."""
    file = io.BytesIO()
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(file, "PNG", compress_level=3)
    return file.getvalue()


def as_jpeg(picture: Image.Image) -> bytes:
    """For the GM's own art, whose shades a palette would blur."""
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=85, subsampling=0)
    return file.getvalue()


@lru_cache(maxsize=256)
def icon(art: Art, size: int) -> Sprite:
    """Art that fills 10 units on each side of its anchor, at `size` pixels across."""
    return sketch(art, size / 20, 14)


def heading_stamps(heading: Heading, width: int) -> list[Stamp]:
    point = pixels_per_point(width)
    margin, y = (_MARGIN + 2) * point, _HEADER * point / 2
    subtitle = lettered(heading.subtitle, Style(round(10.5 * point), GOLD), width // 2)
    room = round(width - subtitle.image.width - 3 * margin)
    title = lettered(heading.title, Style(round(15 * point), CREAM, "Bold"), room)
    return [Stamp(title, margin - title.left, y), Stamp(subtitle, width - margin + subtitle.left, y + point)]


def _legend_entries(legend: Mapping[str, Swatch], width: int, point: float) -> list[tuple[int, float, Sprite, Sprite]]:
    """Each entry's row, left edge, sample and label. A long label takes two columns."""
    room = width - 2 * _MARGIN * point
    columns = int(room / (_COLUMN * point))
    pitch = room / columns
    entries, row, column = [], 0, 0
    for text, swatch in legend.items():
        label = lettered(text, Style(round(8.6 * point)), round(2 * pitch - 22 * point))
        span = math.ceil((label.image.width + 16.5 * point) / pitch)
        if column + span > columns:
            row, column = row + 1, 0
        entries.append((row, _MARGIN * point + column * pitch, swatch(round(12.5 * point)), label))
        column += span
    return entries
