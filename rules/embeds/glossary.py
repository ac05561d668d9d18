"""The game's own words, for a player who has never read the rules. Each figure comes from the table's rulebook."""

from collections.abc import Mapping

from rules.activities.taxes_and_heat import HEAT_A_USE
from rules.advancement.level_choices import RUIN_RESISTANCE
from rules.affairs.diplomacy import WAR_PENALTY
from rules.base.terms import ABILITY_SKILLS, Commodity, SettlementType
from rules.base.wording import counted, listed, signed
from rules.book.entry import Entry
from rules.checks.modifier_sources import vacancy_modifier
from rules.checks.solutions_and_aid import CREATIVE_BONUS
from rules.core.realm import Realm
from rules.derived.settlement_figures import island_cures
from rules.embeds.army_terms import army_terms
from rules.embeds.battle_terms import battle_terms
from rules.embeds.markdown import plain
from rules.embeds.pages import Block, Pages, paginate
from rules.embeds.sheet import SIZE_MODIFIER_COUNTS
from rules.embeds.term_names import TERMS
from rules.engine.held_modifiers import modifier_text
from rules.land.feature_descriptions import lore
from rules.orders.favored_land import PENALTY as FAVORED_PENALTY
from rules.settlements.growth import capital_level
from rules.upkeep.unrest import WAR_UNREST

_INVESTED = "An invested leader gives a status bonus on the checks of their role's ability"
_OWN_BONUS = "Whoever rolls adds their Leadership bonus, which is halved outside their specialties"
_UNTRAINED_ADDS = {
    "half": "At this table, though, untrained adds half the level.",
    "full": "At this table, though, untrained adds the level.",
}


def term_pages(realm: Realm, key: str) -> Pages:
    hint = "Give /rules a topic for any activity, structure, event, feat or term." if key == "turn" else ""
    subjects = _kingdom_terms, _settlement_terms, _building_terms, _check_terms, _land_terms, _affairs_terms, army_terms
    lines = next(terms[key] for explain in (*subjects, battle_terms) if key in (terms := explain(realm)))
    return paginate(TERMS[key], [Block("", [plain(line) for line in lines if line])], footer=hint)


