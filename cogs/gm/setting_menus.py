"""Finding a setting by its theme, and picking its value. Every change goes through a preview."""

from functools import partial

from bot.client import Interaction
from cogs.gm.previews import preview_change
from cogs.kit.components import Row, button, page_buttons, picked, select
from cogs.kit.forms import form_field, form_values, open_form, text_box
from cogs.kit.replies import Message, follow_up, turn_page
from cogs.kit.routes import OBSOLETE, Index, route
from cogs.kit.viewer import Viewer, look_as_gm, worked_out
from rules.base.name_matching import MAX_TEXT
from rules.base.refusal import Refusal
from rules.book import Rulebook
from rules.book.themes import THEME_NAMES, Theme
from rules.core.realm import Realm
from rules.embeds import settings as shown
from rules.files.house_rules_change import ChangeRules
from rules.house.setting_text import meaning_of, value_text
from rules.house.settings import PACE, Setting, how_to_type, settings_of


def theme_menu(rules: Rulebook) -> Row:
    return [select("Find a setting by its theme", shown.theme_options(rules), "themes")]


async def ask_for_pace(interaction: Interaction, viewer: Viewer) -> None:
    """Follows the reply to a founding, for the GM alone."""
    message = await worked_out(interaction, viewer, partial(_setting_message, viewer.realm.rules, PACE))
    message.content = "How fast should the kingdom gain levels? If you pick nothing, the pace stays as it is."
    await follow_up(interaction, message)


@route("themes")
async def pick_theme(interaction: Interaction) -> None:
    await open_theme(interaction, "".join(picked(interaction)), 0)


@route("theme")
async def open_theme(interaction: Interaction, name: str, page: Index) -> None:
    viewer = await look_as_gm(interaction)
    theme = next((theme for theme in THEME_NAMES if theme == name), None)
    if theme is None:
        raise Refusal(OBSOLETE)
    await turn_page(
        interaction, await worked_out(interaction, viewer, partial(_theme_message, viewer.realm, theme, page))
    )


@route("setting")
async def open_setting(interaction: Interaction) -> None:
    viewer, setting = await _find(interaction, "".join(picked(interaction)))
    page = await worked_out(interaction, viewer, partial(_setting_message, viewer.realm.rules, setting.key))
    await turn_page(interaction, page)


@route("setting-value")
async def pick_value(interaction: Interaction, key: str) -> None:
    _, setting = await _find(interaction, key)
    value = ", ".join(picked(interaction))
    if value == setting.text:
        raise Refusal(f"It is {value_text(setting.value)} already, and stays so.")
    await preview_change(interaction, ChangeRules(setting=key, value=value or "[]"))


@route("setting-form")
async def ask_for_value(interaction: Interaction, key: str) -> None:
    _, setting = await _find(interaction, key)
    field = text_box("value", MAX_TEXT, setting.text[:MAX_TEXT])
    fields = [form_field("Its new value", field, f"It takes {how_to_type(setting)}"[:100])]
    await open_form(interaction, meaning_of(setting), fields, "setting-typed", key)


@route("setting-typed")
async def take_value(interaction: Interaction, key: str) -> None:
    await _find(interaction, key)
    await preview_change(interaction, ChangeRules(setting=key, value=form_values(interaction)["value"]))


async def _find(interaction: Interaction, key: str) -> tuple[Viewer, Setting]:
    viewer = await look_as_gm(interaction)
    settings = await worked_out(interaction, viewer, partial(settings_of, viewer.realm.rules))
    if not (setting := settings.get(key)):
        raise Refusal("The rules no longer have that setting. `/gm rules` has those that they do.")
    return viewer, setting


def _theme_message(realm: Realm, theme: Theme, page: int) -> Message:
    settings = shown.themed_settings(realm.rules).get(theme)
    if not settings:
        raise Refusal(OBSOLETE)
    parts = [settings[start : start + shown.PAGE_SIZE] for start in range(0, len(settings), shown.PAGE_SIZE)]
    page = min(page, len(parts) - 1)
    footer = f"Page {page + 1} of {len(parts)}" if len(parts) > 1 else ""
    changing = [select("Change a setting", shown.setting_options(parts[page]), "setting")]
    rows = [changing, theme_menu(realm.rules), page_buttons(page, len(parts), "theme", theme)]
    return Message(shown.theme_page(realm, theme, parts[page], footer)[0], rows)


def _setting_message(rules: Rulebook, key: str) -> Message:
    setting = settings_of(rules)[key]
    options = shown.values_to_pick(rules, setting)
    if shown.takes_several(setting) and isinstance(setting.value, tuple):
        menu = select("Pick any number", options, "setting-value", setting.key, chosen=setting.value, picks=None)
    else:
        menu = select("Pick its value", options, "setting-value", setting.key)
    page = shown.themed_settings(rules)[setting.theme].index(setting) // shown.PAGE_SIZE
    buttons = [button(f"◀ {THEME_NAMES[setting.theme]}", "theme", setting.theme, page)]
    if not shown.is_all_listed(setting):
        buttons.append(button("Type a value", "setting-form", setting.key))
    return Message(shown.setting_page(rules, setting)[0], [[menu], buttons])
