"""Loading and saving tables."""

from functools import partial

import msgspec
from msgspec.structs import replace

from bot.store import turn_openings
from bot.store.database import Connection, Database, insert
from bot.store.documents import pack, unpack_with_size, unpacks_large
from bot.store.errors import StoreError
from bot.table import Table, TableSettings
from bot.workers import Workers
from rules.model.campaign import new_campaign


def blank_table(guild_id: int) -> Table:
    campaign = new_campaign()
    return Table(0, guild_id, TableSettings(), campaign, pack(campaign))


async def load_tables(database: Database, workers: Workers, guild_id: int) -> list[Table]:
    rows = await database.fetch(
        f"SELECT id, settings, document, head, next_decision, {turn_openings.LATEST} FROM campaigns"
        " JOIN table_settings ON campaign_id = id WHERE guild_id = ? ORDER BY id",
        [guild_id],
    )
    return [
        await workers.ordinary(guild_id, partial(_table, guild_id, *row), large=unpacks_large(row[2])) for row in rows
    ]


def _table(
    guild_id: int, table_id: int, saved: bytes, document: bytes, head: int, next_decision: int, opening: int
) -> Table:
    """An unreadable campaign gives a table with a `fault`, so that the guild's other tables still work."""
    settings = msgspec.json.decode(saved, type=TableSettings)
    try:
        campaign, size = unpack_with_size(document)
        return Table(table_id, guild_id, settings, campaign, document, head, next_decision, opening=opening, size=size)
    except StoreError as error:
        return Table(table_id, guild_id, settings, new_campaign(), document, fault=str(error))


async def ensure_saved(connection: Connection, table: Table) -> Table:
    if table.id:
        return table
    table_id = await insert(
        connection, "INSERT INTO campaigns (guild_id, document) VALUES (?, ?)", (table.guild_id, table.document)
    )
    table = replace(table, id=table_id, opening=-table_id)
    await save_settings(connection, table)
    return table


async def save_campaign(connection: Connection, table: Table) -> None:
    await connection.execute(
        "UPDATE campaigns SET document = ?, head = ?, next_decision = ? WHERE id = ?",
        (table.document, table.head, table.next_decision, table.id),
    )


async def save_settings(connection: Connection, table: Table) -> None:
    await connection.execute(
        "REPLACE INTO table_settings VALUES (?, ?)", (table.id, msgspec.json.encode(table.settings))
    )
