import pytest

from rules.affairs.trade_routes import is_linked_by_river, is_linked_by_road
from rules.base.terms import Degree, Rank, Skill
from tests.support.kingdoms import a_kingdom
from tests.support.land import buildings, features_in, said


def pave(game, degree=Degree.SUCCESS):
    return game.do_at(degree, "build-roads", hex="4.6")


@pytest.mark.parametrize(
    ("features", "cost"), [("river", 8), ("unnavigable river", 8), ("river, bridge", 4), ("river, ford", 4)]
)
def test_a_river_doubles_the_cost_and_gains_a_bridge_unless_it_has_a_bridge_or_ford(features, cost):
    game = a_kingdom("4.5..4.6").describe("4.6", features, "forest")
    pave(game)

    assert game.kingdom.rp == 20 - cost
    assert sorted(features_in(game, "4.6")[1:]) == ["bridge", "road"]


def test_a_failure_builds_no_bridge():
    game = a_kingdom("4.5..4.6").describe("4.6", "river")
    pave(game, Degree.FAILURE)

    assert (features_in(game, "4.6"), game.kingdom.rp) == (["river"], 18)


def test_a_critical_success_paves_an_adjacent_claimed_roadless_hex_that_is_no_dearer():
    game = a_kingdom("4.5..4.7, 3.5..3.6, 5.5").describe("4.6..4.7", terrain="hills").describe("4.5", "road")
    pave(game.describe("3.5", terrain="forest").describe("3.6", "river"), Degree.CRITICAL_SUCCESS)
    assert game.options() == ["4.7", "5.5"]

    game.answer("5.5")
    assert (features_in(game, "5.5"), game.kingdom.rp) == (["road"], 18)


def test_the_free_road_crosses_a_river_only_if_a_bridge_was_paid_for():
    game = a_kingdom("4.5..4.6").describe("4.5..4.6", "river")
    pave(game, Degree.CRITICAL_SUCCESS)

    assert features_in(game, "4.5") == ["river", "road", "bridge"]


def test_a_critical_success_with_nowhere_to_go_says_so():
    game = a_kingdom("4.5..4.6").describe("4.5", "road")

    assert "No free road" in said(pave(game, Degree.CRITICAL_SUCCESS))


def test_a_road_says_where_it_spreads_influence():
    assert "Influence spreads: to 4.6" in pave(a_kingdom("4.5..4.6").describe("4.5", "road")).explained()


class TestLinksToOtherRealms:
    def test_an_unbroken_road_from_the_capital_links_even_across_unclaimed_land(self):
        realm = a_kingdom().describe("4.5..4.7, 4.9", "road").realm

        assert [is_linked_by_road(realm, hex_id) for hex_id in ("4.7", "4.8", "4.9")] == [True, False, False]

    @pytest.mark.parametrize("means", ["boating", "pier", "the GM's word"])
    def test_a_navigable_river_serves_as_a_road_for_a_kingdom_that_can_sail(self, means):
        game = a_kingdom().describe("4.5, 4.7", "road").describe("4.6", "river")
        assert not is_linked_by_road(game.realm, "4.7")

        game.kingdom.ranks[Skill.BOATING] = Rank.TRAINED if means == "boating" else Rank.UNTRAINED
        game.settle("4.4", "Oakhold", buildings=buildings("pier" if means == "pier" else "houses"))
        game.kingdom.affairs.can_sail = means == "the GM's word"
        assert is_linked_by_road(game.realm, "4.7")
        assert not is_linked_by_road(game.describe("4.6", "unnavigable river").realm, "4.7")

    def test_a_river_links_if_it_is_navigable_all_the_way_from_claimed_land(self):
        game = a_kingdom("4.5").describe("4.5..4.7", "river")

        assert is_linked_by_river(game.realm, "4.7")
        assert not is_linked_by_river(game.describe("4.6", "unnavigable river").realm, "4.7")
