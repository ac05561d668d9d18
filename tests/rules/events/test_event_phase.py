import pytest

from rules.base.terms import Rank, Role, Skill
from rules.checks.roll import checks_in
from rules.core.action import load_action
from rules.core.decisions import Answer
from rules.events.event_phase import event_chance
from rules.events.under_way import ongoing_event_lines
from rules.gm.events import PlanEvent, StartEvent
from rules.model.events import QueuedEvent
from rules.model.progress import TakenFeat
from rules.model.turn import Phase
from tests.support.events import (
    CRITICAL_FAILURE,
    CRITICAL_SUCCESS,
    ELMFORD,
    FAILURE,
    FARM,
    SUCCESS,
    an_eventful_kingdom,
    build,
    face,
    face_again,
    resolve,
    resolving,
    running,
    settle_choices,
    text_in,
)
from tests.support.kingdoms import GM, RULER, STRANGER, a_kingdom, pages_of

BANDITS, CROP_FAILURE, DISCOVERY, FOOD_SURPLUS = 6, 15, 23, 40


def test_the_chance_of_an_event_rises_each_quiet_turn_until_one_comes():
    scenario, chances = a_kingdom(), []
    for _ in range(4):
        chances.append(event_chance(scenario.realm))
        scenario.end_turn(d100=DISCOVERY)
        if scenario.kingdom.turn.phase is Phase.OVER:
            scenario.next_turn()

    assert chances == [0.25, 0.5, 0.75, 1]
    assert (running(scenario), event_chance(scenario.realm)) == (["discovery"], 0.25)


@pytest.mark.parametrize(("die", "events"), [(15, []), (16, ["discovery"])])
def test_the_first_flat_check_is_dc_16(die, events):
    scenario = a_kingdom()
    scenario.end_turn(d20=die, d100=DISCOVERY)
    assert running(scenario) == events


def test_an_event_holds_the_turn_open_until_a_player_resolves_it():
    scenario = a_kingdom(players=True)
    drawn = text_in(scenario.end_turn(d20=16, d100=DISCOVERY))

    assert "The draw is Discovery: d100 = 23" in drawn
    assert "Discovery: Scholarship vs DC 14 · 40%" in drawn
    assert (scenario.kingdom.turn.phase, scenario.kingdom.rp) == (Phase.EVENTS, 20)
    assert scenario.refusal(resolving(scenario), STRANGER)

    result = scenario.play(resolving(scenario), RULER, d20=13)

    assert pages_of(result)[0].title == "Discovery · Success"
    assert (scenario.kingdom.turn.phase, scenario.kingdom.xp, running(scenario)) == (Phase.OVER, 30 + 20, [])
    assert "RP 0 → 8: Resource Dice (8d4 = 8)" in scenario.next_turn().explained()


def test_fame_can_reroll_the_check_that_closed_the_turn():
    scenario = a_kingdom(fame=1)
    scenario.end_turn(d20=16, d100=DISCOVERY)
    resolve(scenario, FAILURE)

    assert scenario.amend("eroll", d20=15).report.degree is SUCCESS
    assert (scenario.kingdom.turn.phase, scenario.kingdom.xp) == (Phase.OVER, 50)


def test_an_event_whose_needs_are_unmet_counts_as_none_and_the_gm_may_draw_again():
    scenario = a_kingdom(rp=0)
    result = scenario.end_turn(d20=16, d100=CROP_FAILURE)

    assert "Crop Failure can't happen: it needs a Farmland" in result.explained()
    assert (scenario.kingdom.turn.phase, scenario.kingdom.xp, event_chance(scenario.realm)) == (Phase.OVER, 0, 0.5)

    again = load_action(result.report.follow_ups[0].action)
    scenario.play(again, d100=DISCOVERY)
    assert (running(scenario), event_chance(scenario.realm)) == (["discovery"], 0.25)
    assert "too late" in scenario.refusal(again)


