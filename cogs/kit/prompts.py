"""Private questions and cards that can be used only once, and then lose their buttons.

Only the interaction that sent a private message can edit it, and only for 15 minutes, so none of this is saved.
"""

from contextlib import suppress
from typing import NamedTuple

from discord import InteractionResponseType
from discord.ext import commands

from bot.client import Interaction, KingdomBot
from bot.schedule.recurrence import MINUTE, now
from cogs.kit.channel_problems import SEND_ERRORS
from cogs.kit.components import Row, view_of
from cogs.kit.panel_controls import in_panel
from cogs.kit.replies import Editor, Message, add_picture, follow_up, send_reply, turn_page

_MOST_KEPT = 1000
_IN_PLACE = (InteractionResponseType.message_update, InteractionResponseType.deferred_message_update)
_EDITABLE_FOR = 15 * MINUTE


class _Prompt(NamedTuple):
    edit: Editor | None  # none once it is retired
    leaving: Row
    until: int


class Prompts(commands.Cog):
    def __init__(self) -> None:
        self.kept: dict[int, _Prompt] = {}  # by the interaction that asked, oldest first

    def keep(self, asked_by: int, edit: Editor, leaving: Row) -> None:
        self.kept.pop(asked_by, None)
        self.kept[asked_by] = _Prompt(edit, leaving, now() + _EDITABLE_FOR)
        if len(self.kept) > _MOST_KEPT:
            del self.kept[next(iter(self.kept))]

    @commands.Cog.listener()
    async def on_prompt_spent(self, asked_by: int, remark: str) -> None:
        if (kept := self.kept.get(asked_by)) and kept.edit:
            self.kept[asked_by] = kept._replace(edit=None)
            view = view_of([kept.leaving]) if kept.leaving else None
            with suppress(*SEND_ERRORS):  # it was dismissed, or is too old
                if remark:
                    await kept.edit(content=remark, embeds=[], attachments=[], view=view)
                else:
                    await kept.edit(view=view)


async def prompt(interaction: Interaction, message: Message, leaving: Row = ()) -> None:
    """Send a single-use private message. `leaving` holds the buttons that stay after it is used."""
    if in_panel(interaction):
        await turn_page(interaction, message)
    elif sent := await send_reply(interaction, message, ephemeral=True):
        _prompts(interaction).keep(interaction.id, sent.edit, leaving)
        await add_picture(interaction.client, message, sent.edit, interaction.guild_id)


async def follow_with_prompt(interaction: Interaction, message: Message) -> None:
    """`prompt`, after the interaction's reply."""
    if sent := await follow_up(interaction, message):
        _prompts(interaction).keep(interaction.id, sent.edit, ())


async def turn_to_prompt(interaction: Interaction, message: Message, leaving: Row = ()) -> int:
    """`turn_page` for a single-use message. It stays filed under the interaction that sent it, whose id is given."""
    await turn_page(interaction, message)
    if in_panel(interaction):  # a used card there gives way to the panel, and so needs no retiring
        return interaction.id
    replaced = interaction.response.type in _IN_PLACE and interaction.message and interaction.message.flags.ephemeral
    asked_by = (replaced and asker_of(interaction)) or interaction.id
    _prompts(interaction).keep(asked_by, interaction.edit_original_response, leaving)
    return asked_by


def retire_prompt(interaction: Interaction, remark: str = "", asked_by: int | None = None) -> None:
    """Remove a prompt's buttons in the background, by default the pressed one's. A `remark` replaces all else."""
    if asked_by := asked_by or asker_of(interaction):
        interaction.client.dispatch("prompt_spent", asked_by, remark)


def is_editable(interaction: Interaction) -> bool:
    """Whether the pressed message is a known prompt whose 15 minutes for edits haven't run out."""
    kept = _prompts(interaction).kept.get(asker_of(interaction) or 0)
    return bool(kept and now() < kept.until)


def asker_of(interaction: Interaction) -> int | None:
    """The id of the interaction that sent the pressed message."""
    origin = interaction.message and interaction.message.interaction_metadata
    return origin.id if origin else None


def _prompts(interaction: Interaction) -> Prompts:
    prompts = interaction.client.get_cog(Prompts.__name__)
    assert isinstance(prompts, Prompts)
    return prompts


async def setup(bot: KingdomBot) -> None:
    await bot.add_cog(Prompts())
