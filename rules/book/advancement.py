from typing import Annotated, Literal

from msgspec import Meta

from rules.base.structs import Value
from rules.base.terms import Ability, Rank, Skill
from rules.book.entry import Entry
from rules.book.ranges import Count, Few, Level, Sum, about
from rules.book.tables import Pace
from rules.model.modifiers import Modifier
from rules.model.secrecy_marks import Public


class RankedModifier(Value, frozen=True):
    """A modifier that counts while the kingdom has at least this rank in the skill."""

    skill: Public[Skill]
    rank: Public[Rank]
    modifier: Public[Modifier]


class Perk(Entry, frozen=True, kw_only=True):
    """A level feature, or the part of a feat that works like one."""

    level: Public[Level] = 1
    modifiers: Public[tuple[Modifier, ...]] = ()
    by_rank: Public[tuple[RankedModifier, ...]] = ()
    untrained: Public[dict[Level, Literal["half", "full"]]] = {}  # from each level, how much of it untrained skills add
    from_unrest: Public[Count] = 0  # its modifiers count only at this much Unrest or more
    stand_ins: Public[dict[Skill, Skill]] = {}  # a skill, and another that may be used in its place
    costs: Public[dict[str, Sum]] = {}  # an activity, and the RP that it costs instead
    anarchy: Public[Count] = 0  # added to the Unrest at which anarchy starts
    fame_cap: Public[Few] = 0  # added
    civic: Public[Few] = 0  # Civic activities a turn that any settlement can use
    aid: Public[Few] = 0  # added to Focused Attention's bonus
    specialty_from: Public[Few] = 0  # each leader with at least this Leadership bonus picks one more specialty


class Feat(Perk, frozen=True, kw_only=True):
    trained: Public[tuple[Skill, ...]] = ()
    trained_skills: Public[Few] = 0
    needs: Public[tuple[str, ...]] = ()  # other feats
    scores: Public[dict[Ability, int]] = {}
    pick: Public[Literal["", "role", "trained-skill", "untrained-skill", "thresholds"]] = ""
    repeatable: Public[bool] = False


class Advancement(Value, frozen=True):
    xp_per_level: Annotated[int, Meta(ge=1, le=100_000), about("The XP that a level costs", "pace")]
    feat_levels: Annotated[tuple[Level, ...], about("The levels that bring a feat", "levels")]
    skill_levels: Annotated[tuple[Level, ...], about("The levels that bring a skill increase", "levels")]
    boost_levels: Annotated[tuple[Level, ...], about("The levels that bring ability boosts", "levels")]
    ruin_levels: Annotated[tuple[Level, ...], about("The levels that bring Ruin Resistance", "levels")]
    boosts: Annotated[int, Meta(ge=1, le=4), about("The abilities boosted at a level that brings boosts", "levels")]
    founding_boosts: Annotated[int, Meta(ge=0, le=4), about("The free boosts of a new kingdom", "levels")]
    rank_levels: Annotated[dict[Rank, Level], about("The first level for each rank", "levels")]
    recommended_feats: Public[tuple[str, ...]]
    recommended_skills: Public[tuple[Skill, ...]]
    measured_turns: Public[dict[Pace, dict[Level, Sum]]]
    features: Public[tuple[Perk, ...]]


class Milestone(Entry, frozen=True):
    xp: Public[Sum]
    size: Public[Sum | None] = None  # earned on reaching this Size
    deed: Public[str] = ""  # or by this: an activity that succeeds, or one of `rules.engine.milestones.DEEDS`
