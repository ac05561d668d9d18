"""How large a campaign is: whether its work leaves the event loop, and whether it may grow."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.base.limits import (
    KILOBYTE,
    MAX_KINGDOM_BYTES,
    MAX_KINGDOM_PACKED_BYTES,
    MAX_KINGDOM_VALUES,
    MAX_SERVER_BYTES,
    MEGABYTE,
    values_in,
)
from rules.base.refusal import Refusal
from rules.model.campaign import Campaign

LARGE = 64 * KILOBYTE  # of JSON. A kingdom of Size 100 with ten settlements is 26 KB
# House rules and pending things make more work than their size suggests, so they count as extra bytes.
_PER_RULES_CHARACTER = 4
_PER_WAITING_THING = 3 * KILOBYTE  # each can set off a whole list of effects
# An export may hold a full kingdom and all that ending its turns has added since.
IMPORT_ALLOWANCE = 1.25


class StoredSize(NamedTuple):
    unpacked: int = 0
    packed: int = 0
    values: int = 0  # JSON values; 0 if the document is too short to pass that limit


def size_of(json: bytes, document: bytes) -> StoredSize:
    return StoredSize(len(json), len(document), values_in(json) if len(json) > MAX_KINGDOM_VALUES else 0)


def is_large(campaign: Campaign, unpacked: int) -> bool:
    rules = campaign.house_rules.overrides
    if "{" in rules or "[[" in rules:  # they may define effects, and even a few can set off many more
        return True
    weight = unpacked + _PER_RULES_CHARACTER * len(rules)
    if kingdom := campaign.kingdom:
        events = len(kingdom.events.queued) + len(kingdom.events.running)
        weight += _PER_WAITING_THING * (events + len(campaign.decisions) + len(kingdom.delayed))
    return weight > LARGE


def require_room(before: StoredSize, after: StoredSize, allowance: float) -> None:
    """Refuse growth past a limit times `allowance`. A kingdom that is already past one may still shrink."""
    limits = (
        (MAX_KINGDOM_BYTES, f"{MAX_KINGDOM_BYTES // MEGABYTE} MB"),
        (MAX_KINGDOM_PACKED_BYTES, f"{MAX_KINGDOM_PACKED_BYTES // MEGABYTE} MB compressed"),
        (MAX_KINGDOM_VALUES, f"{MAX_KINGDOM_VALUES:,} values"),
    )  # in the order of StoredSize's fields
    for was, now, (most, limit) in zip(before, after, limits, strict=True):
        if now > max(was, most * allowance):
            raise Refusal(
                f"That would take this kingdom past its limit of {limit}, so nothing was changed. "
                "The GM can make room by shortening the map's notes, or removing features or settlements."
            )


def require_server_room(before: StoredSize, after: StoredSize, others: Iterable[StoredSize]) -> None:
    if after.unpacked > max(before.unpacked, MAX_SERVER_BYTES - sum(size.unpacked for size in others)):
        raise Refusal(
            f"That would take this server's kingdoms past their limit of {MAX_SERVER_BYTES // MEGABYTE} MB in all, so "
            "nothing was changed. A GM can make room by shortening a map's notes, or deleting a kingdom."
        )
