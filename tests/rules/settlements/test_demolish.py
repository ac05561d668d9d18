import pytest

from rules.base.terms import Commodity, Degree
from rules.derived.settlement_figures import working_structures
from rules.model.settlements import Condition
from tests.support.settlements import builders, capital, layout, stand

BLOCK_E = "E1+E2+E3+E4"


def demolish(game, lot, degree=Degree.SUCCESS, **dice):
    game.do_at(degree, "demolish", lot=lot, dice=dice)
    game.kingdom.turn.attempts.clear()


def test_a_success_empties_a_lot_of_its_structure_or_its_rubble():
    game = stand(builders(), "inn", "E1")
    capital(game).rubble.append("E2")
    demolish(game, "inn")
    demolish(game, "e2")

    assert (layout(game), capital(game).rubble, game.kingdom.rp) == ({}, [], 99)


def test_a_larger_structure_stops_working_at_once_and_takes_a_demolish_for_each_lot():
    game = stand(builders(), "town-hall", "E1+E2")
    demolish(game, "E1")
    assert (layout(game), capital(game).buildings[0].condition) == ({"E2": "town-hall"}, Condition.HALF_DEMOLISHED)
    assert not working_structures(game.realm, capital(game))

    demolish(game, "E2")
    assert layout(game) == {}


def test_a_critical_success_can_clear_the_whole_structure():
    game = stand(builders(), "stockyard", BLOCK_E)
    demolish(game, "E3", Degree.CRITICAL_SUCCESS)
    assert game.options() == ["Clear its other lots", "Salvage"]

    game.answer("Clear")
    assert layout(game) == {}


def test_a_critical_success_on_a_single_lot_salvages_building_materials():
    game = stand(builders(commodities=dict.fromkeys(Commodity, 0)), "inn", "E1")
    demolish(game, "E1", Degree.CRITICAL_SUCCESS, d6=3)
    game.answer("evenly")

    assert list(game.kingdom.commodities.values()) == [0, 1, 0, 1, 1]


@pytest.mark.parametrize(("degree", "unrest"), [(Degree.FAILURE, 0), (Degree.CRITICAL_FAILURE, 1)])
def test_a_failure_leaves_rubble_and_a_critical_one_adds_unrest(degree, unrest):
    game = stand(builders(), "town-hall", "E1+E2")
    demolish(game, "E2", degree)

    assert (layout(game), capital(game).rubble, game.kingdom.unrest) == ({}, ["E1", "E2"], unrest)


def test_losing_a_granary_spills_the_food_that_it_held():
    game = stand(builders(), "granary", "E1")
    game.kingdom.commodities[Commodity.FOOD] = 5
    demolish(game, "E1")

    assert game.kingdom.commodities[Commodity.FOOD] == 4


@pytest.mark.parametrize(
    ("lot", "reason"),
    [
        ("A1", "is empty"),
        ("E", "isn't one lot"),
        ("2E1", "isn't one lot"),
        ("houses", "Houses on E1 or Houses on E2"),
        ("?", "no lot"),
    ],
)
def test_demolish_needs_one_occupied_lot(lot, reason):
    assert reason in stand(builders(), "houses", "E1 E2").refuses("demolish", lot=lot)


def test_it_asks_before_it_destroys_a_structure_and_names_all_of_it():
    game = stand(builders(), "town-hall", "E1+E2")

    assert (
        game.refuses("demolish", lot="E2") == "The Town Hall on E1–E2 in Oakhold would be destroyed, whatever the roll."
    )


def test_rubble_is_cleared_without_a_question():
    game = builders()
    capital(game).rubble = ["E1"]

    game.do("demolish", lot="E1", confirm=False, dice={"d20": 15})

    assert not capital(game).rubble


@pytest.mark.parametrize("lot", ["E1–E3", "e3-e1", "E1 — E3", "E1 & E3", "Town Hall on E1–E3", "hall", "E1: Town Hall"])
def test_a_structure_goes_by_its_lots_as_the_card_prints_them(lot):
    result = stand(builders(), "town-hall", "E1+E3").do("demolish", lot=lot)
    assert result.report.title == "Demolish: Town Hall on E1 in Oakhold"
