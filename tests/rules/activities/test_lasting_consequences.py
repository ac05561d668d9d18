"""What the bot remembers from one turn to the next: rising DCs, lock-outs, debts and tokens."""

import pytest

from rules.base.terms import Commodity, Degree, Rank, Ruin, Skill
from rules.model.affairs import Group
from rules.model.progress import TakenFeat
from rules.model.settlements import Building
from rules.model.turn import Token
from tests.support.kingdoms import RULER, WARDEN, a_kingdom

CS, S, F, CF = reversed(Degree)


def roll_of(result):
    return next(change.check for change in result.report.changes if change.check)


@pytest.fixture
def game():
    game = a_kingdom(players=True, ranks=dict.fromkeys(Skill, Rank.TRAINED))
    game.kingdom.affairs.groups["g1"] = Group("Partners", relations=True, trade_agreement=True)
    return game


def quiet_turn(game):
    game.kingdom.commodities[Commodity.FOOD] = 4
    game.next_turn(d4=4)


@pytest.mark.parametrize(
    ("activity", "rise"), [("celebrate-holiday", 4), ("rest-and-relax", 4), ("manage-trade-agreements", 5)]
)
def test_a_dc_rises_only_in_the_turn_after_an_attempt_whoever_made_it(game, activity, rise):
    dcs = [roll_of(game.do(activity, RULER)).dc]
    quiet_turn(game)
    dcs.append(roll_of(game.do(activity, WARDEN)).dc)
    quiet_turn(game)
    quiet_turn(game)
    dcs.append(roll_of(game.do(activity, RULER)).dc)

    assert dcs == [14, 14 + rise, 14]


def test_heat_rises_by_two_with_use_and_falls_by_one_with_rest(game):
    dcs = []
    for used in (True, True, False, True):
        if used:
            dcs.append(roll_of(game.do("clandestine-business", RULER)).dc)
        quiet_turn(game)

    assert dcs == [14, 16, 17]


@pytest.mark.parametrize(
    ("activity", "order", "degree", "unrest"),
    [("collect-taxes", {}, S, 1), ("collect-taxes", {}, F, 2), ("trade-commodities", {"amount": "1"}, CF, 1)],
)
def test_commerce_two_turns_running_brings_more_unrest(game, activity, order, degree, unrest):
    game.kingdom.commodities[Commodity.FOOD] = 4
    game.do_at(CS, activity, **order)
    quiet_turn(game)
    game.do_at(degree, activity, **order)

    assert game.kingdom.unrest == unrest


@pytest.mark.parametrize(("taxed", "die", "unrest"), [(False, 11, 1), (False, 10, 2), (True, 11, 2)])
def test_a_turn_without_taxes_may_calm_the_people(game, taxed, die, unrest):
    game.kingdom.unrest = 2
    if taxed:
        game.do_at(S, "collect-taxes")

    game.end_turn(d20=[die, 1])

    assert game.kingdom.unrest == unrest


def test_quell_unrest_cant_use_last_turns_skill(game):
    game.do("quell-unrest", RULER, skill="arts")
    quiet_turn(game)

    assert "used that skill last turn" in game.refuses("quell-unrest", WARDEN, skill="arts")
    assert roll_of(game.do("quell-unrest", WARDEN)).skill is not Skill.ARTS


def test_a_lock_out_lasts_the_rest_of_the_turn_and_its_whole_turns(game):
    game.do_at(CF, "supernatural-solution", RULER)
    for _ in range(3):
        assert "barred until turn 4" in game.refuses("supernatural-solution", WARDEN)
        quiet_turn(game)

    assert game.do("supernatural-solution", WARDEN).report.title == "Supernatural Solution"


def test_a_failed_repair_bars_only_that_ruin(game):
    game.kingdom.ruins[Ruin.CRIME].points = game.kingdom.ruins[Ruin.DECAY].points = 2
    game.do_at(F, "repair-reputation", RULER, choice="crime")

    assert "for that target" in game.refuses("repair-reputation", WARDEN, choice="crime")
    check = roll_of(game.do("repair-reputation", WARDEN, choice="decay"))
    assert (check.skill, check.dc) == (Skill.ENGINEERING, 16)


def test_a_debt_makes_tap_treasury_two_degrees_worse_until_it_is_repaid_at_a_bank(game):
    game.do_at(CS, "tap-treasury")
    quiet_turn(game)

    assert roll_of(game.do("tap-treasury", dice={"d20": 20})).degree is F
    assert "needs a working Bank" in game.refuses("capital-investment", RULER, choice="repay")
    game.campaign.settlements["4.4"].buildings.append(Building("bank", ("E1",)))
    assert not any(change.check for change in game.do("capital-investment", RULER, choice="repay").report.changes)
    assert game.kingdom.affairs.debt == 0


def test_an_investment_that_is_too_small_is_remembered_as_a_critical_failure(game):
    game.campaign.settlements["4.4"].buildings.append(Building("bank", ("E1",)))
    game.do("capital-investment", RULER, choice="invest", amount="1")

    assert game.kingdom.turn.attempts[-1].degree is CF


