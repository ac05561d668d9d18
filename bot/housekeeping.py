"""Adding and moving a guild's tables, and forgetting a member."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from bot.games import Games
from bot.store import campaigns, log
from bot.table import Away, Caller, Table, TableSettings
from bot.tables import choose_table, table_at
from rules.actor import require
from rules.limits import MAX_TABLES
from rules.refusal import Refusal
from rules.terms import Who

Ancestry = Callable[[int], Sequence[int]]  # a channel, then whatever it lies in; nothing if that isn't known


async def add_table(games: Games, caller: Caller, place: int, channel_id: int | None, ancestry: Ancestry) -> Table:
    """Any GM in the guild may. The new table starts with their own table's GM role."""
    async with games.tables.all_locked(caller.guild_id) as tables:
        blank = campaigns.blank_table(caller.guild_id)
        own = next((table for table in tables if table.actor(caller).gm), tables[0] if tables else blank)
        require(own.for_players, own.actor(caller), Who.GM)
        if len(tables) >= MAX_TABLES:
            raise Refusal(f"A server holds at most {MAX_TABLES} kingdoms. Remove one with `/gm table delete`.")
        settings = TableSettings(channel_id, own.settings.gm_role_id, place=place)
        require_apart([*tables, replace(blank, settings=settings)], ancestry)
        return await games.save_settings(blank, settings)


async def rearrange(
    games: Games, caller: Caller, change: Callable[[Table], TableSettings], ancestry: Ancestry
) -> Table:
    """As `Games.configure`, for a change to where a table is played or announced."""
    async with games.tables.all_locked(caller.guild_id) as tables:
        table = choose_table(caller, tables)
        moved = replace(table, settings=change(table))
        require_apart([moved, *(other for other in tables if other.id != table.id)], ancestry)
        return await games.save_settings(table, moved.settings)


def require_apart(tables: list[Table], ancestry: Ancestry) -> None:
    places = [table.settings.place for table in tables]
    if len(set(places)) < len(places):
        taken = "the rest of the server" if places.count(None) > 1 else "that place"
        raise Refusal(f"Another kingdom is already played in {taken}. Choose a channel or category of its own.")
    for table in tables:
        lineage = table.settings.channel_id and ancestry(table.settings.channel_id)
        if lineage and table_at(lineage, tables) is not table:
            raise Refusal(
                "That would leave a kingdom's announcements in a channel where it isn't played. "
                "Choose another place, or first move them with `/gm setup`."
            )


async def forget_member(games: Games, guild_id: int, member_id: int) -> bool:
    """Gives whether a bench still holds their id: forgetting that would lift it."""
    async with games.tables.all_locked(guild_id) as tables:
        for table in list(tables):
            await games.save_settings(
                table,
                _without(table.settings, member_id),
                lambda connection, saved: log.forget_member(connection, saved.id, member_id),
            )
        return any(member_id in table.settings.benched for table in tables)


def _without(settings: TableSettings, member_id: int) -> TableSettings:
    schedule = settings.schedule
    if schedule and schedule.set_by == member_id:
        schedule = replace(schedule, set_by=None)
    return replace(
        settings,
        seats={member: seat for member, seat in settings.seats.items() if member != member_id},
        known_gms=tuple(member for member in settings.known_gms if member != member_id),
        muted=settings.muted - {member_id},
        departed=settings.departed - {member_id},
        away={
            member: Away(away.until) if away.cover == member_id else away
            for member, away in settings.away.items()
            if member != member_id
        },
        schedule=schedule,
    )
