"""Open decisions as buttons and menus."""

from collections.abc import Sequence

from bot.table import Table
from cogs.kit.components import MENU_SIZE, Row, button, select
from rules.base.terms import Who
from rules.core.decisions import MOST_BUTTONS, Option, open_options
from rules.model.decisions import Decision

MORE = "more-"  # starts the key of an option that turns a menu's page. The rest is how many options to skip


def decision_rows(table: Table, decisions: Sequence[Decision]) -> list[Row]:
    """A row for each decision. Several are numbered, to match the numbers of their prompts."""
    return [
        decision_row(table, decision, f"{place}. " if len(decisions) > 1 else "")
        for place, decision in enumerate(decisions, 1)
    ]


def decision_row(table: Table, decision: Decision, mark: str = "", skip: int = 0) -> Row:
    options = open_options(table.for_gm if decision.who is Who.GM else table.for_players, decision.number)
    if len(options) <= MOST_BUTTONS and not skip:
        return [
            button(mark + option.label, "answer", table.id, decision.number, option.key, primary=not index)
            for index, option in enumerate(options)
        ]
    shown = options[skip:] or options
    if len(shown) > MENU_SIZE:
        rest = Option(f"{MORE}{skip + MENU_SIZE - 1}", f"{len(shown) - MENU_SIZE + 1} more…")
        shown = [*shown[: MENU_SIZE - 1], rest]
    return [select(mark + decision.prompt, shown, "answer", table.id, decision.number)]
