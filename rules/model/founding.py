from msgspec import field

from rules.base.structs import State
from rules.base.terms import Role
from rules.model.leaders import Leader
from rules.model.secrecy_marks import Public


class Draft(State):
    """A kingdom on its way to being founded."""

    name: Public[str]
    hex: Public[str]
    capital: Public[str]
    players: Public[dict[Role, Leader]] = field(default_factory=dict)
    picks: Public[dict[str, list[str]]] = field(default_factory=dict)  # only what the GM chose: the rest is recommended
    step: Public[str] = ""  # where a public founding stands; empty for a private one
    voters: Public[dict[int, str]] = field(default_factory=dict)  # their names, by seat
    votes: Public[dict[str, dict[int, tuple[str, ...]]]] = field(default_factory=dict)  # by choice, then by seat
