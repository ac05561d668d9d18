"""A campaign as it is stored: JSON, compressed with zlib.

The map and the settlements are most of it, and few actions change them. So a table keeps their JSON, and whichever of
them is still the same is neither encoded nor decoded again.
"""

import zlib
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Raw

from bot.campaign_size import LARGE, Size, size_of
from bot.store.errors import StoreError
from bot.table import Encoded, Table
from rules.model.campaign import FORMAT, Campaign
from rules.model.hexes import Hex
from rules.model.settlements import Settlement

_EMPTY = b"{}"


class _Stored(Campaign):
    hexes: Raw = Raw(_EMPTY)  # type: ignore[assignment]
    settlements: Raw = Raw(_EMPTY)  # type: ignore[assignment]


_decoder = msgspec.json.Decoder(_Stored)
_map_decoder = msgspec.json.Decoder(dict[str, Raw])
_own_hex = msgspec.json.Decoder(Hex).decode
# Most hexes are like many others, and frozen, so all the kingdoms in memory share one of each kind.
_hex = lru_cache(maxsize=4096)(_own_hex)
_LONGEST_SHARED = 200
_PARTS: dict[str, Callable[[bytes], dict[str, Any]]] = {
    "hexes": lambda json: {
        hex_id: _hex(bytes(raw)) if len(raw) <= _LONGEST_SHARED else _own_hex(raw)
        for hex_id, raw in _map_decoder.decode(json).items()
    },
    "settlements": msgspec.json.Decoder(dict[str, Settlement]).decode,
}


def pack(campaign: Campaign) -> bytes:
    return compress(encode_like(campaign, None)[0])


def encode_like(campaign: Campaign, like: Table | None) -> tuple[bytes, Encoded]:
    encoded = {}
    for name in _PARTS:
        part = getattr(campaign, name)
        same = like and name in like.encoded and _is_same(part, getattr(like.campaign, name))
        encoded[name] = like.encoded[name] if like and same else msgspec.json.encode(part)
    raw = {name: Raw(json) for name, json in encoded.items() if json != _EMPTY}
    return msgspec.json.encode(msgspec.structs.replace(campaign, **raw)), encoded


def compress(json: bytes) -> bytes:
    return zlib.compress(json, zlib.Z_BEST_SPEED)


def unpacks_large(document: bytes) -> bool:
    """Found without unpacking more than a small one. One that is damaged is no work."""
    try:
        return len(zlib.decompressobj().decompress(document, LARGE)) == LARGE
    except zlib.error:
        return False


def unpack(document: bytes, like: Table | None = None) -> Campaign:
    """It may share parts with `like`, so it is never to be edited."""
    return unpack_like(document, like)[0]


def unpack_like(document: bytes, like: Table | None) -> tuple[Campaign, Encoded, Size]:
    try:
        whole = zlib.decompress(document)
        stored = _decoder.decode(whole)
        campaign = Campaign(*msgspec.structs.astuple(stored))
        encoded = {name: bytes(getattr(stored, name)) for name in _PARTS}
        for name, json in encoded.items():
            same = like and like.encoded.get(name) == json
            setattr(campaign, name, getattr(like.campaign, name) if like and same else _PARTS[name](json))
    except (zlib.error, msgspec.DecodeError) as error:
        raise StoreError("This kingdom's saved data can't be read. The bot's host can restore a backup.") from error
    if campaign.format > FORMAT:
        raise StoreError("This kingdom was saved by a newer release. The bot's host needs to upgrade it.")
    return campaign, encoded, size_of(whole, document)


def _is_same(one: dict[str, Any], other: dict[str, Any]) -> bool:
    """In order too, since that settles ties."""
    return [*one.values()] == [*other.values()] and [*one] == [*other]
