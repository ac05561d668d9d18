from msgspec import field

from rules.base.structs import State
from rules.model.secrecy_marks import Public, Screened


class Group(State):
    """A nation, faction or people outside the kingdom."""

    name: Public[str]
    hex: Screened[str] = ""
    negotiation_dc: Public[int | None] = None
    relations: Public[bool] = False
    trade_agreement: Public[bool] = False
    at_war: Public[bool] = False
    nation: Public[bool] = False  # a nation or part of one, which can't pledge fealty
    pledged: Public[bool] = False
    aid_surcharge: Public[int] = 0  # on the DC of Request Foreign Aid, in the turn after `aid_asked_in`
    aid_asked_in: Public[int] = 0


class Affairs(State):
    """Dealings with the world outside, and what activities remember from turn to turn."""

    groups: Public[dict[str, Group]] = field(default_factory=dict)  # by a short key that never changes
    at_war: Public[bool] = False
    can_sail: Public[bool] = False  # set by the GM
    groups_made: Public[int] = 0  # a counter, from which new groups get their keys
    heat: Public[int] = 0  # added to the DC of Clandestine Business
    debt: Public[int] = 0  # gp that the leaders owe the treasury
    land: Screened[dict[str, str]] = field(default_factory=dict)  # each hex that a group holds, and that group's key
