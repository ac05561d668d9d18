"""Discord can send a suggested hex as it was shown, `3.18 · Old Oak · plains · 35%`, with more typed after it."""

import re
from functools import lru_cache
from typing import NamedTuple

from rules.base.terms import Terrain
from rules.core.realm import Realm
from rules.derived.terrain_features import hex_hints
from rules.model.hex_numbering import Notation
from rules.model.hexes import FeatureKind

_NEXT_HINT = re.compile(r"\s?·\s?")
_GOES_ON_TO = re.compile(r"\s?(?:\.\.|…|[-–—]|to\b)")
_UNFINISHED = re.compile(r"[^·…,]*(?=…|,|$)")
_TERRAIN = "|".join(Terrain)
_FEATURE = "|".join(kind.label.lower() for kind in FeatureKind)


class _Patterns(NamedTuple):
    picked: re.Pattern[str]
    cut: re.Pattern[str]  # the mark of a label that was too long, which is not a range's
    # The hex or the odds may have changed since the suggestion was made, so hints are also matched by pattern.
    hints: list[re.Pattern[str]]


@lru_cache(maxsize=8)
def _patterns(notation: Notation) -> _Patterns:
    no_hex, cut = rf"(?:(?!{notation.typed})[^·…]){{0,100}}", rf"…(?!\d|{notation.typed})"
    hints = (
        rf"(?:{_TERRAIN})(?:/(?:{_TERRAIN}))*(?![a-z])",
        rf"(?:\w+ (?=resource|river))?(?:{_FEATURE})(?![a-z])(?: \([^()]*\))?",
        rf"{no_hex}(?:\d%|\bRP\b|no roll|secret DC)",
        rf"{no_hex}(?=\s?·|{cut})",
    )
    picked = re.compile(rf"(?<![\dA-Z])({notation.written})\s?·")
    return _Patterns(picked, re.compile(rf"\s?{cut}"), [re.compile(hint) for hint in hints])


def without_hints(realm: Realm, typed: str, unexplored: bool) -> str:
    """Reduces each suggestion to its hex number. Text that isn't recognised as a hint is left in."""
    if "·" not in typed:
        return typed
    patterns = _patterns(realm.grid.notation)
    text, kept, place = " ".join(typed.replace("\n", ",").split()), [], 0
    while picked := patterns.picked.search(text, place):
        kept.append(text[place : picked.end(1)])
        tile = realm.hexes.get(picked[1])
        own = hex_hints(realm, picked[1]) if tile and (unexplored or tile.explored) else []
        place = _end_of_hints(patterns, text, picked.end(1), own)
        if place < len(text) and text[place] != "," and not _GOES_ON_TO.match(text, place):
            kept.append(",")
    return "".join([*kept, text[place:]])


def _end_of_hints(patterns: _Patterns, text: str, place: int, own: list[str]) -> int:
    while separator := _NEXT_HINT.match(text, place):
        start = separator.end()
        ends = [start + len(hint) for hint in own if text.startswith(hint, start)]
        ends += [found.end() for form in patterns.hints if (found := form.match(text, start))]
        if (begun := _UNFINISHED.match(text, start)) and any(hint.startswith(begun[0]) for hint in own):
            ends.append(begun.end())
        place = max(ends, default=start)
    cut = patterns.cut.match(text, place)
    return cut.end() if cut else place
