import pytest

from rules.base.terms import Degree, Ruin
from rules.core.secrets import report_for_players
from rules.gm.hexes import DescribeHexes, LoseLand
from tests.support.kingdoms import Scenario, a_kingdom
from tests.support.land import bonus_on, features_in


def edit(game, hexes="4.5", dice=None, **options):
    return game.play(DescribeHexes(hexes, **options), **(dice or {}))


def told(result):
    return [change.text for change in report_for_players(result.report).changes]


def test_a_map_can_be_described_before_the_founding_and_the_table_is_not_told():
    game = Scenario()
    result = edit(game, "0.0..1.1", terrain="hills/forest", add="river, resource:ore", secret="ruins:temple")

    assert result.explained() == ["0.0, 0.1, 1.0 and 1.1: hills/forest · river · ore resource · secret ruins (Temple)"]
    assert told(result) == []
    assert all(tile.explored for tile in game.campaign.hexes.values())


def test_what_is_left_out_stays_as_it_is():
    game = a_kingdom().describe("4.5", "road, landmark", "hills", "refuge", name="Old Oak", explored=False)

    assert edit(game, "old oak", remove="road").explained() == [
        "Old Oak (4.5): hills · landmark · secret refuge · unexplored"
    ]


def test_a_second_major_feature_needs_force_even_beside_a_secret_one():
    game = a_kingdom().describe("4.5", "mine").describe("4.6", secret="lake")
    assert "already has a major feature: mine" in game.refusal(DescribeHexes("4.5", add="farmland"))
    assert "already has a major feature: lake" in game.refusal(DescribeHexes("4.6", add="farmland"))

    edit(game, add="farmland", force=True)
    assert features_in(game, "4.5") == ["mine", "farmland"]


def test_only_a_lake_shares_a_hex_with_a_city_and_the_gm_can_remove_it():
    game = a_kingdom().settle("4.4", "Oakhold", type="city")
    assert "the city of Oakhold" in game.refusal(DescribeHexes("4.4", add="farmland"))

    edit(game, "4.4", add="lake")
    assert features_in(game, "4.4") == ["lake"]
    edit(game, "4.4", remove="lake")
    assert features_in(game, "4.4") == []


def test_a_settlement_that_turns_freehold_leaves_the_major_feature_beside_it():
    game = a_kingdom("4.5").describe("4.5", "farmland").settle("4.5", "Millbrook")
    game.play(LoseLand("4.5"))

    assert (features_in(game, "4.5"), game.campaign.settlements["4.5"].freehold) == (["farmland"], True)


def test_a_hex_has_one_river_which_is_navigable_unless_marked():
    game = a_kingdom()
    edit(game, add="river")
    assert game.campaign.hexes["4.5"].is_navigable

    edit(game, add="river:unnavigable")
    assert (features_in(game, "4.5"), game.campaign.hexes["4.5"].is_navigable) == (["unnavigable river"], False)


class TestMarks:
    @pytest.mark.parametrize("typed", ["danger level:5, hazards only", "Danger level 5, hazards_only"])
    def test_a_danger_makes_the_hex_hostile_and_its_level_stays_secret(self, typed):
        result = edit(a_kingdom(), add=typed)

        assert result.explained()[0] == "4.5: plains · hostile · danger level 5 · hazards only"
        assert told(result) == ["News of 4.5: plains · hostile"]

    def test_a_hex_made_safe_forgets_its_danger(self):
        game = a_kingdom().describe("4.5", hostile=True, monsters=True, danger_level=5, hazards_only=True)

        assert edit(game, hostile=False).explained()[0] == "4.5: plains"

    @pytest.mark.parametrize(
        ("typed", "field", "value"),
        [("water borders:0", "water_borders", 0), ("monsters", "monsters", True), ("cleared", "prepared", True),
         ("fouled", "fouled_in", 1)],
    )  # fmt: skip
    def test_a_mark_is_added_and_removed_like_a_feature(self, typed, field, value):
        game = a_kingdom()
        before = game.campaign.hexes["4.5"]
        edit(game, add=typed)
        assert getattr(game.campaign.hexes["4.5"], field) == value

        edit(game, remove=typed)
        assert game.campaign.hexes["4.5"] == before


class TestFogOfWar:
    @pytest.mark.parametrize(
        ("hexes", "options"),
        [("4.5", {"secret": "landmark, danger level:3"}), ("4.3", {"add": "refuge", "name": "Lair", "hostile": True})],
    )
    def test_the_table_hears_nothing_of_a_secret_or_of_an_unexplored_hex(self, hexes, options):
        result = edit(a_kingdom("4.5").describe("4.3", explored=False), hexes, **options)

        assert (told(result), result.report.focus) == ([], [])

    def test_revealing_a_hex_shows_its_open_features_and_keeps_its_secrets(self):
        game = a_kingdom().describe("4.5", "river", "forest", "refuge", name="Old Oak", explored=False)

        assert told(edit(game, explored=True)) == ["Explored Old Oak (4.5): forest · river"]

    def test_adding_a_secret_feature_reveals_it_and_outside_the_kingdom_it_gives_nothing(self):
        game = a_kingdom(unrest=5).describe("4.5", secret="landmark:Old Oak, resource:ore")

        assert told(edit(game, add="landmark")) == ["News of 4.5: plains · landmark (Old Oak)"]
        assert told(edit(game, add="resource")) == ["News of 4.5: plains · landmark (Old Oak) · ore resource"]
        assert game.campaign.hexes["4.5"].secret == ()

    def test_claiming_reveals_a_hidden_refuge_with_its_reward(self):
        game = a_kingdom().describe("4.5", secret="refuge")
        game.kingdom.ruins[Ruin.CRIME].points = 1

        assert "Found in 4.5: refuge" in told(game.do_at(Degree.SUCCESS, "claim-hex", hex="4.5"))
        assert (game.kingdom.ruins[Ruin.CRIME].points, bonus_on(game, "defense")) == (0, 2)

    def test_a_failed_claim_reveals_nothing(self):
        game = a_kingdom().describe("4.5", secret="landmark")
        game.do_at(Degree.FAILURE, "claim-hex", hex="4.5")

        assert features_in(game, "4.5") == []

    def test_a_landmark_revealed_later_in_a_claimed_hex_takes_effect_then_and_only_once(self):
        game = a_kingdom("4.5", unrest=9).describe("4.5", secret="landmark")
        assert "Unrest 9 → 6: 4.5 is a landmark (1d4 = 3)" in told(edit(game, add="landmark", dice={"d4": 3}))

        for options in ({"secret": "landmark"}, {"add": "landmark"}, {"add": "landmark:Tall Stone"}, {"add": "road"}):
            edit(game, **options)
        assert (game.kingdom.unrest, len(game.kingdom.modifiers)) == (6, 1)

    def test_editing_a_hex_never_replays_the_reward_of_a_landmark_that_was_always_there(self):
        game = a_kingdom("4.5", unrest=9).describe("4.5", "landmark")
        for options in ({"add": "road"}, {"secret": "landmark"}, {"add": "landmark"}):
            edit(game, **options)

        assert game.kingdom.unrest == 9


def test_one_command_adds_or_removes_a_limited_number_of_features_and_repeats_do_not_count():
    game = a_kingdom()
    assert "2,050 features, and one command does 2,000" in game.refusal(
        DescribeHexes("0.0..40.24", "plains", add="road, river")
    )
    edit(game, "0.0..39.24", terrain="plains", add="road, river, " * 20)
    assert len(game.realm.hexes["39.24"].features) == 2
