from rules.base.structs import Value
from rules.model.secrecy_marks import Public

MAX_DEADLINE_TEXT = 80
OUR_MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip


class Calendar(Value, frozen=True):
    """Each turn is a month. The date of one turn fixes all the others."""

    turn: Public[int]
    month: Public[int]  # its place in `months`, from 0
    year: Public[int]
    era: Public[str] = ""  # written after the year
    months: Public[tuple[str, ...]] = OUR_MONTHS


class Deadline(Value, frozen=True):
    what: Public[str]
    turn: Public[int]  # the last in which it can be met on time
