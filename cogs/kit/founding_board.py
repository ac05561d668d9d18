"""What the board shows while a kingdom is founded in public."""

from bot.table import Table
from cogs.kit.components import Row, button, select
from cogs.kit.replies import Message
from cogs.kit.routes import Ticket, ticket_for
from rules.base.refusal import Refusal
from rules.base.terms import Role
from rules.base.wording import listed
from rules.embeds.markdown import plain
from rules.embeds.pages import Block, paginate
from rules.embeds.public_founding import ballot_embed, review_embed, roles_embed
from rules.founding.ballots import REVIEW, ROLES, Ballot, ballot_on, current_step, public_blueprint, steps_of

_ROLES_IN_A_ROW = 4


def founding_board(table: Table) -> Message:
    try:
        blueprint = public_blueprint(table.for_players)
    except Refusal as why:  # the GM has hidden or removed its hex
        return Message(paginate("The founding is on hold", [Block("", [plain(str(why))])])[0])
    step, ticket = current_step(blueprint), ticket_for(table)
    back = [button("◀ Back", "found-back", ticket, step)] if step != steps_of(blueprint)[0] else []
    if step == REVIEW:
        found = button("GM: found the kingdom", "draft-found", ticket, primary=True)
        return Message(review_embed(blueprint), [[*back, found]])
    if step == ROLES:
        onward = button("GM: confirm the roles", "found-take", ticket, step, primary=True)
        return Message(roles_embed(blueprint), [*_role_rows(ticket), [*back, onward]])
    settings = table.settings
    seated = {seat for member, seat in settings.seats.items() if member not in settings.benched}
    ballot = ballot_on(blueprint, step, seated)
    options, takes = ballot.choice.options, ballot.choice.takes
    confirm = button(_confirm_label(ballot), "found-take", ticket, step, " ".join(ballot.outcome), primary=True)
    rows = [
        [select("Your vote", options, "found-vote", ticket, step, picks=takes)],
        [select("GM: confirm something else", options, "found-pick", ticket, step, picks=takes)],
        [*back, confirm],
    ]
    return Message(ballot_embed(blueprint, ballot), rows)


def _confirm_label(ballot: Ballot) -> str:
    if len(ballot.outcome) > 1:
        return f"GM: confirm the {len(ballot.outcome)} marked ▶"
    labels = [option.label for option in ballot.choice.options if option.key in ballot.outcome]
    return f"GM: confirm {listed(labels) or 'none'}"


def _role_rows(ticket: Ticket) -> list[Row]:
    """A taken role keeps its button, so that the others don't move under a member's finger."""
    roles = [button(role.label, "found-role", ticket, role) for role in Role]
    return [roles[:_ROLES_IN_A_ROW], [*roles[_ROLES_IN_A_ROW:], button("Give up my role", "found-resign", ticket)]]
