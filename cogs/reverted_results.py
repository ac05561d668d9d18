"""Marking a result in the channel once it is undone, rewound or rolled again, so that it doesn't read as true."""

from contextlib import suppress

from discord.ext import commands

from bot.client import Interaction, KingdomBot
from bot.store import log, posted_results
from bot.store.errors import StoreError
from bot.store.posted_results import Posted
from bot.write_path import Played
from cogs.kit.result_edits import redraw
from rules.base.refusal import Refusal

MOST_MARKED = 25  # by one rewind: Discord allows about one edit a second in a channel


class RevertedResults(commands.Cog):
    def __init__(self, bot: KingdomBot) -> None:
        self.bot = bot

    @commands.Cog.listener()
    async def on_result_posted(self, guild_id: int, table_id: int, posted: Posted) -> None:
        database = self.bot.database
        with suppress(Refusal, StoreError):  # the table was deleted meanwhile, or the bot is stopping
            await posted_results.keep(database, table_id, posted)
            # The action may have been undone while its result was being posted.
            if (await log.find_entry(database, table_id, posted.entry_id)).standing != "stands":
                await self.on_result_stale(guild_id, table_id, posted)

    @commands.Cog.listener()
    async def on_result_stale(self, guild_id: int, table_id: int, posted: Posted) -> None:
        with suppress(Refusal, StoreError):
            await redraw(self.bot, guild_id, table_id, posted)

    @commands.Cog.listener()
    async def on_played(self, played: Played, channel_id: int | None, interaction: Interaction | None) -> None:
        entry, table = played.entry, played.table
        about = entry.id if entry.kind == "rewind" else entry.target
        if entry.kind == "action" or not about:  # `deliver` has already redrawn a result that was rolled again
            return
        with suppress(StoreError):
            for posted in await posted_results.affected_by(self.bot.database, table.id, about, MOST_MARKED):
                if posted.entry_id != entry.id:
                    await self.on_result_stale(table.guild_id, table.id, posted)


async def setup(bot: KingdomBot) -> None:
    await bot.add_cog(RevertedResults(bot))
