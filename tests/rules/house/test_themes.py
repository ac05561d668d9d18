from typing import get_args

from rules.book.themes import THEME_NAMES, Theme
from rules.house.settings import preset_rules, settings_of


def test_every_setting_names_a_theme() -> None:
    settings = settings_of(preset_rules("house"))
    assert [key for key, setting in settings.items() if setting.theme not in THEME_NAMES] == []


def test_every_theme_has_a_name() -> None:
    assert tuple(THEME_NAMES) == get_args(Theme)
