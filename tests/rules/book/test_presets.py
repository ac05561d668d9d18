"""Each difference between the presets, on both sides."""

import pytest

from rules.advancement.level_choices import choices_of_level
from rules.base.terms import Ability, Commodity, Degree, Rank, Role, SettlementType, Skill
from rules.checks.bare_check import RollCheck
from rules.checks.check import Check
from rules.checks.totals import reckon
from rules.derived.control_dc import control_dc
from rules.derived.influence import influence
from rules.derived.settlement_figures import is_cut_off, settlement_level
from rules.embeds.hex import hex_pages
from rules.embeds.settlement import settlement_pages
from rules.embeds.topics import topic_pages, topics
from rules.founding.new_kingdom import FoundQuickly
from rules.gm.stats import SetStat
from rules.house.validation import PRESETS, rule_mistakes
from rules.model.affairs import Group
from rules.model.progress import TakenFeat
from rules.model.settlements import Condition
from rules.settlements.growth import still_lacking
from rules.settlements.site_choice import legal_sites, open_lots
from rules.upkeep.consumption import consumption_parts
from rules.upkeep.sums import total
from tests.support.events import face
from tests.support.house_rules import under
from tests.support.kingdoms import CAPITAL, Scenario, a_kingdom, seeded_dice
from tests.support.land import features_in, page_text, rolled, said
from tests.support.random_player import RandomPlayer
from tests.support.settlements import (
    FULL_VILLAGE,
    a_city,
    a_town,
    build,
    builders,
    capital,
    grown,
    layout,
    refused,
    stand,
)


def house_and_published(house, published):
    return pytest.mark.parametrize(("preset", "expected"), [("house", house), ("published", published)])


def published_and_vk(published, vk):
    return pytest.mark.parametrize(("preset", "expected"), [("published", published), ("vk", vk)])


def item_bonus(game, activity, at=()):
    return reckon(game.realm, Check((Skill.FOLKLORE,), 14, frozenset({activity}), at)).bonus


def settled(preset, features):
    game = under(preset, builders()).hold("4.5").describe("4.5", features, prepared=True)
    game.do_at(Degree.SUCCESS, "establish-settlement", hex="4.5", name="Elmford")
    return game


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_passes_the_checks_that_a_gms_file_must(preset):
    assert rule_mistakes(under(preset, Scenario()).campaign.house_rules) == ()


@house_and_published((-1, 14), (0, 15))
def test_the_size_modifier_is_a_penalty_or_part_of_the_dc(preset, expected):
    game = under(preset, a_kingdom("4.0..4.9"))
    assert (rolled(game.play(RollCheck("trade"))).bonus, control_dc(game.realm)) == expected


def test_a_lake_keeps_out_farmland_only_under_the_house_rules():
    house, published = (under(preset, builders()).hold("4.5").describe("4.5", "lake") for preset in PRESETS[:2])
    capital(published).type = SettlementType.TOWN

    assert "one major feature" in house.refuses("establish-farmland", hex="4.5")
    published.do_at(Degree.SUCCESS, "establish-farmland", hex="4.5")
    assert features_in(published, "4.5") == ["lake", "farmland"]


@house_and_published(1, 0)
def test_a_road_helps_a_trade_agreement(preset, expected):
    game = under(preset, a_kingdom(players=True)).describe("4.4..4.6", "road")
    game.kingdom.affairs.groups["g1"] = Group("Guild", "4.6", relations=True)
    assert rolled(game.do("establish-trade-agreement", leader="ruler")).bonus == expected


def test_a_village_shares_its_hex_with_farmland_only_under_the_house_rules():
    house = builders()
    house.do_at(Degree.SUCCESS, "establish-farmland", hex=CAPITAL)
    assert features_in(house, CAPITAL) == features_in(settled("house", "farmland"), "4.5") == ["farmland"]

    published = under("published", builders()).hold("4.5").describe("4.5", "farmland", prepared=True)
    assert "the village of Oakhold" in published.refuses("establish-farmland", hex=CAPITAL)
    assert "A village fills its hex" in published.refuses("establish-settlement", hex="4.5", name="Elmford")


@house_and_published(["structure (Shrine)"], [])
def test_a_new_village_may_leave_a_structure_in_its_hex_only_if_it_can_share_it(preset, expected):
    game = settled(preset, "structure:shrine")
    game.next_turn()
    assert features_in(game, "4.5") == expected
    assert ("shrine" in layout(game, "4.5").values()) == (not expected)


