from typing import NamedTuple

from rules.orders.order import Order


class Idea(NamedTuple):
    """Something that may be worth doing. It need not be legal, nor say more than its reason rests on."""

    order: Order
    reason: str = ""  # left out, whatever it would do most for
    promise: float = 0  # what its success is worth in later turns, which a rehearsal can't see
