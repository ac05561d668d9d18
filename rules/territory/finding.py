"""From what a member typed to hexes on the map."""

import re

from rules.naming import match
from rules.realm import Realm
from rules.refusal import Refusal, UnknownHex
from rules.territory.geometry import position
from rules.wording import quoted

MAX_HEXES = 10_000
MAX_COORDINATE = 999
_NUMBER = r"\d{1,9}\.\d{1,9}"
_SPAN = re.compile(rf"({_NUMBER})(?:(?:\.\.\.?|…)({_NUMBER}))?")


def hex_number(typed: str) -> str | None:
    """`row.column` in its one spelling, if that is what was typed. A phone's `4,20` or `4 20` will do."""
    parts = re.fullmatch(r"\s*(\d{1,9})\s*[.,\s]\s*(\d{1,9})\s*(?:·.*)?", typed)
    if not parts:
        return None
    row, column = int(parts[1]), int(parts[2])
    if max(row, column) > MAX_COORDINATE:
        raise Refusal(f"{quoted(typed)} is off the map: rows and columns run from 0 to {MAX_COORDINATE}.")
    return f"{row}.{column}"


def find_hex(realm: Realm, typed: str, *, unexplored: bool = False) -> str:
    """A hex by its number, its name or its settlement's name. Only the GM's private work may pass `unexplored`."""
    hex_id = typed if typed in realm.hexes else hex_number(typed) or _by_name(realm, typed, unexplored)
    if hex_id not in realm.hexes or not (unexplored or realm.hexes[hex_id].explored):
        raise UnknownHex(hex_id)
    return hex_id


def find_hexes(realm: Realm, typed: str, *, unexplored: bool = False) -> list[str]:
    return [find_hex(realm, hex_id, unexplored=unexplored) for hex_id in read_hexes(realm, typed, unexplored)]


def read_hexes(realm: Realm, typed: str, unexplored: bool) -> list[str]:
    """A list of numbers, rectangles (`4.18..6.22`) and names, each hex once. The numbers need not be on the map."""
    if typed in realm.hexes:
        return [typed]
    found: dict[str, None] = {}
    read = 0
    typed = re.sub(r"(?<=\d)\s*(?:[-–—]|to)\s*(?=\d+\.\d)", "..", typed)
    for part in re.split(r"[,;\n]", re.sub(r"\s*(\.\.\.?|…)\s*", r"\1", typed)):
        spans = [span for word in part.split() if (span := _SPAN.fullmatch(word))]
        if len(spans) < len(part.split()):
            found[hex_number(part) or _by_name(realm, part, unexplored)] = None
            continue
        for span in spans:
            rows, columns = _rectangle(span[1], span[2] or span[1])
            read += len(rows) * len(columns)
            if read > MAX_HEXES:
                raise Refusal(f"That is more than {MAX_HEXES:,} hexes, the most that a map can hold. Name fewer.")
            found.update(dict.fromkeys(f"{row}.{column}" for row in rows for column in columns))
    if not found:
        raise Refusal("Name at least one hex, such as 4.20, a list such as 4.20, 4.21 or a rectangle, 4.18..6.22.")
    return list(found)


def _rectangle(corner: str, opposite: str) -> tuple[range, range]:
    rows, columns = zip(*(position(hex_number(end) or end) for end in (corner, opposite)), strict=True)
    return range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)


def _by_name(realm: Realm, typed: str, unexplored: bool) -> str:
    known = {hex_id: tile for hex_id, tile in realm.hexes.items() if unexplored or tile.explored}
    names = {f"{h}:settlement": place.name for h, place in realm.settlements.items() if h in known}
    names |= {h: tile.name for h, tile in known.items() if tile.name and tile.name != names.get(f"{h}:settlement")}
    try:
        return match(typed.strip(), names, "hex").partition(":")[0]
    except Refusal as refusal:
        raise Refusal(f"{refusal} A hex also goes by its row and column, such as 4.20.") from None
