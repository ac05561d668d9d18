"""The process: the Discord client, the store, and the one path by which a campaign changes."""

from collections.abc import Callable
from pathlib import Path

from bot.client import KingdomBot


def create_bot(database: Path, roll: Callable[[int], int] | None = None) -> KingdomBot:
    """The real bot on one shard, not yet started. Every die comes from `roll(faces)`."""
    return KingdomBot(database, roll, shard_count=1)
