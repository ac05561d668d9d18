"""Whether data has the shape of the rulebook's types. Unlike msgspec, it goes on past the first mistake."""

import re
from collections.abc import Sized
from functools import cache
from typing import Any

from msgspec import inspect as types

from rules.base.limits import MAX_RULES_ENTRIES
from rules.base.name_matching import MAX_TEXT, did_you_mean
from rules.base.wording import quoted
from rules.book import CATALOGUES, Rulebook, rulebook
from rules.house.key_paths import Mistakes, below, unknown
from rules.model.campaign import HouseRules

MAX_ITEMS = 50  # of a list
MAX_FIGURE = 100  # plus or minus, for a number whose type sets no range
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,5}")


@cache
def rulebook_type() -> types.StructType:
    found = types.type_info(Rulebook)
    assert isinstance(found, types.StructType)
    return found


def shape_mistakes(data: dict[str, Any]) -> Mistakes:
    return _check(data, rulebook_type(), "")


def value_mistakes(value: object, kind: types.Type, path: str) -> Mistakes:
    return _check(value, kind, path)


def words_of(kind: types.Type) -> list[str]:
    """The values of an enum or a `Literal`, as text. Any other type has none."""
    if isinstance(kind, types.EnumType):
        return [str(member.value) for member in kind.cls]
    return [str(value) for value in kind.values] if isinstance(kind, types.LiteralType) else []


def expected(kind: types.Type) -> str:
    match kind:
        case types.BoolType():
            return "true or false"
        case types.IntType():
            return "a whole number from {:,} to {:,}".format(*_range(kind))
        case types.StrType():
            return 'a whole number, or dice such as "1d4+1" or "2rd"' if kind.pattern else "text in quotes"
        case types.CollectionType():
            return "a list in square brackets"
        case types.EnumType() | types.LiteralType():
            return f"one of {', '.join(word for word in words_of(kind) if word)}"
        case _:
            return "a table"


def _range(kind: types.IntType) -> tuple[int, int]:
    return -MAX_FIGURE if kind.ge is None else kind.ge, MAX_FIGURE if kind.le is None else kind.le


def _check(value: object, kind: types.Type, path: str) -> Mistakes:
    match kind, value:
        case types.Metadata(type=inner), _:
            yield from _check(value, inner, path)
        case types.UnionType() as union, _:
            yield from _one_of(value, union, path)
        case types.StructType() as struct, dict(table):
            yield from _fields(table, struct, path)
        case types.DictType() as mapping, dict(table):
            yield from _entries(table, mapping, path)
        case types.CollectionType() as sequence, list(items):
            yield from _items(items, sequence, path)
        case types.StrType(pattern=None), str(text):
            if len(text) > MAX_TEXT or _CONTROL.search(text):
                yield f"{path}: text takes {MAX_TEXT:,} characters at most, and no control characters."
        case ((types.EnumType() | types.LiteralType()), str(word)) if not _is_numbered(kind):
            yield from unknown(path, [word], words_of(kind), "one of its choices")
        case _ if not _is_valid_scalar(value, kind):
            yield f"{path}: it must be {expected(kind)}."


def _is_numbered(kind: types.Type) -> bool:
    return isinstance(kind, types.LiteralType) and isinstance(kind.values[0], int)


def _is_valid_scalar(value: object, kind: types.Type) -> bool:
    match kind:
        case types.BoolType():
            return isinstance(value, bool)
        case types.IntType():
            lowest, highest = _range(kind)
            return type(value) is int and lowest <= value <= highest
        case types.LiteralType():
            return type(value) is int and value in kind.values
        case types.StrType(pattern=str(pattern)):
            return isinstance(value, str) and bool(re.fullmatch(pattern, value, re.ASCII))
        case _:
            return False


def _one_of(value: object, union: types.UnionType, path: str) -> Mistakes:
    """The rulebook has three kinds of union: an optional value, a number or dice, and an effect."""
    kinds = [kind for kind in union.types if not isinstance(kind, types.NoneType)]
    tagged = {str(kind.tag): kind for kind in kinds if isinstance(kind, types.StructType) and kind.tag}
    if not tagged:
        yield from _check(value, kinds[0] if isinstance(value, int) else kinds[-1], path)
    elif not (isinstance(value, dict) and isinstance(tag := value.get("do"), str)):
        yield f'{path}: it must be an effect, such as {{ do = "gain", track = "unrest" }}.'
    elif tag in tagged:
        yield from _fields({key: part for key, part in value.items() if key != "do"}, tagged[tag], path)
    else:
        yield from unknown(below(path, "do"), [tag], tagged, "a kind of effect")


def _fields(table: dict[str, object], struct: types.StructType, path: str) -> Mistakes:
    fields = {field.name: field for field in struct.fields}
    if path.partition(".")[0] in CATALOGUES:
        fields.pop("key", None)
    for key, value in list(table.items())[:MAX_RULES_ENTRIES]:
        if key in fields:
            yield from _check(value, fields[key].type, below(path, key))
        else:
            yield f"{below(path, key)}: there is no such key.{_heading_hint(key, path) or did_you_mean(key, fields)}"
    yield from (_missing(key, path) for key, field in fields.items() if field.required and key not in table)


def _missing(key: str, path: str) -> str:
    """A new entry with no name is usually a change to an old one, under a misspelt key."""
    catalogue, _, entry = path.partition(".")
    if catalogue in CATALOGUES and key == "name":
        return f"{path}: a new entry needs its name.{did_you_mean(entry, getattr(rulebook(HouseRules()), catalogue))}"
    return f"{path}: it needs its {key}."


def _heading_hint(key: str, path: str) -> str:
    """A hint for a real key that is under the wrong heading."""
    if key == "preset":
        return " It belongs above every heading."
    for section in rulebook_type().fields if "." not in path else ():
        if isinstance(section.type, types.StructType) and any(field.name == key for field in section.type.fields):
            return f" It belongs under [{section.name}]."
    return ""


def _items(items: list[object], sequence: types.CollectionType, path: str) -> Mistakes:
    if fault := _length_mistake(items, sequence, MAX_ITEMS):
        yield f"{path}: {fault}"
        return
    for index, item in enumerate(items):
        yield from _check(item, sequence.item_type, below(path, index))


def _entries(table: dict[str, object], mapping: types.DictType, path: str) -> Mistakes:
    if fault := _length_mistake(table, mapping, MAX_RULES_ENTRIES):
        yield f"{path}: {fault}"
        return
    for key, value in table.items():
        if not isinstance(mapping.key_type, types.IntType):
            yield from _check(key, mapping.key_type, path)
        elif not (_WHOLE_NUMBER.fullmatch(key) and _is_valid_scalar(int(key), mapping.key_type)):
            yield f"{path}: each step starts at {expected(mapping.key_type)}, and {quoted(key)} isn't one."
        yield from _check(value, mapping.value_type, below(path, key))


def _length_mistake(held: Sized, kind: types.CollectionType | types.DictType, usual_most: int) -> str:
    least, most = kind.min_length or 0, kind.max_length or usual_most
    return "" if least <= len(held) <= most else f"it takes {least} to {most} entries, and has {len(held):,}."
