import pytest
from msgspec.structs import replace

from rules.base.limits import MAX_PROPOSALS
from rules.base.refusal import Refusal
from rules.base.terms import Commodity, Role
from rules.core.action import load_action
from rules.core.actor import Actor
from rules.council.approval import Approval, held_for_approval
from rules.council.petitions import Petition
from rules.council.proposals import BACK, OBJECT, Propose, RollProposal, VoteOnProposal, WithdrawProposal
from rules.embeds.proposals import standing_lines, standing_of
from rules.files.campaign_export import export
from rules.files.file_formats import read_import
from rules.model.leaders import Leader
from rules.model.orders import Order
from rules.model.turn import Phase
from rules.orders.perform import Perform
from rules.turn.end_turn import EndTurn
from tests.support.kingdoms import GM, RULER, STRANGER, WARDEN, Scenario, a_kingdom

GENERAL, EMISSARY = Actor("General's player", seats=(3,)), Actor("Emissary's player", seats=(4,))
CLAIM = Order("claim-hex", hex="4.5")
OPEN, BY_GM = Approval(), Approval({"all"})
SECOND, MAJORITY = Approval({"all"}, "second"), Approval({"all"}, "majority")


@pytest.fixture
def game():
    game = a_kingdom(players=True)
    game.kingdom.leaders |= {Role.GENERAL: Leader("Gale", 3), Role.EMISSARY: Leader("Emmet", 4)}
    return game


def under(approval, game, action, by):
    return game.play(held_for_approval(game.realm, by, action, approval), by, d20=15)


def propose(game, order=CLAIM, by=RULER):
    game.play(Propose(order), by)
    return game.kingdom.turn.proposals[-1].number


def board(game, approval=OPEN):
    found = [standing_of(game.realm, it, approval, ()) for it in game.kingdom.turn.proposals]
    return "\n".join(standing_lines(game.realm, found))


def test_a_proposal_costs_nothing_until_it_is_rolled_and_is_then_its_proposers_activity(game):
    number = propose(game, by=WARDEN)
    assert (game.kingdom.rp, game.kingdom.turn.attempts) == (20, [])
    game.play(RollProposal(number), RULER, d20=15)
    assert (game.kingdom.rp, game.kingdom.turn.attempts[0].leader) == (19, Role.WARDEN)
    assert "has been rolled" in game.refusal(RollProposal(number), RULER)


def test_a_leadership_proposal_spends_the_proposers_allowance_even_after_a_change_of_role(game):
    number = propose(game, Order("celebrate-holiday"), WARDEN)
    leaders = game.kingdom.leaders
    leaders[Role.WARDEN], leaders[Role.VICEROY] = leaders[Role.VICEROY], leaders[Role.WARDEN]
    game.play(RollProposal(number), GM)
    assert game.kingdom.turn.attempts[0].leader is Role.VICEROY


def test_only_a_player_proposes_and_only_what_is_legal_and_new(game):
    assert "adjacent" in game.refusal(Propose(Order("claim-hex", hex="8.8")), RULER)
    assert "Only the players" in game.refusal(Propose(CLAIM), STRANGER)
    propose(game)
    assert "already proposed" in game.refusal(Propose(Order("Claim Hex", hex=" 4.5")), WARDEN)
    propose(game, replace(CLAIM, skill="magic"))


def test_a_petition_that_differs_only_in_its_skill_is_no_duplicate(game):
    game.play(Petition(replace(CLAIM, skill="magic")), RULER)
    game.play(Petition(replace(CLAIM, skill="intrigue")), RULER)
    assert "Claim Hex: 4.5 with Intrigue" in game.campaign.decisions[1].prompt
    assert "already waiting" in game.refusal(Petition(Order("claim hex", "Magic", hex="4.5")), RULER)


def test_the_board_gives_live_odds_and_says_why_a_proposal_is_no_longer_legal(game):
    propose(game)
    assert "35% · 1 RP" in board(game)
    game.kingdom.unrest = 1
    assert "30% · 1 RP" in board(game)
    game.kingdom.rp = 0
    assert "🚫" in board(game)
    assert "1 RP" in board(game)
    assert "would use" not in board(game)


def test_the_total_is_set_against_the_treasury_the_stores_and_the_activities_left(game):
    game.kingdom.commodities[Commodity.LUMBER] = 1
    for hex_id in ("4.5", "4.3"):
        propose(game, Order("claim-hex", hex=hex_id))
    assert board(game).endswith("**Together**: 2 of 20 RP · 2 of 3 Region\n⚠️ 2 Claim Hex, with 1 left")
    for structure in ("houses", "tenement"):
        propose(game, Order("build-structure", choice=structure))
    game.kingdom.rp = 4
    total = board(game).partition("Together")[2]
    assert all(short in total for short in ("6 RP, with 4 left", "2 Lumber, with 1 left", "2 Civic in Oakhold"))


def test_a_second_leader_is_somebody_other_than_the_proposer(game):
    under(SECOND, game, Perform(CLAIM), RULER)
    number = game.kingdom.turn.proposals[0].number
    assert "already your vote" in game.refusal(VoteOnProposal(number, BACK), replace(RULER, seats=(1, 2)))
    with pytest.raises(Refusal, match="a second leader"):
        under(SECOND, game, RollProposal(number), WARDEN)
    game.play(VoteOnProposal(number, BACK), WARDEN)
    assert (
        "Backed by Ruler's character and Warden's character"
        in under(SECOND, game, RollProposal(number), RULER).explained()
    )


