import pytest

from rules.base.refusal import Refusal
from rules.gm.settlement_edits import EditLot
from rules.gm.settlement_placement import PlaceStructure
from rules.model.settlements import Condition
from tests.support.kingdoms import CAPITAL
from tests.support.settlements import builders, capital


def placed(structures, lots=""):
    game = builders()
    game.play(PlaceStructure(CAPITAL, structures, lots, force=True))
    return game


def standing(game):
    return [(building.structure, "-".join(building.lots)) for building in capital(game).buildings]


@pytest.mark.parametrize(
    ("structures", "lots", "expected"),
    [
        ("houses, inn", "E1, E4", [("houses", "E1"), ("inn", "E4")]),
        ("houses", "E1, E2, A1", [("houses", "E1"), ("houses", "E2"), ("houses", "A1")]),
        ("town hall", "E1, E2", [("town-hall", "E1-E2")]),
        ("town hall", "E1-E2, E3-E4", [("town-hall", "E1-E2"), ("town-hall", "E3-E4")]),
        ("Tavern, Dive; Houses · level 1", "A1; E1", [("dive-tavern", "A1"), ("houses", "E1")]),
    ],
)
def test_each_structure_of_a_list_goes_in_its_own_place(structures, lots, expected):
    assert standing(placed(structures, lots)) == expected


def test_with_no_lots_each_structure_takes_the_best_that_is_left_and_a_name_can_come_twice():
    names, lots = zip(*standing(placed("houses, shrine, houses")), strict=True)
    assert (names, len(set(lots))) == (("houses", "shrine", "houses"), 3)


def test_a_wall_goes_on_each_border_listed():
    assert set(capital(placed("Wall, Wooden", "north, east")).grids[0].walls) == {"north", "east"}


@pytest.mark.parametrize(
    ("structures", "lots", "reason"),
    [
        ("houses, inn, shrine", "E1, E2", "3 structures and 2 places"),
        ("houses, inn", "E1", "2 structures and 1 place"),
        ("houses, inn", "E1, E1", "is taken"),
        ("houses, spaceport", "", "no structure called"),
        ("houses," * 37, "", "one command takes 36"),
    ],
)
def test_one_bad_entry_refuses_the_whole_list(structures, lots, reason):
    with pytest.raises(Refusal, match=reason):
        placed(structures, lots)


def test_a_list_of_lots_edits_each_structure_once():
    game = placed("town hall, houses, inn", "E1-E2, E3, E4")

    game.play(EditLot(CAPITAL, "E1, E2, inn", "damaged"))
    conditions = [building.condition for building in capital(game).buildings]
    assert conditions == [Condition.DAMAGED, Condition.WORKING, Condition.DAMAGED]

    game.play(EditLot(CAPITAL, "E1, E2, E3: Houses", "empty"))
    assert standing(game) == [("inn", "E4")]


def test_every_lot_listed_turns_to_rubble():
    game = placed("town hall, houses", "E1-E2, E3")
    game.play(EditLot(CAPITAL, "E1, E2, E3", "rubble"))
    assert (standing(game), sorted(capital(game).rubble)) == ([], ["E1", "E2", "E3"])
