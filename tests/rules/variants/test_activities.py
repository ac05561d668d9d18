import pytest

from rules.base.terms import Degree
from rules.core.realm import Realm
from rules.core.secrets import campaign_for_players, report_for_players
from rules.files.campaign_validation import mistakes_in
from rules.gm.affairs import EditGroup
from rules.model.orders import Order
from rules.orders.allowances import leadership_left
from rules.orders.guidance import answers
from tests.support.checks import bonus, check_of, offers, ranks
from tests.support.house_rules import under
from tests.support.kingdoms import RULER, WARDEN, a_kingdom
from tests.support.land import features_in, said
from tests.support.variants import switched_on

CS, S, F, CF = reversed(Degree)


@pytest.fixture
def game():
    return under("vk", a_kingdom(players=True, ranks=ranks(arts="trained", statecraft="trained")))


@pytest.mark.parametrize(("degree", "rp", "shift"), [(CS, 21, 1), (S, 21, 0), (F, 20, 0), (CF, 20, -1)])
def test_taking_charge_earns_rp_and_shifts_this_turns_next_check_with_that_skill(game, degree, rp, shift):
    game.do_at(degree, "take-charge", RULER, skill="arts")
    assert (game.kingdom.rp, bonus(game, "arts"), bonus(game, "statecraft")) == (rp, 3 + shift, 3)
    game.next_turn()
    assert bonus(game, "arts") == 3


def test_the_kingdom_takes_charge_once_a_turn_with_each_trained_skill_and_a_leader_may_repeat(game):
    game.do("take-charge", RULER, skill="arts")

    assert "has used that skill" in game.refuses("take-charge", WARDEN, skill="arts")
    assert "trained in Magic" in game.refuses("take-charge", WARDEN, skill="magic")
    assert check_of(game.do("take-charge", RULER)).skill == "statecraft"
    assert "Each trained skill has been used" in game.refuses("take-charge", WARDEN)


def unknown_land(game):
    game.describe("4.5", "river", "forest", "landmark, resource:ore", explored=False, name="Wolf Den", hostile=True)
    return game.describe("4.6", explored=False)


def told(result):
    return [change.text for change in report_for_players(result.report).changes]


def gm_tasks(game):
    return " ".join(decision.prompt for decision in game.campaign.decisions if decision.who == "gm")


def at(game, kind):
    return [decision.kind for decision in game.campaign.decisions].index(kind)


def test_scouts_reconnoitre_a_hex_for_1_rp_clear_nothing_and_let_the_gm_reveal_a_feature(game):
    result = unknown_land(game).do_at(S, "reconnoiter-hex", RULER, hex="4.5")

    tile = game.campaign.hexes["4.5"]
    assert (tile.is_scouted, tile.hostile, game.kingdom.rp, offers(result)) == (True, True, 19, [])
    assert "landmark" not in " ".join(told(result)).lower()
    assert "in outline" in gm_tasks(game)
    assert game.options(at(game, "feature-glimpsed")) == ["Reveal nothing", "Landmark", "Ore resource"]


def test_a_critical_success_finds_one_hidden_feature_of_the_gms_choice_and_details_the_danger(game):
    unknown_land(game).do_at(CS, "reconnoiter-hex", RULER, hex="4.5")
    assert game.options(at(game, "feature-found")) == ["Landmark", "Ore resource"]
    assert "in detail" in gm_tasks(game)

    game.answer("Ore", index=at(game, "feature-found"))

    assert (features_in(game, "4.5"), len(game.campaign.hexes["4.5"].secret)) == (["river", "ore resource"], 1)


def test_a_critical_success_allows_a_second_attempt_next_door_for_1_rp_that_is_at_best_a_success(game):
    unknown_land(game).do_at(CS, "reconnoiter-hex", RULER, hex="4.5")
    assert game.options() == ["Not this turn", "4.6"]

    game.answer("4.6", RULER, d20=20)

    assert (game.campaign.hexes["4.6"].is_scouted, game.kingdom.turn.attempts[-1].degree) == (True, S)
    assert (game.kingdom.rp, game.kingdom.fame, leadership_left(game.realm, "ruler")) == (18, 1, 1)


