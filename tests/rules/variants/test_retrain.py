import pytest

from rules.advice.odds import odds_of
from rules.base.terms import Degree, Role, Ruin, Skill
from rules.checks.totals import reckon
from rules.embeds.odds import odds_embed
from rules.model.orders import Order
from rules.model.progress import TakenFeat
from rules.orders.guidance import answers
from rules.orders.legality import make_plan
from tests.support.checks import check_of, ranks
from tests.support.kingdoms import RULER, WARDEN, a_kingdom
from tests.support.settlements import stand
from tests.support.variants import switched_on

CS, S, F, CF = reversed(Degree)
FEAT = {"choice": "cooperative-leadership", "detail": "pull-together"}


def a_table(*feats, level=4, **skills):
    game = a_kingdom(players=True, level=level, ranks=ranks(**{"politics": "trained", "defense": "trained"} | skills))
    game.kingdom.progress.feats = [TakenFeat(*feat.split(":")) for feat in ("fortified-fiefs", *feats)]
    return switched_on(game, "retrain")


def feats_of(game):
    return [taken.feat for taken in game.kingdom.progress.feats[1:]]


@pytest.mark.parametrize(
    ("degree", "feat", "rp"), [(CS, "detail", 19), (S, "detail", 17), (F, "choice", 17), (CF, "choice", 14)]
)
def test_retraining_a_feat_rolls_politics_and_has_a_price_at_every_degree(degree, feat, rp):
    game = a_table("cooperative-leadership", "crush-dissent")
    result = game.do_at(degree, "retrain", RULER, dice={"d4": 3}, **FEAT)
    assert (check_of(result).skill, feats_of(game), game.kingdom.rp) == ("politics", [FEAT[feat], "crush-dissent"], rp)


def test_the_kingdom_retrains_once_a_turn_and_not_next_turn_after_a_critical_failure():
    game = a_table("cooperative-leadership")
    game.do_at(CF, "retrain", RULER, **FEAT)
    assert "only attempt" in game.refuses("retrain", WARDEN, **FEAT)
    game.next_turn()
    assert "barred until turn 3" in game.refuses("retrain", RULER, **FEAT)


def test_a_success_that_cannot_be_paid_is_a_failure_whose_price_is_a_forced_cost():
    game = a_table("cooperative-leadership")
    game.kingdom.rp = 2
    odds = reckon(game.realm, make_plan(game.realm, RULER, Order("retrain", **FEAT)).check)
    rolled = odds.rolled_chances
    assert odds.chances == pytest.approx((rolled[CF], rolled[F] + rolled[S] / 2, rolled[S] / 2, rolled[CS]))

    result = game.do_at(S, "retrain", RULER, dice={"d4": 3}, **FEAT)
    game.answer("Crime")

    assert (result.report.degree, feats_of(game), game.kingdom.rp) == (F, ["cooperative-leadership"], 0)
    assert (game.kingdom.ruins[Ruin.CRIME].points, game.kingdom.locks) == (1, [])


def test_the_new_feat_must_have_been_legal_at_the_old_ones_level():
    game = a_table("cooperative-leadership", "pull-together", level=8)
    game.kingdom.scores["loyalty"] = 14

    assert "taken at level 2" in game.refuses("retrain", RULER, choice="Cooperative", detail="endure-anarchy")
    assert "/rules Crush Dissent" in game.refuses("retrain", RULER, choice="Pull Together", detail="crush-dissent")
    game.do_at(S, "retrain", RULER, choice="Pull Together", detail="endure-anarchy")
    assert feats_of(game) == ["cooperative-leadership", "endure-anarchy"]


def test_the_governments_feat_and_one_that_another_needs_are_never_retrained():
    game = a_table("skill-training:warfare", "crush-dissent", warfare="trained")

    assert [option.label for option in answers(game.realm, RULER, Order("retrain"), "choice")] == ["Crush Dissent"]
    assert "Crush Dissent needs" in game.refuses("retrain", RULER, choice="Skill Training", detail="pull-together")


def test_a_retrained_feat_takes_its_pick_with_it():
    game = a_table("skill-training:arts", "skill-training:magic", arts="trained", magic="trained")
    game.do_at(S, "retrain", RULER, choice="Skill Training (Arts)", detail="pull-together")
    assert (game.kingdom.rank("arts"), game.kingdom.rank("magic")) == ("untrained", "trained")


@pytest.mark.parametrize("skill", ["politics", "arts"])
def test_a_skill_increase_moves_with_politics_or_the_rising_skill(skill):
    game = a_table(trade="expert")
    game.do_at(S, "retrain", RULER, choice="trade", detail="arts", skill=skill)
    assert (game.kingdom.rank("trade"), game.kingdom.rank("arts")) == ("trained", "trained")


def test_no_skill_drops_to_untrained_or_below_what_a_standing_structure_needs():
    game = stand(a_table(trade="expert"), "popular-tavern", "E1")
    assert "Trade" in game.refuses("retrain", RULER, choice="defense", detail="arts")
    assert "The Popular Tavern in Oakhold needs" in game.refuses("retrain", RULER, choice="trade", detail="arts")


def test_a_moved_increase_reaches_only_a_rank_that_the_kingdoms_levels_could_have_given():
    game = a_table(level=7, trade="expert", arts="expert", magic="master")
    assert "too early to make Arts master" in game.refuses("retrain", RULER, choice="trade", detail="arts")
    game.do_at(S, "retrain", RULER, choice="magic", detail="arts")
    assert game.kingdom.rank("arts") == "master"


def with_specialties():
    game = switched_on(
        a_table("diverse-leadership"), "retrain", "specialty_feats", also="leadership.own_bonuses = true"
    )
    for role in (Role.RULER, Role.WARDEN):
        game.kingdom.leaders[role].bonus, game.kingdom.leaders[role].specialties = 2, (Skill.ARTS,)
    return game


@pytest.mark.parametrize(
    ("degree", "held", "rp"), [(CS, "magic", 20), (S, "magic", 19), (F, "arts", 19), (CF, "arts", 17)]
)
def test_retraining_a_specialty_rolls_the_new_skill_and_costs_less(degree, held, rp):
    game = with_specialties()
    result = game.do_at(degree, "retrain-specialty", RULER, choice="Ruler's Arts", skill="magic", dice={"d4": 3})

    assert (check_of(result).skill, game.kingdom.leaders[Role.RULER].specialties) == ("magic", (held,))
    assert game.kingdom.rp == rp
    assert "only attempt" in game.refuses("retrain", WARDEN, choice="diverse-leadership", detail="pull-together")


def test_a_roles_own_specialties_and_another_players_stay():
    game = with_specialties()
    assert [it.label for it in answers(game.realm, RULER, Order("retrain-specialty"), "choice")] == ["Ruler's Arts"]
    assert "already" in game.refuses("retrain-specialty", RULER, choice="Ruler's Arts", skill="politics")


def test_a_feat_that_another_builds_on_is_not_retrained():
    game = with_specialties()
    game.kingdom.level = 8
    game.kingdom.progress.feats.append(TakenFeat("expansive-leadership"))
    refusal = game.refuses("retrain", RULER, choice="diverse-leadership", detail="pull-together")
    assert "Expansive Leadership needs" in refusal


def test_the_odds_say_that_an_unpaid_price_makes_only_a_failure():
    realm = a_table("cooperative-leadership").realm
    footer = odds_embed(realm, odds_of(realm, RULER, Order("retrain", **FEAT))).footer.text
    assert "can't be paid makes a success a failure" in footer
