from rules.base.terms import Degree, Rank, Role, Skill
from rules.gm.hexes import Annex, LoseLand
from rules.turn.end_turn import EndTurn
from rules.turn.start_turn import StartTurn
from tests.support.kingdoms import RULER, a_kingdom
from tests.support.land import said


def landless(**fields):
    """It fell to Size 0 in turn 1, and turn 2 is open."""
    game = a_kingdom(ranks={Skill.STATECRAFT: Rank.TRAINED}, **fields)
    game.play(LoseLand("4.4"))
    game.next_turn(d4=4)
    return game


def test_every_message_warns_from_the_fall_to_size_0():
    game = a_kingdom()
    warning = (
        "The kingdom fell to Size 0. It must claim a hex and found or absorb a settlement by the end of turn 2, "
        "or be destroyed."
    )

    results = [game.play(LoseLand("4.4")), game.end_turn(), game.next_turn(), game.do("harvest-crops")]
    assert [result.report.warning for result in results] == [warning] * 4


def test_a_kingdom_that_does_neither_is_destroyed_as_the_next_turn_ends_and_cannot_be_played():
    game = landless()
    assert not game.kingdom.destroyed

    assert "Greenmarch is destroyed" in said(game.end_turn())
    assert "was destroyed" in game.refusal(StartTurn())
    assert "was destroyed" in game.refusal(Annex("4.4"))


def test_a_hex_without_a_settlement_is_not_enough():
    game = landless()
    assert "It must found or absorb a settlement by" in game.play(Annex("4.5")).report.warning

    game.end_turn()
    assert game.kingdom.destroyed


def test_the_first_claim_needs_no_neighbour_and_the_second_does():
    game = landless(level=4)
    game.do_at(Degree.CRITICAL_SUCCESS, "claim-hex", hex="9.9")

    assert list(game.kingdom.claimed) == ["9.9"]
    assert "isn't adjacent" in game.refuses("claim-hex", hex="0.0")


def test_winning_a_freehold_back_saves_the_kingdom():
    game = landless(players=True)
    result = game.do_at(Degree.SUCCESS, "pledge-of-fealty", settlement="Oakhold", leader="ruler")
    assert "Greenmarch survives: it holds land and a settlement again" in result.explained()
    assert (result.report.warning, game.kingdom.capital) == ("", "4.4")

    game.end_turn()
    assert not game.kingdom.destroyed


def test_what_could_save_the_kingdom_is_allowed_even_in_anarchy():
    game = landless(players=True)
    game.kingdom.unrest = 20

    assert "anarchy" in game.refuses("harvest-crops")
    assert game.do("claim-hex", hex="4.5").report.title == "Claim Hex: 4.5"
    assert "Pledge of Fealty" in game.do("pledge-of-fealty", settlement="Oakhold", leader="ruler").report.title


def test_only_the_gm_can_end_the_turn_that_would_destroy_the_kingdom():
    game = landless(players=True)
    game.kingdom.turn.done.append(Role.WARDEN)

    assert "only the GM can end it" in game.refusal(EndTurn(), RULER)


def test_losing_the_land_again_does_not_put_the_deadline_back():
    game = landless()
    game.play(Annex("4.5"))
    game.play(LoseLand("4.5"))

    assert game.kingdom.deadline == 2
