"""What the host has set, in `.env` or in the environment. `.env.example` explains each setting."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values, set_key

from bot.store.private_files import FILE_MODE, create_private

ENV_FILE = Path(".env")


class SetupError(Exception):
    """The bot can't run as it is set up. The message tells whoever hosts it why, and what to do."""


@dataclass(frozen=True)
class HostSettings:
    token: str = field(repr=False)
    database: Path
    daily_backups: int
    shard_count: int | None
    shard_ids: list[int] | None


def load_settings() -> HostSettings:
    """Read `.env` in the working directory; the environment outranks it, and an empty value means the default."""
    try:
        # Windows' Notepad may start the file with a byte order mark.
        from_file = dotenv_values(ENV_FILE, encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise SetupError(f"Could not read {ENV_FILE.resolve()} ({error}): save it as plain UTF-8 text.") from error
    values = {name: value.strip() for name, value in (*from_file.items(), *os.environ.items()) if value}
    shard_count = _number("SHARD_COUNT", values["SHARD_COUNT"], least=1) if "SHARD_COUNT" in values else None
    return HostSettings(
        token=values.get("DISCORD_TOKEN", ""),
        database=Path(values.get("DATABASE", "kingdom.db")).expanduser().resolve(),
        daily_backups=_number("DAILY_BACKUPS", values.get("DAILY_BACKUPS", "14"), least=0),
        shard_count=shard_count,
        shard_ids=_shard_ids(values, shard_count),
    )


def save_token(token: str) -> None:
    """Into `.env`, which keeps its other lines and becomes private."""
    path = ENV_FILE.resolve()
    try:
        create_private(path)
        path.chmod(FILE_MODE)
        set_key(path, "DISCORD_TOKEN", token, quote_mode="never")  # Docker would take quotes for part of the token
    except OSError as error:
        raise SetupError(f"Could not save the token in {path} ({error}): start in a folder of your own.") from error


def _number(name: str, text: str, least: int) -> int:
    if not re.fullmatch(r"\s*[0-9]{1,6}\s*", text) or int(text) < least:
        raise SetupError(f"{name} holds {text!r}: it takes a whole number from {least} to 999999.")
    return int(text)


def _shard_ids(values: Mapping[str, str], shard_count: int | None) -> list[int] | None:
    if "SHARD_IDS" not in values:
        return None
    if shard_count is None:
        raise SetupError("SHARD_IDS needs SHARD_COUNT, the number of shards in all processes together.")
    shard_ids = sorted({_number("SHARD_IDS", part, least=0) for part in values["SHARD_IDS"].split(",")})
    if shard_ids[-1] >= shard_count:
        raise SetupError(f"SHARD_IDS holds {shard_ids[-1]}, but SHARD_COUNT allows only 0 to {shard_count - 1}.")
    return shard_ids
