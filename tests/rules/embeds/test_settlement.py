import pytest

from rules.base.terms import Degree, SettlementType, Side
from rules.embeds.settlement import settlement_pages
from rules.embeds.structure import structure_pages
from rules.model.settlements import Condition, Grid
from tests.support.kingdoms import CAPITAL
from tests.support.settlements import a_town, build, builders, capital, stand


def words(pages):
    parts = [(page.description, *(f"{f.name}\n{f.value}" for f in page.fields), page.footer.text) for page in pages]
    return "\n".join(part for page in parts for part in page if part).replace("**", "")


def card(game, at=CAPITAL):
    return words(settlement_pages(game.realm, at))


@pytest.mark.parametrize(
    ("kind", "population", "consumption", "bonus", "influence"),
    [
        ("village", "up to 400", 1, 1, 1),
        ("town", "401–2,000", 2, 1, 2),
        ("city", "2,001–25,000", 4, 2, 3),
        ("metropolis", "over 25,000", 6, 3, 4),
    ],
)
def test_the_card_gives_the_figures_of_each_type(kind, population, consumption, bonus, influence):
    game = stand(builders(), "inn", "E1")
    capital(game).type = SettlementType(kind)

    for line in (
        f"Population {population}",
        f"Consumption {consumption}",
        f"at most +{bonus}",
        f"Influence {influence}",
    ):
        assert line in card(game)


def test_the_card_shows_bonuses_goods_jobs_defences_and_the_checklist():
    game = a_town(3, water="north").describe(CAPITAL, "farmland, river")
    stand(stand(stand(game, "shrine", "D1"), "mill", "B1"), "popular-tavern", "D3")
    capital(game).grids[0].walls[Side.NORTH] = "wooden-wall"
    text = card(game)

    for line in (
        "Capital town in 4.4 · level 4",
        "Consumption 1 (2 for a town, −1 Mill)",
        "☐ Kingdom level 4, as the capital: it is level 3",
        "✓ Structures on 2 lots in each of 4 blocks",
        "The city will turn the farmland into a free Mill or Stockyard",
        "Celebrate Holiday",
        "Items of level 2 (lowered",
        "Divine items of level 3",
        "Jobs of level 4",
        "Earn Income",
        "North: water, Wooden Wall",
    ):
        assert line in text


@pytest.mark.parametrize(
    ("structure", "lots", "consumption"),
    [("mill", "B1 B2", 1), ("mill", "H1", 2), ("stockyard", "H1+H2+H3+H4 I1+I2+I3+I4", 1), ("inn", "H1", 3)],
)
def test_each_kind_of_structure_moves_consumption_once_and_a_mill_only_by_the_water(structure, lots, consumption):
    game = stand(a_town(water="north").house_rules("structures.inn.consumption = 1"), structure, lots)

    assert f"Consumption {consumption} " in card(game).replace("\n", " ")


def test_consumption_never_falls_below_0():
    game = stand(stand(builders(water="north"), "mill", "B1"), "stockyard", "E1+E2+E3+E4")

    assert "Consumption 0 (1 for a village, −1 Mill, −1 Stockyard)" in card(game)


def test_the_card_lists_what_needs_attention():
    game = stand(builders(water="north east south west"), "shrine", "E1", condition=Condition.RUINED)
    capital(game).rubble.append("E2")
    build(game, "inn", degree=Degree.FAILURE)

    for line in ("Overcrowded", "Cut off: −1 item on Trade", "retry through turn 2", "E1 is ruined", "Rubble on E2"):
        assert line in card(game)


def test_a_freeholds_card_promises_the_kingdom_nothing():
    text = card(stand(builders().settle("0.0", "Farholt", freehold=True), "inn", "E1", at="0.0"), "0.0")

    assert "Freehold village" in text
    assert not any(word in text for word in ("Consumption", "Influence", "Item bonuses", "To become"))


def test_every_structure_has_a_one_page_description():
    realm = builders().realm

    assert [len(structure_pages(realm, key)) for key in realm.rules.structures] == [1] * 76


@pytest.mark.parametrize(
    ("key", "lines"),
    [
        ("temple", ["32 RP, 6 Lumber and 6 Stone", "Folklore (trained), DC 23", "Upgrades to: Cathedral", "each turn"]),
        ("tannery", ["Residential structure, but for a Tenement", "+1 item on Trade Commodities"]),
        ("bridge", ["6 RP, with 1 Lumber or Stone", "On one water border"]),
        ("foundry", ["Ore storage +1"]),
        ("luxury-tavern", ["Unrest −(1d4+1)"]),
    ],
)
def test_a_structures_page_is_written_from_its_data(key, lines):
    text = words(structure_pages(builders().realm, key))

    assert [line for line in lines if line not in text] == []


def test_a_metropolis_with_the_most_grids_is_not_told_how_to_add_one():
    game = builders()
    capital(game).type, capital(game).grids = SettlementType.METROPOLIS, [Grid(0, column) for column in range(9)]

    assert "To join another grid\nIt has 9 grids, the most that a settlement can" in card(game)
