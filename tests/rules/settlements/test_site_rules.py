import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.base.refusal import NeedsConfirmation
from rules.base.terms import Commodity, Degree, Rank, SettlementType, Side
from rules.core.decisions import Answer, options_of
from rules.derived.blocks_and_lots import adjacent_blocks, all_lots, block_of, shapes, used_blocks, waterside_lots
from rules.derived.overcrowding import is_overcrowded
from rules.derived.settlement_figures import is_cut_off, settlement_consumption, structure_of
from rules.gm.settlement_edits import EditGrid
from rules.gm.settlement_placement import PlaceStructure
from rules.model.event_subjects import LocalLot
from rules.model.events import RunningEvent
from rules.model.orders import Order
from rules.model.settlements import Condition
from rules.orders.legal_options import legal_options
from rules.orders.perform import Perform
from rules.settlements.lot_addresses import site_key
from rules.settlements.site_choice import legal_sites, open_lots, sites_at
from rules.settlements.site_rules import SiteChecker
from tests.support.kingdoms import CAPITAL, GM
from tests.support.settlements import (
    a_city,
    a_town,
    build,
    builders,
    building_order,
    capital,
    layout,
    place,
    refused,
    stand,
)

KEYS = sorted(key for key, structure in builders().realm.rules.structures.items() if structure.buildable)


def cant_place(game, structure, lot="", at=CAPITAL):
    return game.refusal(PlaceStructure(at, structure, lot))


def test_a_grid_has_nine_blocks_of_four_lots_and_a_new_village_may_start_on_any():
    game = builders()

    assert open_lots(game.realm, capital(game)) == {block + lot for block in "ABCDEFGHI" for lot in "1234"}


@pytest.mark.parametrize(
    ("typed", "lots"),
    [("g2", "G1+G2"), ("G2 G4", "G2+G4"), ("g4-g3", "G3+G4"), ("block G", "G1+G2"), ("G 3", "G1+G3")],
)
def test_a_larger_structure_goes_by_any_of_its_lots(typed, lots):
    game = builders()
    place(game, "town hall", typed)

    assert list(layout(game)) == [lots]


@pytest.mark.parametrize(
    ("structure", "typed", "reason"),
    [
        ("town hall", "E1 E4", "2 lots side by side in one block"),
        ("town hall", "E2 F1", "2 lots side by side in one block"),
        ("houses", "Z9", "isn't a place in a settlement"),
        ("houses", "north", "The Houses take 1 lot"),
        ("houses", "2E1", "has no lot 2E1"),
        ("wooden wall", "E1", "takes no lot"),
    ],
)
def test_a_place_that_cant_hold_the_structure_is_refused(structure, typed, reason):
    assert reason in cant_place(builders(), structure, typed)


def test_a_taken_lot_names_what_stands_there():
    assert "Lot E1 is taken by the Inn" in cant_place(stand(builders(), "inn", "E1"), "shrine", "E1")


def test_the_default_lot_keeps_a_pair_free():
    game = stand(builders(), "inn", "E4")
    place(game, "shrine")
    place(game, "town hall")

    assert layout(game) == {"E4": "inn", "E2": "shrine", "E1+E3": "town-hall"}


def test_by_default_a_village_starts_on_the_shore_and_keeps_it_for_what_needs_water():
    game = builders(water="east")
    place(game, "houses")
    place(game, "mill")

    assert layout(game) == {"F1": "houses", "F2": "mill"}
    assert settlement_consumption(game.realm, capital(game)) == 0


def test_a_village_is_warned_before_it_starts_away_from_its_water():
    with pytest.raises(NeedsConfirmation, match="Block E has no lot by the water"):
        builders(water="east").play(building_order("houses", "E1"), confirm=False)


def test_a_waterside_structure_needs_a_lot_beside_a_water_border():
    assert "needs a water border, and Oakhold has none" in refused(builders(3), "pier")
    game = builders(3, water="west")
    assert "needs a lot by the water: A1, A3, D1" in refused(game, "pier", "D2")

    place(game, "lumberyard", "D2")
    assert layout(game) == {"D1+D2": "lumberyard"}


@pytest.mark.parametrize("name", ["harbor", "port"])
def test_a_harbor_or_port_is_a_waterfront_and_ends_an_islands_isolation(name):
    game = builders(water="north east south west")

    assert "Oakhold is no longer cut off" in place(game, name).explained()
    assert list(layout(game).values()) == ["waterfront"]


