from typing import Literal

from msgspec import field

from rules.model import State
from rules.model.leaders import Leader
from rules.terms import Ability, Role, Side, Skill


class Draft(State):
    """The choices that found a kingdom."""

    name: str
    hex: str
    capital: str
    charter: str
    heartland: str
    government: str
    charter_boost: Ability
    government_boost: Ability
    free_boosts: list[Ability]
    invested: list[Role]
    skills: list[Skill]
    leaders: dict[Role, Leader] = field(default_factory=dict)
    renown: Literal["fame", "infamy"] = "fame"
    water: list[Side] = field(default_factory=list)
