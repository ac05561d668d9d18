from msgspec import field

from rules.model import State, Value


class QueuedEvent(Value, frozen=True):
    event: str
    hexes: tuple[str, ...] = ()


class Events(State):
    misses: int = 0  # Event phases in a row with no random event
    queued: list[QueuedEvent] = field(default_factory=list)
