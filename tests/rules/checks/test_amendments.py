import pytest
from msgspec.structs import replace

from rules.base.refusal import Refusal
from rules.base.terms import Degree
from rules.checks.bare_check import RollCheck
from rules.gm.checks import overrule
from rules.model.modifiers import Modifier, ModifierType
from rules.model.report import Amendment
from rules.model.turn import Token
from rules.play import play
from tests.support.checks import check_of, claim, offers, ranks, reckoning, with_feat
from tests.support.kingdoms import a_kingdom, fixed_dice


def holding(*tokens, **fields):
    game = a_kingdom(**fields)
    game.kingdom.turn.tokens += tokens
    return game


@pytest.mark.parametrize(("before", "after"), [(0, 1), (3, 3)])
def test_a_critical_success_earns_fame_up_to_the_cap(before, after):
    game = a_kingdom(fame=before)

    assert offers(claim(game, 20)) == []
    assert game.kingdom.fame == after


def test_fame_rerolls_a_check_and_its_cost_is_paid_once():
    game = a_kingdom(fame=2)
    assert offers(claim(game, 3)) == ["Reroll (1 Fame)"]

    result = game.amend("Reroll", d20=15)

    assert "4.5" in game.kingdom.claimed
    assert (game.kingdom.fame, game.kingdom.rp, game.kingdom.modifiers) == (1, 19, [])
    assert (len(game.kingdom.turn.attempts), offers(result)) == (1, [])


def test_a_reroll_stands_even_when_it_is_worse():
    game = a_kingdom(fame=1)
    claim(game, 15)

    assert game.amend("Reroll", d20=8).report.degree is Degree.FAILURE
    assert (list(game.kingdom.claimed), game.kingdom.xp) == (["4.4"], 0)


def test_without_fame_there_is_no_reroll_and_infamy_goes_by_its_name():
    assert offers(claim(a_kingdom(), 3)) == []
    assert offers(claim(a_kingdom(fame=1, renown="infamy"), 3)) == ["Reroll (1 Infamy)"]


def test_a_creative_solution_rerolls_at_plus_2_and_is_the_checks_one_fortune():
    game = holding(Token("creative-solution"), fame=1)
    claim(game, 3)

    result = game.amend("Creative", d20=12)

    assert (check_of(result).total, result.report.degree) == (14, Degree.SUCCESS)
    assert (game.kingdom.turn.tokens, offers(result)) == ([], [])


def test_aid_is_offered_only_where_it_would_raise_the_degree():
    assert offers(claim(holding(Token("aid", 2)), 11)) == []
    assert offers(claim(holding(Token("aid", 2)), 12)) == ["Foreign aid +2"]


def test_aid_is_not_offered_for_a_degree_that_the_magic_roll_has_won_already():
    def offered(dice):
        game = holding(Token("aid", 2), Token("supernatural-solution"))
        return offers(claim(game, dice, fortune="supernatural-solution"))

    assert (offered([12, 15]), offered([12, 8])) == ([], ["Foreign aid +2"])


def test_aid_is_not_offered_for_a_degree_that_pull_together_has_won_already():
    game = with_feat("pull-together")
    game.kingdom.turn.tokens.append(Token("aid", 2))
    assert "Foreign aid +2" in offers(claim(game, 4))

    assert offers(game.amend("Pull Together", d20=15)) == []


def test_aid_can_follow_a_reroll_whose_die_is_kept():
    game = holding(Token("aid", 4), fame=1)
    claim(game, 3)
    game.amend("Reroll", d20=11)

    check = check_of(game.amend("aid", d20=1))

    assert (check.die, check.total, game.kingdom.fame, game.kingdom.turn.tokens) == (11, 15, 0, [])


@pytest.mark.parametrize(("dice", "degree"), [([3, 11], Degree.SUCCESS), ([15, 2], Degree.SUCCESS), ([3, 3], 1)])
def test_a_supernatural_solution_rolls_magic_too_and_keeps_the_better(dice, degree):
    game = holding(Token("supernatural-solution"), fame=1, ranks=ranks(magic="trained"))

    result = claim(game, dice, fortune="supernatural-solution")

    assert (result.report.degree, offers(result), game.kingdom.turn.tokens) == (degree, [], [])
    assert overrule(result.report, "critical success").check == 0


def test_the_chance_with_a_supernatural_solution_is_that_of_either_roll():
    game = holding(Token("supernatural-solution"))

    assert reckoning(game, "trade", fortune="supernatural-solution").success_chance == pytest.approx(1 - 0.65**2)


def test_rolling_twice_keeps_the_better_die_and_leaves_no_reroll():
    game = a_kingdom(fame=1, modifiers=[Modifier(ModifierType.ROLL_TWICE, 1, "an omen")])
    assert reckoning(game, "trade").success_chance == pytest.approx(1 - 0.65**2)

    result = claim(game, [3, 15])

    assert (check_of(result).die, offers(result)) == (15, [])


def test_the_gm_overrules_only_a_roll_and_only_to_another_degree():
    report = claim(a_kingdom(), 15).report

    assert overrule(report, "critical fail") == Amendment(0, "ruling", Degree.CRITICAL_FAILURE)
    with pytest.raises(Refusal, match="is a success already"):
        overrule(report, "success")
    with pytest.raises(Refusal, match="rolled no skill check"):
        overrule(None, "success")


def test_the_gm_overrules_a_bare_check_too_and_it_still_changes_nothing():
    game, action = a_kingdom(), RollCheck("trade")
    first = game.play(action, d20=8)

    ruled = replace(first.replay, amendments=(overrule(first.report, "critical success"),))
    second = play(game.campaign, action, fixed_dice(), ruled)

    assert (second.report.degree, second.campaign) == (Degree.CRITICAL_SUCCESS, game.campaign)


def test_the_buttons_under_a_roll_keep_their_order():
    game = with_feat("pull-together", fame=1)
    game.kingdom.turn.tokens += [Token("creative-solution"), Token("aid", 4)]

    assert offers(claim(game, 2)) == [
        "Foreign aid +4",
        "Creative Solution (reroll at +2)",
        "Reroll (1 Fame)",
        "Pull Together (flat DC 11)",
    ]
