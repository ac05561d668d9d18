import pytest

from rules.base.terms import Degree, Rank, SettlementType, Skill
from rules.derived.known_groups import is_at_war, known_groups
from rules.gm.affairs import EditAffairs, EditGroup
from rules.gm.hexes import Annex, LoseLand
from rules.model.settlements import Building
from rules.upkeep.unrest import unrest_parts
from tests.support.kingdoms import RULER, WARDEN, a_kingdom

CS, S, F, CF = reversed(Degree)


def roll_of(result):
    return next(change.check for change in result.report.changes if change.check)


@pytest.fixture
def game():
    game = a_kingdom(players=True, ranks={Skill.STATECRAFT: Rank.TRAINED})
    game.play(EditGroup("Guild", hex="4.7"))
    return game


def test_a_negotiation_dc_is_the_control_dc_until_the_gm_sets_one(game):
    assert roll_of(game.do("send-diplomatic-envoy", RULER)).dc == 14
    game.play(EditGroup("Guild", dc=19))
    assert roll_of(game.do("send-diplomatic-envoy", WARDEN)).dc == 19


def test_an_envoy_to_a_group_at_war_takes_minus_four_and_one_degree(game):
    game.play(EditGroup("Guild", war=True))

    check = roll_of(game.do("send-diplomatic-envoy", RULER, dice={"d20": 15}))

    assert (check.total, check.degree, is_at_war(game.realm)) == (14, F, True)


def test_a_failed_envoy_helps_only_next_turns(game):
    game.do_at(F, "send-diplomatic-envoy", RULER)
    assert roll_of(game.do_at(F, "send-diplomatic-envoy", WARDEN)).bonus == 3
    game.next_turn()

    assert roll_of(game.do("send-diplomatic-envoy", RULER)).bonus == 5


@pytest.mark.parametrize("activity", ["establish-trade-agreement", "request-foreign-aid"])
def test_trade_and_aid_need_diplomatic_relations(game, activity):
    assert "no diplomatic relations with Guild" in game.refuses(activity, RULER, group="Guild")


def test_the_first_relations_and_the_first_agreement_earn_xp_and_a_group_makes_only_one(game):
    game.do_at(S, "send-diplomatic-envoy", RULER)
    game.do_at(S, "establish-trade-agreement", RULER)

    assert game.kingdom.xp == 60 + 80
    assert "already has a trade agreement" in game.refuses("establish-trade-agreement", WARDEN, group="Guild")


@pytest.mark.parametrize(("negotiation", "agreement", "aid"), [(10, 14, 12), (18, 18, 20)])
def test_an_agreement_takes_the_higher_dc_and_aid_two_more_than_negotiation(game, negotiation, agreement, aid):
    game.play(EditGroup("Guild", dc=negotiation, relations=True))

    assert roll_of(game.do("establish-trade-agreement", RULER)).dc == agreement
    assert roll_of(game.do("request-foreign-aid", RULER)).dc == aid


@pytest.mark.parametrize(
    ("land", "sails", "bonus"),
    [
        ({"4.4..4.7": "road"}, False, 1),
        ({"4.4, 4.5, 4.7": "road"}, False, 0),
        ({"4.4..4.7": "river"}, False, 0),
        ({"4.4..4.7": "river"}, True, 1),
        ({"4.4, 4.5": "road", "4.6, 4.7": "river"}, True, 1),
        ({"4.4..4.7": "river:unnavigable"}, True, 0),
    ],
)
def test_an_unbroken_road_or_a_river_that_can_be_sailed_helps_a_trade_agreement(game, land, sails, bonus):
    for hexes, feature in land.items():
        game.describe(hexes, feature)
    game.play(EditGroup("Guild", relations=True))
    game.play(EditAffairs(sailing=sails))

    assert roll_of(game.do("establish-trade-agreement", RULER, skill="trade")).bonus == bonus


def test_house_rules_set_the_road_bonus(game):
    game.describe("4.4..4.7", "road").house_rules("[settings]\nroad_trade_bonus = 3")
    game.play(EditGroup("Guild", relations=True))

    assert roll_of(game.do("establish-trade-agreement", RULER)).bonus == 3


