import pytest
from msgspec.structs import replace

from rules.base.terms import Commodity, Degree
from rules.gm.hexes import Annex, LoseLand
from tests.support.kingdoms import RULER, a_kingdom
from tests.support.land import features_in
from tests.support.settlements import layout
from tests.support.variants import switched_on

S = Degree.SUCCESS


def a_fort(claimed="4.5", **fields):
    game = switched_on(a_kingdom(claimed, players=True, **fields), "forts_are_refuges")
    game.do_at(S, "fortify-hex", hex="4.5")
    return game


def settled(game):
    game.kingdom.commodities = dict.fromkeys(Commodity, 4)
    game.campaign.hexes["4.5"] = replace(game.campaign.hexes["4.5"], prepared=True)
    game.do_at(S, "establish-settlement", hex="4.5", name="Elmford")
    return game


def test_a_fort_is_a_refuge_that_gives_no_reward_even_on_a_later_claim():
    game = a_fort()
    assert features_in(game, "4.5") == ["fort", "refuge"]

    game.play(LoseLand("4.5"))
    game.play(Annex("4.5"))

    assert (game.kingdom.modifiers, "refuge" in game.kingdom.progress.milestones) == ([], False)


def test_a_forts_refuge_is_cleared_with_it():
    game = a_fort()
    game.do_at(S, "clear-hex", hex="4.5", choice="fort")
    assert features_in(game, "4.5") == []


@pytest.mark.parametrize(("claimed", "rp", "stone"), [("4.5", 2, 3), ("3.3..5.6", 0, 4)])
def test_the_gm_may_turn_a_settled_refuge_into_a_structure_free_or_cheaper_by_the_resource_die(claimed, rp, stone):
    game = settled(a_fort(claimed, level=3))
    before = game.kingdom.rp
    assert (game.options()[:2], game.campaign.decisions[-1].who) == (["Leave it in the hex", "Barracks"], "gm")

    game.answer("Barracks")
    game.answer("E1", RULER)

    stock = game.kingdom.commodities
    assert (before - game.kingdom.rp, stock[Commodity.LUMBER], stock[Commodity.STONE]) == (rp, 4, stone)
    assert (layout(game, "4.5"), features_in(game, "4.5")) == ({"E1": "barracks"}, ["fort"])


def xp_from(game, activity, hex_id, **order):
    before = game.kingdom.xp
    game.do_at(S, activity, hex=hex_id, **order)
    game.kingdom.turn.attempts.clear()
    game.kingdom.rp = 20
    return game.kingdom.xp - before


@pytest.mark.parametrize(("pace", "expected"), [("published", [0, 0]), ("brisk", [20, 10])])
@pytest.mark.parametrize("kind", ["farmland", "lumber-camp", "mine", "quarry"])
def test_the_first_improvement_of_a_kind_earns_its_milestone_and_each_later_one_10_xp(kind, pace, expected):
    game = a_kingdom("4.3..4.5").house_rules(f'settings.pace = "{pace}"').describe("4.3, 4.5", terrain="hills/forest")
    activity, order = ("establish-farmland", {}) if kind == "farmland" else ("establish-work-site", {"choice": kind})
    assert [xp_from(game, activity, hex_id, **order) for hex_id in ("4.3", "4.5")] == expected


def test_a_later_road_earns_5_xp_with_its_bridge_and_rebuilding_earns_nothing():
    game = a_kingdom("4.3..4.5").house_rules('settings.pace = "brisk"').describe("4.5", "river")
    assert [xp_from(game, "build-roads", hex_id) for hex_id in ("4.3", "4.5")] == [20, 5]

    xp_from(game, "clear-hex", "4.5", choice="road")
    assert xp_from(game, "build-roads", "4.5") == 0


def test_an_improvement_earns_xp_once_for_each_hex_and_kind():
    game = a_kingdom("4.3..4.5").house_rules('settings.pace = "brisk"').describe("4.3, 4.5", terrain="hills")
    xp_from(game, "establish-work-site", "4.3", choice="mine")
    earned = []
    for kind in ("mine", "quarry", "mine", "quarry"):
        game.next_turn()
        game.kingdom.rp = 20
        earned.append(xp_from(game, "establish-work-site", "4.5", choice=kind))
        xp_from(game, "clear-hex", "4.5", choice=kind)
    assert earned == [10, 20, 0, 0]


@pytest.mark.parametrize(("activity", "xp"), [("establish-farmland", 20 + 10), ("build-roads", 20 + 5)])
def test_the_free_improvement_of_a_critical_success_earns_xp_as_a_later_one(activity, xp):
    game = a_kingdom("4.4..4.5").house_rules('settings.pace = "brisk"')
    before = game.kingdom.xp
    game.do_at(Degree.CRITICAL_SUCCESS, activity, hex="4.5")
    assert game.kingdom.xp - before == xp


@pytest.mark.parametrize(("activity", "xp"), [("establish-farmland", 7), ("build-roads", 3)])
def test_a_tables_own_xp_for_later_improvements_needs_no_milestone(activity, xp):
    game = a_kingdom("4.3..4.5").house_rules("settings.improvement_xp = 7\nsettings.road_xp = 3")
    assert [xp_from(game, activity, hex_id) for hex_id in ("4.3", "4.5")] == [0, xp]
