"""What all uploads and downloads share: size limits, compression, text encodings, and reporting mistakes."""

import codecs
import gzip
import io
import re
import unicodedata
import zlib
from collections.abc import Sequence
from contextlib import suppress

from bs4.dammit import UnicodeDammit

from rules.base.limits import MAX_FILE_BYTES, MAX_UNPACKED_BYTES, MEGABYTE
from rules.base.refusal import Refusal
from rules.base.wording import counted, shortened
from rules.core.game import Game
from rules.model.report import NOT_USED, SUMMARY, Change

FORMATS = "`/gm import` takes a map as CSV or xlsx, armies as TOML, or a JSON export from this bot or from Foundry."
_MESSAGE_CHARACTERS = 1500  # leaves room in a Discord message for escaping
# Normalising takes quadratic time on a long run of accents, so text is normalised 200 characters at a time.
_SOME_WORDS = re.compile(r".{1,200}(?!\S)|.{1,200}", re.DOTALL)


def require_small(size: int, most: int = MAX_FILE_BYTES) -> None:
    if size > most:
        raise Refusal(f"That file is larger than the limit of {most // MEGABYTE} MB. Take out what isn't needed.")


def as_attachment(name: str, data: bytes) -> tuple[str, bytes]:
    """The name and bytes to send: gzipped, if the file is too large for Discord."""
    if len(data) > MAX_FILE_BYTES:
        name, data = f"{name}.gz", gzip.compress(data, compresslevel=6, mtime=0)
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(
            f"Even compressed, the file is larger than the {MAX_FILE_BYTES // MEGABYTE} MB that Discord takes. "
            "Shorten the map's notes and one-of-a-kind features, or ask the bot's host for a backup."
        )
    return name, data


def gunzipped(data: bytes) -> bytes:
    """Unpacks a gzipped file, within the size limit. Any other is returned unchanged."""
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        whole = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_UNPACKED_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise Refusal("That compressed file is damaged or cut short. Download or export it again.") from error
    return _within_unpacked_limit(whole)


def as_utf8(data: bytes) -> bytes:
    """Re-encodes a file as UTF-8. It stays as bytes, since one emoji makes a `str` take four bytes a character."""
    with suppress(UnicodeDecodeError):
        reader = codecs.getincrementaldecoder("utf-8")()
        for start in range(0, len(data), MEGABYTE):
            reader.decode(data[start : start + MEGABYTE], start + MEGABYTE >= len(data))
        return data.removeprefix(codecs.BOM_UTF8)
    return _within_unpacked_limit(text_of(data).encode(errors="replace"))


def _within_unpacked_limit(data: bytes) -> bytes:
    if len(data) > MAX_UNPACKED_BYTES:
        raise Refusal(
            f"That file unpacks to more than {MAX_UNPACKED_BYTES // MEGABYTE} MB. Take out what isn't needed."
        )
    return data


def text_of(data: bytes) -> str:
    """Decodes by the byte-order mark, else as UTF-8, else as Windows-1252. Statistical guessing garbles short files."""
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or "" if data else ""


def compose_accents(text: str) -> str:
    """Unicode NFC, as a keyboard gives it. Some programs save a letter and its accent as two characters."""
    return text if text.isascii() else _SOME_WORDS.sub(lambda words: unicodedata.normalize("NFC", words[0]), text)


def refuse_mistakes(mistakes: Sequence[str], lead: str = "Nothing was imported: the file has") -> None:
    """Raises a refusal, if there are mistakes, that lists as many as fit in one message."""
    if not mistakes:
        return
    lines = [f"{lead} {counted(len(mistakes), 'mistake')} to correct."]
    for shown, mistake in enumerate(mistakes):
        line = f"• {shortened(mistake, 400)}"
        if sum(map(len, lines)) + len(line) > _MESSAGE_CHARACTERS:
            lines.append(f"…and {len(mistakes) - shown:,} more.")
            break
        lines.append(line)
    raise Refusal("\n".join(lines))


def lead_with(game: Game, summary: Sequence[tuple[str, str]]) -> None:
    """Puts a GM-only summary at the top of the report. A long preview shows it on its first page."""
    game.report.changes[:0] = [Change(what, why, section=SUMMARY, secret=True) for what, why in summary]


def note_unused(game: Game, unused: Sequence[tuple[str, str]]) -> None:
    """Tells the GM what was not imported. Each pair is a part of the file, and why or what to do about it."""
    game.section = NOT_USED
    for what, why in unused:
        game.note(what, why, secret=True)
    game.section = ""
