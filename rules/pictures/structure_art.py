"""A drawing for each sort of structure. Each stands on its anchor, about 24 units wide and 17 tall."""

from rules.pictures.feature_art import blocks, logs, ruins
from rules.pictures.palette import CREAM, DARK_STONE, DEEP_WATER, GOLD, INK, PALE_WOOD, ROOF, SLATE, STONE, WATER, WOOD
from rules.pictures.pen import Art, Pen, oval
from rules.pictures.settlement_art import LINE, dome, flag, house, rampart, tower, walls
from rules.pictures.terrain_art import tree


def _body(pen: Pen, half: float, height: float, roof: str) -> None:
    walls(pen, half, height)
    ridge = -height - 4.5
    pen.shape([(-half - 1, -height), (2 - half, ridge), (half - 2, ridge), (half + 1, -height)], roof, INK, LINE)
    pen.line("0,0 0,-3.2", INK, 2.2, round_ends=False)


def _windows(pen: Pen, y: float, *columns: float) -> None:
    for x in columns:
        pen.line([(x, y), (x, y - 1.8)], SLATE, 1.6, round_ends=False)


def _homes(pen: Pen) -> None:
    house(pen.at(0, -2), ROOF, 4, 7.5)
    house(pen.at(-7, 0), ROOF)
    house(pen.at(7, 0), ROOF, 3.5, 5.5)


def _manor(pen: Pen) -> None:
    pen.line("6,-10 6,-15.5", DARK_STONE, 2, round_ends=False)
    _body(pen, 10, 9.5, ROOF)
    _windows(pen, -6, -7, -3.5, 0, 3.5, 7)
    _windows(pen, -2, -7, -3.5, 3.5, 7)


def _building(pen: Pen) -> None:
    _body(pen, 9, 8.5, SLATE)
    _windows(pen, -4, -6, -3, 3, 6)


def _shop(pen: Pen) -> None:
    _body(pen, 8, 10, SLATE)
    _windows(pen, -1.6, -5.5, -3.5, 3.5, 5.5)
    for stripe in range(6):
        x = 3 * stripe - 9
        awning = [(x * 0.88, -8.5), ((x + 3) * 0.88, -8.5), *oval(x + 1.5, -5.6, 1.5, 1.2, 0, 180)]
        pen.shape(awning, CREAM if stripe % 2 else GOLD, INK, 0.45)


def _tavern(pen: Pen) -> None:
    _body(pen.at(-3, 0), 7, 9.5, WOOD)
    _windows(pen, -5.5, -7.5, -3, 1.5)
    pen.line("4,-9 11.5,-9", INK, LINE)
    pen.disc(10.2, -5.4, 1.4, CREAM, INK, LINE)
    pen.shape("6,-7.6 10,-7.6 10,-3 6,-3", GOLD, INK, LINE)
    pen.line("6.4,-7.7 9.6,-7.7", "#ffffff", 1.3)


def _workshop(pen: Pen) -> None:
    for x, y, radius in ((5.5, -14.5, 1.2), (7.6, -15.6, 1.5), (10.4, -16, 1.7)):
        pen.disc(x, y, radius, "#ffffff")
    pen.shape("3.5,-7 3.5,-13 6.5,-13 6.5,-7", DARK_STONE, INK, LINE)
    _body(pen, 9, 6.5, "#6c6258")
    pen.shape(oval(-5, -1.5, 2, 3, 180), GOLD, INK, LINE)


def _hall(pen: Pen) -> None:
    pen.shape("-9,0 -9,-10 9,-10 9,0", DARK_STONE, INK, LINE)
    for x in (-8, -4, 0, 4, 8):
        pen.at(x, 0).shape("-1,0 -1,-10 1,-10 1,0", CREAM, INK, 0.45)
    pen.shape("-11,-10 0,-15.5 11,-10", SLATE, INK, LINE)
    pen.shape("-11,0 -11,-1.6 11,-1.6 11,0", STONE, INK, LINE)


def _temple(pen: Pen) -> None:
    for x in (-8, 8):
        tower(pen.at(x, 0), GOLD, 8, 1.8)
    dome(pen, GOLD, 9, 5.5)
    pen.line("0,0 0,-3.5", INK, 2.2, round_ends=False)


def _school(pen: Pen) -> None:
    _building(pen.at(0, 0, 1.05))
    dome(pen, SLATE, 11.5, 3.2)
    pen.line("0,0 0,-3.5", INK, 2.2, round_ends=False)


def _castle(pen: Pen) -> None:
    flag(pen.at(0, -13, 0.7), 2, ROOF)
    rampart(pen.at(0, -4), 4, 8)
    rampart(pen, 8, 7)
    for x in (-9, 9):
        tower(pen.at(x, 0), SLATE, 10, 2.2)


def _stronghold(pen: Pen) -> None:
    flag(pen.at(0, -11, 0.85), 4, ROOF)
    rampart(pen.at(0, 0, 1.3), 7, 7)


def _spire(pen: Pen) -> None:
    house(pen.at(4.5, 0), SLATE, 3, 3.5)
    tower(pen.at(-1.5, 0), SLATE, 11, 2.6)


def _store(pen: Pen) -> None:
    pen.shape("-9,0 -9,-8 -6,-12.5 0,-15 6,-12.5 9,-8 9,0", PALE_WOOD, INK, LINE)
    pen.line("-9.6,-7.5 -6,-12.5 0,-15 6,-12.5 9.6,-7.5", WOOD, 1.5)
    pen.shape("-3.5,0 -3.5,-7 3.5,-7 3.5,0", WOOD, INK, LINE)
    pen.lines("-3.5,0 3.5,-7|3.5,0 -3.5,-7", INK, LINE)


