"""Forms: their fields, opening one, and reading what was submitted."""

from collections.abc import Iterable
from typing import Any, cast

from discord import Attachment, TextStyle, ui

from bot.client import Interaction
from cogs.kit.auto_defer import stop_watching
from cogs.kit.components import Item, select_options
from cogs.kit.routes import address
from rules.base.refusal import Refusal
from rules.base.wording import shortened
from rules.core.decisions import Option


def text_box(key: str, limit: int, default: str = "", *, required: bool = True) -> Item:
    return ui.TextInput(custom_id=key, default=default or None, max_length=limit, required=required)


def paragraph_box(key: str, limit: int, default: str, example: str = "") -> Item:
    """It may be left empty."""
    return ui.TextInput(
        custom_id=key,
        style=TextStyle.paragraph,
        default=default or None,
        placeholder=example or None,
        required=False,
        max_length=limit,
    )


def form_menu(key: str, options: Iterable[Option], chosen: str = "", *, required: bool = False) -> Item:
    return ui.Select(custom_id=key, options=select_options(options, [chosen]), required=required)


def form_field(label: str, component: Item, hint: str | None = None) -> Item:
    return ui.Label(text=label, component=component, description=hint)


async def open_form(
    interaction: Interaction, title: str, fields: Iterable[Item], name: str, *arguments: object
) -> None:
    form = ui.Modal(title=shortened(title, 45), custom_id=address(name, *arguments))
    for field in fields:
        form.add_item(field)
    form.stop()
    await stop_watching(interaction)
    if interaction.response.is_done():
        raise Refusal("The bot was too busy to open that form in time. Press the button again.")
    await interaction.response.send_modal(form)


def form_values(interaction: Interaction) -> dict[str, str]:
    """A submitted form's answers by each field's id. A select's keys are joined by commas."""
    rows = cast("dict[str, Any]", interaction.data)["components"]
    fields = [field for row in rows for field in row.get("components") or [row["component"]]]
    return {field["custom_id"]: field.get("value") or ",".join(field.get("values") or []) for field in fields}


def form_file(interaction: Interaction, key: str) -> Attachment:
    """The file uploaded in a form. discord.py builds these only for the forms that it keeps in memory."""
    uploads = cast("dict[str, Any]", interaction.data)["resolved"]["attachments"]
    return Attachment(data=uploads[form_values(interaction)[key]], state=interaction._state)
