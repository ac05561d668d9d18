"""The game's own words, for a player who has never read the rules. Each figure comes from the table's rulebook."""

from collections.abc import Mapping

from rules.checks.sources import vacancy_modifier
from rules.embeds.pages import Block, Pages, paginate
from rules.embeds.sheet import SIZE_MODIFIER_COUNTS
from rules.embeds.text import plain
from rules.land.lore import lore
from rules.naming import Name
from rules.realm import Realm
from rules.settlements.figures import island_cures
from rules.terms import ABILITY_SKILLS, Ability, Commodity, Role, Ruin, SettlementType, Skill, Step
from rules.timed import modifier_text
from rules.wording import counted, listed

_TITLES = {
    "turn": "The turn",
    "checks": "Checks",
    "skills": "Abilities and skills",
    "leaders": "Leaders",
    "control-dc": "Control DC",
    "size": "Size",
    "secondary-territory": "Secondary territory",
    "influence": "Influence",
    "item-bonuses": "Item bonuses",
    "settlements": "Settlements",
    "growth": "Settlement growth",
    "overcrowding": "Overcrowding",
    "resource-points": "Resource Points (RP)",
    "commodities": "Commodities",
    "consumption": "Consumption",
    "unrest": "Unrest",
    "ruin": "Ruin",
    "fame": "Fame and Infamy",
    "experience": "XP and levels",
    "milestones": "Milestones",
}
_EXPLAINED_UNDER = {
    "turn": ("Turn", "Upkeep", *(step.label for step in Step)),
    "checks": ("Critical success", "Critical failure"),
    "control-dc": ("DC",),
    "skills": ("Skills", *(term.label for term in (*Ability, *Skill))),
    "leaders": ("Roles", "Invested", "Vacancy", *(role.label for role in Role)),
    "settlements": tuple(kind.label for kind in SettlementType),
    "overcrowding": ("Overcrowded", "Residential"),
    "resource-points": ("RP", "Resource Dice"),
    "commodities": ("Storage", *(commodity.label for commodity in Commodity)),
    "unrest": ("Anarchy",),
    "ruin": tuple(ruin.label for ruin in Ruin),
    "fame": ("Fame", "Infamy", "Reroll"),
    "experience": ("XP", "Level"),
}
TERMS = {key: Name(title, *_EXPLAINED_UNDER.get(key, ())) for key, title in _TITLES.items()}


def term_pages(realm: Realm, key: str) -> Pages:
    hint = "Give /rules a topic for any activity, structure, event, feat or term." * (key == "turn")
    return paginate(TERMS[key], [Block("", [plain(line) for line in _explanations(realm)[key]])], footer=hint)


