"""The ranges of the rulebook's figures. A plain `int` in it runs from −100 to 100."""

from typing import Annotated

from msgspec import Meta

from rules.book.themes import Theme

Few = Annotated[int, Meta(ge=0, le=20)]
Level = Annotated[int, Meta(ge=0, le=30)]
Count = Annotated[int, Meta(ge=0, le=100)]
Positive = Annotated[int, Meta(ge=1, le=100)]
Sum = Annotated[int, Meta(ge=0, le=10_000)]
Threshold = Annotated[int, Meta(ge=-100, le=10_000)]  # where a step of a table such as `{1 = 1, 4 = 2}` starts
SumSteps = Annotated[dict[Threshold, Sum], Meta(min_length=1)]
FewSteps = Annotated[dict[Threshold, Few], Meta(min_length=1)]


def about(text: str, theme: Theme) -> Meta:
    """Marks a field as a public setting, which `/gm rules` offers with this description, on this theme's page."""
    return Meta(description=text, extra={"theme": theme})
