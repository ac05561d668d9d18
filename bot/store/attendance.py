"""When a turn opened, and whether any member has acted in it."""

from typing import NamedTuple

from bot.store.database import Database


class Attendance(NamedTuple):
    opened_at: int = 0
    anybody_acted: bool = True  # opening the turn by hand counts


async def attendance(database: Database, table_id: int, turn: int) -> Attendance:
    rows = await database.fetch(
        "SELECT at, EXISTS (SELECT 1 FROM log WHERE campaign_id = opening.campaign_id AND id >= opening.id"
        "  AND member_id NOT NULL)"
        " FROM log AS opening WHERE campaign_id = ? AND opens_turn AND turn = ? ORDER BY id DESC LIMIT 1",
        (table_id, turn),
    )
    return Attendance(*rows[0]) if rows else Attendance()
