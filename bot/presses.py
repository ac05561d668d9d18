"""Refusing stale controls. A control that changes the game works only once, and only in its own turn."""

from bot.store import log
from bot.store.database import Database
from bot.table import Press, Table
from rules.base.refusal import Refusal


class UsedUp(Refusal):
    """The control will never work again, so it can be taken off its message."""


async def require_usable(database: Database, table: Table, press: Press | None) -> None:
    # If the table hasn't changed since the control was drawn, the control can't have been used.
    if press is None or (press.opening, press.head) == (table.opening, table.head):
        return
    if press.spends and await log.is_spent(database, table.id, press.spends):
        raise UsedUp("That has been done already, so it wasn't done again. `/turn show` has what is open now.")
    if press.opening != table.opening:
        raise UsedUp(await _why_outdated(database, table, press))


async def _why_outdated(database: Database, table: Table, press: Press) -> str:
    try:
        turn = 0 if press.opening == -table.id else (await log.find_entry(database, table.id, press.opening)).turn
    except Refusal as elsewhere:
        return str(elsewhere)
    if turn and turn != table.turn:
        return f"That button was for turn {turn}. The kingdom is at turn {table.turn}: see `/turn show`."
    return "That button is from an earlier point in the game. `/turn show` has what is open now."
