import pytest

from rules.base.terms import Ability, Commodity, Degree, Rank, Ruin, SettlementType, Side, Skill
from rules.engine.tracks import storage
from rules.gm.settlement_edits import UnlockStructure
from rules.model.orders import Order
from rules.model.settlements import Condition
from rules.orders.guidance import answers
from rules.orders.legal_options import legal_options
from tests.support.kingdoms import CAPITAL, GM
from tests.support.settlements import a_city, a_town, build, builders, building_order, capital, layout, refused, stand


def stock(game):
    return game.kingdom.rp, *(game.kingdom.commodities[kind] for kind in (Commodity.LUMBER, Commodity.STONE))


def check_of(result):
    return next(change.check for change in result.report.changes if change.check)


def offered(game, blank, **order):
    found = legal_options(game.realm, GM, Order("build-structure", **order), blank)
    return {option.key: option.hint for option, _ in found}


def test_a_success_pays_the_cost_and_builds_with_the_structures_own_check():
    game = builders()
    result = build(game, "shrine", "A1")

    assert layout(game) == {"A1": "shrine"}
    assert stock(game) == (91, 2, 3)
    assert (check_of(result).skill, check_of(result).dc) == (Skill.FOLKLORE, 15)
    assert result.report.settlement == CAPITAL


def test_a_critical_success_returns_half_the_commodities_and_no_rp():
    game = builders(2)
    build(game, "library", degree=Degree.CRITICAL_SUCCESS)

    assert stock(game) == (93, 2, 3)


def test_a_failure_can_be_retried_next_turn_on_the_same_lots_without_paying():
    game = builders(2)
    build(game, "library", "C2", Degree.FAILURE)
    assert (layout(game), stock(game)) == ({}, (93, 0, 2))

    game.kingdom.turn.number += 1
    assert offered(game, "choice", settlement=CAPITAL)["library"].startswith("paid for")
    assert "4 Lumber short" in refused(game, "library", "C1")
    build(game, "library", degree=Degree.CRITICAL_SUCCESS)

    assert (layout(game), stock(game)) == ({"C2": "library"}, (93, 2, 3))
    assert not capital(game).prepaid


def test_another_failure_renews_the_payment_and_an_unused_one_lapses():
    game = builders(2)
    for _ in range(3):
        build(game, "library", degree=Degree.FAILURE)
        game.kingdom.turn.number += 1
    assert stock(game) == (93, 0, 2)

    game.kingdom.turn.number += 1
    assert "4 Lumber short" in refused(game, "library")


def test_a_critical_failure_leaves_rubble_that_blocks_each_lot():
    game = builders(3)
    build(game, "stonemason", "E1", Degree.CRITICAL_FAILURE)

    assert (layout(game), capital(game).rubble, stock(game)) == ({}, ["E1", "E2"], (83, 2, 4))
    assert "Lot E2 is rubble" in refused(game, "houses", "E2")
    assert "must share an edge" in refused(game, "houses", "A1")


def test_a_critical_failure_destroys_what_was_being_upgraded():
    game = stand(builders(), "tenement", "E1")
    build(game, "houses", "E1", Degree.CRITICAL_FAILURE)

    assert (layout(game), capital(game).rubble) == ({}, ["E1"])


def test_a_critical_failure_on_infrastructure_or_a_new_grid_loses_only_the_cost():
    game = a_city(ranks={})
    build(game, "houses", "2A1", Degree.CRITICAL_FAILURE)
    game.kingdom.commodities[Commodity.LUMBER] = 4
    build(game, "wooden-wall", degree=Degree.CRITICAL_FAILURE)

    city = capital(game)
    assert (city.rubble, len(city.grids), city.grids[0].walls, stock(game)) == ([], 1, {}, (94, 0, 4))


def test_each_settlement_has_one_civic_activity_a_turn():
    game = builders().hold("4.5").settle("4.5", "Newtown")
    game.play(building_order("houses"), d20=15)

    assert "Oakhold (4.4) has used its Civic activity" in refused(game, "houses")
    game.do("build-structure", choice="houses", dice={"d20": 15})
    assert layout(game, "4.5") == {"E1": "houses"}


