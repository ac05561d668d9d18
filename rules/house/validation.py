"""Validates house rules from any source: a file, a single setting, or an export that holds them."""

import tomllib
from functools import lru_cache
from itertools import islice
from typing import Any, get_args

from rules.base.limits import MAX_RULES_CHARACTERS
from rules.base.structs import parts_of
from rules.base.wording import shortened
from rules.book import Preset, layered, rulebook
from rules.house.check_references import reference_mistakes
from rules.house.check_types import shape_mistakes
from rules.house.key_paths import unknown
from rules.model.campaign import HouseRules

PRESETS: tuple[Preset, ...] = get_args(Preset)
MAX_DEPTH = 16
MAX_DOTS = 50  # on a line, since tomllib's time grows with the square of a dotted key's length
_MOST_MISTAKES = 100
_PASTED = {  # hints for characters that come with text copied from a web page or a chat
    ("“", "”"): "Use straight quotes, not curly ones.",
    ("```",): "Delete the Markdown code fence around it.",
    ("\N{NO-BREAK SPACE}",): "It has no-break spaces: type ordinary ones in their place.",
}
_TOO_DEEP = f"the text is nested more than {MAX_DEPTH} deep."


class UnreadableToml(Exception):
    """Text that isn't TOML within the limits."""


def parse_toml(text: str) -> dict[str, Any]:
    if len(text) > MAX_RULES_CHARACTERS:
        raise UnreadableToml(f"the text has {len(text):,} characters, and the limit is {MAX_RULES_CHARACTERS:,}.")
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > MAX_DOTS:
            raise UnreadableToml(f"line {number} has more than {MAX_DOTS} full stops. Break it up.")
    try:
        data = tomllib.loads(text)
    except RecursionError as error:
        raise UnreadableToml(_TOO_DEEP) from error
    except tomllib.TOMLDecodeError as error:
        hints = "".join(f" {hint}" for signs, hint in _PASTED.items() if any(sign in text for sign in signs))
        raise UnreadableToml(f"the text isn't valid TOML. {shortened(str(error), 200)}.{hints}") from error
    except ValueError as error:  # Python's own limit on a number's digits
        raise UnreadableToml("the text isn't valid TOML. A number is far too long.") from error
    if _is_deeper(data, MAX_DEPTH):
        raise UnreadableToml(_TOO_DEEP)
    return data


@lru_cache(maxsize=16)
def rule_mistakes(house_rules: HouseRules) -> tuple[str, ...]:
    """Each mistake starts with its path. References between entries are checked only once all the types are right."""
    try:
        changes = parse_toml(house_rules.overrides)
    except UnreadableToml as fault:
        return (str(fault),)
    if (preset := changes.get("preset", PRESETS[0])) not in PRESETS:
        return tuple(unknown("preset", [preset if isinstance(preset, str) else "…"], PRESETS, "a preset"))
    shape = islice(shape_mistakes(layered(changes)), _MOST_MISTAKES)
    return tuple(shape) or tuple(islice(reference_mistakes(rulebook(house_rules)), _MOST_MISTAKES))


def _is_deeper(value: object, depth: int) -> bool:
    return any(depth == 0 or _is_deeper(part, depth - 1) for _, part in parts_of(value))
