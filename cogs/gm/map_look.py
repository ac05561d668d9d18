"""Whether the map is drawn on the GM's picture, and with fog."""

from typing import Literal

from discord import app_commands

from bot.client import Interaction
from bot.store import map_pictures
from cogs.gm.command_groups import table as table_group
from cogs.kit.actions import act
from cogs.kit.viewer import look_as_gm
from rules.base.refusal import Refusal
from rules.files.picture_import import ChooseMap, RemovePicture


@table_group.command(name="map")
@app_commands.describe(
    art="Your picture, the bot's drawing, or remove the picture", fog="False if players have the whole map"
)
async def choose_map(
    interaction: Interaction, art: Literal["picture", "drawn", "remove"] | None = None, fog: bool | None = None
) -> None:
    """Choose how the map looks."""
    table = (await look_as_gm(interaction)).table
    if art == "remove":
        if fog is not None:
            raise Refusal("A picture that is removed has no fog. Give `art:remove` or `fog`, but not both.")
        await act(interaction, RemovePicture(), private=True)
        return
    picture = table.campaign.picture
    if (
        art == "picture"
        and picture
        and not await map_pictures.has(interaction.client.database, table.id, picture.digest)
    ):
        raise Refusal("The map's picture isn't stored here. Give `/gm import` the file, and it keeps its saved fit.")
    action = ChooseMap(None if art is None else art == "picture", None if fog is None else not fog)
    await act(interaction, action, private=True)
