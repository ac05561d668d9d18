"""A public message that shows several results: the one that was posted, and those that have joined it since."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from msgspec.structs import replace

from bot.client import KingdomBot
from bot.store import log as game_log
from bot.store import posted_results
from bot.store.posted_results import Posted
from bot.table import Caller, Table
from bot.write_path import Played
from cogs.kit.channel_problems import SEND_ERRORS
from cogs.kit.components import MOST_ROWS, Item, Row, in_rows
from cogs.kit.replies import Editor, Message, add_picture, message_at
from cogs.kit.result_message import concerns_the_table, recall, result_message
from rules.embeds.stack import fits_one_message, stacked

log = logging.getLogger(__name__)
MOST_RESULTS = 50  # on one message. Each is read and drawn again for every edit


class _Edits:
    """One message's edits, which are made one at a time so that the last one shows everything."""

    def __init__(self) -> None:
        self.lock, self.made = asyncio.Lock(), 0


_EDITS: WeakValueDictionary[int, _Edits] = WeakValueDictionary()  # by message, while anything is editing it


def until_redrawn(message_id: int, edit: Editor) -> Editor:
    """An editor for a picture that is still being drawn, which would otherwise bring back the message's old text."""
    edits = _EDITS.setdefault(message_id, _Edits())
    made = edits.made

    async def edit_if_current(**parts: object) -> None:
        async with edits.lock:
            if edits.made == made:
                await edit(**parts)

    return edit_if_current


async def join(bot: KingdomBot, table: Table, posted: Posted, edit: Editor) -> Message | None:
    """Add a result to the message that `posted` names. Gives None if that is gone or full, and the picture is left."""
    edits = _EDITS.setdefault(posted.message_id, _Edits())
    async with edits.lock:
        rows = sorted([*await posted_results.on_message(bot.database, table.id, posted.message_id), posted])
        message = await _drawn(bot, table.guild_id, table.id, rows)
        if len(rows) > MOST_RESULTS or not fits_one_message(message.embeds):
            return None
        try:
            await edit(**_parts(message))
        except SEND_ERRORS as error:
            log.warning("Couldn't add to message %s: %s", posted.message_id, error)
            return None
        edits.made += 1
        await posted_results.keep(bot.database, table.id, posted)
        return message


async def redraw(bot: KingdomBot, guild_id: int, table_id: int, posted: Posted) -> None:
    """Bring the message that shows this result up to date with the log and the open decisions."""
    edits, edit = _EDITS.setdefault(posted.message_id, _Edits()), editor_of(bot, posted)
    with suppress(*SEND_ERRORS):  # it was deleted, or the bot can't see the channel
        async with edits.lock:
            rows = await posted_results.on_message(bot.database, table_id, posted.message_id)
            if not rows:
                return
            message = await _drawn(bot, guild_id, table_id, rows)
            await edit(**_parts(message))
            edits.made += 1
            edit = until_redrawn(posted.message_id, edit)
        # A picture shows the game as it is now, so it suits only a result that nothing has followed.
        if not await game_log.changes_since(bot.database, table_id, rows[-1].entry_id, 1):
            await add_picture(bot, message, edit, guild_id)


def editor_of(bot: KingdomBot, posted: Posted) -> Editor:
    return message_at(bot, posted.channel_id, posted.message_id).edit


def _parts(message: Message) -> dict[str, Any]:
    return {"content": None, "embeds": message.embeds, "view": message.parts().get("view"), "attachments": []}


async def _drawn(bot: KingdomBot, guild_id: int, table_id: int, rows: Sequence[Posted]) -> Message:
    table = await bot.games.tables.find(Caller(guild_id, "The log", table_id=table_id))
    results = [await recall(bot.database, table, row.entry_id) for row in rows]
    numbers = {number for row in rows for number in row.asked}
    current = [result.entry for result in results if result.entry.id >= table.opening]
    offered = [step.action for entry in current for step in entry.report.follow_ups]
    taken = await game_log.taken_since(bot.database, table.id, current[0].id, offered) if offered else set()
    return await bot.games.work_on(table, partial(_together, results, numbers, taken))


def _together(results: Sequence[Played], asked: set[int], taken: set[str]) -> Message:
    """The results that still stand, with the open decisions last. The first stays, marked, if it was taken back."""
    replaced = {result.entry.target for result in results}
    first, *later = (result for result in results if result.entry.id not in replaced)
    *earlier, last = first, *(it for it in later if it.entry.standing == "stands" and concerns_the_table(it))
    still_open = [decision for decision in last.table.campaign.decisions if decision.number in asked]
    shown = [*map(_without_footer, earlier), replace(last, asked=still_open)]
    messages = [result_message(result, taken=taken) for result in shown]
    *above, embed = stacked([embed for message in messages for embed in message.embeds])
    picture = next((message.picture for message in reversed(messages) if message.picture), None)
    return Message(embed, _rows(messages), picture=picture, above=above)


def _without_footer(result: Played) -> Played:
    """It says how things stood before the next result."""
    return replace(result, entry=replace(result.entry, report=replace(result.entry.report, footer="")))


def _rows(messages: Sequence[Message]) -> list[Row]:
    """The last result's rows, and as many of the earlier results' other buttons as there is room for."""
    rows = [row for row in messages[-1].rows if row]
    labels = {getattr(item, "label", None) for row in rows for item in row}
    kept: list[Item] = []
    for item in (item for message in reversed(messages[:-1]) for row in message.rows for item in row):
        if (label := getattr(item, "label", None)) not in labels:
            labels.add(label)
            kept.append(item)
    return [*rows, *in_rows(kept)][:MOST_ROWS]
