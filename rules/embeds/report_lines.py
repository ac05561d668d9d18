"""A report's lines: in brief for its card, and in full for the Working button and the log."""

from collections.abc import Iterable, Sequence
from itertools import groupby, takewhile

from msgspec.structs import replace

from rules.base.wording import signed, with_aside
from rules.checks.modifier_sources import CONTROL, INVESTED
from rules.embeds.markdown import bold, plain
from rules.embeds.pages import Block
from rules.model.modifiers import Modifier, ModifierType
from rules.model.report import RESOURCES_STEP, UNREST_STEP, Change, CheckResult, Report

_NAMED_TYPES = (ModifierType.STATUS, ModifierType.CIRCUMSTANCE, ModifierType.ITEM)
_SKILL_TYPES = (ModifierType.ABILITY, ModifierType.PROFICIENCY)
_EVERYDAY = {INVESTED: "invested", CONTROL: "Size"}  # on most rolls, so they get one word and come last
_LINE_WIDTH = 45  # characters, on a phone


def report_blocks(report: Report) -> list[Block]:
    """A block for the report's warning, even if it has none, and then one for each section."""
    sections = groupby(report.changes, lambda change: change.section)
    return [_warning(report), *(Block(section, [change_line(it) for it in changes]) for section, changes in sections)]


def card_blocks(report: Report) -> list[Block]:
    """A card that is about one roll starts with what came of it, and has its cost and its dice after that."""
    told = [change for change in report.changes if not change.is_working]
    sections = [(heading, list(changes)) for heading, changes in groupby(told, _card_heading)]
    if report.degree is None or not sections:
        return [_warning(report), *(_card_block(*section) for section in sections)]
    (heading, first), *later = sections
    lead = _card_block(heading, _outcome_first(first), has_degree=sum(bool(it.check) for it in told) == 1)
    return [lead, _warning(report), *(_card_block(*section) for section in later)]


def has_working(report: Report) -> bool:
    """Whether the report has sums that its card leaves out."""
    return any(change.check or change.is_working for change in report.changes)


def change_line(change: Change) -> str:
    if check := change.check:
        head = f"{_padlock(change)}🎲 {bold(change.what)}: {check.degree.label}\n`{check.working}`"
        return _with_details(head, modifier_lines(check.modifiers, check.outdone), check)
    heading = _padlock(change) + bold(change.heading)
    return f"{heading}: {plain(change.detail)}" if change.detail else heading


def modifier_lines(counted: Iterable[Modifier], outdone: Iterable[Modifier] = ()) -> list[str]:
    lines = [_modifier_text(modifier) for modifier in counted if modifier.value]
    return lines + [f"~~{_modifier_text(modifier)}~~ doesn't stack" for modifier in outdone]


def modifiers_in_brief(check: CheckResult) -> str:
    """The skill, then the largest modifiers that fit on a line, then the sum of the rest. They add up to the bonus."""
    skill = sum(modifier.value for modifier in check.modifiers if modifier.type in _SKILL_TYPES)
    others = [modifier for modifier in check.modifiers if modifier.value and modifier.type not in _SKILL_TYPES]
    line, rest = f"{signed(skill)} {check.skill.label}" if check.modifiers else check.skill.label, check.bonus - skill
    for place, modifier in enumerate(sorted(others, key=lambda it: (it.key in _EVERYDAY, -abs(it.value)))):
        longer = f"{line}, {signed(modifier.value)} {_EVERYDAY.get(modifier.key, modifier.source)}"
        if place and len(longer) > _LINE_WIDTH:
            break
        line, rest = longer, rest - modifier.value
    return f"{line}, {signed(rest)} other" if rest and check.modifiers else line


def _warning(report: Report) -> Block:
    return Block("", [f"⚠️ {bold(report.warning)}"] if report.warning else [])


def _card_heading(change: Change) -> str:
    """Upkeep's steps have a line or two each, which name their own figures."""
    return "" if change.section in (UNREST_STEP, RESOURCES_STEP) else change.section


def _outcome_first(changes: Sequence[Change]) -> list[Change]:
    costs = list(takewhile(lambda change: not change.check, changes))
    rolls = list(takewhile(lambda change: change.check, changes[len(costs) :]))
    outcome = changes[len(costs) + len(rolls) :]
    return [*outcome, *costs, *rolls] if outcome else [*rolls, *costs]


def _card_block(heading: str, changes: Sequence[Change], *, has_degree: bool = False) -> Block:
    """`has_degree` means that the card's title already says what its one check was for, and how it came out."""
    return Block(heading, [_card_line(change, has_degree) for change in changes])


def _card_line(change: Change, has_degree: bool) -> str:
    check = change.check
    if not check:
        return change_line(change if change.short_why is None else replace(change, why=change.short_why))
    name = "" if has_degree else f"{bold(change.what)}: {check.degree.label}\n"
    return _with_details(f"{_padlock(change)}🎲 {name}`{check.working}`", [plain(modifiers_in_brief(check))], check)


def _with_details(head: str, modifiers: Sequence[str], check: CheckResult) -> str:
    return "\n> ".join([head, *modifiers, *map(plain, check.remarks)])


def _padlock(change: Change) -> str:
    return "🔒 " if change.secret else ""


def _modifier_text(modifier: Modifier) -> str:
    text = f"{signed(modifier.value)} {plain(modifier.source)}"
    return with_aside(text, modifier.type) if modifier.type in _NAMED_TYPES else text
