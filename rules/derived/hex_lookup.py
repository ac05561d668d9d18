"""From what a member typed to hexes on the map."""

import re
from functools import lru_cache

from rules.base.limits import MAX_HEXES
from rules.base.name_matching import SEPARATOR, Names, split_list
from rules.base.refusal import Refusal, UndescribedHex, UnknownHex
from rules.base.wording import quoted
from rules.core.cache import remembered
from rules.core.realm import Realm
from rules.derived.suggested_hexes import without_hints
from rules.model.hex_grid import HexGrid, Rectangle

MOST_CHANGED = 5000  # the most existing hexes that one command may name


def reads_as_hex(realm: Realm, name: str) -> bool:
    """Whether a name would be mistaken for a hex's number, or for a suggestion of one."""
    return bool(realm.grid.read(name.partition(SEPARATOR.strip())[0]))


def numbered_hex(realm: Realm, typed: str, unexplored: bool = False) -> str | None:
    """The hex if a hex number was typed, or else None: for an option that also takes names."""
    return realm.grid.read(without_hints(realm, typed, unexplored))


def find_hex(realm: Realm, typed: str, *, unexplored: bool = False) -> str:
    """A hex by its number, its name or its settlement's name. Only the GM's private work may pass `unexplored`."""
    hex_id, *others = [typed] if typed in realm.hexes else _read(realm, typed, unexplored)
    if others:
        raise Refusal(f"{quoted(typed)} is {len(others) + 1:,} hexes, and this takes one. Give each its own command.")
    return _known(realm, hex_id, unexplored)


def find_hexes(realm: Realm, typed: str, *, unexplored: bool = False) -> list[str]:
    return [_known(realm, hex_id, unexplored) for hex_id in read_hexes(realm, typed, unexplored)]


def read_hexes(realm: Realm, typed: str, unexplored: bool) -> list[str]:
    """A list of numbers, rectangles (`4.18..6.22`) and names, each hex once. The numbers need not be on the map."""
    hexes = [typed] if typed in realm.hexes else list(_read(realm, typed, unexplored))
    if len(hexes) > MOST_CHANGED and (count := sum(map(realm.hexes.__contains__, hexes))) > MOST_CHANGED:
        raise Refusal(f"That is {count:,} hexes of the map, and one command takes {MOST_CHANGED:,}. Split it in two.")
    return hexes


def split_places(realm: Realm, typed: str, unexplored: bool = False) -> list[str]:
    """Like `split_list`, but a comma inside a hex number or a suggestion's hints doesn't split the list."""
    return split_list(realm.grid.without_inner_commas(without_hints(realm, typed, unexplored)))


def _known(realm: Realm, hex_id: str, unexplored: bool) -> str:
    if hex_id not in realm.hexes or not (unexplored or realm.hexes[hex_id].explored):
        raise UndescribedHex(hex_id) if unexplored else UnknownHex(hex_id)
    return hex_id


@remembered
def _read(realm: Realm, typed: str, unexplored: bool) -> tuple[str, ...]:
    if hex_id := numbered_hex(realm, typed, unexplored):
        return (hex_id,)
    parts = split_places(realm, typed, unexplored)
    areas = {part: realm.grid.read_rectangles(part) for part in set(parts)}
    if not all(areas.values()):
        names = _hex_names(realm, unexplored)
        parts = names.rejoined(parts)
        areas |= _named_areas(realm.grid, names, [part for part in parts if not areas.get(part)])
    rectangles = dict.fromkeys(area for part in dict.fromkeys(parts) for area in areas[part])
    if not rectangles:
        one, other, rectangle = (
            realm.grid.example,
            realm.grid.neighbours(realm.grid.example)[0],
            realm.grid.range_example,
        )
        raise Refusal(
            f"Name at least one hex, such as {one}, a list such as {one}, {other} or a rectangle, {rectangle}."
        )
    if sum(len(rows) * len(columns) for rows, columns in rectangles) > MAX_HEXES:
        raise Refusal(f"That is more than {MAX_HEXES:,} hexes, the most that a map can hold. Name fewer.")
    return tuple(dict.fromkeys(hex_id for rectangle in rectangles for hex_id in realm.grid.hexes_in(*rectangle)))


def _named_areas(grid: HexGrid, names: Names[str], parts: list[str]) -> dict[str, list[Rectangle]]:
    """The hex for each name. `Old Oak (4.20)`, as the bot writes a place, is found by its number."""
    in_brackets = re.compile(rf".*\(({grid.notation.typed})\)")
    found = {part: placed[1] for part in set(parts) if (placed := in_brackets.fullmatch(part))}
    found = {part: hex_id for part, hex_id in found.items() if not names.spelt(part)}
    try:
        found |= names.find_each(part for part in parts if part not in found)
    except Refusal as refusal:
        raise Refusal(f"{refusal} A hex also goes by its number, such as {grid.example}.") from None
    return {part: grid.read_rectangles(hex_id) for part, hex_id in found.items()}


@remembered
def _hex_names(realm: Realm, unexplored: bool) -> Names[str]:
    hexes = realm.hexes
    named = [(hex_id, place.name) for hex_id, place in realm.settlements.items()]
    named += [(hex_id, tile.name) for hex_id, tile in hexes.items() if tile.name]
    return _names_of(tuple(entry for entry in named if unexplored or hexes[entry[0]].explored))


@lru_cache(maxsize=4)
def _names_of(named: tuple[tuple[str, str], ...]) -> Names[str]:
    """Cached across actions: names rarely change, and indexing a whole map's is slow."""
    shown = dict(reversed(named))
    return Names(named, "hex", lambda hex_id: f"{shown[hex_id]} ({hex_id})")
