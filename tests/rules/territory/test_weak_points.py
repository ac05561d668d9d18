from hypothesis import given
from hypothesis import strategies as st

from rules.territory.extent import secondary_territory, secondary_without
from rules.territory.weak_points import chokepoints, reconnecting_chain
from tests.support.kingdoms import CAPITAL, a_kingdom

lands = st.sets(st.sampled_from([f"{row}.{column}" for row in range(2, 8) for column in range(2, 8)]), min_size=8)


def test_each_hex_of_a_corridor_would_cut_off_all_beyond_it():
    assert list(chokepoints(a_kingdom("4.5..4.8").realm).items()) == [("4.5", 3), ("4.6", 2), ("4.7", 1)]


@given(lands)
def test_the_chokepoints_are_the_hexes_whose_loss_makes_secondary_territory(land):
    realm = a_kingdom(", ".join(sorted(land))).realm
    now = secondary_territory(realm)
    cut = {hex_id: len(secondary_without(realm, [hex_id]) - now) for hex_id in land - {CAPITAL}}
    assert chokepoints(realm) == {hex_id: count for hex_id, count in cut.items() if count}


def test_the_way_back_goes_round_danger_and_unexplored_land_where_that_is_shorter():
    game = a_kingdom("4.6")
    assert reconnecting_chain(game.realm) == ["4.5"]
    assert reconnecting_chain(game.describe("4.5", explored=False).describe("3.4", hostile=True).realm) == [
        "5.4",
        "5.5",
    ]
    assert reconnecting_chain(game.describe("0.5..9.5", explored=False).realm) == []


@given(lands)
def test_claiming_the_chain_always_reconnects_something(land):
    game = a_kingdom(", ".join(sorted(land)))
    before, chain = secondary_territory(game.realm), reconnecting_chain(game.realm)
    game.kingdom.claimed |= dict.fromkeys(chain, 1)
    assert secondary_territory(game.realm) < before if before else chain == []
