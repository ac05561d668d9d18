"""Who is asking, and what they may see."""

from collections.abc import Callable
from dataclasses import dataclass

import discord

from bot.client import Interaction
from bot.table import Caller, Table, TableSettings
from bot.workers import Made
from cogs.kit.components import PickedMember
from rules.base.refusal import Refusal
from rules.base.terms import Who
from rules.base.wording import as_text
from rules.core.actor import Actor, require
from rules.core.realm import Realm


@dataclass(frozen=True)
class Viewer:
    table: Table
    realm: Realm
    actor: Actor

    @property
    def all_known(self) -> Realm:
        """The game with its secrets for a GM, and without them for anyone else."""
        return self.table.for_gm if self.actor.gm else self.realm


def caller_of(interaction: Interaction, table_id: int | None = None) -> Caller:
    member, permissions = interaction.user, interaction.permissions
    if interaction.guild_id is None or not isinstance(member, discord.Member):
        raise Refusal("A kingdom lives in a server, not in direct messages. Use this command in your table's channel.")
    return Caller(
        interaction.guild_id,
        as_text(member.display_name),
        member.id,
        _chain(interaction.channel_id, interaction.channel),
        frozenset(role.id for role in member.roles),
        permissions.manage_guild or permissions.administrator,
        interaction.id,
        table_id,
        interaction.extras.get("press"),
    )


def channel_chain(interaction: Interaction, channel_id: int) -> tuple[int, ...]:
    """The ids of a channel, its parent and its category. Empty if it is deleted, or an archived thread elsewhere."""
    here = interaction.channel if channel_id == interaction.channel_id else None
    channel = here or (interaction.guild and interaction.guild.get_channel_or_thread(channel_id))
    return _chain(channel_id, channel) if channel else ()


def _chain(channel_id: int | None, channel: object) -> tuple[int, ...]:
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    places = (channel_id, getattr(parent, "id", None), getattr(parent, "category_id", None))
    return tuple(dict.fromkeys(filter(None, places)))


async def look(interaction: Interaction, table_id: int | None = None) -> Viewer:
    """The game without its secrets, whoever is asking."""
    caller = caller_of(interaction, table_id)
    table = await interaction.client.games.tables.find(caller)
    return Viewer(table, table.for_players, table.actor(caller))


async def look_as_gm(interaction: Interaction, table_id: int | None = None) -> Viewer:
    """The game with its secrets, for an ephemeral reply. Anyone but a GM is refused."""
    viewer = await look(interaction, table_id)
    require(viewer.realm, viewer.actor, Who.GM)
    return Viewer(viewer.table, viewer.table.for_gm, viewer.actor)


async def worked_out(interaction: Interaction, viewer: Viewer, work: Callable[[], Made]) -> Made:
    """Run work that grows with the kingdom, such as a card or a menu: off the event loop if the kingdom is large."""
    return await interaction.client.games.work_on(viewer.table, work)


async def configure_as_gm(
    interaction: Interaction, change: Callable[[Table], TableSettings], table_id: int | None = None
) -> Table:
    """Change the table's settings. Anyone but a GM is refused."""
    caller = caller_of(interaction, table_id)

    def checked(table: Table) -> TableSettings:
        table.require(caller, Who.GM)
        return change(table)

    return await interaction.client.games.configure(caller, checked)


async def seat_for(interaction: Interaction, member: discord.abc.User | PickedMember) -> int:
    """The number by which the game knows this member, assigned on first use. Only a GM may call for one."""

    def with_seat(table: Table) -> TableSettings:
        if member.bot:
            raise Refusal("A bot can't play a leader. For an NPC, give only a name.")
        return table.with_seat(member.id)

    return (await configure_as_gm(interaction, with_seat)).settings.seats[member.id]


async def take_a_seat(interaction: Interaction) -> None:
    """Seat the member themselves, if they have a player's rights."""
    caller = caller_of(interaction)

    def with_seat(table: Table) -> TableSettings:
        table.require(caller, Who.PLAYERS)
        return table.with_seat(interaction.user.id)

    await interaction.client.games.configure(caller, with_seat)
