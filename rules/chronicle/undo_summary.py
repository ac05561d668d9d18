"""Undo, redo and rewind in brief: where they leave the game. The action's own report keeps the detail."""

from msgspec.structs import replace

from rules.base.wording import counted, shortened
from rules.chronicle.comparison import figures_moved, land_moved
from rules.core.realm import Realm
from rules.core.secrets import with_unexplored_hidden
from rules.derived.turn_phases import PHASE_WORDS
from rules.model.campaign import Campaign
from rules.model.report import Change, Report

_LINES_QUOTED = 2
_QUOTE_LENGTH = 90


def retold(report: Report, verb: str, section: str, before: Campaign, after: Campaign) -> Report:
    """The report of an undo or redo: what it changed or, if no figure moved, the action's own first lines.

    The action's secret lines are always quoted, for the GM, since no figure shows them.
    """
    report = with_unexplored_hidden(report, after)
    public, secret = ([it for it in report.changes if it.secret is hidden] for hidden in (False, True))
    told = [*_moment_moved(Realm(before), Realm(after)), *holdings_moved(before, after)] or _quoted(public, section)
    changes = [*_tagged_with_hexes(told, public), *_tagged_with_hexes(_quoted(secret, section), secret)]
    return Report(f"{verb}: {report.title}", changes=changes)


def holdings_moved(before: Campaign, after: Campaign) -> list[Change]:
    then, now = Realm(before), Realm(after)
    if not (then.founded and now.founded):
        return []
    return [*figures_moved(then, now, purse=True), *land_moved(then, now, "Held again", "No longer held")]


def _moment_moved(then: Realm, now: Realm) -> list[Change]:
    if not now.founded:
        return [Change(f"{then.kingdom.name} is not founded yet")] if then.founded else []
    return [] if then.founded and _moment(then) == _moment(now) else [Change(_moment(now))]


def _moment(realm: Realm) -> str:
    name, phase = realm.kingdom.name, realm.kingdom.turn.phase
    if realm.kingdom.destroyed:
        return f"{name} is destroyed"
    return f"Turn {realm.turn} of {name} {PHASE_WORDS[phase]}" if realm.turn else f"{name} is newly founded"


def _quoted(changes: list[Change], section: str) -> list[Change]:
    lines = [
        Change(shortened(it.heading, _QUOTE_LENGTH), shortened(_detail(it), _QUOTE_LENGTH), (), section, it.secret)
        for it in changes[:_LINES_QUOTED]
    ]
    if more := len(changes) - len(lines):
        lines.append(replace(lines[0], what=f"And {counted(more, 'more line')}", why=""))
    return lines


def _detail(change: Change) -> str:
    return change.check.degree.label if change.check else change.detail


def _tagged_with_hexes(lines: list[Change], changes: list[Change]) -> list[Change]:
    """Tags the first line with all of the action's hexes, so that a search of the log by hex still finds the entry."""
    hexes = tuple(dict.fromkeys(hex_id for change in changes for hex_id in change.hexes))
    return [replace(line, hexes=hexes) for line in lines[:1]] + lines[1:]
