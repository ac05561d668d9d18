from functools import partial
from statistics import median
from timeit import repeat
from typing import get_args

from rules.model.annals import Annal
from rules.pictures.chart import draw_chart
from rules.pictures.grid import draw_grid
from rules.pictures.growth import draw_growth
from rules.pictures.map import Layer, draw_map
from rules.realm import Realm
from rules.settlements.siting import open_lots


def time_pictures(game, rounds):
    """Median seconds to draw and encode each, once its art is cached."""
    capital = game.kingdom.capital
    town = game.campaign.settlements[capital]
    drawings = {f"Map, {layer} layer": partial(draw_map, layer=layer) for layer in get_args(Layer)}
    drawings["Map around a hex"] = partial(draw_map, around=capital, marked=[capital])
    drawings["The capital's grid"] = lambda realm: draw_grid(realm, town, open_lots(realm, town))
    storied = Realm(_with_annals(game.campaign))
    drawings["The chronicle's chart"] = lambda _: draw_chart(storied)
    drawings["The animated map, up to 25 frames"] = lambda _: draw_growth(storied)
    return {
        name: median(repeat(lambda draw=draw: draw(Realm(game.campaign)), number=1, repeat=1 + rounds)[1:])
        for name, draw in drawings.items()
    }


def _with_annals(campaign):
    """The kingdom was built, not played, so its history is made from the turn in which each hex joined."""
    campaign = campaign.copy()
    kingdom, annals, size = campaign.kingdom, [], 0
    for turn in range(kingdom.turn.number):
        joined = tuple(hex_id for hex_id, since in kingdom.claimed.items() if since == turn)
        size += len(joined)
        annals.append(Annal(turn, kingdom.level, 200 * turn, size, turn % 5, 20 + turn, kingdom.capital, joined))
    kingdom.annals = tuple(annals)
    return campaign
