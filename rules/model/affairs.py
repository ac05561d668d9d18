from msgspec import field

from rules.model import State


class Group(State):
    """A nation, faction or people outside the kingdom."""

    name: str
    hex: str = ""
    negotiation_dc: int | None = None
    relations: bool = False
    trade_agreement: bool = False
    at_war: bool = False


class Affairs(State):
    """Dealings with the world outside, and what activities remember from turn to turn."""

    groups: dict[str, Group] = field(default_factory=dict)  # by a short key that never changes
    at_war: bool = False
    can_sail: bool = False  # by the GM's word
