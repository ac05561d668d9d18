"""A guild that removes the bot keeps its kingdoms for 30 days, in case it brings the bot back.

A guild can also have the app's commands without its bot. The days count from its last use of them.
"""

import discord
from discord.ext import commands

from bot.client import Interaction, KingdomBot
from bot.schedule.recurrence import HOUR, now
from bot.schedule.scheduler import TryLater
from bot.store import campaigns, departures, timers
from bot.store.timers import Timer

GRACE = 30 * 24 * HOUR


class Departures(commands.Cog):
    def __init__(self, bot: KingdomBot) -> None:
        self.bot = bot
        bot.scheduler.handlers["purge"] = self.purge

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Guilds come and go while the bot is down, too. Another process answers for those of its own shards."""
        bot, present = self.bot, {guild.id for guild in self.bot.guilds}
        missing = await departures.stored_guilds(bot.database) - present
        await departures.mark_present(bot.database, present)
        await self._mark_gone([guild for guild in missing if (guild >> 22) % (bot.shard_count or 1) in bot.shards])

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._mark_gone([guild.id])

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await departures.mark_present(self.bot.database, [guild.id])

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.guild_id and not self.bot.get_guild(interaction.guild_id):
            await departures.put_off_purge(self.bot.database, interaction.guild_id, now() + GRACE)

    async def purge(self, timer: Timer) -> None:
        if not self.bot.is_ready():
            raise TryLater("the bot doesn't know yet which guilds it is in")
        tables, database = self.bot.games.tables, self.bot.database
        async with tables.all_locked(timer.guild_id):
            if self.bot.get_guild(timer.guild_id):
                return
            if (purge_at := await departures.last_played(database, timer.table_id) + GRACE) > now():
                await database.write(timers.add, timer.table_id, "purge", 0, purge_at)
            else:
                await campaigns.erase_history(database, timer.table_id)
                await database.write(campaigns.delete_table, timer.table_id)
                tables.reload(timer.guild_id)

    async def _mark_gone(self, guild_ids: list[int]) -> None:
        await departures.mark_gone(self.bot.database, guild_ids, now() + GRACE)
        self.bot.scheduler.wake()


async def setup(bot: KingdomBot) -> None:
    await bot.add_cog(Departures(bot))
