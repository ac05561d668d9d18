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
from rules.derived.hex_text import hex_option
from rules.derived.known_groups import group_option, is_freehold, known_groups
from rules.derived.ownership import neighbours_land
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


def _to_annex(viewer: Viewer, filled: Filled) -> Iterator[Option]:
    """A neighbour is a whole answer, so it isn't offered as an item of a list."""
    realm = viewer.realm
    if not realm.grid.split_last(filled.get("hexes", ""))[0]:
        names = (realm.kingdom.affairs.groups[key].name for key in neighbours_land(realm))
        yield from (Option(name, name) for name in names)
    yield from (hex_option(realm, hex_id) for hex_id in realm.hexes if not realm.holds(hex_id))


def _takers(viewer: Viewer, filled: Filled) -> Iterator[Option]:
    groups = sorted(known_groups(viewer.realm).items(), key=lambda item: not item[1].at_war)
    return (group_option(key, group) for key, group in groups if not is_freehold(viewer.realm, key))


@gm.command()
@app_commands.describe(hexes="4.20, 4.18..6.22 or a group")
@autocomplete(
    hexes=suggesting(_to_annex, gm=True, several=True, lacking="The map has no hex to annex. `/gm hex` adds one.")
)
async def annex(interaction: Interaction, hexes: str) -> None:
    """Hexes join, with their settlements."""
    await act(interaction, Annex(hexes), private=True)


@gm.command()
@app_commands.describe(hexes="4.20, 4.21 or 4.18..6.22", to="A group")
@autocomplete(
    hexes=known_hexes(
        lambda viewer, hex_id: viewer.realm.holds(hex_id), gm=True, several=True, lacking="The kingdom holds no hex."
    ),
    to=suggesting(_takers, gm=True, lacking="No group is known. `/gm group` adds one."),
)
async def lose(interaction: Interaction, hexes: str, to: str = "") -> None:
    """Hexes leave the kingdom."""
    await act(interaction, LoseLand(hexes, to), private=True)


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
