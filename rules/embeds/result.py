"""What an action did, as the table or the GM reads it."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Protocol

from rules.base.terms import Degree, Who
from rules.base.wording import signed, with_aside
from rules.core.decisions import MOST_BUTTONS, Option, open_options
from rules.core.realm import Realm
from rules.core.secrets import report_for_players
from rules.embeds.markdown import bold, plain
from rules.embeds.pages import Block, Pages, paginate
from rules.model.decisions import Decision
from rules.model.modifiers import Modifier, ModifierType
from rules.model.report import Change, CheckResult, Report

# Blue against orange, and always beside the degree's name, so nothing rests on telling red from green.
DEGREE_COLOURS = {
    Degree.CRITICAL_SUCCESS: 0x00B8D9,
    Degree.SUCCESS: 0x2E9E6B,
    Degree.FAILURE: 0xF09A2A,
    Degree.CRITICAL_FAILURE: 0xC0392B,
}
MOST_PROMPTS = 3  # on a result, where each takes a row of buttons
_NAMED_TYPES = (ModifierType.STATUS, ModifierType.CIRCUMSTANCE, ModifierType.ITEM)


class CampaignViews(Protocol):
    """One campaign, with its secrets and without. They are properties so that a view is built only if it is needed."""

    @property
    def for_gm(self) -> Realm: ...

    @property
    def for_players(self) -> Realm: ...


def result_pages(report: Report, asked: Sequence[Decision], views: CampaignViews, *, for_gm: bool = False) -> Pages:
    """An action's report and the decisions that it opened, a page to each embed. Only the GM's has the secrets."""
    report = report if for_gm else report_for_players(report)
    shown = visible_decisions(asked, for_gm=for_gm)[:MOST_PROMPTS]
    prompts = prompt_lines(views.for_gm if for_gm else views.for_players, shown) if shown else []
    blocks = [*report_blocks(report), Block("To decide", prompts)]
    if report.degree is None:
        return paginate(report.title, blocks, footer=report.footer)
    title = f"{report.title} · {report.degree.label.capitalize()}"
    return paginate(title, blocks, colour=DEGREE_COLOURS[report.degree], footer=report.footer)


def visible_decisions(asked: Sequence[Decision], *, for_gm: bool) -> list[Decision]:
    return [decision for decision in asked if for_gm or decision.who is not Who.GM]


def report_blocks(report: Report) -> list[Block]:
    """A block for the report's warning, even if it has none, and then one for each section."""
    blocks = [Block("", [f"⚠️ {bold(report.warning)}"] if report.warning else [])]
    for section, changes in groupby(report.changes, lambda change: change.section):
        blocks.append(Block(section, [change_line(change) for change in changes]))
    return blocks


def prompt_lines(realm: Realm, decisions: Sequence[Decision]) -> list[str]:
    """Each decision's prompt and hints, numbered like its buttons if there are several. Pass the readers' view."""
    lines = []
    for place, decision in enumerate(decisions, 1):
        number, lock = f"**{place}.** " if len(decisions) > 1 else "", "🔒 " if decision.who is Who.GM else ""
        lines += [f"{number}{lock}{plain(decision.prompt)}", *_option_lines(open_options(realm, decision.number))]
    return lines


def _option_lines(options: Sequence[Option]) -> list[str]:
    """The hints of options that are shown as buttons, which have no room for one. A menu shows its own."""
    if len(options) > MOST_BUTTONS:
        return []
    return [f"> {bold(option.label)}: {plain(option.hint)}" for option in options if option.hint]


def change_line(change: Change) -> str:
    mark = "🔒 " if change.secret else ""
    if change.check:
        return mark + _check_lines(change.what, change.check)
    return f"{mark}{bold(change.heading)}: {plain(change.detail)}" if change.detail else mark + bold(change.heading)


def modifier_lines(counted: Iterable[Modifier], outdone: Iterable[Modifier] = ()) -> list[str]:
    lines = [_modifier_text(modifier) for modifier in counted if modifier.value]
    return lines + [f"~~{_modifier_text(modifier)}~~ doesn't stack" for modifier in outdone]


def _check_lines(title: str, check: CheckResult) -> str:
    details = [*modifier_lines(check.modifiers, check.outdone), *(plain(remark) for remark in check.remarks)]
    head = f"🎲 {bold(title)}: {check.degree.label}\n`{check.working}`"
    return "\n".join([head, *(f"> {detail}" for detail in details)])


def _modifier_text(modifier: Modifier) -> str:
    text = f"{signed(modifier.value)} {plain(modifier.source)}"
    return with_aside(text, modifier.type) if modifier.type in _NAMED_TYPES else text
