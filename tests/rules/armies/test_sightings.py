import pytest

from rules.armies.deploy_army import DEPLOY
from rules.base.refusal import NeedsConfirmation
from rules.base.terms import Degree, Side
from rules.core.realm import Realm
from rules.core.secrets import campaign_for_players, report_for_players
from rules.embeds.hex import hex_pages
from rules.embeds.map import map_pages
from rules.files.campaign_export import export
from rules.files.kept_preparation import with_preparation
from rules.gm.affairs import EditGroup
from rules.gm.armies import EditArmy
from rules.gm.exploration import Explore
from rules.gm.hexes import DescribeHexes, LoseLand
from rules.gm.notes import KeepNote
from rules.model.armies import Garrison
from rules.model.orders import Order
from rules.model.settlements import Grid
from rules.orders.legal_options import legal_options
from rules.orders.legality import make_plan
from rules.pictures.map import draw_map
from tests.support.armies import an_army, an_enemy, army_of
from tests.support.kingdoms import GM, RULER, a_kingdom

ANYTHING = KeepNote("Any action will do.")


def players(game):
    return Realm(campaign_for_players(game.campaign))


def card_of(realm, hex_id, **options):
    return str([page.to_dict() for page in hex_pages(realm, hex_id, **options)])


@pytest.mark.parametrize(
    ("hex_id", "is_seen"),
    [("4.4", True), ("4.5", True), ("4.6", False), ("8.2", True), ("8.3", False), ("1.8", True), ("1.7", False)],
)
def test_an_enemy_is_seen_in_or_beside_the_kingdom_an_army_or_the_party(hex_id, is_seen):
    game = a_kingdom()
    an_army(game, hex="8.1")
    game.campaign.party_hex = "1.9"
    key = an_enemy(game, hex=hex_id, seen=False)
    told = [change.text for change in report_for_players(game.play(ANYTHING).report).changes]
    assert (key in players(game).campaign.forces.armies, bool(told)) == (is_seen, is_seen)
    assert not report_for_players(game.play(KeepNote("Again.")).report).changes


def test_an_enemy_under_the_fog_is_seen_only_while_its_hex_is_explored():
    game = a_kingdom().describe("4.7", explored=False)
    key = an_enemy(game, hex="4.7", seen=False)
    game.play(Explore("4.6"))
    assert not army_of(game, key).seen
    assert "Raiders is sighted in 4.7: enemy infantry" in game.play(Explore("4.7")).explained()
    game.play(DescribeHexes("4.7", explored=False))
    assert not players(game).campaign.forces.armies


def test_a_march_that_finds_an_enemy_cannot_be_rerolled():
    game = a_kingdom(fame=1)
    an_army(game)
    an_enemy(game, hex="4.8", seen=False)
    assert not game.do_at(Degree.FAILURE, DEPLOY, hex="4.7").report.offers
    assert army_of(game, "a2").seen


def test_nothing_that_players_get_tells_of_an_unseen_enemy():
    def all_they_get(game):
        realm = players(game)
        return [
            export(realm, secrets=False),
            draw_map(realm, around="4.6"),
            card_of(game.realm, "4.7"),
            map_pages(game.realm, "")[0].description,
            [option for option, _ in legal_options(game.realm, GM, Order(DEPLOY), "hex")],
            game.refuses("claim-hex", hex="4.7"),
            game.refuses(DEPLOY, army="Raiders", hex="4.5"),
        ]

    peace, war = a_kingdom(), a_kingdom()
    for game in (peace, war):
        an_army(game)
    an_enemy(war, hex="4.7", seen=False)
    assert all_they_get(war) == all_they_get(peace)
    assert "Unseen enemies: Raiders" in card_of(war.realm, "4.7", for_gm=True)
    assert draw_map(war.realm, layer="gm") != draw_map(peace.realm, layer="gm")


def test_an_enemys_figures_are_secret_until_it_is_fought():
    weak, strong = a_kingdom(), a_kingdom()
    an_enemy(weak, hex="4.5")
    key = an_enemy(strong, hex="4.5", level=9, hp=2, tactics=["ambush"], gear=["magic-armor"], conditions={"weary": 2})
    assert export(players(strong), secrets=False) == export(players(weak), secrets=False)
    army_of(strong, key).fought = True
    assert players(strong).campaign.forces.armies[key] == army_of(strong, key)


def test_a_hexs_card_names_its_armies():
    game = a_kingdom()
    an_army(game, garrison=Garrison("settlement"))
    an_enemy(game, kind="cavalry")
    card = card_of(players(game), "4.4")
    assert "First Foot (infantry, fortified)" in card
    assert "Raiders (cavalry)" in card


