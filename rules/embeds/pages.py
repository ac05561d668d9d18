"""Lays lines out as embeds that fit Discord's limits and a phone's screen. What doesn't fit goes on the next page."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from discord import Embed

from rules.base.wording import shortened
from rules.embeds.markdown import plain

Pages = list[Embed]
PARCHMENT = 0xC9A227
_PAGE_CHARACTERS = 3000
_PAGE_FIELDS = 18
FIELD_CHARACTERS = 1024


class Block(NamedTuple):
    heading: str  # plain text; a page's first block may go without
    lines: Sequence[str]  # already escaped
    new_page: bool = False


def paginate(title: str, blocks: Iterable[Block], *, colour: int = PARCHMENT, footer: str = "") -> Pages:
    """The title, headings and footer are plain text. A block with no lines is left out."""
    heading = shortened(plain(title), 256)
    pages, used, fields = [Embed(title=heading, colour=colour)], 0, 0
    for block in blocks:
        for index, text in enumerate(_chunks(block.lines)):
            full = used + len(text) > _PAGE_CHARACTERS or fields == _PAGE_FIELDS
            if full or (block.new_page and not index):
                pages.append(Embed(title=heading, colour=colour))
                used = fields = 0
            page = pages[-1]
            if not block.heading and not fields:
                page.description = f"{page.description}\n{text}" if page.description else text
            else:
                name = shortened(plain(block.heading), 100) if block.heading and not (index and used) else "\u200b"
                page.add_field(name=name, value=text, inline=False)
                fields += 1
            used += len(text)
    for number, page in enumerate(pages, 1):
        parts = [shortened(footer, 300), f"Page {number} of {len(pages)}" if len(pages) > 1 else ""]
        page.set_footer(text=" · ".join(filter(None, parts)) or None)
    return pages


def _chunks(lines: Sequence[str]) -> Iterator[str]:
    chunk = ""
    for line in lines:
        for piece in [line] if len(line) <= FIELD_CHARACTERS else textwrap.wrap(line, FIELD_CHARACTERS):
            if len(chunk) + len(piece) >= FIELD_CHARACTERS and chunk:
                yield chunk
                chunk = ""
            chunk = f"{chunk}\n{piece}" if chunk else piece
    if chunk:
        yield chunk
