"""The GM's preview of an action that waits for Apply. A long one opens with a summary that fits a phone's screen."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.base.wording import counted, listed, shortened
from rules.embeds.markdown import plain
from rules.embeds.pages import Block, Pages, paginate
from rules.embeds.report_lines import change_line, report_blocks
from rules.model.report import NOT_USED, SUMMARY, Change, Report

_SCREEN = 700  # characters


def preview_pages(report: Report) -> Pages:
    footer = f"Nothing changes until you press Apply, and /gm undo takes it back. {report.footer}".strip()
    summary = [change for change in report.changes if change.section == SUMMARY]
    blocks = report_blocks(report)
    if summary and _length(report.changes) > _SCREEN:
        details = [change for change in report.changes if change.section != SUMMARY]
        warning, *rest = report_blocks(replace(report, changes=details))
        blocks = [warning, *_first_page(summary, details), rest[0]._replace(new_page=True), *rest[1:]]
    return paginate(f"Preview: {report.title}", blocks, footer=footer)


def _first_page(summary: Sequence[Change], details: Sequence[Change]) -> Iterator[Block]:
    yield Block("", _without_padlocks(summary))
    unused = [change for change in details if change.section == NOT_USED]
    if _length(unused) <= _SCREEN / 2:
        yield Block(NOT_USED, _without_padlocks(unused))
    else:
        yield Block(NOT_USED, [plain(listed((shortened(change.what, 45) for change in unused), most=8))])
    yield Block("Details", [f"Press **More** for all {counted(len(details), 'line')}."])


def _without_padlocks(changes: Sequence[Change]) -> list[str]:
    """The lines without the padlock that marks a secret, since all of the first page is for the GM alone."""
    return [change_line(replace(change, secret=False)) for change in changes]


def _length(changes: Sequence[Change]) -> int:
    return sum(len(change.text) for change in changes)
