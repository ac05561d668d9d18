"""Buttons, selects and forms. `cogs.kit.routes` says what they do."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, cast

import discord
from discord import ButtonStyle, ComponentType

from bot.client import Interaction
from cogs.kit.auto_defer import stop_watching
from cogs.kit.routes import address
from rules.base.refusal import Refusal
from rules.base.wording import shortened
from rules.core.decisions import Option

MENU_SIZE = 25
# As Discord takes it. `discord.ui`'s items cost ten times as much to make, for callbacks that routes replace.
Item = dict[str, Any]
Row = Sequence[Item]
Field = discord.ui.Item[Any]  # of a form


def button(label: str, name: str, *arguments: object, primary: bool = False, danger: bool = False) -> Item:
    style = ButtonStyle.danger if danger else ButtonStyle.primary if primary else ButtonStyle.secondary
    return _item(ComponentType.button, address(name, *arguments), label=shortened(label, 80), style=style.value)


def select(
    placeholder: str,
    options: Iterable[Option],
    name: str,
    *arguments: object,
    chosen: Sequence[str] = (),
    picks: int | None = 1,
) -> Item:
    """A menu of up to `MENU_SIZE` options. It fills its row. `picks=None` takes any number."""
    entries = []
    for key, label, hint in options:
        entries.append({"label": shortened(label, 100), "value": key, "default": key in chosen})
        if hint:
            entries[-1]["description"] = shortened(hint, 100)
    return _item(
        ComponentType.string_select,
        address(name, *arguments),
        placeholder=shortened(placeholder, 150),
        options=entries,
        min_values=picks or 0,
        max_values=picks or len(entries),
    )


def member_select(placeholder: str, name: str, *arguments: object) -> Item:
    custom_id = address(name, *arguments)
    return _item(ComponentType.user_select, custom_id, placeholder=placeholder, min_values=1, max_values=1)


def _item(kind: ComponentType, custom_id: str, **fields: object) -> Item:
    return {"type": kind.value, "custom_id": custom_id, **fields}


def page_buttons(page: int, pages: int, name: str, *arguments: object) -> list[Item]:
    """The page to turn to, counted from 0, is the handler's last argument."""
    turns = (("◀ Back", page - 1), ("More ▶", page + 1))
    return [button(label, name, *arguments, number) for label, number in turns if 0 <= number < pages]


class Layout(discord.ui.View):
    """Rows to send, and nothing more. It has none of a view's state, and says so to all that discord.py asks."""

    timeout = None

    def __init__(self, rows: Iterable[Row]) -> None:
        self._rows = [{"type": ComponentType.action_row.value, "components": list(row)} for row in rows if row]

    def __repr__(self) -> str:
        return f"Layout({self._rows})"

    def to_components(self) -> list[dict[str, Any]]:
        return self._rows

    def has_components_v2(self) -> bool:
        return False

    def is_dispatchable(self) -> bool:
        return False

    def is_finished(self) -> bool:
        return True


async def open_form(
    interaction: Interaction, title: str, fields: Iterable[Field], name: str, *arguments: object
) -> None:
    form = discord.ui.Modal(title=shortened(title, 45), custom_id=address(name, *arguments))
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
