import pytest

from rules.gm.rewards import GiveReward
from tests.support.kingdoms import RULER, a_kingdom


@pytest.mark.parametrize(
    "what",
    [
        "+30 xp, +10 rp, -1d4 unrest",
        "30xp; gain 10 RP; lose d4 unrest",
        "+30 XP +10 RP and −1d4 Unrest",
        "Experience: 30, RP +10, Unrest -1d4.",
    ],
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
    ("what", "cause"),
    [
        ("+30 xp, +5 gold", "“+5 gold” isn't a gain"),
        ("+5 rp for 3 turns", "happens once"),
        ("a pony", "isn't a gain"),
        (", ,", "is empty"),
    ],
)
def test_a_reward_with_a_mistake_gives_nothing(what, cause):
    assert cause in a_kingdom().refusal(GiveReward(what))


def test_only_the_gm_gives_rewards():
    assert "GM" in a_kingdom(players=True).refusal(GiveReward("+30 xp"), RULER)


@pytest.mark.parametrize(
    ("what", "told"),
    [
        ("+1 trade", "+1 circumstance on Trade checks through turn 2"),
        ("-2 status to all checks next turn", "−2 status on all checks in turn 2"),
        ("+1 rest and relax this turn", "+1 circumstance on Rest and Relax checks through turn 1"),
        ("+2 to quell unrest for good", "+2 circumstance on Quell Unrest checks until lifted"),
        ("+1 resource die for 3 turns", "Resource Dice +1 through turn 4"),
    ],
)
def test_a_reward_takes_a_modifier_as_a_hexs_feature_does(what, told):
    assert a_kingdom().play(GiveReward(f"{what} and 30 xp", "a gift")).explained() == [
        f"{told}: a gift",
        "XP 0 → 30: a gift",
    ]


@pytest.mark.parametrize("what", ["+2rd rp", "2 RD of RP", "gain 2 Resource Dice of RP"])
def test_a_reward_can_roll_resource_dice_for_rp_at_once(what):
    assert a_kingdom().play(GiveReward(what, "a gift"), d4=3).explained() == ["RP 20 → 26: a gift (2d4 = 6)"]


def test_resource_dice_alone_join_the_next_upkeep():
    assert a_kingdom().play(GiveReward("+2 RD", "a gift")).explained() == ["Resource Dice +2 in turn 2: a gift"]


def test_between_turns_a_modifier_for_this_turn_is_for_the_coming_one():
    game = a_kingdom()
    game.end_turn()
    told = game.play(GiveReward("+1 trade this turn", "a gift")).explained()
    assert told == ["+1 circumstance on Trade checks through turn 2: a gift"]


@pytest.mark.parametrize(
    ("what", "title"),
    [
        ("+1d4 unrest, +1 crime, -2 food, -1 trade, +1 consumption", "A setback: the flood"),
        ("+1 unrest, +30 xp", "A reward: the flood"),
        ("-1 unrest", "A reward: the flood"),
        ("-1 consumption", "A reward: the flood"),
    ],
)
def test_what_only_harms_is_not_called_a_reward(what, title):
    game = a_kingdom()
    played = game.play(GiveReward(what, "the flood"))
    assert played.report.title == title
