"""From a file's bytes to the action that imports it. Its content, never its name, says what it is."""

import msgspec

from rules.action import Action
from rules.imports.files import FORMATS, require_small, text_of
from rules.imports.foundry import ImportFoundry
from rules.imports.foundry_sheet import find_foundry_sheet
from rules.imports.maps import ImportMap
from rules.imports.restoring import read_export
from rules.imports.sheets import read_csv, read_xlsx
from rules.refusal import Refusal

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read_import(data: bytes) -> Action:
    require_small(len(data))
    if data.startswith(_ZIP):
        return ImportMap(read_xlsx(data))
    if data.startswith(_OLD_EXCEL):
        raise Refusal("That is an old .xls workbook, or one with a password. Save it as .xlsx or CSV, with none.")
    text = text_of(data)
    if not text.strip():
        raise Refusal(f"That file is empty. {FORMATS}")
    return _read_json(text) if text.lstrip().startswith("{") else ImportMap(read_csv(text))


def _read_json(text: str) -> Action:
    try:
        document = msgspec.json.decode(text)
    except msgspec.DecodeError as error:
        raise Refusal(f"That file is damaged or cut short: {error}. Export it again.") from error
    except RecursionError as error:
        raise Refusal("That file is nested too deeply to be a kingdom. Export it again.") from error
    if "format" in document:
        return read_export(document)
    if sheet := find_foundry_sheet(document):
        return ImportFoundry(sheet)
    raise Refusal(f"That JSON file holds no kingdom. {FORMATS}")