@pytest.mark.parametrize(("degree", "loyalty"), [(F, 0), (CF, -1)])
def test_failed_scouting_tells_players_the_same_of_a_hidden_hex_as_of_one_not_on_the_map(game, degree, loyalty):
    blank = under("vk", a_kingdom(players=True))
    del blank.campaign.hexes["4.5"]

    hidden, absent = (it.do_at(degree, "reconnoiter-hex", RULER, hex="4.5") for it in (unknown_land(game), blank))

    assert (hidden.report.title, told(hidden)) == (absent.report.title, told(absent))
    assert (game.campaign.hexes["4.5"].explored, "in outline" in gm_tasks(game)) == (False, True)
    game.next_turn()
    assert bonus(game, "politics") == loyalty


@pytest.mark.parametrize("degree", Degree)
@pytest.mark.parametrize("hex_id", ["4.5", "4.6", "10.4"])
def test_scouting_leaves_the_gm_one_task_whatever_the_hex_holds(game, degree, hex_id):
    unknown_land(game).do_at(degree, "reconnoiter-hex", RULER, hex=hex_id)
    assert sum(decision.who == "gm" for decision in game.campaign.decisions) == 1


def test_the_hexes_offered_to_scouts_give_nothing_away(game):
    seen = Realm(campaign_for_players(unknown_land(game).campaign))
    whole, screened = (list(answers(it, RULER, Order("reconnoiter-hex"), "hex")) for it in (game.realm, seen))

    assert (whole[0].label, whole) == ("4.5", screened)
    assert "reconnoitred already" in game.refuses("reconnoiter-hex", RULER, hex="4.3")
    assert "4.5" not in game.refuses("reconnoiter-hex", RULER, hex="Wolf Den")


def test_the_gm_describes_a_scouted_hex_that_is_not_on_the_map(game):
    game.do_at(S, "reconnoiter-hex", RULER, hex="10.4")
    assert ("/gm explore" in gm_tasks(game), mistakes_in(game.campaign)) == (True, [])


def test_each_turn_with_a_request_for_aid_adds_2_to_its_dc_and_each_without_takes_off_1(game):
    game.play(EditGroup("Guild", dc=15, relations=True))
    dcs = []
    for turn in (1, 2, 4, 10):
        while game.realm.turn < turn:
            game.next_turn()
        dcs.append(check_of(game.do_at(F, "request-foreign-aid", RULER)).dc)
    assert dcs == [17, 19, 20, 17]


def test_each_group_is_asked_for_aid_once_a_turn_and_has_its_own_surcharge(game):
    for name in ("Guild", "Druids"):
        game.play(EditGroup(name, dc=15, relations=True))
    game.do_at(F, "request-foreign-aid", RULER, group="Guild")

    assert "barred for that target" in game.refuses("request-foreign-aid", WARDEN, group="Guild")
    assert check_of(game.do("request-foreign-aid", WARDEN, group="Druids")).dc == 17


def test_capital_investment_works_in_the_capital_with_no_bank(game):
    game.do_at(S, "capital-investment", RULER, choice="invest", dice={"d4": 3})
    assert game.kingdom.rp == 26
    assert "needs a working Bank" in under("published", game).refuses("capital-investment", WARDEN, choice="invest")


def test_a_holiday_can_use_politics_and_comes_once_a_turn():
    game = switched_on(a_kingdom(players=True), "political_holidays")
    assert check_of(game.do("celebrate-holiday", RULER, skill="politics")).skill == "politics"
    assert "only attempt" in game.refuses("celebrate-holiday", WARDEN, skill="folklore")


def test_a_hex_is_not_cleared_and_settled_in_one_turn():
    game = switched_on(a_kingdom("4.5"), "slow_settling")
    game.do_at(S, "clear-hex", hex="4.5")
    assert "can't follow Clear Hex in 4.5" in game.refuses("establish-settlement", hex="4.5", name="Elmford")

    game.next_turn(d4=4)
    game.describe("4.5", "road", prepared=True).do_at(S, "establish-settlement", hex="4.5", name="Elmford")
    assert "can't follow Establish Settlement" in game.refuses("clear-hex", hex="4.5")


def test_focused_attention_has_dc_15_and_a_critical_failure_does_no_harm():
    game = switched_on(a_kingdom(players=True), "easy_focus")
    result = game.do_at(CF, "focused-attention", RULER, choice="warden", skill="arts")
    assert (check_of(result).dc, "Nothing comes of it" in said(result)) == (15, True)