@pytest.mark.parametrize("layer", ["kingdom", "influence"])
def test_a_token_shows_an_armys_side_its_type_and_how_many_there_are(layer):
    pictures = set()
    for armies in ([], [{}], [{"enemy": True, "seen": True}], [{"kind": "siege"}], [{}, {}], [{}, {}, {}]):
        game = a_kingdom()
        for number, fields in enumerate(armies):
            an_army(game, f"Army {number}", hex="4.5", **fields)
        pictures.add(draw_map(players(game), around="4.4", layer=layer))
    assert len(pictures) == 6


def test_a_hex_with_an_enemy_army_cannot_be_claimed_and_clearing_it_leaves_the_army():
    game = a_kingdom().describe("4.5", hostile=True)
    key = an_enemy(game, hex="4.5")
    game.do_at(Degree.SUCCESS, "clear-hex", hex="4.5")
    assert army_of(game, key).hex == "4.5"
    assert game.refuses("claim-hex", hex="4.5").startswith("An enemy stands in 4.5: Raiders")


def test_an_army_clears_no_monsters():
    game = a_kingdom().describe("4.5", monsters=True)
    an_army(game)
    game.do_at(Degree.SUCCESS, DEPLOY, hex="4.5")
    assert "Monsters have moved" in game.refuses("claim-hex", hex="4.5")


def test_an_army_in_a_lost_hex_stays_ours_and_stays_there_but_its_garrison_ends():
    game = a_kingdom("4.5").describe("4.5", "refuge")
    key = an_army(game, hex="4.5", garrison=Garrison("refuge"))
    game.play(EditGroup("Northmark"))
    game.play(LoseLand("4.5", "Northmark"))
    army = army_of(game, key)
    assert (army.hex, army.enemy, army.garrison) == ("4.5", False, None)


def test_only_a_force_with_a_siege_army_takes_a_walled_settlement_unasked():
    game = a_kingdom("4.5").settle("4.5", "Alderford", grids=[Grid(walls=dict.fromkeys(Side, "stone-wall"))])
    an_enemy(game, hex="4.5")
    with pytest.raises(NeedsConfirmation):
        game.play(LoseLand("4.5"), confirm=False)
    an_enemy(game, "Engines", "siege", "4.5")
    game.play(LoseLand("4.5"), confirm=False)
    assert not game.realm.holds("4.5")


@pytest.mark.parametrize(("hex_id", "told"), [("4.3", ["leaves 4.5", "is sighted in 4.3"]), ("4.8", ["leaves 4.5"])])
def test_an_enemy_that_the_gm_moves_out_of_sight_is_secret_again(hex_id, told):
    game = a_kingdom()
    key = an_enemy(game, hex="4.5")
    lines = report_for_players(game.play(EditArmy("Raiders", hex=hex_id)).report).changes
    assert [words in line.heading for words, line in zip(told, lines, strict=True)] == [True] * len(told)
    assert (key in players(game).campaign.forces.armies) == (len(told) == 2)


def test_the_gm_can_say_that_a_distant_enemy_is_seen():
    game = a_kingdom()
    game.play(EditArmy("Raiders", hex="9.9", enemy=True, condition="seen"))
    game.play(ANYTHING)
    assert [army.hex for army in players(game).campaign.forces.armies.values()] == ["9.9"]


def test_importing_a_players_copy_keeps_what_they_do_not_know_of_enemies():
    game = a_kingdom().describe("9.9", explored=False)
    an_army(game)
    an_enemy(game, hex="4.5", level=7, hp=3)
    an_enemy(game, "Lurkers", hex="9.9", seen=False)
    merged = with_preparation(campaign_for_players(game.campaign), game.realm, is_players_copy=True)
    assert merged.forces == game.campaign.forces


def test_no_army_is_recruited_in_a_freehold_and_garrisoning_one_is_harder_even_in_a_claimed_hex():
    game = a_kingdom("4.5", players=True).settle("4.5", "Tatzlford", freehold=True)
    an_army(game, hex="4.5")
    assert "freehold" in game.refuses("recruit-army", RULER, choice="infantry", name="Levy", settlement="Tatzlford")
    assert make_plan(game.realm, GM, Order("garrison-army")).dc == 14 + 5


def test_a_distant_claim_that_meets_an_unseen_enemy_fails_and_finds_it():
    game = a_kingdom()
    game.play(LoseLand("4.4"))
    key = an_enemy(game, hex="8.8", seen=False)
    result = game.do_at(Degree.SUCCESS, "claim-hex", hex="8.8")
    assert "The land isn't claimed: an enemy army stands there" in result.explained()
    assert (game.realm.holds("8.8"), army_of(game, key).seen) == (False, True)