def test_an_agreement_by_boating_needs_a_river_and_one_by_magic_a_master(game):
    game.play(EditGroup("Guild", relations=True))

    assert "no navigable river" in game.refuses("establish-trade-agreement", RULER, skill="boating")
    assert "master in Magic" in game.refuses("establish-trade-agreement", RULER, skill="magic")
    game.describe("4.4..4.7", "river")
    assert roll_of(game.do("establish-trade-agreement", RULER, skill="boating")).skill is Skill.BOATING


def test_a_buyer_with_relations_helps_a_sale(game):
    game.kingdom.commodities["ore"] = 1
    game.play(EditGroup("Guild", relations=True))

    assert roll_of(game.do("trade-commodities")).bonus == 1


def test_at_most_half_of_what_agreements_bring_is_luxuries(game):
    for name in ("Guild", "Miners", "Weavers"):
        game.play(EditGroup(name, agreement=True))
    game.do_at(CS, "manage-trade-agreements", amount="3")
    game.answer("Luxuries: 1")

    assert game.kingdom.rp == 14
    assert not any("Luxuries" in label for label in game.options())
    game.answer("Ore: all 2")
    game.next_turn()
    assert (game.kingdom.commodities["luxuries"], game.kingdom.commodities["ore"]) == (1, 2)


def test_ending_relations_ends_the_agreement(game):
    game.play(EditGroup("Guild", agreement=True))
    game.play(EditGroup("Guild", relations=False))

    assert "no trade agreement" in game.refuses("manage-trade-agreements")


@pytest.mark.parametrize(("degree", "rp"), [(CS, 20), (S, 17)])
def test_a_freehold_that_pledges_joins_with_its_hex_and_all_that_it_has(game, degree, rp):
    inn = Building("inn", ("E1",))
    game.settle("8.8", "Farwater", freehold=True, type=SettlementType.TOWN, buildings=[inn], negotiation_dc=12)

    result = game.do_at(degree, "pledge-of-fealty", RULER, settlement="Farwater", dice={"d4": 3})

    town = game.campaign.settlements["8.8"]
    assert (roll_of(result).dc, game.kingdom.rp) == (12, rp)
    assert (town.freehold, town.buildings, "8.8" in game.kingdom.claimed) == (False, [inn], True)
    assert "8.8" not in known_groups(game.realm)


def test_a_refused_pledge_waits_a_turn_and_an_insulted_group_never_listens_again(game):
    game.do_at(F, "pledge-of-fealty", RULER)
    assert "until turn 2" in game.refuses("pledge-of-fealty", WARDEN)
    game.next_turn()
    game.do_at(CF, "pledge-of-fealty", RULER)
    game.next_turn()

    assert "for good" in game.refuses("pledge-of-fealty", WARDEN)


def test_a_nation_cant_pledge(game):
    game.play(EditGroup("Guild", nation=True))

    assert "answers to a nation" in game.refuses("pledge-of-fealty", RULER, group="Guild")


def test_an_unexplored_freehold_reads_like_no_freehold_at_all(game):
    game.describe("8.8", explored=False)
    nothing = [game.refuses("pledge-of-fealty", RULER, **{blank: "8.8"}) for blank in ("group", "settlement")]
    game.settle("8.8", "Farwater", freehold=True)

    assert [game.refuses("pledge-of-fealty", RULER, **{blank: "8.8"}) for blank in ("group", "settlement")] == nothing


def test_annexing_a_freehold_ends_the_war_and_all_other_dealings_with_it(game):
    game.settle("4.5", "Farwater", freehold=True).play(EditGroup("Farwater", war=True, agreement=True))
    game.play(Annex("4.5"))
    assert unrest_parts(game.realm, 2) == []

    game.play(LoseLand("4.5"))
    freehold = known_groups(game.realm)["4.5"]
    assert (freehold.at_war, freehold.relations, freehold.trade_agreement) == (False, False, False)


@pytest.mark.parametrize(("freehold", "bonus"), [(False, 1), (True, 0)])
def test_a_trade_road_runs_through_the_kingdoms_own_settlements(game, freehold, bonus):
    game.describe("4.5, 4.7", "road").hold("4.5, 4.6").settle("4.6", "Midway", freehold=freehold)
    game.play(EditGroup("Guild", relations=True))

    assert roll_of(game.do("establish-trade-agreement", RULER, skill="trade")).bonus == bonus
