from typing import Literal

from msgspec import field

from rules.base.structs import State
from rules.base.terms import Ability, Commodity, Rank, Role, Ruin, Skill
from rules.model.affairs import Affairs
from rules.model.annals import Annal
from rules.model.events import Events
from rules.model.hexes import Hex
from rules.model.leaders import Leader
from rules.model.modifiers import Modifier
from rules.model.progress import Progress
from rules.model.secrecy_marks import Public, Secret
from rules.model.settlements import Works
from rules.model.turn import Delayed, Lock, Turn


class RuinTrack(State):
    points: Public[int] = 0
    threshold: Public[int] = 10
    penalty: Public[int] = 0


class Kingdom(State):
    name: Public[str]
    charter: Public[str]
    heartland: Public[str]
    government: Public[str]
    renown: Public[Literal["fame", "infamy"]] = "fame"
    scores: Public[dict[Ability, int]] = field(default_factory=lambda: dict.fromkeys(Ability, 10))
    ranks: Public[dict[Skill, Rank]] = field(default_factory=dict)
    leaders: Public[dict[Role, Leader]] = field(default_factory=dict)
    invested: Public[list[Role]] = field(default_factory=list)

    level: Public[int] = 1
    xp: Public[int] = 0
    unrest: Public[int] = 0
    rp: Public[int] = 0
    fame: Public[int] = 0
    commodities: Public[dict[Commodity, int]] = field(default_factory=lambda: dict.fromkeys(Commodity, 0))
    ruins: Public[dict[Ruin, RuinTrack]] = field(default_factory=lambda: {ruin: RuinTrack() for ruin in Ruin})

    claimed: Public[dict[str, int]] = field(default_factory=dict)  # each hex, and the turn in which it joined
    lost: Public[dict[str, Literal["lost", "abandoned"]]] = field(default_factory=dict)  # former hexes
    enjoyed: Public[list[str]] = field(default_factory=list)  # claim rewards already given, such as `4.20 landmark`
    # By hex, the `Hex.contents` removed since the founding, which importing a map must not bring back.
    removed: Secret[dict[str, tuple[str, ...]]] = field(default_factory=dict)
    capital: Public[str | None] = None
    deadline: Public[int | None] = None  # set at Size 0: the last turn in which to regain a hex and a settlement
    destroyed: Public[bool] = False
    established: Public[bool] = False  # it began outside the bot, so turn 1 has no first-turn rules

    turn: Public[Turn] = field(default_factory=Turn)
    modifiers: Public[list[Modifier]] = field(default_factory=list)
    locks: Public[list[Lock]] = field(default_factory=list)
    delayed: Public[list[Delayed]] = field(default_factory=list)

    progress: Public[Progress] = field(default_factory=Progress)
    works: Public[Works] = field(default_factory=Works)
    affairs: Public[Affairs] = field(default_factory=Affairs)
    events: Public[Events] = field(default_factory=Events)
    annals: Public[tuple[Annal, ...]] = ()
    # Players' characters who are out of office, and NPCs who left it while absent or short of downtime.
    former_leaders: Public[list[Leader]] = field(default_factory=list)

    def rank(self, skill: Skill) -> Rank:
        return self.ranks.get(skill, Rank.UNTRAINED)

    def remember_removals(self, hex_id: str, before: Hex, after: Hex) -> None:
        if gone := before.contents.union(self.removed.pop(hex_id, ())) - after.contents:
            self.removed[hex_id] = tuple(sorted(gone))
