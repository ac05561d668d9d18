"""Several results on one message."""

from collections.abc import Sequence
from itertools import pairwise

from discord import Embed

from rules.embeds.pages import FIELD_CHARACTERS, PARCHMENT

_MOST_EMBEDS, _MOST_FIELDS = 10, 25
_FOOTER_CHARACTERS = 1500  # before one more is added. Discord allows 2,048
_MOST_CHARACTERS = 5700  # of Discord's 6,000, which leaves room to mark a result as undone


def stacked(embeds: Sequence[Embed]) -> list[Embed]:
    """A short result with no colour of its own becomes a field of the one above it, which this edits."""
    stack = [embeds[0]]
    for previous, embed in pairwise(embeds):
        above, text = stack[-1], embed.description or ""
        is_short = 0 < len(text) <= FIELD_CHARACTERS and len(above.fields) + len(embed.fields) < _MOST_FIELDS
        has_room = len(above.footer.text or "") < _FOOTER_CHARACTERS
        if not (is_short and has_room and embed.colour and embed.colour.value == PARCHMENT):
            stack.append(embed)
            continue
        above.add_field(name="\u200b" if embed.title == previous.title else embed.title, value=text, inline=False)
        for field in embed.fields:
            above.add_field(name=field.name, value=field.value, inline=False)
        if embed.footer.text != previous.footer.text:
            above.set_footer(text=" · ".join(filter(None, (above.footer.text, embed.footer.text))))
    return stack


def fits_one_message(embeds: Sequence[Embed]) -> bool:
    return len(embeds) <= _MOST_EMBEDS and sum(map(len, embeds)) <= _MOST_CHARACTERS
