import msgspec
from msgspec import field
from msgspec.structs import replace

from rules.base.structs import State, Value
from rules.model.decisions import Decision
from rules.model.founding import Draft
from rules.model.hex_grid import HexGrid
from rules.model.hexes import Hex
from rules.model.kingdom import Kingdom
from rules.model.secrecy_marks import Public, Screened, Secret
from rules.model.settlements import Settlement

FORMAT = 2  # `rules.files.upgrade` reads the older ones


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

    @property
    def turn(self) -> int:
        return self.kingdom.turn.number if self.kingdom else 0

    def copy(self) -> "Campaign":
        """A copy that is safe to edit. What is frozen, which is most of it, is shared."""
        kingdom = self.kingdom and replace(self.kingdom, annals=(), claimed={}, modifiers=[])
        bare = {hex_id: replace(place, buildings=[]) for hex_id, place in self.settlements.items()}
        twin = _cloner.decode(msgspec.msgpack.encode(replace(self, hexes={}, settlements=bare, kingdom=kingdom)))
        twin.hexes = self.hexes.copy()
        for hex_id, place in self.settlements.items():
            twin.settlements[hex_id].buildings = place.buildings.copy()
        if twin.kingdom and self.kingdom:
            twin.kingdom.annals = self.kingdom.annals
            twin.kingdom.claimed, twin.kingdom.modifiers = self.kingdom.claimed.copy(), self.kingdom.modifiers.copy()
        return twin


_cloner = msgspec.msgpack.Decoder(Campaign)


def new_campaign() -> Campaign:
    return Campaign(FORMAT)
