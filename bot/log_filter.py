"""Reading the log as one member may see it."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.store import log
from bot.store.database import Database
from bot.store.log import LogEntry
from rules.core.secrets import report_for_players

NEWEST = 2**62
_BATCH = 10


class Filter(NamedTuple):
    turn: int | None = None
    member_id: int | None = None
    hex: str = ""


async def visible_entries(
    database: Database, table_id: int, wanted: Filter, before: int, count: int, *, secrets: bool
) -> list[LogEntry]:
    """Newest first. An entry with nothing that the reader may see is left out whole, and a secret matches no filter."""
    found: list[LogEntry] = []
    text = wanted.hex and f'"{wanted.hex}"'
    while len(found) < count:
        batch, next_before = await log.entries_before(
            database, table_id, before, turn=wanted.turn, member_id=wanted.member_id, text=text, limit=_BATCH
        )
        seen = batch if secrets else [replace(entry, report=report_for_players(entry.report)) for entry in batch]
        found += [e for e in seen if any(not wanted.hex or wanted.hex in change.hexes for change in e.report.changes)]
        if next_before is None:
            break
        before = next_before
    return found[:count]
