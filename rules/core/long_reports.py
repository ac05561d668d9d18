"""A report is read in pages and kept for good, so one that is too long loses its middle, and says so."""

from collections.abc import Iterable, Iterator

import msgspec
from msgspec.structs import replace

from rules.base.limits import MAX_REPORT_BYTES, MAX_REPORT_LINES
from rules.base.wording import counted
from rules.model.report import Change, Report

_MOST_HEXES = 100  # kept on a line, for `/log` to search by
_MOST_MODIFIERS = 30  # shown under a check
_END_SHARE = 0.1  # of the limit, kept for the last lines, where a turn's summary is


def shorten(report: Report) -> None:
    """Secret and public lines are limited separately, so that a cut in the public ones can't reveal secret ones."""
    if _fits(report.changes):
        return
    for secret in (False, True):
        if not _fits([change for change in report.changes if change.secret is secret]):
            changes = [_thinned(change) if change.secret is secret else change for change in report.changes]
            report.changes = _without_the_middle(changes, secret)


def _fits(changes: list[Change]) -> bool:
    return len(changes) <= MAX_REPORT_LINES and len(msgspec.json.encode(changes)) <= MAX_REPORT_BYTES


def _thinned(change: Change, most: int = _MOST_MODIFIERS) -> Change:
    check = change.check
    if check and len(check.modifiers) + len(check.outdone) > most:
        remarks = *check.remarks, "too many modifiers to list"
        change = replace(change, check=replace(check, modifiers=(), outdone=(), remarks=remarks))
    return replace(change, hexes=change.hexes[:_MOST_HEXES])


def _without_the_middle(changes: list[Change], secret: bool) -> list[Change]:
    """Lines with a check are always kept, since a reroll or a ruling finds its check by position."""
    lines = {at: change for at, change in enumerate(changes) if change.secret is secret}
    kept = {*_first(reversed(lines.items()), _END_SHARE), *_first(lines.items(), 1 - _END_SHARE)}
    left_out = [at for at, change in lines.items() if at not in kept and not change.check]
    shown = {at: change for at, change in enumerate(changes) if at not in lines or at in kept}
    shown |= {at: _thinned(change, 0) for at, change in lines.items() if at not in kept and change.check}
    if left_out:
        what, why = f"{counted(len(left_out), 'line')} left out", "all of it happened, but a report can't be so long"
        shown[left_out[0]] = Change(what, why, section=changes[left_out[0]].section, secret=secret)
    return [shown[at] for at in sorted(shown)]


def _first(lines: Iterable[tuple[int, Change]], share: float) -> Iterator[int]:
    size = 0
    for count, (at, change) in enumerate(lines, 1):
        size += len(msgspec.json.encode(change))
        if count > share * MAX_REPORT_LINES or size > share * MAX_REPORT_BYTES:
            return
        yield at
