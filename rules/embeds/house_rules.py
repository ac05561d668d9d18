"""The card that lists how the table's rules differ from its preset, and the preset from the default."""

from rules.book import Rulebook
from rules.core.realm import Realm
from rules.embeds.markdown import bold, plain
from rules.embeds.pace import lag_warning, pace_meanings
from rules.embeds.pages import Block, Pages, paginate
from rules.house.differences import differences
from rules.house.settings import preset_rules
from rules.house.validation import PRESETS


def house_rule_pages(realm: Realm, _: str = "") -> Pages:
    name = realm.rules.preset
    preset = preset_rules(name)
    pace, warnings = realm.rules.settings.pace, filter(None, [lag_warning(realm)])
    blocks = [
        Block("", [f"Preset: {bold(name)}", f"Pace: {bold(pace)}. {pace_meanings(realm.rules)[pace]}.", *warnings]),
        Block("This table's own changes", _lines(preset, realm.rules) or ["None"]),
        Block(f"Where {name} differs from {PRESETS[0]}", _lines(preset_rules(PRESETS[0]), preset)),
    ]
    footer = (
        "Pick a theme to see or change its settings. /gm rules also takes a preset, a file, or a setting and its value."
    )
    return paginate("The rules in force", blocks, footer=footer)


def _lines(before: Rulebook, after: Rulebook) -> list[str]:
    return [f"• {plain(it.what)}: {plain(it.detail)}" for it in differences(before, after)]