@house_and_published([], ["mine"])
def test_a_new_city_absorbs_its_major_feature(preset, expected):
    game = under(preset, a_town(9)).describe(CAPITAL, "mine", "hills")
    build(game, "houses", "H1")
    assert (capital(game).type, features_in(game, CAPITAL)) == (SettlementType.CITY, expected)


@house_and_published((2, 2), (1, 0))
def test_farmland_grows_food_anywhere_or_lowers_consumption_within_influence(preset, expected):
    game = under(preset, a_kingdom("4.4..4.7")).describe("4.5, 4.7", "farmland")
    capital(game).type = SettlementType.TOWN
    game.kingdom.commodities[Commodity.FOOD] = 2 if preset == "house" else 1
    game.next_turn()
    assert (total(consumption_parts(game.realm, 3)), game.kingdom.commodities[Commodity.FOOD]) == expected


@pytest.mark.parametrize(
    ("preset", "water", "offered"),
    [("house", "lake", True), ("published", "lake", False), ("published", "river", True)],
)
def test_a_new_village_gets_its_hexs_bridge_over_any_water_or_only_over_a_river(preset, water, offered):
    game = settled(preset, f"{water}, bridge")
    game.answer("North")
    assert any(decision.kind == "first-bridge" for decision in game.campaign.decisions) is offered


def test_ruins_waive_the_level_and_rank_only_under_the_house_rules():
    def with_ruins(preset, **fields):
        return stand(
            under(preset, builders(scores=dict.fromkeys(Ability, 18), **fields)),
            "arcanists-tower",
            "E1",
            condition=Condition.RUINED,
        )

    assert "rebuilt" in said(build(with_ruins("house", rank=Rank.UNTRAINED), "arcanists-tower", "E1"))
    assert "is level 5" in refused(with_ruins("published"), "arcanists-tower", "E1")
    assert "trained in Magic" in refused(with_ruins("published", level=5, rank=Rank.UNTRAINED), "arcanists-tower", "E1")
    assert "RP 99 → 84" in said(build(with_ruins("published", level=5), "arcanists-tower", "E1"))


@pytest.mark.parametrize(
    ("preset", "is_capital", "level"),
    [("house", False, 7), ("house", True, 4), ("published", False, 9), ("published", True, 9)],
)
def test_the_level_for_a_city_and_the_capitals_head_start(preset, is_capital, level):
    game = under(preset, a_town(1, capital=CAPITAL if is_capital else None))
    assert [need.short for need in still_lacking(game.realm, capital(game))] == [level - 1]


@house_and_published({"B3", "B4"}, {"B1", "B2", "B3", "B4"})
def test_a_town_opens_a_block_beside_a_filled_lot_or_anywhere_in_an_adjoining_block(preset, expected):
    game = grown(under(preset, builders(3)), FULL_VILLAGE)
    assert {lot for lot in open_lots(game.realm, capital(game)) if lot[0] in "AB"} == expected


@house_and_published(False, True)
def test_a_city_opens_a_block_anywhere_on_its_grid(preset, expected):
    game = grown(under(preset, builders(9)), "A1 A2 A3 A4 B1 B2 D1 D2 E1 E2", SettlementType.TOWN)
    assert ("I4" in open_lots(game.realm, capital(game))) is expected


@house_and_published(False, True)
def test_a_second_grid_starts_anywhere_on_it(preset, expected):
    game = under(preset, a_city(15))
    sites = legal_sites(game.realm, capital(game), game.realm.rules.structures["houses"])
    assert any(site.lots == ("2E1",) for site in sites) is expected


@house_and_published((0, 1), (1, 2))
def test_the_level_of_an_empty_village_and_of_a_town_with_a_ruined_block(preset, expected):
    game = under(preset, builders())
    empty = settlement_level(game.realm, capital(game))
    stand(stand(game, "houses", "E1"), "shrine", "B3", condition=Condition.RUINED)
    assert (empty, settlement_level(game.realm, capital(game))) == expected


@house_and_published("South and west", "North, east, south and west")
def test_the_most_water_borders_that_the_players_may_choose(preset, expected):
    assert settled(preset, "river").options()[-1] == expected


