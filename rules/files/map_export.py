"""The map as a CSV file that imports again, and whose text no spreadsheet takes for a formula."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from typing import Any

from rules.core.realm import Realm
from rules.derived.terrain_features import terrain_text
from rules.files.grid_column import grid_cell
from rules.files.sheet_rows import Row, Sheet
from rules.files.spreadsheets import COLUMNS
from rules.gm.hex_fields import DANGER_LEVEL, FOULED, HEX_FIELDS, HexField
from rules.model.hex_grid import HexGrid
from rules.model.hexes import Feature, FeatureKind, Hex
from rules.territory.claim_rewards import REWARDS

FORCED = "!"
# A spreadsheet set to another separator starts a new cell at any of these, whatever the quotes say.
_CELL_START = r"((?:^|[,;\t\n])[\s\"]*)"
_FORMULA = r"(?='*[=+\-@])"
_EXAMPLES = (
    (0, 0, "plains", "road", "", "yes", "no", "no", "", ""),
    (0, 1, "hills/forest", "river, landmark", "Old Oak", "yes", "no", "no", "resource:ore", "For the GM's eyes"),
    (1, 0, "swamp", "", "", "no", "no", "yes", "ruins:temple", ""),
)


def map_csv(realm: Realm) -> bytes:
    """The map, or a template if there is none. The byte-order mark tells Excel that it is UTF-8."""
    grid = realm.grid
    rows = [_row(realm, hex_id) for hex_id in grid.in_reading_order(realm.hexes)] or _EXAMPLES
    table: list[Sequence[Any]] = [COLUMNS, *rows]
    if grid.numbering != "row.column":  # which needs two columns, as a spreadsheet turns 4.20 into 4.2
        table = [("hex", *COLUMNS[2:]), *((grid.name(row, column), *cells) for row, column, *cells in table[1:])]
    if grid != HexGrid():
        table = [(*table[0], "grid"), *((*cells, grid_cell(grid)) for cells in table[1:])]
    text = io.StringIO()
    csv.writer(text).writerows(table)
    return text.getvalue().encode("utf-8-sig")


def sheet_of_changes(before: Realm, after: Realm) -> Sheet:
    """The smallest sheet that, when imported, repeats the additions and corrections from `before` to `after`."""
    rows: list[Row] = []
    for hex_id, tile in after.hexes.items():
        if tile != before.hexes.get(hex_id) or after.holds(hex_id) != before.holds(hex_id):
            place = dict(zip(("row", "column"), map(str, after.grid.position(hex_id)), strict=True))
            rows.append(Row(len(rows) + 1, place | _changed_cells(before, after, hex_id)))
    return Sheet({name: at for at, name in enumerate(COLUMNS)}, rows, [])


def _changed_cells(before: Realm, after: Realm, hex_id: str) -> dict[str, str]:
    new = _cells(after, hex_id)
    old = _cells(before, hex_id) if hex_id in before.hexes else {}
    changed = {column: cell for column, cell in new.items() if cell != old.get(column)}
    tile = after.hexes[hex_id]
    was = before.hexes.get(hex_id, Hex(tile.terrains))
    extras = [extra for extra in HEX_FIELDS if extra.text(tile) != extra.text(was)]
    found_by_the_claim = [feature for feature in was.secret if "claimed" in changed and feature.kind in REWARDS]
    shown = tuple(feature for feature in tile.features if feature not in (*was.features, *found_by_the_claim))
    hidden = tuple(feature for feature in tile.secret if feature not in was.secret)
    return {column: cell for column, cell in (changed | _list_cells(tile, shown, hidden, extras)).items() if cell}


def escape_formulas(text: str) -> str:
    """Puts an apostrophe before any text that a spreadsheet would run as a formula."""
    return re.sub(_CELL_START + _FORMULA, r"\1'", text)


def unescape_formulas(cell: str) -> str:
    return re.sub(f"{_CELL_START}'{_FORMULA}", r"\1", cell)


def _row(realm: Realm, hex_id: str) -> list[object]:
    tile = realm.hexes[hex_id]
    extras = [extra for extra in HEX_FIELDS if extra is not FOULED]
    cells = _cells(realm, hex_id) | _list_cells(tile, tile.features, tile.secret, extras)
    return [*realm.grid.position(hex_id), *(cells[column] for column in COLUMNS if column in cells)]


def _cells(realm: Realm, hex_id: str) -> dict[str, str]:
    """The hex's single-valued cells. `_list_cells` gives its features and secrets."""
    tile = realm.hexes[hex_id]
    flags = {"explored": tile.explored, "claimed": realm.holds(hex_id), "hostile": tile.hostile}
    texts = {"terrain": terrain_text(tile), "name": escape_formulas(tile.name), "notes": escape_formulas(tile.notes)}
    return texts | {column: "yes" if flag else "no" for column, flag in flags.items()}


def _list_cells(
    tile: Hex, shown: tuple[Feature, ...], hidden: tuple[Feature, ...], extras: list[HexField]
) -> dict[str, str]:
    lists = {"features": [*_spelled(tile, shown)], "secret": [*_spelled(tile, hidden)]}
    for extra in extras:
        lists["secret" if extra is DANGER_LEVEL else "features"].append(extra.text(tile))
    return {column: escape_formulas(", ".join(filter(None, parts))) for column, parts in lists.items()}


def _spelled(tile: Hex, features: tuple[Feature, ...]) -> Iterator[str]:
    """The features as a cell spells them. A unique feature is left out: only the JSON export can hold it."""
    crowded = tile.is_water + sum(feature.is_major for feature in (*tile.features, *tile.secret)) > 1
    for feature in features:
        if feature.kind is not FeatureKind.UNIQUE:
            afloat = tile.is_water and feature.kind in (FeatureKind.ROAD, FeatureKind.FORT)
            kind = feature.kind.label.lower() + (FORCED if afloat or (crowded and feature.is_major) else "")
            yield f"{kind}:{feature.detail}" if feature.detail else kind
