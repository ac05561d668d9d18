"""The rules of territory and influence on every grid, checked against hexes measured as points on a plane."""

import json
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.base.terms import SettlementType
from rules.derived.influence import influence, reach
from rules.derived.secondary_territory import chokepoints, secondary_territory
from rules.files.campaign_export import export
from rules.files.campaign_import import read_export
from rules.model.orders import Order
from rules.orders.legal_options import legal_options
from tests.support.kingdoms import GM, Scenario, seeded_dice
from tests.support.layouts import LAYOUTS, UNLIKE_GRIDS, a_kingdom_on
from tests.support.random_player import RandomPlayer

CAPITAL = (4, 4)
PLACES = {(row, column) for row in range(10) for column in range(10)}
lands = st.sets(st.tuples(st.integers(1, 7), st.integers(1, 7)), min_size=10).map(lambda land: land | {CAPITAL})
on_each_layout = pytest.mark.parametrize("grid", dict.fromkeys([*LAYOUTS, *UNLIKE_GRIDS]), ids=str)
quickly = settings(max_examples=15, derandomize=True, deadline=None)


def point(grid, row, column):
    line, along = (column, row) if grid.tops == "flat" else (row, column)
    is_shifted = line % 2 == (grid.shifted == "odd")
    return line * math.sqrt(3) / 2, along + is_shifted / 2


def steps_from(grid, start, passable):
    """How many steps it takes to reach each passable place, going only between centres one hex apart."""
    points = {place: point(grid, *place) for place in (start, *passable)}
    steps, queue = {start: 0}, [start]
    for here in queue:
        for there in passable - steps.keys():
            if math.dist(points[here], points[there]) < 1.01:
                steps[there] = steps[here] + 1
                queue.append(there)
    return steps


def names(grid, places):
    return {grid.name(*place) for place in places}


def holding(grid, land):
    return a_kingdom_on(grid).hold(", ".join(sorted(names(grid, land))))


@on_each_layout
@quickly
@given(lands)
def test_land_is_secondary_if_no_claimed_path_joins_it_to_the_capital(grid, land):
    realm, primary = holding(grid, land).realm, set(steps_from(grid, CAPITAL, land))
    cut_off = {place: len(primary) - len(steps_from(grid, CAPITAL, primary - {place})) - 1 for place in primary}

    assert secondary_territory(realm) == names(grid, land - primary)
    assert {hex_id: count for hex_id, count in chokepoints(realm).items() if hex_id != realm.kingdom.capital} == {
        grid.name(*place): count for place, count in cut_off.items() if count > 0
    }


@on_each_layout
@quickly
@given(lands)
def test_a_claim_must_touch_the_kingdom(grid, land):
    game = a_kingdom_on(grid)
    game.next_turn()
    game.hold(", ".join(sorted(names(grid, land)))).kingdom.rp = 20
    border = {it for it in PLACES - land if any(math.dist(point(grid, *it), point(grid, *own)) < 1.01 for own in land)}

    offered = legal_options(game.realm.cached(), GM, Order("claim-hex"), "hex")
    assert {option.key for option, _ in offered} == names(grid, border)


@on_each_layout
@quickly
@given(lands, lands, st.sampled_from(SettlementType))
def test_influence_reaches_so_many_steps_and_twice_as_far_along_a_road(grid, land, roads, kind):
    game = holding(grid, land).describe(", ".join(sorted(names(grid, roads))), "road")
    capital = game.campaign.settlements[game.kingdom.capital]
    capital.type = kind
    far, by_road, away = (
        reach(game.realm, capital),
        steps_from(grid, CAPITAL, land & roads),
        steps_from(grid, CAPITAL, PLACES),
    )

    expected = [place for place in land if (away[place] // 2 if place in by_road else away[place]) <= far]
    assert influence(game.realm, capital) == names(grid, expected)


@pytest.mark.parametrize("grid", UNLIKE_GRIDS, ids=str)
def test_a_kingdom_played_on_any_grid_comes_back_whole_from_its_export(grid):
    game, player, roll = a_kingdom_on(grid), RandomPlayer(1, {"claim-hex": 20, "abandon-hex": 0}), seeded_dice(1)
    for _ in range(80):
        game.play(*player.move(game.campaign), roll=roll)
    document, elsewhere = json.loads(export(game.realm)), Scenario()
    elsewhere.play(read_export(document))

    assert len(game.kingdom.claimed) > 1
    assert elsewhere.campaign == game.campaign
    assert document["summary"]["map"] == {"layout": grid.tops, "hex_width": None}
