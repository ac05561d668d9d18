from rules.base.structs import Value
from rules.base.terms import SettlementType
from rules.model.secrecy_marks import Public


class Town(Value, frozen=True):
    name: Public[str]
    type: Public[SettlementType]


class Annal(Value, frozen=True):
    """A past turn, as the players knew it. Land and towns are given as changes since the annal before."""

    turn: Public[int]
    level: Public[int]
    xp: Public[int]  # in all, since level 1
    size: Public[int]
    unrest: Public[int] = 0
    rp: Public[int] = 0  # RP held once that turn's Resource Dice were rolled
    capital: Public[str | None] = None
    joined: Public[tuple[str, ...]] = ()
    left: Public[tuple[str, ...]] = ()
    towns: Public[dict[str, Town | None]] = {}  # by hex; none where one was lost
    built: Public[tuple[str, ...]] = ()
    events: Public[tuple[str, ...]] = ()
    works: Public[tuple[str, ...]] = ()  # the roads, Farmland, Work Sites and other work done on the land
    activities: Public[int | None] = None  # how many were taken; none in a turn from before they were counted
    successes: Public[int] = 0
