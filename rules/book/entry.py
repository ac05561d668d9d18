from collections.abc import Mapping
from typing import TypeVar

from rules.base.name_matching import match
from rules.base.structs import Value
from rules.base.terms import Degree
from rules.base.wording import with_article
from rules.model.effects import Effects
from rules.model.secrecy_marks import Public

Figure = TypeVar("Figure")


class Entry(Value, frozen=True, kw_only=True):
    key: Public[str]  # its table's name in the TOML
    name: Public[str]
    summary: Public[str] = ""
    plural: Public[bool] = False  # of its name, such as Houses

    @property
    def known_as(self) -> str:
        """Its name, with any others that it goes by. Give this to the matcher, and to a suggestion."""
        return self.name

    @property
    def with_article(self) -> str:
        return self.name if self.plural else with_article(self.name)

    def verb(self, one: str, many: str = "") -> str:
        """The form that agrees with its name. `many` is needed only if it isn't `one` without the s."""
        return (many or one.removesuffix("s")) if self.plural else one

    def named_with(self, one: str, many: str = "") -> str:
        """`Inn needs`, or `Houses need`."""
        return f"{self.name} {self.verb(one, many)}"


class Outcomes(Value, frozen=True, kw_only=True):
    """The effects at each degree. A critical result doesn't include the ordinary result's effects."""

    critical_success: Public[Effects] = ()
    success: Public[Effects] = ()
    failure: Public[Effects] = ()
    critical_failure: Public[Effects] = ()

    def at(self, degree: Degree) -> Effects:
        return (self.critical_failure, self.failure, self.success, self.critical_success)[degree]


AnyEntry = TypeVar("AnyEntry", bound=Entry)


def look_up(typed: str, entries: Mapping[str, AnyEntry], what: str) -> AnyEntry:
    if typed in entries:
        return entries[typed]
    return entries[match(typed, {key: entry.known_as for key, entry in entries.items()}, what)]


def figure_at(steps: Mapping[int, Figure], reached: int, below: Figure) -> Figure:
    """From a table such as `{1 = 1, 4 = 2, 9 = 3}`, the figure of the highest step reached."""
    passed = [step for step in steps if step <= reached]
    return steps[max(passed)] if passed else below
