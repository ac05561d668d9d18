"""The figures and switches that the GM can change one at a time: the rulebook's fields that have a description."""

import re
from collections.abc import Iterator, Mapping
from threading import Lock
from typing import NamedTuple

import msgspec
from cachetools import LRUCache, cached
from msgspec import inspect as types

from rules.base.name_matching import Name, match
from rules.base.refusal import Refusal
from rules.base.wording import listed, quoted
from rules.book import CATALOGUES, Rulebook, rulebook
from rules.book.themes import Theme
from rules.core.decisions import Option
from rules.house.check_types import expected, rulebook_type, words_of
from rules.house.validation import PRESETS, UnreadableToml, parse_toml
from rules.model.campaign import HouseRules

DEFAULT = "default"
PACE = "settings.pace"
_SWITCHES = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)


class Setting(NamedTuple):
    key: str  # as in TOML: `settings.farmland`
    about: str
    theme: Theme
    kind: types.Type
    value: object

    @property
    def known_as(self) -> Name:
        return Name(self.key, self.key.partition(".")[2])

    @property
    def text(self) -> str:
        return toml_text(msgspec.to_builtins(self.value))


def settings_of(rules: Rulebook) -> Mapping[str, Setting]:
    return _with_settings(rules)[1]


# A rulebook can't be hashed, so its id is the key. The entry holds the rulebook, so that no other can take that id.
@cached(LRUCache(8), key=id, lock=Lock(), info=True)
def _with_settings(rules: Rulebook) -> tuple[Rulebook, Mapping[str, Setting]]:
    found: list[Setting] = []
    for section in rulebook_type().fields:
        held = getattr(rules, section.name)
        if isinstance(section.type, types.DictType) and section.name not in CATALOGUES:
            for key, row in held.items():
                found += _settings_in(row, section.type.value_type, f"{section.name}.{key}")
        else:
            found += _settings_in(held, section.type, section.name)
    return rules, {setting.key: setting for setting in found}


def preset_rules(preset: str, pace: str = "") -> Rulebook:
    """At the preset's own pace, unless one is given."""
    text = f'preset = "{preset}"\n'
    return rulebook(HouseRules(f'{text}{PACE} = "{pace}"\n' if pace else text))


def find_setting(rules: Rulebook, typed: str) -> Setting:
    """Finds a setting by its whole key, or by any unique ending of it: `farmland`, `city level`."""
    settings = settings_of(rules)
    return settings[match(typed, {key: setting.known_as for key, setting in settings.items()}, "setting")]


def read_value(setting: Setting, typed: str) -> object:
    """Parses a typed value as TOML, except that a word needs no quotes, and a list or a table no brackets."""
    kind, text = setting.kind, typed.strip().replace("−", "-")
    if isinstance(kind, types.StrType):
        return typed.strip().strip('"')
    if words := words_of(kind):
        return match(text.strip('"'), {word: word for word in words}, "value")
    if isinstance(kind, types.BoolType) and text.casefold() in _SWITCHES:
        return _SWITCHES[text.casefold()]
    if isinstance(kind, types.CollectionType) and not _holds_numbers(kind):
        return _read_words(kind, text)
    if isinstance(kind, types.CollectionType):
        text = f"[{', '.join(re.findall(r'[^][,; ]+', text))}]"
    elif _holds_steps(kind) and text.isdecimal():
        text = f"{{ {_first_step(setting)} = {text} }}"
    elif isinstance(kind, types.DictType):
        text = f"{{{text.strip('{}').replace(':', '=')}}}"
    else:
        text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
    try:
        return parse_toml(f"value = {text}")["value"]
    except UnreadableToml:
        example = f"{how_to_type(setting)}, such as {setting.text}"
        raise Refusal(f"{quoted(typed)} can't be the value of {setting.key}, which takes {example}.") from None


def how_to_type(setting: Setting) -> str:
    if _holds_steps(setting.kind):
        return "one figure, or steps written as where each starts = its figure"
    if isinstance(setting.kind, types.DictType):
        return "pairs written as name = figure"
    return "a list with commas between" if isinstance(setting.kind, types.CollectionType) else expected(setting.kind)


def _holds_steps(kind: types.Type) -> bool:
    key = kind.key_type if isinstance(kind, types.DictType) else None
    return isinstance(key, types.IntType)


def _first_step(setting: Setting) -> int:
    """Where a figure that always holds starts. The first step of an event's XP also holds below its start."""
    assert isinstance(setting.value, dict)
    return max(0, min(setting.value, default=1))


def _holds_numbers(kind: types.CollectionType) -> bool:
    return isinstance(kind.item_type, types.IntType)


def _read_words(kind: types.CollectionType, text: str) -> list[str]:
    items = [item for part in re.split("[,;]", text.strip("[]")) if (item := part.strip().strip('"'))]
    known = {word: word for word in words_of(kind.item_type)}
    return list(dict.fromkeys(match(item, known, "value") if known else item for item in items))


def value_options(rules: Rulebook, setting: Setting) -> list[Option]:
    """Suggested values: the current one, each preset's, and all the others for a switch or a choice of words."""
    whose = {setting.text: ["now"]}
    for preset in PRESETS:
        if theirs := settings_of(preset_rules(preset)).get(setting.key):
            whose.setdefault(theirs.text, []).append(preset)
    switches = ["true", "false"] if isinstance(setting.kind, types.BoolType) else []
    whose |= {text: [] for text in (*switches, *map(toml_text, words_of(setting.kind))) if text not in whose}
    options = [Option(text.strip('"'), text.strip('"'), listed(names)) for text, names in whose.items()]
    return [*options, Option(DEFAULT, DEFAULT, f"whatever the {rules.preset} preset has")]


def toml_text(value: object) -> str:
    """The value as TOML on one line."""
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {toml_text(part)}' for key, part in value.items())} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(toml_text, value))}]"
    return msgspec.json.encode(value).decode()


def _settings_in(held: object, struct: types.Type, path: str) -> Iterator[Setting]:
    for field in struct.fields if isinstance(struct, types.StructType) else ():
        kind = field.type.types[0] if isinstance(field.type, types.UnionType) else field.type
        if isinstance(kind, types.Metadata) and (value := getattr(held, field.name)) is not None:
            about, theme = (kind.extra_json_schema or {})["description"], (kind.extra or {})["theme"]
            yield Setting(f"{path}.{field.name}", about, theme, kind.type, value)
