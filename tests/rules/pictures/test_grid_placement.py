import io
import math
from itertools import product

import pytest
from PIL import Image

from rules.base.refusal import Refusal
from rules.core.realm import Realm
from rules.model.campaign import new_campaign
from rules.model.hex_grid import HexGrid
from rules.model.hexes import Hex, Terrain
from rules.pictures.grid_fit import GridFit
from rules.pictures.grid_placement import first_placement, nudged, placement, renumbered
from rules.pictures.grid_preview import SPOTS, grid_preview, hex_at_spot
from rules.pictures.map_art import MapArt
from rules.pictures.picture_file import OpenedPicture
from tests.support.painted_maps import paint_map

LAYOUTS = list(product(("pointy", "flat"), ("odd", "even")))


def realm_on(grid=None):
    """With a grid, it has hexes on it already."""
    campaign = new_campaign()
    if grid:
        campaign.grid, campaign.hexes = grid, dict.fromkeys(("1.1", "1.2"), Hex((Terrain.PLAINS,)))
    return Realm(campaign)


def placed_on(realm, tops="pointy", shifted="odd", size=(1000, 800), width=100):
    steps = (width, width * 0.87) if tops == "pointy" else (width * 0.87, width)
    origin = (width * 1.05, width * 0.6) if tops == "pointy" else (width * 0.6, width * 1.05)
    if shifted == "odd":
        origin = (width * 0.6, width * 0.6)
    return placement(realm, "0" * 64, size, GridFit(tops, shifted, origin, *steps), "found")


def centres(placed):
    picture, grid = placed.picture, placed.grid
    return {hex_id: tuple(round(at, 3) for at in picture.centre(grid, hex_id)) for hex_id in picture.hexes(grid)}


@pytest.mark.parametrize(("tops", "shifted"), LAYOUTS)
@pytest.mark.parametrize(("rows", "columns"), [(2, 2), (3, 2), (2, 3), (3, 19)])
def test_renumbering_adds_the_same_to_every_row_and_column_and_moves_no_hex(tops, shifted, rows, columns):
    before = placed_on(realm_on(), tops, shifted)
    after = centres(renumbered(realm_on(), before, "1.1", f"{1 + rows}.{1 + columns}", lettered_rows=False))
    for hex_id, centre in centres(before).items():
        row, column = before.grid.position(hex_id)
        assert after[f"{row + rows}.{column + columns}"] == centre


@pytest.mark.parametrize(("tops", "shifted"), LAYOUTS)
@pytest.mark.parametrize("ours", ["odd", "even"])
def test_a_campaign_with_hexes_keeps_its_offset_and_every_hex_of_the_picture(tops, shifted, ours):
    realm = realm_on(HexGrid(tops, ours))
    placed, on_its_own = placed_on(realm, tops, shifted), placed_on(realm_on(), tops, shifted)
    again = renumbered(realm, placed, "2.2", "5.7", lettered_rows=False)
    assert placed.grid == again.grid == realm.grid
    assert set(centres(on_its_own).values()) <= set(centres(placed).values()) <= set(centres(again).values())
    assert centres(again)["5.7"] == centres(placed)["2.2"]


@pytest.mark.parametrize(
    ("typed", "lettered_rows", "numbering", "position"),
    [("4,20", False, "row.column", (4, 20)), ("0203", False, "0101", (3, 2)), ("c19", False, "A19", (19, 2)),
     ("C19", True, "A19-row", (2, 19))],
)  # fmt: skip
def test_the_form_of_the_new_number_chooses_the_numbering(typed, lettered_rows, numbering, position):
    before = placed_on(realm_on())
    after = renumbered(realm_on(), before, "0.0", typed, lettered_rows=lettered_rows)
    assert after.grid.numbering == numbering
    assert centres(after)[after.grid.name(*position)] == centres(before)["0.0"]


@pytest.mark.parametrize(("now", "wanted", "why"), [("50.50", "1.1", "No hex in the"), ("1.1", "Oak", "isn't a hex")])
def test_a_number_that_is_not_on_the_picture_or_is_no_number_is_refused(now, wanted, why):
    with pytest.raises(Refusal, match=why):
        renumbered(realm_on(), placed_on(realm_on()), now, wanted, lettered_rows=False)


def test_a_stretch_keeps_the_top_left_hex_in_place_however_it_is_numbered():
    before = renumbered(realm_on(), placed_on(realm_on()), "0.0", "10.20", lettered_rows=False)
    after = centres(nudged(before, "wider", far=True))
    assert after["10.20"] == centres(before)["10.20"]
    assert math.dist(after["10.28"], centres(before)["10.28"]) == pytest.approx(10)


@pytest.mark.parametrize(
    ("size", "width"), [((6450, 2250), 228), ((300, 5000), 60), ((5000, 200), 90), ((200, 200), 99)]
)
@pytest.mark.parametrize("tops", ["pointy", "flat"])
def test_a_preview_of_any_shape_keeps_to_a_phones_screen(size, width, tops):
    placed = placed_on(realm_on(), tops, size=size, width=width)
    art = MapArt(Image.new("RGB", (size[0] // 2, size[1] // 2)), size, 0)
    for spot in range(0, len(SPOTS), 4):
        chosen = hex_at_spot(placed.picture, placed.grid, spot)
        assert placed.picture.holds(placed.grid, chosen)
        preview = Image.open(io.BytesIO(grid_preview(art, placed.picture, placed.grid, chosen, set())))
        assert preview.width == 1000
        assert preview.height <= 1250


def test_a_smaller_copy_of_the_campaigns_picture_keeps_its_numbering():
    realm, painted = realm_on(), paint_map()
    found = first_placement(realm, "0" * 64, OpenedPicture(painted.image, painted.image.size), None)
    placed = renumbered(realm, found, "1.1", "5.21", lettered_rows=False)
    realm.campaign.picture, realm.campaign.grid = placed.picture, placed.grid
    half = painted.image.reduce(2)

    again = first_placement(Realm(realm.campaign), "1" * 64, OpenedPicture(half, half.size), None)
    x, y = placed.picture.centre(placed.grid, "5.21")
    assert again.picture.centre(again.grid, "5.21") == pytest.approx((x / 2, y / 2), abs=1)
