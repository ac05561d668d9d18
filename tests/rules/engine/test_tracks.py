import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.base.terms import Commodity, Ruin
from rules.engine.tracks import in_anarchy
from rules.gm.stats import SetStat
from rules.model.kingdom import RuinTrack
from tests.support.kingdoms import RULER, a_kingdom


def move(game, track, by, **dice):
    return game.play(SetStat(track, by=by, reason="a riot"), **dice)


def with_crime(points, penalty=0, **fields):
    game = a_kingdom(**fields)
    game.kingdom.ruins[Ruin.CRIME] = RuinTrack(points, 10, penalty)
    return game


def crime(game):
    track = game.kingdom.ruins[Ruin.CRIME]
    return track.points, track.penalty


@pytest.mark.parametrize("track", ["unrest", "rp", "xp", "fame"])
def test_a_track_stops_at_zero(track):
    game = a_kingdom(**{track: 2})
    move(game, track, -5)

    assert getattr(game.kingdom, track) == 0


def test_anarchy_holds_from_20_unrest_and_ends_as_soon_as_it_is_below():
    game = a_kingdom(unrest=19, players=True)

    assert move(game, "unrest", 1).explained()[1].startswith("Anarchy: only Quell Unrest")
    assert "anarchy" in game.refuses("claim-hex", hex="4.5")
    assert "Anarchy ends: Unrest is below 20" in game.do("quell-unrest", RULER, dice={"d20": 20}).explained()
    assert not in_anarchy(game.realm)


@pytest.mark.parametrize(
    ("points", "gain", "after"), [(9, 1, (10, 0)), (10, 1, (1, 1)), (9, 4, (3, 1)), (9, 11, (10, 1)), (9, 23, (2, 3))]
)
def test_ruin_past_its_threshold_becomes_penalty_and_keeps_the_remainder(points, gain, after):
    game = with_crime(points)
    move(game, "crime", gain)

    assert crime(game) == after


@given(st.lists(st.integers(1, 30), min_size=1, max_size=6))
def test_no_point_of_ruin_is_ever_dropped(gains):
    game = with_crime(0)
    for gain in gains:
        move(game, "crime", gain)
    points, penalty = crime(game)

    assert 0 < points <= 10
    assert points + 10 * penalty == sum(gains)


@pytest.mark.parametrize(("points", "die", "after"), [(1, 20, (0, 2)), (0, 16, (0, 1)), (0, 15, (0, 2))])
def test_only_a_ruin_already_at_zero_gets_one_flat_check_to_lower_its_penalty(points, die, after):
    game = with_crime(points, 2)
    move(game, "crime", -3, d20=die)

    assert crime(game) == after


def test_a_commodity_above_storage_is_lost():
    game = a_kingdom()

    assert move(game, "ore", 6).explained() == ["Ore 0 → 4: a riot; 2 lost, as storage holds 4"]
    assert game.kingdom.commodities[Commodity.ORE] == 4


def test_all_the_fame_staves_off_anarchy():
    game = a_kingdom(unrest=18, fame=2, players=True)
    move(game, "unrest", 5)
    assert game.options() == ["Stave it off (all 2 Fame)", "Let it stand"]

    game.answer("Stave", RULER)

    assert (game.kingdom.unrest, game.kingdom.fame, game.campaign.decisions) == (19, 0, [])


@pytest.mark.parametrize("gain", [4, 14])
def test_all_the_fame_staves_off_a_ruins_penalty_and_leaves_it_at_its_threshold(gain):
    game = with_crime(9, 1, fame=3)
    move(game, "crime", gain)
    game.answer("Stave")

    assert (crime(game), game.kingdom.fame) == ((10, 1), 0)


def test_a_crisis_can_be_left_to_stand():
    game = with_crime(9, fame=1)
    move(game, "crime", 4)
    game.answer("Let it stand")

    assert (crime(game), game.kingdom.fame) == ((3, 1), 1)


@pytest.mark.parametrize(("unrest", "fame"), [(19, 0), (5, 3), (20, 3)])
def test_nothing_is_asked_unless_fame_could_stop_anarchy_from_starting(unrest, fame):
    assert move(a_kingdom(unrest=unrest, fame=fame), "unrest", 1).asked == []


def test_the_offer_to_stave_off_ends_once_the_fame_is_gone():
    game = a_kingdom(unrest=19, fame=1)
    move(game, "unrest", 1)
    move(game, "fame", -1)

    assert game.campaign.decisions == []


def test_fame_is_lost_as_a_turn_ends_but_fame_gained_between_turns_is_kept():
    game = a_kingdom(fame=3)
    game.end_turn()
    assert game.kingdom.fame == 0

    move(game, "fame", 1)
    game.next_turn()

    assert game.kingdom.fame == 2
