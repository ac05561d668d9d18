from collections.abc import Iterator

from discord import app_commands

from bot.client import Interaction
from cogs.gm.command_groups import edit, gm
from cogs.kit.actions import act
from cogs.kit.autocomplete import Filled, autocomplete, known_hexes, suggesting, terms
from cogs.kit.viewer import Viewer
from rules.base.terms import Terrain
from rules.core.decisions import Option
from rules.derived.hex_lookup import find_hex
from rules.gm.hexes import Annex, DescribeHexes, LoseLand
from rules.gm.unique_features import InventFeature, invented

FEATURE_EXAMPLES = (
    "landmark", "refuge", "river", "road", "bridge", "resource:lumber", "resource:ore", "resource:stone", "farmland",
    "lake", "lumber camp", "mine", "quarry", "ruins:temple", "structure:shrine", "fort", "river:unnavigable",
    "water borders:2", "danger level:3", "hazards only", "monsters", "cleared", "fouled", "seen only",
)  # fmt: skip
_features = suggesting(lambda viewer, filled: (Option(example, example) for example in FEATURE_EXAMPLES), several=True)


@gm.command(name="hex")
@app_commands.describe(
    hexes="4.20, 4.21 or 4.18..6.22",
    terrain="Mixed: hills/forest",
    add="Features; reveals secret ones",
    remove="Features",
    name="Or - for none",
    secret="Hidden features",
    explored="Seen by players",
    reconnoitred="False: only seen, so not claimable",
    hostile="Needs clearing",
    force="Allow two major features",
)
@autocomplete(
    hexes=known_hexes(gm=True, several=True), terrain=terms(Terrain), add=_features, remove=_features, secret=_features
)
async def describe_hexes(
    interaction: Interaction,
    hexes: str,
    terrain: str = "",
    add: str = "",
    remove: str = "",
    name: str = "",
    secret: str = "",
    explored: bool | None = None,
    hostile: bool | None = None,
    force: bool = False,
    reconnoitred: bool | None = None,
) -> None:
    """Describe or change hexes."""
    action = DescribeHexes(hexes, terrain, add, remove, name, secret, explored, hostile, force, reconnoitred)
    await act(interaction, action, private=True)


@gm.command()
@app_commands.describe(hexes="4.20, 4.21 or 4.18..6.22")
@autocomplete(hexes=known_hexes(lambda viewer, hex_id: not viewer.realm.holds(hex_id), gm=True, several=True))
async def annex(interaction: Interaction, hexes: str) -> None:
    """Hexes join, with their settlements."""
    await act(interaction, Annex(hexes), private=True)


@gm.command()
@app_commands.describe(hexes="4.20, 4.21 or 4.18..6.22")
@autocomplete(hexes=known_hexes(lambda viewer, hex_id: viewer.realm.holds(hex_id), gm=True, several=True))
async def lose(interaction: Interaction, hexes: str) -> None:
    """Hexes leave the kingdom."""
    await act(interaction, LoseLand(hexes), private=True)


def _feature_names(viewer: Viewer, filled: Filled) -> Iterator[Option]:
    tile = viewer.realm.hexes[find_hex(viewer.realm, filled.get("hex", ""), unexplored=True)]
    return (Option(feature.detail, feature.detail) for feature in invented(tile))


@edit.command()
@app_commands.describe(
    hex="Where",
    name="New, or one to change",
    text="What it is",
    major="Fills the hex",
    secret="Hidden and idle",
    joining="Once: -1d4 unrest, +2 rp",
    upkeep="Each turn: +1 ore",
    bonus="+1 trade; - for none",
    remove="Delete it",
)
@autocomplete(hex=known_hexes(gm=True), name=suggesting(_feature_names, gm=True))
async def feature(
    interaction: Interaction,
    hex: str,
    name: str,
    text: str = "",
    major: bool | None = None,
    secret: bool | None = None,
    joining: str = "",
    upkeep: str = "",
    bonus: str = "",
    remove: bool = False,
) -> None:
    """A one-of-a-kind terrain feature."""
    await act(interaction, InventFeature(hex, name, text, major, secret, joining, upkeep, bonus, remove), private=True)
