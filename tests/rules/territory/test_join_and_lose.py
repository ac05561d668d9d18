import pytest

from rules.base.refusal import NeedsConfirmation
from rules.base.terms import Commodity, Degree, Ruin, SettlementType
from rules.derived.influence import influenced_hexes
from rules.derived.secondary_territory import secondary_territory
from rules.engine.tracks import storage
from rules.gm.hexes import Annex, LoseLand
from rules.territory.join_and_lose import MonstersMoveIn
from rules.upkeep.consumption import consumption_parts
from rules.upkeep.resources import yields
from rules.upkeep.sums import total
from tests.support.kingdoms import RULER, a_kingdom
from tests.support.land import bonus_on, buildings, features_in, queued_events, rolled, said


def abandon(game, degree, hexes="4.5", **dice):
    return game.do_at(degree, "abandon-hex", hex=hexes, dice=dice)


def warning_before_abandoning(game, hexes):
    with pytest.raises(NeedsConfirmation) as asked:
        game.do("abandon-hex", hex=hexes, confirm=False)
    return asked.value.warning


class TestAbandonHex:
    @pytest.mark.parametrize(
        ("degree", "unrest", "rp", "events"),
        [
            (Degree.CRITICAL_SUCCESS, 0, 21, []),
            (Degree.SUCCESS, 1, 20, []),
            (Degree.FAILURE, 2, 20, []),
            (Degree.CRITICAL_FAILURE, 3, 20, ["bandit-activity"]),
        ],
    )
    def test_the_hex_goes_at_every_degree(self, degree, unrest, rp, events):
        game = a_kingdom("4.5")
        abandon(game, degree, d20=6)

        assert list(game.kingdom.claimed) == ["4.4"]
        assert (game.kingdom.unrest, game.kingdom.rp, queued_events(game)) == (unrest, rp, events)

    def test_a_failure_brings_squatters_if_a_dc_6_flat_check_fails_too(self):
        game = a_kingdom("4.5")
        abandon(game, Degree.FAILURE, d20=5)

        assert queued_events(game) == ["squatters"]

    @pytest.mark.parametrize(("degree", "unrest"), list(zip(Degree, (6, 4, 2, 0), strict=True)))
    def test_settlements_double_the_unrest_once(self, degree, unrest):
        game = a_kingdom("4.5, 4.3").settle("4.5", "Millbrook").settle("4.3", "Fenwick")
        abandon(game, degree, "4.5, 4.3")

        assert game.kingdom.unrest == unrest

    def test_each_hex_after_the_first_adds_1_to_the_dc_and_to_a_critical_successs_rp(self):
        game = a_kingdom("4.5..4.7")

        assert rolled(abandon(game, Degree.CRITICAL_SUCCESS, "4.5..4.7")).dc == 16
        assert game.kingdom.rp == 23

    def test_only_claimed_hexes_can_be_abandoned(self):
        assert "doesn't hold 4.6" in a_kingdom("4.5").refuses("abandon-hex", hex="4.5, 4.6")

    def test_bare_outlying_land_is_named_before_it_goes_like_any_other(self):
        warning = warning_before_abandoning(a_kingdom("4.5..4.6").describe("4.5", "farmland, road"), "4.5..4.6")

        assert warning == "The kingdom would give up 4.5 (farmland, road) and 4.6, whatever the roll."

    def test_it_asks_before_it_splits_the_realm(self):
        warning = warning_before_abandoning(a_kingdom("4.5..4.7"), "4.5")

        assert warning.endswith("This would split the realm, leaving 4.6 and 4.7 as secondary territory.")

    def test_it_asks_before_it_loses_a_settlement_or_the_last_hex(self):
        assert "would lose Millbrook" in warning_before_abandoning(a_kingdom("4.5").settle("4.5", "Millbrook"), "4.5")
        assert "Size 0" in warning_before_abandoning(a_kingdom(), "4.4")

    @pytest.mark.parametrize(("returns", "unrest"), [("false", 5), ("true", 2)])
    def test_an_abandoned_landmark_gives_nothing_again_unless_a_house_rule_says_so(self, returns, unrest):
        game = a_kingdom("4.5", unrest=5).describe("4.5", "landmark")
        game.house_rules(f"settings.abandoned_features_return = {returns}")
        abandon(game, Degree.CRITICAL_SUCCESS)
        game.play(Annex("4.5"), d4=3)

        assert game.kingdom.unrest == unrest