def _mill(pen: Pen) -> None:
    pen.shape("-4.5,0 -3,-10 0,-12.5 3,-10 4.5,0", CREAM, INK, LINE)
    pen.line("0,0 0,-3", INK, 2, round_ends=False)
    for sail in ("0,0 6.5,-6.5 8.4,-4.4 2.4,0", "0,0 6.5,6.5 4.4,8.4 0,2.4", "0,0 -6.5,6.5 -8.4,4.4 -2.4,0",
                 "0,0 -6.5,-6.5 -4.4,-8.4 0,-2.4"):  # fmt: skip
        pen.at(0, -10, 0.85).shape(sail, PALE_WOOD, INK, LINE)


def _garden(pen: Pen) -> None:
    for x, y, size in ((0, -9.5, 0.8), (-7, -6, 0.62), (7, -6, 0.62)):
        tree(pen.at(x, y, size))


def _paddock(pen: Pen) -> None:
    _store(pen.at(-4, -1, 0.8))
    pen.lines("0,-1.4 12,-1.4|0,-3.6 12,-3.6|1,0 1,-5|6,0 6,-5|11,0 11,-5", "#6d4520", 0.9)


def _boat(pen: Pen) -> None:
    pen.shape("0.8,-16 8,-6 0.8,-6", CREAM, INK, LINE)
    pen.shape("-0.8,-14 -6,-6 -0.8,-6", CREAM, INK, LINE)
    pen.line("0,-16 0,-4", INK, LINE)
    pen.shape("-9,-4.6 9,-4.6 6,-0.5 -6,-0.5", WOOD, INK, LINE)
    pen.shape("-11,-1.2 11,-1.2 10,0.6 -10,0.6", WATER, DEEP_WATER, LINE)


def _arena(pen: Pen) -> None:
    pen.shape([*oval(0, -3.5, 11.5, 3.5, 0, 180), (-11.5, -10), (11.5, -10)], STONE, INK, LINE)
    pen.shape(oval(0, -10, 11.5, 4), CREAM, INK, LINE)
    pen.shape(oval(0, -9.7, 8.5, 2.4), PALE_WOOD, INK, LINE)
    for x, y in oval(0, -5, 10, 3.3, 30, 150)[::2]:
        pen.line([(x, y - 2), (x, y)], INK, 1.4)


def _monument(pen: Pen) -> None:
    pen.shape("-2.4,-3 -1.6,-14 0,-16.5 1.6,-14 2.4,-3", CREAM, INK, LINE)
    pen.shape("-6,0 -6,-1.6 -4,-1.6 -4,-3.2 4,-3.2 4,-1.6 6,-1.6 6,0", STONE, INK, LINE)


def _graves(pen: Pen) -> None:
    for x, y in ((0, -4), (-7, 0), (7, 0)):
        pen.at(x, y).shape([(-2.8, 0), *oval(0, -6, 2.8, 2.8, 180), (2.8, 0)], STONE, INK, LINE)
        pen.at(x, y).lines("-1.2,-5.5 1.2,-5.5|-1.2,-3.8 1.2,-3.8", INK, 0.45)


def _timber(pen: Pen) -> None:
    _store(pen.at(-4, 0, 0.85))
    logs(pen.at(6.5, -3.6, 0.7))


def _masonry(pen: Pen) -> None:
    _store(pen.at(-4, 0, 0.85))
    blocks(pen.at(6.5, -2.8, 0.75))


def heap(pen: Pen) -> None:
    pen.shape("-11,0 -6,-5 -2,-9 3,-7 7,-4.5 11,0", DARK_STONE, INK, LINE)
    pen.line("1,-5 8,-10", WOOD, 1.3)
    for stone in ("-8,0 -7,-3.6 -3,-3 -3,0", "-2.6,-4 -1.6,-7 1.6,-6 1,-3", "2,0 2.6,-3 6.6,-2.4 7,0"):
        pen.shape(stone, STONE, INK, LINE)


def ruin(pen: Pen) -> None:
    heap(pen.at(5, 0, 0.6))
    ruins(pen.at(-3, -6.6, 1.15))


# By a word of the structure's key, so that a table's own "grand-temple" is drawn as a temple. The first match wins.
_BY_WORD: dict[Art, str] = {
    _homes: "houses tenement",
    _manor: "mansion villa orphanage",
    _tavern: "tavern inn brewery",
    _shop: "shop store market marketplace herbalist artisan",
    _workshop: "smithy foundry tannery laboratory printing",
    _school: "academy university library",
    _hall: "hall bank mint museum embassy theater opera guildhall",
    _temple: "shrine temple cathedral",
    _castle: "castle palace",
    _stronghold: "keep barracks garrison jail",
    _spire: "tower watchtower",
    _store: "granary warehouse",
    _mill: "mill",
    _garden: "park grove menagerie",
    _paddock: "stable stockyard",
    _boat: "pier waterfront harbor port",
    _arena: "arena",
    _monument: "monument",
    _graves: "cemetery",
    _timber: "lumberyard",
    _masonry: "stonemason construction",
    heap: "dump",
}


def drawing_of(structure: str, residential: bool) -> Art:
    words = set(structure.split("-"))
    matches = (art for art, known in _BY_WORD.items() if words.intersection(known.split()))
    return next(matches, _homes if residential else _building)
