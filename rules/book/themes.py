"""The themes under which `/gm rules` groups the settings, in the order of its menu."""

from typing import Literal

Theme = Literal[
    "pace", "levels", "leaders", "specialties", "turn", "checks", "unrest", "land", "size", "settlements", "growth",
    "structures", "events", "war",
]  # fmt: skip

THEME_NAMES: dict[Theme, str] = {
    "pace": "Pace and XP",
    "levels": "Founding, levels and feats",
    "leaders": "Leaders",
    "specialties": "Each role's skills",
    "turn": "The turn and its activities",
    "checks": "Checks and DCs",
    "unrest": "Unrest, Ruin and Fame",
    "land": "Land and influence",
    "size": "Size and resources",
    "settlements": "Settlements",
    "growth": "Villages, towns and cities",
    "structures": "Structures and their bonuses",
    "events": "Events",
    "war": "Armies and war",
}