def test_a_holiday_that_cant_be_paid_for_is_a_critical_failure_and_costs_nothing(game):
    game.kingdom.rp = 2

    result = game.do("celebrate-holiday", RULER, dice={"d20": 15, "d4": 3})

    assert (result.report.degree, game.kingdom.rp) == (CF, 2)


def test_a_forced_cost_that_empties_the_treasury_raises_a_ruin(game):
    game.kingdom.rp = 1
    game.do_at(S, "craft-luxuries", RULER, dice={"d4": 3})
    game.answer("Decay")

    assert (game.kingdom.rp, game.kingdom.ruins[Ruin.DECAY].points) == (0, 1)
    assert "1 RP short" in game.refuses("craft-luxuries", WARDEN)


def test_a_house_rules_rolled_cost_does_not_excuse_the_rest_of_the_cost(game):
    game.house_rules('[activities.fortify-hex]\ncost = "1d4"\n[activities.trade-commodities]\ncost = "1d4"')
    game.describe("4.5", terrain="mountains").hold("4.5").kingdom.rp = 12

    assert "1 RP short" in game.refuses("fortify-hex", hex="4.5")
    assert "4 Ore short" in game.refuses("trade-commodities", choice="ore", amount="4")


def test_a_refund_gives_back_half_of_a_rolled_cost_too(game):
    game.house_rules('[activities.fortify-hex]\ncost = "1d4"').describe("4.5", terrain="hills").hold("4.5")

    game.do_at(CS, "fortify-hex", hex="4.5", dice={"d4": 4})

    assert game.kingdom.rp == 20 - 6 + 3


def test_a_failed_masterpiece_brings_unrest_when_there_is_no_fame_to_lose(game):
    game.do_at(CF, "create-a-masterpiece", RULER, dice={"d4": 3})

    assert game.kingdom.unrest == 3


def test_focused_attention_helps_that_leader_once_with_that_skill(game):
    assert roll_of(game.do_at(S, "focused-attention", RULER, choice="warden", skill="agriculture")).dc == 20

    rolls = [("harvest-crops", RULER), ("provide-care", WARDEN), ("harvest-crops", WARDEN), ("harvest-crops", WARDEN)]
    assert [roll_of(game.do(*roll)).bonus for roll in rolls] == [3, 3, 5, 3]


def test_a_leader_cant_focus_attention_on_themselves_or_an_npc(game):
    for role in ("ruler", "general"):
        assert "another player's leader" in game.refuses("focused-attention", RULER, choice=role, skill="arts")


def test_a_creative_solution_rerolls_at_plus_two_and_the_second_result_stands(game):
    game.kingdom.turn.tokens.append(Token("creative-solution"))
    game.do("harvest-crops", dice={"d20": 15})

    check = roll_of(game.amend("Creative Solution", d20=4))

    assert (check.die, check.bonus, check.degree, game.kingdom.turn.tokens) == (4, 5, F, [])
    assert game.kingdom.commodities[Commodity.FOOD] == 0


def test_a_supernatural_solution_keeps_the_better_of_two_checks_and_allows_no_other_fortune(game):
    game.kingdom.turn.tokens += [Token("supernatural-solution"), Token("creative-solution")]
    assert "a Solution's check" in game.refuses("creative-solution", RULER, fortune="supernatural-solution")

    result = game.do("harvest-crops", fortune="supernatural-solution", dice={"d20": [3, 15]})

    assert (result.report.degree, result.report.offers) == (S, [])
    assert "holds no Supernatural" in game.refuses("harvest-crops", fortune="supernatural-solution")


def test_each_unused_solution_is_worth_ten_xp_and_aid_rp_nothing(game):
    game.kingdom.rp = 0
    game.kingdom.turn.tokens += [Token("supernatural-solution"), Token("creative-solution")]
    game.do_at(CS, "request-foreign-aid", RULER, dice={"d4": 4})

    game.end_turn()

    assert (game.kingdom.xp, game.kingdom.turn.tokens) == (20, [])


def test_foreign_aid_is_offered_only_when_it_would_raise_the_degree(game):
    game.kingdom.turn.tokens.append(Token("aid", 2))

    assert not game.do("harvest-crops", dice={"d20": 8}).report.offers
    game.do("harvest-crops", dice={"d20": 9})
    assert roll_of(game.amend("Foreign aid +2")).degree is S


def test_assurance_ignores_unrest(game):
    game.kingdom.unrest = 1
    game.kingdom.progress.feats.append(TakenFeat("kingdom-assurance", "agriculture"))

    assert roll_of(game.do("harvest-crops", fortune="assurance")).total == 13


@pytest.mark.parametrize(("die", "score", "degree"), [(20, 4, S), (1, 48, F)])
def test_a_natural_twenty_or_one_moves_the_degree(die, score, degree):
    game = a_kingdom(players=True)
    game.kingdom.scores["culture"] = score

    assert game.do("focused-attention", RULER, choice="warden", skill="arts", dice={"d20": die}).report.degree is degree
