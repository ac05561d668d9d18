"""The map's layout and numbering."""

from discord import app_commands

from bot.client import Interaction
from cogs.gm.command_groups import table
from cogs.kit.actions import act
from cogs.kit.replies import reply, text_message
from cogs.kit.viewer import look_as_gm
from rules.gm.map_grid import SetGrid, grid_text
from rules.model.hex_grid import HexGrid, Shifted, Tops
from rules.model.hex_numbering import Numbering


@table.command()
@app_commands.describe(tops="Of hexes", shifted="Rows right, or columns down", numbering="In A19, A is the column")
async def grid(
    interaction: Interaction,
    tops: Tops | None = None,
    shifted: Shifted | None = None,
    numbering: Numbering | None = None,
) -> None:
    """The map's layout and numbering."""
    now = (await look_as_gm(interaction)).realm.grid
    if tops or shifted or numbering:
        chosen = HexGrid(tops or now.tops, shifted or now.shifted, numbering or now.numbering)
        await act(interaction, SetGrid(chosen), private=True)
    else:
        await reply(interaction, text_message(f"✓ The map has {grid_text(now)}."), ephemeral=True)
