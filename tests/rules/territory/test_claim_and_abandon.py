import pytest

from rules.base.terms import Degree, Rank, Ruin, Skill
from rules.derived.secondary_territory import secondary_territory
from rules.model.orders import Order
from rules.orders.allowances import region_left
from rules.orders.legal_options import legal_options
from tests.support.kingdoms import GM, STRANGER, a_kingdom


def claim(game, hex_id="4.5", degree=Degree.SUCCESS, **dice):
    return game.do_at(degree, "claim-hex", hex=hex_id, dice=dice)


def rolled(result):
    return next(change.check for change in result.report.changes if change.check)


def test_a_successful_claim_costs_1_rp_and_gives_a_hex_and_10_xp():
    result = a_kingdom().do("claim-hex", hex="4.5", dice={"d20": 14})

    assert rolled(result).working == "d20 (14) + 0 = 14 vs DC 14"
    assert result.explained() == [
        "RP 20 → 19: the cost of Claim Hex",
        "Exploration check",
        "Size 1 → 2: 4.5 claimed",
        "XP 0 → 10: 1 new hex",
    ]


def test_a_critical_claim_gives_fame_and_a_region_activity_but_no_second_claim():
    game = a_kingdom()
    claim(game, degree=Degree.CRITICAL_SUCCESS)

    assert game.kingdom.fame == 1
    assert region_left(game.realm) == 3
    assert "used this turn's only attempt" in game.refuses("claim-hex", hex="4.3")


def test_a_failed_claim_spends_the_rp_and_the_attempt():
    game = a_kingdom()
    claim(game, degree=Degree.FAILURE)

    assert (list(game.kingdom.claimed), game.kingdom.rp) == (["4.4"], 19)
    assert "next turn" in game.refuses("claim-hex", hex="4.5")


def test_a_critically_failed_claim_hinders_stability_through_next_turn():
    result = claim(a_kingdom(), degree=Degree.CRITICAL_FAILURE)

    assert "−1 circumstance on Stability checks through turn 2: Claim Hex (critical failure)" in result.explained()


@pytest.mark.parametrize(("level", "attempts"), [(1, 1), (3, 1), (4, 2), (8, 2), (9, 3)])
def test_claim_attempts_rise_with_level(level, attempts):
    game = a_kingdom(level=level)
    for _ in range(attempts):
        game.do("claim-hex", hex="4.5", dice={"d20": 2})

    assert "used this turn's" in game.refuses("claim-hex", hex="4.5")


@pytest.mark.parametrize(
    ("hex_id", "cause"),
    [
        ("4.4", "already part"),
        ("4.7", "isn't adjacent"),
        ("40.4", "isn't explored yet, or isn't on the map"),
        ("4.3", "isn't explored yet, or isn't on the map"),
        ("3.4", "Clear it first"),
        ("Atlantis", "no hex called"),
    ],
)
def test_an_illegal_claim_names_its_cause(hex_id, cause):
    game = a_kingdom().describe("4.3", explored=False).describe("3.4", hostile=True)

    assert cause in game.refuses("claim-hex", hex=hex_id)


def test_a_claim_needs_rp_a_player_a_legal_skill_and_no_anarchy():
    assert "1 RP short" in a_kingdom(rp=0).refuses("claim-hex", hex="4.5")
    assert "Only the players" in a_kingdom().refuses("claim-hex", STRANGER, hex="4.5")
    assert "not Trade" in a_kingdom().refuses("claim-hex", hex="4.5", skill="trade")
    assert "anarchy" in a_kingdom(unrest=20).refuses("claim-hex", hex="4.5")


def test_the_best_skill_is_used_unless_one_is_named():
    ranks = {Skill.MAGIC: Rank.TRAINED}

    assert rolled(a_kingdom(ranks=ranks).do("claim-hex", hex="4.5")).skill is Skill.MAGIC
    assert rolled(a_kingdom(ranks=ranks).do("claim-hex", hex="4.5", skill="Intrige")).skill is Skill.INTRIGUE


