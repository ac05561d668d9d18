"""A battle from the side: the kingdom on the left, the enemy on the right, and engaged armies joined across the middle.

Each army keeps its row, so the picture keeps its height and the buttons under it stay where they are.
"""

import random
from functools import lru_cache
from itertools import groupby

from PIL import Image, ImageDraw

from rules.base.terms import Terrain
from rules.battles.battle_text import army_conditions, battle_stage, battle_title, fight_to_read
from rules.battles.fight import Fight
from rules.battles.figures import holders
from rules.core.realm import Realm
from rules.model.armies import TRENCH
from rules.model.battles import Battle, Fighter, Fort
from rules.pictures.frame import MIN_WIDTH, Heading, as_png, framed, icon, kingdom_title
from rules.pictures.palette import CREAM, FADED_INK, GOLD, INK, NIGHT, PAPER, ROOF, ROYAL, SLATE, STONE, mixed
from rules.pictures.pen import Pen, Point, Sprite, between, oval, sketch
from rules.pictures.terrain_art import GROUND, MOTIFS
from rules.pictures.text import Style, in_two_lines, legible, lettered
from rules.pictures.troop_art import Livery, crossed_swords, moat, troops, wall

_MIDDLE = MIN_WIDTH // 2
_HEAD, _ROW = 82, 202  # the heights of the captions above the field, and of one army
# From the middle of the picture to where an army stands, and to where each zone ends.
_ENGAGED, _NEAR, _DISTANT = 88, 216, 338
_ZONE_ENDS = (150, 276)
_WALL, _LABEL_MARGIN, _LABEL_WIDTH = 146, 8, 350
_WALL_HEIGHT, _FORT_LABEL = 84, 150
_WOODEN = ("wooden-wall", TRENCH)
_FEET = 96  # from the top of a row
_TROOP_SCALE = 3.7
_BAR_WIDTH, _MOST_NOTCHES = 104, 12
_OURS, _THEIRS = Livery(ROYAL, GOLD, CREAM), Livery(NIGHT, STONE, "#6b5a50")
_BEATEN = Livery("#a9a294", "#cfc8b8", "#cfc8b8")


def draw_battlefield(realm: Realm, battle: Battle) -> bytes:
    sides = [_side(battle, enemy=enemy) for enemy in (False, True)]
    rows = max(map(len, sides))
    fight, tile = fight_to_read(realm, battle), realm.hexes.get(battle.hex)
    field = _ground(tile.terrains[0] if tile else Terrain.PLAINS, rows).copy()
    spots = {
        index: (_across(fight, battle.fighters[index]), _HEAD + (row + (rows - len(side)) / 2) * _ROW + _FEET)
        for side in sides
        for row, index in enumerate(side)
    }
    _name_sides(field, kingdom_title(realm))
    _links(field, fight, spots)  # first, since one may cross a fortification's name
    for side in sides:
        _defences(field, battle, side, spots)
    for index, spot in spots.items():
        _army(field, battle, index, spot)
    return as_png(framed(field, Heading(legible(battle_title(realm, battle)), battle_stage(battle)), {}))


def _side(battle: Battle, *, enemy: bool) -> list[int]:
    """In the order of initiative, but armies that share a fortification come together."""
    forts = [fighter.fort for fighter in battle.fighters]
    members = [index for index, fighter in enumerate(battle.fighters) if fighter.enemy is enemy]
    return sorted(members, key=lambda index: index if forts[index] is None else forts.index(forts[index]))


def _from_middle(distance: float, *, enemy: bool) -> float:
    return _MIDDLE + distance if enemy else _MIDDLE - distance


def _across(fight: Fight, fighter: Fighter) -> float:
    if fighter.distant or fighter.gone == "fled":
        return _from_middle(_DISTANT, enemy=fighter.enemy)
    return _from_middle(_ENGAGED if holders(fight, fighter) else _NEAR, enemy=fighter.enemy)


