"""The kingdom's growth as an animated map. It has no roads or farms, since nothing records when they were built."""

from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import pairwise
from typing import NamedTuple

from rules.chronicle.annals import annals_to_date, holdings_by_turn
from rules.core.realm import Realm
from rules.model.annals import Annal, Town
from rules.model.settlements import Settlement
from rules.pictures import map_labels, map_markers, map_regions, map_terrain
from rules.pictures.art_ground import backdrop_of, paint_art
from rules.pictures.frame import MIN_WIDTH, Heading, heading_stamps, kingdom_title
from rules.pictures.gif import Patch, as_gif, merged_boxes
from rules.pictures.map_art import MapArt
from rules.pictures.map_canvas import MapCanvas, StampRecorder
from rules.pictures.map_window import overview
from rules.pictures.pen import Box, Stamp, overlap

MOST_SCENES = 25


class _Scene(NamedTuple):
    land: Set[str]
    stamps: dict[Stamp, Box]  # the settlements, their names and the heading, in the order of painting


def draw_growth(realm: Realm, art: MapArt | None = None) -> bytes:
    """A GIF. A long history is sampled evenly. After the first scene, only what changed is painted."""
    annals = annals_to_date(realm)
    bare = _bare_land(realm, annals, art)
    scenes = list(_scenes(realm, annals, bare))
    boxes = [[(0, 0, *bare.image.size)], *(_changed_boxes(bare, *pair) for pair in pairwise(scenes))]
    return as_gif(
        [[_painted(bare, realm, now, box) for box in dirty] for now, dirty in zip(scenes, boxes, strict=True)]
    )


def _bare_land(realm: Realm, annals: Sequence[Annal], art: MapArt | None) -> MapCanvas:
    ever_held = list(dict.fromkeys(hex_id for annal in annals for hex_id in annal.joined if hex_id in realm.hexes))
    canvas = MapCanvas(realm.grid, overview(realm.grid, ever_held, anchor=realm.kingdom.capital), widest=MIN_WIDTH - 40)
    if backdrop := backdrop_of(realm, art):
        paint_art(canvas, backdrop, realm.hexes)
    map_terrain.paint_terrain(canvas, realm.hexes, "Unexplored")
    map_terrain.paint_water(canvas, realm.hexes)
    canvas.add_frame()
    return canvas


def _scenes(realm: Realm, annals: Sequence[Annal], bare: MapCanvas) -> Iterator[_Scene]:
    shown = {round(step * (len(annals) - 1) / (MOST_SCENES - 1)) for step in range(MOST_SCENES)}
    title, settled, towns = kingdom_title(realm), None, {}
    for index, (annal, held) in enumerate(zip(annals, holdings_by_turn(annals), strict=True)):
        if index in shown:
            if settled != (held.towns, annal.capital):
                settled = dict(held.towns), annal.capital
                towns = {stamp: stamp.box for stamp in _town_stamps(bare, *settled)}
            heading = heading_stamps(Heading(title, f"Size {annal.size} · Turn {annal.turn}"), bare.image.width)
            yield _Scene(set(held.land), towns | {stamp: stamp.box for stamp in heading})


def _town_stamps(bare: MapCanvas, towns: Mapping[str, Town], capital: str | None) -> list[Stamp]:
    recorder = StampRecorder(bare)
    settlements = {hex_id: Settlement(town.name, hex_id, type=town.type) for hex_id, town in towns.items()}
    map_markers.paint_settlements(recorder, settlements, capital)
    map_labels.NameLabels(recorder).of_settlements(settlements, capital, [])
    return recorder.stamps


def _changed_boxes(bare: MapCanvas, before: _Scene, now: _Scene) -> list[Box]:
    boxes = [map_regions.border_box(bare, hex_id) for hex_id in bare.shown(before.land ^ now.land)]
    boxes += [box for _, box in before.stamps.items() ^ now.stamps.items()]
    return merged_boxes(boxes, bare.image.size)


def _painted(bare: MapCanvas, realm: Realm, scene: _Scene, box: Box) -> Patch:
    part = bare.part(box)
    map_regions.fade_outside(part, scene.land, [h for h in part.centres if h in realm.hexes or h in part.on_art], 0.6)
    map_regions.paint_border(part, scene.land)
    for (sprite, x, y), covered in scene.stamps.items():
        if overlap(box, covered):
            part.put(sprite, round(x) - box[0], round(y) - box[1])
    return Patch(box, part.image)
