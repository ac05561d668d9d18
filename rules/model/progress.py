from msgspec import field

from rules.model import State, Value


class TakenFeat(Value, frozen=True):
    feat: str
    choice: str = ""  # its skill or role


class Progress(State):
    party_level: int | None = None  # no limit on the kingdom's level until the GM sets it
    feats: list[TakenFeat] = field(default_factory=list)
    milestones: dict[str, int] = field(default_factory=dict)  # the turn in which each was earned
