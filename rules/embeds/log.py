"""A page of the log: a few entries in brief."""

from collections.abc import Sequence
from typing import NamedTuple

from discord import Embed

from rules.base.wording import shortened
from rules.embeds.markdown import bold, plain
from rules.embeds.pages import Block, paginate
from rules.model.report import Change, Report

ENTRIES_ON_A_PAGE = 5
_LINES = 4
_CHARACTERS = 420  # of each entry, so that a page is always one embed


class Happening(NamedTuple):
    report: Report  # as the reader may see it
    actor: str
    turn: int
    at: int  # Unix time
    remark: str  # such as "undone"


def log_embed(title: str, happenings: Sequence[Happening]) -> Embed:
    blocks = [
        Block(f"{number}. {happening.report.title}", [_byline(happening), *_brief(happening.report.changes)])
        for number, happening in enumerate(happenings, 1)
    ]
    return paginate(title, blocks or [Block("", ["Nothing is logged that fits."])], footer="Newest first")[0]


def _byline(happening: Happening) -> str:
    parts = [f"Turn {happening.turn}", plain(happening.actor), f"<t:{happening.at}:R>"]
    return f"*{' · '.join(parts)}*" + (f" · {bold(happening.remark)}" if happening.remark else "")


def _brief(changes: Sequence[Change]) -> list[str]:
    lines: list[str] = []
    section = ""
    for change in changes[:_LINES]:
        text = f"🎲 {change.check.working}: {change.check.degree.label}" if change.check else change.text
        if change.section not in ("", section):
            section, text = change.section, f"{change.section} · {text}"
        line = ("🔒 " if change.secret else "") + plain(shortened(text, 140))
        if sum(map(len, lines)) + len(line) > _CHARACTERS:
            break
        lines.append(line)
    return [*lines, f"…and {more} more"] if (more := len(changes) - len(lines)) else lines
