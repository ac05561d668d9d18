"""Who may act at the table, and how."""

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.client import Interaction
from bot.table import Table, TableSettings, bot_caller
from cogs.gm.command_groups import table as table_group
from cogs.kit.autocomplete import autocomplete, suggesting
from cogs.kit.replies import reply, text_message, try_post
from cogs.kit.viewer import configure_as_gm
from rules.base.name_matching import match_each
from rules.council.approval import APPROVERS, approvable, approval_text

_NOTHING = "none"


@table_group.command()
@app_commands.describe(on="False resumes")
async def pause(interaction: Interaction, on: bool = True) -> None:
    """Stop players' actions and the schedule."""
    table = await configure_as_gm(interaction, lambda table: replace(table.settings, paused=on))
    interaction.client.dispatch("board_stale", bot_caller(table))
    news = "The GM has paused the table. Everyone can still look." if on else "The GM has resumed the table."
    await _announce(interaction, table, news, "`/gm table pause on:False` resumes it." if on else "")


@table_group.command()
@app_commands.describe(member="Who", on="False lets them back")
async def bench(interaction: Interaction, member: discord.User, on: bool = True) -> None:
    """Bar a member from acting."""

    def change(table: Table) -> TableSettings:
        benched = table.settings.benched
        return replace(table.settings, benched=benched | {member.id} if on else benched - {member.id})

    interaction.client.dispatch("board_stale", bot_caller(await configure_as_gm(interaction, change)))
    outcome = "is benched: unless they are a GM, they can look but not act. Nobody waits for them" if on else "can play"
    await reply(interaction, text_message(f"✓ {member.display_name} {outcome}."), ephemeral=True)


@table_group.command()
@app_commands.describe(activities="A list, all or none", by="Whose approval")
@app_commands.choices(by=[app_commands.Choice(name=name, value=key) for key, name in APPROVERS.items()])
@autocomplete(activities=suggesting(lambda viewer, _: approvable(viewer.realm), gm=True, several=True))
async def approval(interaction: Interaction, activities: str = "", by: str = "") -> None:
    """Make activities wait for approval."""

    def change(table: Table) -> TableSettings:
        settings = replace(table.settings, approver=by or table.settings.approver)
        if not activities:
            return settings
        names = {option.key: option.label for option in approvable(table.for_gm)} | {_NOTHING: "None"}
        chosen = set(match_each(activities, names, "activity"))
        return replace(settings, approval=frozenset(chosen - {_NOTHING}))

    table = await configure_as_gm(interaction, change)
    news = approval_text(table.for_gm, table.settings.approvals)
    if not (activities or by):
        await reply(interaction, text_message(news), ephemeral=True)
        return
    interaction.client.dispatch("board_stale", bot_caller(table))
    hint = "" if activities or table.settings.approval else "List some in the activities option."
    await _announce(interaction, table, news, hint)


@table_group.command()
@app_commands.describe(real="Members enter their d20s")
async def dice(interaction: Interaction, real: bool) -> None:
    """Choose who rolls the d20s."""
    table = await configure_as_gm(interaction, lambda table: replace(table.settings, real_dice=real))
    news = "This table rolls its own d20s: the bot asks for each one." if real else "The bot rolls every die."
    await _announce(interaction, table, news)


async def _announce(interaction: Interaction, table: Table, news: str, hint: str = "") -> None:
    await reply(interaction, text_message(f"✓ {news} {hint}".strip()), ephemeral=True)
    if channel_id := table.settings.channel_id or interaction.channel_id:
        await try_post(interaction.client, channel_id, text_message(news), interaction, "The table wasn't told")
