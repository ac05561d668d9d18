"""What every kind of work on the land shares."""

import pytest

from rules.base.terms import Degree, Rank, Skill
from rules.model.orders import Order
from rules.orders.legal_options import legal_options
from tests.support.kingdoms import GM, a_kingdom
from tests.support.land import features_in, rolled

WORK = {
    "build-roads": ("road", Skill.ENGINEERING),
    "establish-farmland": ("farmland", Skill.AGRICULTURE),
    "establish-work-site": ("mine", Skill.ENGINEERING),
    "fortify-hex": ("fort", Skill.DEFENSE),
    "irrigation": ("river", Skill.ENGINEERING),
}


def a_site(terrain="hills", features=""):
    """4.5 is claimed and beside a river, and Unrest is 1."""
    game = a_kingdom("4.5", unrest=1, ranks={Skill.ENGINEERING: Rank.TRAINED, Skill.AGRICULTURE: Rank.TRAINED})
    return game.describe("4.5", features, terrain).describe("4.6", "river")


def work(game, activity, degree=Degree.SUCCESS):
    return game.do_at(degree, activity, hex="4.5", choice="mine" if activity == "establish-work-site" else "")


@pytest.mark.parametrize(
    ("activity", "rp", "unrest"),
    [  # from critical failure to critical success, in hills
        ("build-roads", (18, 18, 18, 18), (2, 1, 1, 1)),
        ("establish-farmland", (18, 18, 18, 18), (1, 1, 1, 1)),
        ("establish-work-site", (18, 18, 18, 18), (2, 1, 1, 1)),
        ("fortify-hex", (18, 18, 18, 19), (2, 1, 0, 0)),
        ("irrigation", (18, 18, 18, 19), (2, 1, 1, 1)),
    ],
)
@pytest.mark.parametrize("degree", Degree)
def test_each_degree_of_each_kind_of_work(activity, rp, unrest, degree):
    game, (feature, skill) = a_site(), WORK[activity]

    assert rolled(work(game, activity, degree)).skill is skill
    assert features_in(game, "4.5") == ([feature] if degree >= Degree.SUCCESS else [])
    assert (game.kingdom.rp, game.kingdom.unrest) == (rp[degree], unrest[degree])
    assert game.kingdom.fame == (degree is Degree.CRITICAL_SUCCESS)


@pytest.mark.parametrize("activity", ["build-roads", "clear-hex", "establish-work-site", "fortify-hex", "irrigation"])
@pytest.mark.parametrize(
    ("terrain", "cost"),
    [("plains", 1), ("hills", 2), ("forest", 4), ("swamp", 8), ("mountains", 12), ("plains/swamp/hills", 8)],
)
def test_work_costs_rp_by_the_dearest_terrain(activity, terrain, cost):
    game = a_site(terrain, "resource:ore")
    work(game, activity)

    assert game.kingdom.rp == 20 - cost


@pytest.mark.parametrize("activity", WORK)
def test_work_needs_a_claimed_hex(activity):
    assert "needs a claimed hex" in a_site().refuses(activity, hex="4.3", choice="mine")


@pytest.mark.parametrize("activity", WORK)
def test_work_is_not_done_twice_in_a_hex(activity):
    assert "already has" in a_site(features=WORK[activity][0]).refuses(activity, hex="4.5", choice="mine")


def test_work_that_the_kingdom_cannot_pay_for_is_refused():
    game = a_site("mountains")
    game.kingdom.rp = 11

    assert "1 RP short" in game.refuses("build-roads", hex="4.5")


def test_work_draws_on_the_kingdoms_three_region_activities():
    game = a_site()
    for activity in ("build-roads", "fortify-hex", "irrigation"):
        work(game, activity)

    assert "Region activities" in game.refuses("establish-farmland", hex="4.5")


def test_minor_features_share_a_hex_with_each_other_and_with_one_major():
    game = a_site(features="landmark, refuge, resource:ore, river, bridge, road, fort")
    work(game, "establish-work-site")

    assert len(features_in(game, "4.5")) == 8


@pytest.mark.parametrize("major", ["quarry", "ruins:temple", "structure:shrine"])
def test_a_second_major_feature_needs_clear_hex_first(major):
    game = a_site(features=major)
    assert "Remove that first with `/hex clear`" in game.refuses("establish-farmland", hex="4.5")

    game.do_at(Degree.SUCCESS, "clear-hex", hex="4.5", choice="remove")
    work(game, "establish-farmland")
    assert features_in(game, "4.5") == ["farmland"]


@pytest.mark.parametrize("activity", ["establish-farmland", "establish-work-site"])
@pytest.mark.parametrize(
    ("features", "settlement", "rival"),
    [
        ("lake", None, "lake"),
        ("", {"type": "city"}, "the city of Millbrook"),
        ("", {"type": "metropolis"}, "the metropolis of Millbrook"),
        ("ruins:temple", {"freehold": True}, "the freehold of Millbrook"),
    ],
)
def test_a_lake_a_large_settlement_or_a_freehold_fills_its_hex_for_good(activity, features, settlement, rival):
    game = a_site(features=features)
    if settlement:
        game.settle("4.5", "Millbrook", **settlement)

    assert f"has one: {rival}. That can't be cleared" in game.refuses(activity, hex="4.5", choice="mine")


@pytest.mark.parametrize("small", ["village", "town"])
def test_a_small_settlement_shares_its_hex_with_a_major_feature_that_works(small):
    game = a_site().settle("4.5", "Millbrook", type=small)
    work(game, "establish-work-site")

    assert "Ore 0 → 1: 1 mine" in game.next_turn().explained()


@pytest.mark.parametrize("activity", ["build-roads", "fortify-hex"])
def test_open_water_takes_no_road_or_fort(activity):
    assert "open water" in a_site("water").refuses(activity, hex="4.5")


@pytest.mark.parametrize("freehold", [False, True])
def test_a_fort_needs_a_hex_with_no_settlement(freehold):
    assert "no settlement" in a_site().settle("4.5", "Millbrook", freehold=freehold).refuses("fortify-hex", hex="4.5")


def test_only_hexes_that_can_take_the_work_are_offered_and_the_best_come_first():
    game = a_kingdom("4.3, 4.5..4.7").describe("4.5", terrain="hills").describe("4.6", "resource:ore", "mountains")

    def offered(activity):
        return [option.key for option, _ in legal_options(game.realm, GM, Order(activity), "hex")]

    assert offered("establish-farmland") == ["4.4", "4.3", "4.5"]
    assert offered("establish-work-site") == ["4.6", "4.5"]


def test_with_no_rp_only_driving_out_danger_is_offered():
    game = a_kingdom("4.5", rp=0).describe("4.6", hostile=True)

    assert [option.key for option, _ in legal_options(game.realm, GM, Order("clear-hex"), "hex")] == ["4.6"]
    assert "at a price that the kingdom can pay" in game.refuses("build-roads")
