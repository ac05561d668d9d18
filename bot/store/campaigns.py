import zlib
from functools import lru_cache

import msgspec
from isal import isal_zlib
from msgspec.structs import replace

from bot.store.database import Connection, Database
from bot.store.errors import StoreError
from bot.table import EncodedMap, Table, TableSettings
from rules.model.campaign import FORMAT, Campaign, new_campaign
from rules.model.hexes import Hex


class _Stored(Campaign):
    hexes: msgspec.Raw = msgspec.Raw(b"{}")  # type: ignore[assignment]


_decoder = msgspec.json.Decoder(_Stored)
_map_decoder = msgspec.json.Decoder(dict[str, msgspec.Raw])
# Most hexes are like many others, and frozen, so all the kingdoms in memory share one of each kind.
_hex = lru_cache(maxsize=4096)(msgspec.json.Decoder(Hex).decode)


def pack(campaign: Campaign, encoded: EncodedMap | None = None) -> bytes:
    """`encoded` is this campaign's own map."""
    if encoded and encoded.hexes:
        campaign = replace(campaign, hexes=msgspec.Raw(encoded.json))
    return isal_zlib.compress(msgspec.json.encode(campaign), 1)  # zlib's format, in half the time


def encode_map(hexes: dict[str, Hex], known: EncodedMap | None) -> EncodedMap:
    same = known and [*hexes.values()] == [*known.hexes.values()] and [*hexes] == [*known.hexes]
    return EncodedMap(hexes, known.json if known and same else msgspec.json.encode(hexes))


def unpack(document: bytes, known: EncodedMap | None = None) -> Campaign:
    """`known` is a map that it is likely to have."""
    return _read(document, known)[0]


def _read(document: bytes, known: EncodedMap | None) -> tuple[Campaign, EncodedMap]:
    try:
        stored = _decoder.decode(zlib.decompress(document))
        campaign, json = Campaign(*msgspec.structs.astuple(stored)), bytes(stored.hexes)
        if known and known.json == json:
            campaign.hexes = known.hexes.copy()
        else:
            campaign.hexes = {hex_id: _hex(bytes(raw)) for hex_id, raw in _map_decoder.decode(json).items()}
    except (zlib.error, msgspec.DecodeError) as error:
        raise StoreError("This kingdom's saved data can't be read. The bot's host can restore a backup.") from error
    if campaign.format > FORMAT:
        raise StoreError("This kingdom was saved by a newer release. The bot's host needs to upgrade it.")
    return campaign, EncodedMap(campaign.hexes, json)


def blank_table(guild_id: int) -> Table:
    campaign = new_campaign()
    return Table(0, guild_id, TableSettings(), campaign, pack(campaign))


async def load_tables(database: Database, guild_id: int) -> list[Table]:
    rows = await database.fetch(
        "SELECT id, settings, document, head, next_decision FROM campaigns"
        " JOIN table_settings ON campaign_id = id WHERE guild_id = ? ORDER BY id",
        [guild_id],
    )
    return [_table(guild_id, *row) for row in rows]


def _table(guild_id: int, table_id: int, saved: bytes, document: bytes, head: int, next_decision: int) -> Table:
    """One that can't be read still takes its place, so that the guild's other tables play on."""
    settings = msgspec.json.decode(saved, type=TableSettings)
    try:
        campaign, encoded = _read(document, None)
        return Table(table_id, guild_id, settings, campaign, document, head, next_decision, encoded)
    except StoreError as error:
        return Table(table_id, guild_id, settings, new_campaign(), document, fault=str(error))


def ensure_saved(connection: Connection, table: Table) -> Table:
    if table.id:
        return table
    cursor = connection.execute(
        "INSERT INTO campaigns (guild_id, document) VALUES (?, ?)", (table.guild_id, table.document)
    )
    assert cursor.lastrowid
    table = replace(table, id=cursor.lastrowid)
    save_settings(connection, table)
    return table


def save_campaign(connection: Connection, table: Table) -> None:
    connection.execute(
        "UPDATE campaigns SET document = ?, head = ?, next_decision = ? WHERE id = ?",
        (table.document, table.head, table.next_decision, table.id),
    )


def save_settings(connection: Connection, table: Table) -> None:
    connection.execute("REPLACE INTO table_settings VALUES (?, ?)", (table.id, msgspec.json.encode(table.settings)))


def delete_table(connection: Connection, table_id: int) -> None:
    """Its settings, log and timers go with it."""
    connection.execute("DELETE FROM campaigns WHERE id = ?", [table_id])
