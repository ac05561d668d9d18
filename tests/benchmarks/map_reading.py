"""Reading a GM's picture: how often its grid and terrain are found, and the memory that the largest files take."""

import math
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from random import Random

from PIL import Image

from rules.pictures.grid_fit import find_grid
from rules.pictures.picture_file import open_picture
from rules.pictures.terrain_guess import guess_terrain, look_of
from tests.benchmarks import tables
from tests.benchmarks.crowd import megabytes, peak_megabytes
from tests.support.painted_maps import is_right, paint_map, saved, varied_map

MAPS, MAPS_WITHOUT_HEXES = 200, 40
FIRST_SEED = 1000  # the search was tuned on seeds below 100
EXPLORED, BATCH = 60, 5
LARGEST = (6700, 4470)
FILES = {
    "JPEG": ("JPEG", {}),
    "PNG": ("PNG", {"compress_level": 1}),
    "Progressive JPEG, with full colour": ("JPEG", {"progressive": True, "subsampling": 0}),
    "WebP": ("WEBP", {"method": 0}),
}


def print_map_reading(seed):
    first = FIRST_SEED * (seed + 1)
    outcomes, seconds, guesses = Counter(), [], []
    for number in range(first, first + MAPS):
        painted = varied_map(number)
        fit = _timed_fit(painted, seconds)
        outcomes["none" if fit is None else "right" if is_right(fit, painted.style) else "wrong"] += 1
        guesses += _guesses_while_exploring(painted, Random(number))
    imagined = sum(
        _timed_fit(varied_map(number, lines=("none", "squares")[number % 2]), seconds) is not None
        for number in range(first + MAPS, first + MAPS + MAPS_WITHOUT_HEXES)
    )
    tables.map_reading(outcomes, (imagined, MAPS_WITHOUT_HEXES), seconds, guesses, dict(_memory_by_file()))


def _timed_fit(painted, seconds):
    data, start = painted.file(), time.process_time()
    fit = find_grid(open_picture(data))
    seconds.append(time.process_time() - start)
    return fit


def _guesses_while_exploring(painted, random):
    """Whether each first guess is right, as a party explores outward and the GM answers for each batch."""
    start = painted.place(*random.choice(list(painted.terrains)))
    hexes = sorted(painted.terrains, key=lambda at: math.dist(start, painted.place(*at)))[:EXPLORED]
    looks = [(look_of(painted.piece(*at), painted.place(*at)), painted.terrains[at]) for at in hexes]
    return [guess_terrain(look, looks[: n - n % BATCH])[0] == terrain for n, (look, terrain) in enumerate(looks)]


def _memory_by_file():
    image = paint_map(grain=0).image.resize(LARGEST, Image.Resampling.NEAREST)
    for name, (kind, options) in FILES.items():
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            yield name, fresh.submit(_megabytes_to_read, saved(image, kind, **options)).result()


def _megabytes_to_read(data):
    before = megabytes()
    find_grid(open_picture(data))
    return peak_megabytes() - before
