"""Paints neighbours' land. Each has a pattern of its own, which tells it apart without colour."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import lru_cache, partial

from rules.core.realm import Realm
from rules.derived.ownership import neighbours_land
from rules.pictures.frame import icon
from rules.pictures.hexagon import SMALL, hex_sprite, hexagon, turned
from rules.pictures.map_canvas import MapCanvas
from rules.pictures.palette import CREAM, translucent
from rules.pictures.pen import Pen, Point, Sprite, oval, parsed, polar
from rules.pictures.text import legible

# Dark enough for pale text, and none like the kingdom's red. Their count shares no factor with that of the motifs.
_COLOURS = ("#0060a8", "#5b2a86", "#a84300", "#00654f", "#262626")
_MOTIFS: tuple[tuple[Sequence[Point], ...], ...] = (  # each is a few strokes, within 5 units of its centre
    (parsed("-4,-4 4,4"), parsed("-4,4 4,-4")),
    (oval(0, 0, 4, 4),),
    (parsed("-5,3 0,-3 5,3"),),
    (parsed("-5,-2.5 5,-2.5"), parsed("-5,2.5 5,2.5")),
    (parsed("-3.5,-3.5 3.5,-3.5 3.5,3.5 -3.5,3.5 -3.5,-3.5"),),
    (parsed("-5,0 5,0"), parsed("0,-5 0,5")),
    (parsed("0,-5 0,5"),),
    (parsed("-4.5,-3.5 4.5,-3.5 0,4.5 -4.5,-3.5"),),
)
_SPOTS = tuple(polar(34, turn) for turn in range(0, 360, 60))  # round the middle, which has badges and settlements
_MOST_LISTED = 12


@dataclass(frozen=True)
class Pattern:
    motif: int
    colour: str

    def __call__(self, pen: Pen) -> None:
        """The legend's sample."""
        pen.at(0, 0, 0.18).shape(hexagon(), CREAM, self.colour, 12)
        self.draw_motif(pen.at(0, 0, 0.85), self.colour, 2)

    def draw_motif(self, pen: Pen, colour: str, width: float) -> None:
        for stroke in _MOTIFS[self.motif]:
            pen.line(stroke, colour, width)


@dataclass(frozen=True)
class Domain:
    """A neighbour's land, as the map shows it."""

    name: str
    hexes: Set[str]
    pattern: Pattern
    at_war: bool


def domains_of(realm: Realm) -> list[Domain]:
    """A pattern goes by the group's place among all groups, so the players' map and the GM's agree."""
    land = neighbours_land(realm)
    if not land:
        return []
    return [
        Domain(group.name, land[key], Pattern(index % len(_MOTIFS), _COLOURS[index % len(_COLOURS)]), group.at_war)
        for index, (key, group) in enumerate(realm.kingdom.affairs.groups.items())
        if key in land
    ]


def paint_domains(canvas: MapCanvas, domains: Sequence[Domain]) -> None:
    """Each border lies inside its own land, so that both show where two realms meet."""
    shown = [domain for domain in domains if canvas.shown(domain.hexes)]
    depth = max(7.5, 480 / canvas.hex_width)
    for domain in shown:
        for hex_id in canvas.shown(domain.hexes):
            canvas.stamp(_patterned(domain.pattern, canvas.hex_width, canvas.flat), hex_id)
        canvas.stripe(domain.hexes, 0, depth + 1.8, CREAM)
        canvas.stripe(domain.hexes, 1.2, depth, domain.pattern.colour)
    for domain in shown[:_MOST_LISTED]:
        name = legible(domain.name) or "A neighbour"
        canvas.legend[f"At war: {name}" if domain.at_war else f"Land of {name}"] = partial(icon, domain.pattern)


@lru_cache(maxsize=64)
def _patterned(pattern: Pattern, width: int, flat: bool) -> Sprite:
    is_small = width < SMALL
    spots, scale = (_SPOTS[1::2], 1.7) if is_small else (_SPOTS, 1)

    def art(pen: Pen) -> None:
        pen.fill(hexagon(0, flat), translucent(pattern.colour, 0.2))
        for x, y in turned(spots, flat):
            pattern.draw_motif(pen.at(x, y, scale), translucent(CREAM, 0.75), 4)
            pattern.draw_motif(pen.at(x, y, scale), pattern.colour, 2)

    return hex_sprite(art, width, flat)
