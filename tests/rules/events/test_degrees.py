"""Every event at every degree. The figures are worked out from the rules, with each d4 a 3 and each d6 a 4.

A flat check rolls 10. `dice` and `eats` are next turn's Resource Dice and Consumption. `lasts` is the number of events
under way afterwards, `later` the effects left for a later moment, and `bonus` the modifiers left on checks.
"""

import pytest

from rules.base.terms import Degree, Role, SettlementType, Skill
from rules.checks.totals import reckon
from rules.derived.leader_roles import vacant_roles
from rules.events.event_phase import event_table
from rules.events.resolution import event_check
from rules.gm.events import StartEvent
from rules.land.improvements import producing_hexes
from rules.model.modifiers import ModifierType
from rules.upkeep.consumption import consumption_parts
from rules.upkeep.resources import resource_dice_parts
from rules.upkeep.sums import total
from tests.support.events import CRITICAL_SUCCESS, an_eventful_kingdom, resolve, settle_choices

DICE = {"d4": 3, "d6": 4}
ALL_RUINS = "corruption+1 crime+1 decay+1 strife+1"
# Its faces on the d100, modifier, skill and leader; then its results from critical success to critical failure.
EVENTS = {
    "archaeological-find": ("1-3 0 exploration viceroy", "unrest-3 bonus+1", "unrest-2", "", "unrest+3 decay+1"),
    "assassination-attempt": (
        "4-5 1 intrigue warden", "unrest-3 strife-1", "", "unrest+3 vacant+1", "unrest+6 decay+3 vacant+1"),
    "bandit-activity": (
        "6-7 1 defense warden", "unrest-3 bonus+1", "dice-1 lasts+1", "unrest+1 dice-4 lasts+1",
        "unrest+3 strife+1 dice-8 lasts+1"),
    "boomtown": ("8-10 0 trade treasurer", "dice+4", "dice+2", "dice+1", "dice-2"),
    "building-demand": (
        "11-14 -1 politics viceroy", "", "unrest+1", "unrest+1 dice-2 lasts+1", "unrest+1 dice-2 decay+1 lasts+1"),
    "crop-failure": ("15-17 0 agriculture treasurer", "", "eats+1", "eats+4", "eats+4 sites-1"),
    "cult-activity": (
        "18-19 1 intrigue magister", "lasts+1", "unrest+1 lasts+1", "unrest+1 lasts+1",
        "unrest+3 corruption+1 lasts+1"),
    "diplomatic-overture": ("20-22 0 statecraft emissary", "dice+2 goods+5", "dice+2", "", "rp-10"),
    "discovery": ("23-25 0 scholarship counselor", "dice+6 unrest-2 later+1", "dice+3", "dice+1", "dice-2"),
    "drug-den": (
        "26-27 1 intrigue counselor", "", "unrest+1 lasts+1", "unrest+1 crime+1 decay+1 lasts+1",
        "unrest+3 crime+1 decay+2 rubble+1 buildings-1 lasts+1"),
    "economic-surge": ("28-28 2 trade treasurer", "dice+2 lasts+1", "dice+1 lasts+1", "lasts+1", ""),
    "expansion-demand": (
        "29-31 0 exploration warden", "", "later+1", "unrest+1 later+1 lasts+1", "unrest+2 later+1 lasts+1"),
    "festive-invitation": ("32-34 0 arts ruler", "", "", "", "unrest+1 friends-1"),
    "feud": ("35-37 0 politics counselor", "dice+2", "lasts+1", "unrest+1 lasts+1", "unrest+2 strife+1 lasts+1"),
    "food-shortage": (
        "38-39 1 agriculture treasurer", "", "eats+1", "eats+2 queued+1", "unrest+2 strife+1 eats+2 queued+1"),
    "food-surplus": ("40-42 0 agriculture treasurer", "food+4 eats-3", "food+4 eats-2", "eats-1", "unrest+1 strife+1"),
    "good-weather": ("43-44 1 wilderness magister", "unrest-4 bonus+1", "unrest-3", "unrest-1", ""),
    "inquisition": (
        "45-46 1 folklore magister", "", "unrest+1 lasts+1", "unrest+3 strife+1 corruption+1 lasts+1",
        "unrest+3 strife+1 corruption+1 decay+1 rubble+1 buildings-1 lasts+1"),
    "justice-prevails": (
        "47-49 0 statecraft warden", "unrest-4 corruption-1 crime-1 decay-1 strife-1", "unrest-3", "later+1",
        "unrest+3 crime+2 strife+1"),
    "land-rush": (
        "50-51 1 politics viceroy", "size+1 xp+10 sites+1 unrest-1", "unrest+1", "unrest+1",
        "unrest+3 strife+1 corruption+1"),
    "local-disaster": (
        "52-54 0 industry magister", "", "dice-2", "dice-4 decay+1 rubble+3 buildings-1", "dice-6 decay+4 rubble+2"),
    "monster-activity": (
        "55-57 0 defense ruler", "luxuries+3 dice+2", "unrest+1 lasts+1", "unrest+3 decay+1 sites-1 lasts+1",
        "unrest+6 decay+3 sites-1 rubble+1 buildings-1 lasts+1"),
    # Its critical failure includes a Local Disaster, which is failed in Elmford.
    "natural-disaster": (
        "58-58 2 wilderness magister", "", "dice-4", "dice-6 unrest+4 decay+1 sites-1",
        "dice-12 unrest+8 decay+2 sites-1 rubble+3 buildings-2"),
    "natures-blessing": ("59-61 0 arts magister", "unrest-4 bonus+1", "bonus+1", "", "unrest+1"),
    "new-subjects": ("62-64 0 statecraft emissary", "dice+6 later+1", "dice+3", "unrest+1 dice+1", "unrest+3 strife+1"),
    # A new Monument takes 1 from Unrest and from a Ruin, and a new Park 1 from Unrest.
    "noblesse-oblige": ("65-67 0 arts viceroy", "buildings+2 unrest-2 strife-1", "", "", "unrest+1 queued+1"),
    "outstanding-success": ("68-70 0 arts counselor", "dice+3", "dice+1", "", "unrest+1 corruption+1"),
    "pilgrimage": (
        "71-72 1 folklore magister", "luxuries+4 unrest-4 strife-1", "unrest-3", "unrest-3 eats+3",
        "corruption+1 eats+3"),
    "plague": (
        "73-74 1 defense ruler", "dice-2", "unrest+3 strife+1 lasts+1", f"unrest+4 {ALL_RUINS} lasts+1",
        f"unrest+4 {ALL_RUINS} lasts+2 xp+30"),
    "political-calm": ("75-78 -1 politics ruler", "unrest-4 bonus+1", "unrest-3", "unrest-1", "strife+1"),
    # The New Leadership that follows its critical failure fails, so the scandal is queued again.
    "public-scandal": (
        "79-81 0 intrigue counselor", "", "unrest+1", "unrest+3 corruption+1", "unrest+4 strife+1 queued+1"),
    "remarkable-treasure": (
        "82-82 2 exploration emissary", "luxuries+4 unrest-3 later+1 bonus+1", "luxuries+3 unrest-3", "unrest-1",
        "unrest+1"),
    "sacrifices": (
        "83-83 2 exploration emissary", "", "unrest+1 lasts+1", "unrest+3 strife+1 lasts+1",
        "unrest+4 strife+2 corruption+2 lasts+1"),
    "sensational-crime": (
        "84-85 1 intrigue warden", "crime-3 strife-2", "unrest+1 lasts+1", "unrest+3 crime+1 lasts+1",
        "unrest+4 crime+2 strife+2 lasts+1"),
    "squatters": (
        "86-90 -1 politics viceroy", "", "unrest+1 lasts+1", "unrest+3 lasts+1", "unrest+3 eats+1 later+1 lasts+1"),
    "undead-uprising": (
        "91-92 0 folklore magister", "", "unrest+1 lasts+1", "unrest+3 strife+1 lasts+1",
        f"unrest+6 {ALL_RUINS} rubble+1 lasts+1"),
    "unexpected-find": ("93-95 0 trade ruler", "", "unrest-3", "unrest-1", "unrest+1"),
    "vandals": (
        "96-97 1 industry warden", "", "dice-2", "dice-4 lasts+1", "dice-4 unrest+3 rubble+1 buildings-1 lasts+1"),
    "visiting-celebrity": ("98-99 1 arts emissary", "dice+4 luxuries+4", "dice+4", "unrest-1", "unrest+3"),
    # A new Noble Villa takes 2 from Unrest.
    "wealthy-immigrant": ("100-100 2 industry emissary", "buildings+1 unrest-2", "buildings+1", "lasts+1", "unrest+1"),
}  # fmt: skip
ABOUT = {"assassination-attempt": "general", "public-scandal": "general"}


