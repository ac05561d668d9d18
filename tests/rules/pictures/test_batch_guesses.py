import io

import pytest
from PIL import Image, ImageDraw

from rules.base.terms import Terrain
from rules.gm.exploration import Explore
from rules.gm.exploration_batch import new_batch, with_picked, with_terrain
from rules.model.hex_grid import HexGrid
from rules.model.map_picture import MapPicture
from rules.pictures.batch_guesses import picture_guesses
from rules.pictures.contact_sheet import draw_contact_sheet
from rules.pictures.map_art import MapArt
from tests.support.kingdoms import Scenario

PICTURE = MapPicture("", (600, 120), (50, 60), 100, 87)


def parchment(marked):
    """One row of hexes of one colour, as on an inked map. Only their marks tell them apart."""
    image = Image.new("RGB", PICTURE.size, (228, 216, 165))
    for hex_id in marked:
        x, y = PICTURE.centre(HexGrid(), hex_id)
        for across, down in ((-20, -15), (10, -20), (-5, 5), (20, 15)):
            ImageDraw.Draw(image).line((x + across - 8, y + down + 6, x + across, y + down), (60, 50, 30), 4)
    return MapArt(image, PICTURE.size, 0)


def on_the_picture():
    game = Scenario()
    game.campaign.picture = PICTURE
    return game


def test_a_first_correction_reaches_the_hexes_like_it_and_leaves_the_others():
    realm, art = on_the_picture().realm, parchment(["0.0", "0.2"])
    batch = new_batch(realm, 1, Explore("0.0..0.3"))
    assert list(picture_guesses(realm, batch, art).values()) == [Terrain.HILLS, Terrain.PLAINS] * 2
    batch = with_terrain(with_picked(batch, ["0.0"]), Terrain.SWAMP)
    assert picture_guesses(realm, batch, art) == {"0.1": Terrain.PLAINS, "0.2": Terrain.SWAMP, "0.3": Terrain.PLAINS}


def test_guesses_learn_from_the_map_and_none_is_made_off_the_picture():
    realm = on_the_picture().describe("0.0", terrain="swamp").describe("0.1").realm
    batch = new_batch(realm, 1, Explore("0.2, 0.3, 9.9"))
    assert picture_guesses(realm, batch, parchment(["0.0", "0.2"])) == {"0.2": Terrain.SWAMP, "0.3": Terrain.PLAINS}


@pytest.mark.parametrize("tops", ["pointy", "flat"])
def test_the_largest_sheet_fits_a_phones_screen(tops):
    game = on_the_picture()
    game.campaign.grid = HexGrid(tops=tops)
    batch = new_batch(game.realm, 1, Explore("0.0..4.4"))
    sheet = Image.open(io.BytesIO(draw_contact_sheet(batch, PICTURE, parchment([]))))
    assert sheet.width <= 840
    assert sheet.height < 1.7 * sheet.width
