"""Messages sent by timers. Each is composed when its timer fires, and dropped if it no longer applies."""

from functools import partial

from bot.client import KingdomBot
from bot.schedule.recurrence import MINUTE, now
from bot.schedule.scheduled_turns import caller_for
from bot.store import timers
from bot.store.timers import Timer
from bot.table import Table
from bot.write_path import Played
from cogs.board import adopt_board, drawn_board
from cogs.kit.components import button, page_buttons
from cogs.kit.replies import Message, add_picture
from cogs.kit.result_message import announcement, note_posted, recall
from cogs.kit.routes import ticket_for
from cogs.pings import gm_pings, leader_pings, pinging
from cogs.roll_call import after_roll_call
from cogs.timer_posts import post_for, posting_handler
from rules.base.wording import listed
from rules.core.realm import Realm
from rules.derived.dates import date_of, deadline_text, deadlines_by
from rules.derived.leader_roles import leader_text
from rules.embeds.forecast import forecast_pages
from rules.embeds.markdown import bold, plain
from rules.embeds.pages import Block, paginate
from rules.model.turn import Phase
from rules.turn.who_is_done import left_for, left_to_share, roles_waited_for

_MOST_DEADLINES = 3


async def _remind(bot: KingdomBot, timer: Timer) -> None:
    table = await bot.games.tables.find(caller_for(timer))
    realm, due = table.for_players, timer.about + 1
    if not table.turn_due or realm.turn != timer.about or realm.kingdom.destroyed:
        return
    pings = leader_pings(table)
    text = f"{_turn_name(realm, due)} is due."
    if realm.kingdom.turn.phase is Phase.OVER:
        text += " Any leader can start it."
    else:
        pings += gm_pings(bot, table)
        text += f" Turn {realm.turn} is still open: finish with `/turn done` and `/turn end`, then start it."
    text += _deadline_lines(realm, due)
    start = button(f"Start turn {due}", "start", ticket_for(table), primary=True)
    pages = await bot.workers.heavy(table.guild_id, partial(forecast_pages, realm))
    buttons = [start, *page_buttons(0, len(pages), "card", "forecast", "")]
    await post_for(bot, timer, table, pinging(Message(pages[0], [buttons], text), pings or gm_pings(bot, table)))


def _nudge(bot: KingdomBot, table: Table, timer: Timer) -> Message | None:
    realm, schedule = table.for_players, table.running_schedule
    if not (schedule and realm.founded and now() < timer.about) or realm.kingdom.destroyed:
        return None
    roles = roles_waited_for(realm, table.sidelined)
    if realm.kingdom.turn.phase is Phase.OVER or not (pings := leader_pings(table, roles)):
        return None
    deadline = "closes on its defaults" if schedule.mode == "auto" else "should be over"
    left = {leader_text(realm, role): left_for(realm, role, table.sidelined) for role in roles}
    left["Shared"] = left_to_share(realm)
    lines = [f"{bold(whose)}: {listed(things)}" for whose, things in left.items() if things]
    embed = paginate("Still to do", [Block("", lines)], footer="Finished? Say so with /turn done.")[0]
    text = f"{_turn_name(realm, realm.turn)} {deadline} <t:{timer.about}:R>.{_deadline_lines(realm, realm.turn)}"
    return pinging(Message(embed, content=text), pings)


def _turn_name(realm: Realm, turn: int) -> str:
    name, date = f"Turn {turn} of {bold(realm.kingdom.name)}", date_of(realm, turn)
    return f"{name} ({plain(date)})" if date else name


def _deadline_lines(realm: Realm, turn: int) -> str:
    """The latest to fall due. More could pass the length of a message, and the board has them."""
    due = deadlines_by(realm, turn)[-_MOST_DEADLINES:]
    return "".join(f"\n⏰ {plain(deadline_text(realm, deadline, turn))}" for deadline in due)


def _halted(bot: KingdomBot, table: Table, timer: Timer) -> Message | None:
    halt = table.settings.clock.halt
    if not halt or table.running_schedule:
        return None
    text = (
        f"Automatic turns are paused, because {plain(halt.reason)}. "
        "They go on when the GM resumes them, or starts the next turn by hand."
    )
    resume = button("GM: resume", "resume-schedule", table.id)
    return pinging(Message(rows=[[resume]], content=text), gm_pings(bot, table))


async def _report(bot: KingdomBot, timer: Timer) -> None:
    table = await bot.games.tables.find(caller_for(timer))
    entry = (await recall(bot.database, table, timer.about)).entry
    if entry.standing != "stands":
        return
    asked = [decision for decision in table.campaign.decisions if decision.number >= entry.context.next_decision]
    played = Played(table, entry, asked if entry.opens_turn else ())
    message = await announcement(bot, played)
    if not (sent := await post_for(bot, timer, table, message)) or _has_board_after(table, sent.id):
        return
    if entry.opens_turn:
        await bot.database.write(timers.add, table.id, "board", sent.id, now() + MINUTE)
    bot.dispatch("played", played, sent.channel.id, None)
    note_posted(bot, played, sent.channel.id, sent.id)
    await add_picture(bot, message, sent.edit, table.guild_id)


async def _missing_board(bot: KingdomBot, timer: Timer) -> None:
    """Post a scheduled turn's board if `Board.on_played`, which tries only once, failed to. It pings the leaders."""
    table = await bot.games.tables.find(caller_for(timer))
    if _has_board_after(table, timer.about) or not table.for_players.founded:
        return
    message = pinging(await drawn_board(bot, table), leader_pings(table))
    if sent := await post_for(bot, timer, table, message):
        await adopt_board(bot, table, sent.channel.id, sent.id)


def _has_board_after(table: Table, message_id: int) -> bool:
    """Discord's ids grow with time."""
    return table.settings.board is not None and table.settings.board[1] > message_id


async def setup(bot: KingdomBot) -> None:
    bot.scheduler.handlers |= {
        "reminder": after_roll_call(bot, partial(_remind, bot)),
        "nudge": after_roll_call(bot, posting_handler(bot, _nudge)),
        "halted": posting_handler(bot, _halted),
        "report": partial(_report, bot),
        "board": partial(_missing_board, bot),
    }
