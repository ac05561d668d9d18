"""The game's own words, for a player who has never read the rules. Each figure comes from the table's rulebook."""

from collections.abc import Mapping

from rules.embeds.pages import Block, Pages, paginate
from rules.embeds.text import plain
from rules.realm import Realm
from rules.wording import listed

TERMS = {
    "turn": "The turn",
    "checks": "Checks",
    "control-dc": "Control DC",
    "size": "Size",
    "secondary-territory": "Secondary territory",
    "resource-points": "Resource Points (RP)",
    "consumption": "Consumption",
    "unrest": "Unrest",
    "ruin": "Ruin",
    "fame": "Fame and Infamy",
    "experience": "XP and levels",
}


def term_pages(realm: Realm, key: str) -> Pages:
    return paginate(TERMS[key], [Block("", [plain(line) for line in _explanations(realm)[key]])])


def _explanations(realm: Realm) -> dict[str, list[str]]:
    rules, settings, tables = realm.rules, realm.rules.settings, realm.rules.tables
    sizes = sorted(rules.sizes.values(), key=lambda row: row.from_size)
    return {
        "turn": [
            "A turn is a month. It opens with Upkeep, which the bot runs, and closes with a chance of an event.",
            f"In between, each player's leader has {settings.leadership_activities} Leadership activities (one more "
            f"with a seat of government in the capital), the kingdom has {settings.region_activities} Region "
            f"activities, and each settlement has {settings.civic_activities} Civic. Each Commerce step allows one.",
        ],
        "checks": [
            "Roll a d20 and add the skill. Meeting the DC is a success, and 10 over or under makes it critical. "
            "A natural 20 moves the result up a degree, and a natural 1 moves it down.",
            "Of each type of modifier, only the best bonus and the worst penalty count. Untyped ones all add up.",
        ],
        "control-dc": [
            "The DC of most checks. It rises with the kingdom's level, and while the Ruler's role is vacant.",
            f"By level, from 1: {', '.join(map(str, tables.control_dc))}.",
        ],
        "size": [
            "The number of claimed hexes. A larger kingdom is richer, and harder to control.",
            *(
                f"From {row.from_size}: a d{row.resource_die} Resource Die, modifier {row.modifier}, "
                f"storage {row.storage}"
                for row in sizes
            ),
        ],
        "secondary-territory": [
            "Claimed hexes with no path of claimed hexes to the capital. Claiming a link ends it at once.",
            f"Checks aimed there take −{settings.secondary_penalty}, and a turn that starts with any adds "
            f"{settings.secondary_unrest} Unrest.",
        ],
        "resource-points": [
            f"The month's budget. Each Upkeep rolls the kingdom's level + {tables.base_resource_dice} Resource Dice.",
            f"RP don't carry over: what is left becomes XP, at most {settings.rp_xp_cap} a turn.",
        ],
        "consumption": [
            "The Food that the settlements eat each Upkeep, from the second turn on. Farmland grows Food.",
            "If there isn't enough, the leaders choose between paying in RP and taking Unrest.",
        ],
        "unrest": [
            f"How unhappy the people are. It is a penalty on every check: {_steps(tables.unrest_penalty)}.",
            f"High Unrest brings Ruin and can cost land each Upkeep. At {tables.anarchy} it is anarchy.",
            "Quell Unrest lowers it, as do homes and a newly claimed Landmark.",
        ],
        "ruin": [
            "Corruption, Crime, Decay and Strife each collect points. When the points pass the threshold, they fall "
            "by that much, and the Ruin's penalty on one ability's checks rises by 1.",
            "Repair Reputation is the usual cure.",
        ],
        "fame": [
            f"A point comes with each turn and each critical success, up to {tables.fame_cap}. None outlasts the turn.",
            "One point rerolls a check. Spending every point staves off anarchy, or a rise in a Ruin's penalty.",
        ],
        "experience": [
            "XP comes from new hexes, events, milestones and unspent RP.",
            f"At {rules.advancement.xp_per_level:,} XP the kingdom gains a level as the turn ends, "
            "unless that would pass the party's level.",
        ],
    }


def _steps(penalties: Mapping[int, int]) -> str:
    return listed(f"−{penalty} from {unrest}" for unrest, penalty in sorted(penalties.items()))
