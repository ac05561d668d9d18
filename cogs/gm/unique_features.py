from collections.abc import Iterator

from discord import app_commands

from bot.client import Interaction
from cogs.gm.command_groups import edit
from cogs.kit.actions import act
from cogs.kit.autocomplete import Filled, autocomplete, known_hexes, suggesting
from cogs.kit.viewer import Viewer
from rules.core.decisions import Option
from rules.derived.hex_lookup import find_hex
from rules.gm.unique_features import InventFeature, invented


def _names(viewer: Viewer, filled: Filled) -> Iterator[Option]:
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
@autocomplete(hex=known_hexes(gm=True), name=suggesting(_names, gm=True))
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
