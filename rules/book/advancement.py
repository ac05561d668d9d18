from typing import Annotated, Literal

from msgspec import Meta

from rules.book.bounds import Count, Few, Level, Sum, about
from rules.book.entry import Entry
from rules.model import Value
from rules.model.modifiers import Modifier
from rules.terms import Ability, Rank, Skill


class Perk(Entry, frozen=True, kw_only=True):
    """A level feature, or the part of a feat that works like one."""

    level: Level = 1
    modifiers: tuple[Modifier, ...] = ()
    from_unrest: Count = 0  # its modifiers count only at this much Unrest or more
    stand_ins: dict[Skill, Skill] = {}  # a skill, and another that may be used in its place
    costs: dict[str, Sum] = {}  # an activity, and the RP that it costs instead
    anarchy: Count = 0  # added to the Unrest at which anarchy starts
    fame_cap: Few = 0  # added
    civic: Few = 0  # Civic activities a turn that any settlement can use
    aid: Few = 0  # added to Focused Attention's bonus


class Feat(Perk, frozen=True, kw_only=True):
    trained: tuple[Skill, ...] = ()
    trained_skills: Few = 0
    scores: dict[Ability, int] = {}
    pick: Literal["", "role", "trained-skill", "untrained-skill", "thresholds"] = ""
    repeatable: bool = False


class Advancement(Value, frozen=True):
    xp_per_level: Annotated[int, Meta(ge=1, le=100_000), about("The XP that a level costs")]
    feat_levels: Annotated[tuple[Level, ...], about("The levels that bring a feat")]
    skill_levels: Annotated[tuple[Level, ...], about("The levels that bring a skill increase")]
    boost_levels: Annotated[tuple[Level, ...], about("The levels that bring ability boosts")]
    ruin_levels: Annotated[tuple[Level, ...], about("The levels that bring Ruin Resistance")]
    boosts: Annotated[int, Meta(ge=1, le=4), about("The abilities boosted at each of those levels")]
    founding_boosts: Annotated[int, Meta(ge=0, le=4), about("The free boosts of a new kingdom")]
    rank_levels: Annotated[dict[Rank, Level], about("The first level for each rank")]
    recommended_feats: tuple[str, ...]
    recommended_skills: tuple[Skill, ...]
    features: tuple[Perk, ...]


class Milestone(Entry, frozen=True):
    xp: Sum
    size: Sum | None = None  # earned on reaching this Size
    deed: str = ""  # or by this: an activity that succeeds, or one of `rules.advancement.milestones.DEEDS`
