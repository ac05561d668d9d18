"""How long a table keeps its picture files: the map's own for good, and a few others for a preview or an undo."""

from collections.abc import Sequence

from bot.schedule.recurrence import DAY, now
from bot.schedule.scheduler import Scheduler
from bot.store import map_pictures, previews, timers
from bot.store.database import Connection
from bot.store.timers import Timer
from bot.table import Caller, Table
from bot.write_path import ExtraWrite, Games
from rules.base.terms import Who
from rules.files.picture_formats import picture_suffix

KEPT_FOR = 30 * DAY  # after the table's last upload or change of picture
KEPT_FOR_UNDO = 2


class PictureStorage:
    def __init__(self, games: Games, scheduler: Scheduler) -> None:
        self._games, self._scheduler = games, scheduler

    async def keep_upload(self, caller: Caller, digest: str, file: bytes) -> Table:
        """It takes the place of any upload that was never applied, and of the preview that waited."""
        games = self._games
        async with games.tables.locked(caller) as table:
            table.require(caller, Who.GM)

            async def make_way(connection: Connection, saved: Table) -> None:
                await previews.drop_waiting(connection, saved.id)
                await self._tidy_later(connection, saved)

            table = await games.save_settings(table, table.settings, make_way)
            await map_pictures.delete_spare(games.database, table.id, (digest, _digest_in(table)), KEPT_FOR_UNDO)
            await map_pictures.put(games.database, table.id, digest, file)
            return table

    def note_use(self, before: Table, after: Table) -> Sequence[ExtraWrite]:
        """A commit hook, so that it also sees an undo, a rewind and an imported campaign change the picture."""
        if _digest_in(before) == _digest_in(after):
            return ()

        async def write(connection: Connection, saved: Table) -> None:
            await map_pictures.mark_used(connection, saved.id, _digest_in(saved))
            await self._tidy_later(connection, saved)

        return [write]

    async def tidy(self, timer: Timer) -> None:
        database = self._games.database
        async with self._games.tables.all_locked(timer.guild_id) as tables:
            table = next((table for table in tables if table.id == timer.table_id), None)
            # An unreadable campaign doesn't say which picture is its own.
            if not table or table.fault or not await timers.stands(database, timer):
                return
            if await map_pictures.delete_spare(database, table.id, [_digest_in(table)]):
                await database.write(previews.drop_waiting, table.id)  # it may name one of them

    async def _tidy_later(self, connection: Connection, table: Table) -> None:
        await timers.cancel(connection, table.id, "spare-pictures")
        await timers.add(connection, table.id, "spare-pictures", 0, now() + KEPT_FOR)
        self._scheduler.wake()


def _digest_in(table: Table) -> str:
    return table.campaign.picture.digest if table.campaign.picture else ""


async def picture_to_hand_back(games: Games, table: Table) -> list[tuple[str, bytes]]:
    """The attachment for a GM's export, if the table has a picture: its file, just as it was uploaded."""
    file = await map_pictures.get(games.database, table.id, _digest_in(table))
    return [(f"map.{picture_suffix(file)}", file)] if file else []
