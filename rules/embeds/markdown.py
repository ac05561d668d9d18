"""Escaping text, so that whatever a member typed stays text."""

import re
from collections.abc import Mapping

# A command that our own text puts in backticks stays as code. Every other character that could format is escaped,
# and so is the dot of what could be an address, such as www.example.com.
_MARKUP = re.compile(
    r"(`/[a-z][A-Za-z0-9_:. -]*`)|[\\*_~|`\[\]<>#]|^\s*-|@|:(?=//|[\w+-]+:)|(?<=\w)\.(?=[^\W\d_]{2})", re.MULTILINE
)


def plain(text: str) -> str:
    """Text that Discord shows as it is: it can't format, link or ping."""
    return _MARKUP.sub(_escaped, text)


def bold(text: str) -> str:
    return f"**{plain(text)}**"


def fact_lines(facts: Mapping[str, str]) -> list[str]:
    """`**Name**: text` for each that has any text."""
    return [f"{bold(name)}: {plain(text)}" for name, text in facts.items() if text]


def _escaped(found: re.Match[str]) -> str:
    mark = found[0]
    if found[1]:
        return mark
    return f"{mark}\u200b" if mark in "@:" else f"{mark[:-1]}\\{mark[-1]}"
