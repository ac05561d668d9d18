"""What an action did and why. The reply, the log, undo and the tests all read this."""

from enum import StrEnum

from msgspec import field
from msgspec.structs import replace

from rules.base.dice import Roll, RolledReason
from rules.base.structs import State, Value
from rules.base.terms import Degree, Skill
from rules.base.wording import signed
from rules.model.doubts import Doubt
from rules.model.modifiers import Modifier

SUMMARY, NOT_USED = "In short", "Not used"  # sections of a report
UNREST_STEP, RESOURCES_STEP = "Unrest", "Resources"  # and those of an Upkeep
ARMIES_STEP = "Armies"  # and that of their rest, as a turn ends


class CheckResult(Value, frozen=True):
    skill: Skill
    die: int | None  # none under Kingdom Assurance, which takes 10
    bonus: int
    dc: int
    degree: Degree
    modifiers: tuple[Modifier, ...] = ()
    outdone: tuple[Modifier, ...] = ()  # modifiers that didn't count, because one of their type was larger
    remarks: tuple[str, ...] = ()
    alongside: bool = False  # a Supernatural Solution's extra check, which can't be changed by itself

    @property
    def total(self) -> int:
        return (self.die or 10) + self.bonus

    @property
    def working(self) -> str:
        return roll_working(self.die, self.bonus, self.dc)


def roll_working(die: int | None, bonus: int, dc: int) -> str:
    start = f"d20 ({die})" if die else "Assurance (10)"
    total = str((die or 10) + bonus).replace("-", "−")
    return f"{start} {signed(bonus)[0]} {abs(bonus)} = {total} vs DC {dc}"


class Change(Value, frozen=True):
    """One line of a report, which `heading` and `detail` put into words. Code never reads `what` or `why`.

    Log entries from before 0.4.0 have their figures and dice written into those two, and no field after `check`.
    """

    what: str  # what happened, or the name of the figure that moved
    why: str = ""
    hexes: tuple[str, ...] = ()
    section: str = ""
    secret: bool = False
    check: CheckResult | None = None
    track: str = ""  # the key of the track that moved: "unrest", "rp", "ore", "crime", "crime-penalty"
    before: int | str = ""
    after: int | str = ""  # empty unless a figure moved
    roll: Roll | None = None  # the roll that led to this change, or the flat check that it reports
    shows_roll: bool = False  # whether this line shows the roll; later consequences of the roll don't
    aside: str = ""  # what kept a track from moving by the whole amount
    short_why: str | None = None  # what the card says in place of a `why` that repeats its title
    is_working: bool = False  # it only shows how a sum was reached, so the card leaves it to the Working button

    @property
    def heading(self) -> str:
        if self.after == "":
            return self.what
        figures = f"stays {self.after}" if self.before == self.after else f"{self.before} → {self.after}"
        return f"{self.what} {figures}"

    @property
    def reason(self) -> str:
        if not (self.roll and self.shows_roll):
            return self.why
        return str(RolledReason(self.why, self.roll)) if self.why else str(self.roll)

    @property
    def detail(self) -> str:
        return "; ".join(filter(None, (self.reason, self.aside)))

    @property
    def text(self) -> str:
        return f"{self.heading}: {self.detail}" if self.detail else self.heading


class Amendment(Value, frozen=True):
    """Something done to a check after seeing it: a reroll, aid, a GM's ruling."""

    check: int  # the index among the action's checks
    use: str
    value: int = 0  # the die that it rolled, or the degree that the GM named


class Offer(Value, frozen=True):
    label: str
    amendment: Amendment


class FollowUp(Value, frozen=True):
    """A button under a result. `action` is from `Action.dump`."""

    label: str
    action: str


class Placement(StrEnum):
    """Where the table reads of an action. If that place doesn't exist, it is posted."""

    POST = "post"
    NEWS = "news"  # in a post of its own, although a GM's work usually joins their run of edits
    BOARD = "board"  # nowhere but the board, which shows what it changed
    BATTLEFIELD = "battlefield"  # nowhere but the battle's own message
    UPKEEP = "upkeep"  # on the result that began the turn
    TURN_END = "turn-end"  # on the result that began ending the turn
    EDITS = "edits"  # on the message of a run of edits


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
    placement: Placement = Placement.POST
    answers: int = 0  # the number of the decision that it settles. It then belongs on the result that asked
    leader: str = ""  # who acted in the story, with their role
    doubts: list[Doubt] = field(default_factory=list)  # about an imported file, for the GM's preview

    @property
    def is_in_doubt(self) -> bool:
        return not all(doubt.answer for doubt in self.doubts)

    @property
    def headline(self) -> str:
        return self.title if self.degree is None else f"{self.title} · {self.degree.label.capitalize()}"

    def as_shown(self) -> "Report":
        """A copy whose changes keep only their display text, for comparing what two reports would show."""
        shown = [Change(it.heading, it.detail, it.hexes, it.section, it.secret, it.check) for it in self.changes]
        return replace(self, changes=shown)
