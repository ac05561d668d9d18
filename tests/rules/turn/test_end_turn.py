import pytest

from rules.base.refusal import NeedsConfirmation
from rules.base.terms import Commodity, Role, Who
from rules.core.game import Context
from rules.council.petitions import Petition
from rules.embeds.panel import outcome_text
from rules.gm.events import StartEvent
from rules.gm.hexes import LoseLand
from rules.model.effects import Call, Gain
from rules.model.modifiers import Modifier, ModifierType
from rules.model.orders import Order
from rules.model.scenes import Scene
from rules.model.settlements import Building
from rules.model.turn import Delayed, Lock, Phase
from rules.play import play
from rules.turn.end_turn import EndTurn
from rules.turn.mark_done import MarkDone
from rules.turn.start_turn import StartTurn
from tests.support.events import FAILURE, SUCCESS, face, running
from tests.support.kingdoms import GM, RULER, STRANGER, WARDEN, a_kingdom, fixed_dice


def warning(scenario, action, by=GM):
    with pytest.raises(NeedsConfirmation) as asked:
        scenario.play(action, by, confirm=False)
    return asked.value.warning, asked.value.label


def test_with_no_event_the_turn_closes_at_once_and_unspent_rp_become_xp():
    scenario = a_kingdom(fame=2)
    result = scenario.play(EndTurn(), confirm=False, d20=15)

    kingdom = scenario.kingdom
    assert (kingdom.turn.phase, kingdom.rp, kingdom.fame, kingdom.xp) == (Phase.OVER, 0, 0, 20)
    assert "Next turn, a d20 of 11 or more brings an event" in result.explained()
    assert result.asked == []


@pytest.mark.parametrize(("rp", "aid", "xp"), [(0, 0, 0), (120, 0, 120), (121, 0, 120), (20, 8, 12)])
def test_rp_give_at_most_120_xp_and_foreign_aid_gives_none(rp, aid, xp):
    scenario = a_kingdom(rp=rp)
    scenario.kingdom.turn.aid_rp = aid
    scenario.end_turn()
    assert scenario.kingdom.xp == xp


def test_an_events_xp_is_outside_the_cap_and_counts_towards_this_turns_level():
    scenario = a_kingdom(rp=200, xp=850)
    scenario.end_turn(d20=16, d100=23)
    scenario.answer("Resolve")
    assert (scenario.kingdom.level, scenario.kingdom.xp) == (2, 0)


def test_only_what_runs_out_this_turn_expires():
    scenario = a_kingdom()
    for last in (1, 2, None):
        scenario.kingdom.modifiers.append(Modifier(ModifierType.STATUS, 1, "a boon", last_turn=last))
        scenario.kingdom.locks.append(Lock("claim-hex", last, "a ban"))
    result = scenario.end_turn()

    assert [modifier.last_turn for modifier in scenario.kingdom.modifiers] == [2, None]
    assert [lock.last_turn for lock in scenario.kingdom.locks] == [2, None]
    assert "The effect “+1 status on all checks” ends: a boon" in result.explained()


def test_the_turn_closes_with_a_summary():
    scenario = a_kingdom(players=True)
    scenario.kingdom.commodities["food"] = 1
    scenario.next_turn()
    scenario.do_at(SUCCESS, "claim-hex", hex="4.5")
    scenario.do_at(FAILURE, "provide-care", RULER)
    face(scenario, "bandit-activity", FAILURE)
    changes = scenario.end_turn().report.changes

    assert [change.text for change in changes if change.section == "Turn 2 in brief"] == [
        "Ruler's character (Ruler): failed at Provide Care",
        "Greenmarch: Claim Hex in 4.5",
        "Size 1 → 2 · XP 20 → 64",
        "Unrest 0 → 1",
        "Food 1 → 0",
        "Gained: 4.5",
        "Still under way: Bandit Activity",
        "Next Event phase: 75% chance of a random event",
    ]


def test_the_digest_has_the_map_only_if_the_border_moved():
    scenario = a_kingdom("4.3", players=True)
    scenario.next_turn()
    scenario.do_at(SUCCESS, "claim-hex", WARDEN, hex="4.5")
    scenario.play(LoseLand("4.3"))
    moved = scenario.end_turn()
    scenario.next_turn()
    still = scenario.end_turn()

    assert {"Warden's character (Warden): Claim Hex in 4.5", "Gained: 4.5", "Lost: 4.3"} <= set(moved.explained())
    assert (moved.report.focus, still.report.focus) == (["4.5", "4.3"], [])
    assert "No activities were taken" in still.explained()


def test_a_leader_may_end_the_turn_only_when_the_others_are_done():
    scenario = a_kingdom(players=True)
    assert "Not done yet: Warden's character (Warden)" in scenario.refusal(EndTurn(), RULER)

    scenario.kingdom.turn.done.append(Role.WARDEN)
    assert scenario.refusal(EndTurn(), STRANGER)
    scenario.play(EndTurn(), RULER, confirm=False)
    assert scenario.kingdom.turn.phase is Phase.OVER


def test_the_gm_is_asked_first_while_a_player_is_not_done():
    scenario = a_kingdom(players=True)
    scenario.kingdom.turn.done.append(Role.WARDEN)
    assert warning(scenario, EndTurn()) == ("End turn 1? Not done yet: Ruler's character (Ruler).", "End anyway")


