from typing import Literal

from rules.base.structs import State
from rules.base.terms import Skill
from rules.model.secrecy_marks import Public

INVESTED_ROLES = 4
MAX_BONUS = 4  # a Leadership bonus
MAX_NPC_LEVEL = 30
NpcKind = Literal["regular", "motivated", "non-pathfinder"]


class Leader(State):
    name: Public[str]
    # The player's seat number, or None for an NPC. The store maps seats to Discord members.
    player: Public[int | None] = None
    absent_through: Public[int | None] = None  # out of the role to the end of this turn
    activities_lost_in: Public[int | None] = None  # the turn with one Leadership activity fewer, for missed downtime
    idle_in: Public[int | None] = None  # the turn with the vacancy penalty, for missed downtime
    probation_since: Public[int | None] = None
    rejected: Public[bool] = False  # the people rejected them: vacant until New Leadership is tried again
    companion: Public[bool] = False  # their player plays them beside a character of their own
    appointed_in: Public[int | None] = None  # the turn in which New Leadership costs them an activity
    bonus: Public[int | None] = None  # their Leadership bonus in this role, if one was entered
    level: Public[int] = 1  # an NPC's own, which with their kind gives a Leadership bonus
    kind: Public[NpcKind] = "regular"
    specialties: Public[tuple[Skill, ...]] = ()  # picked for feats, beside the role's own