@lru_cache(maxsize=4)
def _ground(terrain: Terrain, rows: int) -> Image.Image:
    """Shared between threads, so copy it."""
    colour, height = mixed(GROUND[terrain], CREAM, 0.55), _HEAD + rows * _ROW + 6
    ground = Image.new("RGB", (MIN_WIDTH, height), colour)
    draw, chance = ImageDraw.Draw(ground), random.Random(0)
    draw.rectangle((_MIDDLE - _ZONE_ENDS[0], 0, _MIDDLE + _ZONE_ENDS[0], height), mixed(colour, "#c99a5b", 0.3))
    scenery = ground.copy()
    for y in range(_HEAD + 30, height, 86):
        for x in range(40, MIN_WIDTH, 120):
            motif = icon(chance.choice(MOTIFS[terrain]), 40)
            motif.stamp(scenery, x + chance.uniform(-35, 35), y + chance.uniform(-25, 25))
    ground = Image.blend(ground, scenery, 0.22)
    draw = ImageDraw.Draw(ground)
    draw.rectangle((0, 0, MIN_WIDTH, _HEAD), PAPER)
    draw.line((0, _HEAD, MIN_WIDTH, _HEAD), mixed(PAPER, FADED_INK, 0.5), 2)
    caption = Style(26, FADED_INK)
    lettered("ENGAGED", caption).stamp(ground, _MIDDLE, _HEAD - 16)
    for enemy in (False, True):
        for word, distance, end in zip(("NEAR", "DISTANT"), (_NEAR, _DISTANT), _ZONE_ENDS, strict=True):
            lettered(word, caption).stamp(ground, _from_middle(distance, enemy=enemy), _HEAD - 16)
            edge = _from_middle(end, enemy=enemy)
            for y in range(_HEAD - 28, height, 16):
                draw.line((edge, y, edge, y + 8), mixed(colour, FADED_INK, 0.4), 2)
    return ground


def _name_sides(field: Image.Image, kingdom: str) -> None:
    for name, colour, enemy in ((kingdom, ROYAL, False), ("The enemy", NIGHT, True)):
        lettered(name, Style(32, colour, "Bold"), _LABEL_WIDTH).stamp(field, _from_middle(_NEAR, enemy=enemy), 25)


