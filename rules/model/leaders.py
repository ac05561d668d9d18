from rules.model import State

INVESTED_ROLES = 4


class Leader(State):
    name: str
    player: int | None = None  # a seat at the table, or None for an NPC. Whose seat it is stays outside the game.
    absent_through: int | None = None  # out of the role to the end of this turn
    activities_lost_in: int | None = None  # the turn with one Leadership activity fewer, for missed downtime
    idle_in: int | None = None  # the turn with the vacancy penalty, for missed downtime
    probation_since: int | None = None
    rejected: bool = False  # by the people: the role is vacant until New Leadership is tried again
