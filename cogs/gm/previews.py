"""A preview of what an action would change, with its Apply and Cancel buttons."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial

import discord

from bot import previews
from bot.client import Interaction
from bot.previews import Outdated, Preview
from bot.store.previews import shown_report
from cogs.kit.actions import deliver
from cogs.kit.channel_problems import SEND_ERRORS
from cogs.kit.components import MOST_ROWS, Row, button, page_buttons, picked, select
from cogs.kit.prompts import prompt, retire_prompt
from cogs.kit.replies import Message, text_message, turn_page
from cogs.kit.routes import Index, route
from cogs.kit.viewer import caller_of, look_as_gm
from rules.base.limits import MAX_FILE_BYTES
from rules.base.refusal import Refusal
from rules.core.action import Action
from rules.core.decisions import Option
from rules.embeds.preview import preview_pages
from rules.files.attachments import require_small


async def preview_change(interaction: Interaction, action: Action) -> None:
    """In place of `act`, for a GM's change that should be seen before it is made."""
    preview = await previews.prepare(interaction.client.games, caller_of(interaction), action)
    await prompt(interaction, _message(preview))


async def preview_file(
    interaction: Interaction, file: discord.Attachment, read: Callable[[bytes], Action], max_bytes: int = MAX_FILE_BYTES
) -> None:
    """Preview the action that `read` makes of an attachment. `read` runs off the event loop."""
    async with uploaded(interaction, file, max_bytes) as data:
        action = await interaction.client.workers.heavy(caller_of(interaction).guild_id, partial(read, data))
        await preview_change(interaction, action)


@asynccontextmanager
async def uploaded(
    interaction: Interaction, file: discord.Attachment, max_bytes: int = MAX_FILE_BYTES
) -> AsyncIterator[bytes]:
    """A GM's attachment. Blocks take turns, so that a server has one file in memory at a time."""
    guild_id = (await look_as_gm(interaction)).table.guild_id  # checked before the file is downloaded
    require_small(file.size, max_bytes)
    async with interaction.client.workers.queue("file", guild_id):
        yield await _fetched(file)


async def _fetched(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except SEND_ERRORS as error:
        raise Refusal("Discord didn't hand over that file. Attach it again.") from error


def _message(preview: Preview, page: int = 0) -> Message:
    pages, where = preview_pages(preview.report), (preview.table_id, preview.number)
    buttons = [] if preview.report.is_in_doubt else [button("Apply", "apply", *where, primary=True)]
    buttons += [button("Cancel", "discard", *where), *page_buttons(page, len(pages), "preview", *where)]
    return Message(pages[page], [*_menus(preview), buttons])


def _menus(preview: Preview) -> list[Row]:
    """A menu for each doubt about a file. Where they don't all fit, those with no answer yet have the room."""
    doubts = preview.report.doubts
    shown = sorted(doubts, key=lambda doubt: bool(doubt.answer))[: MOST_ROWS - 1]
    rows: list[Row] = []
    for doubt in filter(shown.__contains__, doubts):
        options = [Option(key, label) for key, label in doubt.options.items()]
        where = preview.table_id, preview.number, doubt.key
        rows.append([select(doubt.question, options, "doubt", *where, chosen=[doubt.answer])])
    return rows


@route("doubt")
async def answer_doubt(interaction: Interaction, table_id: int, number: int, doubt: str) -> None:
    caller, chosen = caller_of(interaction, table_id), "".join(picked(interaction))
    await turn_page(
        interaction, _message(await previews.answer(interaction.client.games, caller, number, doubt, chosen))
    )


@route("preview")
async def turn_preview(interaction: Interaction, table_id: int, number: int, page: Index) -> None:
    table = (await look_as_gm(interaction, table_id)).table
    report = await shown_report(interaction.client.database, table.id, number)
    await turn_page(interaction, _message(Preview(table.id, number, report), page))


@route("apply")
async def apply(interaction: Interaction, table_id: int, number: int) -> None:
    applying = previews.apply(interaction.client.games, caller_of(interaction, table_id), number)
    try:
        await deliver(interaction, applying, private=True)
    except Outdated as outdated:
        message = _message(outdated.fresh)
        message.content = (
            "The game has changed since that preview, so nothing was applied. This is what it would do now."
        )
        await turn_page(interaction, message)
    else:
        retire_prompt(interaction, "✓ Applied.")


@route("discard")
async def discard(interaction: Interaction, table_id: int, number: int) -> None:
    await previews.cancel(interaction.client.games, caller_of(interaction, table_id), number)
    await turn_page(interaction, text_message("✓ Cancelled. Nothing was changed."))
