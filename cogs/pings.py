"""Whom to ping. Members who are muted, away, benched or gone are skipped, and an away member's cover is pinged."""

from collections.abc import Iterable
from dataclasses import replace

import discord

from bot.client import KingdomBot
from bot.table import Table
from cogs.kit.replies import Message
from rules.base.terms import Role
from rules.derived.leader_roles import player_roles


def leader_pings(table: Table, roles: Iterable[Role] | None = None) -> list[discord.Object]:
    """The players of these roles or, by default, of every role that a player holds."""
    realm, settings = table.for_gm, table.settings
    seats = [realm.kingdom.leaders[role].player for role in (player_roles(realm) if roles is None else roles)]
    away = settings.away_now()
    members = (member for wanted in seats for member, seat in settings.seats.items() if seat == wanted)
    acting = dict.fromkeys(away[member].cover if member in away else member for member in members)
    return _pingable(table, acting)


def gm_pings(bot: KingdomBot, table: Table) -> list[discord.Object]:
    """A role notifies nobody unless it is mentionable, which a new role isn't. The known GMs are then pinged too."""
    settings, guild = table.settings, bot.get_guild(table.guild_id)
    role = guild and settings.gm_role_id and guild.get_role(settings.gm_role_id)
    by_role = [discord.Object(role.id, type=discord.Role)] if role else []
    if role and role.mentionable:
        return by_role
    stand_in = (settings.schedule and settings.schedule.set_by) or (guild.owner_id if guild else None)
    return by_role + _pingable(table, settings.known_gms or [stand_in])


def pinging(message: Message, pings: Iterable[discord.Object]) -> Message:
    """Put the mentions at the start of the content, since Discord ignores mentions in embeds."""
    unique = list(dict.fromkeys(pings))
    if not unique:
        return message
    return replace(message, content=f"{_mentions(unique)} {message.content or ''}".strip(), pings=unique)


def _mentions(pings: Iterable[discord.Object]) -> str:
    return " ".join(f"<@&{ping.id}>" if ping.type is discord.Role else f"<@{ping.id}>" for ping in pings)


def _pingable(table: Table, members: Iterable[int | None]) -> list[discord.Object]:
    skipped = {*table.settings.away_now(), *table.settings.muted, *table.settings.benched, *table.settings.departed}
    return [discord.Object(member) for member in members if member and member not in skipped]
