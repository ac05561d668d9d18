"""Turns an uploaded file into the action that imports it. The format is told from the content, never the name."""

import re

import msgspec
from msgspec.structs import replace

from rules.base.limits import MAX_FILE_VALUES, MAX_ROW_CHARACTERS, values_in
from rules.base.refusal import Refusal
from rules.base.wording import quoted
from rules.core.action import Action
from rules.files.army_actor import read_army_actor
from rules.files.army_actor_import import ImportArmyActor
from rules.files.army_file import is_army_file, read_armies
from rules.files.army_import import ImportArmies
from rules.files.attachments import FORMATS, as_utf8, gunzipped, require_small
from rules.files.campaign_import import read_export
from rules.files.foundry_import import ImportFoundry
from rules.files.foundry_sheet import find_foundry_sheet
from rules.files.map_import import ImportMap
from rules.files.party_actor import find_party_kingdom, holds_a_kingdom
from rules.files.party_import import ImportPartyActor
from rules.files.spreadsheets import NoHeader, read_csv

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_CELL_ENDS = b",;\t|\n\r"
_JSON_START = re.compile(rb'\{\s*"[\w$-]+"\s*:')
_ONLY_JSON = "Delete everything before its first { and after its last }, or attach the file just as it was exported."
NO_ARMY_TO_PLACE = "The `hex` option places an army, and that file holds none. Import it without the option."


def read_import(data: bytes) -> Action:
    require_small(len(data))
    data = gunzipped(data)
    if data.startswith(_ZIP):
        from rules.files.workbook import read_workbook  # openpyxl is slow to import, and seldom needed

        return ImportMap(read_workbook(data))
    if data.startswith(_OLD_EXCEL):
        raise Refusal("That is an old .xls workbook, or one with a password. Save it as .xlsx or CSV, with none.")
    data = as_utf8(data)
    if not (start := data.lstrip()[:MAX_ROW_CHARACTERS]):
        raise Refusal(f"That file is empty. {FORMATS}")
    is_json = start.startswith(b"{")
    if (values_in(data) if is_json else values_in(data, _CELL_ENDS)) > MAX_FILE_VALUES:
        raise Refusal(f"That file has more than {MAX_FILE_VALUES:,} cells or values. Take out what isn't needed.")
    if is_json:
        return _read_json(data)
    if is_army_file(start):
        return read_armies(data.decode())
    try:
        return ImportMap(read_csv(data))
    except NoHeader:
        if found := _JSON_START.search(start):
            before = start[: found.start()].decode()
            raise Refusal(f"That file holds JSON, but {_prefix_text(before)} comes before it. {_ONLY_JSON}") from None
        raise


def placed_at(action: Action, hex_id: str) -> Action:
    """The import of armies, with the hex for those whose file gives none."""
    if not isinstance(action, ImportArmies | ImportArmyActor):
        raise Refusal(NO_ARMY_TO_PLACE)
    return replace(action, hex=hex_id)


def _prefix_text(text: str) -> str:
    line = text.splitlines()[0]
    return "a Markdown code fence" if line.startswith(("```", "~~~")) else f"other text ({quoted(line)})"


def _json_error_text(data: bytes, error: msgspec.DecodeError) -> str:
    if not (found := re.search(r"JSON is malformed: (.*) \(byte (\d+)\)", str(error))):
        return f"That file is damaged or cut short: {error}. Export it again."
    line = data.count(b"\n", 0, int(found[2])) + 1
    if found[1] == "trailing characters":
        return f"That file goes on after its JSON has ended, in line {line}. Delete the rest, or export it again."
    return f"That file's JSON is damaged in line {line}: {found[1]}. Correct it, or export it again."


def _read_json(data: bytes) -> Action:
    try:
        document = msgspec.json.decode(data)
    except msgspec.DecodeError as error:
        raise Refusal(_json_error_text(data, error)) from error
    except RecursionError as error:
        raise Refusal("That file is nested too deeply to be a kingdom. Export it again.") from error
    if "format" in document:
        return read_export(document)
    if document.get("type") == "army":
        return ImportArmyActor(read_army_actor(document))
    if sheet := find_foundry_sheet(document):
        return ImportFoundry(sheet, beside_party_kingdom=holds_a_kingdom(document))
    if kingdom := find_party_kingdom(document):
        return ImportPartyActor(kingdom)
    raise Refusal(f"That JSON file holds no kingdom or army. {FORMATS}")
