import pytest

from rules.base.terms import Commodity, Role, Ruin
from rules.gm.hexes import LoseLand
from rules.gm.stats import SetStat
from rules.model.effects import Gain
from rules.model.modifiers import Modifier, ModifierType
from rules.model.progress import TakenFeat
from rules.model.scenes import Scene
from rules.model.turn import Delayed, Phase
from rules.turn.forecast import forecast
from rules.turn.start_turn import StartTurn
from rules.upkeep.consumption import HoldFoodBack
from tests.support.kingdoms import a_kingdom
from tests.support.land import buildings, said


def before_turn(number=2, claimed="4.4", *, food=1, **fields):
    """Between turns, with no RP and enough Food for its village."""
    game = a_kingdom(claimed, turn=number - 1, rp=0, **fields)
    game.kingdom.turn.phase = Phase.OVER
    game.kingdom.commodities[Commodity.FOOD] = food
    return game


def upkeep(game, **dice):
    return game.play(StartTurn(), **dice)


def food(game):
    return game.kingdom.commodities[Commodity.FOOD]


def ruin(game):
    return sum(track.points for track in game.kingdom.ruins.values())


def test_upkeep_shows_each_line():
    game = before_turn(claimed="4.5, 4.7..4.8", food=2).describe("4.5", "farmland")
    game.describe("4.7", "mine, resource:ore").describe("4.8", "mine")
    game.settle("4.4", "Oakhold", type="town", buildings=buildings("shrine"))
    del game.kingdom.leaders[Role.RULER]

    assert upkeep(game, d4=2).explained() == [
        "Fame 0 → 1: a new turn",
        "Unrest 0 → 1: secondary territory in 4.7 and 4.8",
        "Unrest 1 → 3: the Ruler's role is vacant (1d4 = 2)",
        "Unrest 3 → 4: Oakhold is Overcrowded",
        "RP 0 → 10: Resource Dice (5d4 = 10)",
        "Ore 0 → 3: 2 mines, +1 for a Resource",
        "Consumption 2: 2 for Oakhold",
        "Food 2 → 1: 1 grown on Farmland, 2 paid for Consumption",
    ]


def test_the_first_turn_has_no_unrest_step_and_no_consumption():
    game = before_turn(1, "4.5", unrest=12).settle("4.4", "Oakhold", buildings=buildings("shrine"))
    del game.kingdom.leaders[Role.RULER]

    assert upkeep(game).explained() == ["Fame 0 → 1: a new turn", "RP 0 → 5: Resource Dice (5d4 = 5)"]


def test_an_upkeep_runs_once():
    game = before_turn()
    game.play(StartTurn())

    assert "already open" in game.refusal(StartTurn())


class TestUnrest:
    def test_each_overcrowded_settlement_of_the_kingdom_and_a_war_add_1(self):
        game = before_turn(claimed="4.5..4.7", food=3)
        for hex_id, name in (("4.4", "Oakhold"), ("4.5", "Millbrook"), ("4.6", "Fenwick")):
            game.settle(hex_id, name, buildings=buildings("shrine"), freehold=name == "Fenwick")
        game.settle("4.7", "Roomy", buildings=buildings("shrine", "houses")).kingdom.affairs.at_war = True

        assert (
            "Unrest 0 → 3: Oakhold is Overcrowded, Millbrook is Overcrowded and the kingdom is at war"
            in upkeep(game).explained()
        )

    def test_unrest_9_costs_nothing_more(self):
        game = before_turn(claimed="4.5", unrest=9)

        assert (upkeep(game, d20=1).asked, ruin(game), len(game.kingdom.claimed)) == ([], 0, 2)

    def test_unrest_that_reaches_10_in_this_upkeep_adds_1d10_ruin_that_the_players_share_out(self):
        game = before_turn(claimed="4.6", unrest=9)
        upkeep(game, d10=7, d20=11)
        game.answer("Crime: 1")
        game.answer("Decay: all 6")

        assert [game.kingdom.ruins[track].points for track in (Ruin.CRIME, Ruin.DECAY)] == [1, 6]
        assert (game.campaign.decisions, len(game.kingdom.claimed)) == ([], 2)

    def test_a_failed_dc_11_flat_check_loses_the_hex_that_the_players_pick_before_it_yields(self):
        game = before_turn(claimed="4.3, 4.5..4.6", unrest=10).describe("4.3", "mine")
        upkeep(game, d20=10)
        assert game.options() == ["4.6", "4.3", "4.5", "4.4 · Oakhold"]
        assert "First pick the hex" in game.refuses("harvest-crops")

        assert "Size 4 → 3: 4.3 lost to Unrest" in game.answer("4.3").explained()
        assert (game.kingdom.commodities[Commodity.ORE], food(game)) == (0, 0)
        assert game.do("harvest-crops").report.title == "Harvest Crops"

    def test_the_resource_die_is_that_of_the_size_after_the_loss(self):
        assert "(5d4 = 5)" in said(upkeep(before_turn(claimed="4.0..4.9", unrest=10), d20=10))

    def test_left_unpicked_the_hex_is_the_one_least_missed_and_the_kingdom_is_still_fed(self):
        game = before_turn(claimed="4.5..4.6", unrest=10)
        upkeep(game, d20=10)
        game.end_turn()

        assert (list(game.kingdom.claimed), food(game), ruin(game)) == (["4.4", "4.5"], 0, 1)

    def test_the_kingdom_is_still_fed_if_the_gm_takes_all_its_land_before_the_pick(self):
        game = before_turn(claimed="4.5", unrest=10)
        upkeep(game, d20=10)
        game.play(LoseLand("4.4..4.5"))
        game.answer("None is left")

        assert "claim a hex" in game.do("claim-hex", hex="4.5", dice={"d20": 2}).report.warning

    def test_unrest_can_take_the_last_hex(self):
        game = before_turn(unrest=10)

        assert "by the end of turn 3" in upkeep(game, d20=10).report.warning
        assert game.campaign.settlements["4.4"].freehold

    def test_unrest_20_is_anarchy_and_upkeep_still_runs(self):
        game = before_turn(claimed="4.6", unrest=19)

        assert "Anarchy: only Quell Unrest is allowed" in said(upkeep(game, d20=11))
        assert (game.kingdom.rp, food(game)) == (5, 0)
        assert "anarchy" in game.refuses("harvest-crops")
        assert "Anarchy goes on" in said(upkeep(before_turn(unrest=20), d20=11))


