"""Writes a GIF whose frames hold only what changed. Pillow's own writer needs a whole picture for every frame."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from PIL import GifImagePlugin, Image

from rules.pictures.pen import Box, overlap

SCENE_MS, LAST_SCENE_MS = 600, 3000
STEP_MS = 20  # the shortest delay that browsers keep to
_KEEP = 1  # GIF's "disposal method" that leaves a frame in place under the next


class Patch(NamedTuple):
    box: Box
    image: Image.Image


def as_gif(scenes: Iterable[Sequence[Patch]]) -> bytes:
    """The first scene is one patch: the whole picture. A later scene's patches follow each other as quick frames.

    A frame is one rectangle, and a single frame around all of a scene's patches takes three times as long to compress.
    """
    changing = [scene for scene in scenes if scene]
    patches = [patch for scene in changing for patch in scene]
    durations = [ms for scene in changing for ms in _durations(len(scene))]
    durations[-1] = LAST_SCENE_MS
    palette = _palette(patches)
    frames = [patch.image.quantize(palette=palette, dither=Image.Dither.NONE) for patch in patches]
    parts, _ = GifImagePlugin.getheader(frames[0], info={"loop": 0})
    for patch, frame, duration in zip(patches, frames, durations, strict=True):
        parts += GifImagePlugin.getdata(frame, patch.box[:2], duration=duration, disposal=_KEEP)
    return b"".join([*parts, b";"])


def merged_boxes(boxes: Iterable[Box], size: tuple[int, int]) -> list[Box]:
    """Merges the boxes that overlap, clips them to a picture of that size, and sorts them from the top down."""
    found: list[Box] = []
    for box in boxes:
        while touching := [other for other in found if overlap(box, other)]:
            found = [other for other in found if other not in touching]
            lefts, tops, rights, bottoms = zip(box, *touching, strict=True)
            box = min(lefts), min(tops), max(rights), max(bottoms)
        found.append((max(0, box[0]), max(0, box[1]), min(size[0], box[2]), min(size[1], box[3])))
    return sorted(found, key=lambda box: (box[1], box[0]))


def _durations(steps: int) -> list[int]:
    quick = [STEP_MS] * (steps - 1)
    return [*quick, max(SCENE_MS - sum(quick), SCENE_MS // 2)]


def _palette(patches: Sequence[Patch]) -> Image.Image:
    """One palette for every frame, taken from the finished picture."""
    last = patches[0].image.copy()
    for box, image in patches[1:]:
        last.paste(image, box)
    return last.quantize(256, Image.Quantize.FASTOCTREE)