def test_a_landmark_lowers_unrest_and_helps_culture_and_economy():
    game = a_kingdom(unrest=5).describe("4.5", "landmark", name="Old Oak")
    game.kingdom.ruins[Ruin.CRIME].points = 1
    result = claim(game, "old oak", d4=3)

    assert result.explained()[-3:] == [
        "Unrest 5 → 2: Old Oak is a landmark (1d4 = 3)",
        "+2 circumstance on Culture and Economy checks through turn 2: Old Oak is a landmark",
        "XP 10 → 50: milestone, First Landmark",
    ]
    assert game.kingdom.ruins[Ruin.CRIME].points == 1


def test_a_landmark_never_lowers_unrest_below_zero():
    game = a_kingdom(unrest=2).describe("4.5", "landmark")
    claim(game, d4=4)

    assert game.kingdom.unrest == 0


def test_several_landmarks_in_one_hex_count_once():
    game = a_kingdom(unrest=9).describe("4.5", "landmark:Old Oak, landmark:Tall Stone")
    claim(game, d4=3)

    assert (game.kingdom.unrest, len(game.kingdom.modifiers)) == (6, 1)


def test_a_refuge_lowers_the_only_ruin_without_asking():
    game = a_kingdom(unrest=5).describe("4.5", "refuge")
    game.kingdom.ruins[Ruin.CRIME].points = 1
    result = claim(game)

    assert (game.kingdom.unrest, game.kingdom.ruins[Ruin.CRIME].points, result.asked) == (5, 0, [])
    assert "+2 circumstance on Loyalty and Stability checks through turn 2: 4.5 is a refuge" in result.explained()


def test_a_refuge_asks_nothing_of_a_kingdom_with_no_ruin():
    result = claim(a_kingdom().describe("4.5", "refuge"))

    assert result.asked == []
    assert "No Ruin to lower: 4.5 is a refuge" in result.explained()


def test_a_refuge_asks_which_ruin_when_there_are_two():
    game = a_kingdom().describe("4.5", "refuge")
    game.kingdom.ruins[Ruin.CRIME].points, game.kingdom.ruins[Ruin.DECAY].points = 1, 4
    claim(game)

    assert game.options() == ["Decay", "Crime"]
    assert "Crime 1 → 0: 4.5 is a refuge" in game.answer("Crime").explained()
    assert game.campaign.decisions == []


def test_claiming_reveals_a_hidden_landmark_and_then_the_roll_stands():
    game = a_kingdom(unrest=3, fame=1).describe("4.5", secret="landmark, resource:ore")
    result = claim(game, d4=2)

    assert (game.kingdom.unrest, result.report.offers) == (1, [])
    assert [feature.kind for feature in game.campaign.hexes["4.5"].secret] == ["resource"]


def test_a_claim_that_touches_only_secondary_territory_takes_its_penalty():
    assert rolled(a_kingdom("4.6").do("claim-hex", hex="4.7")).bonus == -4
    assert rolled(a_kingdom("4.6").do("claim-hex", hex="4.5")).bonus == 0


def test_a_claim_that_joins_two_parts_ends_secondary_territory_at_once():
    game = a_kingdom("4.6..4.7")
    result = claim(game)

    assert "Reconnected: 4.6 and 4.7, no longer secondary" in result.explained()
    assert not secondary_territory(game.realm)


def test_size_10_raises_the_die_the_modifier_and_storage_and_earns_a_milestone():
    result = claim(a_kingdom("4.0..4.8"), "4.9")

    assert result.explained()[-4:] == [
        "XP 10 → 50: milestone, Size 10",
        "Resource Die d4 → d6: Size 10",
        "Size modifier +0 → +1: Size 10",
        "Base storage 4 → 8: Size 10",
    ]


def test_only_claimable_hexes_are_offered_and_the_best_come_first():
    game = a_kingdom().describe("4.3", explored=False).describe("3.4", hostile=True).describe("5.4", "landmark")
    offered = [option.key for option, _ in legal_options(game.realm, GM, Order("claim-hex"), "hex")]

    assert offered[0] == "5.4"
    assert sorted(offered) == ["3.3", "4.5", "5.3", "5.4"]
