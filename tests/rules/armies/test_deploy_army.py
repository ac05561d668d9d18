from itertools import pairwise

import pytest

from rules.armies.deploy_army import DEPLOY, FORCED
from rules.base.terms import Degree, Rank, Side, Skill
from rules.gm.affairs import EditAffairs, EditGroup
from rules.gm.exploration import Explore
from rules.model.armies import Garrison
from rules.model.modifiers import Modifier, ModifierType
from rules.model.orders import Order
from rules.model.scenes import March
from rules.model.settlements import Building, Grid
from rules.orders.guidance import guide
from rules.orders.legal_options import legal_options
from rules.orders.legality import make_plan
from rules.preparation import prepared_part
from tests.support.armies import an_army, an_enemy, army_of
from tests.support.kingdoms import GM, a_kingdom
from tests.support.layouts import UNLIKE_GRIDS, a_kingdom_on

MASTER_OF_MAGIC = {Skill.MAGIC: Rank.MASTER}


def with_an_army(claimed="4.4..4.8", ranks=None, **fields):
    game = a_kingdom(claimed, ranks=ranks or {})
    an_army(game, **fields)
    return game


def on_a_strip(ranks=None, **fields):
    """The map is one row, from the capital in 4.4 to 4.40, so that there is no way round anything."""
    game = with_an_army("4.4", ranks, **fields)
    game.campaign.hexes.clear()
    return game.describe("4.4..4.40")


def plan_to(game, hex_id, **order):
    return make_plan(game.realm, GM, Order(DEPLOY, hex=hex_id, **order))


def march_to(game, hex_id, **order):
    return plan_to(game, hex_id, **order).scene.the(March)


def is_by_road(game, hex_id):
    return any(it.type is ModifierType.DEGREE for it in plan_to(game, hex_id).modifiers)


@pytest.mark.parametrize(
    ("degree", "choice", "hex_id", "conditions", "unrest"),
    [
        (Degree.CRITICAL_SUCCESS, "", "4.7", {"efficient": 1}, 0),
        (Degree.SUCCESS, "", "4.7", {}, 0),
        (Degree.FAILURE, "", "4.7", {"weary": 1}, 0),
        (Degree.CRITICAL_FAILURE, "", "4.4", {"lost": 1}, 3),
        (Degree.CRITICAL_SUCCESS, FORCED, "4.7", {"efficient": 1, "weary": 1}, 0),
        (Degree.SUCCESS, FORCED, "4.7", {"weary": 1}, 0),
        (Degree.FAILURE, FORCED, "4.7", {"weary": 3}, 0),
        (Degree.CRITICAL_FAILURE, FORCED, "4.4", {"lost": 1, "weary": 2}, 3),
    ],
)
def test_each_degree_of_a_march_has_its_outcome_and_ends_a_garrison(degree, choice, hex_id, conditions, unrest):
    game = with_an_army(garrison=Garrison("settlement"))
    game.do_at(degree, DEPLOY, hex="4.7", choice=choice, dice={"d20": 20, "d4": 3})
    army = army_of(game, "a1")
    assert (army.hex, army.conditions, game.kingdom.unrest) == (hex_id, conditions, unrest)
    assert (army.hp, army.garrison) == (4, None)


@pytest.mark.parametrize(
    ("degree", "flat", "hp"),
    [
        (Degree.FAILURE, 6, 1),
        (Degree.FAILURE, 5, 0),
        (Degree.CRITICAL_FAILURE, 11, 1),
        (Degree.CRITICAL_FAILURE, 10, 0),
    ],
)
def test_a_failed_march_can_defeat_an_army_but_brings_no_further_flat_check(degree, flat, hp):
    game = with_an_army(hp=1, conditions={"shaken": 1})
    game.do_at(degree, DEPLOY, hex="4.7", dice={"d20": [flat, 1]})
    assert (army_of(game, "a1").hp, army_of(game, "a1").conditions["shaken"]) == (hp, 1)


