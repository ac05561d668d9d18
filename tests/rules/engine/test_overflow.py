"""Whatever can grow has a limit, and no limit keeps a turn from ending or a kingdom from being exported."""

import json
import re
from pathlib import Path

import msgspec
import pytest

from rules.base import limits
from rules.base.terms import Degree, Skill, Step, Who
from rules.checks.roll import checks_in
from rules.chronicle import annals
from rules.chronicle.annals import annals_to_date, holdings_by_turn
from rules.core.game import Game
from rules.core.long_reports import shorten
from rules.core.secrets import report_for_players
from rules.engine.apply_effects import ask_the_gm
from rules.engine.overflow import excesses
from rules.files.campaign_export import export
from rules.gm.hexes import Annex, LoseLand
from rules.gm.notes import KeepNote
from rules.gm.settlement_placement import PlaceSettlement
from rules.gm.stats import SetStat
from rules.model.decisions import Decision
from rules.model.modifiers import Modifier, ModifierType
from rules.model.report import Change, CheckResult, Report
from rules.model.scenes import Scene
from rules.model.turn import Attempt
from rules.play import THE_GM
from rules.turn.start_turn import StartTurn
from tests.soak.invariants import check_export
from tests.support.imports import foundry_sheet, refusal_of
from tests.support.kingdoms import RULER, a_kingdom
from tests.support.runaway_rules import RUNAWAYS, let_loose

LAW = Modifier(ModifierType.UNTYPED, 1, "A law")


def test_the_manual_gives_every_limit_with_its_figure():
    manual = (Path(__file__).parents[3] / "docs" / "limits.md").read_text(encoding="utf-8")
    units = {"": 1, " KB": limits.KILOBYTE, " MB": limits.MEGABYTE}
    rows = re.findall(r"\| ([\d,]+)( [KM]B|) \| `(MAX_\w+)` \|", manual)

    stated = {name: int(figure.replace(",", "")) * units[unit] for figure, unit, name in rows}
    assert stated == {name: figure for name, figure in vars(limits).items() if name.startswith("MAX_")}


@pytest.mark.parametrize("name", RUNAWAYS)
def test_an_event_that_multiplies_stays_within_the_limits_and_every_turn_still_ends(name):
    scenario, results = let_loose(a_kingdom("0.0..9.9"), name), []
    for _ in range(7):
        while scenario.kingdom.turn.phase != "over":
            results.append(scenario.end_turn())
        results.append(scenario.play(StartTurn()))

    assert scenario.realm.turn == 8
    assert [mistake for result in results for mistake in excesses(result.campaign)] == []
    assert max(len(msgspec.json.encode(result.campaign)) for result in results) < 3 * limits.MAX_LIST_BYTES
    assert max(len(result.replay.dice) for result in results) < limits.MAX_DICE_ROLLED + 200  # and each check's own
    assert max(len(msgspec.json.encode(result.report)) for result in results) < 3 * limits.MAX_REPORT_BYTES
    check_export(scenario.campaign)


def test_modifiers_past_the_limit_lapse_and_the_oldest_stay():
    scenario = a_kingdom(modifiers=[LAW] * limits.MAX_MODIFIERS).describe("4.5", "landmark")

    said = scenario.play(Annex("4.5")).explained()

    assert scenario.kingdom.modifiers == [LAW] * limits.MAX_MODIFIERS
    assert "The newest modifiers lapse (1): a kingdom has room for 500 modifiers, or fewer long ones" in said


def test_decisions_past_the_limit_take_their_defaults():
    scenario = a_kingdom().describe("10.0..12.99", "refuge")
    for ruin in scenario.kingdom.ruins.values():
        ruin.points = ruin.threshold = 200

    scenario.play(Annex("10.0..12.99"))

    assert len(scenario.campaign.decisions) == limits.MAX_DECISIONS
    assert sum(200 - ruin.points for ruin in scenario.kingdom.ruins.values()) == 300 - limits.MAX_DECISIONS


def test_reminders_for_the_gm_never_crowd_out_a_levels_choice_and_stay_secret_as_they_go():
    scenario = a_kingdom()
    game = Game(scenario.campaign, min, THE_GM)
    for number in range(limits.MAX_LASTING_DECISIONS):
        ask_the_gm(game, f"Plot {number}", Scene("An omen"))
    scenario.campaign, scenario.next_decision = game.campaign, game.next_decision

    result = scenario.play(SetStat("level", 2))

    assert [decision.who for decision in scenario.campaign.decisions] == [Who.GM] * 99 + [Who.PLAYERS]
    assert "Plot 99" in repr(result.report)
    assert "Plot" not in repr(report_for_players(result.report))


