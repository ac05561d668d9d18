"""The settings of one theme, and one setting with the values to pick from, in plain words."""

from collections.abc import Sequence

from msgspec import inspect as types

from rules.base.wording import capitalised, counted, listed
from rules.book import Rulebook
from rules.book.themes import THEME_NAMES, Theme
from rules.core.decisions import Option
from rules.core.realm import Realm
from rules.embeds.markdown import bold, plain
from rules.embeds.pace import lag_warning, pace_meanings
from rules.embeds.pages import Block, Pages, paginate
from rules.house.check_types import words_of
from rules.house.setting_text import meaning_of, value_text
from rules.house.settings import DEFAULT, PACE, Setting, preset_rules, settings_of
from rules.house.validation import PRESETS

PAGE_SIZE = 16
_MOST_VALUES = 24  # a menu's 25 options, less the one that goes back to the preset
_LONGEST_KEY = 100  # of a menu's option


def themed_settings(rules: Rulebook) -> dict[Theme, list[Setting]]:
    """The themes that have any setting, in the menu's order."""
    found: dict[Theme, list[Setting]] = {theme: [] for theme in THEME_NAMES}
    for setting in settings_of(rules).values():
        found[setting.theme].append(setting)
    return {theme: settings for theme, settings in found.items() if settings}


def theme_options(rules: Rulebook) -> list[Option]:
    return [
        Option(theme, THEME_NAMES[theme], counted(len(settings), "setting"))
        for theme, settings in themed_settings(rules).items()
    ]


def setting_options(settings: Sequence[Setting]) -> list[Option]:
    return [Option(it.key, meaning_of(it), f"Now: {value_text(it.value)}") for it in settings]


def theme_page(realm: Realm, theme: Theme, settings: Sequence[Setting], footer: str) -> Pages:
    preset = settings_of(preset_rules(realm.rules.preset))
    changed = {it.key for it in settings if it.key not in preset or preset[it.key].value != it.value}
    lines = [warning] if theme == "pace" and (warning := lag_warning(realm)) else []
    for setting in settings:
        mark = " ✏️" if setting.key in changed else ""
        lines.append(f"• {plain(meaning_of(setting))}: {bold(value_text(setting.value))}{mark}")
    legend = f"✏️ differs from the {realm.rules.preset} preset" if changed else ""
    return paginate(THEME_NAMES[theme], [Block("", lines)], footer=" · ".join(filter(None, (legend, footer))))


def setting_page(rules: Rulebook, setting: Setting) -> Pages:
    lines = [f"Now: {bold(value_text(setting.value))}"]
    if setting.key == PACE:
        lines += [f"• {bold(capitalised(pace))}. {meaning}." for pace, meaning in pace_meanings(rules).items()]
    else:
        lines += [f"In {listed(names)}: {plain(value_text(it.value))}" for it, names in _in_presets(setting)]
    name = setting.key.removeprefix("settings.")
    footer = f"Nothing changes until you apply the preview. To type it: /gm rules setting:{name}"
    return paginate(meaning_of(setting), [Block("", lines)], footer=footer)


def takes_several(setting: Setting) -> bool:
    """Whether it is a list of known words, from which any number are picked at once."""
    return isinstance(setting.kind, types.CollectionType) and bool(words_of(setting.kind.item_type))


def is_all_listed(setting: Setting) -> bool:
    """Whether its menu holds every value that it can have, so that none needs typing."""
    kind = setting.kind
    if isinstance(kind, types.IntType):
        return kind.ge is not None and kind.le is not None and kind.le - kind.ge < _MOST_VALUES
    return isinstance(kind, types.BoolType) or bool(words_of(kind)) or takes_several(setting)


def values_to_pick(rules: Rulebook, setting: Setting) -> list[Option]:
    """Each key is the value as it would be typed."""
    if takes_several(setting) and isinstance(setting.kind, types.CollectionType):
        return [Option(word, capitalised(word)) for word in words_of(setting.kind.item_type)]
    presets = {it.text: names for it, names in _in_presets(setting)}
    meanings = {str(pace): meaning for pace, meaning in pace_meanings(rules).items()} if setting.key == PACE else {}
    options = {}
    for value in _candidates(setting):
        text = setting._replace(value=value).text
        label = value_text(value) + (" (now)" if value == setting.value else "")
        hint = f"As in {listed(presets[text])}" if text in presets else ""
        options[text] = Option(text, label, meanings.get(str(value), hint))
    fitting = [option for option in options.values() if len(option.key) <= _LONGEST_KEY]
    return [*fitting[:_MOST_VALUES], Option(DEFAULT, "Follow the preset", f"Whatever {rules.preset} has")]


def _in_presets(setting: Setting) -> list[tuple[Setting, list[str]]]:
    """Each value that a preset gives it, with the presets that do."""
    found: dict[str, tuple[Setting, list[str]]] = {}
    for preset in PRESETS:
        if theirs := settings_of(preset_rules(preset)).get(setting.key):
            found.setdefault(theirs.text, (theirs, []))[1].append(preset)
    return list(found.values())


def _candidates(setting: Setting) -> list[object]:
    kind, known = setting.kind, [setting.value, *(it.value for it, _ in _in_presets(setting))]
    if isinstance(kind, types.BoolType):
        return [True, False]
    if isinstance(kind, types.IntType) and isinstance(setting.value, int):
        return [*_numbers(kind, setting.value, {it for it in known if isinstance(it, int)})]
    return [*words_of(kind)] or known


def _numbers(kind: types.IntType, now: int, known: set[int]) -> list[int]:
    """The presets' figures and those nearest the present one, in steps that suit the range."""
    lowest, highest = kind.ge or 0, 100 if kind.le is None else kind.le
    step = 1 if highest <= 100 else 10 if highest <= 10_000 else 100
    near = (now // step * step + step * by for by in range(-_MOST_VALUES, _MOST_VALUES + 1))
    others = sorted((it for it in near if lowest <= it <= highest and it not in known), key=lambda it: abs(it - now))
    return sorted([*known, *others][:_MOST_VALUES])
