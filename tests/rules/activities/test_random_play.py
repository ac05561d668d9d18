from collections import Counter

from rules.advancement.level_votes import SetVoting, VoteOnChoice
from rules.base.terms import Ability, Rank, Skill, Step
from rules.council.proposals import Propose, RollProposal, VoteOnProposal, WithdrawProposal
from rules.gm.stats import SetStat
from rules.model.affairs import Group
from rules.model.settlements import Building
from rules.orders.perform import Perform
from tests.support.armies import an_army
from tests.support.kingdoms import a_kingdom, pages_of, seeded_dice
from tests.support.random_player import RandomPlayer

MOST_MOVES_IN_A_TURN = 150


def a_varied_kingdom():
    game = a_kingdom(
        "3.3..5.5", players=True, level=4, scores=dict.fromkeys(Ability, 18), ranks=dict.fromkeys(Skill, Rank.EXPERT)
    )
    game.describe("0.0..3.3", terrain="forest").describe("6.0..9.4", terrain="hills").describe("5.0..5.9", "river")
    game.describe("2.5", "landmark").describe("6.5", "refuge").describe("4.6", "resource:ore", "mountains")
    game.describe("3.6", hostile=True).describe("4.2", "ruins:temple").describe("0.9", explored=False)
    game.settle("3.5", "Highkeep", buildings=[Building("town-hall", ("E1", "E2")), Building("bank", ("E3",))])
    game.settle("8.8", "Farwater", freehold=True)
    game.kingdom.affairs.groups = {f"g{n}": Group(f"Realm {n}", f"5.{n}", nation=n > 7) for n in (7, 8, 9)}
    an_army(game, hp=2)
    return game


def assert_sound(game, result):
    kingdom = game.kingdom
    ruins = [figure for track in kingdom.ruins.values() for figure in (track.points, track.penalty)]
    assert min(kingdom.rp, kingdom.xp, kingdom.unrest, kingdom.fame, *kingdom.commodities.values(), *ruins) >= 0
    for embed in pages_of(result):
        assert len(embed) <= 6000
        assert len(embed.fields) <= 25
        assert len(embed.title or "") <= 256
        assert len(embed.description or "") <= 4096
        assert all(0 < len(field.value) <= 1024 for field in embed.fields)


def test_a_random_player_plays_a_hundred_turns_and_is_never_refused_or_stuck():
    game, roll, taken, moves = a_varied_kingdom(), seeded_dice(1), Counter(), Counter()
    player = RandomPlayer(1, {"quell-unrest": 5, "repair-reputation": 5, "claim-hex": 5, "abandon-hex": 0.1})

    while game.realm.turn <= 100:
        action, actor = player.move(game.campaign)
        assert_sound(game, game.play(action, actor, roll=roll))
        moves[game.realm.turn] += 1
        assert moves[game.realm.turn] <= MOST_MOVES_IN_A_TURN
        if isinstance(action, Perform):
            taken[action.order.activity] += 1

    assert {game.realm.rules.activities[key].step for key in taken} == set(Step)
    assert len(taken) > len(game.realm.rules.activities) / 2


def test_a_random_council_proposes_votes_and_rolls_and_is_never_refused():
    game, roll, player, kinds = a_varied_kingdom(), seeded_dice(3), RandomPlayer(3, council=0.5), set()
    game.play(SetVoting(True))
    game.play(SetStat("level", 10))

    while game.realm.turn <= 10:
        action, actor = player.move(game.campaign)
        assert_sound(game, game.play(action, actor, roll=roll))
        kinds.add(type(action))

    assert kinds >= {Propose, VoteOnProposal, RollProposal, WithdrawProposal, VoteOnChoice}
