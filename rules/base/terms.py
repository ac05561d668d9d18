"""The game's fixed vocabulary."""

from enum import IntEnum, StrEnum, auto
from functools import cached_property


class Term(StrEnum):
    @cached_property
    def label(self) -> str:
        return self.replace("-", " ").capitalize()


class Ability(Term):
    CULTURE = auto()
    ECONOMY = auto()
    LOYALTY = auto()
    STABILITY = auto()


class Skill(Term):
    AGRICULTURE = auto()
    ARTS = auto()
    BOATING = auto()
    DEFENSE = auto()
    ENGINEERING = auto()
    EXPLORATION = auto()
    FOLKLORE = auto()
    INDUSTRY = auto()
    INTRIGUE = auto()
    MAGIC = auto()
    POLITICS = auto()
    SCHOLARSHIP = auto()
    STATECRAFT = auto()
    TRADE = auto()
    WARFARE = auto()
    WILDERNESS = auto()


class Rank(Term):
    UNTRAINED = auto()
    TRAINED = auto()
    EXPERT = auto()
    MASTER = auto()
    LEGENDARY = auto()

    @cached_property
    def steps(self) -> int:
        """How many ranks above untrained. Compare ranks by this, since `<` on the ranks compares their text."""
        return RANKS.index(self)


RANKS = tuple(Rank)


class Ruin(Term):
    CORRUPTION = auto()
    CRIME = auto()
    DECAY = auto()
    STRIFE = auto()


class Role(Term):
    RULER = auto()
    COUNSELOR = auto()
    GENERAL = auto()
    EMISSARY = auto()
    MAGISTER = auto()
    TREASURER = auto()
    VICEROY = auto()
    WARDEN = auto()


class Commodity(Term):
    FOOD = auto()
    LUMBER = auto()
    LUXURIES = auto()
    ORE = auto()
    STONE = auto()


class Terrain(Term):
    PLAINS = auto()
    HILLS = auto()
    FOREST = auto()
    SWAMP = auto()
    MOUNTAINS = auto()
    WATER = auto()


class SettlementType(Term):
    VILLAGE = auto()
    TOWN = auto()
    CITY = auto()
    METROPOLIS = auto()


class Side(Term):
    NORTH = auto()
    EAST = auto()
    SOUTH = auto()
    WEST = auto()


class Step(Term):
    """The parts of a turn that have activities, in their published order."""

    UPKEEP = auto()
    COMMERCE = auto()
    LEADERSHIP = auto()
    REGION = auto()
    CIVIC = auto()
    ARMY = auto()


class Who(Term):
    """Who may do or answer something. A GM may do whatever a player may."""

    PLAYERS = auto()
    GM = auto()


class Degree(IntEnum):
    CRITICAL_FAILURE = 0
    FAILURE = 1
    SUCCESS = 2
    CRITICAL_SUCCESS = 3

    @cached_property
    def label(self) -> str:
        return self.name.replace("_", " ").lower()

    def shifted(self, steps: int) -> "Degree":
        return Degree(max(0, min(3, self + steps)))


ABILITY_SKILLS = {
    Ability.CULTURE: (Skill.ARTS, Skill.FOLKLORE, Skill.MAGIC, Skill.SCHOLARSHIP),
    Ability.ECONOMY: (Skill.BOATING, Skill.EXPLORATION, Skill.INDUSTRY, Skill.TRADE),
    Ability.LOYALTY: (Skill.INTRIGUE, Skill.POLITICS, Skill.STATECRAFT, Skill.WARFARE),
    Ability.STABILITY: (Skill.AGRICULTURE, Skill.DEFENSE, Skill.ENGINEERING, Skill.WILDERNESS),
}
SKILL_ABILITY = {skill: ability for ability, skills in ABILITY_SKILLS.items() for skill in skills}
RUIN_ABILITY = {
    Ruin.CORRUPTION: Ability.CULTURE,
    Ruin.CRIME: Ability.ECONOMY,
    Ruin.DECAY: Ability.STABILITY,
    Ruin.STRIFE: Ability.LOYALTY,
}
