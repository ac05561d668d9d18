"""Adding a guild's tables, and the channel or category in which each is played."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from bot.store import campaigns
from bot.table import Caller, Table, TableSettings
from bot.table_cache import choose_table, table_at
from bot.write_path import Games
from rules.base.limits import MAX_TABLES
from rules.base.refusal import Refusal
from rules.base.terms import Who

ChannelChain = Callable[[int], Sequence[int]]  # the ids of a channel, its parent and its category; empty if unknown


async def add_table(
    games: Games, caller: Caller, place: int, channel_id: int | None, channel_chain: ChannelChain
) -> Table:
    """The GM of any table in the guild may add one. It starts with the GM role of that GM's table."""
    async with games.tables.all_locked(caller.guild_id) as tables:
        blank = campaigns.blank_table(caller.guild_id)
        own = next((table for table in tables if table.actor(caller).gm), tables[0] if tables else blank)
        await games.tables.ready(own)
        own.require(caller, Who.GM)
        if len(tables) >= MAX_TABLES:
            raise Refusal(f"A server holds at most {MAX_TABLES} kingdoms. Remove one with `/gm table delete`.")
        settings = TableSettings(channel_id, own.settings.gm_role_id, place=place)
        require_apart([*tables, replace(blank, settings=settings)], channel_chain)
        return await games.save_settings(blank, settings)


async def rearrange(
    games: Games, caller: Caller, change: Callable[[Table], TableSettings], channel_chain: ChannelChain
) -> Table:
    """As `Games.configure`, for a change to where a table is played or announced."""
    async with games.tables.all_locked(caller.guild_id) as tables:
        table = await games.tables.ready(choose_table(caller, tables))
        moved = replace(table, settings=change(table))
        require_apart([moved, *(other for other in tables if other.id != table.id)], channel_chain)
        return await games.save_settings(table, moved.settings)


def require_apart(tables: list[Table], channel_chain: ChannelChain) -> None:
    """Refuse two tables bound to one place, or a table whose announcements go to another's channel."""
    places = [table.settings.place for table in tables]
    if len(set(places)) < len(places):
        taken = "the rest of the server" if places.count(None) > 1 else "that place"
        raise Refusal(f"Another kingdom is already played in {taken}. Choose a channel or category of its own.")
    for table in tables:
        chain = table.settings.channel_id and channel_chain(table.settings.channel_id)
        if chain and table_at(chain, tables) is not table:
            raise Refusal(
                "That would leave a kingdom's announcements in a channel where it isn't played. "
                "Choose another place, or first move them with `/gm setup`."
            )