def test_a_continuous_event_is_rolled_each_turn_beside_any_new_one_and_earns_xp_once():
    scenario = an_eventful_kingdom(rp=0, unrest=0)
    face(scenario, "bandit-activity", SUCCESS)
    scenario.end_turn()
    assert (scenario.kingdom.turn.phase, scenario.kingdom.xp) == (Phase.OVER, 30)
    assert ongoing_event_lines(scenario.realm) == ["Bandit Activity · Defense · since turn 1"]

    scenario.next_turn()
    settle_choices(scenario)
    scenario.kingdom.rp = 0
    scenario.end_turn(d20=20, d100=DISCOVERY)
    assert [waiting.scene.source for waiting in scenario.campaign.decisions] == ["Bandit Activity", "Discovery"]

    scenario.answer("Resolve", index=1, d20=15)
    resolve(scenario, CRITICAL_SUCCESS)
    assert (scenario.kingdom.turn.phase, scenario.kingdom.xp, running(scenario)) == (Phase.OVER, 60, [])


def test_an_event_under_way_with_nowhere_else_to_go_is_drawn_again():
    scenario = a_kingdom()
    face(scenario, "bandit-activity", SUCCESS)
    scenario.end_turn(d20=16, d100=BANDITS, d98=DISCOVERY - 2)
    assert running(scenario) == ["bandit-activity", "discovery"]


def test_an_event_under_way_starts_a_second_copy_in_another_settlement():
    scenario = an_eventful_kingdom()
    scenario.play(StartEvent("plague"))
    scenario.play(StartEvent("plague"))
    assert [event.hex for event in scenario.kingdom.events.running] == ["4.4", ELMFORD]


@pytest.mark.parametrize(
    ("event", "place"),
    [("boomtown", ELMFORD), ("unexpected-find", ELMFORD), ("plague", "4.4"), ("wealthy-immigrant", "4.4"),
     ("crop-failure", FARM), ("noblesse-oblige", "4.4"), ("undead-uprising", "4.4"), ("discovery", "")],
)  # fmt: skip
def test_an_event_finds_its_place(event, place):
    scenario = an_eventful_kingdom()
    scenario.play(StartEvent(event), d2=2)
    assert scenario.kingdom.events.running[0].hex == place


def test_the_undead_rise_where_the_cemeteries_are_and_each_raises_the_dc_but_eases_the_unrest():
    scenario = build(an_eventful_kingdom(), ELMFORD, D1="cemetery", D2="cemetery")
    result = face(scenario, "undead-uprising", FAILURE, d4=3)

    assert "Undead Uprising in Elmford" in result.report.title
    assert "vs DC 16" in text_in(result)
    assert "Unrest 7 → 8: Undead Uprising (failure; 1d4 = 3), less 2 for 2 Cemeteries" in result.explained()


def test_a_cemetery_eases_an_events_unrest_once_however_its_parts_are_written():
    scenario = build(an_eventful_kingdom(), ELMFORD, D1="cemetery").house_rules("""
        [events.riot]
        name = "Riot"
        traits = ["dangerous", "settlement"]
        place = "largest"
        skill = "defense"
        outcomes.failure = [
          { do = "if", test = "any-settlement", then = [{ do = "gain", track = "unrest", amount = 2 }] },
          { do = "gain", track = "unrest", amount = 2 },
        ]
    """)
    face(scenario, "riot", FAILURE, "Elmford")
    assert scenario.kingdom.unrest == 7 + 2 + 2 - 1


def test_a_queued_event_comes_without_resetting_the_flat_check_and_a_repeated_shortage_earns_no_xp():
    scenario = an_eventful_kingdom(rp=0)
    scenario.end_turn(d20=[1, 16], d100=38)
    resolve(scenario, CRITICAL_FAILURE)
    settle_choices(scenario)
    scenario.next_turn()
    settle_choices(scenario)
    scenario.kingdom.rp = 0

    scenario.end_turn()
    assert (running(scenario), event_chance(scenario.realm)) == (["food-shortage"], 0.5)
    resolve(scenario, SUCCESS)
    assert (scenario.kingdom.xp, scenario.kingdom.events.queued) == (30, [])


