import pytest

from rules.base.terms import Commodity, Degree
from rules.core.secrets import report_for_players
from rules.gm.hexes import Annex, LoseLand
from rules.gm.unique_features import InventFeature
from tests.support.kingdoms import RULER, a_kingdom
from tests.support.land import bonus_on, features_in, rolled, said


def springs(**fields):
    return InventFeature("4.5", "Hot Springs", **fields)


def test_its_effects_come_on_joining_in_each_upkeep_and_while_its_hex_is_claimed():
    game = a_kingdom(unrest=3)
    game.play(springs(joining="-1d4 unrest, +2 rp", upkeep="+1 luxuries", bonus="+1 trade, +2 dice, -1 consumption"))
    assert (game.kingdom.unrest, bonus_on(game, "trade")) == (3, -1)

    game.play(Annex("4.5"), d4=3)
    assert (game.kingdom.unrest, game.kingdom.rp, bonus_on(game, "trade"), bonus_on(game, "arts")) == (0, 22, 1, 0)

    upkeep = game.next_turn().explained()
    assert "Resource Dice 7: 5 for level 1 and +2 for Hot Springs" in upkeep
    assert "Luxuries 0 → 1: Hot Springs" in upkeep
    assert "Consumption 0: 1 for Oakhold and −1 for Hot Springs" in upkeep

    game.play(LoseLand("4.5"))
    assert bonus_on(game, "trade") == 0
    assert "Hot Springs" not in said(game.next_turn())


def test_a_bonus_can_name_a_type_and_an_activity():
    game = a_kingdom("4.5")
    game.play(springs(bonus="-2 status penalty to harvest crops checks"))

    assert [(it.type, it.value) for it in rolled(game.do("harvest-crops")).modifiers if it.value] == [("status", -2)]
    assert bonus_on(game, "agriculture") == 0


def test_a_secret_one_does_nothing_and_tells_nobody_until_it_is_revealed_and_then_rewards_once():
    game = a_kingdom("4.5")
    hidden = game.play(springs(secret=True, joining="+2 rp", bonus="+1 trade"))
    assert (report_for_players(hidden.report).changes, game.kingdom.rp, bonus_on(game, "trade")) == ([], 20, 0)

    for secret in (False, True, False):
        game.play(springs(secret=secret))
    assert (game.kingdom.rp, bonus_on(game, "trade")) == (22, 1)


def test_an_edit_keeps_what_it_leaves_out_and_a_dash_empties():
    game = a_kingdom("4.5")
    game.play(springs(text="Warm all year", upkeep="+1 ore", bonus="+1 trade"))
    game.play(InventFeature("4.5", "hot springs", bonus="-"))
    game.next_turn()

    assert [feature.boon.text for feature in game.campaign.hexes["4.5"].features] == ["Warm all year"]
    assert (game.kingdom.commodities[Commodity.ORE], bonus_on(game, "trade")) == (1, 0)


def test_a_major_one_fills_its_hex_until_it_is_cleared():
    game = a_kingdom("4.5")
    game.play(springs(major=True))
    assert "has one: Hot Springs" in game.refuses("establish-farmland", hex="4.5")

    game.do_at(Degree.SUCCESS, "clear-hex", hex="4.5", choice="hot springs")
    assert features_in(game, "4.5") == []


def test_the_gm_removes_one_by_name():
    game = a_kingdom()
    game.play(springs())
    assert "It has Hot Springs" in game.refusal(InventFeature("4.5", "Geyser", remove=True))

    game.play(springs(remove=True))
    assert features_in(game, "4.5") == []


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"joining": "lots of gold"}, "isn't a gain or a loss"),
        ({"upkeep": "+1 gold"}, "no stock or track called"),
        ({"upkeep": "+1000 ore"}, "isn't a gain or a loss"),
        ({"upkeep": ", ".join(["+1 ore"] * 7)}, "6 at most"),
        ({"bonus": "trade"}, "isn't a modifier"),
        ({"bonus": "+1 juggling"}, "no ability, skill or activity called"),
        ({"major": True}, "already has a major feature: farmland"),
    ],
)
def test_a_bad_feature_is_refused(fields, cause):
    assert cause in a_kingdom().describe("4.5", "farmland").refusal(springs(**fields))


def test_a_player_cannot_invent_one():
    assert "Only the GM" in a_kingdom(players=True).refusal(springs(), RULER)
