from collections.abc import Iterable

from msgspec import Struct


class Span(Struct, frozen=True):
    """A figure that dice or a choice will settle, by the least and the most that it can be."""

    least: int = 0
    most: int = 0

    @classmethod
    def of(cls, figures: Iterable[int]) -> "Span":
        found = list(figures)
        return cls(min(found), max(found))

    def __add__(self, other: "Span") -> "Span":
        return Span(self.least + other.least, self.most + other.most)

    def __or__(self, other: "Span") -> "Span":
        """One or the other."""
        return Span(min(self.least, other.least), max(self.most, other.most))

    def __contains__(self, figure: int) -> bool:
        return self.least <= figure <= self.most

    def __str__(self) -> str:
        return str(self.most) if self.least == self.most else f"{self.least}–{self.most}"
