"""Typing hexes on a map that isn't numbered `row.column`."""

import pytest

from rules.base.refusal import Refusal
from rules.derived.hex_lookup import read_hexes
from rules.files.house_rules_change import ChangeRules
from rules.gm.hexes import DescribeHexes
from rules.gm.notes import EraseNote, KeepNote
from rules.model.hex_grid import HexGrid
from tests.support.layouts import a_kingdom_on

DIGITS, LETTERS = HexGrid(numbering="0101"), HexGrid(numbering="A19")


@pytest.mark.parametrize(
    ("grid", "typed", "hexes"),
    [
        (DIGITS, "0102", "0102"),
        (DIGITS, "0102,0103 0104, Oakhold", "0102 0103 0104 0404"),
        (DIGITS, "0101..0202", "0101 0201 0102 0202"),
        (DIGITS, "0101-0102, 0301 to 0302", "0101 0102 0301 0302"),
        (DIGITS, "Oakhold (0404)", "0404"),
        (DIGITS, "0404 · Oakhold · plains, 0102 · plains · 1 RP · 35% 0103", "0404 0102 0103"),
        (DIGITS, "0101 · plains…0102", "0101 0102"),
        (LETTERS, "b 2", "B2"),
        (LETTERS, "a1,b2 C03, oakhold", "A1 B2 C3 E4"),
        (LETTERS, "z1..aa2", "Z1 AA1 Z2 AA2"),
        (LETTERS, "a1-a2, c1 to c2", "A1 A2 C1 C2"),
        (LETTERS, "Oakhold (e4)", "E4"),
        (LETTERS, "E4 · Oakhold · plains, B2 · plains · 1d6 RP · 35% b3", "E4 B2 B3"),
        (LETTERS, "B1 · plains…b2", "B1 B2"),
    ],
)
def test_lists_ranges_and_suggestions_are_read_in_the_maps_numbering(grid, typed, hexes):
    assert read_hexes(a_kingdom_on(grid).realm, typed, False) == hexes.split()


@pytest.mark.parametrize(("grid", "typed"), [(DIGITS, "4.4"), (DIGITS, "101"), (DIGITS, "01010"), (LETTERS, "4,4")])
def test_another_numbering_is_refused_with_an_example_of_this_one(grid, typed):
    with pytest.raises(Refusal, match=f"such as {grid.example}"):
        read_hexes(a_kingdom_on(grid).realm, typed, False)


@pytest.mark.parametrize(
    ("grid", "typed", "parts"),
    [
        (DIGITS, "0101,01", ("0101, ", "01")),
        (DIGITS, "0101 01", ("0101, ", "01")),
        (LETTERS, "a1 b", ("a1, ", "b")),
        (LETTERS, "a1, Old O", ("a1, ", " Old O")),
    ],
)
def test_a_half_typed_list_is_completed_from_its_last_item(grid, typed, parts):
    assert grid.split_last(typed) == parts


def test_a_hex_cannot_be_given_a_name_that_reads_as_a_number():
    assert "mistaken for a hex's number" in a_kingdom_on(LETTERS).refusal(DescribeHexes("A1", name="b2"))


def test_four_digits_are_a_hex_and_not_a_notes_number():
    game = a_kingdom_on(DIGITS)
    game.play(KeepNote("Trolls", "0102"))
    game.play(EraseNote("0102"))

    assert game.campaign.hexes["0102"].notes == ""


def test_a_house_rule_names_a_hex_in_the_maps_numbering():
    game, rule = a_kingdom_on(LETTERS), 'structures.shrine.bonus_to = ["hex:{}"]'.format

    assert "like hex:A19" in game.refusal(ChangeRules(file=rule("4.4")))
    game.play(ChangeRules(file=rule("E4")))
    assert game.realm.rules.structures["shrine"].bonus_to == ("hex:E4",)