def figures(scenario):
    kingdom, realm, settlements = scenario.kingdom, scenario.realm, scenario.campaign.settlements.values()
    upkeep = (ModifierType.DICE, ModifierType.CONSUMPTION)
    return {
        **{ruin.value: track.points for ruin, track in kingdom.ruins.items()},
        **{name: getattr(kingdom, name) for name in ("unrest", "rp", "xp", "fame")},
        **{name: kingdom.commodities[name] for name in ("food", "luxuries")},
        "goods": sum(kingdom.commodities.values()),
        "dice": total(resource_dice_parts(realm, 2)),
        "eats": total(consumption_parts(realm, 2)),
        "size": len(kingdom.claimed),
        "sites": len(producing_hexes(realm)),
        "rubble": sum(len(settlement.rubble) for settlement in settlements),
        "buildings": sum(len(settlement.buildings) for settlement in settlements),
        "vacant": len(vacant_roles(realm)),
        "friends": sum(group.relations for group in kingdom.affairs.groups.values()),
        "lasts": len(kingdom.events.running),
        "queued": len(kingdom.events.queued),
        "later": len(kingdom.delayed),
        "bonus": sum(modifier.type not in upkeep for modifier in kingdom.modifiers),
    }


def expected_changes(text, degree):
    changes = {"xp": 30, "fame": int(degree is CRITICAL_SUCCESS)}
    for word in text.split():
        name = word.rstrip("+-0123456789")
        changes[name] = changes.get(name, 0) + int(word.removeprefix(name))
    if "goods" in changes:  # spread evenly
        changes |= {"food": 1, "luxuries": 1}
    changes.setdefault("goods", changes.get("food", 0) + changes.get("luxuries", 0))
    return {name: change for name, change in changes.items() if change}


