"""Private questions that can be answered only once, and lose their buttons when they have been.

Only the interaction that sent a private message can edit it, and only for 15 minutes, so none of this is saved.
"""

from contextlib import suppress

from discord.ext import commands

from bot.client import Interaction, KingdomBot
from cogs.kit.replying import UNSENT, Editor, Message, send_reply

_MOST_KEPT = 200


async def prompt(interaction: Interaction, message: Message) -> None:
    if edit := await send_reply(interaction, message, ephemeral=True):
        interaction.client.dispatch("prompted", interaction.id, edit)


def retire_prompt(interaction: Interaction, remark: str = "") -> None:
    """The one that was pressed. It keeps its words, unless `remark` takes their place. Nothing waits for this."""
    if interaction.message and (asked_by := interaction.message.interaction_metadata):
        interaction.client.dispatch("prompt_spent", asked_by.id, remark)


class Prompts(commands.Cog):
    def __init__(self) -> None:
        self._editors: dict[int, Editor] = {}  # by the interaction that asked, oldest first

    @commands.Cog.listener()
    async def on_prompted(self, asked_by: int, edit: Editor) -> None:
        self._editors[asked_by] = edit
        if len(self._editors) > _MOST_KEPT:
            del self._editors[next(iter(self._editors))]

    @commands.Cog.listener()
    async def on_prompt_spent(self, asked_by: int, remark: str) -> None:
        if edit := self._editors.pop(asked_by, None):
            with suppress(*UNSENT):  # it was dismissed, or is too old; pressing it again is refused anyway
                await (edit(content=remark, embeds=[], view=None) if remark else edit(view=None))


async def setup(bot: KingdomBot) -> None:
    await bot.add_cog(Prompts())
