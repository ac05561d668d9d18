"""The message that shows an action's result."""

from collections.abc import Container
from functools import partial

from msgspec.structs import replace

from bot.client import KingdomBot
from bot.map_arts import map_job
from bot.roll_amendments import asides_since
from bot.store import log
from bot.store.database import Database
from bot.store.documents import unpack
from bot.store.log import LogEntry
from bot.store.posted_results import Posted
from bot.table import Table
from bot.write_path import Played
from cogs.kit.components import MOST_ROWS, ROW_SIZE, Item, button, in_rows, page_buttons
from cogs.kit.decision_rows import decision_rows
from cogs.kit.panel_controls import next_button
from cogs.kit.replies import Drawing, Message
from cogs.kit.routes import Ticket
from cogs.kit.working import player_text, working_buttons
from cogs.pings import gm_pings, pinging
from rules.base.terms import Who
from rules.core.realm import Realm
from rules.core.secrets import campaign_for_players, report_for_players, with_unexplored_hidden
from rules.embeds.result import MOST_PROMPTS, result_pages, visible_decisions
from rules.model.report import Placement, Report
from rules.pictures.map import draw_map
from rules.pictures.map_art import MapArt
from rules.pictures.urban_grid import draw_grid
from rules.settlements.site_choice import open_lots

_FATES = {
    "undone": "undone",
    "replaced": "changed afterwards",
    "rewound": "rewound",
    "partly rewound": "partly rewound",
}


def fate_of(entry: LogEntry) -> str:
    """What became of an entry that was taken back, or "" if it still stands."""
    fate = _FATES.get(entry.standing, "")
    return "redone since" if fate and entry.kind == "undo" else fate


async def recall(database: Database, table: Table, entry_id: int) -> Played:
    """An earlier result from the log, without its reroll offers if those have lapsed."""
    entry = await log.find_entry(database, table.id, entry_id)
    if entry.report.offers and await asides_since(database, table, entry) is None:
        entry.report.offers.clear()
    return Played(table, entry)


def known_report(table: Table, entry: LogEntry) -> Report:
    """An entry that was taken back no longer tells the players of the land that it had revealed."""
    return with_unexplored_hidden(entry.report, table.campaign) if fate_of(entry) else entry.report


def _as_it_stands(played: Played) -> Report:
    report, fate = known_report(played.table, played.entry), fate_of(played.entry)
    if not fate:
        return report
    return replace(report, title=f"{report.title} ({fate})", offers=[], follow_ups=[], focus=[], settlement="")


def offer_buttons(played: Played) -> list[Item]:
    offers = enumerate(_as_it_stands(played).offers)
    return [button(offer.label, "amend", played.table.id, played.entry.id, index) for index, offer in offers]


def full_result(played: Played, page: int, name: str, *arguments: object, for_gm: bool) -> Message:
    """Every line and modifier of a result, for a private reply. The route `name` turns its pages."""
    report = _as_it_stands(played)
    pages = result_pages(report, (), played.table, for_gm=for_gm, player=player_text(played.entry), in_full=True)
    page = min(page, len(pages) - 1)
    return Message(pages[page], [page_buttons(page, len(pages), name, *arguments)])


def result_message(played: Played, *, for_gm: bool = False, page: int = 0, taken: Container[str] = ()) -> Message:
    """The table's version or, for an ephemeral reply, the GM's. A follow-up in `taken` gets no button."""
    table, entry = played.table, played.entry
    report = _as_it_stands(played)
    asked = visible_decisions(played.asked, for_gm=for_gm)
    pages = result_pages(
        report, played.asked, table, for_gm=for_gm, player=player_text(entry), sidelined=table.sidelined
    )
    page = min(page, len(pages) - 1)
    offers = offer_buttons(played)
    others: list[Item] = page_buttons(page, len(pages), "result", table.id, entry.id, int(for_gm))
    if entry.kind in ("undo", "redo"):
        others.append(button("Details", "result", table.id, entry.target, int(for_gm), 0))
    if len(asked) > MOST_PROMPTS:
        others.append(button("More to decide", "decisions", table.id, 0, primary=True))
    illustrated = not page and (report.settlement or report.focus)
    message = Message(pages[page], picture=_drawing(table, report) if illustrated else None)
    if len(asked) < len(played.asked):
        others.append(button("Waiting for the GM", "inbox", table.id, 0))
    if entry.id >= table.opening:  # the entry belongs to the present turn
        ticket = Ticket(table.opening, entry.id)
        steps = enumerate(report.follow_ups)
        others += [button(step.label, "follow", ticket, index) for index, step in steps if step.action not in taken]
    others += working_buttons(played, for_gm=for_gm)
    choices = decision_rows(table, asked[:MOST_PROMPTS])
    leading = [] if for_gm else [next_button()]  # first, so that it is never the one for which there is no room
    message.rows = [*choices, *in_rows([*leading, *offers[:ROW_SIZE], *others])][:MOST_ROWS]
    return message


async def drawn_result(bot: KingdomBot, played: Played, *, for_gm: bool = False, page: int = 0) -> Message:
    return await bot.games.work_on(played.table, partial(result_message, played, for_gm=for_gm, page=page))


async def announcement(bot: KingdomBot, played: Played) -> Message:
    """The table's version as it is first posted, which notifies the GM of any decision that waits for them."""
    waits_for_gm = any(decision.who is Who.GM for decision in played.asked)
    return pinging(await drawn_result(bot, played), gm_pings(bot, played.table) if waits_for_gm else [])


def posted_at(played: Played, channel_id: int, message_id: int, placement: Placement) -> Posted:
    return Posted(played.entry.id, channel_id, message_id, placement, [decision.number for decision in played.asked])


def note_posted(
    bot: KingdomBot, played: Played, channel_id: int, message_id: int, placement: Placement = Placement.POST
) -> None:
    """Listeners get only ids: they queue behind commits, and a whole table would stay in memory meanwhile."""
    if played.entry.kind not in ("undo", "redo"):
        posted = posted_at(played, channel_id, message_id, placement)
        bot.dispatch("result_posted", played.table.guild_id, played.table.id, posted)


def concerns_the_table(played: Played) -> bool:
    return bool(report_for_players(played.entry.report).changes or visible_decisions(played.asked, for_gm=False))


def is_all_public(played: Played) -> bool:
    report = played.entry.report
    return report_for_players(report) == report and all(decision.who is not Who.GM for decision in played.asked)


def _drawing(table: Table, report: Report) -> Drawing:
    draw = partial(_picture, table.document, report)
    campaign = table.campaign
    is_urban_grid = report.settlement in campaign.settlements and campaign.hexes[report.settlement].explored
    return partial(draw, None) if is_urban_grid else map_job(table, draw)


def _picture(document: bytes, report: Report, art: MapArt | None) -> bytes | None:
    """Takes the packed campaign, which needs a twentieth of the memory while the job is queued."""
    realm = Realm(campaign_for_players(unpack(document))).cached()
    if settlement := realm.settlements.get(report.settlement):
        return draw_grid(realm, settlement, open_lots(realm, settlement))
    marked = [hex_id for hex_id in report.focus if hex_id in realm.hexes]
    if not marked:
        return None
    return draw_map(realm, art, around=marked[0] if len(marked) == 1 else None, marked=marked)
