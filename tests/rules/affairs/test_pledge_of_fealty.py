import pytest

from rules.base.terms import Degree, Rank, Skill
from rules.embeds.hex import hex_pages
from rules.embeds.settlement import settlement_pages
from rules.gm.affairs import EditGroup
from rules.gm.hexes import LoseLand
from rules.territory.join_and_lose import MonstersMoveIn
from tests.support.kingdoms import CAPITAL, RULER, WARDEN, a_kingdom
from tests.support.land import page_text, said
from tests.support.settlements import stand

PLEDGE = "pledge-of-fealty"


def a_court(claimed=CAPITAL):
    return a_kingdom(claimed, players=True, ranks=dict.fromkeys((Skill.STATECRAFT, Skill.INDUSTRY), Rank.TRAINED))


def having_lost_a_town():
    game = a_court("4.5").settle("4.5", "Alderford")
    game.play(LoseLand("4.5"))
    return game


def cards(game, hex_id):
    return [page_text(settlement_pages(game.realm, hex_id)), page_text(hex_pages(game.realm, hex_id))]


def test_a_town_that_monsters_hold_cant_pledge_until_they_are_cleared():
    game = having_lost_a_town()
    game.play(MonstersMoveIn(("4.5",)))

    assert "Monsters have moved into Alderford (4.5). Clear it" in game.refuses(PLEDGE, RULER, settlement="Alderford")
    game.do_at(Degree.SUCCESS, "clear-hex", hex="4.5")
    game.do_at(Degree.SUCCESS, PLEDGE, RULER, settlement="Alderford")
    assert not game.campaign.settlements["4.5"].freehold


def test_a_group_that_pledges_doesnt_bring_land_that_a_danger_holds():
    game = a_court().describe("4.5", hostile=True)
    game.play(EditGroup("Guild", hex="4.5"))

    result = game.do_at(Degree.CRITICAL_SUCCESS, PLEDGE, RULER)

    assert "The land isn't claimed: a danger there must be cleared first" in said(result)
    assert (game.realm.holds("4.5"), game.campaign.hexes["4.5"].hostile) == (False, True)


def test_a_pledge_that_would_split_the_realm_asks_first_and_the_card_then_says_secondary():
    game = a_court().settle("8.8", "Farwater", freehold=True)

    assert game.refuses(PLEDGE, RULER) == "This would split the realm, leaving Farwater (8.8) as secondary territory."
    game.do_at(Degree.SUCCESS, PLEDGE, RULER)
    assert "Secondary territory: checks here take −4" in cards(game, "8.8")[0]
    assert "Secondary" not in cards(game, CAPITAL)[0]


def test_a_freehold_on_the_border_is_asked_without_a_question():
    game = having_lost_a_town()

    game.do(PLEDGE, RULER, confirm=False, dice={"d20": 15})

    assert game.realm.holds("4.5")


def test_a_distant_freehold_that_would_be_the_capital_asks_about_the_land_that_it_leaves_secondary():
    game = a_court("4.5").settle("8.8", "Farwater", freehold=True)
    game.play(LoseLand(CAPITAL))

    assert "leaving 4.5 as secondary" in game.refuses(PLEDGE, RULER, settlement="Farwater")


def test_a_distant_group_asks_too_unless_that_would_give_its_hex_away():
    game = a_court()
    game.play(EditGroup("Guild", hex="8.8"))
    assert game.refuses(PLEDGE, RULER).startswith("A critical success claims their land too. This would split")

    game.describe("8.8", explored=False)
    assert "8.8" not in said(game.do(PLEDGE, RULER, confirm=False))


def test_moving_the_capital_to_secondary_territory_names_what_that_cuts_off():
    game = stand(a_court("8.8").settle("8.8", "Farwater"), "town-hall", "E1+E2", at="8.8")

    assert "leaving Oakhold (4.4) as secondary territory" in game.refuses("relocate-capital", RULER)


def test_claiming_a_lost_towns_hex_says_that_the_town_is_still_a_freehold():
    result = having_lost_a_town().do_at(Degree.SUCCESS, "claim-hex", hex="4.5")

    assert "Alderford is still a freehold: It gives the kingdom nothing until it joins by" in said(result)


@pytest.mark.parametrize(
    ("bar", "reason"),
    [
        (lambda game: game.play(EditGroup("Alderford", nation=True, war=True)), "answers to a nation"),
        (lambda game: game.play(MonstersMoveIn(("4.5",))), "Until then it can't pledge"),
        (lambda game: game.do_at(Degree.CRITICAL_FAILURE, PLEDGE, WARDEN), "for good"),
    ],
)
def test_a_freeholds_cards_invite_a_pledge_only_while_one_is_allowed(bar, reason):
    game = having_lost_a_town()
    assert all("/settlement pledge" in card for card in cards(game, "4.5"))

    bar(game)

    assert reason in game.refuses(PLEDGE, RULER, settlement="Alderford")
    assert all(reason in card and "/settlement pledge" not in card for card in cards(game, "4.5"))
