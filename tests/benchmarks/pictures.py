from functools import partial
from statistics import median
from timeit import repeat
from typing import get_args

from rules.pictures.grid import draw_grid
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
    return {
        name: median(repeat(lambda draw=draw: draw(Realm(game.campaign)), number=1, repeat=1 + rounds)[1:])
        for name, draw in drawings.items()
    }
