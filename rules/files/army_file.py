"""A TOML file of armies. Each table's keys are the options of `/gm army`."""

import re
from collections.abc import Iterator
from io import StringIO
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from rules.base.limits import MAX_ARMIES, MAX_OTHER_ARMIES
from rules.base.name_matching import MAX_TEXT, did_you_mean, folded
from rules.base.refusal import Refusal
from rules.base.wording import quoted
from rules.files.army_import import ImportArmies
from rules.files.attachments import compose_accents, refuse_mistakes
from rules.gm.armies import EditArmy
from rules.house.validation import UnreadableToml, parse_toml
from rules.model.armies import MAX_ARMY_LEVEL

_HEADER = re.compile(
    rb"(?im)(^|\r)[ \t]*(\[\[?[ \t]*arm(y|ies)(\.[^\]\r\n]{1,200})?[ \t]*\]\]?[ \t]*(#|\r|$)|armies[ \t]*=[ \t]*\[)"
)
_Text = Annotated[str, Meta(max_length=MAX_TEXT)]
_TEXT, _LIST = (_Text, "text in quotes"), (_Text | Annotated[list[_Text], Meta(max_length=50)], "text, or a list of it")
_KEYS: dict[str, tuple[Any, str]] = {  # each one's type, and that in words
    "name": _TEXT,
    "type": _TEXT,
    "level": (Annotated[int, Meta(ge=1, le=MAX_ARMY_LEVEL)], f"a whole number from 1 to {MAX_ARMY_LEVEL}"),
    "hex": (_Text, 'in quotes, as in "4.20" or "0101", so that it keeps its zeros'),
    "enemy": (bool, "true or false"),
    "group": _TEXT,
    "hp": (Annotated[int, Meta(ge=0, le=1000)], "a whole number from 0 to its maximum"),
    "figures": _LIST,
    "tactic": _LIST,
    "gear": _LIST,
    "condition": _LIST,
}
_PLURALS = {"tactics": "tactic", "conditions": "condition"}


def is_army_file(start: bytes) -> bool:
    return bool(_HEADER.search(start))


def read_armies(text: str) -> ImportArmies:
    try:
        document = parse_toml(compose_accents(StringIO(text, newline=None).read()))  # TOML knows no lone CR
    except UnreadableToml as fault:
        raise Refusal(f"Nothing was imported: {fault}") from fault
    own = [key for key in document if key.lower() in ("army", "armies")]
    tables = [table for key in own for table in _tables(document[key])]
    if not 0 < len(tables) <= MAX_ARMIES + MAX_OTHER_ARMIES:
        raise Refusal(f"A file holds 1 to {MAX_ARMIES + MAX_OTHER_ARMIES} armies, each under a line `[[armies]]`.")
    # A stray key may be an `enemy` that was meant for them all, so it can't be passed over.
    mistakes = [f"{quoted(key)} is outside every `[[armies]]` table. Move it." for key in document if key not in own]
    armies: dict[str, EditArmy] = {}
    for number, table in enumerate(tables, 1):
        try:
            army = _army(table)
            if armies.setdefault(folded(army.name), army) is not army:
                raise Refusal(f"An earlier army is called {quoted(army.name)} too. Give each a name of its own.")
        except Refusal as refusal:
            mistakes.append(f"Army {number}: {refusal}")
    refuse_mistakes(mistakes)
    return ImportArmies(tuple(armies.values()))


def _tables(given: object) -> Iterator[object]:
    """From `[[armies]]`, from `[armies.Raiders]`, whose key is its name, or from a lone `[army]`."""
    if isinstance(given, dict) and all(isinstance(table, dict) for table in given.values()):
        yield from (table if "name" in map(str.lower, table) else table | {"name": key} for key, table in given.items())
    else:
        yield from given if isinstance(given, list) else [given]


def _army(table: object) -> EditArmy:
    if not isinstance(table, dict):
        raise Refusal('It must be a table, with lines such as `name = "Raiders"`.')
    options: dict[str, Any] = {}
    for written, given in table.items():
        key = _PLURALS.get(written.lower(), written.lower())
        if key not in _KEYS:
            hint = did_you_mean(key, _KEYS) or " Its own AC, saves and the like go in `figures`."
            raise Refusal(f"An army has no key {quoted(written)}.{hint}")
        if key in options:
            raise Refusal(f"`{key}` is given twice. Keep one.")
        kind, wanted = _KEYS[key]
        try:
            value = msgspec.convert(given, kind, strict=False)
        except msgspec.ValidationError:
            raise Refusal(f"`{key}` must be {wanted}.") from None
        options[key] = ", ".join(value) if isinstance(value, list) else value
    if not options.get("name", "").strip():
        raise Refusal("It needs a `name`.")
    return EditArmy(**options)
