from msgspec import field

from rules.base.structs import State, Value, copied
from rules.model.armies import Forces
from rules.model.battles import Battle, PlannedBattle
from rules.model.calendar import Calendar
from rules.model.decisions import Decision
from rules.model.founding import Draft
from rules.model.hex_grid import HexGrid
from rules.model.hexes import Hex
from rules.model.kingdom import Kingdom
from rules.model.map_picture import MapPicture
from rules.model.secrecy_marks import Public, Screened, Secret
from rules.model.settlements import Settlement

FORMAT = 3  # `rules.files.upgrade` reads the older ones


class HouseRules(Value, frozen=True):
    overrides: Screened[str] = ""  # TOML that names a preset, and states only what differs from it


class Campaign(State):
    """One table's whole game: the document that is saved, exported and restored by undo."""

    format: Public[int]
    hexes: Screened[dict[str, Hex]] = field(default_factory=dict)
    settlements: Screened[dict[str, Settlement]] = field(default_factory=dict)  # by hex, freeholds included
    house_rules: Public[HouseRules] = HouseRules()
    draft: Public[Draft | None] = None
    kingdom: Public[Kingdom | None] = None
    decisions: Screened[list[Decision]] = field(default_factory=list)
    notes: Secret[list[str]] = field(default_factory=list)
    grid: Public[HexGrid] = HexGrid()
    picture: Public[MapPicture | None] = None
    party_hex: Screened[str] = ""  # where the party's marker stands, if anywhere
    forces: Public[Forces] = field(default_factory=Forces)
    battle: Public[Battle | None] = None  # once it has an outcome, it stays until the kingdom has rolled its check
    last_battle: Public[Battle | None] = None  # kept until the next turn ends
    planned_battles: Screened[list[PlannedBattle]] = field(default_factory=list)  # one for each hex at most
    battles_begun: Public[int] = 0
    calendar: Public[Calendar | None] = None

    @property
    def turn(self) -> int:
        return self.kingdom.turn.number if self.kingdom else 0

    @property
    def in_public_founding(self) -> bool:
        return bool(self.draft and self.draft.step and not self.kingdom)

    def copy(self) -> "Campaign":
        twin: Campaign = copied(self)
        return twin


def new_campaign() -> Campaign:
    return Campaign(FORMAT)
