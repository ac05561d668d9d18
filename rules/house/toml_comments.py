"""Keeps the GM's comments when the bot rewrites a house rules file."""

import re
from typing import Any

import tomli_w

# TOML's four kinds of string come first, so that a # inside one isn't taken for a comment.
_STRING_OR_COMMENT = re.compile(
    r'"""(?:\\.|[^\\])*?"{3,5}' r"|'''.*?'{3,5}" r'|"(?:\\.|[^"\\])*"' r"|'[^']*'" r"|(?P<comment>#[^\n]*)", re.DOTALL
)


def comments_in(text: str) -> list[str]:
    """The text must be valid TOML."""
    return [found["comment"] for found in _STRING_OR_COMMENT.finditer(text) if found["comment"]]


def rewritten(text: str, changes: dict[str, Any]) -> str:
    """`changes` as TOML, with all the comments of the old text gathered at the top."""
    comments = "".join(f"{comment}\n" for comment in comments_in(text))
    return f"{comments}\n{tomli_w.dumps(changes, multiline_strings=True)}".lstrip()