@pytest.mark.parametrize(
    ("structure", "level", "reason"),
    [
        ("waterfront", 7, "is level 8, and the kingdom is level 7"),
        ("specialized artisan", 4, "expert in Trade"),
        ("keep", 3, "4 Lumber and 4 Stone short"),
        ("rubble", 1, "can't be built"),
        ("printing house", 10, "The GM allows it"),
        ("spaceport", 1, "no structure called"),
    ],
)
def test_what_the_kingdom_cant_build_is_refused_with_the_reason(structure, level, reason):
    assert reason in refused(builders(level, water="north"), structure)


def test_the_gm_can_allow_an_optional_structure():
    game = builders(10, rank=Rank.MASTER)
    game.play(UnlockStructure("printing house"))

    assert "Luxuries short" in refused(game, "printing house")


def test_a_freehold_takes_no_orders():
    game = builders().settle("4.5", "Farholt", freehold=True)

    assert "is a freehold" in refused(game, "houses", settlement="farholt")


def test_an_upgrade_costs_the_difference_and_replaces_the_old_structure():
    game = stand(builders(4), "general-store", "E2")
    build(game, "marketplace", "E2")

    assert (layout(game), stock(game)) == ({"E1+E2": "marketplace"}, (59, 1, 4))


def test_a_larger_upgrade_needs_room_in_its_block():
    game = stand(stand(builders(4), "general-store", "E1"), "houses", "E2 E3")

    assert "is taken" in refused(game, "marketplace", "E1")


def test_an_upgrade_is_the_default_only_when_nothing_else_will_do():
    game = stand(builders(), "tenement", "E1")
    build(game, "houses")
    game.kingdom.rp = 2
    build(game, "houses")

    assert layout(game) == {"E2": "houses", "E1": "houses"}


def test_upgrading_a_wooden_wall_to_stone_never_pays_lumber_back():
    game = builders(5).hold("3.0..3.8")
    game.kingdom.commodities |= {Commodity.LUMBER: 6, Commodity.STONE: 8}
    capital(game).grids[0].walls[Side.SOUTH] = "wooden-wall"
    build(game, "stone wall")

    assert (capital(game).grids[0].walls, stock(game)) == ({Side.SOUTH: "stone-wall"}, (97, 6, 0))


def test_a_damaged_structure_is_repaired_at_half_cost_with_a_bonus_and_no_one_off_effect():
    game = stand(builders(unrest=3), "brewery", "E3", condition=Condition.DAMAGED)
    result = build(game, "brewery")

    assert (capital(game).buildings[0].condition, stock(game)) == (Condition.WORKING, (96, 3, 4))
    assert (2, "a repair") in [(modifier.value, modifier.source) for modifier in check_of(result).modifiers]
    assert game.kingdom.unrest == 3


def test_ruins_are_rebuilt_at_half_cost_whatever_the_level_and_rank():
    game = stand(builders(rank=Rank.UNTRAINED, fame=0), "temple", "E1+E2", condition=Condition.RUINED)
    assert offered(game, "choice")["temple"] == "rebuild · 2 lots"
    result = build(game, "temple")

    assert (capital(game).buildings[0].condition, stock(game)) == (Condition.WORKING, (83, 1, 1))
    assert (check_of(result).bonus, game.kingdom.fame) == (0, 0)
    assert "level 7" in refused(game, "temple")


def test_a_structure_that_takes_either_material_uses_the_fuller_store_unless_told():
    game = builders(2, water="north south")
    game.kingdom.commodities[Commodity.LUMBER] = 2
    build(game, "bridge")
    assert stock(game) == (93, 2, 3)

    build(game, "bridge", detail="lumber")
    assert stock(game) == (87, 1, 3)
    assert capital(game).grids[0].bridges == [Side.NORTH, Side.SOUTH]


def test_a_trade_shop_keeps_its_trade_as_a_guildhall():
    game = builders(5, rank=Rank.EXPERT).hold("3.0..3.8")
    build(game, "trade shop", "E1", name="coopers")
    game.kingdom.commodities[Commodity.LUMBER] = 8
    build(game, "guildhall", "E1")

    assert [(building.structure, building.trade) for building in capital(game).buildings] == [("guildhall", "coopers")]


