import discord
from discord import app_commands
from msgspec.structs import replace

from bot.client import Interaction, KingdomBot
from bot.schedule.days import read_end_of_day
from bot.schedule.times import now
from bot.schedule.zones import split_zone
from bot.table import Away, Caller, Table, TableSettings
from cogs.kit.looking import caller_of
from cogs.kit.replying import Message, reply, sentence
from rules.actor import Actor, require, roles_of
from rules.naming import folded
from rules.refusal import Refusal
from rules.terms import Who

me = app_commands.Group(name="me", description="Your pings, absences and data")


@me.command()
@app_commands.describe(muted="False turns your pings back on")
async def mute(interaction: Interaction, muted: bool = True) -> None:
    """Stop the bot's reminders from pinging you."""
    caller, own = caller_of(interaction), {interaction.user.id}

    def change(table: Table) -> TableSettings:
        if muted:
            require(table.for_players, table.actor(caller), Who.PLAYERS)
        return replace(table.settings, muted=table.settings.muted | own if muted else table.settings.muted - own)

    await interaction.client.games.configure(caller, change)
    text = "✓ Reminders won't ping you. `/me mute muted:false` undoes that." if muted else "✓ Reminders ping you."
    await reply(interaction, sentence(text), ephemeral=True)


@me.command()
@app_commands.describe(
    until="Your last day away: 15 Aug, Sunday, 2 weeks; or off", cover="Another leader, who acts for you meanwhile"
)
async def away(
    interaction: Interaction, until: app_commands.Range[str, 1, 100], cover: discord.Member | None = None
) -> None:
    """Take a break from pings, and let another leader act for you."""
    caller, own = caller_of(interaction), interaction.user.id

    def change(table: Table) -> TableSettings:
        away = {member: absence for member, absence in table.settings.away_now().items() if member != own}
        if folded(until) not in ("off", "back", "now"):
            away[own] = _absence(table, caller, until, cover)
        return replace(table.settings, away=away)

    table = await interaction.client.games.configure(caller, change)
    absence = table.settings.away.get(own)
    if not absence:
        await reply(interaction, sentence("✓ You are back, and nobody else acts for you."), ephemeral=True)
        return
    text = f"<@{own}> is away until <t:{absence.until}:f>. "
    text += f"<@{cover.id}> can act and decide for them." if cover else "The GM can act for them."
    if not _day_and_zone(table, until)[1]:
        text += " That is midnight UTC. For your own midnight, add a time zone, as in `Sunday EST`."
    await reply(interaction, Message(content=text))


def _absence(table: Table, caller: Caller, until: str, cover: discord.Member | None) -> Away:
    if not _leads(table, caller.member_id):
        raise Refusal("Only a leader's player can be away. To stop pings, use `/me mute`.")
    if cover and (cover.id == caller.member_id or not _leads(table, cover.id)):
        raise Refusal("Only another leader's player can act for you. `/kingdom show` lists the leaders.")
    if cover and cover.id in table.settings.away_now():
        raise Refusal("That leader is away too. Choose another, or leave the cover option out.")
    day, zone = _day_and_zone(table, until)
    return Away(read_end_of_day(day, zone or "UTC", now()), cover.id if cover else None)


def _day_and_zone(table: Table, until: str) -> tuple[str, str]:
    """The zone that was typed, or else the schedule's, or else none."""
    schedule = table.settings.schedule
    day, own_zone = split_zone(until, now())
    return day, own_zone or (schedule.rhythm.zone if schedule else "")


def _leads(table: Table, member_id: int | None) -> bool:
    seat = table.settings.seats.get(member_id or 0)
    return bool(seat and roles_of(table.for_players, Actor("", seats=(seat,))))


async def setup(bot: KingdomBot) -> None:
    bot.tree.add_command(me)
