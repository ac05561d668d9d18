from functools import partial

import discord
from discord import app_commands

from bot.client import Interaction
from bot.log_filter import NEWEST, Filter, visible_entries
from bot.store.log import LogEntry
from cogs.kit.autocomplete import autocomplete, known_hexes
from cogs.kit.components import ROW_SIZE, button
from cogs.kit.replies import Message, turn_page
from cogs.kit.result_message import fate_of, full_result, known_report, offer_buttons, recall
from cogs.kit.routes import Index, route
from cogs.kit.viewer import Viewer, look, worked_out
from cogs.kit.working import latest_actor_name
from rules.core.secrets import report_for_players
from rules.derived.hex_lookup import find_hex
from rules.embeds.log import ENTRIES_ON_A_PAGE, Happening, log_embed


@app_commands.command(name="log")
@app_commands.describe(turn="Only this turn", member="Only what they did", hex="Only what touched it")
@autocomplete(hex=known_hexes())
async def show_log(
    interaction: Interaction,
    turn: app_commands.Range[int, 0, 1_000_000] | None = None,
    member: discord.User | None = None,
    hex: str = "",
) -> None:
    """Who did what, with the dice and the changes. Only you see it."""
    viewer = await look(interaction)
    hex_id = hex and find_hex(viewer.all_known, hex, unexplored=viewer.actor.gm)
    await _show(interaction, viewer, Filter(turn, member.id if member else None, hex_id), NEWEST)


@route("log")
async def turn_log(interaction: Interaction, table_id: int, turn: str, member: str, hex_id: str, before: int) -> None:
    wanted = Filter(int(turn) if turn else None, int(member) if member else None, hex_id)
    await _show(interaction, await look(interaction, table_id), wanted, before)


@route("log-entry")
async def open_entry(
    interaction: Interaction,
    table_id: int,
    turn: str,
    member: str,
    hex_id: str,
    before: int,
    entry_id: int,
    page: Index,
) -> None:
    """The arguments before `entry_id` are those of the list to go back to."""
    viewer, listing = await look(interaction, table_id), (table_id, turn, member, hex_id, before)
    played = await recall(interaction.client.database, viewer.table, entry_id)
    drawing = partial(full_result, played, page, "log-entry", *listing, entry_id, for_gm=viewer.actor.gm)
    message = await worked_out(interaction, viewer, drawing)
    message.rows = [offer_buttons(played)[:ROW_SIZE], *message.rows, [button("◀ The log", "log", *listing)]]
    await turn_page(interaction, message)


async def _show(interaction: Interaction, viewer: Viewer, wanted: Filter, before: int) -> None:
    table_id, gm = viewer.table.id, viewer.actor.gm
    found = await visible_entries(
        interaction.client.database, table_id, wanted, before, ENTRIES_ON_A_PAGE + 1, secrets=gm
    )
    shown, asked = found[:ENTRIES_ON_A_PAGE], ["" if part is None else part for part in wanted]
    open_buttons = [
        button(f"Open {n}", "log-entry", table_id, *asked, before, entry.id, 0) for n, entry in enumerate(shown, 1)
    ]
    moves = [button("◀ Newest", "log", table_id, *asked, NEWEST)] if before != NEWEST else []
    if len(found) > len(shown):
        moves.append(button("Older ▶", "log", table_id, *asked, shown[-1].id))
    scope = [wanted.turn is not None and f"turn {wanted.turn}", wanted.member_id and "one member", wanted.hex]
    title = " · ".join(["The log", *(str(part) for part in scope if part)])
    await turn_page(
        interaction, Message(log_embed(title, [_happening(viewer, entry) for entry in shown]), [open_buttons, moves])
    )


def _happening(viewer: Viewer, entry: LogEntry) -> Happening:
    known = known_report(viewer.table, entry)
    report = known if viewer.actor.gm else report_for_players(known)
    remarks = ["real dice" if entry.context.entered else "", fate_of(entry)]
    return Happening(report, latest_actor_name(entry), entry.turn, entry.at, ", ".join(filter(None, remarks)))
