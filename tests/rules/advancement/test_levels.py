from collections import Counter

import pytest

from rules.advancement.level_choices import choices_of_level
from rules.base.terms import Ability, Commodity, Rank, Role, Ruin
from rules.gm.stats import SetStat
from rules.model.effects import Gain
from rules.model.kingdom import RuinTrack
from rules.model.progress import Owed
from rules.model.scenes import Scene
from rules.model.turn import Delayed
from rules.orders.allowances import attempts_left, civic_left
from tests.support.checks import bonus, ranks, with_feat
from tests.support.kingdoms import RULER, a_kingdom


def reaching(level, **fields):
    game = a_kingdom(level=level - 1, xp=1000, rp=0, **fields)
    game.end_turn()
    return game


@pytest.mark.parametrize(
    ("level", "party", "xp", "after"),
    [
        (1, 4, 999, (1, 999)),
        (1, 4, 1000, (2, 0)),
        (1, 4, 3500, (2, 2500)),
        (4, 4, 1200, (4, 1200)),
        (4, None, 1200, (5, 200)),
        (20, None, 1200, (20, 1200)),
    ],
)
def test_1000_xp_buy_one_level_as_a_turn_ends_under_the_partys_level(level, party, xp, after):
    game = a_kingdom(level=level, xp=xp, rp=0)
    game.kingdom.progress.party_level = party
    game.end_turn()

    assert (game.kingdom.level, game.kingdom.xp) == after


def test_leftover_rp_count_towards_that_turns_level():
    game = a_kingdom(xp=990, rp=12)
    game.end_turn()

    assert (game.kingdom.level, game.kingdom.xp) == (2, 2)


def test_each_level_brings_the_published_choices():
    realm = a_kingdom().realm

    def levels_with(choice):
        return [level for level in range(1, 21) if choice in choices_of_level(realm, level)]

    assert levels_with("feat") == list(range(2, 21, 2))
    assert levels_with("skill") == list(range(3, 20, 2))
    assert levels_with("boosts") == [5, 10, 15, 20]
    assert levels_with("ruin") == [5, 8, 11, 14, 17, 20]


def test_a_level_up_asks_its_choices_one_at_a_time_and_they_outlast_the_turn():
    game = reaching(5, players=True, ranks=ranks(trade="trained"))
    game.kingdom.scores[Ability.ECONOMY] = 18
    game.kingdom.ruins[Ruin.CRIME] = RuinTrack(4, 10, 3)
    game.kingdom.commodities[Commodity.FOOD] = 4
    game.next_turn()
    game.end_turn()

    for label in ("Culture and Economy", "Trade to expert", "Crime"):
        assert len(game.campaign.decisions) == 1
        game.answer(label, RULER)

    assert [game.kingdom.scores[ability] for ability in Ability] == [12, 19, 10, 10]
    assert (game.kingdom.rank("trade"), game.kingdom.ruins[Ruin.CRIME]) == (Rank.EXPERT, RuinTrack(4, 12, 0))
    assert game.campaign.decisions == []


@pytest.mark.parametrize(
    ("level", "rank", "open_"),
    [(3, "trained", True), (5, "expert", False), (7, "expert", True), (13, "master", False), (15, "master", True)],
)
def test_a_rank_opens_at_its_level(level, rank, open_):
    game = reaching(level, ranks=ranks(arts=rank, magic="legendary"))
    if level % 5 == 0:
        game.answer("recommended")
    offered = {label.split()[0] for label in game.options()}

    assert ("Arts" in offered, "Magic" in offered, "Trade" in offered) == (open_, False, True)


def test_only_feats_whose_level_and_prerequisites_are_met_are_offered():
    def offered(game):
        return {label.removesuffix(" (recommended)") for label in game.options()}

    basic = {"Civil Service", "Cooperative Leadership", "Skill Training"}
    scores = dict.fromkeys(Ability, 12) | {Ability.LOYALTY: 14}
    trained = ranks(warfare="trained", magic="expert", arts="trained")

    assert offered(reaching(2, scores=scores)) == basic
    assert offered(reaching(4, scores=scores)) == {*basic, "Endure Anarchy"}
    assert offered(reaching(2, ranks=trained)) == {*basic, "Crush Dissent", "Practical Magic", "Kingdom Assurance"}
    assert offered(reaching(6)) == basic
    assert offered(reaching(12)) == {*basic, "Free and Fair", "Quality of Life", "Fame and Fortune"}


def test_a_feat_that_is_held_is_not_offered_again():
    game = with_feat("cooperative-leadership", xp=1000)
    game.end_turn()

    assert game.options() == ["Skill Training (recommended)", "Civil Service"]


def test_the_recommended_choices_take_a_kingdom_from_level_1_to_20():
    game = a_kingdom()
    game.play(SetStat("level", 20))
    game.answer("Take the recommended for all 29")
    kingdom = game.kingdom
    taken = Counter(feat.feat for feat in kingdom.progress.feats)

    assert (taken.total(), kingdom.progress.owed, game.campaign.decisions) == (10, [], [])
    assert sum(rank.steps for rank in kingdom.ranks.values()) == 9 + taken["skill-training"]
    assert sum(kingdom.scores.values()) == 40 + 8 * 2
    assert sum(track.threshold for track in kingdom.ruins.values()) == 40 + 6 * 2 + 4 * taken["muddle-through"]


