import pytest

from rules.base.terms import Degree, SettlementType, Side
from rules.derived.settlement_figures import count_working, settlement_level
from rules.founding.new_kingdom import FoundQuickly
from rules.gm.hexes import LoseLand
from rules.model.orders import Order
from rules.model.settlements import Condition
from rules.orders.legal_options import legal_plans
from tests.support.kingdoms import CAPITAL, GM, Scenario
from tests.support.settlements import build, builders, layout

SITE = "4.5"


def cleared(features="", terrain="plains", **fields):
    return builders().describe(SITE, features, terrain, prepared=True, **fields).hold(SITE)


def settle(game, degree=Degree.SUCCESS, **dice):
    game.do_at(degree, "establish-settlement", hex=SITE, name="Newtown", dice=dice)
    return game


def village(game):
    return game.campaign.settlements[SITE]


@pytest.mark.parametrize(("degree", "price"), [(Degree.CRITICAL_SUCCESS, 2), (Degree.SUCCESS, 6), (Degree.FAILURE, 12)])
def test_the_degree_sets_the_price_of_an_empty_village_with_land_borders(degree, price):
    game = settle(cleared(), degree, d6=2)

    assert game.kingdom.rp == 99 - price
    assert (village(game).type, village(game).grids[0].water) == (SettlementType.VILLAGE, [])
    assert (settlement_level(game.realm, village(game)), game.campaign.decisions) == (0, [])


def test_a_critical_failure_founds_nothing_and_costs_nothing():
    game = settle(cleared(), Degree.CRITICAL_FAILURE)

    assert (SITE in game.campaign.settlements, game.kingdom.rp) == (False, 99)


def test_a_price_that_cant_be_paid_makes_a_critical_failure():
    game = cleared()
    game.kingdom.rp = 5
    settle(game, d6=2)

    assert (SITE in game.campaign.settlements, game.kingdom.rp) == (False, 5)


@pytest.mark.parametrize(
    ("hex_id", "name", "reason"),
    [
        (CAPITAL, "Newtown", "A hex holds one settlement"),
        ("0.0", "Newtown", "needs a claimed hex"),
        ("4.3", "Newtown", "`/hex clear` first"),
        ("5.4", "Newtown", "open water"),
        ("5.3", "Newtown", "isn't safe"),
        (SITE, "OAK hold", "already a settlement called Oakhold"),
        (SITE, "4.20", "reads as a hex's number"),
        (SITE, "x" * 51, "Shorten it"),
    ],
)
def test_a_bad_site_or_name_is_refused(hex_id, name, reason):
    game = cleared().describe("5.4", terrain="water").describe("5.3", hostile=True).hold("4.3 5.3 5.4")

    assert reason in game.refuses("establish-settlement", hex=hex_id, name=name)


def test_a_hidden_freeholds_name_gives_nothing_away():
    game = cleared().describe("9.9", explored=False).settle("9.9", "Newtown", freehold=True)

    assert village(settle(game)).name == "Newtown"


def test_names_are_offered_to_those_who_dont_type():
    plans = legal_plans(cleared(name="Old Oak").realm, GM, Order("establish-settlement"))

    assert [plan.target for plan in plans][:2] == ["Old Oak in 4.5", "Newtown in 4.5"]


def test_a_landless_kingdom_settles_without_clearing_even_in_anarchy():
    game = builders(5)
    game.play(LoseLand(CAPITAL))
    game.hold(SITE).kingdom.unrest = 20
    game.do("establish-settlement", hex=SITE, name="Last Hope", dice={"d20": 19})

    assert (game.kingdom.capital, game.kingdom.deadline) == (SITE, None)


@pytest.mark.parametrize(("features", "terrain"), [("river", "plains"), ("lake", "hills"), ("", "forest/swamp")])
def test_a_river_lake_or_swamp_allows_up_to_two_water_borders(features, terrain):
    game = settle(cleared(features, terrain))
    assert (game.options()[0], len(game.options())) == ("No water borders", 11)

    game.answer("North and west")
    assert (village(game).grids[0].water, game.campaign.decisions) == ([Side.NORTH, Side.WEST], [])


def test_the_gm_sets_how_many_water_borders_a_hex_allows():
    assert not settle(cleared("river", water_borders=0)).campaign.decisions

    said = settle(cleared("lake", water_borders=4)).answer("North, east, south and west").explained()
    assert "Newtown is cut off: it has water all round, and no bridge or dock" in said


@pytest.mark.parametrize("crossing", ["river, bridge", "river, ford", "lake, bridge"])
def test_a_hexs_bridge_or_ford_over_any_water_can_start_on_one_water_border(crossing):
    game = settle(cleared(crossing))
    game.answer("East and south")
    assert game.options() == ["East", "South", "No bridge"]

    game.answer("South")
    assert village(game).grids[0].bridges == [Side.SOUTH]


@pytest.mark.parametrize(("feature", "condition"), [("ruins", Condition.RUINED), ("structure", Condition.WORKING)])
def test_ruins_or_a_structure_taken_in_replace_the_feature_free_and_for_no_xp(feature, condition):
    game = settle(cleared(f"{feature}:temple"))
    before = game.kingdom.rp, game.kingdom.xp, game.kingdom.fame
    game.answer("Take it in")
    assert len(game.options()) == 9
    game.answer("Block C")

    assert (layout(game, SITE), village(game).buildings[0].condition) == ({"C1+C2": "temple"}, condition)
    assert count_working(game.realm, village(game), "temple") == (feature == "structure")
    assert (game.kingdom.rp, game.kingdom.xp, game.kingdom.fame) == before
    assert not game.campaign.hexes[SITE].features


def test_ruins_left_out_stay_in_the_hex():
    game = settle(cleared("ruins:temple"))
    game.answer("Leave it")

    assert (layout(game, SITE), len(game.campaign.hexes[SITE].features)) == ({}, 1)


def test_what_is_taken_in_late_joins_the_villages_own_block():
    game = settle(cleared("structure:shrine"))
    build(game, "houses", "G1", settlement=SITE)
    game.answer("Take it in")

    assert layout(game, SITE) == {"G1": "houses", "G2": "shrine"}


def test_a_ruined_wall_is_rebuilt_once_at_half_cost():
    game = settle(cleared("ruins:wooden wall"))
    game.answer("Take it in")
    before = game.kingdom.rp
    build(game, "wooden wall", "east", settlement=SITE)

    assert (before - game.kingdom.rp, village(game).ruined_infrastructure) == (1, [])
    assert village(game).grids[0].walls == {Side.EAST: "wooden-wall"}


def test_the_capital_gets_the_same_choices():
    game = Scenario().describe(SITE, "river, bridge, structure:shrine")
    game.play(FoundQuickly("Greenmarch", SITE, "Oakhold"))
    for answer in ("Take it in", "Block E", "North", "North"):
        game.answer(answer)

    assert (layout(game, SITE), village(game).grids[0].bridges) == ({"E1": "shrine"}, [Side.NORTH])
