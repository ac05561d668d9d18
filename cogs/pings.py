"""Whom to ping. Never a member who is muted, away or benched; whoever covers for one is pinged in their place."""

from collections.abc import Iterable

import discord

from bot.table import Table
from rules.leaders.roles import player_roles
from rules.terms import Role


def leader_pings(table: Table, roles: Iterable[Role] | None = None) -> list[discord.Object]:
    """For these roles or, by default, all that players hold. A message pings only those that its content mentions."""
    realm, settings = table.for_gm, table.settings
    seats = [realm.kingdom.leaders[role].player for role in (player_roles(realm) if roles is None else roles)]
    away = settings.away_now()
    members = (member for wanted in seats for member, seat in settings.seats.items() if seat == wanted)
    acting = dict.fromkeys(away[member].cover if member in away else member for member in members)
    spared = {*away, *settings.muted, *settings.benched}
    return [discord.Object(member) for member in acting if member and member not in spared]


def gm_pings(table: Table) -> list[discord.Object]:
    settings = table.settings
    if settings.gm_role_id:
        return [discord.Object(settings.gm_role_id, type=discord.Role)]
    member = settings.schedule and settings.schedule.set_by
    return [discord.Object(member)] if member and member not in settings.muted else []


def mentions(pings: Iterable[discord.Object]) -> str:
    return " ".join(f"<@&{ping.id}>" if ping.type is discord.Role else f"<@{ping.id}>" for ping in pings)
