"""A guild that removes the bot keeps its kingdoms for 30 days, in case it brings the bot back.

A guild can also have the app's commands without its bot. Its 30 days then count from its last command.
"""

import discord
from discord.ext import commands

from bot.client import Interaction, KingdomBot
from bot.schedule.recurrence import DAY, now
from bot.schedule.scheduler import TryLater
from bot.store import deleted_tables, guild_removals, timers
from bot.store.timers import Timer

GRACE = 30 * DAY


class GuildRemovals(commands.Cog):
    def __init__(self, bot: KingdomBot) -> None:
        self.bot = bot
        bot.scheduler.handlers["purge"] = self.purge

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Catch up on guilds that added or removed the bot while it was down, on this process's shards only."""
        bot, present = self.bot, {guild.id for guild in self.bot.guilds}
        missing = await guild_removals.stored_guilds(bot.database) - present
        await guild_removals.mark_present(bot.database, present)
        await self._mark_gone([guild for guild in missing if (guild >> 22) % (bot.shard_count or 1) in bot.shards])
        await deleted_tables.erase(bot.database)  # in case the last run stopped in the middle of a deletion

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._mark_gone([guild.id])

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await guild_removals.mark_present(self.bot.database, [guild.id])

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.guild_id and not self.bot.get_guild(interaction.guild_id):
            await guild_removals.put_off_purge(self.bot.database, interaction.guild_id, now() + GRACE)

    async def purge(self, timer: Timer) -> None:
        if not self.bot.is_ready():
            raise TryLater("the bot doesn't know yet which guilds it is in")
        tables, database = self.bot.games.tables, self.bot.database
        async with tables.all_locked(timer.guild_id):
            if self.bot.get_guild(timer.guild_id):
                return
            if (purge_at := await guild_removals.last_played(database, timer.table_id) + GRACE) > now():
                await database.write(timers.add, timer.table_id, "purge", 0, purge_at)
                return
            async with tables.transaction(timer.guild_id) as connection:
                await deleted_tables.detach(connection, timer.table_id)
            tables.evict(timer.guild_id)
        await deleted_tables.erase(database)

    async def _mark_gone(self, guild_ids: list[int]) -> None:
        await guild_removals.mark_gone(self.bot.database, guild_ids, now() + GRACE)
        self.bot.scheduler.wake()


async def setup(bot: KingdomBot) -> None:
    await bot.add_cog(GuildRemovals(bot))
