from rules.base.structs import State
from rules.model.secrecy_marks import Public

INVESTED_ROLES = 4


class Leader(State):
    name: Public[str]
    # A seat at the table, or None for an NPC. Whose seat it is stays outside the game.
    player: Public[int | None] = None
    absent_through: Public[int | None] = None  # out of the role to the end of this turn
    activities_lost_in: Public[int | None] = None  # the turn with one Leadership activity fewer, for missed downtime
    idle_in: Public[int | None] = None  # the turn with the vacancy penalty, for missed downtime
    probation_since: Public[int | None] = None
    rejected: Public[bool] = False  # by the people: the role is vacant until New Leadership is tried again
