"""A campaign as it is stored: JSON, compressed with zlib."""

import zlib
from functools import lru_cache

import msgspec

from bot.campaign_size import LARGE, StoredSize, size_of
from bot.store.errors import StoreError
from rules.files.upgrade import upgraded
from rules.model.campaign import FORMAT, Campaign
from rules.model.hexes import Hex


class _Versioned(msgspec.Struct):
    format: int


def pack(campaign: Campaign) -> bytes:
    return compress(encode(campaign))


def encode(campaign: Campaign) -> bytes:
    return msgspec.json.encode(campaign)


def compress(json: bytes) -> bytes:
    return zlib.compress(json, zlib.Z_BEST_SPEED)


def unpacks_large(document: bytes) -> bool:
    """Whether the JSON reaches `LARGE`, decompressing no more than that. A damaged document counts as small."""
    try:
        return len(zlib.decompressobj().decompress(document, LARGE)) == LARGE
    except zlib.error:
        return False


def unpack(document: bytes) -> Campaign:
    return unpack_with_size(document)[0]


def unpack_with_size(document: bytes) -> tuple[Campaign, StoredSize]:
    try:
        json = zlib.decompress(document)
        version = msgspec.json.decode(json, type=_Versioned).format
        if version > FORMAT:
            raise StoreError("This kingdom was saved by a newer release. The bot's host needs to upgrade it.")
        current = json if version == FORMAT else msgspec.json.encode(upgraded(msgspec.json.decode(json)))
        campaign = msgspec.json.decode(current, type=Campaign)
    except (zlib.error, msgspec.DecodeError) as error:
        raise StoreError("This kingdom's saved data can't be read. The bot's host can restore a backup.") from error
    campaign.hexes = {key: tile if tile.name or tile.notes else _shared(tile) for key, tile in campaign.hexes.items()}
    return campaign, size_of(json, document)


@lru_cache(maxsize=4096)
def _shared(tile: Hex) -> Hex:
    """Most hexes are like many others, and frozen, so all the kingdoms in memory share one of each kind."""
    return tile
