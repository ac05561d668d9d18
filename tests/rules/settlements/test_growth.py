import pytest

from rules.base.refusal import NeedsConfirmation
from rules.base.terms import SettlementType, Side
from rules.derived.blocks_and_lots import borders
from rules.derived.overcrowding import is_overcrowded
from rules.derived.settlement_figures import settlement_level
from rules.gm.settlement_edits import EditLot
from rules.gm.settlement_placement import PlaceStructure
from rules.model.hexes import FeatureKind
from rules.model.settlements import Condition
from rules.settlements.growth import still_lacking
from rules.settlements.site_choice import open_lots
from tests.support.kingdoms import CAPITAL
from tests.support.settlements import (
    FULL_VILLAGE,
    READY_CITY,
    READY_TOWN,
    a_city,
    a_town,
    build,
    builders,
    building_order,
    capital,
    grown,
    layout,
    place,
    refused,
    stand,
)

VILLAGE, TOWN, CITY, METROPOLIS = SettlementType


def features(game):
    return [feature.kind for feature in game.campaign.hexes[CAPITAL].features]


def test_a_village_stays_in_its_block_until_all_four_lots_are_filled():
    game = grown(builders(), "E1 E2 E3")

    assert open_lots(game.realm, capital(game)) == {"E4"}
    assert refused(game, "houses", "B3") == (
        "That would open a new block. To become a town, Oakhold needs structures on 1 more lot in block E."
    )


def test_ruins_fill_a_lot_and_rubble_doesnt():
    game = grown(builders(), "E1 E2 E3")
    capital(game).rubble.append("E4")
    assert "on 1 more lot" in refused(game, "houses")

    capital(game).rubble.clear()
    build(stand(game, "shrine", "E4", condition=Condition.RUINED), "houses")
    assert capital(game).type is TOWN


def test_an_overcrowded_village_cant_grow():
    assert "needs 1 more Residential lot" in refused(stand(builders(), "shrine", FULL_VILLAGE), "houses")


def test_the_build_that_opens_a_second_block_makes_a_town_and_must_touch_a_filled_lot():
    game = grown(builders(), FULL_VILLAGE)
    assert open_lots(game.realm, capital(game)) == {"B3", "B4", "D2", "D4", "F1", "F3", "H1", "H2"}
    assert "must share an edge with a filled lot, and B1 doesn't" in refused(game, "houses", "B1")

    said = build(game, "houses", "B3").explained()
    assert (capital(game).type, game.kingdom.xp) == (TOWN, 60)
    assert "Oakhold's Consumption 1 → 2" in said
    assert {"B1", "B2"} <= open_lots(game.realm, capital(game))


def test_a_towns_four_blocks_may_take_any_shape():
    game = grown(builders(), "A1 A2 A3 A4")
    for lot in ("B1", "B2", "C1", "C3", "F1"):
        place(game, "houses", lot)

    assert capital(game).type is TOWN
    assert "on 1 more lot in block F" in game.refusal(PlaceStructure(CAPITAL, "houses", "E2"))


@pytest.mark.parametrize(
    ("lots", "kind", "lot", "level"),
    [(FULL_VILLAGE, VILLAGE, "B3", 3), (READY_TOWN, TOWN, "H1", 7), (READY_CITY, CITY, "2A1", 15)],
)
def test_each_type_needs_its_kingdom_level_and_the_capital_has_it_three_levels_early(lots, kind, lot, level):
    for is_capital, needed in ((False, level), (True, max(1, level - 3))):
        game = grown(builders(max(1, needed - 1)), lots, kind).hold("4.5").settle("4.5", "Newtown")
        game.kingdom.capital = CAPITAL if is_capital else "4.5"
        if needed > 1:
            assert f"needs kingdom level {needed} (it is {needed - 1})." in refused(game, "houses", lot)
        game.kingdom.level = needed
        place(game, "houses", lot)
        assert capital(game).type is not kind


def test_a_refusal_lists_everything_that_is_missing():
    game = stand(grown(builders(2), "E1 E2", TOWN), "shrine", "B3 D2 F1 F3")

    assert refused(game, "houses", "A4").endswith(
        "To become a city, Oakhold needs kingdom level 4 (it is 2); "
        "structures on 1 more lot in block B and on 1 more lot in block D; 2 more Residential lots."
    )
    lacking = still_lacking(game.realm, capital(game))
    assert [(need.kind, need.short) for need in lacking] == [("level", 2), ("lots", 2), ("homes", 2)]


def test_a_city_grows_only_from_four_blocks_that_adjoin():
    game = grown(builders(4), "A1 A2 B1 B2 C1 C2 I1 I2", TOWN)

    assert "needs block I to adjoin the rest" in refused(game, "houses", "F3")


def test_a_city_opens_each_block_from_beside_a_filled_lot():
    game = grown(builders(4), "E1 E2 B3 B4 D2 D4 F1 F3 H1", CITY)
    assert "must share an edge with a filled lot" in refused(game, "houses", "A1")

    build(game, "houses", "A4")
    assert layout(game)["A4"] == "houses"


def test_overcrowding_stops_only_the_step_to_the_next_type():
    game = stand(grown(builders(), "E1", TOWN), "shrine", "E2 B3")
    build(game, "shrine", "F1")

    assert is_overcrowded(game.realm, capital(game))
    assert settlement_level(game.realm, capital(game)) == 3


def test_one_residential_structure_on_two_lots_houses_two_blocks():
    game = stand(stand(builders(), "marketplace", "E1+E2"), "shrine", "B3")

    assert not is_overcrowded(game.realm, capital(game))


