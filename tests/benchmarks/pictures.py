from functools import partial
from statistics import median
from time import process_time
from timeit import repeat
from typing import get_args

from rules.base.terms import SettlementType
from rules.core.realm import Realm
from rules.model.annals import Annal, Town
from rules.pictures.chart import draw_chart
from rules.pictures.growth_animation import draw_growth
from rules.pictures.map import Layer, draw_map
from rules.pictures.urban_grid import draw_grid
from rules.settlements.site_choice import open_lots


def time_pictures(game, rounds):
    """Median seconds of CPU time to draw and encode each, once its art is cached."""
    town, storied = game.campaign.settlements[game.kingdom.capital], Realm(_with_annals(game.campaign))
    drawings = {
        "The capital's grid": lambda realm: draw_grid(realm, town, open_lots(realm, town)),
        "The chronicle's chart": lambda _: draw_chart(storied),
    }
    return time_maps(game, rounds) | _timed(drawings, game, rounds)


def time_maps(game, rounds, art=None):
    capital, storied = game.kingdom.capital, Realm(_with_annals(game.campaign))
    drawings = {f"Map, {layer} layer": partial(draw_map, art=art, layer=layer) for layer in get_args(Layer)}
    drawings["Map around a hex"] = partial(draw_map, art=art, around=capital, marked=[capital])
    drawings["The animated map, up to 25 turns"] = lambda _: draw_growth(storied, art)
    return _timed(drawings, game, rounds)


def _timed(drawings, game, rounds):
    return {
        name: median(
            repeat(lambda draw=draw: draw(Realm(game.campaign)), timer=process_time, number=1, repeat=1 + rounds)[1:]
        )
        for name, draw in drawings.items()
    }


def _with_annals(campaign):
    """The kingdom was built, not played, so its history is made from the turn in which each hex joined.

    A settlement is founded as its hex joins, and grows by a step every eight turns.
    """
    campaign = campaign.copy()
    kingdom, annals, size, kinds = campaign.kingdom, [], 0, list(SettlementType)
    for turn in range(kingdom.turn.number):
        joined = tuple(hex_id for hex_id, since in kingdom.claimed.items() if since == turn)
        size += len(joined)
        towns = {
            place.hex: Town(place.name, kind)
            for place in Realm(campaign).own_settlements()
            for step, kind in enumerate(kinds[: kinds.index(place.type) + 1])
            if turn == kingdom.claimed[place.hex] + 8 * step
        }
        figures = turn, kingdom.level, 200 * turn, size, turn % 5, 20 + turn
        annals.append(Annal(*figures, kingdom.capital, joined, towns=towns))
    kingdom.annals = tuple(annals)
    return campaign
