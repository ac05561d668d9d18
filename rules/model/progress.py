from typing import Literal

from msgspec import field

from rules.model import State, Value

LevelChoice = Literal["feat", "skill", "boosts", "ruin"]


class TakenFeat(Value, frozen=True):
    feat: str
    choice: str = ""  # its skill, role or Ruins


class Owed(Value, frozen=True):
    """A choice that a level brought, and that hasn't been made yet."""

    level: int
    choice: LevelChoice
    optional: bool = False  # the GM set the level, so the sheet may already hold it


class Progress(State):
    party_level: int | None = None  # no limit on the kingdom's level until the GM sets it
    feats: list[TakenFeat] = field(default_factory=list)
    milestones: dict[str, int] = field(default_factory=dict)  # the turn in which each was earned
    owed: list[Owed] = field(default_factory=list)
    highest_level: int = 1  # a level that is lost and regained brings its choices once
    pull_together_strain: int = 0  # added to that feat's DC
