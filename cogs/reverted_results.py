"""Marking a result in the channel once it is undone, rewound or rolled again, so that it doesn't read as true."""

from contextlib import suppress

from discord.ext import commands

from bot.client import Interaction, KingdomBot
from bot.store import log, posted_results
from bot.store.errors import StoreError
from bot.store.posted_results import Posted
from bot.table import Caller, Table
from bot.write_path import Played
from cogs.kit.channel_problems import SEND_ERRORS
from cogs.kit.replies import add_picture
from cogs.kit.result_message import drawn_result, recall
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
                await self._redraw(await self._latest(guild_id, table_id), posted)

    @commands.Cog.listener()
    async def on_played(self, played: Played, channel_id: int | None, interaction: Interaction | None) -> None:
        entry = played.entry
        if not (about := entry.id if entry.kind == "rewind" else entry.target):
            return
        with suppress(Refusal, StoreError):
            for posted in await posted_results.affected_by(self.bot.database, played.table.id, about, MOST_MARKED):
                if posted.entry_id != entry.id:
                    await self._redraw(await self._latest(played.table.guild_id, played.table.id), posted)

    async def _latest(self, guild_id: int, table_id: int) -> Table:
        return await self.bot.games.tables.find(Caller(guild_id, "The log", table_id=table_id))

    async def _redraw(self, table: Table, posted: Posted) -> None:
        played = await recall(self.bot.database, table, posted.entry_id)
        message = await drawn_result(self.bot, played)
        sent = self.bot.get_partial_messageable(posted.channel_id).get_partial_message(posted.message_id)
        with suppress(*SEND_ERRORS):  # it was deleted, or the bot can't see the channel
            await sent.edit(embed=message.embed, view=message.parts().get("view"), attachments=[])
            # A picture shows the game as it is now, so it suits only a result that nothing has followed.
            if not await log.changes_since(self.bot.database, table.id, posted.entry_id, 1):
                await add_picture(self.bot, message, sent.edit, table.guild_id)


async def setup(bot: KingdomBot) -> None:
    await bot.add_cog(RevertedResults(bot))
