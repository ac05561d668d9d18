"""What becomes of a hex's features when a settlement is founded there, and when it grows into a city."""

import pytest

from rules.base.terms import Commodity, Degree, Rank, SettlementType, Side, Skill
from rules.derived.blocks_and_lots import used_blocks
from rules.derived.settlement_figures import structure_names, working_structures
from rules.gm.hexes import LoseLand
from rules.model.settlements import Building, Condition
from tests.support.kingdoms import a_kingdom
from tests.support.land import features_in


def settle(game):
    game.do_at(Degree.SUCCESS, "establish-settlement", hex="4.5", name="Millbrook")
    return game


def founded_on(features):
    return settle(a_kingdom("4.5").describe("4.5", features, prepared=True))


def millbrook(game):
    return game.campaign.settlements["4.5"]


def grown_into_a_city_on(features):
    """A town of four blocks opens its fifth."""
    homes = [Building("houses", (f"{block}{lot}",)) for block in "ABDE" for lot in "1234"]
    game = a_kingdom("4.5", level=7, ranks={Skill.INDUSTRY: Rank.TRAINED}).describe("4.5", features)
    game.settle("4.5", "Millbrook", type=SettlementType.TOWN, buildings=homes)
    game.kingdom.commodities[Commodity.LUMBER] = 1
    game.do_at(Degree.SUCCESS, "build-structure", settlement="Millbrook", choice="houses", lot="F1")
    return game


def test_a_settlement_founded_by_a_bridge_may_start_with_one_on_a_water_border():
    game = founded_on("river, bridge")
    game.answer("North and east")
    assert game.options() == ["North", "East", "No bridge"]

    game.answer("East")
    assert (millbrook(game).grids[0].bridges, game.campaign.decisions) == ([Side.EAST], [])


def test_without_a_bridge_in_the_hex_it_starts_with_none():
    game = founded_on("river")
    game.answer("North and east")

    assert (millbrook(game).grids[0].bridges, game.campaign.decisions) == ([], [])


def test_a_hex_holds_one_settlement_and_open_water_none():
    game = a_kingdom("4.5").describe("4.5", terrain="water", prepared=True)

    assert "open water" in game.refuses("establish-settlement", hex="4.5", name="Millbrook")
    assert "holds one settlement" in game.refuses("establish-settlement", hex="4.4", name="Millbrook")


@pytest.mark.parametrize(("feature", "working"), [("ruins:temple", []), ("structure:temple", ["Temple"])])
def test_ruins_or_a_structure_taken_in_at_the_founding_fill_their_lots_for_no_cost_or_xp(feature, working):
    game = founded_on(feature)
    before = game.kingdom.rp, game.kingdom.xp
    game.answer("Take it in")
    game.answer("Block E")

    assert [(building.structure, len(building.lots)) for building in millbrook(game).buildings] == [("temple", 2)]
    assert [structure.name for structure in working_structures(game.realm, millbrook(game))] == working
    assert (features_in(game, "4.5"), (game.kingdom.rp, game.kingdom.xp)) == ([], before)


def test_they_may_be_left_in_the_hex():
    game = founded_on("ruins:temple")
    game.answer("Leave it")

    assert (features_in(game, "4.5"), millbrook(game).buildings) == (["ruins (Temple)"], [])


def test_ruins_are_repaired_at_half_of_each_cost_whatever_the_kingdoms_level_and_ranks():
    ruins = Building("temple", ("E1", "E2"), Condition.RUINED)
    game = a_kingdom("4.5").settle("4.5", "Millbrook", buildings=[ruins])
    game.kingdom.commodities |= {Commodity.LUMBER: 3, Commodity.STONE: 4}
    game.do_at(Degree.SUCCESS, "build-structure", settlement="Millbrook", choice="temple")

    assert millbrook(game).buildings == [Building("temple", ("E1", "E2"))]
    assert [game.kingdom.rp, *map(game.kingdom.commodities.get, ("lumber", "stone"))] == [4, 0, 1]


@pytest.mark.parametrize(
    ("feature", "choice", "structure", "condition"),
    [
        ("farmland", "Mill", "mill", Condition.WORKING),
        ("farmland", "Stockyard", "stockyard", Condition.WORKING),
        ("lumber camp", "", "lumberyard", Condition.WORKING),
        ("quarry", "", "stonemason", Condition.WORKING),
        ("mine", "", "foundry", Condition.WORKING),
        ("ruins:temple", "", "temple", Condition.RUINED),
        ("structure:university", "", "university", Condition.WORKING),
    ],
)
def test_a_new_city_turns_the_major_feature_into_a_free_building_in_a_sixth_block(
    feature, choice, structure, condition
):
    game = grown_into_a_city_on(f"road, {feature}")
    before = game.kingdom.rp, game.kingdom.xp
    if choice:
        game.answer(choice)
    game.answer("Block H")
    city = millbrook(game)

    assert (city.type, set(used_blocks(city)), features_in(game, "4.5")) == ("city", set("ABDEFH"), ["road"])
    assert [(it.structure, it.condition) for it in city.buildings if it.lots[0][0] == "H"] == [(structure, condition)]
    assert (game.kingdom.rp, game.kingdom.xp) == before


def test_a_city_grows_beside_a_lake_and_gets_nothing_for_it():
    game = grown_into_a_city_on("lake")

    assert (millbrook(game).type, features_in(game, "4.5"), game.campaign.decisions) == ("city", ["lake"], [])
    assert set(structure_names(game.realm, millbrook(game))) == {"Houses"}


def test_after_size_0_a_settlement_needs_no_clear_hex_even_in_anarchy_and_saves_the_kingdom():
    assert "isn't cleared" in a_kingdom("4.5").refuses("establish-settlement", hex="4.5", name="Millbrook")
    game = a_kingdom()
    game.play(LoseLand("4.4"))
    game.do_at(Degree.SUCCESS, "claim-hex", hex="4.5")
    game.kingdom.unrest = 20

    assert (settle(game).kingdom.capital, game.kingdom.deadline) == ("4.5", None)
