from rules.base.structs import Value
from rules.base.terms import Role, Who
from rules.model.effects import Effect
from rules.model.scenes import Scene
from rules.model.secrecy_marks import Public
from rules.model.votes import Votes


class Decision(Value, frozen=True):
    """An open choice. Its options aren't stored: the question named by `kind` works them out from the game as it is."""

    kind: Public[str]
    prompt: Public[str]
    scene: Public[Scene]
    who: Public[Who] = Who.PLAYERS  # a decision for the GM is a secret
    role: Public[Role | None] = None  # only this leader, or the GM, may answer
    amount: Public[int] = 1  # the one figure that its kind needs and reads, such as a gain, a price or a DC
    effect: Public[Effect | None] = None  # the effect that is waiting on this choice
    taken: Public[tuple[str, ...]] = ()  # earlier answers, when there are several to give
    lasting: Public[bool] = False  # stays open past the end of the turn, and never takes a default
    number: Public[int] = 0
    luxuries_left: Public[int | None] = None  # how many more of a shared-out gain may be Luxuries
    votes: Public[Votes] = {}
