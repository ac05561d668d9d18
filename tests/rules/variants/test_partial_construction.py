import pytest

from rules.base.terms import Commodity, Degree, Rank
from rules.derived.overcrowding import homes_without_room
from rules.derived.projects import open_projects, payment_limit
from rules.derived.settlement_figures import has_seat_of_government
from rules.embeds.settlement import settlement_pages
from rules.embeds.topics import topic_pages
from rules.files.campaign_validation import mistakes_in
from rules.gm.settlement_edits import EditLot
from rules.model.orders import Order
from rules.model.settlements import Condition
from rules.orders.allowances import civic_left
from rules.orders.guidance import answers
from rules.turn.end_turn import xp_for_leftover_rp
from rules.turn.forecast import forecast
from tests.support.kingdoms import CAPITAL, GM, a_kingdom
from tests.support.land import page_text, said
from tests.support.settlements import build, builders, building_order, capital, refused, stand
from tests.support.variants import switched_on

CS, S, F, CF = reversed(Degree)


def a_province(level=2, **fields):
    """Size 12, so that a structure takes 12 RP a turn."""
    game = switched_on(
        builders(level, **fields).hold("3.3..5.6"), "partial_construction", also="settings.structure_xp = 5"
    )
    return stand(game, "houses", "E4")


def owed(game):
    return [project.owed for project in open_projects(capital(game))]


def next_turn_with(game, rp):
    game.next_turn()
    game.kingdom.rp = rp
    return game


@pytest.mark.parametrize(("land", "limit"), [("4.4", 8), ("0.0..0.9", 12), ("0.0..2.9", 16), ("0.0..9.9", 24)])
def test_a_structure_takes_twice_the_resource_dies_faces_a_turn(land, limit):
    assert payment_limit(switched_on(a_kingdom(land), "partial_construction").realm) == limit


def test_a_costly_structure_takes_its_lots_at_once_and_works_and_earns_xp_after_its_last_rp():
    game = a_province(rp=12)
    build(game, "town-hall", "E1")

    stock = game.kingdom.commodities
    assert (game.kingdom.rp, stock[Commodity.LUMBER], stock[Commodity.STONE], game.kingdom.xp) == (0, 0, 0, 0)
    assert (has_seat_of_government(game.realm), mistakes_in(game.campaign)) == (False, [])
    assert "taken by the Town Hall" in refused(game, "houses", "E1")
    assert "Unfinished Town Hall on E1–E2: 10 RP to go" in page_text(settlement_pages(game.realm, CAPITAL))

    assert xp_for_leftover_rp(next_turn_with(game, 13).realm) == 3
    game.end_turn()

    assert (has_seat_of_government(game.realm), owed(game), game.kingdom.xp) == (True, [], 30 + 3)


def test_the_menu_offers_what_can_be_begun_and_shows_what_is_left_for_later():
    offered = answers(a_province(rp=12).realm, GM, Order("build-structure", settlement=CAPITAL), "choice")
    assert "12 RP, 4 Lumber and 4 Stone, and 10 RP later" in next(it.hint for it in offered if it.key == "town-hall")


def test_later_payments_start_next_turn_and_take_what_the_treasury_has():
    game = a_province()
    build(game, "town-hall")
    assert owed(next_turn_with(game, 4)) == [10]
    assert owed(next_turn_with(game, 0)) == [6]


def test_the_table_can_pay_any_sum_up_to_the_limit_with_no_activity():
    game = a_province()
    build(game, "town-hall")
    assert "from 0 to 12" in next_turn_with(game, 20).refuses("budget-construction", amount="13")

    game.do("budget-construction", amount="3")

    assert civic_left(game.realm, CAPITAL) == 1
    assert owed(next_turn_with(game, 20)) == [7]
    game.do("budget-construction", amount="all")
    assert owed(next_turn_with(game, 0)) == []


def test_a_critical_failure_loses_only_the_first_payment():
    game = a_province()
    build(game, "town-hall", degree=CF)
    assert (game.kingdom.rp, owed(game)) == (87, [])


def test_a_failures_retry_costs_nothing_and_leaves_the_same_to_pay():
    game = a_province()
    build(game, "town-hall", degree=F)
    build(game, "town-hall")
    assert (game.kingdom.rp, owed(game)) == (87, [10])


def test_a_structure_within_the_limit_works_at_once():
    game = a_province()
    build(game, "granary")
    assert (owed(game), capital(game).buildings[-1].condition) == ([], "working")


def test_an_upgrade_over_several_turns_warns_that_the_old_structure_stops_working():
    game = stand(a_province(5, commodities=dict.fromkeys(Commodity, 8)), "barracks", "E1")
    assert "The Barracks would stop working at once" in game.refusal(building_order("garrison", "E1"))


def test_infrastructure_is_begun_once_and_stands_after_its_last_rp():
    game = a_province(7, rank=Rank.EXPERT, commodities=dict.fromkeys(Commodity, 8))
    build(game, "sewer-system")
    assert "still building its Sewer System" in refused(game, "sewer-system")
    assert capital(game).grids[0].infrastructure == []

    next_turn_with(game, 12).end_turn()
    assert capital(game).grids[0].infrastructure == ["sewer-system"]


def test_nothing_more_is_paid_for_an_unfinished_structure_that_is_destroyed():
    game = a_province()
    build(game, "town-hall", "E1")
    game.play(EditLot(CAPITAL, "E1", "rubble"))
    assert "Town Hall" not in said(next_turn_with(game, 20).end_turn())


def test_what_is_owed_is_still_paid_once_the_rule_is_off():
    game = a_province()
    build(game, "town-hall")
    next_turn_with(game.house_rules(""), 20).end_turn()
    assert has_seat_of_government(game.realm)


def test_the_forecast_shows_the_coming_payment_and_the_finish():
    game = a_province()
    build(game, "town-hall", "E1")
    lines = [line.what for line in forecast(next_turn_with(game, 20).realm).turn_end]
    assert lines[:2] == ["RP 20 → 10", "Town Hall on E1–E2 in Oakhold is working"]


def test_the_look_up_gives_a_budget_no_dc_or_degrees():
    page = page_text(topic_pages(a_province().realm, "Budget Construction"))
    assert ("DC: no roll" in page, "Failure" in page) == (True, False)


def test_an_unfinished_home_counts_as_room_for_one():
    game = stand(stand(a_kingdom(), "shrine", "E1 E2"), "garrison", "E3+E4", condition=Condition.UNFINISHED)
    assert homes_without_room(game.realm, capital(game)) == 0
