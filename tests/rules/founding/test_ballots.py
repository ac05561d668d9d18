from rules.base.limits import MAX_FOUNDING_VOTERS
from rules.base.terms import Role
from rules.core.actor import Actor
from rules.files.campaign_export import export
from rules.files.campaign_validation import mistakes_in
from rules.files.file_formats import read_import
from rules.founding.ballots import ballot_on, current_step, public_blueprint, steps_of
from rules.founding.draft import BeginDraft, CastForDraft
from rules.founding.new_kingdom import FoundFromDraft
from rules.founding.public_draft import ConfirmDraftStep, OpenDraft, VoteOnDraft
from tests.support.kingdoms import Scenario

BEGIN = BeginDraft("Greenmarch", "4.4", "Oakhold")


def member(number):
    return Actor(f"Member {number}", seats=(2**47 + number,))


def at_step(step, *votes, features=""):
    game = Scenario().describe("4.4", features, "forest")
    game.play(OpenDraft(BEGIN))
    game.campaign.draft.step = step
    for number, picks in enumerate(votes):
        game.play(VoteOnDraft(step, tuple(picks.split())), member(number))
    return game


def ballot(game):
    return ballot_on(public_blueprint(game.realm), game.campaign.draft.step, game.campaign.draft.voters)


def test_a_heartland_is_voted_on_only_if_the_hex_suits_several():
    assert "heartland" not in steps_of(public_blueprint(at_step("charter").realm))
    assert "heartland" in steps_of(public_blueprint(at_step("charter", features="river").realm))


def test_several_places_go_to_the_most_voted_and_a_tied_place_to_the_recommended():
    assert ballot(at_step("free-boosts", "culture loyalty", "culture loyalty", "economy stability")).outcome == [
        "culture",
        "loyalty",
    ]
    tied = ballot(at_step("free-boosts", "culture loyalty", "culture economy"))
    assert tied.outcome == ["culture", next(pick for pick in tied.recommended if pick != "culture")]


def test_an_npc_holds_a_role_unless_most_voters_leave_it_vacant():
    assert ballot(at_step("npcs")).outcome == list(Role)
    assert ballot(at_step("npcs", "ruler general", "ruler")).outcome == ["ruler", "general"]
    assert ballot(at_step("npcs", "ruler general", "ruler", "")).outcome == ["ruler"]


def test_a_vote_for_an_option_that_an_earlier_choice_rules_out_no_longer_counts():
    game = at_step("charter-boost", "loyalty")
    game.campaign.draft.picks["charter"] = ["conquest"]
    assert not ballot(game).tally.names
    assert "changed these options" in game.refusal(VoteOnDraft("charter-boost", ("loyalty",)), member(1))


def test_one_option_named_twice_is_not_two_votes():
    assert "Vote again" in at_step("free-boosts").refusal(VoteOnDraft("free-boosts", ("culture",) * 2), member(1))


def test_the_table_moves_on_if_the_gm_casts_away_its_step():
    game = at_step("charter")
    while (step := current_step(public_blueprint(game.realm))) != "npcs":
        game.play(ConfirmDraftStep(step))
    for seat, role in enumerate(Role, 1):
        game.play(CastForDraft(role, f"Leader {seat}", seat))
    assert current_step(public_blueprint(game.realm)) == "invested"


def test_a_founding_has_room_for_only_so_many_voters():
    game = at_step("charter", *["grant"] * MAX_FOUNDING_VOTERS)
    assert "room for 100 voters" in game.refusal(VoteOnDraft("charter", ("grant",)), member(-1))


def test_an_export_keeps_the_step_and_the_votes():
    game = at_step("charter", "grant")
    assert not mistakes_in(game.campaign)
    restored = Scenario()
    restored.play(read_import(export(game.realm)))
    assert restored.campaign.draft == game.campaign.draft


def test_a_private_founding_takes_no_votes_and_neither_do_its_levels():
    game = Scenario().describe("4.4")
    game.play(BEGIN)
    assert game.refusal(VoteOnDraft("charter", ("grant",)), member(1))
    game.play(FoundFromDraft())
    assert not game.kingdom.progress.by_vote