def test_a_kingdom_that_an_older_release_let_grow_is_within_the_limits_after_one_action():
    scenario = a_kingdom(modifiers=[LAW] * 5000)
    reminder = Decision("for-the-gm", "Plot", Scene("An omen"), Who.GM, lasting=True)
    scenario.campaign.decisions = [msgspec.structs.replace(reminder, number=n) for n in range(1, 27_001)]
    scenario.next_decision = 27_001

    scenario.end_turn()

    assert (len(scenario.kingdom.modifiers), len(scenario.campaign.decisions)) == (500, 100)
    check_export(scenario.campaign)


def test_an_export_with_more_modifiers_than_there_is_room_for_is_refused():
    scenario = a_kingdom(modifiers=[Modifier(ModifierType.DICE, 999)] * 5000)

    assert "It has 5,000 modifiers, and a kingdom has room for 500." in refusal_of(export(scenario.realm))


def test_no_more_resource_dice_are_rolled_than_the_limit():
    scenario = a_kingdom(modifiers=[Modifier(ModifierType.DICE, 999, "A mint")] * limits.MAX_MODIFIERS)

    result = scenario.next_turn(d4=1)

    assert scenario.kingdom.turn.income == len(result.replay.dice) == limits.MAX_RESOURCE_DICE


def test_a_settlement_past_the_limit_is_refused_before_any_roll():
    scenario = a_kingdom("4.5").describe("4.5", prepared=True).describe("10.0..14.99")
    for hex_id in list(scenario.campaign.hexes)[-(limits.MAX_SETTLEMENTS - 1) :]:
        scenario.settle(hex_id, f"Town {hex_id}", freehold=True)

    assert "room for 500 settlements" in scenario.refuses("establish-settlement", hex="4.5", name="Newhold")
    assert "room for 500 settlements" in scenario.refusal(PlaceSettlement("0.0", "Newhold"))


def test_notes_past_the_limit_are_refused_whether_typed_or_imported():
    scenario = a_kingdom()
    scenario.campaign.notes = [f"Note {number}" for number in range(limits.MAX_NOTES)]

    assert "room for 100 notes" in scenario.refusal(KeepNote("One more"))
    assert "room for 100 notes" in refusal_of(json.dumps(foundry_sheet(notes={"gm": "One more"})), scenario)


def test_a_turn_with_the_most_activities_takes_no_more_but_still_ends():
    scenario = a_kingdom(players=True)
    scenario.kingdom.turn.attempts = [Attempt("claim-hex", Step.REGION, free=True)] * limits.MAX_ACTIVITIES

    assert "End the turn first" in scenario.refuses("celebrate-holiday", RULER)
    scenario.next_turn()
    check_export(scenario.campaign)


@pytest.mark.parametrize(("limit", "figure"), [("MAX_ANNALS", 3), ("MAX_ANNALS_BYTES", 400)])
def test_the_oldest_annals_give_way_and_the_rest_still_add_up_to_the_land(monkeypatch, limit, figure):
    monkeypatch.setattr(annals, limit, figure)
    scenario = a_kingdom()
    for action in (Annex("4.5, 4.6"), LoseLand("4.6"), Annex("4.3"), Annex("4.2"), Annex("4.1"), LoseLand("4.1")):
        scenario.play(action)
        scenario.next_turn()

    *_, held = holdings_by_turn(scenario.kingdom.annals)
    assert [annal.turn for annal in scenario.kingdom.annals] == [4, 5, 6]
    assert (held.land, list(held.towns)) == ({"4.2", "4.3", "4.4", "4.5"}, ["4.4"])
    assert annals_to_date(scenario.realm)[-1].joined == ()


def test_a_long_report_loses_its_middle_but_no_check_and_says_so():
    check = Change("A check", check=CheckResult(Skill.ARTS, 10, 500, 14, Degree.SUCCESS, (LAW,) * 500))
    report = Report(changes=[check if number == 2000 else Change(f"Line {number}") for number in range(5000)])

    shorten(report)

    lines = [change.what for change in report.changes]
    assert lines[899:903] == ["Line 899", "3999 lines left out", "A check", "Line 4900"]
    assert lines[-1] == "Line 4999"
    assert [(it.total, it.remarks) for it in checks_in(report)] == [(510, ("too many modifiers to list",))]


def test_the_gms_lines_neither_crowd_out_the_tables_nor_show_in_their_count():
    public = [Change(f"Line {number}") for number in range(10)]
    report = Report(changes=[*[Change("Plot", secret=True)] * 3000, *public, *[Change("Plot", secret=True)] * 3000])

    shorten(report)

    assert report_for_players(report).changes == public
    assert len(report.changes) == len(public) + limits.MAX_REPORT_LINES + 1
