"""The bot as a commander, and the odds that it plays out."""

import pytest

from rules.base.refusal import Refusal
from rules.base.structs import copied
from rules.battles.battle_odds import battle_odds
from rules.battles.commander import best_move
from rules.battles.gm_actions import StartBattle
from rules.battles.move_options import move_code, move_from_code, move_option, ranked_moves, typed_move
from rules.battles.moves import legal_moves
from rules.core.realm import Realm
from rules.core.secrets import campaign_for_players
from rules.model.armies import Garrison
from rules.model.battles import Outcome, Setup
from tests.benchmarks.battles import against_random_play
from tests.support.battles import Field, at_war, ours, theirs
from tests.support.kingdoms import CAPITAL

TRENCH = Garrison("settlement")


def test_the_bot_beats_random_legal_play_nine_times_in_ten():
    results = against_random_play(seed=7, size=3, matches=10)
    assert results["won"] >= 0.9 * results.total()


def test_the_bot_finishes_off_the_weakest_and_spares_the_defeated():
    field = Field(ours(), theirs("Whole"), theirs("Hurt", hp=1), theirs("Down")).engage("Foot", "Whole", "Hurt", "Down")
    field["Down"].hp = 0
    assert best_move(field.fight) == field.move("battle", "Hurt")


def test_a_garrison_keeps_its_walls_unless_it_is_shot_at():
    assert best_move(Field(ours(garrison=TRENCH), theirs()).fight) is None
    besieged = Field(ours(garrison=TRENCH), theirs(kind="siege"))
    assert best_move(besieged.fight) == besieged.move("advance", "Foe")


def test_every_legal_move_is_offered_once_and_its_code_reads_back():
    fight = Field(ours(gear=["additional-weapon"]), theirs(), theirs("Other")).engage("Foot", "Foe").fight
    leading, others, _ = ranked_moves(fight)
    assert leading[0] == best_move(fight)
    assert sorted(map(move_code, leading + others)) == sorted(map(move_code, legal_moves(fight)))
    assert [move_from_code(move_code(move)) for move in others] == others


def test_a_move_that_gives_up_a_fortification_says_so():
    field = Field(ours(garrison=TRENCH), theirs())
    assert move_option(field.fight, field.move("guard", "Foe")).hint == "55% for +2 AC · gives up its walls"


def test_a_typed_target_out_of_reach_is_refused_with_those_in_reach():
    field = Field(ours(), theirs(), theirs("Other")).engage("Foot", "Foe")
    assert typed_move(field.fight, "battle", "foe") == field.move("battle", "Foe")
    with pytest.raises(Refusal, match="Choose Battle → Foe"):
        typed_move(field.fight, "battle", "other")


def odds_against(*, for_gm, **enemy):
    campaign = at_war(ours(), theirs(**enemy)).campaign
    realm = Realm(campaign if for_gm else campaign_for_players(campaign))
    return battle_odds(realm, CAPITAL, Setup(), for_gm=for_gm)


def test_the_players_odds_tell_nothing_of_an_enemy_that_has_not_been_fought():
    even = odds_against(for_gm=False)
    assert odds_against(for_gm=False, level=9, hp=2, conditions={"weary": 2}, gear=["additional-weapon"]) == even
    assert 0.35 < even.chances[Outcome.VICTORY] < 0.6


def test_the_gm_has_the_true_odds_and_so_do_players_who_have_fought_the_enemy():
    true = odds_against(for_gm=True, level=9)
    assert true.chances[Outcome.DEFEAT] > 0.95
    assert odds_against(for_gm=False, level=9, fought=True) == true


def test_the_gm_can_balance_an_encounter_before_the_kingdoms_armies_reach_it():
    armies = ours(), ours("Fallen", hp=0), theirs(hex="9.9", level=2)
    afar, met = at_war(*armies), at_war(ours(hex="9.9"), *armies[1:])

    odds = battle_odds(afar.realm, "9.9", Setup(), for_gm=True)

    assert [army.name for army in odds.marching] == ["Foot"]
    assert odds._replace(marching=[]) == battle_odds(met.realm, "9.9", Setup(), for_gm=True)
    with pytest.raises(Refusal, match="each side needs an army"):
        battle_odds(afar.realm, "9.9", Setup(), for_gm=False)


def test_the_odds_of_a_battle_under_way_start_from_where_it_stands():
    war = at_war(ours(), theirs(), theirs("Other"))
    war.play(StartBattle(CAPITAL), d20=[20, 1])
    war.campaign.battle.fighters[2].routed = True
    before = copied(war.campaign.battle)

    plain, helped = (battle_odds(war.realm, CAPITAL, Setup(magic=magic), for_gm=True) for magic in (0, 2))

    assert 0.35 < plain.chances[Outcome.VICTORY] < helped.chances[Outcome.VICTORY]
    assert (plain.from_round, war.campaign.battle) == (1, before)
