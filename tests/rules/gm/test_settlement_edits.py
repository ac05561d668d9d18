import pytest

from rules.base.refusal import NeedsConfirmation
from rules.base.terms import Degree, SettlementType, Side
from rules.core.secrets import report_for_players
from rules.derived.influence import reach
from rules.derived.settlement_figures import restless_captives
from rules.gm.settlement_edits import EditGrid, EditLot, EditSettlement, RemoveSettlement
from rules.gm.settlement_placement import PlaceSettlement, PlaceStructure
from rules.model.settlements import Condition
from rules.settlements.exhibits import ChangeExhibit
from tests.support.kingdoms import CAPITAL, RULER, Scenario
from tests.support.settlements import a_city, a_town, build, builders, capital, layout, place, stand


def test_a_settlement_is_the_kingdoms_in_its_land_and_a_freehold_elsewhere_unless_told():
    game = builders().hold("4.5 4.6")
    game.play(PlaceSettlement("4.5", "Ours", water="north, east"))
    game.play(PlaceSettlement("4.6", "Enclave", freehold=True))
    game.play(PlaceSettlement("0.0", "Theirs"))

    assert [place.freehold for place in game.campaign.settlements.values()] == [False, False, True, True]
    assert game.campaign.settlements["4.5"].grids[0].water == [Side.NORTH, Side.EAST]
    game.play(PlaceSettlement("4.6", "Enclave", freehold=False))
    assert not game.campaign.settlements["4.6"].freehold


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (PlaceSettlement(CAPITAL, "Other"), "A hex holds one settlement"),
        (PlaceSettlement("0.0", "Oakhold"), "already a settlement called"),
        (PlaceSettlement("0.0", "Far", freehold=False), "`/gm annex`"),
        (PlaceSettlement("0.1", "Wet"), "open water"),
        (PlaceSettlement("0.0", "Far", water="up"), "no side called"),
        (PlaceStructure(CAPITAL, "houses", "E1", force=True), "is taken"),
        (EditSettlement(CAPITAL), "changes nothing"),
        (EditSettlement(CAPITAL, type=SettlementType.VILLAGE), "too much ground"),
        (EditSettlement(CAPITAL, capital=True, freehold=True), "can't be the capital"),
        (EditLot(CAPITAL, "A1", "ruined"), "No structure stands"),
        (EditGrid(CAPITAL, 2), "has 1 grid"),
        (EditGrid(CAPITAL, remove=True), "Only the last of several"),
        (EditGrid(CAPITAL, strip="bridge"), "no Bridge to strip"),
        (ChangeExhibit(CAPITAL, "beast"), "needs a working Menagerie"),
        (ChangeExhibit(CAPITAL, "magic item", remove=True), "no magic item on record"),
    ],
)
def test_a_correction_that_makes_no_sense_is_refused(action, reason):
    assert reason in a_town().describe("0.1", terrain="water").refusal(action)


def test_only_the_gm_places_structures():
    assert "Only the GM" in builders(players=True).refusal(PlaceStructure(CAPITAL, "houses"), RULER)


def test_a_placed_structure_is_free_of_any_level_and_has_no_one_off_effect():
    game = builders(unrest=5)
    place(game, "cathedral")

    assert (game.kingdom.rp, game.kingdom.unrest, game.kingdom.fame, game.kingdom.turn.attempts) == (99, 5, 0, [])
    assert "needs 1 more Residential lot" in game.refusal(PlaceStructure(CAPITAL, "houses"))


def test_force_waives_growth_and_placement_and_the_type_follows():
    game = stand(builders(), "houses", "E1")
    place(game, "dump", "E2", force=True)
    place(game, "pier", "A1", force=True)
    assert capital(game).type is SettlementType.TOWN

    place(game, "inn", "2E1", force=True)
    assert (capital(game).type, list(layout(game))) == (SettlementType.METROPOLIS, ["E1", "E2", "A1", "2E1"])


def test_a_freehold_can_be_built_up_to_a_city_before_any_kingdom_exists():
    game = Scenario().describe("0.0")
    game.play(PlaceSettlement("0.0", "Farholt"))
    for _ in range(17):
        place(game, "houses", at="Farholt")

    assert game.campaign.settlements["0.0"].type is SettlementType.CITY


