from rules.advancement.level_choices import SKIP_ALL
from rules.advancement.level_votes import SetVoting, VoteOnChoice
from rules.advice.steward import Steward
from rules.base.terms import Role
from rules.core.actor import Actor
from rules.core.decisions import Answer
from rules.core.game import Context
from rules.files.campaign_export import export
from rules.files.file_formats import read_import
from rules.gm.stats import SetStat
from rules.leaders.assignment import AssignLeader
from rules.preparation import part_of
from tests.support.kingdoms import GM, RULER, WARDEN, Scenario, a_kingdom, fixed_dice


def at_level_two(players=True):
    game = a_kingdom(players=players)
    game.play(SetVoting(True))
    game.play(SetStat("level", 2))
    return game


def vote(game, by, key):
    return game.play(VoteOnChoice(game.campaign.decisions[0].number, key), by)


def feats(campaign):
    return [taken.feat for taken in campaign.kingdom.progress.feats]


def test_a_player_votes_and_only_the_gm_answers():
    game = at_level_two()
    vote(game, RULER, "skill-training")
    assert "goes to a vote" in game.refusal(Answer(1, "skill-training"), RULER)
    assert not feats(game.campaign)
    game.answer("Cooperative")
    assert feats(game.campaign) == ["cooperative-leadership"]


def test_a_feats_pick_is_voted_on_too():
    game = at_level_two()
    game.answer("Skill Training")
    vote(game, WARDEN, "boating")
    game.end_turn()
    assert game.kingdom.rank("boating") == "trained"


def test_the_turns_end_takes_the_leading_option_and_leaves_a_choice_without_votes_open():
    game = at_level_two()
    game.next_turn()
    assert not feats(game.campaign)
    vote(game, RULER, "skill-training")
    vote(game, RULER, "cooperative-leadership")
    assert any(line.startswith("The vote chose Cooperative Leadership") for line in game.end_turn().explained())
    assert feats(game.campaign) == ["cooperative-leadership"]


def test_a_tie_goes_to_the_recommended():
    game, untouched = at_level_two(), at_level_two()
    vote(game, RULER, "skill-training")
    vote(game, WARDEN, "cooperative-leadership")
    game.end_turn()
    untouched.answer("(recommended)")
    assert feats(game.campaign) == feats(untouched.campaign)


def test_a_time_skip_takes_the_leading_option():
    game = at_level_two()
    vote(game, RULER, "cooperative-leadership")
    steward = Steward(game.campaign, fixed_dice(), Context(GM, game.next_decision))
    list(steward.skip_turns(1))
    assert feats(steward.campaign) == ["cooperative-leadership"]


def test_the_vote_of_a_player_who_has_lost_their_role_lapses():
    game = at_level_two()
    vote(game, RULER, "cooperative-leadership")
    game.play(AssignLeader(Role.RULER))
    game.end_turn()
    assert not feats(game.campaign)


def test_with_voting_off_any_player_answers_at_once_and_old_votes_decide_nothing():
    game = at_level_two()
    vote(game, RULER, "skill-training")
    game.play(SetVoting(False))
    game.next_turn()
    assert "no longer put to a vote" in game.refusal(VoteOnChoice(1, "skill-training"), WARDEN)
    game.answer("Cooperative", WARDEN, index=0)
    assert feats(game.campaign) == ["cooperative-leadership"]


def test_where_npcs_hold_every_role_a_player_answers_at_once():
    game = at_level_two(players=False)
    game.answer("Cooperative", Actor("A player", player=True))
    assert feats(game.campaign) == ["cooperative-leadership"]


def test_only_the_gm_can_skip_a_levels_choices():
    assert "Only the GM can skip" in at_level_two().refusal(VoteOnChoice(1, SKIP_ALL), RULER)


def test_a_vote_is_an_aside_and_the_setting_is_preparation():
    campaign = at_level_two().campaign
    assert part_of(VoteOnChoice(1, "skill-training"), campaign, campaign) == "aside"
    assert part_of(SetVoting(False), campaign, campaign) == "preparation"


def test_an_export_keeps_the_setting_and_the_votes():
    game, restored = at_level_two(), Scenario()
    game.kingdom.leaders[Role.RULER].player = seat = 2**48
    vote(game, Actor("A player", seats=(seat,)), "cooperative-leadership")
    restored.play(read_import(export(game.realm)))
    restored.end_turn()
    assert feats(restored.campaign) == ["cooperative-leadership"]
