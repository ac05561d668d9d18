from enum import auto

from msgspec import field

from rules.base.structs import State, Value
from rules.base.terms import SettlementType, Side, Term
from rules.model.secrecy_marks import Public


class Condition(Term):
    WORKING = auto()
    RUINED = auto()
    DAMAGED = auto()
    HALF_DEMOLISHED = "half-demolished"
    UNFINISHED = auto()  # its `Project` isn't paid for yet


class Building(Value, frozen=True, cache_hash=True):
    structure: Public[str]
    lots: Public[tuple[str, ...]]  # `E1` on the first grid, `2E1` on the second
    condition: Public[Condition] = Condition.WORKING
    trade: Public[str] = ""  # of a Guildhall or Trade Shop


class Grid(State):
    row: Public[int] = 0  # its offset from the settlement's first grid, in whole grids
    column: Public[int] = 0
    water: Public[list[Side]] = field(default_factory=list)
    bridges: Public[list[Side]] = field(default_factory=list)
    walls: Public[dict[Side, str]] = field(default_factory=dict)  # the wall's structure
    infrastructure: Public[list[str]] = field(default_factory=list)


class Site(Value, frozen=True):
    """Where a structure goes: on lots, on one side of a grid, or all over a grid.

    Lots together with a side are on a new grid, which joins that side of `grid`.
    """

    lots: Public[tuple[str, ...]] = ()
    grid: Public[int] = 0
    side: Public[Side | None] = None


class Prepaid(Value, frozen=True):
    """A failed build, which may be tried again without paying."""

    structure: Public[str]
    site: Public[Site]
    paid: Public[dict[str, int]]
    last_turn: Public[int]
    trade: Public[str] = ""
    owed: Public[int] = 0  # RP that a success would leave to pay


class Project(Value, frozen=True):
    """A structure whose check has succeeded, and that is paid for over several turns."""

    structure: Public[str]
    site: Public[Site]
    owed: Public[int]  # RP
    begun: Public[int]  # the turn
    is_new: Public[bool] = True  # or else a repair, with no one-off effects or XP
    budget: Public[int | None] = None  # the most RP a turn that the table wants to pay


class Settlement(State):
    name: Public[str]
    hex: Public[str]
    freehold: Public[bool] = False
    type: Public[SettlementType] = SettlementType.VILLAGE  # stored, because a type once reached is kept
    grids: Public[list[Grid]] = field(default_factory=lambda: [Grid()])
    buildings: Public[list[Building]] = field(default_factory=list)
    rubble: Public[list[str]] = field(default_factory=list)
    joined_in: Public[int] = 0  # the turn in which it became the kingdom's
    spreads_influence: Public[bool] = True
    negotiation_dc: Public[int | None] = None  # as a freehold
    ruined_infrastructure: Public[list[str]] = field(default_factory=list)  # kept apart, as it takes no lots
    ever_built: Public[list[str]] = field(default_factory=list)
    prepaid: Public[list[Prepaid]] = field(default_factory=list)
    projects: Public[list[Project]] = field(default_factory=list)
    captives: Public[int] = 0  # the intelligent creatures in its Menagerie
    donations: Public[int] = 0  # a Museum's magic items


class Works(State):
    """What the kingdom remembers about building, across its settlements."""

    ever_built: Public[list[str]] = field(default_factory=list)
    allowed: Public[list[str]] = field(default_factory=list)  # locked structures that the GM has opened
