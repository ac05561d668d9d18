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
    nation: bool = False  # it is one, or belongs to one, and so can't pledge fealty
    pledged: bool = False


class Affairs(State):
    """Dealings with the world outside, and what activities remember from turn to turn."""

    groups: dict[str, Group] = field(default_factory=dict)  # by a short key that never changes
    at_war: bool = False
    can_sail: bool = False  # by the GM's word
    groups_made: int = 0  # numbers their keys
    heat: int = 0  # added to the DC of Clandestine Business
    debt: int = 0  # gp that the leaders owe the treasury
