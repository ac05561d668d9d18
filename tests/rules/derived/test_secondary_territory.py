from hypothesis import given
from hypothesis import strategies as st

from rules.derived.secondary_territory import chokepoints, reconnecting_chain, secondary_territory, secondary_without
from rules.embeds.map import risk_pages
from rules.gm.hexes import LoseLand
from rules.model.hex_grid import HexGrid
from tests.support.kingdoms import CAPITAL, a_kingdom
from tests.support.land import page_text

lands = st.sets(st.sampled_from([f"{row}.{column}" for row in range(2, 8) for column in range(2, 8)]), min_size=8)


def test_each_hex_of_a_corridor_would_cut_off_all_beyond_it():
    assert list(chokepoints(a_kingdom("4.5..4.8").realm).items()) == [("4.5", 3), ("4.6", 2), ("4.7", 1)]


def test_with_no_capital_a_loss_cuts_off_the_smaller_side():
    game = a_kingdom("4.5..4.9")
    game.play(LoseLand(CAPITAL))

    assert chokepoints(game.realm) == {"4.6": 1, "4.7": 2, "4.8": 1}
    assert "4.7 would cut off 2 hexes" in page_text(risk_pages(game.realm, ""))


def test_the_capital_is_a_chokepoint_where_it_holds_two_sides_together():
    assert chokepoints(a_kingdom("4.3, 4.5").realm) == {CAPITAL: 1}


@given(lands.map(sorted).flatmap(st.permutations), st.booleans())
def test_the_chokepoints_are_the_hexes_whose_loss_splits_the_primary_territory(land, has_capital):
    realm = a_kingdom(", ".join(land), capital=CAPITAL if has_capital else None).realm
    now = secondary_territory(realm)
    primary = realm.kingdom.claimed.keys() - now
    splitting = [hex_id for hex_id in primary if len(HexGrid().pieces(primary - {hex_id})) > 1]

    assert chokepoints(realm) == {hex_id: len(secondary_without(realm, [hex_id]) - now) for hex_id in splitting}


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
