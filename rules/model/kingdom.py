from typing import Literal

from msgspec import field

from rules.model import State
from rules.model.affairs import Affairs
from rules.model.annals import Annal
from rules.model.events import Events
from rules.model.leaders import Leader
from rules.model.modifiers import Modifier
from rules.model.progress import Progress
from rules.model.settlements import Works
from rules.model.turn import Delayed, Lock, Turn
from rules.terms import Ability, Commodity, Rank, Role, Ruin, Skill


class RuinTrack(State):
    points: int = 0
    threshold: int = 10
    penalty: int = 0


class Kingdom(State):
    name: str
    charter: str
    heartland: str
    government: str
    renown: Literal["fame", "infamy"] = "fame"
    scores: dict[Ability, int] = field(default_factory=lambda: dict.fromkeys(Ability, 10))
    ranks: dict[Skill, Rank] = field(default_factory=dict)
    leaders: dict[Role, Leader] = field(default_factory=dict)
    invested: list[Role] = field(default_factory=list)

    level: int = 1
    xp: int = 0
    unrest: int = 0
    rp: int = 0
    fame: int = 0
    commodities: dict[Commodity, int] = field(default_factory=lambda: dict.fromkeys(Commodity, 0))
    ruins: dict[Ruin, RuinTrack] = field(default_factory=lambda: {ruin: RuinTrack() for ruin in Ruin})

    claimed: dict[str, int] = field(default_factory=dict)  # each hex, and the turn in which it joined
    lost: dict[str, Literal["lost", "abandoned"]] = field(default_factory=dict)  # held once, and how it went
    enjoyed: list[str] = field(default_factory=list)  # `4.20 landmark`: rewards had since that hex last joined
    capital: str | None = None
    deadline: int | None = None  # after Size 0: the turn by whose end it needs a hex and a settlement
    destroyed: bool = False

    turn: Turn = field(default_factory=Turn)
    modifiers: list[Modifier] = field(default_factory=list)
    locks: list[Lock] = field(default_factory=list)
    delayed: list[Delayed] = field(default_factory=list)

    progress: Progress = field(default_factory=Progress)
    works: Works = field(default_factory=Works)
    affairs: Affairs = field(default_factory=Affairs)
    events: Events = field(default_factory=Events)
    annals: tuple[Annal, ...] = ()
    former_leaders: list[Leader] = field(default_factory=list)  # those who left while absent or short of downtime

    def rank(self, skill: Skill) -> Rank:
        return self.ranks.get(skill, Rank.UNTRAINED)