@house_and_published(False, True)
def test_an_island_with_a_pier_is_cut_off(preset, expected):
    game = stand(under(preset, builders(water="north east south west")), "pier", "A1")
    assert is_cut_off(game.realm, capital(game)) is expected
    assert ("until it has a bridge" in page_text(settlement_pages(game.realm, CAPITAL))) is expected


@house_and_published((2, 2), (1, 2))
def test_different_structures_add_up_or_only_identical_ones(preset, expected):
    game = stand(stand(under(preset, a_kingdom()), "shrine", "E1"), "festival-hall", "E2")
    capital(game).type = SettlementType.CITY
    different = item_bonus(game, "celebrate-holiday")
    assert (different, item_bonus(stand(game, "shrine", "E3"), "celebrate-holiday")) == expected


@house_and_published({"4.4", "4.5"}, {"4.4"})
def test_a_road_carries_a_villages_influence(preset, expected):
    game = under(preset, a_kingdom("4.4..4.6", capital=None)).describe("4.5..4.6", "road")
    assert influence(game.realm, capital(game)) == expected


@house_and_published(({"4.4", "4.5"}, 0), ({"4.4"}, 1))
def test_the_capital_has_more_influence_or_its_bonuses_reach_every_hex(preset, expected):
    game = stand(under(preset, a_kingdom("4.4..4.8")), "shrine", "E1")
    assert (influence(game.realm, capital(game)), item_bonus(game, "celebrate-holiday", ("4.8",))) == expected
    assert item_bonus(game, "celebrate-holiday", ("4.9",)) == 0


@pytest.mark.parametrize(
    ("topic", "house", "published"),
    [
        ("feature:farmland", "Yields 1 Food", "Lowers Consumption by 1"),
        ("feature:mine", "turns it into a Foundry", None),
        ("feature:road", "twice as far", "adds nothing"),
        ("feature:river", "Carries influence", None),
        ("feature:lake", "Major feature", "Minor feature"),
        ("feature:ruins", "whatever the kingdom's level", None),
        ("feature:small-settlement", "shares its hex", "fills its hex"),
        ("structure:pier", "isn't cut off", None),
        ("rule:control-dc", "as a penalty", "counts in the Control DC"),
        ("rule:consumption", "yields 1 Food", "lowers Consumption"),
        ("rule:influence", "half as far", "and no bridge,"),
        ("rule:item-bonuses", "All of a settlement's", "every claimed hex"),
        ("rule:growth", "The capital needs only level 1 for a town, 4 for a city", "9 for a city"),
    ],
)
def test_the_rule_look_up_says_what_the_tables_own_rules_do(topic, house, published):
    ours, theirs = (page_text(topic_pages(under(preset, a_kingdom()).realm, topic)) for preset in PRESETS[:2])
    assert (house in ours, house in theirs) == (True, False)
    assert published is None or (published in ours, published in theirs) == (False, True)


def test_a_hexs_card_follows_the_preset():
    game = under("published", a_kingdom("4.4..4.6")).describe("4.6", "farmland, lake, road")
    card = page_text(hex_pages(game.realm, "4.6"))
    assert "Farmland (major): lowers Consumption" in card
    assert "Lake: allows fishing" in card
    assert "twice as far" not in card


@pytest.mark.parametrize(
    ("preset", "held", "xp"), [("published", "4.4", 10), ("vk", "4.4", 100), ("vk", "0.0..2.9, 4.4", 25)]
)
def test_xp_for_a_hex_goes_by_size(preset, held, xp):
    game = under(preset, a_kingdom(held))
    assert f"XP 0 → {xp}: 1 new hex" in said(game.do_at(Degree.SUCCESS, "claim-hex", hex="4.5"))


@pytest.mark.parametrize(
    ("preset", "level", "rp", "xp"), [("published", 1, 5, 5), ("vk", 1, 5, 50), ("vk", 5, 5, 35), ("vk", 1, 20, 120)]
)
def test_xp_for_unspent_rp_goes_by_level_up_to_the_cap(preset, level, rp, xp):
    game = under(preset, a_kingdom(level=level, rp=rp))
    game.end_turn()
    assert game.kingdom.xp == xp


