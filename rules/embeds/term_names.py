"""The terms that `/rules` explains, each with the other words that a player may meet for it on a card."""

from rules.base.name_matching import Name
from rules.base.terms import Ability, Commodity, Rank, Role, Ruin, SettlementType, Skill, Term, Terrain
from rules.book.structures import Trait
from rules.model.armies import ArmyCondition, ArmyType
from rules.model.settlements import Condition


def _also(title: str, others: str = "", *kinds: type[Term]) -> Name:
    return Name(title, *filter(None, others.split(", ")), *(term.label for kind in kinds for term in kind))


TERMS = {
    "turn": _also(
        "The turn",
        "Turn, Month, Phase, Step, Allowance, Activities, Done, Board, Forecast, Upkeep, Commerce, "
        "Leadership, Region, Civic",
    ),
    "checks": _also("Checks", "Roll, Degree, Critical success, Success, Failure, Critical failure, CS, CF, Natural 20"),
    "flat-checks": _also("Flat checks"),
    "modifiers": _also(
        "Bonuses and penalties",
        "Bonus, Penalty, Modifier, Untyped, Stacking, Roll twice, Circumstance, Circumstance bonus, "
        "Circumstance penalty, Status, Status bonus, Status penalty, Item penalty, Vacancy penalty",
    ),
    "fortune": _also("Rerolls and fortune", "Reroll, Fortune, Solution, Assurance, Foreign aid, Token"),
    "skills": _also("Abilities and skills", "Ability, Skill, Score", Ability, Skill),
    "proficiency": _also("Proficiency", "Rank", Rank),
    "leaders": _also(
        "Leaders", "Role, Invested, Vacancy, Vacant, NPC, Character, Leadership bonus, Specialty, Lore", Role
    ),
    "probation": _also("Probation", "Rejected"),
    "downtime": _also("Downtime"),
    "control-dc": _also("Control DC", "DC, Control"),
    "size": _also("Size", "Size modifier, Control penalty, Destroyed"),
    "hexes": _also("Hexes", "Hex, Land, Claimed, Explored, Unexplored, Adjacent, Terrain", Terrain),
    "features": _also("Major and minor features", "Feature, Terrain feature, Major, Minor, Improvement"),
    "danger": _also("Dangerous hexes", "Danger, Hostile, Monsters, Hazards, Cleared"),
    "waterways": _also("Sailing", "Sail, Navigable, Unnavigable, Dock"),
    "secondary-territory": _also("Secondary territory", "Cut off, Weak point"),
    "favored-land": _also("Favored Land"),
    "origins": _also("Charter, heartland and government", "Charter, Heartland, Government, Boost, Flaw, Founding"),
    "influence": _also("Influence", "Island"),
    "item-bonuses": _also("Item bonuses", "Item"),
    "settlements": _also("Settlements", "Settlement", SettlementType),
    "capital": _also("The capital", "Seat of government"),
    "grid": _also("Lots, blocks and grids", "Lot, Block, Grid, Urban grid, Border, Water border"),
    "traits": _also("Structure traits", "Trait", Trait),
    "repairs": _also("Upgrades and repairs", "Upgrade, Repair, Rebuild, Paid for", Condition),
    "growth": _also("Settlement growth"),
    "overcrowding": _also("Overcrowding", "Overcrowded"),
    "resource-points": _also("Resource Points (RP)", "RP, Resource Dice, Resource Die, Dice, Die, Treasury"),
    "costs": _also("Costs", "Price, Setback"),
    "commodities": _also("Commodities", "Commodity, Luxury, Storage, Stock, Yield", Commodity),
    "consumption": _also("Consumption", "Famine"),
    "unrest": _also("Unrest", "Anarchy"),
    "ruin": _also("Ruin", "Threshold, Ruin penalty", Ruin),
    "fame": _also("Fame and Infamy", "Fame, Infamy"),
    "events": _also(
        "Events", "Event, Random event, Event phase, Continuous, Ongoing, Beneficial, Dangerous, Level modifier"
    ),
    "groups": _also(
        "Groups", "Nation, Faction, Diplomatic relations, Relations, Trade Agreement, Negotiation, Negotiation DC"
    ),
    "war": _also("War", "At war, Peace"),
    "armies": _also(
        "Armies",
        "Army, Troops, Siege Engines, Specialized army, Recruitment, Rest, HP, AC, Strike, Melee, "
        "Ranged, Maneuver, Morale, Scouting, Rout Threshold, Shots",
        ArmyType,
    ),
    "army-conditions": _also("Army conditions", "Conditions, Defeated, Fortified, Affliction", ArmyCondition),
    "tactics": _also("Tactics", "Tactic, Slot"),
    "gear": _also("Gear", "Spoils, Magic Weapons"),
    "fortifications": _also("Fortifications", "Fortification, Trench, Tower, Stronghold"),
    "battles": _also(
        "Battles", "Round, Initiative, Rout check, Multiple attack penalty, Champion, Great magic, PC, Commander"
    ),
    "war-actions": _also("War actions", "Reaction, Maneuver action, Attack, Counters"),
    "battle-conditions": _also(
        "Positions and conditions in battle", "Near, Engaged, Distant, Outflanked, Concealed, Undetected, Routed"
    ),
    "battlefields": _also(
        "Battlefields",
        "Weather, Light, Darkness, Dim light, Heavy fog, Light fog, Rain, Difficult terrain, Strong wind, "
        "Windstorm, Moat",
    ),
    "victory-and-defeat": _also("Victory and defeat", "Victory, Defeat, Draw, Aftermath"),
    "heat": _also("Heat"),
    "debt": _also("Debt", "Purse, Gold, gp"),
    "lock-outs": _also("Lock-outs", "Barred"),
    "experience": _also("XP and levels", "XP, Pace, Level, Party level, Feat, Level feature, Ruin Resistance"),
    "milestones": _also("Milestones"),
    "steward": _also("The steward", "Advisor, Advice, Priority, Time skip"),
}
