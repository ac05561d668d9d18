"""Buttons, selects and forms. `cogs.kit.routes` says what they do."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, cast

from discord import Attachment, ButtonStyle, SelectOption, ui

from bot.client import Interaction
from cogs.kit.auto_defer import stop_watching
from cogs.kit.routes import address
from rules.base.refusal import Refusal
from rules.base.wording import shortened
from rules.core.decisions import Option

MENU_SIZE = 25
MOST_ROWS = ROW_SIZE = 5
Item = ui.Item[Any]
Row = Sequence[Item]


def button(label: str, name: str, *arguments: object, primary: bool = False, danger: bool = False) -> Item:
    style = ButtonStyle.danger if danger else ButtonStyle.primary if primary else ButtonStyle.secondary
    return ui.Button(custom_id=address(name, *arguments), label=shortened(label, 80), style=style)


def select(
    placeholder: str,
    options: Iterable[Option],
    name: str,
    *arguments: object,
    chosen: Sequence[str] = (),
    picks: int | None = 1,
) -> Item:
    """A menu of up to `MENU_SIZE` options. It fills its row. `picks=None` takes any number."""
    entries = [
        SelectOption(label=shortened(label, 100), value=key, description=shortened(hint, 100), default=key in chosen)
        for key, label, hint in options
    ]
    return ui.Select(
        custom_id=address(name, *arguments),
        placeholder=shortened(placeholder, 150),
        options=entries,
        min_values=picks or 0,
        max_values=picks or len(entries),
        required=False,
    )


def member_select(placeholder: str, name: str, *arguments: object) -> Item:
    return ui.UserSelect(custom_id=address(name, *arguments), placeholder=placeholder, required=False)


def page_buttons(page: int, pages: int, name: str, *arguments: object) -> list[Item]:
    """The page to turn to, counted from 0, is the handler's last argument."""
    turns = (("◀ Back", page - 1), ("More ▶", page + 1))
    return [button(label, name, *arguments, number) for label, number in turns if 0 <= number < pages]


def in_rows(buttons: Sequence[Item]) -> list[Row]:
    return [buttons[start : start + ROW_SIZE] for start in range(0, len(buttons), ROW_SIZE)]


def view_of(rows: Iterable[Row]) -> ui.View:
    """The view is stopped so that discord.py doesn't keep it in memory. Routes handle its controls instead."""
    view = ui.View()
    for number, row in enumerate(filter(None, rows)):
        for item in row:
            item.row = number
            view.add_item(item)
    view.stop()
    return view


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


def picked(interaction: Interaction) -> list[str]:
    """The keys chosen in a select."""
    return list(cast("dict[str, list[str]]", interaction.data).get("values", []))


class PickedMember(NamedTuple):
    id: int
    display_name: str
    bot: bool


def picked_member(interaction: Interaction) -> PickedMember:
    """Whoever was chosen in a `member_select`, under the name that they go by in this server."""
    resolved, (member_id,) = cast("dict[str, Any]", interaction.data)["resolved"], picked(interaction)
    user, nick = resolved["users"][member_id], resolved.get("members", {}).get(member_id, {}).get("nick")
    return PickedMember(int(member_id), nick or user.get("global_name") or user["username"], user.get("bot", False))


def form_values(interaction: Interaction) -> dict[str, str]:
    """A submitted form's answers by each field's id. A select's keys are joined by commas."""
    rows = cast("dict[str, Any]", interaction.data)["components"]
    fields = [field for row in rows for field in row.get("components") or [row["component"]]]
    return {field["custom_id"]: field.get("value") or ",".join(field.get("values") or []) for field in fields}


def form_file(interaction: Interaction, key: str) -> Attachment:
    """The file uploaded in a form. discord.py builds these only for the forms that it keeps in memory."""
    uploads = cast("dict[str, Any]", interaction.data)["resolved"]["attachments"]
    return Attachment(data=uploads[form_values(interaction)[key]], state=interaction._state)