def _defences(field: Image.Image, battle: Battle, side: list[int], spots: dict[int, Point]) -> None:
    fighters = battle.fighters
    if any(fighters[index].profile.water for index in side):
        x = _from_middle(_WALL, enemy=fighters[side[0]].enemy)
        for y in range(_HEAD + _ROW // 2, field.height + _ROW // 2, _ROW):
            moat(_ROW).stamp(field, x, y + 2)
    for fort, inside in groupby(side, lambda index: fighters[index].fort):
        if fort is not None:
            _fort(field, battle.forts[fort], [spots[index][1] for index in inside])


def _fort(field: Image.Image, fort: Fort, rows: list[float]) -> None:
    """Its name goes where its armies would stand if they could be engaged."""
    for y in rows:
        piece = wall(_WALL_HEIGHT, of_stone=fort.garrison.fortification not in _WOODEN)
        piece.stamp(field, _from_middle(_WALL, enemy=fort.enemy), y - _WALL_HEIGHT / 2)
    x, y = _from_middle(_WALL / 2 - 28, enemy=fort.enemy), (rows[0] + rows[-1]) / 2 - 40
    style = Style(25, INK, "Bold", CREAM)
    for place, line in enumerate(reversed(in_two_lines(legible(fort.name), style, _FORT_LABEL))):
        lettered(line, style, _FORT_LABEL).stamp(field, x, y - 26 * place)
    _hit_point_bar(fort.hp, fort.max_hp, SLATE, 84).stamp(field, x, y + 26)
    lettered(f"{fort.hp}/{fort.max_hp}", Style(29, INK, "Bold", CREAM)).stamp(field, x, y + 53)


def _links(field: Image.Image, fight: Fight, spots: dict[int, Point]) -> None:
    reach = _ENGAGED - 52
    ends = [
        ((_MIDDLE - reach, spots[index][1] - 34), (_MIDDLE + reach, spots[other][1] - 34))
        for index, fighter in enumerate(fight.fighters)
        if not fighter.enemy
        for other in holders(fight, fighter)
    ]
    for start, end in ends:
        _link(round(end[0] - start[0]), round(end[1] - start[1])).stamp(field, *between(start, end, 0.5))
    for start, end in ends:
        icon(crossed_swords, 36).stamp(field, *between(start, end, 0.5))


@lru_cache(maxsize=32)
def _link(across: int, down: int) -> Sprite:
    ends = [(-across / 2, -down / 2), (across / 2, down / 2)]

    def art(pen: Pen) -> None:
        for colour, width in ((INK, 8), (ROOF, 4.5)):
            pen.line(ends, colour, width)
            for x, y in ends:
                pen.disc(x, y, width / 2 + 3.5, colour)

    return sketch(art, 1, across / 2 + 9, abs(down) / 2 + 9)


def _army(field: Image.Image, battle: Battle, index: int, spot: Point) -> None:
    fighter, (x, y) = battle.fighters[index], spot
    livery, is_up = _THEIRS if fighter.enemy else _OURS, index == battle.up and not battle.outcome
    if is_up:
        _halo().stamp(field, x, y - 3)
    facing_left = fighter.enemy != (fighter.routed or fighter.gone == "fled")  # a routed army has turned its back
    dressed = livery if fighter.is_standing else _BEATEN
    troops(fighter.profile.type, dressed, _TROOP_SCALE, facing_left=facing_left).stamp(field, x, y - 3)
    if not fighter.hp:
        icon(_cross, 56).stamp(field, x, y - 36)

    def place(width: int) -> float:
        """Labels stay on the picture, and clear of the links in its middle."""
        nearest, furthest = _MIDDLE - _LABEL_WIDTH - _LABEL_MARGIN + width / 2, _MIDDLE - _LABEL_MARGIN - width / 2
        return _from_middle(min(max(abs(x - _MIDDLE), nearest), furthest), enemy=fighter.enemy)

    plate = GOLD if is_up else livery.cloth if fighter.is_standing else FADED_INK
    name = legible(fighter.name) or fighter.profile.type.label
    label = lettered(f"» {name} «" if is_up else name, Style(31, INK if is_up else CREAM, plate=plate), 325)
    label.stamp(field, place(label.image.width), y + 20)
    figure = lettered(f"{fighter.hp}/{fighter.profile.max_hp}", Style(31, INK, "Bold", CREAM))
    centre = place(_BAR_WIDTH + figure.image.width + 4)
    bar = _hit_point_bar(fighter.hp, fighter.profile.max_hp, livery.cloth, _BAR_WIDTH)
    bar.stamp(field, centre - figure.image.width / 2 - 2, y + 56)
    figure.stamp(field, centre + _BAR_WIDTH / 2 + 2, y + 56)
    if conditions := army_conditions(fighter):
        words = lettered(", ".join(conditions), Style(28, INK, "SemiboldIt", CREAM), _LABEL_WIDTH - 10)
        words.stamp(field, place(words.image.width), y + 85)


@lru_cache(maxsize=128)
def _hit_point_bar(hp: int, most: int, colour: str, width: int) -> Sprite:
    def art(pen: Pen) -> None:
        left, step = -width / 2, width / most
        pen.fill([(left, -8), (-left, -8), (-left, 8), (left, 8)], CREAM)
        pen.fill([(left, -8), (left + hp * step, -8), (left + hp * step, 8), (left, 8)], colour)
        for notch in range(1, most if most <= _MOST_NOTCHES else 0):
            x = left + notch * step
            pen.line([(x, -8), (x, 8)], CREAM if notch < hp else INK, 2, round_ends=False)
        pen.line([(left, -8), (-left, -8), (-left, 8), (left, 8), (left, -8)], INK, 2)

    return sketch(art, 1, width / 2 + 2, 10)


@lru_cache(maxsize=1)
def _halo() -> Sprite:
    return sketch(lambda pen: pen.shape(oval(0, 0, 56, 13), GOLD, INK, 1.5), 1, 58, 15)


def _cross(pen: Pen) -> None:
    for colour, width in ((CREAM, 4), (INK, 2.4)):
        pen.lines("-8,-8 8,8|8,-8 -8,8", colour, width)