def _kingdom_terms(realm: Realm) -> dict[str, list[str]]:
    rules, settings, tables = realm.rules, realm.rules.settings, realm.rules.tables
    sizes = sorted(rules.sizes.values(), key=lambda row: row.from_size)
    return {
        "turn": [
            "A turn is a month. It opens with Upkeep, which the bot runs, and closes with a chance of an event.",
            "Upkeep brings Fame, RP and Commodities, adds any Unrest that is due, and feeds the settlements. "
            "`/forecast` shows the next one.",
            f"In between, each player's leader has {settings.leadership_activities} Leadership activities (one more "
            f"with a seat of government in the capital), the kingdom has {settings.region_activities} Region "
            f"activities, and each settlement has {settings.civic_activities} Civic. Each Commerce step allows one, "
            "and so does each army.",
        ],
        "checks": [
            "Roll a d20 and add the skill. Meeting the DC is a success, and 10 over or under makes it critical. "
            "A natural 20 moves the result up a degree, and a natural 1 moves it down.",
            "Of each type of modifier, only the best bonus and the worst penalty count. Untyped ones all add up.",
            "The four degrees are critical success (CS), success, failure and critical failure (CF).",
        ],
        "skills": [
            "A check adds the modifier of its skill's ability, and more if the kingdom is trained in that skill. "
            "`/kingdom show` has each total under Skills.",
            *(f"{ability.label}: {listed(it.label for it in skills)}" for ability, skills in ABILITY_SKILLS.items()),
        ],
        "leaders": [
            f"Only players' leaders take activities. {_OWN_BONUS if rules.leadership.own_bonuses else _INVESTED}, "
            "and a vacant role brings a penalty. `/leader show` has them as they stand.",
            "A leader whom New Leadership appoints has one activity fewer that turn."
            if rules.leadership.slow_start
            else "",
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
            "A kingdom that loses its last hex has one more turn to gain land and a settlement, or it is destroyed.",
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
            f"XP comes from new hexes, {'new structures, ' if settings.structure_xp else ''}events, milestones and RP.",
            f"This table's pace is {settings.pace}. The GM changes it in `/gm rules`.",
            f"A hex gives {_figures(settings.hex_xp, 'Size')}.",
            f"A Farmland or Work Site after the first of its kind gives {settings.improvement_xp}."
            if settings.improvement_xp
            else "",
            f"A hex of road after the first gives {settings.road_xp}." if settings.road_xp else "",
            f"An event gives {_figures(rules.event_rules.xp, 'level modifier')}.",
            f"Each unspent RP gives {_figures(settings.xp_per_rp, 'level')}.",
            f"Each turn gives {settings.turn_xp} more." if settings.turn_xp else "",
            f"At {rules.advancement.xp_per_level:,} XP the kingdom gains a level as the turn ends, "
            "unless that would pass the party's level.",
            *(["Below the party's level, it gains one each turn for no XP."] if settings.pace == "party" else []),
            "Levels bring feats, skill ranks, ability boosts and level features. Some bring Ruin Resistance: one Ruin "
            f"loses its penalty, and its threshold rises by {RUIN_RESISTANCE}.",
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
    grown = {kind: row for kind, row in types.items() if kind is not SettlementType.VILLAGE or row.level > 1}
    adding = "All of a settlement's structures" if rules.item_bonuses_add == "all" else "Only copies of one structure"
    return {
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
            f"The capital reaches {rules.capital_influence} further." if rules.capital_influence else "",
            "Along roads and navigable water, each hex is half as far, rounded down."
            if rules.routes_carry_influence
            else "",
            f"With water all round and no {listed(island_cures(realm), 'or')}, it influences only its own hex.",
        ],
        "item-bonuses": [
            f"{adding} add up, to {listed(f'+{row.max_item_bonus} in a {kind}' for kind, row in types.items())}.",
            f"The kingdom's level caps them too, at {_figures(rules.item_bonus_caps, 'level')}."
            if rules.item_bonus_caps
            else "",
            "A check gets the best among the settlements that influence its hex.",
            "The capital's bonuses reach every claimed hex." if rules.capital_bonuses_everywhere else "",
        ],
        "growth": [
            "A settlement grows with the first build past its limit of blocks. Its card lists what it still needs.",
            f"It takes kingdom level {listed(f'{row.level} for a {kind}' for kind, row in grown.items())}.",
            f"The capital needs only level {listed(f'{capital_level(realm, kind)} for a {kind}' for kind in grown)}."
            if rules.capital_levels or rules.capital_type_levels
            else "",
            adjoining,
        ],
    }


def _building_terms(realm: Realm) -> dict[str, list[str]]:
    rules = realm.rules.settlements
    return {
        "capital": [
            "The settlement that the kingdom is ruled from. Land that isn't joined to it is secondary territory.",
            "A seat of government there, such as a Town Hall, gives each player's leader one more Leadership activity.",
            "Relocate Capital moves it. If it is lost, the leaders choose which settlement succeeds it.",
        ],
        "grid": [
            "A settlement's grid has nine blocks, A to I, and each block has four lots, 1 to 4: so E1 is a lot. "
            "On a metropolis's second grid it is 2E1.",
            "A structure fills one, two or four lots of one block.",
            "A grid has four borders, where walls and bridges stand. Some structures need a lot by a water border.",
        ],
        "traits": [
            "A Building stands under a roof and a Yard in the open. Infrastructure fills no lot.",
            "Residential: its lots are homes, which keep a settlement from being Overcrowded.",
            "Edifice: only one of its kind counts in a settlement.",
            "Famous: building it gives 1 Fame to a kingdom that seeks Fame, and takes 1 from one that seeks Infamy. "
            "Infamous is the reverse.",
        ],
        "repairs": [
            "Only a working structure gives its benefits. A damaged, ruined or half-demolished one still fills lots.",
            f"Build Structure repairs a damaged one for half its cost, with +{rules.repair_bonus} on the check, and "
            "rebuilds a ruined one for half. A half-demolished one has lost a lot, and can only be demolished.",
            "An upgrade turns a structure into a greater one, for the difference in cost.",
            "A build that fails stays paid for on those lots through next turn.",
        ],
    }


def _check_terms(realm: Realm) -> dict[str, list[str]]:
    return {
        "flat-checks": [
            "A bare d20 against a DC, which passes on that number or higher: DC 11 is an even chance.",
            "No modifier counts, it has no degrees, and it can't be rerolled.",
        ],
        "modifiers": [
            "Each has a type. Of one type, only the best bonus and the worst penalty count. Different types add up.",
            "Circumstance: from activities, events, terrain features and secondary territory.",
            "Status: from invested leaders, most feats, and Unrest.",
            "Item: from structures and Ruin.",
            "Vacancy: from an empty role. The Ruler's adds to the worst of the others.",
            "Untyped ones, such as the control penalty, all add up.",
            "A few change the degree instead, or let the kingdom roll twice and keep the better die.",
        ],
        "fortune": [
            "A check takes one fortune effect at most.",
            "After the roll, a button rerolls it for 1 Fame, or with the token from a Creative Solution, at "
            f"+{CREATIVE_BONUS}. The new roll stands, even if it is worse.",
            "Before the roll, Kingdom Assurance takes 10 in place of the die, and the token from a Supernatural "
            "Solution rolls Magic too and keeps the better degree.",
            "Foreign aid isn't a fortune effect. Its button adds its bonus, where that would raise the degree.",
        ],
        "proficiency": [
            "A skill's rank. Untrained adds nothing to a check. Trained adds the kingdom's level + 2, expert its "
            "level + 4, master its level + 6 and legendary its level + 8.",
            "From level 2, `/rules Untrained Improvisation` raises untrained skills."
            if realm.rules.variants.untrained_improvisation
            else "",
            _UNTRAINED_ADDS.get(realm.rules.settings.untrained_bonus, ""),
            "" if realm.rules.variants.any_rank else "Some activities and structures need a rank.",
            "Skills rise as the kingdom gains levels.",
        ],
        "costs": [
            "A cost is paid before the roll, and an activity that the kingdom can't afford is refused.",
            "Some activities have a price that is rolled after the check. One that can't be paid makes it a "
            "critical failure, and the chance that the bot shows allows for that.",
            "A setback that takes more RP than there are empties the treasury, and adds 1 to a Ruin.",
        ],
        "lock-outs": [
            "Some results, or the GM, bar an activity for a while. A few bar it for only one group, Ruin or event.",
            "It covers the rest of this turn, and the turns that it names. `/kingdom show` lists what is barred.",
        ],
        "steward": [
            "`/advise` ranks what is worth doing now. `/steward` plays the rest of your turn by that advice, takes the "
            "least harmful option of each choice, and marks you done. It knows only what the players know.",
            "`/kingdom priority` has both put land, towns, wealth or calm first.",
            "The GM can take it all back with `/gm undo`, or have it play whole turns with `/gm table skip`.",
        ],
    }


def _land_terms(realm: Realm) -> dict[str, list[str]]:
    rules, features = realm.rules, lore(realm).values()
    prices = (f"{terrain} {cost}" for terrain, cost in rules.tables.terrain_cost.items())
    return {
        "hexes": [
            f"The map's unit of land, numbered as in {realm.grid.example}: {realm.grid.notation.text}. "
            "Each is adjacent to six others.",
            "A hex is unexplored until the GM reveals it. Claim Hex takes an explored one next to the kingdom's land.",
            f"Work on a hex costs RP by its terrain: {listed(prices)}. Open water takes no road, fort or settlement.",
        ],
        "features": [
            "A hex has room for one major feature, and any number of minor ones. Clear Hex removes an improvement.",
            f"Major: {listed((it.name for it in features if it.major), most=20)}.",
            f"Minor: {listed((it.name for it in features if not it.major), most=20)}.",
        ],
        "danger": [
            "A hex is dangerous while it is hostile, with creatures or hazards, or once monsters have moved in.",
            "It can't be claimed until it is cleared, by Clear Hex or by the party. Only the GM knows the foe's level.",
        ],
        "waterways": [
            "Lakes are navigable, and so are rivers unless the GM says not.",
            "The kingdom can sail once it is trained in Boating or has a working dock, such as a Pier, or if the GM "
            "says so. Navigable water then serves as a road for trade.",
        ],
        "favored-land": [
            "Once a turn, two Region activities in one hex of the heartland's terrain count as one. "
            f"Both take {signed(FAVORED_PENALTY.value)}.",
            "Begin the pair from the board's Region menu, or with the favored_land option of `/activity`. "
            "The next Region activity in that hex is the second.",
        ],
        "origins": [
            "Three choices at the founding. A boost adds 2 to an ability, and a flaw takes 2 away.",
            f"The charter ({_choices(rules.charters)}) is how the kingdom came to be. It sets boosts and any flaw.",
            f"The heartland ({_choices(rules.heartlands, '; ')}) gives a boost, and is the terrain for Favored Land.",
            f"The government ({_choices(rules.governments)}) gives boosts, trained skills and a feat.",
            "The charter and the heartland each train two skills too." if rules.variants.origin_skills else "",
        ],
    }


def _affairs_terms(realm: Realm) -> dict[str, list[str]]:
    events = realm.rules.event_rules
    return {
        "probation": [
            "A leader who is seated by a failed New Leadership takes −1 on their Leadership, Region, Civic and "
            "Army activities. From the next turn on, each turn's end offers a Loyalty check, and a success ends it.",
            "On a critical failure at either check the leader is rejected, and the role counts as vacant.",
        ],
        "downtime": [
            "Each leader owes the kingdom a week of duties a month. `/leader downtime` reports one that was missed.",
            "A player then chooses between one Leadership activity fewer and the role's vacancy penalty. "
            "An NPC always brings the penalty.",
        ],
        "events": [
            f"Each turn ends with the Event phase, in which a DC {events.dc} flat check brings a random event. "
            f"The DC falls by {events.dc_drop} after each turn with none.",
            "An event is beneficial or dangerous. Its check is against the Control DC plus its level modifier.",
            "A continuous event is rolled for again each turn, until a result ends it. Hire Adventurers can help.",
        ],
        "groups": [
            "A group is a freehold, nation or faction outside the kingdom. Checks with it are against its "
            "Negotiation DC, or the Control DC if the GM has given none.",
            "Send Diplomatic Envoy opens diplomatic relations. Those allow Request Foreign Aid and Establish Trade "
            "Agreement, and Manage Trade Agreements then draws on each agreement.",
            "One that answers to no nation can be won over with Pledge of Fealty.",
        ],
        "war": [
            f"The GM says whether the kingdom is at war or at peace. War adds {WAR_UNREST} Unrest each Upkeep.",
            f"An envoy to a group that is at war with it takes −{WAR_PENALTY}, and comes out one degree worse.",
        ],
        "heat": [
            "The suspicion that Clandestine Business has drawn. It is added to that activity's DC.",
            f"It rises by {HEAT_A_USE} after a turn with an attempt, and falls by 1 after any other.",
        ],
        "debt": [
            "The gold, in gp, that the leaders have drawn with Tap Treasury, as a purse or for an event.",
            "While any is owed, Tap Treasury comes out two degrees worse. Capital Investment repays it, "
            f"{'in the capital or ' if realm.rules.variants.capital_investment_in_capital else ''}at a Bank.",
        ],
    }


def _choices(entries: Mapping[str, Entry], between: str = ", ") -> str:
    return between.join(entry.name for entry in entries.values())


def _figures(steps: Mapping[int, int], measure: str) -> str:
    if len(steps) == 1 and min(steps) <= 1:
        return f"{min(steps.values())} XP"
    return listed(f"{figure} XP from {measure} {step}" for step, figure in sorted(steps.items()))


def _steps(penalties: Mapping[int, int]) -> str:
    return listed(f"−{penalty} from {unrest}" for unrest, penalty in sorted(penalties.items()))
