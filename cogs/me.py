import discord
from discord import app_commands
from msgspec.structs import replace

from bot.client import Interaction
from bot.deletion import forget_member
from bot.schedule.days import read_end_of_day
from bot.schedule.recurrence import now
from bot.schedule.zones import split_zone
from bot.table import Away, Caller, Table, TableSettings, bot_caller
from cogs.kit.components import button
from cogs.kit.replies import Message, reply, text_message, turn_page
from cogs.kit.routes import route
from cogs.kit.viewer import caller_of
from rules.base.name_matching import folded
from rules.base.refusal import Refusal
from rules.base.terms import Who
from rules.core.actor import Actor, roles_of

me = app_commands.Group(name="me", description="Your pings, absences and data")


@me.command()
@app_commands.describe(muted="False turns your pings back on")
async def mute(interaction: Interaction, muted: bool = True) -> None:
    """Stop the bot's reminders from pinging you."""
    caller, own = caller_of(interaction), {interaction.user.id}

    def change(table: Table) -> TableSettings:
        if muted:
            table.require(caller, Who.PLAYERS)
        return replace(table.settings, muted=table.settings.muted | own if muted else table.settings.muted - own)

    await interaction.client.games.configure(caller, change)
    text = "✓ Reminders won't ping you. `/me mute muted:false` undoes that." if muted else "✓ Reminders ping you."
    await reply(interaction, text_message(text), ephemeral=True)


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
    interaction.client.dispatch("board_stale", bot_caller(table))  # a member who is away has no vote
    absence = table.settings.away.get(own)
    if not absence:
        await reply(interaction, text_message("✓ You are back, and nobody else acts for you."), ephemeral=True)
        return
    text = f"<@{own}> is away until <t:{absence.until}:f>. "
    text += f"<@{cover.id}> can act and decide for them." if cover else "The GM can act for them."
    if not _day_and_zone(table, until)[1]:
        text += " That is midnight UTC. For your own midnight, add a time zone, as in `Sunday EST`."
    await reply(interaction, Message(content=text))


@me.command()
async def forget(interaction: Interaction) -> None:
    """Erase your Discord id from this server's kingdoms. Asks first."""
    caller_of(interaction)  # refuses a direct message
    warning = (
        "Erase your Discord id from every kingdom in this server? You lose control of any leader that you play, "
        "until the GM assigns you again. Names stay in the story as text; the GM can rename a leader."
    )
    await reply(interaction, text_message(warning, [button("Forget me", "forget-me", danger=True)]), ephemeral=True)


@route("forget-me")
async def forget_for_good(interaction: Interaction) -> None:
    bot, guild_id = interaction.client, caller_of(interaction).guild_id
    interaction.extras["half_done"] = "Your id may be only partly erased. Give `/me forget` again."
    benched = await forget_member(bot.games, guild_id, interaction.user.id)
    async with bot.games.tables.all_locked(guild_id) as tables:
        for table in tables:  # a board may count their vote, or wait for their leader
            bot.dispatch("board_stale", bot_caller(table))
    but = ", but for the GM's bench, which keeps it until they lift that" if benched else ""
    await turn_page(interaction, text_message(f"✓ Your id is erased{but}. The host's backups drop it as they rotate."))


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
    """Split the text into its day and time zone. The zone defaults to the schedule's, or else is ""."""
    schedule = table.settings.schedule
    day, own_zone = split_zone(until, now())
    return day, own_zone or (schedule.rhythm.zone if schedule else "")


def _leads(table: Table, member_id: int | None) -> bool:
    seat = table.settings.seats.get(member_id or 0)
    return bool(seat and roles_of(table.for_players, Actor("", seats=(seat,))))
