from typing import NamedTuple

from rules.orders.order import Order


class Idea(NamedTuple):
    """An order that may be worth giving. It may be illegal, and may leave blanks for `legal_plans` to fill."""

    order: Order
    reason: str = ""  # if empty, the reason is the concern that the order helps most
    later_worth: float = 0  # what its success is worth in later turns, which a rehearsal can't see
