import pytest
from msgspec.structs import replace

from rules.base.refusal import Refusal
from rules.derived.hex_lookup import find_hex, read_hexes
from rules.model.hexes import Feature, FeatureKind
from tests.support.kingdoms import a_kingdom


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


@pytest.mark.parametrize(
    ("typed", "hexes"),
    [
        ("4,17", "4.17"),
        ("4, 17", "4.17"),
        ("4,17, 4,18", "4.17 4.18"),
        ("4,17 4,18", "4.17 4.18"),
        ("4,17..4,19", "4.17 4.18 4.19"),
        ("4.17,4.18", "4.17 4.18"),
        ("4.17 to 4.18", "4.17 4.18"),
        ("4 17; 4 18", "4.17 4.18"),
    ],
)
def test_a_list_takes_a_phones_decimal_comma(typed, hexes):
    assert read_hexes(a_kingdom().realm, typed, False) == hexes.split()


@pytest.mark.parametrize(
    ("typed", "hexes"),
    [
        ("3.8 · plains 4.8", "3.8 4.8"),
        ("3.8 · plains4.8", "3.8 4.8"),
        ("3.8 · plains, 4.8 · plains · 35%", "3.8 4.8"),
        ("3.8 · plains · 35% Oakhold", "3.8 4.4"),
        ("3.8 · Exploration 35% · 1 RP, 2 Lumber · plains 4,8", "3.8 4.8"),
        ("3.8 · plains..4.8", "3.8 4.8"),
        ("3.7 · plains - 3.9", "3.7 3.8 3.9"),
        ("3.8 · pla", "3.8"),
        ("3.8 · hills/forest · ore resource · ruins (Temple) Oakhold", "3.8 4.4"),
        ("5.5 · Camp 2.5 · East, West · plains · landmark (Rock, by 1.1)", "5.5"),
        ("5.5 · Camp 2.5 · East, West · plains · landmark (Rock, by 1.1) 6.6", "5.5 6.6"),
        ("5.5 · Camp 2.5 · East, West · plains · landmark (Rock, by 1… 6.6", "5.5 6.6"),
    ],
)
def test_a_suggested_hex_is_its_number_and_all_that_is_typed_after_it_counts(typed, hexes):
    game = a_kingdom().describe("5.5", name="Camp 2.5 · East, West")
    rock = Feature(FeatureKind.LANDMARK, "Rock, by 1.1")
    game.campaign.hexes["5.5"] = replace(game.realm.hexes["5.5"], features=(rock,))

    assert read_hexes(game.realm, typed, False) == hexes.split()


def test_words_after_a_suggested_hex_that_name_nothing_are_refused():
    with pytest.raises(Refusal, match="no hex called “Atlantis”"):
        read_hexes(a_kingdom().realm, "3.8 · plains Atlantis", False)


def test_a_name_that_holds_a_comma_is_one_hex_of_a_list():
    realm = a_kingdom().describe("5.5", name="East, West").realm

    assert read_hexes(realm, "1.1, east, west, Oakhold", False) == ["1.1", "5.5", "4.4"]
    assert find_hex(realm, "East, West") == "5.5"


def test_a_village_and_a_hex_of_one_name_are_told_apart():
    game = a_kingdom(players=True).describe("2.2", name="Old Oak").settle("6.6", "Old Oak", freehold=True)

    with pytest.raises(Refusal, match=r"could mean Old Oak \(6.6\) or Old Oak \(2.2\)"):
        find_hex(game.realm, "old oak")
    assert find_hex(game.realm, "Old Oak (2.2)") == "2.2"
    assert "Pledge of Fealty: Old Oak needs" in game.refuses("pledge-of-fealty", settlement="Old Oak", leader="ruler")


def test_repeats_in_a_list_cost_nothing():
    assert len(read_hexes(a_kingdom().realm, "0.0..89.99, oakhol, " * 250, False)) == 9000


def test_a_whole_map_can_be_laid_at_once_but_a_list_takes_only_half_of_one():
    realm = a_kingdom().describe("0.0..99.99").realm

    assert len(read_hexes(realm, "0.0..49.99", False)) == 5000
    with pytest.raises(Refusal, match="5,100 hexes of the map, and one command takes 5,000"):
        read_hexes(realm, "0.0..50.99", False)