@pytest.mark.parametrize("nuisance", ["dump", "foundry", "tannery"])
def test_homes_and_nuisances_never_share_a_block_whichever_comes_first(nuisance):
    for first, second in ((nuisance, "inn"), ("inn", nuisance)):
        game = builders()
        place(game, first)
        assert "can't share a block with a Residential structure" in cant_place(game, second)


def test_a_tannery_tolerates_a_tenement_but_not_its_upgrade():
    game = stand(builders(), "tannery", "E1")
    place(game, "tenement", "E2")

    assert "can't share a block" in cant_place(game, "houses", "E2")


def test_a_luxury_store_needs_a_mansion_in_its_block():
    game = a_town()
    assert "needs a Mansion or a Noble Villa in its block" in cant_place(game, "luxury store")

    place(stand(game, "mansion", "F2"), "luxury store")
    assert layout(game)["F4"] == "luxury-store"


def test_a_palace_stands_only_in_the_capital():
    assert "only in the capital" in cant_place(builders().hold("4.5").settle("4.5", "Newtown"), "palace", at="4.5")


def test_each_border_takes_one_wall_on_land_or_water():
    game = builders(water="north")
    build(game, "wooden wall", "north")
    assert "already a Wooden Wall on the north border" in cant_place(game, "wooden wall", "north")

    for _ in range(3):
        place(game, "wooden wall")
    assert set(capital(game).grids[0].walls) == set(Side)
    assert "A border takes one wall" in cant_place(game, "wooden wall")


def test_a_bridge_needs_a_water_border_and_ends_an_islands_isolation():
    assert "the south border of Oakhold is land" in cant_place(builders(water="north"), "bridge", "south")
    game = builders(2, water="north east south west")
    build(game, "bridge", "west")

    assert not is_cut_off(game.realm, capital(game))
    assert "already a bridge" in cant_place(game, "bridge", "west")


def test_infrastructure_takes_no_lot_and_serves_one_grid_but_a_sewer_serves_all():
    game = a_city()
    for structure in ("houses", "paved streets", "paved streets", "sewer system"):
        place(game, structure, "2A1" if structure == "houses" else "")

    assert [grid.infrastructure for grid in capital(game).grids] == [
        ["paved-streets", "sewer-system"],
        ["paved-streets"],
    ]
    assert "already has its Sewer System" in cant_place(game, "sewer system")


def test_a_lot_that_squatters_hold_takes_only_a_residential_structure():
    game = stand(builders(), "inn", "E1")
    game.kingdom.events.running.append(
        RunningEvent("1", "squatters", 1, hex=game.kingdom.capital, subject=LocalLot("E2"))
    )
    assert "squatters hold it" in cant_place(game, "shrine", "E2")

    place(game, "houses", "E2")
    assert layout(game)["E2"] == "houses"


def test_ruins_are_rebuilt_where_they_lie_even_against_a_placement_rule():
    game = stand(builders(), "pier", "E1", condition=Condition.RUINED)
    build(game, "pier")

    assert capital(game).buildings[0].condition is Condition.WORKING


def assert_its_lots_are_legal(realm, town):
    """What holds even after collapses and demolition."""
    lots = [lot for building in town.buildings for lot in building.lots] + town.rubble
    assert len(lots) == len(set(lots))
    assert set(lots) <= set(all_lots(town))
    for building in town.buildings:
        structure, block = structure_of(realm, building.structure), block_of(building.lots[0])
        assert building.condition is Condition.HALF_DEMOLISHED or building.lots in shapes(block, structure.lots)
        for other in town.buildings if structure.shuns_homes else ():
            home = structure_of(realm, other.structure)
            assert block_of(other.lots[0]) != block or not home.is_residential or home.key in structure.tolerates
    assert len(used_blocks(town)) <= {"village": 1, "town": 4, "city": 9, "metropolis": 81}[town.type]
    assert (len(town.grids) > 1) == (town.type is SettlementType.METROPOLIS)
    assert len({(grid.row, grid.column) for grid in town.grids}) == len(town.grids)
    assert all(set(grid.bridges) <= set(grid.water) for grid in town.grids)


