"""Dice, and amounts such as `1d4+1` as the rules files write them."""

import re
from collections.abc import Callable, Iterable
from typing import Annotated

from msgspec import Meta, Struct

from rules.base.limits import MAX_DICE_ROLLED
from rules.base.structs import Value
from rules.base.wording import with_aside

Roller = Callable[[int], int]

# 3, "1d4", "1d4+1", "2rd" (two Resource Dice) or "2n" (twice the number that the players chose).
AMOUNT = r"^([1-9]\d?)?(d[1-9]\d{0,2}|rd|n)(?:\+(\d{1,3}))?$"
Amount = Annotated[int, Meta(ge=0, le=100_000)] | Annotated[str, Meta(pattern=AMOUNT)]


class Span(Struct, frozen=True):
    """The lowest and highest value of a number that dice or a choice have yet to settle."""

    least: int = 0
    most: int = 0

    @classmethod
    def of(cls, figures: Iterable[int]) -> "Span":
        found = list(figures)
        return cls(min(found), max(found))

    def __add__(self, other: "Span") -> "Span":
        return Span(self.least + other.least, self.most + other.most)

    def __or__(self, other: "Span") -> "Span":
        """The span that covers both alternatives."""
        return Span(min(self.least, other.least), max(self.most, other.most))

    def __contains__(self, figure: int) -> bool:
        return self.least <= figure <= self.most

    def __str__(self) -> str:
        return str(self.most) if self.least == self.most else f"{self.least}–{self.most}"


class Pool(Struct, frozen=True):
    """An amount before it is rolled. A fixed one has no dice."""

    count: int
    faces: int
    plus: int = 0

    @property
    def span(self) -> Span:
        return Span(self.count + self.plus, self.count * self.faces + self.plus)

    def __str__(self) -> str:
        return f"{self.count}d{self.faces}{f'+{self.plus}' if self.plus else ''}"


class Roll(Value, frozen=True):
    """An amount once it is rolled, or a flat check."""

    dice: str  # "1d4+1"; empty for a fixed amount
    total: int
    dc: int | None = None  # of a flat check
    is_average: bool = False  # there were too many dice to roll
    span: Span | None = None  # what a forecast shows in place of the total

    @property
    def passed(self) -> bool:
        return self.dc is not None and self.total >= self.dc

    def __str__(self) -> str:
        text = f"{self.dice} = {self.span or self.total}"
        if self.is_average:
            return f"{text}, the average, since one action rolls {MAX_DICE_ROLLED:,} dice at most"
        return text if self.dc is None else f"{text} vs DC {self.dc}"

    def after(self, reason: str) -> "Why":
        return RolledReason(reason, self) if self.dice else reason

    @property
    def in_brackets(self) -> str:
        """` (1d4 = 3)`, to append to a sentence. Empty for a fixed amount."""
        return str(self.after(""))


class RolledReason(Struct, frozen=True):
    """The reason for a change, with the roll that set its amount. A report stores them as separate fields."""

    text: str
    roll: Roll

    def __str__(self) -> str:
        return with_aside(self.text, str(self.roll))


Why = str | RolledReason


class Dice:
    """Every die of one action. It keeps a record, so that a replay can use the same dice again."""

    def __init__(
        self, roller: Roller, kept: Iterable[tuple[int, int]] = (), secret_roller: Roller | None = None
    ) -> None:
        self._roller = roller
        self._secret_roller = secret_roller or roller
        self._kept = list(kept)
        self.record: list[tuple[int, int]] = []

    def die(self, faces: int) -> int:
        return self._recorded(faces, self._roller)

    def secret_die(self, faces: int) -> int:
        """The bot rolls it even at a table with real dice, where asking for it would give it away."""
        return self._recorded(faces, self._secret_roller)

    def _recorded(self, faces: int, roller: Roller) -> int:
        earlier = next((die for die in self._kept if die[0] == faces), None)
        if earlier:
            self._kept.remove(earlier)
        result = earlier[1] if earlier else roller(faces)
        self.record.append((faces, result))
        return result

    def fresh_die(self, faces: int) -> int:
        """A die for a reroll. It isn't recorded here, because the reroll's `Amendment` stores it."""
        return self._roller(faces)

    def pool(self, count: int, faces: int, plus: int = 0) -> Roll:
        dice = str(Pool(count, faces, plus))
        if len(self.record) + count > MAX_DICE_ROLLED:
            return Roll(dice, count * (faces + 1) // 2 + plus, is_average=True)
        return Roll(dice, sum(self.die(faces) for _ in range(count)) + plus)

    def amount(self, amount: int | str, resource_die: int, n: int = 1) -> Roll:
        pool = pool_of(amount, resource_die, n)
        return self.pool(pool.count, pool.faces, pool.plus) if pool.count else Roll("", pool.plus)


def middling(faces: int) -> int:
    """A `Roller` for estimates: it gives a die's average, rounded up."""
    return faces // 2 + 1


def pool_of(amount: int | str, resource_die: int, n: int = 1) -> Pool:
    if isinstance(amount, int):
        return Pool(0, 0, amount)
    count, unit, plus = parse_amount(amount)
    if unit == "n":
        return Pool(0, 0, count * n + plus)
    return Pool(count, resource_die if unit == "rd" else int(unit[1:]), plus)


def parse_amount(amount: str) -> tuple[int, str, int]:
    """`2d6+1` is `(2, "d6", 1)`."""
    parts = re.match(AMOUNT, amount)
    if not parts:
        raise ValueError(f"{amount!r} is not an amount")
    return int(parts[1] or 1), parts[2], int(parts[3] or 0)