def test_a_weary_armys_forced_march_out_of_the_kingdom_fails_and_leaves_it_at_weary_four():
    game = with_an_army("4.4", conditions={"weary": 1})
    game.kingdom.level = 5
    game.kingdom.modifiers.append(Modifier(ModifierType.UNTYPED, 9, to=("exploration",)))
    result = game.do(DEPLOY, hex="4.7", choice="forced", dice={"d20": [10, 5]})
    check, army = next(it.check for it in result.report.changes if it.check), army_of(game, "a1")
    assert (check.working, check.degree) == ("d20 (10) + 11 = 21 vs DC 25", Degree.FAILURE)
    assert (army.hex, army.conditions, army.hp) == ("4.7", {"weary": 4}, 3)


@pytest.mark.parametrize(
    ("conditions", "bonus"), [({"weary": 2}, -4), ({"mired": 3}, -3), ({"weary": 1, "mired": 3}, -3)]
)
def test_weary_counts_twice_and_mired_once_and_only_the_worse_applies(conditions, bonus):
    result = with_an_army(conditions=conditions).do(DEPLOY, hex="4.5")
    assert next(it.check.bonus for it in result.report.changes if it.check) == bonus


@pytest.mark.parametrize(
    ("conditions", "word"), [({"pinned": 1}, "pinned"), ({"mired": 4}, "pinned"), ({"lost": 1}, "lost")]
)
def test_a_pinned_or_lost_army_cannot_deploy(conditions, word):
    assert f"First Foot is {word}" in with_an_army(conditions=conditions).refuses(DEPLOY, hex="4.5")


def test_a_lost_army_is_to_be_placed_halfway_along_its_route():
    result = on_a_strip().do_at(Degree.CRITICAL_FAILURE, DEPLOY, hex="4.10")
    assert any("usually halfway: in 4.7" in line for line in result.explained())


def test_a_defeated_army_goes_one_hex_however_rough():
    game = with_an_army(hp=0).describe("4.5", terrain="swamp")
    assert "only 1 hex" in game.refuses(DEPLOY, hex="4.6")
    assert march_to(game, "4.5").route == ("4.4", "4.5")


@pytest.mark.parametrize(
    ("skill", "last", "beyond"),
    [("exploration", "4.24", "4.25"), ("boating", "4.24", "4.25"), ("magic", "4.34", "4.35")],
)
def test_each_skill_has_its_range(skill, last, beyond):
    game = on_a_strip(MASTER_OF_MAGIC).describe("4.4..4.40", "river, bridge")
    assert march_to(game, last, skill=skill).skill == skill
    assert "can't reach" in game.refuses(DEPLOY, hex=beyond, skill=skill)


def test_magic_needs_a_master():
    game = on_a_strip()
    assert "master in Magic" in game.refuses(DEPLOY, hex="4.6", skill="magic")
    assert "can't reach" in game.refuses(DEPLOY, hex="4.30")


@pytest.mark.parametrize(
    ("terrain", "features", "counts"),
    [
        ("forest", "", 1),
        ("swamp", "", 2),
        ("mountains", "", 2),
        ("mountains", "road", 1),
        ("plains", "river", 2),
        ("plains", "river, road", 2),
        ("plains", "river, bridge", 1),
        ("plains", "lake", 2),
        ("plains", "lake, bridge", 1),
        ("swamp", "river", 2),
    ],
)
def test_rough_ground_with_no_road_or_water_with_no_bridge_counts_as_two_hexes_at_most(terrain, features, counts):
    assert march_to(on_a_strip().describe("4.5", features, terrain), "4.5").length == counts


def test_a_settlements_bridge_crosses_its_hexs_water():
    game = on_a_strip().describe("4.5", "river")
    game.settle("4.5", "Ford", grids=[Grid(water=[Side.NORTH])])
    assert march_to(game, "4.5").length == 2
    game.settle("4.5", "Ford", grids=[Grid(water=[Side.NORTH], bridges=[Side.NORTH])])
    assert march_to(game, "4.5").length == 1