def test_a_majority_is_of_those_at_the_table_and_a_changed_vote_no_longer_counts(game):
    number = propose(game)
    for voter, stance in ((WARDEN, BACK), (GENERAL, BACK), (GENERAL, OBJECT)):
        game.play(VoteOnProposal(number, stance), voter)
    assert "👍 2 👎 1 · needs 1 more" in board(game, MAJORITY)
    with pytest.raises(Refusal, match="1 more leader"):
        under(MAJORITY, game, RollProposal(number), RULER)
    under(MAJORITY, game, RollProposal(number), replace(RULER, absent=(Role.EMISSARY,)))
    assert game.realm.holds("4.5")


@pytest.mark.parametrize("approval", [SECOND, MAJORITY])
def test_a_lone_player_and_the_gm_need_no_votes(game, approval):
    alone = replace(RULER, absent=(Role.WARDEN, Role.GENERAL, Role.EMISSARY))
    under(approval, game, Perform(CLAIM), alone)
    under(approval, game, RollProposal(propose(game, Order("celebrate-holiday"))), GM)
    assert len(game.kingdom.turn.attempts) == 2


def test_votes_do_not_get_round_the_gms_approval(game):
    number = propose(game)
    game.play(VoteOnProposal(number, BACK), WARDEN)
    under(BY_GM, game, RollProposal(number), WARDEN)
    assert (game.kingdom.turn.attempts, game.kingdom.turn.proposals) == ([], [])
    game.answer("Approve", d20=15)
    assert game.kingdom.turn.attempts[0].leader is Role.RULER


def test_rolling_over_an_objection_asks_first(game):
    number = propose(game)
    game.play(VoteOnProposal(number, OBJECT), GENERAL)
    assert "Gale objected to Claim Hex: 4.5" in game.refusal(RollProposal(number), RULER)


def test_only_the_proposer_or_the_gm_withdraws(game):
    number = propose(game)
    assert "Only Ruler's character or the GM" in game.refusal(WithdrawProposal(number), WARDEN)
    game.play(WithdrawProposal(number), RULER)
    game.play(WithdrawProposal(propose(game)), GM)
    assert not game.kingdom.turn.proposals


def test_a_full_board_drops_only_a_proposal_that_is_illegal_or_voted_down(game):
    orders = [Order("claim-hex", skill, hex=hex_id) for hex_id in ("4.5", "4.3", "3.4") for skill in ("", "magic")]
    numbers = [propose(game, order) for order in orders[:MAX_PROPOSALS]]
    assert f"room for {MAX_PROPOSALS}" in game.refusal(Propose(Order("celebrate-holiday")), RULER)
    for voter in (WARDEN, GENERAL, EMISSARY):
        game.play(VoteOnProposal(numbers[1], OBJECT), voter)
    propose(game, Order("celebrate-holiday"))
    game.hold("4.3")
    propose(game, Order("improve-lifestyle"))
    assert set(numbers) - {it.number for it in game.kingdom.turn.proposals} == set(numbers[1:3])


def test_proposals_lapse_and_never_hold_up_the_end_of_the_turn(game):
    propose(game)
    game.kingdom.turn.done = list(Role)
    ended = game.play(EndTurn(), RULER, confirm=False, d20=1)
    assert "Proposed, but never rolled: Claim Hex: 4.5" in ended.explained()
    assert (game.kingdom.turn.phase, game.kingdom.turn.proposals) == (Phase.OVER, [])


def test_an_import_keeps_proposals_and_votes_under_numbers_that_no_old_button_has(game):
    game.play(VoteOnProposal(propose(game), OBJECT), WARDEN)
    other = Scenario()
    other.next_decision = 50
    other.play(load_action(read_import(export(game.realm)).dump()))  # as a preview holds it until Apply
    assert other.kingdom.turn.proposals == [replace(game.kingdom.turn.proposals[0], number=50)]


def test_an_import_refuses_a_vote_that_is_neither_for_nor_against(game):
    propose(game)
    with pytest.raises(Refusal, match="is not a vote"):
        read_import(export(game.realm).replace(b'"back"', b'"maybe"'))


def test_a_proposal_keeps_its_target_when_the_name_that_was_typed_moves(game):
    game.describe("4.5", name="Old Oak")
    number = propose(game, Order("claim-hex", hex="old oak"))
    game.describe("4.5").describe("4.3", name="Old Oak").play(RollProposal(number), RULER, d20=15)
    assert game.realm.holds("4.5")


def test_a_proposal_refuses_text_too_long_for_an_export(game):
    assert "Shorten its detail" in game.refusal(Propose(replace(CLAIM, detail="x" * 5000)), RULER)


def test_taking_a_proposed_activity_directly_uses_its_proposal_up_whoever_takes_it_and_however(game):
    propose(game)
    propose(game, replace(CLAIM, hex="4.3"))
    game.play(Perform(replace(CLAIM, skill="magic")), WARDEN, d20=10)
    assert [it.title for it in game.kingdom.turn.proposals] == ["Claim Hex: 4.3"]


def test_another_leaders_leadership_activity_leaves_a_proposal_standing(game):
    propose(game, Order("provide-care"))
    game.play(Perform(Order("provide-care")), WARDEN, d20=15)
    assert game.kingdom.turn.proposals
    game.play(Perform(Order("provide-care")), RULER, d20=15)
    assert not game.kingdom.turn.proposals


def test_rolling_a_proposal_leaves_its_rival_with_another_skill(game):
    propose(game)
    game.play(RollProposal(propose(game, replace(CLAIM, skill="magic"))), RULER, d20=10)
    assert len(game.kingdom.turn.proposals) == 1