class TestALostHex:
    def test_its_improvements_stop_at_once_stay_on_the_map_and_work_again_when_it_is_regained(self):
        game = a_kingdom("4.5").describe("4.5", "mine, road", "hills")
        game.play(LoseLand("4.5"))
        assert (yields(game.realm, 2), features_in(game, "4.5")) == ({}, ["mine", "road"])

        game.play(Annex("4.5"))
        assert yields(game.realm, 2)[Commodity.ORE].amount == 1

    def test_its_settlement_becomes_a_freehold_that_keeps_its_grid_and_gives_and_costs_nothing(self):
        built = buildings("houses", "granary", "mill")
        game = a_kingdom("4.5..4.8, 3.7").settle("4.8", "Millbrook", buildings=built, type=SettlementType.TOWN)
        game.hold("4.9").kingdom.commodities[Commodity.FOOD] = 5
        assert "3.7" in influenced_hexes(game.realm)
        result = game.play(LoseLand("4.8"))

        assert "Millbrook becomes a freehold: its hex is lost; it keeps its whole grid" in result.explained()
        assert game.campaign.settlements["4.8"].buildings == built
        assert storage(game.realm, Commodity.FOOD) == game.kingdom.commodities[Commodity.FOOD] == 4
        assert total(consumption_parts(game.realm, 2)) == 1
        assert influenced_hexes(game.realm) == {"4.4", "4.5"}
        assert rolled(game.do("harvest-crops")).bonus == 0

    def test_its_landmarks_bonus_ends_with_it_and_the_reward_comes_again_but_no_xp(self):
        game = a_kingdom(unrest=4).describe("4.5", "landmark")
        game.play(Annex("4.5"), d4=2)
        game.play(LoseLand("4.5"))
        assert game.kingdom.modifiers == []

        xp = game.kingdom.xp
        game.play(Annex("4.5"), d4=2)
        assert (game.kingdom.unrest, bonus_on(game, "arts"), game.kingdom.xp) == (0, 2, xp)

    def test_monsters_that_move_in_must_be_cleared_before_it_is_claimed_again(self):
        game = a_kingdom("4.5")
        assert [button.label for button in game.play(LoseLand("4.5")).report.follow_ups] == [
            "GM: monsters move in at 4.5"
        ]
        assert "random encounters are more likely" in said(game.play(MonstersMoveIn(("4.5",))))
        assert "Monsters have moved into 4.5" in game.refuses("claim-hex", hex="4.5")

        game.do_at(Degree.SUCCESS, "clear-hex", hex="4.5")
        game.do_at(Degree.SUCCESS, "claim-hex", hex="4.5")
        assert "4.5" in game.kingdom.claimed

    def test_only_the_gm_moves_monsters_in_and_only_while_the_land_is_lost(self):
        game = a_kingdom("4.5", players=True)
        game.play(LoseLand("4.5"))
        assert "Only the GM" in game.refusal(MonstersMoveIn(("4.5",)), RULER)

        game.play(Annex("4.5"))
        assert "holds that land again" in game.refusal(MonstersMoveIn(("4.5",)))


