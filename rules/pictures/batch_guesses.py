"""Guesses the terrain of a batch's hexes from the GM's picture."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

from rules.base.terms import Terrain
from rules.core.realm import Realm
from rules.gm.exploration_batch import Batch, known_terrains
from rules.pictures.map_art import MapArt, hex_piece
from rules.pictures.terrain_guess import Look, guess_terrain, look_of

Example = tuple[Look, Terrain]
_PIECE_WIDTH = 96
_EXAMPLES = 20  # of each terrain, the nearest ones, so that a large map takes no longer than a small one
_DISTINCT = 15  # a piece this unlike every answered one shows other land


def picture_guesses(realm: Realm, batch: Batch, art: MapArt | None) -> dict[str, Terrain]:
    """A terrain for each hex that is on the picture and not yet answered for."""
    picture, grid = batch.picture, realm.grid
    if not (art and picture):
        return {}
    known = known_terrains(realm, batch)
    unanswered = [new.hex for new in batch.action.found if new.hex not in known and picture.covers(grid, new.hex)]
    if not unanswered:
        return {}

    def look(hex_id: str) -> Look:
        return look_of(hex_piece(art, picture, grid, hex_id, _PIECE_WIDTH), grid.offset(hex_id))

    alike: defaultdict[Terrain, list[str]] = defaultdict(list)
    for hex_id in grid.nearest_first(known, unanswered[len(unanswered) // 2]):
        if picture.covers(grid, hex_id):
            alike[known[hex_id]].append(hex_id)
    examples = [(look(hex_id), terrain) for terrain, hexes in alike.items() for hex_id in hexes[:_EXAMPLES]]
    looks = {hex_id: look(hex_id) for hex_id in unanswered}
    examples += _uncorrected_examples(looks.values(), examples)
    return {hex_id: guess_terrain(look, examples)[0] for hex_id, look in looks.items()}


def _uncorrected_examples(looks: Collection[Look], answered: list[Example]) -> list[Example]:
    """For each terrain that has no answer, the hex first guessed as it that is least like any answered one.

    A GM corrects only what is wrong. Without these, a first correction would spread over the guesses that were right.
    """
    if not answered:
        return []

    def unlikeness(look: Look) -> float:
        return min(look.unlikeness(replace(other, place=look.place)) for other, _ in answered)

    distinct = sorted((look for look in looks if unlikeness(look) > _DISTINCT), key=unlikeness)
    least_alike = {guess_terrain(look, ())[0]: look for look in distinct}
    taught = {terrain for _, terrain in answered}
    return [(look, terrain) for terrain, look in least_alike.items() if terrain not in taught]
