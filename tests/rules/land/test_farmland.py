import pytest

from rules.base.terms import Degree
from rules.core.game import Game
from rules.engine.apply_effects import apply_delayed
from rules.play import THE_GM
from tests.support.kingdoms import a_kingdom, fixed_dice
from tests.support.land import features_in, rolled, said


def farm(game, degree=Degree.SUCCESS):
    return game.do_at(degree, "establish-farmland", hex="4.5")


@pytest.mark.parametrize(("terrain", "dc", "cost"), [("plains", 14, 1), ("hills", 19, 2), ("plains/forest", 14, 1)])
def test_the_main_terrain_sets_the_dc_and_the_cost(terrain, dc, cost):
    game = a_kingdom("4.5").describe("4.5", terrain=terrain)

    assert (rolled(farm(game)).dc, game.kingdom.rp) == (dc, 20 - cost)


@pytest.mark.parametrize("terrain", ["forest", "swamp", "mountains", "water", "forest/plains"])
def test_farmland_needs_plains_or_hills(terrain):
    game = a_kingdom("4.5").describe("4.5", terrain=terrain)

    assert "mostly plains or hills" in game.refuses("establish-farmland", hex="4.5")


def test_farmland_is_refused_outside_influence_until_a_road_carries_it_there():
    game = a_kingdom("4.5..4.6")
    assert "4.6 is outside it" in game.refuses("establish-farmland", hex="4.6")

    game.describe("4.5..4.6", "road").do_at(Degree.SUCCESS, "establish-farmland", hex="4.6")
    assert features_in(game, "4.6") == ["road", "farmland"]


@pytest.mark.parametrize(
    ("first", "offered"), [("plains", ["4.4 · Oakhold", "5.4"]), ("hills", ["4.4 · Oakhold", "5.4", "3.4"])]
)
def test_a_critical_success_farms_an_adjacent_influenced_hex_of_no_harder_ground(first, offered):
    game = a_kingdom("4.5..4.6, 3.4, 5.4").describe("4.5", terrain=first).describe("3.4", terrain="hills")
    farm(game, Degree.CRITICAL_SUCCESS)
    assert sorted(game.options()) == sorted(offered)

    game.answer("5.4")
    assert features_in(game, "5.4") == features_in(game, "4.5") == ["farmland"]


def test_the_free_farmland_goes_by_default_on_plains_and_last_on_a_resource():
    game = a_kingdom("4.5, 3.4, 5.4").describe("4.5, 3.4", terrain="hills").describe("5.4", "resource:ore")
    farm(game, Degree.CRITICAL_SUCCESS)

    assert game.options() == ["4.4 · Oakhold", "3.4", "5.4"]


def test_a_critical_success_with_nowhere_to_go_says_so():
    assert "No free Farmland" in said(farm(a_kingdom("4.5").describe("4.4", "farmland"), Degree.CRITICAL_SUCCESS))


def test_a_critical_failure_opens_the_next_two_event_phases_with_a_dc_6_flat_check():
    game = a_kingdom("4.5")
    farm(game, Degree.CRITICAL_FAILURE)
    checks = []
    for _ in range(3):
        game.kingdom.events.misses = 0
        checks.append(said(game.end_turn(d20=6)).count("vs DC 6)"))
        game.next_turn()

    assert checks == [1, 1, 0]


def test_failing_that_check_brings_a_crop_failure_on_the_hex_and_its_neighbours():
    scenario = a_kingdom("4.5..4.7")
    farm(scenario, Degree.CRITICAL_FAILURE)
    game = Game(scenario.campaign, fixed_dice(d20=5), THE_GM)
    apply_delayed(game, "event-phase")

    assert [(event.event, event.hexes) for event in game.kingdom.events.queued] == [
        ("crop-failure", ("4.5", "4.6", "4.4"))
    ]