def test_a_road_counts_only_in_every_hex_with_both_ends_and_a_settlement_has_one():
    game = on_a_strip().describe("4.5, 4.7", "road").settle("4.6", "Tatzlford", freehold=True)
    assert (is_by_road(game, "4.7"), is_by_road(game, "4.8")) == (True, False)
    assert game.do(DEPLOY, hex="4.7", dice={"d20": 12}).report.degree is Degree.SUCCESS
    game = on_a_strip(hex="4.5").describe("4.6, 4.7", "road")
    assert not is_by_road(game, "4.7")


def test_a_longer_way_by_road_is_preferred():
    game = with_an_army("3.3..5.8").describe("3.4..3.6, 4.7", "road")
    assert march_to(game, "4.7").route == ("4.4", "3.4", "3.5", "3.6", "4.7")


def test_a_navigable_river_is_a_road_once_the_kingdom_can_sail():
    game = on_a_strip().describe("4.5, 4.6", "river").describe("4.7", "river:unnavigable")
    assert not is_by_road(game, "4.6")
    game.play(EditAffairs(sailing=True))
    assert (is_by_road(game, "4.6"), is_by_road(game, "4.7"), march_to(game, "4.6").length) == (True, False, 2)


def test_boating_needs_unbroken_navigable_water_but_no_boats():
    game = on_a_strip().describe("4.4, 4.6, 4.8", "river").describe("4.5", "lake").describe("4.7", "river:unnavigable")
    assert march_to(game, "4.6", skill="boating").length == 2
    assert "unbroken" in game.refuses(DEPLOY, hex="4.8", skill="boating")
    assert "overland can be forced" in game.refuses(DEPLOY, hex="4.6", skill="boating", choice=FORCED)


def test_open_water_is_crossed_only_by_boat_or_magic_and_no_army_stops_there():
    game = on_a_strip(MASTER_OF_MAGIC).describe("4.4, 4.6", "river").describe("4.5", terrain="water")
    assert "can't reach" in game.refuses(DEPLOY, hex="4.6", skill="exploration")
    assert [march_to(game, "4.6", skill=skill).length for skill in ("boating", "magic")] == [2, 2]
    assert "open water" in game.refuses(DEPLOY, hex="4.5", skill="boating")


def test_with_no_skill_named_the_best_chance_is_taken():
    game = on_a_strip({Skill.BOATING: Rank.TRAINED}).describe("4.4..4.6", "lake")
    assert (march_to(game, "4.6").skill, march_to(game, "4.7").skill) == (Skill.BOATING, Skill.EXPLORATION)
    game.describe("4.4..4.6", "lake, road")
    assert march_to(game, "4.6").skill is Skill.EXPLORATION


@pytest.mark.parametrize("skill", ["exploration", "boating", "magic"])
def test_a_border_adds_five_and_an_enemys_ten_with_any_skill(skill):
    game = on_a_strip(MASTER_OF_MAGIC).hold("4.5").describe("4.4..4.9", "lake")
    game.play(EditGroup("Friends", hexes="4.7"))
    game.play(EditGroup("Foes", hexes="4.8, 4.9", war=True))
    assert [plan_to(game, at, skill=skill).dc - 14 for at in ("4.5", "4.6", "4.7", "4.8")] == [0, 5, 5, 10]
    for start, end, more in (("4.6", "4.7", 0), ("4.6", "4.5", 5), ("4.8", "4.9", 0), ("4.8", "4.7", 10)):
        army_of(game, "a1").hex = start
        assert plan_to(game, end, skill=skill).dc - 14 == more


def test_magic_compares_only_the_two_ends():
    game = on_a_strip(MASTER_OF_MAGIC).hold("4.6")
    game.play(EditGroup("Foes", hexes="4.5", war=True))
    assert [plan_to(game, "4.6", skill=skill).dc for skill in ("exploration", "magic")] == [24, 14]


def test_a_route_goes_round_a_border_where_it_can():
    game = with_an_army("3.4, 3.5, 4.6")
    assert (march_to(game, "4.6").route, plan_to(game, "4.6").dc) == (("4.4", "3.4", "3.5", "4.6"), 14)