def test_a_type_once_reached_is_kept_but_the_level_follows_the_working_buildings():
    game = grown(builders(), "E1 B3 D2", TOWN)
    game.play(EditLot(CAPITAL, "B3", "rubble"))
    game.play(EditLot(CAPITAL, "D2", "ruined"))

    assert (capital(game).type, settlement_level(game.realm, capital(game))) == (TOWN, 1)


def test_a_town_shares_its_hex_with_a_major_feature():
    game = grown(builders().describe(CAPITAL, "farmland"), FULL_VILLAGE)
    build(game, "houses")

    assert features(game) == [FeatureKind.FARMLAND]


@pytest.mark.parametrize(("choice", "lots"), [("Mill", "A4"), ("Stockyard", "A1+A2+A3+A4")])
def test_a_city_turns_its_farmland_into_the_players_choice_in_a_sixth_block(choice, lots):
    game = a_town().describe(CAPITAL, "farmland, road")
    build(game, "houses", "H1")
    paid = game.kingdom.rp, game.kingdom.xp
    assert (capital(game).type, features(game), game.options()) == (CITY, [FeatureKind.ROAD], ["Mill", "Stockyard"])

    game.answer(choice)
    assert sorted(game.options()) == ["Block A", "Block C", "Block G", "Block I"]
    game.answer("Block A")
    assert layout(game)[lots] == choice.lower()
    assert (game.kingdom.rp, game.kingdom.xp) == paid
    assert settlement_level(game.realm, capital(game)) == 6


@pytest.mark.parametrize(
    ("feature", "structure", "condition"),
    [
        ("lumber camp", "lumberyard", Condition.WORKING),
        ("quarry", "stonemason", Condition.WORKING),
        ("mine", "foundry", Condition.WORKING),
        ("ruins:temple", "temple", Condition.RUINED),
        ("structure:cathedral", "cathedral", Condition.WORKING),
    ],
)
def test_a_city_absorbs_any_other_major_feature_with_no_limit_and_no_one_off_effect(feature, structure, condition):
    game = a_town(unrest=4).describe(CAPITAL, feature)
    place(game, "houses", "H1")
    game.answer("Block I")

    gained = capital(game).buildings[-1]
    assert (gained.structure, gained.condition, gained.lots[0][0]) == (structure, condition, "I")
    assert (features(game), game.kingdom.unrest, game.kingdom.fame) == ([], 4, 0)


def test_a_city_keeps_its_lake_and_gains_nothing():
    game = a_town().describe(CAPITAL, "lake")
    build(game, "houses", "H1")

    assert (capital(game).type, features(game), game.campaign.decisions) == (CITY, [FeatureKind.LAKE], [])


def test_an_unanswered_absorption_takes_its_default_as_the_turn_ends():
    game = a_town().describe(CAPITAL, "farmland")
    build(game, "houses", "H1")
    game.next_turn()

    assert "mill" in layout(game).values()


def test_the_players_are_warned_when_the_sixth_block_would_overcrowd_the_city():
    game = stand(grown(builders(4).describe(CAPITAL, "mine"), FULL_VILLAGE, TOWN), "shrine", "B3 B4 D2 D4 F1 F3")

    with pytest.raises(NeedsConfirmation, match=r"a free Foundry in a sixth block.*1 more Residential lot"):
        game.play(building_order("houses", "H1"), confirm=False)
    stand(game, "houses", "B1").play(building_order("houses", "H1"), confirm=False, d20=15)
    assert capital(game).type is CITY


def test_a_metropolis_needs_two_filled_lots_in_all_nine_blocks():
    game = grown(builders(12), READY_CITY.removesuffix(" I3"), CITY)

    assert "To become a metropolis, Oakhold needs structures on 1 more lot in block I." in refused(
        game, "houses", "2A1"
    )


def test_a_second_grid_joins_at_one_border_and_building_starts_along_it():
    game = a_city()
    assert "along the border that it joins" in refused(game, "houses", "2E1")
    build(game, "houses", "2H3")

    metropolis = capital(game)
    assert (metropolis.type, game.kingdom.xp) == (METROPOLIS, 120)
    assert (metropolis.grids[1].row, metropolis.grids[1].column) == (-1, 0)
    sides = {(border.grid, border.side) for border in borders(metropolis)}
    assert (len(sides), sides & {(0, Side.NORTH), (1, Side.SOUTH)}) == (6, set())
    second = {lot for lot in open_lots(game.realm, metropolis) if lot.startswith("2")}
    assert second == {"2G3", "2G4", "2H1", "2H2", "2H4", "2I3", "2I4"}


def test_joining_a_grid_spares_water_by_default_and_warns_otherwise():
    game = a_city(water="east")
    with pytest.raises(NeedsConfirmation, match="does away with its water"):
        game.play(building_order("houses", "2A1 east"), confirm=False)

    build(game, "houses", "2A1")
    assert capital(game).grids[1].row == 1


def test_a_third_grid_joins_on_the_same_terms():
    game = a_city()
    place(game, "houses", "2A1 east")
    assert "To join another grid, Oakhold needs" in refused(game, "houses", "3A1")

    stand(game, "houses", " ".join(f"2{block}{lot}" for block in "ABCDEFGHI" for lot in "34"))
    place(game, "houses", "3A1 east of grid 2")
    assert [grid.column for grid in capital(game).grids] == [0, 1, 2]


def test_a_house_rule_can_change_the_level_of_a_type():
    game = a_town().house_rules("[settlement_types.city]\nlevel = 9")

    assert "kingdom level 6" in refused(game, "houses", "H1")
