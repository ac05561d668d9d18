from rules.model import State


class Leader(State):
    name: str
    player: int | None = None  # a seat at the table, or None for an NPC. Whose seat it is stays outside the game.
    absent_through: int | None = None  # the role counts as vacant to the end of this turn
    activities_lost_in: int | None = None  # the turn with one Leadership activity fewer, for missed downtime
