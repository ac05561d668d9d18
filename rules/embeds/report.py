from collections.abc import Iterable, Sequence
from itertools import groupby

from rules.decisions import MOST_BUTTONS, Option, open_options
from rules.embeds.pages import PARCHMENT, Block, Pages, paginate
from rules.embeds.text import bold, plain
from rules.model.decisions import Decision
from rules.model.modifiers import Modifier, ModifierType
from rules.realm import Realm
from rules.report import Change, CheckResult, Report
from rules.terms import Degree, Who
from rules.wording import signed, with_aside

# Blue against orange, and always beside the degree's name, so nothing rests on telling red from green.
DEGREE_COLOURS = {
    Degree.CRITICAL_SUCCESS: 0x00B8D9,
    Degree.SUCCESS: 0x2E9E6B,
    Degree.FAILURE: 0xF09A2A,
    Degree.CRITICAL_FAILURE: 0xC0392B,
}
_NAMED_TYPES = (ModifierType.STATUS, ModifierType.CIRCUMSTANCE, ModifierType.ITEM)


def report_pages(report: Report, prompts: Sequence[str] = ()) -> Pages:
    """Pass a report through `rules.secrets` first, unless only the GM will see it."""
    blocks = [*report_blocks(report), Block("To decide", list(prompts))]
    if report.degree is None:
        return paginate(report.title, blocks, colour=PARCHMENT, footer=report.footer)
    title = f"{report.title} · {report.degree.label.capitalize()}"
    return paginate(title, blocks, colour=DEGREE_COLOURS[report.degree], footer=report.footer)


def report_blocks(report: Report) -> list[Block]:
    """Its warning, and then a block for each section."""
    blocks = [Block("", [f"⚠️ {bold(report.warning)}"] if report.warning else [])]
    for section, changes in groupby(report.changes, lambda change: change.section):
        blocks.append(Block(section, [change_line(change) for change in changes]))
    return blocks


def prompt_lines(realm: Realm, decisions: Sequence[Decision]) -> list[str]:
    """Several are numbered, as their buttons are. Give it the realm as its readers may see it."""
    lines = []
    for place, decision in enumerate(decisions, 1):
        number, lock = f"**{place}.** " if len(decisions) > 1 else "", "🔒 " if decision.who is Who.GM else ""
        lines += [f"{number}{lock}{plain(decision.prompt)}", *_option_lines(open_options(realm, decision.number))]
    return lines


def _option_lines(options: Sequence[Option]) -> list[str]:
    """A menu shows each option's hint, but a button has no room for one."""
    if len(options) > MOST_BUTTONS:
        return []
    return [f"> {bold(option.label)}: {plain(option.hint)}" for option in options if option.hint]


def change_line(change: Change) -> str:
    mark = "🔒 " if change.secret else ""
    if change.check:
        return mark + _check_lines(change.what, change.check)
    return f"{mark}{bold(change.what)}: {plain(change.why)}" if change.why else mark + bold(change.what)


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