def _explanations(realm: Realm) -> dict[str, list[str]]:
    rules, settings, tables = realm.rules, realm.rules.settings, realm.rules.tables
    sizes = sorted(rules.sizes.values(), key=lambda row: row.from_size)
    return {
        "turn": [
            "A turn is a month. It opens with Upkeep, which the bot runs, and closes with a chance of an event.",
            "Upkeep brings Fame, RP and Commodities, adds any Unrest that is due, and feeds the settlements. "
            "`/forecast` shows the next one.",
            f"In between, each player's leader has {settings.leadership_activities} Leadership activities (one more "
            f"with a seat of government in the capital), the kingdom has {settings.region_activities} Region "
            f"activities, and each settlement has {settings.civic_activities} Civic. Each Commerce step allows one.",
        ],
        "checks": [
            "Roll a d20 and add the skill. Meeting the DC is a success, and 10 over or under makes it critical. "
            "A natural 20 moves the result up a degree, and a natural 1 moves it down.",
            "Of each type of modifier, only the best bonus and the worst penalty count. Untyped ones all add up.",
        ],
        "skills": [
            "A check adds the modifier of its skill's ability, and more if the kingdom is trained in that skill. "
            "`/kingdom show` has each total under Skills.",
            *(f"{ability.label}: {listed(it.label for it in skills)}" for ability, skills in ABILITY_SKILLS.items()),
        ],
        "leaders": [
            "Only players' leaders take activities. An invested leader gives a status bonus on the checks of their "
            "role's ability, and a vacant role brings a penalty. `/leader show` has them as they stand.",
            *(
                f"{role.label} ({entry.ability.label}). Vacant: {modifier_text(realm, vacancy_modifier(realm, role))}"
                for role, entry in rules.roles.items()
            ),
        ],
        "control-dc": [
            "The DC of most checks. It rises with the kingdom's level, and while the Ruler's role is vacant.",
            f"The Size modifier counts {SIZE_MODIFIER_COUNTS[settings.size_modifier]}.",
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
            "Land that the kingdom holds but that isn't joined to its capital. Claiming a link ends it at once.",
            f"Checks aimed there take −{settings.secondary_penalty}, and a turn that starts with any adds "
            f"{settings.secondary_unrest} Unrest.",
        ],
        **_settlement_terms(realm),
        "resource-points": [
            f"The month's budget. Each Upkeep rolls the kingdom's level + {tables.base_resource_dice} Resource Dice.",
            f"RP don't carry over: what is left becomes XP, at most {settings.rp_xp_cap} a turn.",
        ],
        "commodities": [
            f"{listed(commodity.label for commodity in Commodity)}. Food feeds settlements, and the rest build them.",
            "Work Sites yield Lumber, Ore or Stone each Upkeep: twice as much on a Resource of that kind. "
            "Purchase Commodities buys any of them.",
            "They carry over from turn to turn, up to a storage limit that rises with Size and with some structures.",
        ],
        "consumption": [
            "The Food that the settlements eat each Upkeep, from the second turn on.",
            f"Each Farmland {lore(realm)['farmland'].gist}.",
            "If there isn't enough, the leaders choose between paying in RP and taking Unrest.",
        ],
        "unrest": [
            f"How unhappy the people are. It is a penalty on every check: {_steps(tables.unrest_penalty)}.",
            f"High Unrest brings Ruin and can cost land each Upkeep. At {tables.anarchy} it is anarchy: "
            "only Quell Unrest is allowed, and every check comes out one degree worse.",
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
            f"XP comes from new hexes, {'new structures, ' * bool(settings.structure_xp)}events, milestones and RP.",
            f"A hex gives {_figures(settings.hex_xp, 'Size')}.",
            f"An event gives {_figures(rules.event_rules.xp, 'level modifier')}.",
            f"Each unspent RP gives {_figures(settings.xp_per_rp, 'level')}.",
            f"At {rules.advancement.xp_per_level:,} XP the kingdom gains a level as the turn ends, "
            "unless that would pass the party's level.",
        ],
        "milestones": [
            "Each gives its XP once.",
            *(f"{milestone.name}: {milestone.xp} XP" for milestone in rules.milestones.values()),
        ],
    }


def _settlement_terms(realm: Realm) -> dict[str, list[str]]:
    rules, types = realm.rules.settlements, realm.rules.settlement_types
    adjoining = (
        "A new block must adjoin a filled lot." if rules.growth_from == "lot" else "A town's blocks must adjoin."
    )
    adding = "All of a settlement's structures" if rules.item_bonuses_add == "all" else "Only copies of one structure"
    terms = {
        "settlements": [
            "A settlement is a grid of blocks, each of four lots. Structures fill the lots.",
            *(
                f"{kind.label}: {counted(row.blocks, 'block') if row.blocks else 'several grids'}, "
                f"Consumption {row.consumption}, influence {row.influence}"
                for kind, row in types.items()
            ),
        ],
        "overcrowding": [
            "A settlement needs a Residential lot, such as Houses, for each block that it has built in.",
            "With too few it is Overcrowded: it adds 1 Unrest each Upkeep, and can't grow into its next type.",
        ],
        "influence": [
            "How far a settlement reaches into the kingdom's land, in hexes: "
            f"{listed(f'{row.influence} for a {kind}' for kind, row in types.items())}.",
            f"The capital reaches {rules.capital_influence} further." * bool(rules.capital_influence),
            "Along roads and navigable water, each hex is half as far, rounded down." * rules.routes_carry_influence,
            f"With water all round and no {listed(island_cures(realm), 'or')}, it influences only its own hex.",
        ],
        "item-bonuses": [
            f"{adding} add up, to {listed(f'+{row.max_item_bonus} in a {kind}' for kind, row in types.items())}.",
            "A check gets the best among the settlements that influence its hex.",
            "The capital's bonuses reach every claimed hex." * rules.capital_bonuses_everywhere,
        ],
        "growth": [
            "A settlement grows with the first build past its limit of blocks. Its card lists what it still needs.",
            f"It takes kingdom level {listed(f'{row.level} for a {kind}' for kind, row in types.items())}.",
            f"The capital grows {counted(rules.capital_levels, 'level')} early." * bool(rules.capital_levels),
            adjoining,
        ],
    }
    return {term: list(filter(None, lines)) for term, lines in terms.items()}


def _figures(steps: Mapping[int, int], measure: str) -> str:
    if len(steps) == 1 and min(steps) <= 1:
        return str(*steps.values())
    return listed(f"{figure} from {measure} {step}" for step, figure in sorted(steps.items()))


def _steps(penalties: Mapping[int, int]) -> str:
    return listed(f"−{penalty} from {unrest}" for unrest, penalty in sorted(penalties.items()))