def test_the_choices_of_a_level_that_the_gm_set_can_be_skipped_but_not_those_earned():
    game = reaching(2)
    game.play(SetStat("level", 3))
    assert "Skip these choices" not in game.options()
    game.answer("Cooperative")
    game.answer("Skip")

    assert (game.kingdom.progress.owed, game.kingdom.ranks, game.campaign.decisions) == ([], {}, [])


def test_a_level_lost_and_regained_brings_its_choices_once():
    game = a_kingdom()
    game.play(SetStat("level", 2))
    game.play(SetStat("level", 1))
    assert game.campaign.decisions == []

    game.play(SetStat("level", 2))

    assert (game.kingdom.progress.owed, len(game.campaign.decisions)) == ([Owed(2, "feat", True)], 1)


@pytest.mark.parametrize(
    ("level", "feature"),
    [
        (4, "Expansion Expert"),
        (4, "Fine Living"),
        (8, "Experienced Leadership"),
        (10, "Life of Luxury"),
        (12, "Civic Planning"),
        (16, "Invested bonus +2 → +3"),
        (20, "Envy of the World"),
    ],
)
def test_a_level_announces_its_features(level, feature):
    result = a_kingdom(level=level - 1, xp=1000).end_turn()

    assert feature in [change.heading for change in result.report.changes]


@pytest.mark.parametrize(("level", "modifier", "attempts"), [(3, 0, 1), (4, 2, 2), (8, 2, 2), (9, 2, 3)])
def test_expansion_expert_helps_claim_hex(level, modifier, attempts):
    game = a_kingdom(level=level)

    assert bonus(game, "exploration", "claim-hex") == modifier
    assert attempts_left(game.realm, game.realm.rules.activities["claim-hex"]) == attempts


@pytest.mark.parametrize(("level", "expected"), [(7, 1), (8, 2), (15, 2), (16, 3)])
def test_experienced_leadership_raises_the_invested_bonus(level, expected):
    assert bonus(a_kingdom(level=level, invested=[Role.RULER]), "politics") == expected


def test_civic_planning_adds_a_civic_activity():
    assert [civic_left(a_kingdom(level=level).realm, "4.4") for level in (11, 12)] == [1, 2]


def test_envy_of_the_world_ignores_one_gain_a_turn_and_fame_cancels_later_ones():
    game = a_kingdom(level=20)
    game.play(SetStat("fame", by=9))
    game.play(SetStat("unrest", by=5))
    assert (game.kingdom.unrest, game.kingdom.fame, game.campaign.decisions) == (0, 4, [])

    game.kingdom.ruins[Ruin.CRIME].points = 8
    for track in ("crime", "unrest"):
        game.play(SetStat(track, by=5))
        game.answer("Ignore it")

    assert (game.kingdom.unrest, game.kingdom.ruins[Ruin.CRIME], game.kingdom.fame) == (0, RuinTrack(8, 10, 0), 2)


def test_envy_of_the_world_ignores_the_whole_of_an_upkeeps_ruin_before_it_is_shared_out():
    game = a_kingdom(level=20, unrest=10)
    game.kingdom.commodities[Commodity.FOOD] = 1

    assert game.next_turn(d10=8, d20=11).asked == []
    assert [track.points for track in game.kingdom.ruins.values()] == [0, 0, 0, 0]


def envied(gain):
    """At the end of a turn whose free gain is spent, with 2 Fame."""
    game = a_kingdom(level=20, fame=2)
    game.play(SetStat("unrest", by=1))
    game.kingdom.delayed.append(Delayed("event-phase", 1, (gain,), Scene("A bad month")))
    game.end_turn()
    return game


SHARED = [(Gain("any-ruin", 8, split=True), 8), (Gain("any-ruin", 2, picks=2), 4), (Gain("every-ruin"), 4)]


@pytest.mark.parametrize("gain", [gain for gain, _ in SHARED])
def test_one_fame_ignores_the_whole_of_a_gain_that_reaches_several_ruins(gain):
    game = envied(gain)
    assert "Fame 2 → 1: Envy of the World" in game.answer("Ignore it").explained()
    assert ([track.points for track in game.kingdom.ruins.values()], game.campaign.decisions) == ([0, 0, 0, 0], [])


@pytest.mark.parametrize(("gain", "points"), SHARED)
def test_once_it_stands_its_pieces_cant_be_ignored(gain, points):
    game = envied(gain)
    game.answer("Let it stand")
    while game.campaign.decisions:
        assert not any("Ignore" in label for label in game.options())
        game.answer("")
    assert sum(track.points for track in game.kingdom.ruins.values()) == points


def test_a_piece_that_raises_a_penalty_can_still_be_staved_off():
    game = envied(Gain("every-ruin"))
    game.kingdom.ruins[Ruin.CRIME].points = 10
    game.answer("Let it stand")
    assert game.options() == ["Stave it off (all 2 Fame)", "Let it stand"]
