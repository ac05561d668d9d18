"""The card that lists how the table's rules differ from its preset, and the preset from the default."""

from rules.core.realm import Realm
from rules.embeds.markdown import bold, plain
from rules.embeds.pages import Block, Pages, paginate
from rules.house.differences import Difference, differences
from rules.house.settings import preset_rules
from rules.house.validation import PRESETS


def house_rule_pages(realm: Realm, _: str = "") -> Pages:
    name = realm.rules.preset
    preset = preset_rules(name)
    blocks = [
        Block("", [f"Preset: {bold(name)}"]),
        Block("This table's own", list(map(_line, differences(preset, realm.rules))) or ["None"]),
        Block(
            f"Where {name} differs from {PRESETS[0]}", list(map(_line, differences(preset_rules(PRESETS[0]), preset)))
        ),
    ]
    return paginate(
        "The rules in force", blocks, footer="/gm rules takes a preset, a file, or a setting and its value."
    )


def _line(difference: Difference) -> str:
    return f"{bold(difference.what)}: {plain(difference.detail)}"
