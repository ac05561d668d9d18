"""Several kingdoms in one server, and deleting one."""

from functools import partial

import discord
from discord import app_commands
from msgspec.structs import replace

from bot import deletion, table_bindings
from bot.client import Interaction
from bot.picture_storage import picture_to_hand_back
from bot.table import Table, TableSettings
from cogs.gm.command_groups import table as table_group
from cogs.kit.components import button
from cogs.kit.replies import Message, reply, text_message, turn_page
from cogs.kit.routes import route
from cogs.kit.viewer import caller_of, channel_chain, look_as_gm
from rules.base.refusal import Refusal
from rules.base.terms import Who
from rules.model.campaign import new_campaign

Place = discord.TextChannel | discord.CategoryChannel


@table_group.command()
@app_commands.describe(place="Its channel or category")
async def new(interaction: Interaction, place: Place) -> None:
    """Make room for another kingdom."""
    games, channel_id = interaction.client.games, place.id if isinstance(place, discord.TextChannel) else None
    await table_bindings.add_table(
        games, caller_of(interaction), place.id, channel_id, partial(channel_chain, interaction)
    )
    text = f"✓ {place.mention} has a table of its own. Go there for `/gm setup`, `/gm hex` and `/kingdom found`."
    await reply(interaction, Message(content=text), ephemeral=True)


@table_group.command()
@app_commands.describe(place="Left out, wherever no other is")
async def bind(interaction: Interaction, place: Place | None = None) -> None:
    """Move this kingdom to a channel or category."""
    caller = caller_of(interaction)

    def change(table: Table) -> TableSettings:
        table.require(caller, Who.GM)
        channel_id = table.settings.channel_id
        if place and not (channel_id and place.id in channel_chain(interaction, channel_id)):
            channel_id = place.id if isinstance(place, discord.TextChannel) else None
        return replace(table.settings, place=place.id if place else None, channel_id=channel_id)

    await table_bindings.rearrange(interaction.client.games, caller, change, partial(channel_chain, interaction))
    where = f"in {place.mention}" if place else "wherever no other kingdom is"
    await reply(interaction, Message(content=f"✓ This kingdom is played {where}."), ephemeral=True)


@table_group.command()
async def delete(interaction: Interaction) -> None:
    """Delete this kingdom. Asks first."""
    viewer = await look_as_gm(interaction)
    table, realm = viewer.table, viewer.realm
    if table.campaign == new_campaign() and not (table.head or table.settings.place):
        raise Refusal("There is nothing here to delete.")
    file = await interaction.client.workers.heavy(table.guild_id, partial(deletion.proven_export, realm))
    name = realm.kingdom.name if realm.founded else "this table"
    losses = await deletion.losses(interaction.client.games, table)
    picture = await picture_to_hand_back(interaction.client.games, table)
    files = "this export and the picture first: `/gm import` takes each in turn, and brings the game back"
    if not picture:
        files = "this export first: `/gm import` brings the game back from it"
    message = text_message(
        f"Delete {name}? This can't be undone. Save {files}, "
        "with its map, notes and house rules. These won't come back:\n" + "\n".join(f"• {loss}" for loss in losses),
        [button("Delete for good", "delete-table", table.id, table.head, danger=True), button("Keep it", "keep-table")],
    )
    message.attached = [file, *picture]
    await reply(interaction, message, ephemeral=True)


@route("delete-table")
async def delete_for_good(interaction: Interaction, table_id: int, head: int) -> None:
    if not (interaction.message and interaction.message.attachments):
        raise Refusal("Nothing was deleted: the export didn't arrive. Let the bot attach files here, and try again.")
    interaction.extras["half_done"] = "The kingdom is either whole or deleted: `/kingdom show` tells which."
    await deletion.delete_table(interaction.client.games, caller_of(interaction, table_id), head)
    # Replacing the pressed message would remove the export that is attached to it.
    await reply(interaction, text_message("✓ Deleted. The export above is now the only copy."), ephemeral=True)


@route("keep-table")
async def keep(interaction: Interaction) -> None:
    await turn_page(interaction, text_message("✓ Nothing was deleted."))
