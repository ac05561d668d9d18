from msgspec import field

from rules.model import State
from rules.model.leaders import Leader
from rules.terms import Role


class Draft(State):
    """A kingdom on its way to being founded."""

    name: str
    hex: str
    capital: str
    players: dict[Role, Leader] = field(default_factory=dict)
    picks: dict[str, list[str]] = field(default_factory=dict)  # only what the GM chose: the rest is recommended
