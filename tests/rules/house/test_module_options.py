"""The options that tables know from the Foundry module, each of which is off until the GM turns it on."""

import pytest

from rules.base.terms import Degree, Rank, Ruin, SettlementType, Skill
from rules.checks.check import Check
from rules.checks.totals import reckon
from rules.embeds.activity import activity_pages
from rules.embeds.structure import structure_pages
from rules.files.house_rules_change import ChangeRules
from rules.founding.new_kingdom import FoundQuickly
from rules.gm.stats import SetStat
from rules.house.settings import preset_rules, settings_of
from rules.model.orders import Order
from rules.orders.legal_options import legal_options
from rules.orders.legality import make_plan
from rules.settlements.growth import growth_checklist
from tests.support.kingdoms import GM, RULER, Scenario, a_kingdom
from tests.support.settlements import FULL_VILLAGE, build, builders, capital, grown, refused, stand


def turn_on(game, setting, value="on"):
    game.play(ChangeRules(setting=setting, value=value))
    return game


def plan_of(game, activity, by=GM, **order):
    return make_plan(game.realm, by, Order(activity, **order))


def bonus_on(game, skill):
    return reckon(game.realm, Check((skill,), 14)).bonus


@pytest.mark.parametrize(("share", "bonuses"), [("none", [0, 0, 0]), ("half", [0, 2, 4]), ("full", [1, 5, 8])])
def test_an_untrained_skill_adds_the_tables_share_of_the_level(share, bonuses):
    rules, ranks = f'settings.untrained_bonus = "{share}"', {Skill.ARTS: Rank.TRAINED}
    games = [a_kingdom(level=level, ranks=ranks).house_rules(rules) for level in (1, 5, 8)]
    assert [bonus_on(game, Skill.TRADE) for game in games] == bonuses
    assert [bonus_on(game, Skill.ARTS) for game in games] == [3, 7, 10]


@pytest.mark.parametrize(("share", "level", "bonus"), [("half", 8, 8), ("full", 4, 4)])
def test_with_untrained_improvisation_too_the_better_share_counts(share, level, bonus):
    rules = f'variants.untrained_improvisation = true\nsettings.untrained_bonus = "{share}"'
    assert bonus_on(a_kingdom(level=level).house_rules(rules), Skill.TRADE) == bonus


def test_with_no_ranks_needed_the_roll_uses_the_real_rank_and_levels_still_limit():
    game = builders(rank=Rank.UNTRAINED, players=True)
    assert "trained" in game.refuses("create-a-masterpiece", RULER)
    assert "trained" in refused(game, "shrine")
    turn_on(game, "any_rank")

    offered = [option.key for option, _ in legal_options(game.realm, GM, Order("build-structure"), "choice")]
    assert "shrine" in offered
    assert "level" in refused(game, "castle")
    assert "(trained)" not in structure_pages(game.realm, "shrine")[0].description
    assert game.do("create-a-masterpiece", RULER, dice={"d20": 13}).report.degree is Degree.FAILURE


def test_a_kingdom_is_founded_with_the_tables_ruin_threshold():
    game = turn_on(Scenario().describe("4.4"), "ruin_threshold", "5")
    game.play(FoundQuickly("Greenmarch", "4.4", "Oakhold"))
    assert [track.threshold for track in game.kingdom.ruins.values()] == [5] * 4


def test_a_new_ruin_threshold_shifts_each_and_points_roll_over_only_at_the_next_gain():
    game = a_kingdom()
    game.kingdom.ruins[Ruin.CRIME].points, game.kingdom.ruins[Ruin.DECAY].threshold = 9, 12
    turn_on(game, "ruin_threshold", "5")
    game.play(SetStat("crime", 8))
    crime = game.kingdom.ruins[Ruin.CRIME]
    assert (crime.points, crime.threshold, crime.penalty, game.kingdom.ruins[Ruin.DECAY].threshold) == (8, 5, 0, 7)

    game.play(SetStat("crime", 9))
    crime = game.kingdom.ruins[Ruin.CRIME]
    assert (crime.points, crime.penalty) == (4, 1)


