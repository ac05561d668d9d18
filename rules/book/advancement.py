from typing import Literal

from rules.book.entry import Entry
from rules.model import Value
from rules.model.modifiers import Modifier
from rules.terms import Ability, Rank, Skill


class Perk(Entry, frozen=True, kw_only=True):
    """A level feature, or the part of a feat that works like one."""

    level: int = 1
    modifiers: tuple[Modifier, ...] = ()
    from_unrest: int = 0  # its modifiers count only at this much Unrest or more
    stand_ins: dict[Skill, Skill] = {}  # a skill, and another that may be used in its place
    costs: dict[str, int] = {}  # an activity, and the RP that it costs instead
    anarchy: int = 0  # added to the Unrest at which anarchy starts
    fame_cap: int = 0  # added
    civic: int = 0  # Civic activities a turn that any settlement can use
    aid: int = 0  # added to Focused Attention's bonus


class Feat(Perk, frozen=True, kw_only=True):
    trained: tuple[Skill, ...] = ()
    trained_skills: int = 0
    scores: dict[Ability, int] = {}
    pick: Literal["", "role", "trained-skill", "untrained-skill", "thresholds"] = ""
    repeatable: bool = False


class Advancement(Value, frozen=True):
    """Each is explained in `rules/data/advancement.toml`."""

    xp_per_level: int
    feat_levels: tuple[int, ...]
    skill_levels: tuple[int, ...]
    boost_levels: tuple[int, ...]
    ruin_levels: tuple[int, ...]
    boosts: int
    rank_levels: dict[Rank, int]
    recommended_feats: tuple[str, ...]
    recommended_skills: tuple[Skill, ...]
    features: tuple[Perk, ...]


class Milestone(Entry, frozen=True):
    xp: int
    size: int | None = None  # earned on reaching this Size
