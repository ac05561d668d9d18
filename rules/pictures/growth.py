"""The kingdom's growth as an animated map. It shows the bare land, since roads and farms aren't dated."""

import io
from collections.abc import Iterator, Sequence

from PIL import Image

from rules.chronicle.annals import Holdings, annals_to_date, holdings_by_turn
from rules.model.annals import Annal
from rules.model.settlements import Settlement
from rules.pictures import labels, land, places, regions
from rules.pictures.card import MIN_WIDTH, Heading, mounted
from rules.pictures.lettering import legible
from rules.pictures.sheet import Sheet
from rules.pictures.window import overview
from rules.realm import Realm

MOST_FRAMES = 25
_FRAME_MS, _LAST_FRAME_MS = 600, 3000


def draw_growth(realm: Realm) -> bytes:
    """A GIF. A long history is sampled evenly."""
    frames = list(_frames(realm, annals_to_date(realm)))
    palette = frames[-1].quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    file, durations = io.BytesIO(), [*[_FRAME_MS] * len(rest), _LAST_FRAME_MS]
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, optimize=False)
    return file.getvalue()


def _frames(realm: Realm, annals: Sequence[Annal]) -> Iterator[Image.Image]:
    ever_held = list(dict.fromkeys(hex_id for annal in annals for hex_id in annal.joined if hex_id in realm.hexes))
    sheet = Sheet(overview(ever_held, anchor=realm.kingdom.capital), widest=MIN_WIDTH - 40)
    land.paint_terrain(sheet, realm.hexes, "Unexplored")
    land.paint_water(sheet, realm.hexes)
    bare, last = sheet.image, len(annals) - 1
    shown = {round(frame * last / (MOST_FRAMES - 1)) for frame in range(MOST_FRAMES)}
    for index, (annal, held) in enumerate(zip(annals, holdings_by_turn(annals), strict=True)):
        if index in shown:
            sheet.image = bare.copy()
            _paint_holdings(sheet, realm, held, annal.capital)
            heading = Heading(legible(realm.kingdom.name) or "The kingdom", f"Size {annal.size} · Turn {annal.turn}")
            yield mounted(sheet.image, heading, {})


def _paint_holdings(sheet: Sheet, realm: Realm, held: Holdings, capital: str | None) -> None:
    towns = {hex_id: Settlement(town.name, hex_id, type=town.type) for hex_id, town in held.towns.items()}
    regions.fade_outside(sheet, held.land, realm.hexes, 0.6)
    regions.paint_border(sheet, held.land)
    places.paint_settlements(sheet, towns, capital)
    labels.Names(sheet).of_settlements(towns, capital, [])