def test_an_enemy_army_on_the_way_does_not_stop_a_march():
    game = on_a_strip()
    an_enemy(game, hex="4.5")
    game.do_at(Degree.SUCCESS, DEPLOY, hex="4.6")
    assert army_of(game, "a1").hex == "4.6"


def test_a_route_uses_nothing_that_the_players_do_not_know():
    game = on_a_strip().describe("4.5", secret="road").describe("4.6", "road").describe("4.7", "road", explored=False)
    assert not is_by_road(game, "4.6")
    assert "can't reach" in game.refuses(DEPLOY, hex="4.8")
    assert [option.key for option, _ in legal_options(game.realm, GM, Order(DEPLOY), "hex")] == ["4.5", "4.6"]


def test_a_keep_helps_a_march_that_starts_in_its_influence():
    game = with_an_army("4.4")
    game.campaign.settlements["4.4"].buildings.append(Building("keep", ("E1", "E2")))
    result = game.do(DEPLOY, hex="4.8")
    assert next(it.check.bonus for it in result.report.changes if it.check) == 1


def test_the_route_and_the_choice_of_a_forced_march_come_before_the_roll():
    guidance = guide(with_an_army().realm, GM, Order(DEPLOY, hex="4.6"))
    assert guidance.march.route == ("4.4", "4.5", "4.6")
    assert [question.blank for question in guidance.optional] == ["choice"]


@pytest.mark.parametrize("grid", UNLIKE_GRIDS)
def test_a_route_runs_through_neighbours_on_every_grid(grid):
    game = a_kingdom_on(grid)
    game.next_turn()
    an_army(game, hex=grid.name(4, 4))
    route = march_to(game, grid.name(8, 1)).route
    assert len(route) == grid.distance(route[0], route[-1]) + 1
    assert all(there in grid.neighbours(here) for here, there in pairwise(route))


def test_armies_travel_with_the_party_with_no_check_and_one_left_behind_stays():
    game = with_an_army(garrison=Garrison("settlement"))
    an_army(game, "Second Foot")
    game.campaign.party_hex = "4.4"
    game.play(Explore("4.5, 4.6", armies="first"))
    assert [(it.hex, it.garrison) for it in game.campaign.forces.armies.values()] == [("4.6", None), ("4.4", None)]
    assert not game.kingdom.turn.attempts
    assert "to fetch it" in game.refusal(Explore("4.7", armies="Second Foot"))
    game.play(Explore("4.4, 3.3", armies="all"))
    assert {it.hex for it in game.campaign.forces.armies.values()} == {"3.3"}


@pytest.mark.parametrize(
    ("fields", "why"),
    [({"conditions": {"lost": 1}}, "lost"), ({"conditions": {"pinned": 1}}, "pinned"), ({"hp": 0}, "only 1 hex")],
)
def test_an_army_that_cannot_march_cannot_travel_with_the_party(fields, why):
    assert why in with_an_army(**fields).refusal(Explore("4.4, 4.6", armies="First Foot"))


def test_a_rewind_keeps_an_exploration_but_not_the_march_with_it():
    assert prepared_part(Explore("4.5", armies="all"), with_an_army().campaign) == Explore("4.5")


def test_house_rules_change_a_range():
    game = on_a_strip().house_rules("warfare.ranges.exploration = 3")
    assert march_to(game, "4.7").length == 3
    assert "Overland it goes 3 explored hexes" in game.refuses(DEPLOY, hex="4.8")
    assert "By water it goes 20" in game.refuses(DEPLOY, hex="4.8")


def test_where_no_rank_is_needed_an_army_goes_by_magic_when_nothing_else_reaches():
    assert march_to(on_a_strip().house_rules("variants.any_rank = true"), "4.30").skill is Skill.MAGIC


def test_a_march_between_two_enemies_lands_adds_ten_and_one_within_an_enemys_land_adds_nothing():
    game = on_a_strip(hex="4.6")
    game.play(EditGroup("Northmark", hexes="4.6 4.7", war=True))
    game.play(EditGroup("Southmark", hexes="4.8", war=True))
    assert [march_to(game, end).border_dc for end in ("4.7", "4.8")] == [0, 10]