def test_the_table_hears_nothing_of_a_settlement_in_an_unexplored_hex():
    game = builders().describe("0.0", explored=False)
    for action in (PlaceSettlement("0.0", "Hidden"), PlaceStructure("Hidden", "inn"), RemoveSettlement("Hidden")):
        report = report_for_players(game.play(action).report)
        assert (report.title, report.changes, report.focus, report.settlement) == ("The GM's map", [], [], "")
        assert "Hidden" not in game.refuses("build-structure", settlement="Hid", choice="inn")


def test_the_table_hears_nothing_of_what_an_unexplored_city_has_no_room_for():
    game = builders().describe("0.0", "farmland", explored=False).settle("0.0", "Hidden", freehold=True)
    stand(game, "houses", " ".join(f"{block}1" for block in "ABCDEFGHI"), at="0.0")
    game.play(EditSettlement("Hidden", type=SettlementType.CITY))

    report = game.answer("Stockyard").report

    assert "The Stockyard is lost" in [change.what for change in report.changes]
    assert report_for_players(report).changes == []


def test_a_grid_is_removed_with_the_payments_held_for_its_lots():
    game = a_city()
    game.play(EditGrid(CAPITAL, join=Side.EAST))
    build(game, "houses", "2A1", Degree.FAILURE)
    assert capital(game).prepaid
    game.play(EditGrid(CAPITAL, 2, remove=True))

    assert not capital(game).prepaid


def test_the_gm_corrects_a_name_a_type_the_capital_influence_and_the_dc():
    game = builders().describe("4.5", "mine").hold("4.5").settle("4.5", "Newtown")
    game.play(EditSettlement("Newtown", "Oldtown", SettlementType.CITY, True, influence=False, negotiation_dc=22))

    city = game.campaign.settlements["4.5"]
    assert (city.name, city.type, game.kingdom.capital, city.negotiation_dc) == ("Oldtown", "city", "4.5", 22)
    assert reach(game.realm, city) == 0
    game.answer("Block E")
    assert layout(game, "4.5") == {"E1+E2": "foundry"}


def test_removing_the_capital_asks_first_and_then_asks_for_a_new_one():
    game = builders().hold("4.5").settle("4.5", "Newtown")
    with pytest.raises(NeedsConfirmation):
        game.play(RemoveSettlement("Oakhold"), confirm=False)

    game.play(RemoveSettlement("Oakhold"))
    assert (list(game.campaign.settlements), game.kingdom.capital, game.options()) == (["4.5"], None, ["Newtown"])


def test_the_gm_damages_mends_wrecks_and_clears_lots():
    game = stand(builders(), "town-hall", "E1+E2 E3+E4")
    game.play(EditLot(CAPITAL, "E2", "damaged"))
    assert capital(game).buildings[0].condition is Condition.DAMAGED

    for lot, state in (("E1", "working"), ("E3", "rubble"), ("E4", "empty")):
        game.play(EditLot(CAPITAL, lot, state))
    assert (capital(game).buildings[0].condition, capital(game).rubble) == (Condition.WORKING, ["E3"])
    game.play(EditLot(CAPITAL, "town hall", "empty"))
    assert layout(game) == {}


def test_the_gm_corrects_water_walls_and_grids():
    game = a_city(water="north")
    for structure in ("bridge", "wooden wall", "wooden wall"):
        place(game, structure)
    game.play(EditGrid(CAPITAL, water="none", strip="wooden wall", sides="east", join=Side.WEST))
    first = capital(game).grids[0]
    assert (first.water, first.bridges, list(first.walls), capital(game).type) == ([], [], ["south"], "metropolis")

    place(game, "inn", "2F2")
    game.play(EditGrid(CAPITAL, 2, remove=True))
    assert (len(capital(game).grids), "inn" in layout(game).values()) == (1, False)


def test_a_museums_donation_lowers_unrest_until_it_is_taken_back():
    game = stand(builders(unrest=2), "museum", "E1+E2")
    game.play(ChangeExhibit(CAPITAL, "magic item"))
    assert game.kingdom.unrest == 1

    game.play(ChangeExhibit(CAPITAL, "magic item", remove=True))
    assert (game.kingdom.unrest, capital(game).donations) == (2, 0)


def test_a_menageries_exhibit_brings_fame_and_one_that_thinks_is_restless():
    game = stand(builders(), "menagerie", "E1+E2+E3+E4")
    for exhibit in ("beast", "thinking creature"):
        game.play(ChangeExhibit(CAPITAL, exhibit))
        game.answer("Fame")

    assert (game.kingdom.fame, restless_captives(game.realm, capital(game))) == (2, 1)
