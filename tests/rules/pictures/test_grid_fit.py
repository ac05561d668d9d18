import subprocess
import sys
from itertools import product

import numpy as np
import pytest
from PIL import Image, ImageDraw

from rules.base.refusal import Refusal
from rules.pictures.grid_fit import find_grid, grid_of_width
from rules.pictures.picture_file import OpenedPicture, open_picture
from tests.support.painted_maps import Style, is_right, paint_map, varied_map

SMALL = {"rows": 7, "columns": 9, "hex_size": 52.3}


def grid_on(image):
    return find_grid(OpenedPicture(image.convert("RGB"), image.size))


def assert_fits(fit, style):
    assert is_right(fit, style)
    assert fit.shifted == style.shifted
    assert fit.origin == pytest.approx(style.centre(0, 0), abs=style.hex_size / 25)


@pytest.mark.parametrize(("tops", "shifted"), list(product(("pointy", "flat"), ("odd", "even"))))
def test_each_layout_is_found_with_its_first_hex(tops, shifted):
    painted = paint_map(**SMALL, tops=tops, shifted=shifted)

    assert_fits(grid_on(painted.image), painted.style)


@pytest.mark.parametrize(
    "changes",
    [
        {"lines": "faint", "jpeg_quality": 50},
        {"lines": "light"},
        {"lines": "broken"},
        {"line_width": 6},
        {"line_width": 14, "hex_size": 96},
        {"squash": 0.94},
        {"squash": 1.06, "tops": "flat"},
        {"margins": (170, 120, 0, 40)},
        {"hex_size": 20, "rows": 20, "columns": 25, "line_width": 1},
    ],
    ids=str,
)
def test_a_grid_is_found_however_it_is_drawn(changes):
    painted = paint_map(1, **SMALL | changes)

    assert_fits(find_grid(open_picture(painted.file())), painted.style)


def test_a_grid_is_given_in_the_pixels_of_the_upload():
    painted = paint_map(rows=6, columns=8)

    assert_fits(find_grid(open_picture(painted.file(), most_pixels=150_000)), painted.style)


def test_a_row_that_is_mostly_cut_off_is_not_the_first():
    painted = paint_map(**SMALL, margins=(10, -30, 10, 10))
    fit = grid_on(painted.image)

    assert (fit.shifted, fit.origin) == ("even", pytest.approx(painted.style.centre(1, 0), abs=2))


@pytest.mark.parametrize(("lines", "seed"), list(product(("none", "squares"), range(3))))
def test_a_map_without_hexes_drawn_has_no_grid(lines, seed):
    assert grid_on(paint_map(seed, **SMALL, lines=lines).image) is None


def test_blank_paper_noise_and_other_pictures_have_no_grid():
    noise = Image.fromarray(np.random.default_rng(0).integers(256, size=(300, 400), dtype=np.uint8))
    fractal = Image.effect_mandelbrot((400, 300), (-2, -1, 1, 1), 60)
    others = [Image.new("L", (100, 100), 200), Image.new("L", (3000, 100)), noise, noise.resize((700, 500)), fractal]

    assert [grid_on(image) for image in others] == [None] * len(others)


def test_bricks_that_repeat_like_hexes_are_no_grid():
    wall = Image.new("L", (500, 400), "white")
    for row, column in product(range(12), range(14)):
        left, top = column * 40 - row % 2 * 20, row * 35
        ImageDraw.Draw(wall).rectangle((left, top, left + 40, top + 35), outline="black")

    assert grid_on(wall) is None


def test_triangles_are_no_grid_though_they_hold_hexes():
    style = Style(**SMALL)
    paper = Image.new("L", style.size, "white")
    for row, column, (right, down) in product(range(style.rows), range(style.columns), style.corners):
        x, y = style.centre(row, column)
        ImageDraw.Draw(paper).line((x, y, x + right, y + down), "black")
        ImageDraw.Draw(paper).polygon([(x + dx, y + dy) for dx, dy in style.corners], outline="black")

    assert grid_on(paper) is None


@pytest.mark.parametrize("degrees", [1.5, 3, 10])
def test_a_tilted_scan_has_no_grid(degrees):
    tilted = paint_map(rows=9, columns=14, hex_size=45).image.rotate(degrees, Image.Resampling.BICUBIC)

    assert grid_on(tilted) is None


def test_two_pages_whose_grids_do_not_meet_have_no_grid():
    page = paint_map(**SMALL).image
    spread = Image.new("RGB", (page.width * 2, page.height))
    spread.paste(page)
    spread.paste(page, (page.width, 14))

    assert grid_on(spread) is None


@pytest.mark.parametrize("tops", ["pointy", "flat"])
def test_a_count_of_hexes_fills_the_width(tops):
    style = Style(tops=tops, margins=(0, 0, 0, 0))

    assert_fits(grid_of_width(style.size, style.columns, tops), style)


@pytest.mark.parametrize("count", [-3, 0, 1, 101])
def test_a_count_that_the_picture_cannot_hold_is_refused(count):
    with pytest.raises(Refusal, match="from 2 to 100 hexes wide"):
        grid_of_width((1200, 800), count)


def test_numpy_is_not_loaded_until_a_grid_is_looked_for():
    imports = "import sys, rules.pictures.grid_fit, rules.pictures.terrain_guess; sys.exit('numpy' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", imports]).returncode == 0


@pytest.mark.parametrize("seed", [4225, 6237])
def test_squares_are_not_taken_for_much_smaller_hexes(seed):
    assert find_grid(open_picture(varied_map(seed, lines="squares").file())) is None
