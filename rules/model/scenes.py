"""What an effect or an open choice is about."""

from rules.base.structs import Value
from rules.base.terms import Role, Skill
from rules.model.secrecy_marks import Public


class Scene(Value, frozen=True):
    """What a list of effects is about. Its fields hold keys, never what a member typed."""

    source: Public[str]  # the reason shown beside each change
    activity: Public[str] = ""
    leader: Public[Role | None] = None
    skill: Public[Skill | None] = None
    hexes: Public[tuple[str, ...]] = ()  # a settlement goes by its hex
    group: Public[str] = ""
    event: Public[str] = ""
    choice: Public[str] = ""  # a mode, Commodity, Ruin, role or structure
    amount: Public[int] = 1
    paid: Public[dict[str, int]] = {}
    details: Public[dict[str, str]] = {}

    @property
    def hex(self) -> str:
        return self.hexes[0]