def assert_is_a_legal_grid(realm, town):
    assert_its_lots_are_legal(realm, town)
    for building in town.buildings if len(town.grids) == 1 else ():
        assert not structure_of(realm, building.structure).waterside or waterside_lots(town) & set(building.lots)
    blocks = used_blocks(town)
    assert len(blocks) >= {"village": 0, "town": 2, "city": 5, "metropolis": 10}[town.type]
    joined = sorted(blocks)[:1]
    for block in joined:
        joined += adjacent_blocks(town, block) & blocks - set(joined)
    assert set(joined) == blocks


@settings(max_examples=20)
@given(st.randoms(use_true_random=True), st.integers(1, 15), st.sets(st.sampled_from(Side)))
def test_no_sequence_of_legal_builds_makes_an_illegal_grid(random, level, water):
    game = builders(level, water=" ".join(sorted(water)))
    for _ in range(60):
        key, before = random.choice([random.choice(KEYS), "houses"]), capital(game)
        if sites := legal_sites(game.realm, before, game.realm.rules.structures[key]):
            place(game, key, site_key(random.choice(sites)))
            after = capital(game)
            assert_is_a_legal_grid(game.realm, after)
            if after.type is not before.type:
                assert not is_overcrowded(game.realm, before)
                assert level + 3 >= {"town": 3, "city": 7, "metropolis": 15}[after.type]


@settings(max_examples=20)
@given(
    st.randoms(use_true_random=True),
    st.sampled_from([builders, a_town, a_city]),
    st.sampled_from(["", "farmland", "mine", "ruins:temple"]),
)
def test_nor_do_rolled_builds_and_demolitions_however_they_come_out(random, start, feature):
    game = start(15, rank=Rank.LEGENDARY, water="north").house_rules("sizes.territory.storage = 30")
    game.describe(CAPITAL, feature)
    for _ in range(25):
        game.kingdom.turn.attempts.clear()
        game.kingdom.rp, game.kingdom.commodities = 200, dict.fromkeys(Commodity, 30)
        key = random.choice([random.choice(KEYS), random.choice(KEYS), "houses", ""])
        order = Order("build-structure" if key else "demolish", settlement=CAPITAL, choice=key)
        if lots := [option.key for option, _ in legal_options(game.realm, GM, order, "lot")]:
            game.play(Perform(order.filled("lot", random.choice(lots))), d20=random.choice([1, 1, 5, 15, 20]))
        while game.campaign.decisions:
            decision = game.campaign.decisions[0]
            game.play(Answer(decision.number, random.choice(options_of(game.realm, decision)).key))
        assert_its_lots_are_legal(game.realm, capital(game))


@settings(max_examples=10)
@given(st.randoms(use_true_random=True), st.sampled_from([builders, a_town, a_city]))
def test_a_menus_key_for_a_site_means_that_site_when_it_is_played(random, start):
    game = start(15, water="north")
    for _ in range(15):
        structure = game.realm.rules.structures[random.choice(KEYS)]
        listed = {site_key(site): site for site in legal_sites(game.realm, capital(game), structure)}
        for key, site in listed.items():
            assert set(sites_at(SiteChecker(game.realm, capital(game)), structure, key)) == {site}
        if listed:
            place(game, structure.key, random.choice(list(listed)))


def a_metropolis():
    game = a_city()
    game.play(EditGrid(CAPITAL, join=Side.EAST))
    return stand(game, "inn", "2E1")


@pytest.mark.parametrize("typed", ["E1 of grid 2", "grid 2, lot E1", "2 E1", "2E1 of grid 2"])
def test_a_lot_named_with_its_grid_is_that_grids_lot(typed):
    game = a_metropolis()
    game.do_at(Degree.SUCCESS, "demolish", lot=typed)

    assert ("E1" in layout(game), "2E1" in layout(game)) == (True, False)


def test_a_lot_named_with_two_different_grids_is_refused():
    assert "two grids" in refused(a_metropolis(), "shrine", "2E2 of grid 1")
    assert "no lot or structure" in a_metropolis().refuses("demolish", lot="2E1 of grid 1")


@pytest.mark.parametrize(("typed", "lot"), [("grid 2", "2E2"), ("E3 of grid 2", "2E3")])
def test_a_structure_goes_in_the_grid_that_was_named(typed, lot):
    game = a_metropolis()
    build(game, "shrine", typed)

    assert layout(game)[lot] == "shrine"
