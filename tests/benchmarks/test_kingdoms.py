import pytest

from rules.files.campaign_validation import mistakes_in
from tests.benchmarks.kingdoms import large_kingdom, new_kingdom


@pytest.mark.parametrize(("seed", "times"), [(0, 1), (1, 1), (2, 10)])
def test_a_large_kingdom_has_its_stated_size_and_could_have_come_from_play(seed, times):
    game = large_kingdom(seed, times)

    sizes = len(game.campaign.hexes), len(game.kingdom.claimed), len(game.realm.own_settlements())
    assert sizes == (330 * times, 100 * times, 10 * times)
    assert mistakes_in(game.campaign) == []


def test_a_seed_always_gives_the_same_kingdom_and_another_seed_another():
    assert new_kingdom(1).campaign == new_kingdom(1).campaign != new_kingdom(2).campaign
