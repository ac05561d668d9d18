from rules.book.bounds import Few
from rules.book.entry import Entry
from rules.model import Value
from rules.model.hexes import FeatureKind
from rules.terms import Ability, Role, Skill, Terrain


class Charter(Entry, frozen=True):
    boost: Ability | None = None
    flaw: Ability | None = None


class Heartland(Entry, frozen=True):
    boost: Ability
    terrains: tuple[Terrain, ...] = ()
    features: tuple[FeatureKind, ...] = ()


class Government(Entry, frozen=True):
    boosts: tuple[Ability, ...]
    skills: tuple[Skill, ...]
    feat: str


class RoleEntry(Value, frozen=True):
    ability: Ability
    vacancy_penalty: Few
    vacancy_to: tuple[str, ...] = ()


class Recommended(Value, frozen=True):
    """What a quick founding picks. Each list is in order of preference."""

    charter: str
    government: str
    boosts: tuple[Ability, ...]
    invested: tuple[Role, ...]
    skills: tuple[Skill, ...]
