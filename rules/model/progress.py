from typing import Literal

from msgspec import field

from rules.base.structs import State, Value
from rules.model.secrecy_marks import Public

LevelChoice = Literal["feat", "skill", "boosts", "ruin"]
Priority = Literal["balance", "land", "towns", "wealth", "calm"]


class TakenFeat(Value, frozen=True):
    feat: Public[str]
    choice: Public[str] = ""  # its skill, role or Ruins


class Owed(Value, frozen=True):
    """A choice that a level brought, and that hasn't been made yet."""

    level: Public[int]
    choice: Public[LevelChoice]
    optional: Public[bool] = False  # the GM set the level directly, so the choice may have been made already


class Progress(State):
    party_level: Public[int | None] = None  # no limit on the kingdom's level until the GM sets it
    feats: Public[list[TakenFeat]] = field(default_factory=list)
    milestones: Public[dict[str, int]] = field(default_factory=dict)  # the turn in which each was earned
    owed: Public[list[Owed]] = field(default_factory=list)
    highest_level: Public[int] = 1  # so that regaining a lost level doesn't bring its choices again
    pull_together_strain: Public[int] = 0  # added to the flat DC of Pull Together
    by_vote: Public[bool] = False  # the players vote on the choices of levels and feats, and the GM confirms
    priority: Public[Priority] = "balance"  # what advice and the steward put first