def test_a_granary_adds_storage_and_says_so():
    game = builders()

    assert "Food storage 4 → 5" in build(game, "granary").explained()
    assert storage(game.realm, Commodity.FOOD) == 5


def test_a_once_a_turn_effect_counts_across_the_kingdom_and_returns_next_turn():
    game = builders(unrest=4).hold("4.5").settle("4.5", "Newtown")
    build(game, "houses")
    build(game, "houses", settlement="Newtown")
    assert game.kingdom.unrest == 3

    game.next_turn()
    before = game.kingdom.unrest
    build(game, "houses")
    assert game.kingdom.unrest == before - 1


def test_a_once_a_settlement_effect_counts_in_each_settlement():
    game = builders(3, unrest=4).hold("4.5").settle("4.5", "Newtown")
    for settlement in ("Oakhold", "Oakhold", "Newtown"):
        game.kingdom.commodities[Commodity.LUMBER] = 4
        build(game, "barracks", settlement=settlement)

    assert game.kingdom.unrest == 2


def test_only_the_first_four_breweries_lower_unrest():
    game = stand(a_town(unrest=4), "brewery", "B1 B2 D1")
    build(game, "brewery")
    build(game, "brewery")

    assert game.kingdom.unrest == 3


def test_each_tenement_raises_a_ruin_of_the_players_choice():
    game = builders()
    build(game, "tenement")
    game.answer("Strife")

    assert game.kingdom.ruins[Ruin.STRIFE].points == 1


def test_an_edifice_built_beside_the_ruins_of_another_is_the_one_that_counts():
    game = stand(builders(3, unrest=2), "monument", "E1", condition=Condition.RUINED)
    build(game, "monument", "E2")

    assert game.kingdom.unrest == 1


def test_a_second_edifice_fills_its_lot_and_does_nothing():
    game = stand(builders(3, unrest=2), "monument", "E1")
    build(game, "monument")

    assert (len(layout(game)), game.kingdom.unrest) == (2, 2)


@pytest.mark.parametrize(
    ("renown", "structure", "points"),
    [("infamy", "thieves guild", 2), ("fame", "thieves guild", 0), ("fame", "museum", 2), ("infamy", "museum", 2)],
)
def test_a_famous_or_infamous_structure_moves_the_kingdoms_own_track(renown, structure, points):
    game = builders(5, renown=renown, fame=1).hold("3.0..3.8")
    game.kingdom.commodities[Commodity.LUMBER] = 8
    build(game, structure)

    assert game.kingdom.fame == points


def test_the_best_of_a_structures_skills_is_used_and_a_seat_is_announced():
    game = builders(2)
    game.kingdom.scores[Ability.CULTURE] = 18
    result = build(game, "town hall")

    assert check_of(result).skill is Skill.MAGIC
    assert any(line.startswith("The capital has a seat of government") for line in result.explained())


def test_only_what_is_legal_and_affordable_is_offered_with_homes_first():
    game = builders(rank=Rank.UNTRAINED, rp=6)

    assert list(offered(game, "choice")) == ["houses", "tenement", "brewery", "cemetery", "wooden-wall"]


def test_the_lots_on_offer_say_what_each_would_do():
    game = stand(stand(builders(), "tenement", "E1"), "houses", "E2 E3 E4")
    lots = offered(game, "lot", choice="houses")

    assert list(lots)[:3] == ["E1", "B3", "B4"]
    assert (lots["E1"], lots["B3"], len(lots)) == ("replaces the Tenement", "makes a town", 9)
    build(game, "houses", "B3")
    assert capital(game).type is SettlementType.TOWN


def test_the_choice_of_settlement_shows_no_chance_or_cost_until_a_structure_is_chosen():
    game = builders().hold("4.5").settle("4.5", "Elmford")

    def hints(**order):
        return [option.hint for option in answers(game.realm, GM, Order("build-structure", **order), "settlement")]

    assert hints() == ["capital village in 4.4", "village in 4.5"]
    assert hints(choice="houses") == [f"Industry 45% · 3 RP and 1 Lumber · {hint}" for hint in hints()]
