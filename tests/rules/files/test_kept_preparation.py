"""An export takes the place of the table's game, but not of what the GM has prepared and the file doesn't speak of."""

import pytest

from rules.base.terms import Role, Terrain
from rules.battles.gm_actions import SetUpBattle, StartBattle
from rules.core.realm import Realm
from rules.core.secrets import campaign_for_players, report_for_players
from rules.files.campaign_export import export
from rules.gm.affairs import EditGroup
from rules.gm.events import PlanEvent, StartEvent
from rules.gm.hexes import DescribeHexes
from rules.gm.notes import KeepNote
from rules.gm.settlement_placement import PlaceSettlement
from rules.gm.stats import SetStat
from rules.leaders.assignment import AssignLeader
from rules.model.battles import PlannedBattle, Setup
from rules.model.hexes import Hex
from tests.support.battles import at_war, ours, theirs
from tests.support.house_rules import HARBOR, uploading
from tests.support.imports import imported, said
from tests.support.kingdoms import CAPITAL, a_kingdom

RULES = f'# Mine alone\n{HARBOR}\n[events.wyrm]\nname = "Wyrm Rising"\nskill = "defense"\n'


def prepare(scenario):
    for action in (
        uploading(RULES),
        KeepNote("The duke is a vampire"),
        KeepNote("A troll lives here", "3.3"),
        DescribeHexes("3.3", secret="ruins:harbor, danger level:4"),
        DescribeHexes("20.20", "swamp", name="Black Fen", explored=False),
        PlaceSettlement("20.20", "Mirehold", True),
        PlanEvent("wyrm"),
        AssignLeader(Role.GENERAL, "Amiri", 7),
    ):
        scenario.play(action)
    return scenario


def players_copy(scenario):
    return export(Realm(campaign_for_players(scenario.campaign)), secrets=False)


def test_an_older_export_takes_back_play_and_keeps_all_that_was_prepared_since():
    scenario = a_kingdom()
    file = export(scenario.realm)
    prepared = prepare(scenario).campaign
    scenario.play(SetStat("unrest", 9))

    assert imported(file, scenario).campaign == prepared
    assert "Replaced or lost" not in said(scenario)
    assert "Kept from this table: Notes (1) · House rules (" in said(scenario)
    assert "Hidden hexes: Mirehold (20.20)" in said(scenario)
    assert "vampire" not in repr(report_for_players(scenario.result.report))


@pytest.mark.parametrize("exported_as", ["general", "counselor"])
def test_a_member_keeps_a_companion_who_is_an_npc_in_the_file_wherever_it_seats_them(exported_as):
    scenario = a_kingdom(players=True)
    scenario.play(AssignLeader(exported_as, "Linzi"))
    file = export(scenario.realm)
    scenario.play(AssignLeader("counselor", "Linzi", 1, companion=True))

    leaders = imported(file, scenario).campaign.kingdom.leaders

    assert {role: one.companion for role, one in leaders.items() if one.player == 1} == {
        "ruler": False,
        exported_as: True,
    }
    assert "Replaced or lost" not in said(scenario)


def test_a_companion_travels_in_an_export():
    scenario = a_kingdom(players=True)
    scenario.play(AssignLeader("counselor", "Linzi", 1, companion=True))

    assert imported(export(scenario.realm), a_kingdom()).campaign.kingdom.leaders == scenario.kingdom.leaders


def test_a_players_copy_erases_none_of_the_secrets_that_it_lacks():
    scenario = prepare(a_kingdom())
    scenario.play(StartEvent("sacrifices", "4.4"))
    file, prepared = players_copy(scenario), scenario.campaign
    scenario.play(SetStat("unrest", 9))
    merged = imported(file, scenario).campaign

    assert (merged.kingdom, merged.house_rules) == (prepared.kingdom, prepared.house_rules)
    assert (merged.hexes, merged.settlements, merged.notes) == (prepared.hexes, prepared.settlements, prepared.notes)


def test_a_players_copy_of_the_game_as_it_stands_changes_nothing():
    scenario = prepare(a_kingdom())
    before = scenario.campaign

    assert "Nothing changes" in said(imported(players_copy(scenario), scenario))
    assert scenario.campaign == before


