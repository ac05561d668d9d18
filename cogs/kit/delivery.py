"""Showing a played action to its member and to the table, in the place that `place_of` gives."""

from bot.client import Interaction, KingdomBot
from bot.table import Table
from bot.write_path import Played
from cogs.kit.auto_defer import hold_open, stop_watching
from cogs.kit.panel_controls import back_to_panel, in_panel
from cogs.kit.prompts import prompt
from cogs.kit.replies import Editor, Message, Sent, send_reply, text_message, try_post
from cogs.kit.result_edits import editor_of, join, until_redrawn
from cogs.kit.result_message import (
    announcement,
    concerns_the_table,
    drawn_result,
    is_all_public,
    note_posted,
    posted_at,
)
from cogs.kit.result_placement import Place, place_of
from cogs.kit.spent_controls import show_spent
from rules.embeds.panel import outcome_text
from rules.model.report import Placement


async def announce(interaction: Interaction, played: Played, private: bool) -> tuple[Message, Editor | None]:
    """Gives the public message and its editor, for the picture."""
    bot, table = interaction.client, played.table
    interaction.extras["saved"] = True
    if from_panel := in_panel(interaction):
        await hold_open(interaction, in_place=True)  # so that the reply is the panel, and the result follows it
    channel_id = (private and table.settings.channel_id) or interaction.channel_id
    follows = interaction.extras.get("follows", 0)
    place = await place_of(bot.database, played, channel_id, private=private, follows=follows)
    is_home_pressed = bool(place.home and interaction.message and interaction.message.id == place.home.message_id)
    if is_home_pressed:
        interaction.extras.pop("controls", None)  # the whole message is about to be redrawn
    shown: tuple[Message, Editor | None] | None = None
    if place.joins and is_home_pressed and not private:
        await stop_watching(interaction)
        if not interaction.response.is_done():
            shown = await _join(bot, played, place, interaction)
    if place.placement is Placement.BATTLEFIELD and is_on_battlefield(interaction, table):
        await hold_open(interaction, in_place=True)  # the battlefield is about to show it, with its new picture
        shown = Message(), None
    if not shown:
        shown = await _answer_and_tell(interaction, played, place, channel_id, private)
    show_spent(interaction, table, on_board=place.placement is Placement.BOARD)
    bot.dispatch("played", played, channel_id, interaction)
    if from_panel:
        await back_to_panel(interaction, f"✓ {outcome_text(played.entry.report)}")
    return shown


def is_on_battlefield(interaction: Interaction, table: Table) -> bool:
    shown = table.settings.battlefield
    return bool(shown and interaction.message and interaction.message.id == shown.message_id)


async def _answer_and_tell(
    interaction: Interaction, played: Played, place: Place, channel_id: int | None, private: bool
) -> tuple[Message, Editor | None]:
    """The reply is the post itself, unless it is the GM's or the table reads of it elsewhere."""
    bot, table = interaction.client, played.table
    is_unposted = place.placement in (Placement.BOARD, Placement.BATTLEFIELD)
    is_aside = private or place.joins or is_unposted
    message = await (drawn_result(bot, played, for_gm=private) if is_aside else announcement(bot, played))
    # If the same undo, redo or rewind is about to be posted in this channel, the GM gets only its title.
    is_duplicate = played.entry.kind != "action" and channel_id == interaction.channel_id and is_all_public(played)
    is_on_the_field = private and place.placement is Placement.BATTLEFIELD and is_all_public(played)
    answer = text_message(f"✓ {played.entry.report.title}") if is_duplicate or is_on_the_field else message
    # The panel's line says what happened, so a private copy is sent from there only for the sake of its secrets.
    is_needless = is_aside and in_panel(interaction) and (not private or is_all_public(played))
    if is_unposted:
        if not in_panel(interaction):
            await prompt(interaction, answer)
        return message, None
    sent = None if is_needless else await send_reply(interaction, answer, ephemeral=is_aside)
    if place.joins and (joined := await _join(bot, played, place)):
        return joined
    if place.home:
        bot.dispatch("result_stale", table.guild_id, table.id, place.home)
    if is_aside:
        if not (channel_id and concerns_the_table(played)):
            return message, sent.edit if sent else None
        message = await announcement(bot, played)
        posted = await try_post(bot, channel_id, message, interaction, "The table wasn't told")
        sent = Sent(posted.edit, posted.id) if posted else None
        if is_duplicate and not sent:
            await send_reply(interaction, message, ephemeral=True)
    if not (sent and sent.message_id and channel_id):
        return message, sent.edit if sent else None
    note_posted(bot, played, channel_id, sent.message_id, place.placement)
    return message, until_redrawn(sent.message_id, sent.edit)


async def _join(
    bot: KingdomBot, played: Played, place: Place, pressed: Interaction | None = None
) -> tuple[Message, Editor] | None:
    """Add the result to its home. If a control there was `pressed`, that edit is also the reply."""
    assert place.home
    posted = posted_at(played, place.home.channel_id, place.home.message_id, place.placement)
    edit = editor_of(bot, posted)
    message = await join(bot, played.table, posted, pressed.response.edit_message if pressed else edit)
    if not message:
        return None
    return message, until_redrawn(posted.message_id, pressed.edit_original_response if pressed else edit)