class TestARiseToTenThatCanBeAnswered:
    @pytest.fixture
    def game(self):
        """Its secondary territory takes Unrest from 9 to 10."""
        game = before_turn(claimed="4.6", unrest=9)
        game.kingdom.progress.feats.append(TakenFeat("crush-dissent"))
        return game

    def test_crushing_it_spares_the_ruin_and_the_hex(self, game):
        upkeep(game, d20=1)
        assert "First fight the rise in Unrest" in game.refuses("harvest-crops")

        game.answer("Crush Dissent", d20=[19, 1])
        assert (game.kingdom.unrest, ruin(game), len(game.kingdom.claimed)) == (9, 0, 2)
        assert (game.kingdom.rp, food(game), game.campaign.decisions) == (5, 0, [])

    @pytest.mark.parametrize("answer", ["Let it stand", "Crush Dissent"])
    def test_if_it_stands_the_rest_of_upkeep_follows_once(self, game, answer):
        upkeep(game)
        game.answer(answer, d20=11, d10=4)
        game.answer("Crime: all 4")

        assert (game.kingdom.unrest, ruin(game), game.kingdom.rp, food(game)) == (10, 4, 5, 0)

    def test_a_gain_that_is_doubled_to_10_brings_the_ruin(self, game):
        game.kingdom.unrest = 8
        upkeep(game)
        game.answer("Crush Dissent", d20=[1, 11], d10=4)
        game.answer("Crime: all 4")

        assert (game.kingdom.unrest, ruin(game), game.kingdom.rp) == (10, 4, 5)

    def test_a_turn_that_ends_first_still_has_its_upkeep(self, game):
        upkeep(game)
        game.end_turn()

        assert (ruin(game), list(game.kingdom.claimed), game.kingdom.xp, food(game)) == (1, ["4.4"], 5, 0)

    def test_upkeep_goes_on_when_the_gm_lowers_unrest(self, game):
        upkeep(game)
        game.play(SetStat("unrest", 3))

        assert (ruin(game), game.kingdom.rp) == (0, 5)

    @pytest.mark.parametrize("unrest", [7, 10])
    def test_nothing_waits_on_an_answer_that_leaves_unrest_on_the_same_side_of_10(self, game, unrest):
        game.kingdom.unrest = unrest
        upkeep(game, d20=11)

        assert game.kingdom.rp == 5

    def test_the_forecast_goes_on_past_the_answer(self, game):
        assert "RP 0 → 5–20" in [line.what for line in forecast(game.realm).upkeep]


