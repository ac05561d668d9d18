"""What an action did, as the table or the GM reads it."""

from collections.abc import Collection, Sequence
from typing import Protocol

from rules.base.terms import Degree, Role, Who
from rules.core.decisions import MOST_BUTTONS, Option, open_options
from rules.core.realm import Realm
from rules.core.secrets import report_for_players
from rules.embeds.markdown import bold, plain
from rules.embeds.pages import PARCHMENT, Block, Pages, paginate
from rules.embeds.report_lines import card_blocks, report_blocks
from rules.embeds.votes import vote_lines
from rules.model.decisions import Decision
from rules.model.report import Report

# Blue against orange, and always beside the degree's name, so nothing rests on telling red from green.
DEGREE_COLOURS = {
    Degree.CRITICAL_SUCCESS: 0x00B8D9,
    Degree.SUCCESS: 0x2E9E6B,
    Degree.FAILURE: 0xF09A2A,
    Degree.CRITICAL_FAILURE: 0xC0392B,
}
MOST_PROMPTS = 3  # on a result, where each takes a row of buttons


class CampaignViews(Protocol):
    """One campaign, with its secrets and without. They are properties so that a view is built only if it is needed."""

    @property
    def for_gm(self) -> Realm: ...

    @property
    def for_players(self) -> Realm: ...


def result_pages(
    report: Report,
    asked: Sequence[Decision],
    views: CampaignViews,
    *,
    for_gm: bool = False,
    player: str = "",
    in_full: bool = False,
    sidelined: Collection[Role] = (),
) -> Pages:
    """An action's report and the decisions that it opened, a page to each embed. Only the GM's has the secrets.

    It is a short card unless `in_full`, which gives every line in the order in which it happened, and every modifier.
    """
    report = report if for_gm else report_for_players(report)
    shown = visible_decisions(asked, for_gm=for_gm)[:MOST_PROMPTS]
    prompts = prompt_lines(views.for_gm if for_gm else views.for_players, shown, sidelined) if shown else []
    blocks = [*(report_blocks(report) if in_full else card_blocks(report)), Block("To decide", prompts)]
    if report.leader.startswith(f"{player} ("):  # a leader who has no name but their player's
        player = ""
    # Discord shows a footer as plain text, so no name in it can format or ping.
    footer = " · ".join(filter(None, (report.leader, player, report.footer)))
    colour = PARCHMENT if report.degree is None else DEGREE_COLOURS[report.degree]
    return paginate(report.headline, blocks, colour=colour, footer=footer)


def visible_decisions(asked: Sequence[Decision], *, for_gm: bool) -> list[Decision]:
    return [decision for decision in asked if for_gm or decision.who is not Who.GM]


def prompt_lines(realm: Realm, decisions: Sequence[Decision], sidelined: Collection[Role] = ()) -> list[str]:
    """Each decision's prompt and hints, numbered like its buttons if there are several. Pass the readers' view."""
    lines = []
    for place, decision in enumerate(decisions, 1):
        number, lock = f"**{place}.** " if len(decisions) > 1 else "", "🔒 " if decision.who is Who.GM else ""
        lines += [f"{number}{lock}{plain(decision.prompt)}", *_option_lines(open_options(realm, decision.number))]
        lines += vote_lines(realm, decision.number, sidelined)
    return lines


def _option_lines(options: Sequence[Option]) -> list[str]:
    """The hints of options that are shown as buttons, which have no room for one. A menu shows its own."""
    if len(options) > MOST_BUTTONS:
        return []
    return [f"> {bold(option.label)}: {plain(option.hint)}" for option in options if option.hint]
