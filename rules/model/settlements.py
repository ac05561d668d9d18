from enum import auto

from msgspec import field

from rules.model import State, Value
from rules.terms import SettlementType, Side, Term


class Condition(Term):
    WORKING = auto()
    RUINED = auto()
    DAMAGED = auto()
    HALF_DEMOLISHED = "half-demolished"


class Building(Value, frozen=True):
    structure: str
    lots: tuple[str, ...]  # `E1` on the first grid, `2E1` on the second
    condition: Condition = Condition.WORKING
    trade: str = ""  # of a Guildhall or Trade Shop


class Grid(State):
    row: int = 0  # where it lies, in whole grids, from the first
    column: int = 0
    water: list[Side] = field(default_factory=list)
    bridges: list[Side] = field(default_factory=list)
    walls: dict[Side, str] = field(default_factory=dict)  # the wall's structure
    infrastructure: list[str] = field(default_factory=list)


class Site(Value, frozen=True):
    """Where a structure goes: on lots, on one side of a grid, or all over a grid.

    Lots together with a side are on a new grid, which joins that side of `grid`.
    """

    lots: tuple[str, ...] = ()
    grid: int = 0
    side: Side | None = None


class Prepaid(Value, frozen=True):
    """A failed build, which may be tried again without paying."""

    structure: str
    site: Site
    paid: dict[str, int]
    last_turn: int
    trade: str = ""


class Settlement(State):
    name: str
    hex: str
    freehold: bool = False
    type: SettlementType = SettlementType.VILLAGE  # stored, because a type once reached is kept
    grids: list[Grid] = field(default_factory=lambda: [Grid()])
    buildings: list[Building] = field(default_factory=list)
    rubble: list[str] = field(default_factory=list)
    joined_in: int = 0  # the turn in which it became the kingdom's
    spreads_influence: bool = True
    negotiation_dc: int | None = None  # as a freehold
    ruined_infrastructure: list[str] = field(default_factory=list)  # it has no lots to lie ruined on
    ever_built: list[str] = field(default_factory=list)
    prepaid: list[Prepaid] = field(default_factory=list)
    captives: int = 0  # a Menagerie's exhibits that can think
    donations: int = 0  # a Museum's magic items


class Works(State):
    """What the kingdom remembers about building, across its settlements."""

    ever_built: list[str] = field(default_factory=list)
    allowed: list[str] = field(default_factory=list)  # locked structures that the GM has opened
