"""Private questions that can be answered only once, and lose their buttons when they have been.

Only the interaction that sent a private message can edit it, and only for 15 minutes, so none of this is saved.
"""

from contextlib import suppress

from discord import InteractionResponseType
from discord.ext import commands

from bot.client import Interaction, KingdomBot
from cogs.kit.components import Layout, Row
from cogs.kit.replying import UNSENT, Editor, Message, send_reply, turn_page

_MOST_KEPT = 200


async def prompt(interaction: Interaction, message: Message) -> None:
    if edit := await send_reply(interaction, message, ephemeral=True):
        interaction.client.dispatch("prompted", interaction.id, edit)


async def turn_to_prompt(interaction: Interaction, message: Message) -> None:
    """As `turn_page`. A message that is replaced still goes by the interaction that first sent it."""
    await turn_page(interaction, message)
    replaced = interaction.response.type is InteractionResponseType.message_update
    asked_by = _asker(interaction) if replaced else interaction.id
    interaction.client.dispatch("prompted", asked_by, interaction.edit_original_response)


def retire_prompt(interaction: Interaction, remark: str = "", leaving: Row = ()) -> None:
    """The one that was pressed. It keeps its words, unless `remark` takes their place. Nothing waits for this."""
    if asked_by := _asker(interaction):
        interaction.client.dispatch("prompt_spent", asked_by, remark, leaving)


def _asker(interaction: Interaction) -> int | None:
    origin = interaction.message and interaction.message.interaction_metadata
    return origin.id if origin else None


class Prompts(commands.Cog):
    def __init__(self) -> None:
        self._editors: dict[int, Editor] = {}  # by the interaction that asked, oldest first

    @commands.Cog.listener()
    async def on_prompted(self, asked_by: int, edit: Editor) -> None:
        self._editors[asked_by] = edit
        if len(self._editors) > _MOST_KEPT:
            del self._editors[next(iter(self._editors))]

    @commands.Cog.listener()
    async def on_prompt_spent(self, asked_by: int, remark: str, leaving: Row) -> None:
        if edit := self._editors.pop(asked_by, None):
            view = Layout([leaving]) if leaving else None
            with suppress(*UNSENT):  # it was dismissed, or is too old
                await (edit(content=remark, embeds=[], view=view) if remark else edit(view=view))


async def setup(bot: KingdomBot) -> None:
    await bot.add_cog(Prompts())