class TestResources:
    def test_the_kingdom_rolls_its_level_plus_4_dice(self):
        assert "RP 0 → 33: Resource Dice (11d4 = 33)" in upkeep(before_turn(level=7), d4=3).explained()

    @pytest.mark.parametrize(("extra", "rp"), [(2, 7), (-2, 3), (-9, 0)])
    def test_carried_over_dice_last_one_roll_and_never_make_it_negative(self, extra, rp):
        game = before_turn(food=2, modifiers=[Modifier(ModifierType.DICE, extra, "last turn", (), 2, 2)])
        upkeep(game)
        assert game.kingdom.rp == rp

        game.next_turn()
        assert game.kingdom.rp == 5

    def test_rp_and_fame_owed_from_last_turn_come_on_top(self):
        game = before_turn(delayed=[Delayed("turn-start", 2, (Gain("rp", 3), Gain("fame")), Scene("last turn"))])
        upkeep(game)

        assert (game.kingdom.rp, game.kingdom.fame, game.kingdom.delayed) == (8, 2, [])

    def test_collecting_neither_replaces_nor_fills_the_stock(self):
        game = before_turn()
        game.kingdom.commodities[Commodity.ORE] = 1
        upkeep(game)

        assert {commodity: held for commodity, held in game.kingdom.commodities.items() if held} == {Commodity.ORE: 1}

    def test_a_yield_past_storage_is_lost_and_the_report_says_so(self):
        game = before_turn(claimed="4.5..4.6").describe("4.5..4.6", "quarry")
        game.kingdom.commodities[Commodity.STONE] = 3

        assert "Stone 3 → 4: 2 quarries; 1 lost, as storage holds 4" in upkeep(game).explained()

    def test_farmland_yields_1_food_outside_influence_too_and_does_not_lower_consumption(self):
        result = upkeep(before_turn(claimed="4.5..4.8", food=0).describe("4.7..4.8", "farmland"))

        assert result.explained()[-2:] == [
            "Consumption 1: 1 for Oakhold",
            "Food 0 → 1: 2 grown on Farmland, 1 paid for Consumption",
        ]


class TestConsumption:
    def test_food_grown_and_food_eaten_are_both_shown_when_they_cancel_out(self):
        game = before_turn(claimed="4.5", food=0).describe("4.4..4.5", "farmland").settle("4.5", "Millbrook")
        result = upkeep(game)

        assert result.explained()[-2:] == [
            "Consumption 2: 1 for Oakhold and +1 for Millbrook",
            "Food stays 0: 2 grown on Farmland, 2 paid for Consumption",
        ]
        assert (result.asked, game.kingdom.unrest) == ([], 0)

    def test_the_harvest_pays_before_storage_caps_it(self):
        game = before_turn(claimed="4.5", food=4).describe("4.4..4.5", "farmland").settle("4.4", "Oakhold", type="town")
        upkeep(game)

        assert food(game) == 4

    @pytest.mark.parametrize(("way", "rp", "unrest"), [("Pay 15 RP", 5, 0), ("Take 1d4 Unrest", 20, 2)])
    def test_a_shortfall_costs_5_rp_a_point_or_one_1d4_unrest(self, way, rp, unrest):
        game = before_turn().settle("4.4", "Oakhold", type="city")
        upkeep(game, d4=4)
        assert game.options()[:2] == ["Pay 15 RP", "Take 1d4 Unrest"]

        game.answer(way, d4=2)
        assert (game.kingdom.rp, game.kingdom.unrest, food(game)) == (rp, unrest, 0)

    def test_without_the_whole_sum_in_rp_it_is_unrest_and_nobody_is_asked(self):
        game = before_turn(food=0).settle("4.4", "Oakhold", type="town")

        assert upkeep(game).explained()[-1] == "Unrest 0 → 1: 2 Consumption unpaid (1d4 = 1)"
        assert (game.kingdom.rp, game.campaign.decisions) == (5, [])

    def test_rp_spent_before_the_choice_cannot_pay_for_it(self):
        game = before_turn(food=0)
        upkeep(game)
        game.do("claim-hex", hex="4.5")

        assert game.options() == ["Take 1d4 Unrest"]

    @pytest.mark.parametrize(("way", "rp", "unrest"), [("Keep 1 Food, pay 5 RP", 0, 0), ("take 1d4 Unrest", 5, 1)])
    def test_the_players_may_hold_food_back_once(self, way, rp, unrest):
        game = before_turn()
        assert [button.label for button in upkeep(game).report.follow_ups] == ["Hold Food back"]
        game.play(HoldFoodBack())
        assert "already open" in game.refusal(HoldFoodBack())

        game.answer(way)
        assert (food(game), game.kingdom.rp, game.kingdom.unrest) == (1, rp, unrest)
        assert "once a turn" in game.refusal(HoldFoodBack())

    def test_food_cannot_be_held_back_after_an_activity(self):
        game = before_turn()
        upkeep(game)
        game.do("harvest-crops")
        assert "before its first activity" in game.refusal(HoldFoodBack())
