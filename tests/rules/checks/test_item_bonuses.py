import pytest

from rules.base.terms import Ruin, Skill
from rules.checks.check import Check
from rules.checks.item_bonuses import IN_SETTLEMENT, bonus_summary
from rules.checks.totals import reckon
from rules.model.settlements import Building, Condition
from tests.support.kingdoms import a_kingdom
from tests.support.land import bonus_on, buildings, island, rolled


def capital_with(*structures, kind="village"):
    return a_kingdom("4.5..4.8").settle("4.4", "Oakhold", type=kind, buildings=buildings(*structures))


def bonus(game, *tags, skill=Skill.FOLKLORE, at=""):
    return reckon(game.realm, Check((skill,), 14, frozenset(tags), (at,) if at else ())).bonus


@pytest.mark.parametrize(("kind", "total"), [("village", 1), ("town", 1), ("city", 2), ("metropolis", 3)])
def test_a_settlements_structures_add_up_alike_or_not_to_its_maximum(kind, total):
    assert bonus(capital_with("shrine", "shrine", "festival-hall", "temple", kind=kind), "celebrate-holiday") == total


def test_the_maximum_caps_a_single_structure_too():
    assert bonus(capital_with("theater"), "celebrate-holiday") == 1


def test_a_bonus_holds_only_for_its_activity_and_any_skill_that_it_names():
    game = capital_with("jail")

    assert bonus(game, "quell-unrest", skill=Skill.INTRIGUE) == 1
    assert bonus(game, "quell-unrest", skill=Skill.ARTS) == bonus(game, "infiltration", skill=Skill.INTRIGUE) == 0


@pytest.mark.parametrize(
    ("structures", "die", "pointed_out"),
    [(["guildhall"], 13, True), (["guildhall"], 12, False), (["guildhall", "pier"], 12, False), (["inn"], 13, False)],
)
def test_a_guildhall_is_never_added_but_is_pointed_out_where_it_would_raise_the_degree(structures, die, pointed_out):
    game = capital_with(*structures).describe("4.5", "river")
    check = rolled(game.do("go-fishing", dice={"d20": die}))

    assert check.degree.label == "failure"
    assert any("guild's trade, it is a success" in remark for remark in check.remarks) is pointed_out


def test_a_ruined_structure_gives_nothing():
    game = a_kingdom().settle("4.4", "Oakhold", buildings=[Building("shrine", ("E1",), Condition.RUINED)])

    assert bonus(game, "celebrate-holiday") == 0


@pytest.mark.parametrize(("hex_id", "kind", "expected"), [("4.5", "mine", 1), ("4.6", "mine", 0), ("4.5", "quarry", 0)])
def test_even_the_capitals_bonuses_stop_at_its_influence(hex_id, kind, expected):
    game = capital_with("foundry").describe("4.5..4.6", terrain="hills")

    assert rolled(game.do("establish-work-site", hex=hex_id, choice=kind)).bonus == expected


def test_settlements_overlap_so_a_hex_gets_the_best_that_influences_it():
    game = capital_with("foundry").settle("4.7", "Ironford", type="city", buildings=buildings("foundry", "foundry"))
    check = rolled(game.describe("4.5", terrain="hills").do("establish-work-site", hex="4.5", choice="mine"))

    assert [(it.value, it.source) for it in check.modifiers if it.value] == [(2, "Ironford's 2 × Foundry")]


def test_a_check_with_no_place_uses_the_best_settlement():
    game = capital_with("mill").settle("4.8", "Millbrook", type="city", buildings=buildings("mill", "mill"))

    assert rolled(game.do("harvest-crops")).bonus == 2


def test_a_bonus_reaches_another_settlement_within_influence():
    game = capital_with("construction-yard").settle("4.5", "Near").hold("4.2, 4.3").settle("4.2", "Far")

    assert [bonus(game, "build-structure", "civic", at=hex_id) for hex_id in ("4.4", "4.5", "4.2")] == [1, 1, 0]


def test_a_watchtower_guards_only_its_own_settlement():
    game = capital_with("watchtower").settle("4.5", "Near")

    assert [bonus(game, "event", IN_SETTLEMENT, at=hex_id) for hex_id in ("4.4", "4.5")] == [1, 0]
    assert bonus(game, "event") == 0


def test_a_freehold_in_a_claimed_hex_gives_no_bonus():
    game = a_kingdom("4.5").settle("4.5", "Millbrook", freehold=True, buildings=buildings("mill"))

    assert rolled(game.do("harvest-crops")).bonus == 0


def test_the_palace_helps_the_rulers_leadership_activities_past_the_maximum():
    game = capital_with("palace")

    assert [bonus(game, "leadership", f"leader:{role}") for role in ("ruler", "warden")] == [3, 0]


def test_cut_off_settlements_add_up_to_one_item_penalty_on_trade():
    game = a_kingdom("4.5").settle("4.4", "Oakhold", grids=island()).settle("4.5", "Fenwick", grids=island())
    game.kingdom.ruins[Ruin.CRIME].penalty = 1
    assert (bonus_on(game, "trade"), bonus_on(game, "arts")) == (-2, 0)

    game.house_rules('settlements.cut_off_penalty_to = "all"')
    assert bonus_on(game, "arts") == -2


def test_a_settlements_summary_shows_the_working_of_each_bonus():
    game = capital_with("shrine", "shrine", "mill")

    assert bonus_summary(game.realm, game.campaign.settlements["4.4"]) == [
        "+1 item on Celebrate Holiday checks: 2 × Shrine; +2 capped at +1",
        "+1 item on Harvest Crops checks: Mill",
    ]
