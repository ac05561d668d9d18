"""The card that lists how the table's rules differ from its preset, and the preset from the default."""

from rules.book import Rulebook
from rules.core.realm import Realm
from rules.embeds.markdown import bold, plain
from rules.embeds.pages import Block, Pages, paginate
from rules.house.differences import differences
from rules.house.settings import preset_rules
from rules.house.validation import PRESETS


def house_rule_pages(realm: Realm, _: str = "") -> Pages:
    name = realm.rules.preset
    preset = preset_rules(name)
    blocks = [
        Block("", [f"Preset: {bold(name)}"]),
        Block("This table's own", _lines(preset, realm.rules) or ["None"]),
        Block(f"Where {name} differs from {PRESETS[0]}", _lines(preset_rules(PRESETS[0]), preset)),
    ]
    footer = "/gm rules takes a preset, a file, or a setting and its value."
    return paginate("The rules in force", blocks, footer=footer)


def _lines(before: Rulebook, after: Rulebook) -> list[str]:
    return [f"{bold(what)}: {plain(detail)}" for what, detail in differences(before, after)]
