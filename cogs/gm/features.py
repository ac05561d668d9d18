from collections.abc import Iterator

from discord import app_commands

from bot.client import Interaction
from cogs.gm.groups import edit
from cogs.kit.acting import act
from cogs.kit.looking import Sight
from cogs.kit.suggesting import Filled, known_hexes, suggesting
from rules.decisions import Option
from rules.land.inventing import InventFeature, invented
from rules.territory.finding import find_hex


def _names(sight: Sight, filled: Filled) -> Iterator[Option]:
    tile = sight.realm.hexes[find_hex(sight.realm, filled.get("hex", ""), unexplored=True)]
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
@app_commands.autocomplete(hex=known_hexes(gm=True), name=suggesting(_names, gm=True))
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