def test_ending_anyway_takes_the_default_of_each_open_decision():
    scenario = a_kingdom()
    scenario.play(StartEvent("discovery"))
    assert warning(scenario, EndTurn()) == ("End turn 1? 1 open decision would take the default.", "End anyway")

    scenario.play(EndTurn())
    assert (scenario.kingdom.turn.phase, scenario.kingdom.xp, running(scenario)) == (Phase.OVER, 50, [])


@pytest.mark.parametrize(("action", "label"), [(EndTurn(), "End anyway"), (StartTurn(), "Start anyway")])
def test_an_unfinished_event_phase_is_finished_on_request_and_never_run_twice(action, label):
    scenario = a_kingdom()
    scenario.end_turn(d20=16, d100=23)
    assert warning(scenario, action)[1] == label

    scenario.play(action, d20=16, d100=23)
    assert (scenario.kingdom.xp, scenario.kingdom.events.started, running(scenario)) == (50, 1, [])


def test_anarchy_that_comes_as_the_turn_ends_can_still_be_staved_off_with_its_fame():
    scenario = a_kingdom(unrest=19, fame=1)
    scenario.kingdom.delayed.append(Delayed("turn-end", 1, (Gain("unrest", 2),), Scene("An old grudge")))
    scenario.end_turn()
    assert scenario.kingdom.turn.phase is Phase.EVENTS

    scenario.answer("Stave it off")
    assert (scenario.kingdom.turn.phase, scenario.kingdom.unrest) == (Phase.OVER, 19)


def test_a_store_that_is_wrecked_as_the_turn_ends_spills_what_it_held():
    scenario = a_kingdom().settle("4.4", "Oakhold", buildings=[Building("granary", ("E1",))])
    scenario.kingdom.commodities[Commodity.FOOD] = 5
    scenario.kingdom.delayed.append(Delayed("turn-end", 1, (Call("wreck-lots", "1"),), Scene("Fire", hexes=("4.4",))))

    assert "Food 5 → 4: storage shrank; 1 lost, as storage holds 4" in scenario.end_turn().explained()


def test_a_turn_ends_once():
    scenario = a_kingdom()
    scenario.play(EndTurn())
    assert "No turn is open" in scenario.refusal(EndTurn())


def test_only_the_gm_may_end_the_turn_that_destroys_the_kingdom():
    scenario = a_kingdom(players=True, deadline=1, capital=None)
    scenario.kingdom.claimed.clear()
    scenario.campaign.settlements.clear()
    scenario.kingdom.turn.done.append(Role.WARDEN)
    assert "only the GM" in scenario.refusal(EndTurn(), RULER)

    assert "in brief" not in [change.section for change in scenario.end_turn().report.changes][-1]
    assert scenario.kingdom.destroyed


def with_an_event_for_the_gm_to_pick():
    scenario = a_kingdom(players=True)
    scenario.kingdom.events.omen, scenario.kingdom.events.certain = "ill", True
    scenario.end_turn(d100=[6, 30])
    assert [decision.who for decision in scenario.campaign.decisions] == [Who.GM]
    return scenario


def test_a_player_cant_end_an_event_phase_that_waits_only_for_the_gm():
    assert "waiting for the GM" in with_an_event_for_the_gm_to_pick().refusal(EndTurn(), RULER)


def test_a_player_who_ends_the_event_phase_leaves_the_gms_choices_open():
    scenario = with_an_event_for_the_gm_to_pick()
    scenario.play(StartEvent("assassination-attempt"))
    assert warning(scenario, EndTurn(), RULER)[0] == "End turn 1? 1 open decision would take the default."

    result = scenario.play(EndTurn(), RULER, d20=19)
    assert (running(scenario), scenario.kingdom.turn.phase) == ([], Phase.EVENTS)
    assert [decision.kind for decision in scenario.campaign.decisions] == ["foreseen-event"]
    assert (result.report.title, "GM" in result.report.footer) == ("Turn 1 of Greenmarch: the Event phase", True)

    scenario.play(EndTurn(), GM)
    assert scenario.kingdom.turn.phase is Phase.OVER


def test_a_player_cant_end_a_turn_while_a_request_waits_for_the_gm():
    scenario = a_kingdom(players=True)
    scenario.play(Petition(Order("claim-hex", hex="4.5")), WARDEN)
    scenario.play(MarkDone(), WARDEN)
    assert "waiting for the GM" in scenario.refusal(EndTurn(), RULER)


@pytest.mark.parametrize("action", [EndTurn(), StartTurn()])
def test_once_the_next_turn_is_due_a_player_may_take_the_gms_defaults_and_is_told_so(action):
    campaign = with_an_event_for_the_gm_to_pick().campaign
    told = "End turn 1? 1 open decision would take the default, 1 of them the GM's."
    with pytest.raises(NeedsConfirmation) as asked:
        play(campaign, action, fixed_dice(), Context(RULER, 9, turn_due=True))
    assert asked.value.warning == told

    after = play(campaign, action, fixed_dice(), Context(RULER, 9, (told,), turn_due=True)).campaign
    assert after.kingdom.turn.phase is not Phase.EVENTS


def test_a_kingdom_with_no_record_of_earlier_turns_has_not_gained_all_its_land():
    assert not [line for line in a_kingdom("4.3").end_turn().explained() if line.startswith("Gained")]


def test_a_turns_end_is_told_in_one_line_by_its_title():
    scenario = a_kingdom(unrest=2)
    assert outcome_text(scenario.end_turn().report) == "Turn 1 of Greenmarch ends"
