from discord import app_commands

from bot.client import Interaction
from cogs.gm.command_groups import gm
from cogs.kit.actions import act
from cogs.kit.autocomplete import autocomplete, known_hexes, suggesting, terms
from rules.base.terms import Terrain
from rules.core.decisions import Option
from rules.gm.annex_and_lose import Annex, LoseLand
from rules.gm.hexes import DescribeHexes

FEATURE_EXAMPLES = (
    "landmark", "refuge", "river", "road", "bridge", "resource:lumber", "resource:ore", "resource:stone", "farmland",
    "lake", "lumber camp", "mine", "quarry", "ruins:temple", "structure:shrine", "fort", "river:unnavigable",
    "water borders:2", "danger level:3", "hazards only", "monsters", "cleared", "fouled",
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
) -> None:
    """Describe or change hexes."""
    action = DescribeHexes(hexes, terrain, add, remove, name, secret, explored, hostile, force)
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
