"""What keeps a member inside their panel, which `cogs.panel` draws.

The panel, and every menu or question that takes its place, has a `PANEL` button. A press is known to come from the
panel by that button alone, so nothing is stored and a restart changes nothing.
"""

from collections.abc import Sequence

import discord

from bot.client import Interaction
from cogs.kit.auto_defer import hold_open
from cogs.kit.components import MOST_ROWS, ROW_SIZE, Item, Row, button

NEXT = "next"  # the route that opens a panel
PANEL = "panel"  # the route that draws it again in place


def next_button() -> Item:
    return button("Next", NEXT, primary=True)


def in_panel(interaction: Interaction) -> bool:
    message = interaction.message
    if not (message and message.flags.ephemeral):
        return False
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return any(item.custom_id == PANEL for row in rows for item in row.children)


async def back_to_panel(interaction: Interaction, remark: str) -> None:
    """Answer a press in the panel by redrawing it under `remark`. That ranks every move, so no result waits for it."""
    await hold_open(interaction, in_place=True)
    interaction.client.dispatch("panel_stale", interaction, remark)


def with_way_back(rows: Sequence[Row]) -> list[Row]:
    """The rows with a `PANEL` button. If all five are taken, it displaces the last control."""
    rows = [row for row in rows if row]
    if any(getattr(item, "custom_id", None) == PANEL for row in rows for item in row):
        return rows
    back = button("◀ My turn", PANEL)
    last = [item for item in rows[-1] if isinstance(item, discord.ui.Button)] if rows else []
    if len(rows) == MOST_ROWS or 0 < len(last) < ROW_SIZE:
        return [*rows[:-1], [*last[: ROW_SIZE - 1], back]]
    return [*rows, [back]]