class TestSecondaryTerritory:
    def test_land_with_no_path_to_the_capital_is_secondary_even_if_it_is_the_larger_part(self):
        game = a_kingdom("4.5..4.8")

        assert "Secondary territory: 4.6, 4.7 and 4.8, with no path to the capital" in said(game.play(LoseLand("4.5")))

    def test_a_loss_that_leaves_another_path_makes_none(self):
        game = a_kingdom("4.5..4.6, 3.4..3.5")
        game.play(LoseLand("4.5"))

        assert not secondary_territory(game.realm)

    def test_only_checks_aimed_there_take_minus_4(self):
        game = a_kingdom("4.6").settle("4.6", "Millbrook")

        assert [bonus_on(game, "defense", place) for place in ("4.6", "Millbrook", "4.4", "")] == [-4, -4, 0, 0]
        assert rolled(game.do("build-roads", hex="4.6")).bonus == -4

    def test_its_penalty_and_a_circumstance_bonus_both_count(self):
        game = a_kingdom().describe("4.6", "refuge")
        game.play(Annex("4.6"))

        assert bonus_on(game, "defense", "4.6") == -2

    def test_any_number_of_pieces_add_1_unrest_as_a_turn_starts(self):
        game = a_kingdom("4.6, 0.0, 8.8")
        game.next_turn()

        assert game.kingdom.unrest == 1

    def test_its_penalty_and_its_unrest_are_house_rules(self):
        game = a_kingdom("4.6").house_rules("[settings]\nsecondary_penalty = 2\nsecondary_unrest = 3")
        assert bonus_on(game, "defense", "4.6") == -2

        game.next_turn()
        assert game.kingdom.unrest == 3

    def test_with_no_capital_the_largest_piece_is_primary_until_the_leaders_name_one(self):
        game = a_kingdom("4.3, 4.5..4.7").settle("4.3", "Fenwick").settle("4.7", "Millbrook")
        game.play(LoseLand("4.4"))
        assert (secondary_territory(game.realm), game.options()) == ({"4.3"}, ["Millbrook", "Fenwick"])

        game.answer("Fenwick")
        assert (game.kingdom.capital, secondary_territory(game.realm)) == ("4.3", {"4.5", "4.6", "4.7"})

    def test_with_no_settlement_left_the_next_one_gained_is_the_capital(self):
        game = a_kingdom("4.5").settle("4.6", "Millbrook", freehold=True)
        assert game.play(LoseLand("4.4")).asked == []

        game.play(Annex("4.6"))
        assert game.kingdom.capital == "4.6"


class TestAnnexing:
    def test_a_realm_joins_in_one_step_with_its_land_settlements_and_rewards(self):
        game = a_kingdom(unrest=4).describe("4.6", "landmark", hostile=True).describe("4.7", explored=False)
        game.settle("4.7", "Millbrook", freehold=True, buildings=buildings("houses"))
        game.play(Annex("4.4..4.7"), d4=3)

        assert list(game.kingdom.claimed) == ["4.4", "4.5", "4.6", "4.7"]
        assert [place.name for place in game.realm.own_settlements()] == ["Oakhold", "Millbrook"]
        assert (game.kingdom.unrest, game.kingdom.xp, game.kingdom.rp) == (1, 3 * 10 + 40, 20)
        assert game.campaign.hexes["4.7"].explored
        assert not game.campaign.hexes["4.6"].hostile

    def test_two_landmarks_lower_unrest_twice_but_their_bonuses_do_not_add(self):
        game = a_kingdom(unrest=4).describe("4.5..4.6", "landmark")
        game.play(Annex("4.5..4.6"), d4=2)

        assert (game.kingdom.unrest, bonus_on(game, "trade")) == (0, 2)

    @pytest.mark.parametrize(
        ("feature", "bonuses"), [("landmark", [2, 2, 0, 0]), ("refuge", [0, 0, 2, 2])], ids=["landmark", "refuge"]
    )
    @pytest.mark.parametrize("between_turns", [False, True])
    def test_a_reward_gained_in_a_turn_or_just_after_it_lasts_through_the_next(self, feature, bonuses, between_turns):
        game = a_kingdom().describe("4.5", feature)
        if between_turns:
            game.end_turn()
        game.play(Annex("4.5"))
        one_of_each_ability = ("arts", "trade", "politics", "defense")

        game.next_turn()
        assert [bonus_on(game, skill) for skill in one_of_each_ability] == bonuses
        game.next_turn()
        assert [bonus_on(game, skill) for skill in one_of_each_ability] == [0, 0, 0, 0]

    def test_a_hex_with_a_landmark_and_a_refuge_gives_both(self):
        game = a_kingdom(unrest=5).describe("4.5", "landmark, refuge")
        game.kingdom.ruins[Ruin.CRIME].points = 1
        game.play(Annex("4.5"), d4=3)

        assert (game.kingdom.unrest, game.kingdom.ruins[Ruin.CRIME].points) == (2, 0)
