"""The open proposals as they stand, and their row of controls, for the board and the panel."""

from collections.abc import Sequence

from bot.table import Table
from cogs.kit.components import Item, Row, button, select
from rules.base.wording import counted
from rules.core.actor import Actor
from rules.core.decisions import Option
from rules.council.proposals import BACK, OBJECT, may_withdraw
from rules.embeds.proposals import Standing, standing_of


def standings(table: Table) -> list[Standing]:
    realm = table.for_players
    return [standing_of(realm, it, table.settings.approvals, table.absent) for it in realm.kingdom.turn.proposals]


def proposal_row(table: Table, found: Sequence[Standing], actor: Actor | None = None) -> Row:
    """A lone proposal's own buttons, or a menu that opens each of several. Empty if nothing is proposed."""
    if len(found) <= 1:
        return proposal_buttons(table, found[0], actor) if found else []
    return [_menu(table, found)]


def proposal_buttons(table: Table, standing: Standing, actor: Actor | None) -> Row:
    """`actor` is the only reader of a private message. Roll is always there, since the GM needs no votes."""
    withdraw = "Withdraw"
    if actor and actor.gm:
        standing, withdraw = as_the_gms(standing), "Dismiss"
    elif actor and not may_withdraw(table.for_players, actor, standing.proposal):
        withdraw = ""
    where = table.id, standing.proposal.number
    is_ready = bool(standing.plan) and not standing.backers_lacking
    buttons = [
        button("👍 Back", "stance", *where, BACK),
        button("👎 Object", "stance", *where, OBJECT),
        button("Ask the GM" if standing.needs_the_gm else "Roll it", "roll-proposal", *where, primary=is_ready),
    ]
    return [*buttons, button(withdraw, "withdraw", *where)] if withdraw else buttons


def as_the_gms(standing: Standing) -> Standing:
    return standing._replace(backers_lacking=0, needs_the_gm=False)


def _menu(table: Table, found: Sequence[Standing]) -> Item:
    options = [
        Option(str(it.proposal.number), f"{place}. {it.title}", f"{it.score} · {it.outlook}")
        for place, it in enumerate(found, 1)
    ]
    return select(f"{counted(len(found), 'proposal')}: back, object or roll", options, "proposal", table.id)
