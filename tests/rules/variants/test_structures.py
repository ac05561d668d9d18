import pytest

from rules.base.terms import Rank, SettlementType
from rules.derived.settlement_figures import settlement_consumption
from rules.model.settlements import Condition
from rules.upkeep.resources import settlement_dice
from tests.support.checks import bonus, check_of
from tests.support.house_rules import under
from tests.support.kingdoms import a_kingdom
from tests.support.settlements import build, builders, capital, grown, refused, stand
from tests.support.variants import switched_on

SEATS = {"town-hall": 1, "castle": 2, "palace": 3}
BONUSES = [
    ("build-roads", "engineering", {"construction-yard": 1}),
    ("irrigation", "engineering", {"construction-yard": 1}),
    ("capital-investment", "trade", {"bank": 1}),
    ("collect-taxes", "trade", {"bank": 1}),
    ("clear-hex", "engineering", {"smithy": 1, "inn": 0}),
    ("clear-hex", "exploration", {"inn": 1, "dive-tavern": 1, "smithy": 0}),
    ("create-a-masterpiece", "arts", {"monument": 1}),
    ("creative-solution", "scholarship", {"library": 1}),
    ("establish-farmland", "agriculture", {"granary": 1}),
    ("fortify-hex", "defense", {"garrison": 1}),
    ("manage-trade-agreements", "trade", SEATS),
    ("retrain", "politics", SEATS),
    ("prognostication", "magic", {"magic-shop": 1}),
    ("quell-unrest", "arts", {"festival-hall": 1}),
    ("quell-unrest", "magic", {"festival-hall": 0}),
    ("reconnoiter-hex", "wilderness", {"popular-tavern": 1, "luxury-tavern": 2, "world-class-tavern": 3}),
    ("relocate-capital", "industry", SEATS | {"town-hall": 0}),
    ("supernatural-solution", "magic", {"occult-shop": 2}),
    ("tap-treasury", "statecraft", {"bank": 1}),  # the published bonuses stay
]


def a_metropolis(*structures):
    game = switched_on(a_kingdom(), "more_item_bonuses", "reconnoiter_hex", "retrain")
    capital(game).type = SettlementType.METROPOLIS
    for number, structure in enumerate(structures, 1):
        stand(game, structure, f"E{number}")
    return game


@pytest.mark.parametrize(("activity", "skill", "expected"), BONUSES)
def test_structures_give_more_item_bonuses(activity, skill, expected):
    assert {key: bonus(a_metropolis(key), skill, activity) for key in expected} == expected


@pytest.mark.parametrize(("preset", "expected"), [("published", 1), ("vk", 2)])
def test_different_structures_bonuses_add(preset, expected):
    assert bonus(under(preset, a_metropolis("inn", "popular-tavern")), "trade", "hire-adventurers") == expected


def test_a_granary_needs_trained_agriculture():
    assert "trained in Agriculture" in refused(under("vk", builders(rank=Rank.UNTRAINED)), "granary")


@pytest.mark.parametrize(
    ("docks", "expected"), [("", 4), ("pier", 3), ("pier pier", 3), ("waterfront", 2), ("waterfront pier", 2)]
)
def test_only_the_best_dock_lowers_consumption(docks, expected):
    game = grown(switched_on(a_kingdom(), "docks_feed"), "", SettlementType.CITY)
    for number, dock in enumerate(docks.split(), 1):
        stand(game, dock, f"E{number}")
    assert settlement_consumption(game.realm, capital(game)) == expected


def test_each_water_border_takes_fishing_fleets_and_each_copy_lowers_consumption():
    game = switched_on(builders(5, rank=Rank.EXPERT, water="north east"), "fishing_fleets")
    usual = bonus(grown(game, "", SettlementType.CITY), "boating")

    checks = [check_of(build(game, "fishing-fleets")) for _ in range(2)]

    assert (checks[0].skill, checks[0].dc, game.kingdom.rp, capital(game).buildings) == ("boating", 20, 79, [])
    assert settlement_consumption(game.realm, capital(game)) == 2
    assert [bonus(game, "boating", it) - usual for it in ("go-fishing", "rest-and-relax")] == [2, 2]
    assert "none is free" in refused(game, "fishing-fleets")


@pytest.mark.parametrize(
    ("kind", "expected"),
    [("village", [0, 0, 0, 0]), ("town", [0, 1, 1, 1]), ("city", [1, 2, 2, 2]), ("metropolis", [1, 2, 3, 4])],
)
def test_a_settlement_adds_resource_dice_by_its_type_and_its_best_seat(kind, expected):
    game, found = grown(switched_on(a_kingdom(), "settlement_dice"), "", SettlementType(kind)), []
    for number, structure in enumerate(("houses", *SEATS), 1):
        found.append(settlement_dice(stand(game, structure, f"E{number}").realm, capital(game)))
    assert found == expected


@pytest.mark.parametrize(("condition", "rp"), [("working", 7), ("damaged", 6), ("unfinished", 6)])
def test_the_upkeep_rolls_the_dice_of_a_working_seat_only(condition, rp):
    game = grown(switched_on(a_kingdom(), "settlement_dice"), "E3", SettlementType.CITY)
    stand(game, "town-hall", "E1+E2", condition=Condition(condition)).next_turn(d4=1)
    assert game.kingdom.turn.income == rp