def test_a_food_surplus_ends_a_queued_shortage_whatever_the_roll():
    scenario = a_kingdom()
    scenario.kingdom.events.queued.append(QueuedEvent("food-shortage", earns_xp=False))
    scenario.end_turn(d20=16, d100=FOOD_SURPLUS)
    assert running(scenario) == ["food-surplus"]
    assert len(scenario.campaign.decisions) == 1


def test_a_botched_abandonment_brings_bandits_to_this_turns_event_phase_for_their_own_xp():
    scenario = a_kingdom("4.5", rp=0)
    scenario.do_at(CRITICAL_FAILURE, "abandon-hex", hex="4.5")
    scenario.end_turn()
    resolve(scenario, SUCCESS)
    assert (running(scenario), scenario.kingdom.xp) == (["bandit-activity"], 30)


@pytest.mark.parametrize(("blighted", "events"), [("4.7", ["crop-failure"]), ("4.8", [])])
def test_a_blight_strikes_only_farmland_beside_it(blighted, events):
    scenario = an_eventful_kingdom()
    scenario.kingdom.events.queued.append(QueuedEvent("crop-failure", (blighted,)))
    scenario.end_turn()
    assert running(scenario) == events


def test_the_gms_plan_replaces_the_next_draw_only():
    scenario = a_kingdom()
    scenario.play(PlanEvent("good weather"))
    scenario.next_turn()
    settle_choices(scenario)
    scenario.end_turn(d20=20, d100=DISCOVERY)
    assert (running(scenario), scenario.kingdom.events.plans) == (["good-weather"], [])


@pytest.mark.parametrize(("level", "bonus"), [(8, 1), (9, 2), (15, 3)])
def test_the_events_leader_gives_a_bonus_that_grows_with_the_kingdom(level, bonus):
    scenario = a_kingdom(level=level)
    scenario.play(StartEvent("discovery"))
    assert f"+{bonus} the Counselor's lead (circumstance)" in text_in(scenario.play(resolving(scenario)))


@pytest.mark.parametrize("feats", [[], [TakenFeat("civil-service", "counselor")]])
def test_a_vacant_role_gives_no_bonus_even_if_civil_service_spares_its_penalty(feats):
    scenario = a_kingdom()
    scenario.kingdom.progress.feats = feats
    del scenario.kingdom.leaders[Role.COUNSELOR]
    assert "lead" not in text_in(face(scenario, "discovery", FAILURE))


def test_a_watchtower_helps_only_with_its_own_settlements_events():
    def rolled(event, place=""):
        return text_in(face(build(an_eventful_kingdom(), ELMFORD, E2="watchtower"), event, SUCCESS, place))

    assert "Watchtower" in rolled("vandals", "Elmford")
    assert "Watchtower" in rolled("feud", "Oakhold")
    assert "Watchtower" not in rolled("vandals", "Oakhold") + rolled("discovery")


def test_an_event_in_secondary_territory_takes_its_penalty():
    scenario = a_kingdom("8.8").describe("8.8", "farmland")
    assert "−4 secondary territory" in text_in(face(scenario, "crop-failure", FAILURE))


def test_an_event_ends_when_its_settlement_is_lost():
    scenario = an_eventful_kingdom()
    face(scenario, "vandals", FAILURE, "Elmford")
    scenario.do_at(SUCCESS, "abandon-hex", hex=ELMFORD)
    scenario.end_turn()
    assert running(scenario) == []


def test_an_event_outlives_the_house_rule_that_defined_it():
    scenario = a_kingdom().house_rules('events.comet = { name = "Comet", skill = "magic", traits = ["continuous"] }')
    face(scenario, "comet", FAILURE)
    scenario.house_rules("")
    face_again(scenario, SUCCESS)
    assert (running(scenario), scenario.campaign.decisions[0].kind) == ([], "for-the-gm")


