"""Buttons and selects. `cogs.kit.routes` says what they do."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, cast

from discord import ButtonStyle, SelectOption, ui

from bot.client import Interaction
from cogs.kit.routes import address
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
    entries = select_options(options, chosen)
    return ui.Select(
        custom_id=address(name, *arguments),
        placeholder=shortened(placeholder, 150),
        options=entries,
        min_values=picks or 0,
        max_values=picks or len(entries),
        required=False,
    )


def select_options(options: Iterable[Option], chosen: Sequence[str]) -> list[SelectOption]:
    return [
        SelectOption(label=shortened(label, 100), value=key, description=shortened(hint, 100), default=key in chosen)
        for key, label, hint in options
    ]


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
