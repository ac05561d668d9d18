"""Two games that differ only in a secret must look the same to the players."""

from collections import Counter

import msgspec
import pytest

from rules.core.decisions import options_of
from rules.core.realm import Realm
from rules.core.secrets import campaign_for_players, report_for_players
from rules.events.under_way import ongoing_event_lines
from rules.files.campaign_export import export
from rules.gm.events import EndEvent, PlanEvent, StartEvent
from rules.model.orders import Order
from rules.orders.legal_options import legal_options
from rules.play import THE_GM, play_with_real_dice
from tests.support.events import ELMFORD, FAILURE, SUCCESS, an_eventful_kingdom, build, face, resolving, text_in
from tests.support.kingdoms import RULER, a_kingdom, fixed_dice


def seen_by_players(start):
    """Elmford has a Watchtower and sewers, so that a check's modifiers would give it away."""
    scenario = build(an_eventful_kingdom(players=True), ELMFORD, E2="watchtower")
    scenario.campaign.settlements[ELMFORD].grids[0].infrastructure.append("sewer-system")
    seen = []

    def look(result):
        realm = Realm(campaign_for_players(scenario.campaign))
        hiring = legal_options(realm, RULER, Order("hire-adventurers"), "event")
        choices = [options_of(realm, decision) for decision in realm.campaign.decisions]
        report = msgspec.json.encode(report_for_players(result.report))
        lines = ongoing_event_lines(scenario.realm)
        seen.append((text_in(result), report, export(realm), lines, choices, [option for option, _ in hiring]))

    look(scenario.play(start))
    look(scenario.play(resolving(scenario), d20=12))
    seen.append(scenario.refuses("hire-adventurers", RULER, event=f"{start.name} in Elmford, I bet"))
    look(scenario.do("hire-adventurers", RULER))
    look(scenario.next_turn())
    look(scenario.end_turn())
    look(scenario.play(EndEvent("e1")))
    return seen


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (StartEvent("cult-activity", "Oakhold"), StartEvent("cult-activity", "Elmford")),
        (StartEvent("sacrifices", "Oakhold"), StartEvent("sacrifices", "Elmford")),
        (StartEvent("drug-den", about="E1"), StartEvent("drug-den", about="D2")),
        (StartEvent("inquisition", about="4.4 E1"), StartEvent("inquisition", about="4.5 E3")),
    ],
    ids=lambda start: start.name,
)
def test_nothing_that_players_see_depends_on_the_secret(one, other):
    assert seen_by_players(one) == seen_by_players(other)


def test_the_gm_is_told_the_place_and_the_modifiers():
    scenario = an_eventful_kingdom()
    assert "Cult Activity in Elmford: only the GM knows" in scenario.play(StartEvent("cult", "Elmford")).explained()
    result = scenario.play(resolving(scenario), d20=9)
    assert [change.secret for change in result.report.changes if change.check] == [True]
    assert "Intrigue check: failure: d20 = 9; only the GM sees the modifiers" in text_in(result)


@pytest.mark.parametrize(("degree", "found"), [(SUCCESS, True), (FAILURE, False)])
def test_a_roll_that_finds_the_place_shows_it_and_cannot_be_rolled_again(degree, found):
    result = face(an_eventful_kingdom(fame=1), "cult-activity", degree, "Elmford")
    assert ("Cult Activity in Elmford" in text_in(result), not result.report.offers) == (found, found)


def test_the_gms_plan_is_secret():
    scenario = an_eventful_kingdom()
    assert "Plague" not in text_in(scenario.play(PlanEvent("plague")))
    assert b"plague" not in export(Realm(campaign_for_players(scenario.campaign)))


def test_a_table_that_rolls_its_own_d20s_never_rolls_for_a_secret_place():
    scenario = a_kingdom("4.0..5.9").house_rules("settlement_types.village.influence = 9")

    def place(face):
        roll = fixed_dice(d40=face)
        result = play_with_real_dice(scenario.campaign, StartEvent("sacrifices"), roll, THE_GM, ())
        return result.campaign.kingdom.events.running[0].hex

    assert Counter(map(place, range(1, 41))) == dict.fromkeys(scenario.kingdom.claimed, 2)
