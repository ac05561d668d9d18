"""The map as a CSV file that imports again, and whose text no spreadsheet takes for a formula."""

import csv
import io
import re
from collections.abc import Iterator

from rules.gm.hex_marks import DANGER_LEVEL, FOULED, MARKS
from rules.imports.sheets import COLUMNS
from rules.model.hexes import Feature, FeatureKind, Hex
from rules.realm import Realm
from rules.territory.features import terrain_text
from rules.territory.geometry import in_reading_order, position

FORCED = "!"
BLANKS = ("-", "–", "—", "none", "n/a")  # what people put in a cell to leave it empty
# A spreadsheet set to another separator starts a new cell at any of these, whatever the quotes say.
_CELL_START = r"((?:^|[,;\t\n])[\s\"]*)"
_FORMULA = r"(?='*[=+\-@])"
_EXAMPLES = (
    (0, 0, "plains", "road", "", "yes", "no", "no", "", ""),
    (0, 1, "hills/forest", "river, landmark", "Old Oak", "yes", "no", "no", "resource:ore", "For the GM's eyes"),
    (1, 0, "swamp", "", "", "no", "no", "yes", "ruins:temple", ""),
)


def map_csv(realm: Realm) -> bytes:
    """With no map, a template. The byte-order mark tells Excel that it is UTF-8."""
    rows = [_row(realm, hex_id) for hex_id in in_reading_order(realm.hexes)]
    text = io.StringIO()
    csv.writer(text).writerows([COLUMNS, *(rows or _EXAMPLES)])
    return text.getvalue().encode("utf-8-sig")


def disarmed(text: str) -> str:
    return re.sub(_CELL_START + _FORMULA, r"\1'", text)


def as_written(cell: str) -> str:
    """Undoes `disarmed`."""
    return re.sub(f"{_CELL_START}'{_FORMULA}", r"\1", cell)


def _row(realm: Realm, hex_id: str) -> list[object]:
    tile = realm.hexes[hex_id]
    marks = [mark.text(tile) for mark in MARKS if mark not in (DANGER_LEVEL, FOULED)]
    features = ", ".join(filter(None, [*_spelled(tile, tile.features), *marks]))
    secret = ", ".join(filter(None, [*_spelled(tile, tile.secret), DANGER_LEVEL.text(tile)]))
    flags = ("yes" if flag else "no" for flag in (tile.explored, realm.holds(hex_id), tile.hostile))
    return [*position(hex_id), *map(disarmed, (terrain_text(tile), features, tile.name, *flags, secret, tile.notes))]


def _spelled(tile: Hex, features: tuple[Feature, ...]) -> Iterator[str]:
    """A one-of-a-kind feature has more to it than a cell can hold, so only the JSON export carries it."""
    crowded = tile.is_water + sum(feature.is_major for feature in (*tile.features, *tile.secret)) > 1
    for feature in features:
        if feature.kind is not FeatureKind.UNIQUE:
            afloat = tile.is_water and feature.kind in (FeatureKind.ROAD, FeatureKind.FORT)
            kind = feature.kind.label.lower() + FORCED * (afloat or (crowded and feature.is_major))
            yield f"{kind}:{feature.detail}" if feature.detail else kind
