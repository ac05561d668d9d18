"""The variant in which each leader brings a bonus of their own to the checks that they roll."""

from typing import Annotated

from msgspec import Meta

from rules.base.structs import Value
from rules.base.terms import Skill
from rules.book.ranges import FewSteps, about
from rules.model.leaders import NpcKind
from rules.model.secrecy_marks import Public


class LeadershipRules(Value, frozen=True):
    own_bonuses: Annotated[
        bool, about("Whoever rolls adds their Leadership bonus, in place of the invested one", "leaders")
    ]
    slow_start: Annotated[bool, about("New Leadership costs the new leader one activity that turn", "leaders")]
    npc_bonuses: Public[dict[NpcKind, FewSteps]]  # from each of the NPC's own levels


class RoleSkills(Value, frozen=True):
    specialties: Annotated[
        tuple[Skill, ...], about("Its specialties, which get the whole Leadership bonus", "specialties")
    ]
    character_skills: Annotated[
        tuple[Annotated[str, Meta(min_length=1)], ...],
        about("The character's skills that set its Leadership bonus", "specialties"),
    ]
