import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.refusal import Refusal
from rules.territory.finding import find_hex, read_hexes
from rules.territory.geometry import distance, neighbours
from tests.support.kingdoms import a_kingdom

hex_ids = st.builds("{}.{}".format, st.integers(1, 30), st.integers(1, 30))


def test_odd_rows_are_shifted_right():
    assert set(neighbours("4.4")) == {"3.3", "3.4", "4.3", "4.5", "5.3", "5.4"}
    assert set(neighbours("5.4")) == {"4.4", "4.5", "5.3", "5.5", "6.4", "6.5"}


@given(hex_ids, hex_ids)
def test_distance_counts_steps_between_neighbours(one, other):
    steps = min(distance(near, other) for near in neighbours(one)) + 1

    assert distance(one, other) == distance(other, one) == (0 if one == other else steps)


@pytest.mark.parametrize("typed", ["4.20", " 04.20 ", "4,20", "4 20", "old oak", "Old Oka", "4.20 · Old Oak"])
def test_a_hex_goes_by_its_number_or_its_name(typed):
    assert find_hex(a_kingdom().describe("4.20", name="Old Oak").realm, typed) == "4.20"


def test_a_list_mixes_numbers_rectangles_and_names_and_holds_each_hex_once():
    hexes = read_hexes(a_kingdom().realm, "1.2 .. 0.1, Oakhold; 0.1 4.20", False)

    assert hexes == ["0.1", "0.2", "1.1", "1.2", "4.4", "4.20"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("", "at least one hex"), ("0.0..999.999", "more than 10,000"), ("1000.1", "off the map"), ("-1.2", "no hex")],
)
def test_a_bad_list_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_hexes(a_kingdom().realm, typed, False)


def test_an_unexplored_hexs_name_is_neither_found_nor_suggested():
    realm = a_kingdom().describe("4.20", name="Dragon Lair", explored=False).realm

    with pytest.raises(Refusal) as refused:
        find_hex(realm, "dragon")
    assert "Lair" not in str(refused.value)
