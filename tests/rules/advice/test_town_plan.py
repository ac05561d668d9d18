import pytest

from rules.advice.priority import SetPriority
from rules.advice.recommend import counsel
from rules.advice.town_plan import town_plan
from rules.base.terms import Commodity, Rank, SettlementType, Skill
from rules.model.settlements import Building
from tests.support.kingdoms import CAPITAL, RULER, a_kingdom

TRAINED = dict.fromkeys(Skill, Rank.TRAINED)
A_TOWN = {"E1": "houses", "E2": "houses", "E3": "general-store", "E4": "houses", "B3": "brewery"}


def a_town(buildings=A_TOWN, *, stock=4, **fields):
    game = a_kingdom(players=True, **{"ranks": TRAINED, "rp": 30} | fields)
    capital = game.campaign.settlements[CAPITAL]
    capital.buildings += [Building(key, (lot,)) for lot, key in buildings.items()]
    capital.type = SettlementType.TOWN
    game.kingdom.commodities = dict.fromkeys(Commodity, stock)
    return game


def best(game, activity):
    return next((advice for advice in counsel(game.realm, RULER) if advice.plan.activity.key == activity), None)


def test_the_item_bonus_that_the_kingdom_uses_most_is_built_for_but_not_twice():
    game = a_town()
    advice = best(game, "build-structure")
    assert advice.plan.title == "Build Structure: Herbalist in Oakhold"
    assert advice.explain().need == "It raises the item bonus on Provide Care."

    game.campaign.settlements[CAPITAL].buildings.append(Building("herbalist", ("B4",)))
    assert town_plan(game.realm, CAPITAL).ready[0].structure.key not in ("herbalist", *A_TOWN.values())


def test_a_house_rules_structure_is_built_for_its_bonus():
    game = a_town().house_rules("""
        [structures.surveyors-office]
        name = "Surveyor's Office"
        cost = { rp = 2 }
        skills = ["exploration"]
        item_bonus = 1
        bonus_to = ["claim-hex", "hire-adventurers"]
    """)
    assert "Surveyor's Office" in best(game, "build-structure").plan.title


def test_no_tenement_is_built_merely_to_fill_a_lot():
    game = a_town(rp=1)
    assert best(game, "build-structure") is None


def test_a_block_is_opened_only_with_a_home_for_it():
    game = a_town({"E1": "inn", "E2": "shrine", "E3": "general-store", "E4": "brewery"})
    assert town_plan(game.realm, CAPITAL).ready[0].structure.is_residential


def test_what_the_seat_of_government_lacks_is_bought_ahead_and_not_spent():
    game = a_town(level=5)
    game.kingdom.commodities[Commodity.STONE] = 1

    assert town_plan(game.realm, CAPITAL).saved_for.structure.key == "town-hall"
    assert (
        best(game, "purchase-commodities").explain().need == "The capital is 3 Stone short of building the Town Hall."
    )
    game.kingdom.commodities[Commodity.STONE] = 4
    assert best(game, "build-structure").plan.title == "Build Structure: Town Hall in Oakhold"


def test_only_commodities_to_spare_are_sold():
    assert best(a_town(stock=2), "trade-commodities") is None
    assert best(a_town(), "trade-commodities").plan.title == "Trade Commodities: 2 Ore"


@pytest.mark.parametrize(
    ("priority", "activity"),
    [("land", "claim-hex"), ("towns", "build-structure"), ("wealth", "trade-commodities"), ("calm", "provide-care")],
)
def test_a_priority_raises_the_worth_of_what_serves_it(priority, activity):
    game = a_town(unrest=3)
    before = best(game, activity).worth
    game.play(SetPriority(priority), RULER)

    assert best(game, activity).worth > 1.3 * before
    assert f"already {priority}" in game.refusal(SetPriority(priority), RULER)
