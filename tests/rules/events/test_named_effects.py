"""Events with stages, choices before the roll, memories and other ways to end."""

import pytest

from rules.base.terms import Ability, Rank, Role, Side, Skill, Step
from rules.checks.check import Check
from rules.checks.totals import reckon
from rules.gm.events import StartEvent
from rules.gm.hexes import LoseLand
from rules.gm.modifiers import ImposeModifier
from rules.gm.settlement_edits import EditSettlement
from rules.land.improvements import producing_hexes
from rules.leaders.assignment import AssignLeader
from rules.model.orders import Order
from rules.model.progress import TakenFeat
from rules.model.turn import Attempt
from rules.orders.legal_options import legal_options
from rules.upkeep.consumption import consumption_parts
from rules.upkeep.resources import resource_dice_parts
from rules.upkeep.sums import total
from tests.support.events import (
    CRITICAL_FAILURE,
    CRITICAL_SUCCESS,
    ELMFORD,
    FAILURE,
    FARM,
    SUCCESS,
    WILDS,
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
from tests.support.kingdoms import RULER, a_kingdom
from tests.support.land import rolled


def dc_of(result):
    return next(change.check.dc for change in result.report.changes if change.check)


def next_dice(scenario):
    return total(resource_dice_parts(scenario.realm, scenario.realm.turn + 1))


def open_next_turn(scenario, **dice):
    result = scenario.next_turn(**dice)
    settle_choices(scenario)
    return result


@pytest.fixture
def scenario():
    """Fed for several turns, and able enough to reach every degree as Unrest mounts."""
    scenario = an_eventful_kingdom(players=True).house_rules("settlement_types.village.consumption = 0")
    scenario.kingdom.scores = dict.fromkeys(scenario.kingdom.scores, 18)
    scenario.kingdom.unrest = 0
    return scenario


@pytest.mark.parametrize(
    ("degree", "changes", "lasts"),
    [
        (CRITICAL_SUCCESS, ["Unrest 5 → 1", "Luxuries 0 → 4"], False),
        (SUCCESS, [], False),
        (FAILURE, ["Unrest 5 → 6", "Corruption 3 → 4"], True),
        (CRITICAL_FAILURE, ["Unrest 5 → 8", "Corruption 3 → 4"], True),
    ],
)
def test_a_cult_once_found_is_faced_with_folklore(scenario, degree, changes, lasts):
    face(scenario, "cult-activity", SUCCESS)
    open_next_turn(scenario)
    scenario.end_turn()
    scenario.kingdom.unrest = 5
    result = resolve(scenario, degree, d4=3, d6=4, d20=5)

    assert "Folklore check" in text_in(result)
    tracks = ("Unrest", "Luxuries", "Corruption")
    assert [change.heading for change in result.report.changes if change.track and change.what in tracks] == changes
    assert bool(running(scenario)) == lasts
    if degree is SUCCESS:
        assert scenario.options() == ["Unrest −1d4", "1d4 Luxuries", "A Ruin −1"]


def test_a_cult_found_on_a_critical_success_is_5_easier_to_break(scenario):
    face(scenario, "cult-activity", CRITICAL_SUCCESS)
    assert dc_of(face_again(scenario, FAILURE)) == 10


def test_sacrifices_are_4_easier_once_found_until_they_slip_away(scenario):
    face(scenario, "sacrifices", SUCCESS, "4.4")
    assert dc_of(face_again(scenario, SUCCESS)) == 12
    assert dc_of(face_again(scenario, CRITICAL_FAILURE)) == 12
    (moved,) = scenario.kingdom.events.running
    assert (moved.hex, moved.secret, moved.dc_plus) == (ELMFORD, "place", 0)


def test_an_economic_surge_ends_on_two_failures_running(scenario):
    face(scenario, "economic-surge", FAILURE)
    face_again(scenario, SUCCESS)
    face_again(scenario, FAILURE)
    assert running(scenario)
    face_again(scenario, FAILURE)
    assert not running(scenario)


def test_a_sensational_crime_solved_late_takes_only_2_from_crime(scenario):
    face(scenario, "sensational-crime", SUCCESS)
    face_again(scenario, CRITICAL_SUCCESS)
    assert scenario.kingdom.ruins["crime"].points == 1


def test_a_feud_worsens_on_a_second_critical_failure_and_can_be_bought_off_in_its_third_turn(scenario):
    face(scenario, "feud", CRITICAL_FAILURE)
    face_again(scenario, CRITICAL_FAILURE)
    assert scenario.kingdom.unrest == 2 + 4
    assert "rises by 2" in scenario.campaign.decisions[0].prompt

    face_again(scenario, SUCCESS)
    result = scenario.answer("Buy peace")
    assert "RP 5 → 1: the price of peace (4d4 = 4)" in result.explained()
    assert not running(scenario)


@pytest.mark.parametrize(("claims", "unrest"), [(True, 0), (False, 1)])
def test_an_expansion_demand_wants_a_claim_next_turn(scenario, claims, unrest):
    face(scenario, "expansion-demand", SUCCESS)
    open_next_turn(scenario)
    if claims:
        scenario.do_at(SUCCESS, "claim-hex", hex="4.3")
    scenario.end_turn()
    assert scenario.kingdom.unrest == unrest


def test_a_claim_this_turn_makes_an_expansion_demand_one_degree_better(scenario):
    scenario.do_at(SUCCESS, "claim-hex", hex="4.3")
    scenario.play(StartEvent("expansion-demand"))
    assert scenario.play(resolving(scenario), d20=5).report.degree is SUCCESS


@pytest.mark.parametrize(("quells", "unrest"), [(True, 0), (False, 3)])
def test_justice_denied_brings_unrest_unless_somebody_tries_to_quell_it(scenario, quells, unrest):
    face(scenario, "justice-prevails", FAILURE)
    open_next_turn(scenario)
    scenario.kingdom.turn.attempts += [Attempt("quell-unrest", Step.LEADERSHIP, degree=FAILURE)] * quells
    scenario.end_turn(d4=3)
    assert scenario.kingdom.unrest == unrest


def test_justice_can_end_a_lawless_event_but_no_plague(scenario):
    face(scenario, "vandals", FAILURE)
    face(scenario, "plague", FAILURE)
    face(scenario, "justice-prevails", CRITICAL_SUCCESS)
    scenario.answer("End a lawless event")
    assert running(scenario) == ["plague"]


def test_offended_celebrities_add_up_and_are_forgotten_at_the_next_visit(scenario):
    assert [dc_of(face(scenario, "visiting-celebrity", degree)) for degree in (CRITICAL_FAILURE, FAILURE, FAILURE)] == [
        15,
        17,
        15,
    ]


def test_a_pacified_inquisition_comes_back_harder(scenario):
    face(scenario, "inquisition", CRITICAL_SUCCESS)
    scenario.answer("Pacify")
    assert dc_of(face(scenario, "inquisition", SUCCESS)) == 17


def test_an_offended_celebrity_earns_the_xp_of_this_visit_and_not_of_the_harder_one_to_come(scenario):
    scenario.house_rules("event_rules.xp = { 1 = 60, 3 = 120 }")
    face(scenario, "visiting-celebrity", CRITICAL_FAILURE)
    assert scenario.kingdom.xp == 60


def test_an_immigrant_turned_away_earns_no_xp_and_the_next_is_harder(scenario):
    scenario.play(StartEvent("wealthy-immigrant"))
    scenario.answer("Turn them away")
    assert (running(scenario), scenario.kingdom.xp) == ([], 0)
    assert dc_of(face(scenario, "wealthy-immigrant", FAILURE)) == 17


def test_assassins_are_harder_to_stop_in_war(scenario):
    scenario.kingdom.affairs.at_war = True
    assert dc_of(face(scenario, "assassination-attempt", SUCCESS)) == 17


@pytest.mark.parametrize(("flat", "target"), [(11, "counselor"), (10, "notable")])
def test_assassins_go_for_an_npc_leader_half_the_time_and_never_for_a_players(scenario, flat, target):
    scenario.play(StartEvent("assassination-attempt"), d20=flat)
    assert scenario.kingdom.events.running[0].subject.key == target


def test_a_disgraced_leader_who_returns_too_soon_revives_the_scandal(scenario):
    face(scenario, "public-scandal", CRITICAL_FAILURE, about="general", d4=2)
    scenario.answer("New Leadership", d20=18)
    assert scenario.kingdom.leaders[Role.GENERAL].name == "New General"
    open_next_turn(scenario)

    scenario.play(AssignLeader("viceroy", "NPC General"))
    scenario.end_turn()
    assert [(event.event, event.subject.key) for event in scenario.kingdom.events.running] == [
        ("public-scandal", "viceroy")
    ]


def test_a_new_npc_is_never_taken_for_one_in_disgrace(scenario):
    scenario.play(AssignLeader("general", "New General"))
    face(scenario, "public-scandal", CRITICAL_FAILURE, about="general", d4=4)
    scenario.answer("New Leadership", d20=18)
    settle_choices(scenario)
    face(scenario, "public-scandal", CRITICAL_FAILURE, about="general", d4=4)
    scenario.answer("New Leadership", d20=18)
    assert scenario.kingdom.leaders[Role.GENERAL].name == "New General 3"


def test_a_scandal_does_not_return_for_a_role_that_has_fallen_empty(scenario):
    face(scenario, "public-scandal", CRITICAL_FAILURE, about="general")
    scenario.answer("New Leadership", d20=5)
    assert [queued.subject.key for queued in scenario.kingdom.events.queued] == ["general"]
    scenario.play(AssignLeader("general"))
    assert "No Public Scandal after all" in text_in(scenario.end_turn())
    assert running(scenario) == []


def test_an_overture_from_strangers_offers_an_envoy_in_place_of_a_check(scenario):
    scenario.kingdom.affairs.groups["g1"].relations = False
    scenario.kingdom.ranks[Skill.STATECRAFT] = Rank.TRAINED
    scenario.end_turn(d20=16, d100=20)
    assert scenario.options() == ["Let it pass", "Send an envoy"]

    scenario.answer("envoy", RULER, d20=12)
    assert scenario.kingdom.affairs.groups["g1"].relations
    assert (running(scenario), scenario.kingdom.xp) == ([], 30 + 20)


def test_an_overture_allows_no_envoy_in_anarchy(scenario):
    scenario.kingdom.affairs.groups["g1"].relations = False
    scenario.kingdom.ranks[Skill.STATECRAFT], scenario.kingdom.unrest = Rank.TRAINED, 20
    scenario.play(StartEvent("diplomatic-overture"))

    assert scenario.options() == ["Let it pass"]


def test_fame_and_fortune_adds_no_die_for_an_envoy_sent_in_the_event_phase(scenario):
    scenario.kingdom.affairs.groups["g1"].relations = False
    scenario.kingdom.ranks[Skill.STATECRAFT] = Rank.TRAINED
    scenario.kingdom.progress.feats.append(TakenFeat("fame-and-fortune"))
    scenario.end_turn(d20=16, d100=20)

    assert rolled(scenario.answer("envoy", RULER, d20=20)).degree is CRITICAL_SUCCESS
    assert next_dice(scenario) == 5


def test_an_overture_can_bring_a_trade_agreement(scenario):
    face(scenario, "diplomatic-overture", SUCCESS)
    scenario.answer("trade agreement")
    assert scenario.kingdom.affairs.groups["g1"].trade_agreement


def test_a_botched_overture_that_goes_unpaid_ends_relations_and_hampers_envoys(scenario):
    scenario.kingdom.rp, scenario.kingdom.ranks[Skill.STATECRAFT] = 9, Rank.TRAINED
    face(scenario, "diplomatic-overture", CRITICAL_FAILURE)
    assert "−2 Diplomatic Overture" in text_in(scenario.do("send-diplomatic-envoy", RULER))


def test_the_penalty_on_envoys_ends_once_relations_are_restored(scenario):
    face(scenario, "diplomatic-overture", CRITICAL_FAILURE)
    scenario.answer("Let relations end")
    scenario.kingdom.ranks[Skill.STATECRAFT] = Rank.TRAINED
    scenario.do_at(SUCCESS, "send-diplomatic-envoy", RULER)

    assert scenario.kingdom.modifiers == []


def test_a_gift_costs_dice_and_a_success_repays_it_in_one_commodity(scenario):
    scenario.play(StartEvent("festive-invitation"))
    scenario.play_at(SUCCESS, resolving(scenario, "3"))
    scenario.answer("Ore")
    assert (next_dice(scenario), scenario.kingdom.commodities["ore"]) == (5 - 3, 3)


def test_a_critical_success_repays_each_die_of_the_gift_and_the_host_may_call_back(scenario):
    scenario.play(StartEvent("festive-invitation"))
    scenario.play_at(CRITICAL_SUCCESS, resolving(scenario, "2"), d20=11)
    scenario.answer("Ore", d4=2)
    scenario.answer("Stone", d4=4)
    scenario.end_turn()

    assert (scenario.kingdom.commodities["ore"], scenario.kingdom.commodities["stone"]) == (2, 4)
    assert scenario.campaign.decisions[0].scene.source == "Diplomatic Overture (The Marsh League)"


@pytest.mark.parametrize(("die", "held", "rp"), [(1, True, 6), (3, False, 10)])
def test_settlers_are_backed_only_if_the_dice_ask_no_more_than_the_treasury_holds(scenario, die, held, rp):
    scenario.kingdom.rp, scenario.kingdom.unrest = 10, 2
    face(scenario, "land-rush", SUCCESS, "4.3")
    scenario.answer("Back them", d4=die)
    assert (scenario.realm.holds("4.3"), scenario.kingdom.rp, scenario.kingdom.unrest) == (held, rp, 1 if held else 3)


def test_a_botched_dig_can_be_tried_on_a_later_turn_as_a_region_activity(scenario):
    face(scenario, "archaeological-find", CRITICAL_FAILURE, WILDS)
    assert scenario.options() == ["Give it up"]
    open_next_turn(scenario)
    xp = scenario.kingdom.xp

    assert dc_of(scenario.answer("Dig again", d20=15)) == 16
    assert (scenario.kingdom.turn.extra[Step.REGION], scenario.kingdom.xp) == (-1, xp)


def test_giving_up_a_dig_says_who_did_and_not_that_it_can_be_tried_again(scenario):
    face(scenario, "archaeological-find", CRITICAL_FAILURE, WILDS)
    assert scenario.answer("Give it up").explained() == [f"The find in {WILDS} is given up: The GM left it buried"]


def test_a_second_dig_suffers_from_a_vacant_warden_as_any_region_activity_does(scenario):
    face(scenario, "archaeological-find", CRITICAL_FAILURE)
    open_next_turn(scenario)
    del scenario.kingdom.leaders[Role.WARDEN]

    assert "−4 Warden vacant" in text_in(scenario.answer("Dig again"))


def test_a_museum_makes_a_great_find_calm_one_more(scenario):
    scenario.kingdom.unrest = 4
    face(build(scenario, "4.4", F1_F2="museum"), "archaeological-find", CRITICAL_SUCCESS, WILDS, d4=2)
    assert scenario.kingdom.unrest == 1


def test_a_boomtown_with_no_dump_comes_out_one_degree_worse():
    scenario = a_kingdom()
    scenario.play(StartEvent("boomtown"))
    assert scenario.play(resolving(scenario), d20=15).report.degree is FAILURE


@pytest.mark.parametrize("degree", [CRITICAL_SUCCESS, SUCCESS])
def test_a_boomtown_doubles_an_item_bonus_past_the_maximum_for_next_turn_only(scenario, degree):
    def bonus():
        check = Check((Skill.FOLKLORE,), 14, frozenset({"celebrate-holiday"}))
        return sum(part.value for part in reckon(scenario.realm, check).modifiers if part.type == "item")

    face(scenario, "boomtown", degree)
    if scenario.campaign.decisions:
        scenario.answer("Shrine")
    bonuses = [bonus()]
    for _ in range(2):
        open_next_turn(scenario)
        bonuses.append(bonus())
    assert bonuses == [1, 2, 1]


@pytest.mark.parametrize(("level", "dice"), [(1, 1), (8, 6)])
def test_plundering_bandits_leave_the_lower_of_half_the_dice_and_4_fewer(level, dice):
    scenario = a_kingdom(level=level)
    face(scenario, "bandit-activity", CRITICAL_FAILURE)
    assert next_dice(scenario) == dice


@pytest.mark.parametrize(("degree", "lost"), [(SUCCESS, 1), (FAILURE, 2), (CRITICAL_FAILURE, 3)])
def test_a_cemetery_halves_the_dice_lost_to_a_local_disaster(scenario, degree, lost):
    face(build(scenario, "4.4", D3="cemetery"), "local-disaster", degree)
    assert next_dice(scenario) == 5 - lost


@pytest.mark.parametrize(("monster", "walls", "rubble"), [("walks", 2, 0), ("swims", 3, 1), ("flies", 3, 1)])
def test_water_and_walls_keep_out_a_monster_that_cannot_pass_them(scenario, monster, walls, rubble):
    grid = scenario.campaign.settlements[ELMFORD].grids[0]
    grid.water, grid.walls = [Side.NORTH], dict.fromkeys([Side.EAST, Side.SOUTH, Side.WEST], "wall-wooden")
    face(scenario, "monster-activity", CRITICAL_FAILURE, WILDS, monster)
    settle_choices(scenario)

    elmford = scenario.campaign.settlements[ELMFORD]
    assert (len(elmford.grids[0].walls), len(elmford.rubble)) == (walls, rubble)


def test_a_monster_with_no_settlement_to_attack_does_no_more_than_on_a_failure(scenario):
    scenario.play(LoseLand(f"4.4, {ELMFORD}"))
    face(scenario, "monster-activity", CRITICAL_FAILURE, WILDS, "flies")

    assert (scenario.kingdom.unrest, scenario.kingdom.ruins["decay"].points) == (1, 4)


def test_a_crop_failure_whose_farmland_is_already_gone_destroys_no_other_site(scenario):
    scenario.describe("4.7", "mine").play(StartEvent("monster-activity", "4.4"))
    scenario.play(StartEvent("crop-failure", FARM))
    resolve(scenario, FAILURE)
    resolve(scenario, CRITICAL_FAILURE)

    assert producing_hexes(scenario.realm) == ["4.7"]


def test_the_undead_spare_the_cemetery(scenario):
    face(build(scenario, "4.4", D3="cemetery"), "undead-uprising", CRITICAL_FAILURE)
    assert [label[:2] for label in sorted(scenario.options())] == ["D1", "D2", "D4", "E1", "E2", "E3", "E4"]


def test_a_structure_defended_from_the_inquisition_stands(scenario):
    face(scenario, "inquisition", CRITICAL_FAILURE)
    assert "Saved: the Houses on E1 in Oakhold" in scenario.answer("Defend", d20=15).explained()
    assert not scenario.campaign.settlements["4.4"].rubble


def test_renaming_its_settlement_does_not_call_off_the_defence_of_a_structure(scenario):
    face(scenario, "inquisition", CRITICAL_FAILURE)
    scenario.play(EditSettlement("Oakhold", name="Elmhold"))
    scenario.answer("Defend the Houses on E1 in Elmhold", d20=2)
    assert scenario.campaign.settlements["4.4"].rubble == ["E1"]


def test_squatters_eat_and_spread_to_the_nearest_empty_lot(scenario):
    face(scenario, "squatters", CRITICAL_FAILURE, about="D4")
    assert total(consumption_parts(scenario.realm, 2)) == 1
    open_next_turn(scenario, d20=5)
    assert [camp.subject.key for camp in scenario.kingdom.events.running] == ["D4", "D3"]


def test_squatters_stop_spreading_once_too_many_events_are_under_way(scenario, monkeypatch):
    monkeypatch.setattr("rules.events.arrival.MAX_SPREADING_EVENTS", 1)
    face(scenario, "squatters", CRITICAL_FAILURE, about="D4")
    open_next_turn(scenario, d20=5)
    assert [camp.subject.key for camp in scenario.kingdom.events.running] == ["D4"]


def test_squatters_allow_only_a_home_on_their_lot_and_leave_when_it_is_built(scenario):
    scenario.kingdom.commodities["lumber"] = 4
    scenario.kingdom.ranks |= dict.fromkeys(Skill, Rank.TRAINED)
    face(scenario, "squatters", SUCCESS, about="E4")
    assert "squatters" in scenario.refuses("build-structure", settlement="Oakhold", choice="general-store", lot="E4")

    scenario.do_at(SUCCESS, "build-structure", settlement="Oakhold", choice="houses", lot="E4")
    scenario.end_turn()
    assert not running(scenario)


@pytest.mark.parametrize("gift", ["monument", "park"])
def test_a_patron_pays_for_one_monument_or_park_next_turn_whatever_the_kingdoms_level_and_ranks(scenario, gift):
    face(scenario, "noblesse-oblige", SUCCESS)
    open_next_turn(scenario)
    scenario.kingdom.rp = 0
    offered = legal_options(scenario.realm, RULER, Order("build-structure", settlement="Oakhold"), "choice")
    assert {option.key for option, _ in offered} == {"monument", "park"}
    assert "is level 3" in scenario.refuses("build-structure", settlement="Elmford", choice=gift)

    scenario.do("build-structure", settlement="Oakhold", choice=gift, dice={"d20": 1})
    assert scenario.campaign.settlements["4.4"].buildings[-1].structure == gift
    assert not scenario.kingdom.events.aftermath


def test_a_pledge_spares_the_check_while_it_is_kept_and_the_demand_ends_when_met(scenario):
    scenario.play(StartEvent("building-demand", about="build houses"))
    scenario.answer("Pledge")
    for degree in (FAILURE, SUCCESS):
        open_next_turn(scenario)
        scenario.kingdom.commodities["lumber"] = 4
        scenario.do_at(degree, "build-structure", settlement="Oakhold", choice="houses")
        scenario.end_turn()
        assert (scenario.campaign.decisions, bool(running(scenario))) == ([], degree is FAILURE)


def test_a_broken_pledge_brings_the_check_back_for_good(scenario):
    scenario.play(StartEvent("building-demand", about="demolish shrine"))
    scenario.answer("Pledge")
    open_next_turn(scenario)
    assert "The pledge is broken" in text_in(scenario.end_turn())
    assert scenario.options() == ["Resolve"]


@pytest.mark.parametrize(
    ("demand", "activity", "order"),
    [
        ("demolish houses", "build-structure", {"choice": "houses"}),
        ("build houses", "demolish", {"lot": "E1"}),
    ],
)
def test_doing_the_opposite_of_a_demand_does_not_keep_the_pledge(scenario, demand, activity, order):
    scenario.play(StartEvent("building-demand", about=demand))
    scenario.answer("Pledge")
    open_next_turn(scenario)
    scenario.kingdom.commodities["lumber"] = 4
    scenario.do_at(SUCCESS, activity, settlement="Oakhold", **order)
    assert "The pledge is broken" in text_in(scenario.end_turn())


def test_a_pledge_to_demolish_is_kept_lot_by_lot(scenario):
    build(scenario, "4.4", F1_F2="temple").play(StartEvent("building-demand", about="demolish temple"))
    scenario.answer("Pledge")
    open_next_turn(scenario)
    scenario.do_at(SUCCESS, "demolish", settlement="Oakhold", lot="F1")
    assert "the pledge is being kept" in text_in(scenario.end_turn())


def test_a_plague_is_worse_with_no_dump_and_slows_building():
    scenario = a_kingdom()
    scenario.kingdom.commodities["lumber"] = 4
    assert "−4 no Dump (item)" in text_in(face(scenario, "plague", FAILURE))
    assert "−2 Plague (status)" in text_in(scenario.do("build-structure", choice="tenement"))


def test_four_successes_at_provide_care_end_a_plague_and_a_critical_one_counts_twice():
    scenario = an_eventful_kingdom(players=True, scores=dict.fromkeys(Ability, 18))
    face(scenario, "plague", SUCCESS)
    for degree in (CRITICAL_SUCCESS, FAILURE, SUCCESS, SUCCESS):
        assert running(scenario) == ["plague"]
        scenario.do_at(degree, "provide-care", leader="ruler")
        scenario.kingdom.turn.attempts.clear()
    assert running(scenario) == []


def test_a_plague_that_spreads_is_first_rolled_next_turn(scenario):
    face(scenario, "plague", CRITICAL_FAILURE)
    scenario.end_turn()
    assert scenario.campaign.decisions == []
    open_next_turn(scenario)
    scenario.end_turn()
    assert [waiting.scene.source for waiting in scenario.campaign.decisions] == [
        "Plague in Oakhold",
        "Plague in Elmford",
    ]


def test_assurance_can_be_declared_on_an_event(scenario):
    scenario.kingdom.ranks[Skill.SCHOLARSHIP] = Rank.TRAINED
    scenario.kingdom.progress.feats.append(TakenFeat("kingdom-assurance", "scholarship"))
    scenario.play(StartEvent("discovery"))
    assert "Assurance (10) + 3 = 13 vs DC 14" in text_in(scenario.answer("Assurance"))


def test_quick_recovery_helps_only_where_the_check_could_end_the_harm(scenario):
    scenario.kingdom.progress.feats.append(TakenFeat("quick-recovery"))
    assert "+4 Quick Recovery" in text_in(face(scenario, "vandals", SUCCESS))
    assert "Quick Recovery" not in text_in(face(scenario, "cult-activity", SUCCESS))


class TestHireAdventurers:
    @pytest.fixture(autouse=True)
    def _bandits(self, scenario):
        face(scenario, "bandit-activity", SUCCESS)

    def test_a_critical_success_ends_the_event_for_one_die_of_rp(self, scenario):
        result = scenario.do_at(CRITICAL_SUCCESS, "hire-adventurers", RULER, dice={"d4": 3})
        assert (dc_of(result), scenario.kingdom.rp, running(scenario), scenario.kingdom.xp) == (15, 17, [], 30)
        scenario.kingdom.turn.attempts.clear()
        assert "none is under way" in scenario.refuses("hire-adventurers", RULER)

    def test_a_success_helps_with_that_event_in_the_coming_event_phase(self, scenario):
        open_next_turn(scenario)
        scenario.do_at(SUCCESS, "hire-adventurers", RULER)
        scenario.end_turn(d20=20, d100=23)
        assert "Hire Adventurers" not in text_in(scenario.answer("Resolve"))
        assert "+2 Hire Adventurers" in text_in(resolve(scenario, SUCCESS))

    def test_a_failure_doubles_the_fee(self, scenario):
        scenario.do_at(FAILURE, "hire-adventurers", RULER)
        open_next_turn(scenario)
        assert "(2d4 = 2)" in text_in(scenario.do("hire-adventurers", RULER))

    def test_a_critical_failure_bars_it_for_that_event_only(self, scenario):
        scenario.do_at(CRITICAL_FAILURE, "hire-adventurers", RULER)
        open_next_turn(scenario)
        face(scenario, "vandals", FAILURE)
        assert "for good" in scenario.refuses("hire-adventurers", RULER, event="bandit activity")
        assert "Vandals" in scenario.do("hire-adventurers", RULER, event="vandals").report.title

    @pytest.mark.parametrize(("event", "bonus"), [("vandals", 0), ("cult-activity", 4)])
    def test_an_event_known_to_be_in_secondary_territory_is_harder_to_end(self, scenario, event, bonus):
        scenario.hold("8.8").settle("8.8", "Farwater").play(StartEvent(event, "8.8"))

        assert rolled(scenario.do("hire-adventurers", RULER, event=event)).bonus == bonus

    def test_it_cannot_end_an_event_that_is_not_continuous(self, scenario):
        scenario.play(StartEvent("discovery"))
        assert "only a continuous event, not Discovery" in scenario.refuses(
            "hire-adventurers", RULER, event="discovery"
        )


@pytest.mark.parametrize(("degree", "rerolled"), [(FAILURE, True), (CRITICAL_FAILURE, False)])
def test_an_inquisition_that_names_its_target_offers_no_reroll(scenario, degree, rerolled):
    scenario.kingdom.fame = 1
    assert bool(face(scenario, "inquisition", degree).report.offers) == rerolled


def test_a_second_aside_shares_the_brackets_of_the_first(scenario):
    assert (
        "Unrest 0 → 2: Public Scandal (failure; 1d4 = 2)" in face(scenario, "public-scandal", FAILURE, d4=2).explained()
    )

    scenario.describe(WILDS, name="Old Oak")
    arrival = scenario.play(StartEvent("monster-activity", WILDS, "swims"))
    assert arrival.report.changes[0].what == "Monster Activity in Old Oak (4.9; it swims)"


@pytest.mark.parametrize("source", ["Good news :)", "News (good) :)"])
def test_a_bracket_that_closes_nothing_stays_as_it_was_typed(scenario, source):
    scenario.play(ImposeModifier(1, "trade", why=source))
    scenario.kingdom.rp = 20
    assert f"+1 {source} (circumstance)" in text_in(scenario.do("purchase-commodities", RULER, choice="ore"))


def test_a_modifiers_type_and_a_flat_checks_die_share_their_reasons_brackets(scenario):
    face(scenario, "bandit-activity", CRITICAL_SUCCESS)
    open_next_turn(scenario)
    scenario.kingdom.rp = 20
    traded = scenario.do("purchase-commodities", RULER, choice="ore")
    assert "+1 Bandit Activity (critical success; circumstance)" in text_in(traded)
    assert "Noblesse Oblige (critical failure; d20 = 10 vs DC 11)" in text_in(
        face(scenario, "noblesse-oblige", CRITICAL_FAILURE)
    )