@published_and_vk((0, 0), (5, 30))
def test_a_structure_earns_xp_by_its_cost_and_an_edifice_double(preset, expected):
    game = under(preset, builders(2))
    game.kingdom.progress.milestones["seat"] = 0
    build(game, "tenement")
    first = game.kingdom.xp
    game.kingdom.commodities[Commodity.LUMBER] = 4
    build(game, "town-hall")
    assert (first, game.kingdom.xp - first) == expected


@published_and_vk((30, set()), (100, {"random-event"}))
def test_an_events_xp_goes_by_its_level_modifier(preset, expected):
    game = under(preset, a_kingdom())
    face(game, "good-weather", Degree.FAILURE)
    assert (game.kingdom.xp, game.kingdom.progress.milestones.keys() - {"village", "full-council"}) == expected


@published_and_vk(
    set(), {"size-2", "road", "holiday", "seat", "second-village", "renowned-structure", "expert-structure"}
)
def test_more_firsts_are_milestones(preset, expected):
    game = under(preset, builders(9, rank=Rank.EXPERT, players=True, rp=999)).describe("4.5", prepared=True)
    game.kingdom.progress.milestones["big-spender"] = 0
    before = set(game.kingdom.progress.milestones)
    game.do_at(Degree.FAILURE, "create-a-masterpiece", leader="ruler")
    game.do_at(Degree.SUCCESS, "celebrate-holiday", leader="ruler")
    for activity in ("claim-hex", "build-roads"):
        game.do_at(Degree.SUCCESS, activity, hex="4.5")
    game.do_at(Degree.SUCCESS, "establish-settlement", hex="4.5", name="Elmford")
    game.kingdom.commodities |= {Commodity.LUMBER: 12, Commodity.STONE: 12}
    build(game, "castle")
    assert game.kingdom.progress.milestones.keys() - before == expected


@published_and_vk((["feat"], 2), (["skill", "feat"], 3))
def test_more_skill_increases_and_boosts(preset, expected):
    game = under(preset, a_kingdom(level=4))
    game.play(SetStat("level", 5))
    game.answer("(recommended)")
    assert (choices_of_level(game.realm, 2), sum(score > 10 for score in game.kingdom.scores.values())) == expected


@pytest.mark.parametrize(("rule", "scores"), [("", 54), ("advancement.founding_boosts = 3", 56)])
def test_the_free_boosts_at_the_founding_are_a_setting(rule, scores):
    game = Scenario().house_rules(rule).describe("4.4")
    game.play(FoundQuickly("Greenmarch", "4.4", "Oakhold"))
    assert sum(game.kingdom.scores.values()) == scores


@published_and_vk(2, 3)
def test_the_best_feats_status_bonus_adds_to_an_invested_leaders(preset, expected):
    game = under(preset, a_kingdom(invested=[Role.MAGISTER], unrest=1))
    game.kingdom.progress.feats += [TakenFeat("practical-magic"), TakenFeat("inspiring-entertainment")]
    unrest_penalty = 1
    assert rolled(game.play(RollCheck("magic"))).bonus + unrest_penalty == expected


@pytest.mark.parametrize("preset", PRESETS)
def test_random_play_is_never_refused_and_every_rule_has_its_page(preset):
    game = a_kingdom("3.3..5.5", players=True, level=4, scores=dict.fromkeys(Ability, 18))
    game.kingdom.ranks = dict.fromkeys(Skill, Rank.EXPERT)
    under(preset, game).describe("5.0..5.9", "river").describe("3.3..3.4", "lake").describe("4.5", "ruins:temple")
    player, roll = RandomPlayer(2, {"build-structure": 10, "establish-settlement": 5, "abandon-hex": 0}), seeded_dice(2)

    def built():
        return sum(len(place.buildings) for place in game.realm.own_settlements())

    while game.realm.turn <= (25 if built() > 3 else 60):
        game.kingdom.commodities |= {Commodity.LUMBER: 4, Commodity.STONE: 4}
        game.kingdom.unrest = 0  # or random play may lose the only settlement, and build nothing
        game.play(*player.move(game.campaign), roll=roll)

    assert built() > 3
    assert all(page_text(topic_pages(game.realm, topic.key)) for topic in topics(game.realm))


def test_the_rule_look_up_gives_an_armys_tactics_by_level():
    assert "An army has 1 from level 1, 2 from level 4," in page_text(topic_pages(a_kingdom().realm, "rule:tactics"))
