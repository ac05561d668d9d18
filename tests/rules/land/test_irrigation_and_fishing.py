import pytest

from rules.base.terms import Commodity, Degree, Rank, Skill
from rules.core.game import Game
from rules.land.irrigation_and_fishing import check_fouled_hexes
from rules.play import THE_GM
from tests.support.kingdoms import a_kingdom, fixed_dice
from tests.support.land import features_in, queued_events


def engineers():
    return a_kingdom("4.5..4.6", ranks={Skill.ENGINEERING: Rank.TRAINED}).describe("4.4", "river")


def irrigate(game, hex_id="4.5", kind="", degree=Degree.SUCCESS):
    return game.do_at(degree, "irrigation", hex=hex_id, choice=kind)


def test_irrigation_needs_training_in_engineering():
    assert "trained in Engineering" in a_kingdom("4.5").describe("4.4", "river").refuses("irrigation", hex="4.5")


def test_it_needs_water_next_door_which_an_irrigated_hex_supplies():
    game = engineers()
    assert "is next to none" in game.refuses("irrigation", hex="4.6")

    irrigate(game, kind="lake")
    irrigate(game, "4.6")
    assert (features_in(game, "4.5"), features_in(game, "4.6")) == (["lake"], ["river"])


def test_water_that_the_players_have_not_found_supplies_nothing():
    game = engineers().describe("4.7", "river", explored=False).describe("3.6", secret="river")

    assert "is next to none" in game.refuses("irrigation", hex="4.6")


def test_a_lake_needs_the_place_of_the_major_feature():
    assert "A river would fit" in engineers().describe("4.5", "farmland").refuses(
        "irrigation", hex="4.5", choice="lake"
    )


def test_a_fouled_hex_can_be_cleansed_from_next_turn_which_brings_no_water():
    game = engineers()
    irrigate(game, degree=Degree.CRITICAL_FAILURE)
    assert "fouled this turn" in game.refuses("irrigation", hex="4.5")

    game.kingdom.turn.number += 1
    irrigate(game, degree=Degree.FAILURE)
    assert game.campaign.hexes["4.5"].fouled_in == 1
    irrigate(game)
    assert (game.campaign.hexes["4.5"].fouled_in, features_in(game, "4.5")) == (None, [])


@pytest.mark.parametrize(
    ("fouled", "d20", "events"),
    [("4.5", 4, ["plague"]), ("4.5", 5, []), ("4.5..4.6", 5, ["plague"]), ("4.5..4.7", 6, []), ("4.7", 1, [])],
)
def test_claimed_fouled_hexes_risk_a_plague_at_dc_4_plus_their_number(fouled, d20, events):
    game = Game(engineers().describe(fouled, fouled_in=1).campaign, fixed_dice(d20=d20), THE_GM)
    check_fouled_hexes(game)

    assert queued_events(game) == events


@pytest.mark.parametrize(
    ("activity", "food", "unrest"),
    [  # from critical failure to critical success, with 1 Food and a d4 of 3
        ("gather-livestock", (0, 1, 2, 4), (0, 0, 0, 0)),
        ("harvest-crops", (0, 1, 2, 4), (0, 0, 0, 0)),
        ("go-fishing", (1, 1, 2, 4), (1, 0, 0, 0)),
    ],
)
@pytest.mark.parametrize("degree", Degree)
def test_each_degree_of_gathering_food(activity, food, unrest, degree):
    game = engineers()
    game.kingdom.commodities[Commodity.FOOD] = 1
    game.do_at(degree, activity, dice={"d4": 3})

    assert (game.kingdom.commodities[Commodity.FOOD], game.kingdom.unrest) == (food[degree], unrest[degree])


@pytest.mark.parametrize("activity", ["gather-livestock", "harvest-crops"])
def test_spoiling_food_that_the_kingdom_lacks_adds_unrest_instead(activity):
    game = a_kingdom()
    game.do_at(Degree.CRITICAL_FAILURE, activity)

    assert game.kingdom.unrest == 1


def test_fishing_needs_water_in_a_claimed_hex():
    assert "needs a river or lake" in a_kingdom().describe("4.5", "lake").refuses("go-fishing")
