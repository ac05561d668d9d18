import pytest
from msgspec.structs import replace

from rules.core.actor import Actor
from rules.derived.influence import influence, influence_on
from rules.derived.settlement_figures import working_structures
from rules.files.campaign_export import summary
from rules.orders.guidance import prospect
from rules.orders.legal_options import open_plans
from tests.benchmarks.kingdoms import large_kingdom


@pytest.mark.parametrize("seed", range(3))
def test_a_cached_realm_gives_the_same_answers_as_any_other(seed):
    def answers(realm):
        plans = open_plans(realm, Actor("The Ruler", seats=(1,)))
        return summary(realm), [(plan.order, prospect(realm, plan)) for plan in plans]

    realm = large_kingdom(seed).realm
    cached = realm.cached()
    assert answers(cached) == answers(cached) == answers(realm)


@pytest.mark.parametrize("seed", range(3))
def test_a_settlements_whole_influence_is_just_the_hexes_that_it_influences_one_by_one(seed):
    realm = large_kingdom(seed).realm
    for settlement in realm.own_settlements():
        assert influence(realm, settlement) == {h for h in realm.hexes if influence_on(realm, settlement, h)}


def test_an_imagined_settlement_is_not_taken_for_the_real_one():
    realm = large_kingdom().realm.cached()
    capital = realm.settlements[realm.kingdom.capital]

    assert len(working_structures(realm, capital)) > len(working_structures(realm, replace(capital, buildings=[])))