@pytest.mark.parametrize("activity", ["celebrate-holiday", "craft-luxuries", "create-a-masterpiece", "rest-and-relax"])
def test_wider_magic_allows_magic_at_any_rank(activity):
    game = a_kingdom(players=True)
    assert "not Magic" in game.refuses(activity, RULER, skill="magic")
    turn_on(game, "wider_magic").do(activity, RULER, skill="magic", dice={"d20": 14})
    attempt = game.kingdom.turn.attempts[-1]
    assert (attempt.skill, attempt.degree) == (Skill.MAGIC, Degree.SUCCESS)
    assert "Magic" in activity_pages(game.realm, activity)[0].description


def test_wider_magic_leaves_a_masterpieces_arts_needing_training():
    game = turn_on(a_kingdom(players=True), "wider_magic")
    assert "trained in Arts" in game.refuses("create-a-masterpiece", RULER, skill="arts")


def test_a_structure_that_costs_lumber_is_2_easier_to_build():
    game = builders()

    def dcs():
        return [plan_of(game, "build-structure", choice=key).dc for key in ("houses", "cemetery")]

    houses, cemetery = dcs()
    turn_on(game, "easy_lumber")
    assert dcs() == [houses - 2, cemetery]
    assert f"DC {houses - 2}" in structure_pages(game.realm, "houses")[0].description


@pytest.mark.parametrize(("kind", "level"), [("village", 1), ("town", 3), ("city", 9)])
def test_a_larger_capital_grows_one_type_early(kind, level):
    game = builders().house_rules('preset = "published"\nvariants.larger_capital = true')
    game.hold("4.5").settle("4.5", "Elmford", type=SettlementType(kind))
    capital(game).type = SettlementType(kind)
    ours, other = (growth_checklist(game.realm, place)[0].short + 1 for place in game.campaign.settlements.values())
    assert ours == level < other


def test_a_larger_capital_still_needs_its_lots_filled():
    rules = 'preset = "published"\nvariants.larger_capital = true'
    assert refused(grown(builders().house_rules(rules), "E1 E2 E3"), "houses", "B3")
    game = grown(builders().house_rules(rules), FULL_VILLAGE)
    build(game, "houses", "B3")
    assert capital(game).type is SettlementType.TOWN


@pytest.mark.parametrize(("level", "bonus"), [(4, 1), (5, 2), (9, 2), (10, 3)])
def test_the_kingdoms_level_caps_a_settlements_item_bonus(level, bonus):
    game = stand(builders(level, players=True), "shrine", "E1 E2 E3")
    capital(game).type = SettlementType.METROPOLIS

    def item_bonus():
        counted = reckon(game.realm, plan_of(game, "celebrate-holiday", RULER).check).modifiers
        return sum(modifier.value for modifier in counted if modifier.type == "item")

    assert item_bonus() == 3
    turn_on(game, "item_bonus_by_level")
    assert item_bonus() == bonus


@pytest.mark.parametrize(("level", "most"), [(1, 5), (20, 6)])
def test_fame_stops_at_the_tables_cap_and_envy_of_the_world_adds_1(level, most):
    game = turn_on(a_kingdom(level=level, fame=most - 1, players=True), "fame_cap", "5")
    for activity in ("provide-care", "quell-unrest"):
        game.kingdom.ranks = dict.fromkeys(Skill, Rank.LEGENDARY)
        game.do(activity, RULER, dice={"d20": 20})
    assert game.kingdom.fame == most


def test_the_published_rules_have_the_modules_defaults():
    defaults = {
        "settings.hex_xp": {0: 10},
        "settings.xp_per_rp": {1: 1},
        "settings.rp_xp_cap": 120,
        "event_rules.dc": 16,
        "event_rules.dc_drop": 5,
        "advancement.boosts": 2,
        "advancement.founding_boosts": 2,
        "settlements.capital_bonuses_everywhere": True,
        "settlements.item_bonuses_add": "identical",
        "settings.pace": "published",
        "tables.fame_cap": 3,
        "tables.ruin_threshold": 10,
    }
    settings = settings_of(preset_rules("published"))
    assert {key: settings[key].value for key in defaults} == defaults


def test_the_brisk_pace_leaves_the_limit_on_xp_from_rp():
    game = turn_on(a_kingdom(rp=20), "pace", "brisk")
    game.end_turn()
    assert game.kingdom.xp == 120