@pytest.mark.parametrize("degree", Degree, ids=lambda degree: degree.label)
@pytest.mark.parametrize("event", EVENTS)
def test_each_degree_has_its_results_and_no_others(event, degree):
    # 16 Resource Dice and Consumption 3 leave room for every loss to show.
    scenario = an_eventful_kingdom().house_rules("tables.base_resource_dice = 15")
    scenario.campaign.settlements["4.4"].type = SettlementType.TOWN
    before = figures(scenario)

    scenario.play(StartEvent(event, about=ABOUT.get(event, "")))
    resolve(scenario, degree, **DICE)
    settle_choices(scenario, **DICE)

    changes = {name: figure - before[name] for name, figure in figures(scenario).items() if figure != before[name]}
    assert changes == expected_changes(EVENTS[event][4 - degree], degree)


@pytest.mark.parametrize("event", EVENTS)
def test_each_event_has_its_faces_dc_skill_and_leader(event):
    faces, modifier, skill, leader = EVENTS[event][0].split()
    first, last = map(int, faces.split("-"))
    scenario = an_eventful_kingdom()
    die = [entry.key for entry in event_table(scenario.realm) for _ in range(entry.weight)]

    scenario.play(StartEvent(event))
    reckoning = reckon(scenario.realm, event_check(scenario.realm, scenario.kingdom.events.running[0]))

    assert len(die) == 100
    assert die[first - 1 : last] == [event] * die.count(event)
    assert (reckoning.dc, reckoning.skill) == (14 + int(modifier), Skill(skill))
    assert (1, f"the {Role(leader).label}'s lead") in [(part.value, part.source) for part in reckoning.modifiers]
