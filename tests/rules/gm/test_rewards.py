import pytest

from rules.gm.rewards import GiveReward
from tests.support.kingdoms import RULER, a_kingdom


@pytest.mark.parametrize(
    "what",
    ["+30 xp, +10 rp, -1d4 unrest", "30xp; gain 10 RP; lose d4 unrest", "+30 XP +10 RP and −1d4 Unrest"],
)
def test_a_reward_gives_several_things_in_one_step(what):
    game = a_kingdom(unrest=5)
    assert game.play(GiveReward(what, "the bandits are routed"), d4=3).explained() == [
        "XP 0 → 30: the bandits are routed",
        "RP 20 → 30: the bandits are routed",
        "Unrest 5 → 2: the bandits are routed (1d4 = 3)",
    ]


def test_a_reward_keeps_to_the_usual_caps_and_leaves_choices_to_the_players():
    game = a_kingdom()
    game.play(GiveReward("+1,000 xp, +2d6+1 ore, +9 fame, +2 any commodity"), d6=6)
    assert (game.kingdom.xp, game.kingdom.commodities["ore"], game.kingdom.fame) == (1000, 4, 3)
    assert "Lumber" in game.options()


@pytest.mark.parametrize(
    ("what", "cause"), [("+30 xp, +5 gold", "no stock or track"), ("a pony", "isn't a gain"), (", ,", "is empty")]
)
def test_a_reward_with_a_mistake_gives_nothing(what, cause):
    assert cause in a_kingdom().refusal(GiveReward(what))


def test_only_the_gm_gives_rewards():
    assert "GM" in a_kingdom(players=True).refusal(GiveReward("+30 xp"), RULER)
