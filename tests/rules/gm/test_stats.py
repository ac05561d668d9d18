import pytest

from rules.base.terms import Commodity, Ruin
from rules.gm.stats import SetStat, stats
from rules.model.kingdom import RuinTrack
from tests.support.checks import with_feat
from tests.support.kingdoms import a_kingdom


def test_every_stat_can_be_set_and_moved_and_no_other_changes_with_it():
    def figures(game):
        return {key: stat.now for key, stat in stats(game.realm).items()}

    game = a_kingdom()
    game.kingdom.progress.party_level = 1
    for key in stats(game.realm):
        expected = figures(game) | {key: 2}
        game.play(SetStat(key, 3))
        game.play(SetStat(key, by=-1))
        assert figures(game) == expected

    assert len(expected) == 6 + 5 + 4 * 3 + 4 + 16


@pytest.mark.parametrize(
    ("typed", "change"),
    [
        ("Party level", "Party level unset → 2"),
        ("crime points", "Crime 0 → 2"),
        ("crime penalty", "Crime penalty 0 → 2"),
        ("trade rank", "Trade untrained → expert"),
        ("infamy", "Fame 0 → 2"),
    ],
)
def test_a_stat_is_found_as_people_type_it(typed, change):
    assert a_kingdom().play(SetStat(typed, 2)).explained() == [f"{change}: set by the GM"]


def test_a_value_is_not_altered_by_feats_and_asks_nothing():
    game = with_feat("quality-of-life", level=20, fame=2)
    for stat, value in (("unrest", 25), ("luxuries", 2), ("crime", 13)):
        game.play(SetStat(stat, value))
    kingdom = game.kingdom

    assert (kingdom.unrest, kingdom.commodities[Commodity.LUXURIES]) == (25, 2)
    assert (kingdom.ruins[Ruin.CRIME], kingdom.turn.feats_used, game.campaign.decisions) == (
        RuinTrack(3, 10, 1),
        [],
        [],
    )


def test_caps_hold_for_the_gm_too():
    game = a_kingdom(level=20, fame=4)
    game.kingdom.ruins[Ruin.DECAY].points = 9
    for stat, value in (("level", 19), ("decay threshold", 4), ("food", 50)):
        game.play(SetStat(stat, value))
    kingdom = game.kingdom

    assert (kingdom.fame, kingdom.ruins[Ruin.DECAY], kingdom.commodities[Commodity.FOOD]) == (3, RuinTrack(1, 4, 2), 4)


@pytest.mark.parametrize(
    ("action", "says"),
    [
        (SetStat("level", 21), "Level runs from 1 to 20."),
        (SetStat("level", 0), "Level runs from 1 to 20."),
        (SetStat("unrest", -1), "Unrest runs from 0 to 999."),
        (SetStat("trade", by=5), "from 0 (untrained) to 4 (legendary)"),
        (SetStat("rp"), "RP is 20. Give either"),
        (SetStat("rp", 1, 1), "Give either"),
        (SetStat("morale", 1), "There is no stat called"),
    ],
)
def test_a_bad_setting_is_refused(action, says):
    assert says in a_kingdom().refusal(action)
