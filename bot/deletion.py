"""Deleting a table after exporting it, and erasing a member's id."""

from msgspec.structs import replace

from bot.store import campaigns, deleted_tables, log
from bot.table import Away, Caller, Table, TableSettings
from bot.table_cache import choose_table
from bot.write_path import Games
from rules.base.refusal import Refusal
from rules.base.terms import Who
from rules.core.realm import Realm
from rules.files.attachments import as_attachment
from rules.files.campaign_export import export
from rules.files.file_formats import read_import

# What deletion does to `TableSettings`' fields. Play sets the others again, so they are no loss.
# `WHO_IS_WHO` survives the deletion of a guild's last table.
WHO_IS_WHO = {
    "channel_id": "The channel for announcements",
    "gm_role_id": "The GM role",
    "player_role_id": "The player role",
    "seats": "Which member plays which leader",
    "known_gms": "Who is pinged as the GM",
    "benched": "Who is benched",
}
ALWAYS_LOST = {
    "place": "The channel or category that it is bound to",
    "schedule": "The schedule, with its time zone and reminders",
    "paused": "The pause",
    "approval": "What waits for your approval",
    "approver": "Who gives approval",
    "real_dice": "Rolling real dice",
    "wanted_hexes": "The hexes that players have asked to explore",
    "muted": "Who has muted the pings",
    "away": "Who is away, and who covers for them",
}
_UNSET = TableSettings()


def proven_export(realm: Realm) -> tuple[str, bytes]:
    """An export that fits Discord's limit and has passed a trial import. Call this off the event loop."""
    try:
        name, data = as_attachment("kingdom.json", export(realm))
        read_import(data)
    except Refusal as refusal:
        raise Refusal(f"Nothing is deleted, since no export could bring this kingdom back. {refusal}") from refusal
    return name, data


async def losses(games: Games, table: Table) -> list[str]:
    """What the table has that its export doesn't."""
    async with games.tables.all_locked(table.guild_id) as tables:
        lost = ALWAYS_LOST if len(tables) == 1 else WHO_IS_WHO | ALWAYS_LOST
    in_use = (words for name, words in lost.items() if getattr(table.settings, name) != getattr(_UNSET, name))
    return ["The log, and with it undo and rewind", *in_use]


async def delete_table(games: Games, caller: Caller, exported_at: int) -> None:
    """Deleting a guild's last table keeps its `WHO_IS_WHO` settings, so that nobody gains rights by the deletion."""
    async with games.tables.all_locked(caller.guild_id) as tables:
        table = await games.tables.ready(choose_table(caller, tables))
        table.require(caller, Who.GM)
        if table.head != exported_at:
            raise Refusal("The kingdom has changed since that export. Give `/gm table delete` again for a fresh one.")
        async with games.tables.transaction(table.guild_id) as connection:
            await deleted_tables.detach(connection, table.id)
            if len(tables) == 1:
                kept = TableSettings(**{name: getattr(table.settings, name) for name in WHO_IS_WHO})
                await campaigns.ensure_saved(connection, replace(campaigns.blank_table(table.guild_id), settings=kept))
        games.tables.evict(table.guild_id)
    await deleted_tables.erase(games.database)


async def forget_member(games: Games, guild_id: int, member_id: int) -> bool:
    """Returns whether the member is benched. Their id stays on that list, since erasing it would unbench them."""
    async with games.tables.all_locked(guild_id) as tables:
        for table in list(tables):
            await games.save_settings(
                table,
                _without_member(table.settings, member_id),
                lambda connection, saved: log.forget_member(connection, saved.id, member_id),
            )
        return any(member_id in table.settings.benched for table in tables)


def _without_member(settings: TableSettings, member_id: int) -> TableSettings:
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