def a_seer():
    return a_kingdom(players=True, ranks={Skill.MAGIC: Rank.TRAINED})


def test_a_good_omen_lets_the_players_pick_from_two_events_with_a_bonus():
    scenario = a_seer()
    scenario.do_at(CRITICAL_SUCCESS, "prognostication", RULER)
    scenario.end_turn(d20=16, d100=[BANDITS, DISCOVERY])
    assert scenario.options() == ["Discovery", "Bandit Activity"]

    scenario.answer("Discovery", RULER)
    assert "+2 Prognostication (circumstance)" in text_in(resolve(scenario, SUCCESS))


def test_a_good_omen_brings_no_event_by_itself_and_does_not_keep():
    scenario = a_seer()
    scenario.do_at(CRITICAL_SUCCESS, "prognostication", RULER)
    scenario.end_turn()
    assert (scenario.kingdom.turn.phase, scenario.kingdom.events.omen) == (Phase.OVER, "")


@pytest.mark.parametrize(("degree", "helps"), [(SUCCESS, True), (FAILURE, False)])
def test_a_successful_prognostication_gives_a_bonus_on_this_turns_random_event(degree, helps):
    scenario = a_seer()
    del scenario.kingdom.leaders[Role.COUNSELOR]
    scenario.do_at(degree, "prognostication", RULER)
    scenario.end_turn(d20=16, d100=DISCOVERY)
    assert ("+1 Prognostication" in text_in(resolve(scenario, FAILURE))) == helps


def test_an_ill_omen_makes_an_event_certain_and_the_gm_picks_it_from_two():
    scenario = a_seer()
    scenario.do_at(CRITICAL_FAILURE, "prognostication", RULER)
    assert event_chance(scenario.realm) == 1
    scenario.end_turn(d20=1, d100=[BANDITS, DISCOVERY])
    assert "GM" in scenario.refusal(Answer(scenario.campaign.decisions[0].number, "discovery"), RULER)

    scenario.answer("Bandit", GM)
    assert running(scenario) == ["bandit-activity"]
    (check,) = checks_in(resolve(scenario, SUCCESS).report)
    assert not [modifier for modifier in check.modifiers if "Prognostication" in modifier.source]


def having_planned(*names):
    scenario = a_kingdom()
    for name in names:
        scenario.play(PlanEvent(name))
    return scenario


def test_plans_queue_and_each_draw_takes_the_first_whoever_makes_it():
    scenario = having_planned("good weather", "discovery", "good weather")

    scenario.play(StartEvent())
    assert (running(scenario), scenario.kingdom.events.plans) == (["good-weather"], ["discovery", "good-weather"])
    settle_choices(scenario)
    scenario.end_turn(d20=20)
    assert (running(scenario), scenario.kingdom.events.plans) == (["discovery"], ["good-weather"])


def test_a_plan_that_cant_happen_yet_keeps_its_place_in_secret():
    scenario = having_planned("festive invitation", "discovery")

    result = scenario.end_turn(d20=20)

    assert (running(scenario), scenario.kingdom.events.plans) == (["discovery"], ["festive-invitation"])
    assert "Festive" not in text_in(result)


def test_a_plan_that_the_players_foresee_and_avoid_still_waits():
    scenario = having_planned("good weather")
    scenario.kingdom.events.omen = "good"
    scenario.end_turn(d20=20, d100=DISCOVERY)

    scenario.answer("Discovery")

    assert scenario.kingdom.events.plans == ["good-weather"]


def test_the_gm_can_drop_every_plan_and_is_told_which():
    scenario = having_planned("good weather", "discovery")

    assert "no longer planned: Good Weather then Discovery" in scenario.play(PlanEvent("-")).explained()[0]
    assert scenario.kingdom.events.plans == []