def test_a_hex_that_was_explored_after_a_players_copy_is_hidden_again_and_not_erased():
    scenario = a_kingdom().describe("20.20", terrain="swamp", explored=False)
    file = players_copy(scenario)
    scenario.play(DescribeHexes("20.20", explored=True))

    assert imported(file, scenario).campaign.hexes["20.20"] == Hex((Terrain.SWAMP,), explored=False)


@pytest.mark.parametrize(
    "line",
    [
        "Notes on hexes: 3.3",
        "Secret features: 3.3",
        "House rules: The Unrest at which anarchy starts, Changed structure, Waterfront, "
        "Removed structure and Removed event",
        "Planned events: Wyrm Rising",
        "Players' leaders: Amiri (General)",
        "Explored hexes: 30.30",
        "Groups: River Folk",
    ],
    ids=lambda line: line.partition(":")[0],
)
def test_the_preview_lists_what_the_file_replaces_and_what_does_not_fit_it(line):
    other = a_kingdom().house_rules("tables.anarchy = 15").describe("3.3", notes="A giant lives here")
    other.play(AssignLeader(Role.GENERAL, "Valerie", 8))
    scenario = prepare(a_kingdom()).describe("30.30")
    scenario.play(EditGroup("River Folk"))
    imported(export(other.realm), scenario)

    assert line in [change.text for change in scenario.result.report.changes if "lost" in change.section]
    assert scenario.campaign.hexes["3.3"] == Hex((Terrain.PLAINS,), notes="A giant lives here", danger_level=4)
    assert imported(export(scenario.realm)).campaign == scenario.campaign


def test_secrets_are_not_moved_onto_another_map_nor_players_into_another_kingdom():
    other = a_kingdom().describe("3.3", terrain="mountains")
    other.kingdom.name = "Highreach"
    scenario = imported(export(other.realm), prepare(a_kingdom()))

    assert scenario.campaign.hexes["3.3"] == Hex((Terrain.MOUNTAINS,))
    assert scenario.kingdom == other.kingdom
    assert "Notes on hexes: 3.3" in said(scenario)


def test_the_files_own_plan_replaces_the_whole_of_the_tables():
    scenario, other = a_kingdom(), a_kingdom()
    other.play(PlanEvent("plague"))
    for event in ("feud", "squatters"):
        scenario.play(PlanEvent(event))

    assert imported(export(other.realm), scenario).kingdom.events.plans == ["plague"]
    assert "Planned events: Feud and Squatters" in said(scenario)


@pytest.mark.parametrize("copy_of", [players_copy, lambda war: export(war.realm)])
def test_a_battle_that_the_gm_has_set_up_outlasts_an_import_and_is_listed(copy_of):
    war = at_war(ours(), theirs("Host", hex="4.5"))
    file = copy_of(war)
    war.play(SetUpBattle("4.5", Setup(("rain",))))
    war.play(SetStat("unrest", 3))
    assert "Battles set up: 4.5" in said(imported(file, war))
    assert (war.kingdom.unrest, war.campaign.planned_battles) == (0, [PlannedBattle("4.5", Setup(("rain",)))])


def test_a_battle_that_waits_behind_another_outlasts_a_players_copy_made_during_that_one():
    war = at_war(ours(), theirs())
    war.play(StartBattle(CAPITAL))
    war.campaign.planned_battles.append(PlannedBattle("4.5", Setup(("rain",)), is_due=True))
    file = players_copy(war)
    war.play(SetStat("unrest", 3))
    imported(file, war)
    assert (war.kingdom.unrest, war.campaign.planned_battles) == (
        0,
        [PlannedBattle("4.5", Setup(("rain",)), is_due=True)],
    )


def test_a_players_copy_that_names_hexes_under_the_fog_imports_and_leaves_them_as_the_gm_has_them():
    war = at_war(ours(hex="3.3")).describe("3.3", terrain="swamp")
    war.kingdom.lost["3.4"] = "lost"
    war.play(DescribeHexes("3.3, 3.4", explored=False))
    file, before = players_copy(war), war.campaign
    war.play(SetStat("unrest", 3))

    assert imported(file, war).campaign == before
    assert imported(file).campaign.hexes["3.3"] == Hex((Terrain.PLAINS,), explored=False)
