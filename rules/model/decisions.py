from rules.model import Value
from rules.model.effects import Effect, Scene
from rules.terms import Role, Who


class Decision(Value, frozen=True):
    """An open choice. Its options aren't stored: the question named by `kind` works them out from the game as it is."""

    kind: str
    prompt: str
    scene: Scene
    who: Who = Who.PLAYERS  # a decision for the GM is a secret
    role: Role | None = None  # only this leader, or the GM, may answer
    amount: int = 1
    effect: Effect | None = None  # the effect that is waiting on this choice
    taken: tuple[str, ...] = ()  # earlier answers, when there are several to give
    lasting: bool = False  # stays open past the end of the turn, and never takes a default
    number: int = 0
