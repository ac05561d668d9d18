from rules.model import Value
from rules.terms import SettlementType


class Town(Value, frozen=True):
    name: str
    type: SettlementType


class Annal(Value, frozen=True):
    """A past turn, as the players knew it. Land and towns are given as changes since the annal before."""

    turn: int
    level: int
    xp: int  # in all, since level 1
    size: int
    unrest: int = 0
    rp: int = 0  # after its Upkeep's Resource Dice
    capital: str | None = None
    joined: tuple[str, ...] = ()
    left: tuple[str, ...] = ()
    towns: dict[str, Town | None] = {}  # by hex; none where one was lost
    built: tuple[str, ...] = ()
    events: tuple[str, ...] = ()
