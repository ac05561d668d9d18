"""What an action did and why. The reply, the log, undo and the tests all read this."""

from msgspec import field
from msgspec.structs import replace

from rules.base.dice import Roll
from rules.base.structs import State, Value
from rules.base.terms import Degree, Skill
from rules.base.wording import signed
from rules.model.modifiers import Modifier

SUMMARY, NOT_USED = "In short", "Not used"  # sections of a report


class CheckResult(Value, frozen=True):
    skill: Skill
    die: int | None  # none under Kingdom Assurance, which takes 10
    bonus: int
    dc: int
    degree: Degree
    modifiers: tuple[Modifier, ...] = ()
    outdone: tuple[Modifier, ...] = ()  # they applied, but a larger one of their type counted
    remarks: tuple[str, ...] = ()

    @property
    def total(self) -> int:
        return (self.die or 10) + self.bonus

    @property
    def working(self) -> str:
        start = f"d20 ({self.die})" if self.die else "Assurance (10)"
        total = str(self.total).replace("-", "−")
        return f"{start} {signed(self.bonus)[0]} {abs(self.bonus)} = {total} vs DC {self.dc}"


class Change(Value, frozen=True):
    """`what` and `why` are for people to read. Code reads the other fields, which older log entries lack."""

    what: str
    why: str = ""
    hexes: tuple[str, ...] = ()
    section: str = ""
    secret: bool = False
    check: CheckResult | None = None
    track: str = ""  # the key of the one that moved: "unrest", "rp", "ore", "crime", "crime-penalty"
    before: int = 0
    after: int = 0
    roll: Roll | None = None  # the amount that it follows from, or the flat check that it reports
    cause: str = ""  # `why`, if that goes on to give a die or a loss, without them

    @property
    def text(self) -> str:
        return f"{self.what}: {self.why}" if self.why else self.what


class Amendment(Value, frozen=True):
    """Something done to a check after seeing it: a reroll, aid, a GM's ruling."""

    check: int  # which of the action's checks
    use: str
    value: int = 0  # the die that it rolled, or the degree that the GM named


class Offer(Value, frozen=True):
    label: str
    amendment: Amendment


class FollowUp(Value, frozen=True):
    """An action that a result puts on a button."""

    label: str
    action: str


class Report(State):
    title: str = ""  # never secret
    degree: Degree | None = None
    changes: list[Change] = field(default_factory=list)
    footer: str = ""
    warning: str = ""
    focus: list[str] = field(default_factory=list)  # hexes whose surroundings the reply shows
    settlement: str = ""  # or the settlement whose grid it shows
    offers: list[Offer] = field(default_factory=list)
    follow_ups: list[FollowUp] = field(default_factory=list)

    def as_shown(self) -> "Report":
        """Without the fields of its changes that only code reads."""
        shown = [Change(it.what, it.why, it.hexes, it.section, it.secret, it.check) for it in self.changes]
        return replace(self, changes=shown)
