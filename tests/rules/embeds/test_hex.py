import pytest

from rules.embeds.hex import feature_pages, hex_pages
from rules.land.feature_descriptions import lore
from rules.model.hexes import FeatureKind
from tests.support.kingdoms import Scenario, a_kingdom
from tests.support.land import island, page_text


def card(game, hex_id="4.5", **options):
    return page_text(hex_pages(game.realm, hex_id, **options))


def test_a_card_says_what_a_hex_holds_who_influences_it_and_what_can_be_done():
    game = (
        a_kingdom("4.5..4.6").describe("4.5", "road").describe("4.6", "road, mine, resource:ore", "hills", name="Tor")
    )

    assert card(game, "4.6").splitlines() == [
        "Tor (4.6)",
        "Hills · work here costs 2 RP",
        "Claimed by Greenmarch.",
        "Features",
        "Road: carries influence twice as far, and eases travel",
        "Mine (major): yields 2 Ore each Upkeep, doubled by the Resource",
        "Ore resource: a Work Site of its kind yields double",
        "Influence",
        "Oakhold: 2 hexes away by road or water, which counts as 1, and a capital village reaches 1",
        "Open now",
        "`/hex clear` · 2 RP · 35%",
        "`/hex fortify` · 2 RP · 35%",
    ]


@pytest.mark.parametrize(
    ("hex_id", "line"),
    [
        ("4.3", "It can be claimed: `/claimhex 4.3` · 35%"),
        ("4.3", "None: influence stops at the border."),
        ("0.0", "It can't be claimed now. 0.0 isn't adjacent"),
        ("4.6", "Secondary territory: checks here take −4."),
        ("4.6", "None: no settlement is near enough."),
        ("4.4", "the capital, a village; it is cut off by water, so it influences no other hex"),
        ("3.4", "Hostile: hazards hold it."),
        ("5.4", "Lake (major)"),
    ],
)
def test_a_card_says_where_the_hex_stands(hex_id, line):
    game = a_kingdom("4.6").settle("4.4", "Oakhold", grids=island()).describe("5.4", terrain="water")

    assert line in card(game.describe("3.4", hostile=True, hazards_only=True), hex_id)


def test_a_card_works_before_the_founding():
    assert "no kingdom is founded yet" in card(Scenario().describe("4.5"))


def test_the_players_card_is_the_same_with_and_without_the_gms_secrets():
    secretive = a_kingdom().describe("4.5", secret="lake", hostile=True, danger_level=9, notes="A dragon")

    assert card(secretive) == card(a_kingdom().describe("4.5", hostile=True))
    assert "For the GM alone\nDanger level 9.\nNotes: A dragon\nLake (major)" in card(secretive, for_gm=True)


def test_every_kind_of_feature_has_a_page_that_says_whether_it_is_major():
    realm = a_kingdom().realm
    major = {key for key in lore(realm) if "Major feature" in page_text(feature_pages(realm, key))}

    assert lore(realm).keys() >= set(FeatureKind) - {FeatureKind.UNIQUE}
    assert major == {
        "farmland", "freehold", "lake", "ruins", "large-settlement", "structure", "work-site", "lumber-camp", "mine",
        "quarry",
    }  # fmt: skip
