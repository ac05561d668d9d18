import pytest

from rules.base.refusal import NeedsConfirmation
from rules.base.terms import Commodity, Degree, Skill
from tests.support.kingdoms import a_kingdom
from tests.support.land import features_in, rolled


def clear(game, mode="", degree=Degree.SUCCESS):
    return game.do_at(degree, "clear-hex", hex="4.5", choice=mode)


@pytest.mark.parametrize(("degree", "rp", "unrest"), list(zip(Degree, (16, 16, 16, 18), (1, 0, 0, 0), strict=True)))
@pytest.mark.parametrize("mode", ["prepare", "remove"])
def test_each_degree_of_preparing_a_site_and_of_removing_an_improvement(mode, degree, rp, unrest):
    game, cleared = a_kingdom("4.5").describe("4.5", "ruins:temple", "forest"), degree >= Degree.SUCCESS

    assert rolled(clear(game, mode, degree)).skill is Skill.ENGINEERING
    assert (game.campaign.hexes["4.5"].prepared, game.kingdom.rp, game.kingdom.unrest) == (cleared, rp, unrest)
    assert features_in(game, "4.5") == ([] if cleared and mode == "remove" else ["ruins (Temple)"])
    assert game.kingdom.commodities[Commodity.LUXURIES] == 0


@pytest.mark.parametrize(("degree", "luxuries", "unrest"), list(zip(Degree, (0, 0, 0, 2), (1, 0, 0, 0), strict=True)))
def test_each_degree_of_driving_out_danger(degree, luxuries, unrest):
    game = a_kingdom().describe("4.5", hostile=True)

    assert rolled(clear(game, degree=degree)).skill is Skill.EXPLORATION
    assert game.campaign.hexes["4.5"].hostile == (degree < Degree.SUCCESS)
    assert (game.kingdom.commodities[Commodity.LUXURIES], game.kingdom.unrest) == (luxuries, unrest)
    assert (game.kingdom.rp, game.campaign.hexes["4.5"].prepared) == (20, False)


def test_hazards_leave_no_spoils():
    game = a_kingdom().describe("4.5", hostile=True, hazards_only=True)
    clear(game, degree=Degree.CRITICAL_SUCCESS)

    assert game.kingdom.commodities[Commodity.LUXURIES] == 0


@pytest.mark.parametrize(("level", "dc"), [(0, 14), (5, 20), (25, 50), (None, 15)])
def test_danger_is_rolled_against_its_level_or_else_the_kingdoms(level, dc):
    game = a_kingdom("4.5").describe("4.5", hostile=True, danger_level=level)

    assert rolled(game.do("clear-hex", hex="4.5")).dc == dc


@pytest.mark.parametrize(("mode", "dc"), [("prepare", 16), ("remove", 16), ("danger", 17)])
def test_the_dc_is_2_higher_outside_the_kingdom(mode, dc):
    assert rolled(clear(a_kingdom().describe("4.5", "farmland", hostile=True), mode)).dc == dc


@pytest.mark.parametrize(
    ("mode", "left"),
    [("remove", ["road", "fort"]), ("road", ["farmland", "fort"]), ("remove fort", ["road", "farmland"])],
)
def test_one_feature_is_removed_the_major_one_unless_another_is_named(mode, left):
    game = a_kingdom("4.5").describe("4.5", "road, farmland, fort")
    clear(game, mode)

    assert features_in(game, "4.5") == left


@pytest.mark.parametrize("mode", ["", "remove", "farmland"])
def test_removing_a_feature_asks_first_and_names_it(mode):
    game = a_kingdom().describe("4.4", "farmland")

    with pytest.raises(NeedsConfirmation, match=r"remove the farmland from Oakhold \(4.4\)"):
        game.do("clear-hex", hex="4.4", choice=mode, confirm=False)


def test_removing_a_road_says_where_influence_is_lost():
    game = a_kingdom("4.5..4.6").describe("4.5..4.6", "road")

    assert "Influence shrinks: it no longer reaches 4.6" in clear(game, "road").explained()


@pytest.mark.parametrize(
    ("hex_fields", "mode", "cause"),
    [
        ({"features": "lake"}, "lake", "can't remove the lake"),
        ({"features": "lake"}, "remove", "There you can prepare a settlement site"),
        ({"terrain": "water"}, "lake", "can't remove the lake"),
        ({"features": "landmark"}, "landmark", "isn't something to clear"),
        ({"secret": "ruins:temple"}, "ruins", "There you can prepare a settlement site."),
        ({"prepared": True}, "", "It is ready for `/settlement found`"),
        ({"explored": False}, "", "isn't explored"),
    ],
)
def test_what_cannot_be_cleared_is_refused(hex_fields, mode, cause):
    assert cause in a_kingdom().describe("4.5", **hex_fields).refuses("clear-hex", hex="4.5", choice=mode)
