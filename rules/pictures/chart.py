"""Size, Unrest, RP and XP by turn: a panel each, since their scales have nothing in common."""

import math
from collections.abc import Sequence
from itertools import count

from PIL import Image, ImageDraw

from rules.chronicle.annals import annals_to_date
from rules.core.realm import Realm
from rules.pictures.frame import MIN_WIDTH, Heading, as_png, framed, kingdom_title
from rules.pictures.palette import CREAM, DARK_LEAF, DEEP_WATER, FADED_INK, PAPER, ROOF, ROYAL, mixed
from rules.pictures.text import Style, lettered

_PANEL = (MIN_WIDTH // 2, 250)
_LEFT, _TOP, _RIGHT, _BOTTOM = 88, 56, 378, 212
_SMOOTHING = 2
_FIGURE = Style(23, FADED_INK)


def draw_chart(realm: Realm) -> bytes:
    annals = annals_to_date(realm)
    series = {
        "Size": (ROYAL, {annal.turn: annal.size for annal in annals}),
        "Unrest": (ROOF, {annal.turn: annal.unrest for annal in annals}),
        "RP at Upkeep": (DEEP_WATER, {annal.turn: annal.rp for annal in annals}),
        "XP in all": (DARK_LEAF, {annal.turn: annal.xp for annal in annals}),
    }
    body = Image.new("RGB", (2 * _PANEL[0], 2 * _PANEL[1]), PAPER)
    for place, (name, (colour, values)) in enumerate(series.items()):
        body.paste(_panel(name, colour, values), (place % 2 * _PANEL[0], place // 2 * _PANEL[1]))
    return as_png(framed(body, Heading(kingdom_title(realm), "By turn"), {}))


def _panel(name: str, colour: str, values: dict[int, int]) -> Image.Image:
    first, last = min(values), max(*values, min(values) + 1)
    step = _round_step(max(values.values()), 3)
    top = max(1, math.ceil(max(values.values()) / step)) * step
    width, height = _RIGHT - _LEFT, _BOTTOM - _TOP

    def at(turn: int, value: int) -> tuple[float, float]:
        return width * (turn - first) / (last - first), height * (1 - value / top)

    panel, levels = Image.new("RGB", _PANEL, PAPER), range(0, top + 1, step)
    line = [at(*point) for point in sorted(values.items())]
    panel.paste(_plot(line, [at(first, level)[1] for level in levels], colour), (_LEFT - 8, _TOP - 8))
    for level in levels:
        figure = lettered(f"{level:,}", _FIGURE)
        figure.stamp(panel, _LEFT - 8 + figure.left, _TOP + at(first, level)[1])
    every = _round_step(last - first, 5)
    for turn in range(first + -first % every, last + 1, every):
        lettered(str(turn), _FIGURE).stamp(panel, _LEFT + at(turn, 0)[0], _BOTTOM + 20)
    title = lettered(f"{name}: {values[max(values)]:,}", Style(29, colour, "Bold"))
    title.stamp(panel, _LEFT - title.left, 26)
    return panel


def _plot(line: Sequence[tuple[float, float]], gridlines: Sequence[float], colour: str) -> Image.Image:
    """The graph without its labels, with a margin of 8 pixels. It is drawn large and shrunk, for smooth edges."""
    points = [((x + 8) * _SMOOTHING, (y + 8) * _SMOOTHING) for x, y in line]
    width, height = (_RIGHT - _LEFT + 16) * _SMOOTHING, (_BOTTOM - _TOP + 16) * _SMOOTHING
    plot, margin = Image.new("RGB", (width, height), PAPER), 8 * _SMOOTHING
    draw = ImageDraw.Draw(plot)
    draw.rectangle((margin, margin, width - margin, height - margin), CREAM)
    floor = height - margin
    draw.polygon([(points[0][0], floor), *points, (points[-1][0], floor)], mixed(CREAM, colour, 0.18))
    for y in gridlines:
        down = (y + 8) * _SMOOTHING
        draw.line((margin, down, width - margin, down), mixed(PAPER, FADED_INK, 0.3), _SMOOTHING)
    draw.line(points, colour, 4 * _SMOOTHING, "curve")
    draw.circle(points[-1], 6 * _SMOOTHING, colour)
    return plot.reduce(_SMOOTHING)


def _round_step(span: int, most: int) -> int:
    """The smallest step of 1, 2, 5, 10, 20… that covers the span in `most` steps or fewer."""
    steps = (int(lead * 10**power) for power in count() for lead in (1, 2, 5))
    return next(step for step in steps if step * most >= span)
