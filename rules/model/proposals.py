from typing import Literal

from rules.base.structs import Value
from rules.model.orders import Order
from rules.model.secrecy_marks import Public
from rules.model.votes import Votes

Stance = Literal["back", "object"]


class Proposal(Value, frozen=True):
    """An order that stands on the board. Its odds, cost and legality aren't stored, since play changes them."""

    order: Public[Order]
    title: Public[str]  # as it was proposed, for when it is no longer legal and so has no plan
    seat: Public[int | None] = None  # the player whose leader takes it
    votes: Public[Votes] = {}  # each is a `Stance`
    number: Public[int] = 0  # from the decisions' count, so that undo never gives an old button a new meaning
