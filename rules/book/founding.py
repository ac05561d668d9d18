from rules.base.structs import Value
from rules.base.terms import Ability, Role, Skill, Terrain
from rules.book.entry import Entry
from rules.book.ranges import Few
from rules.model.hexes import FeatureKind
from rules.model.secrecy_marks import Public


class Origin(Entry, frozen=True, kw_only=True):
    skills: Public[tuple[Skill, ...]] = ()  # trained at the founding; one that is trained already becomes a free pick
    free_skills: Public[Few] = 0


class Charter(Origin, frozen=True):
    boost: Public[Ability | None] = None
    flaw: Public[Ability | None] = None


class Heartland(Origin, frozen=True):
    boost: Public[Ability]
    terrains: Public[tuple[Terrain, ...]] = ()
    features: Public[tuple[FeatureKind, ...]] = ()


class Government(Entry, frozen=True):
    boosts: Public[tuple[Ability, ...]]
    skills: Public[tuple[Skill, ...]]
    feat: Public[str]


class RoleEntry(Value, frozen=True):
    ability: Public[Ability]
    vacancy_penalty: Public[Few]
    vacancy_to: Public[tuple[str, ...]] = ()


class Recommended(Value, frozen=True):
    """What a quick founding picks. Each list is in order of preference."""

    charter: Public[str]
    government: Public[str]
    boosts: Public[tuple[Ability, ...]]
    invested: Public[tuple[Role, ...]]
    skills: Public[tuple[Skill, ...]]
