"""Voting on level-up choices, and keeping the votes current on the results that ask for them."""

from contextlib import suppress

from discord import app_commands

from bot.client import Interaction, KingdomBot
from bot.store import posted_results
from bot.store.errors import StoreError
from bot.table import Table
from bot.write_path import Played
from cogs.gm.command_groups import table as table_group
from cogs.kit.actions import act
from cogs.kit.quiet_actions import act_quietly
from cogs.kit.viewer import look
from rules.advancement.level_votes import SetVoting, VoteOnChoice
from rules.core.decisions import QUESTIONS


@table_group.command()
@app_commands.describe(on="False: the first answer decides")
async def voting(interaction: Interaction, on: bool = True) -> None:
    """Put level-up choices to a vote."""
    await act(interaction, SetVoting(on), private=True)
    await _redraw_votes(interaction.client, (await look(interaction)).table)


async def cast_vote(interaction: Interaction, table_id: int, number: int, key: str) -> None:
    await _redraw_votes(interaction.client, await act_quietly(interaction, VoteOnChoice(number, key), table_id))


async def _redraw_votes(bot: KingdomBot, table: Table) -> None:
    votable = (decision for decision in table.campaign.decisions if QUESTIONS[decision.kind].votable)
    with suppress(StoreError):  # the bot is stopping
        for decision in votable:
            if posted := await posted_results.asking(bot.database, table.id, decision.number):
                bot.dispatch("result_stale", table.guild_id, table.id, posted)


async def setup(bot: KingdomBot) -> None:
    async def on_played(played: Played, channel_id: int | None, interaction: Interaction | None) -> None:
        if played.entry.kind != "action":  # an undo, redo or rewind may have changed the votes
            await _redraw_votes(bot, played.table)

    bot.add_listener(on_played)
