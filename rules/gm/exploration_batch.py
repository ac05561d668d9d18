"""An exploration that waits for the GM to accept or correct the terrain of its new hexes."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from rules.base.limits import MAX_GUESSES
from rules.base.refusal import Refusal
from rules.base.structs import Value
from rules.base.terms import Terrain
from rules.core.realm import Realm
from rules.gm.exploration import Explore, NewHex, hexes_to_explore
from rules.model.hex_grid import HexGrid
from rules.model.map_picture import MapPicture

HOSTILE, NOTHING = "hostile", "nothing"  # offered beside the features
_NEIGHBOURHOOD = 3  # how far away a hex may be, and still give another its default


class Batch(Value, frozen=True):
    number: int
    action: Explore  # what accepting it plays
    grid: HexGrid  # these two say which land its hexes' numbers meant
    picture: MapPicture | None
    answered: frozenset[str] = frozenset()  # the hexes that the GM has corrected, which are guessed no more
    picked: tuple[str, ...] = ()  # those that the next correction is for


def new_batch(realm: Realm, number: int, asked: Explore) -> Batch:
    """Its new hexes are plains until they are guessed."""
    hexes = hexes_to_explore(realm, asked.hexes)
    new = realm.grid.in_reading_order(hex_id for hex_id in hexes if hex_id not in realm.hexes)
    if len(new) > MAX_GUESSES:
        raise Refusal(
            f"{len(new)} of those hexes have no terrain yet, and one batch shows {MAX_GUESSES}. "
            "Name fewer, or give them all one terrain with `/gm hex`."
        )
    action = replace(asked, hexes=", ".join(hexes), found=tuple(NewHex(hex_id, Terrain.PLAINS) for hex_id in new))
    return with_picked(Batch(number, action, realm.grid, realm.campaign.picture), [])


def require_same_map(realm: Realm, batch: Batch) -> None:
    if (batch.grid, batch.picture) != (realm.grid, realm.campaign.picture):
        raise Refusal("The map's grid or picture has changed since these hexes were shown. Give `/gm explore` again.")


def with_picked(batch: Batch, hexes: Sequence[str]) -> Batch:
    """A batch of one hex always has it picked."""
    found = batch.action.found
    return replace(batch, picked=tuple(new.hex for new in found if new.hex in hexes or len(found) == 1))


def with_terrain(batch: Batch, terrain: Terrain) -> Batch:
    return _corrected(batch, [replace(new, terrain=terrain) for new in _picked(batch)])


def with_additions(batch: Batch, additions: Sequence[str]) -> Batch:
    """Each is a feature, `HOSTILE`, or `NOTHING`, which takes away what was added before."""
    features = [addition for addition in additions if addition not in (HOSTILE, NOTHING)]
    corrected = []
    for new in _picked(batch):
        kept = NewHex(new.hex, new.terrain) if NOTHING in additions else new
        all_features = tuple(dict.fromkeys([*kept.features, *features]))
        corrected.append(replace(kept, features=all_features, hostile=kept.hostile or HOSTILE in additions))
    return _corrected(batch, corrected)


def _picked(batch: Batch) -> list[NewHex]:
    if not batch.picked:
        raise Refusal("Pick the hexes to correct first, in the card's top menu.")
    return [new for new in batch.action.found if new.hex in batch.picked]


def _corrected(batch: Batch, corrected: list[NewHex]) -> Batch:
    """The picks are dropped, or the next correction would overwrite this one."""
    by_hex = {new.hex: new for new in corrected}
    action = replace(batch.action, found=tuple(by_hex.get(new.hex, new) for new in batch.action.found))
    return with_picked(replace(batch, action=action, answered=batch.answered.union(by_hex)), [])


def known_terrains(realm: Realm, batch: Batch) -> dict[str, Terrain]:
    """The main terrain of every hex that the GM has answered for, in the batch or on the map."""
    corrected = {new.hex: new.terrain for new in batch.action.found if new.hex in batch.answered}
    return corrected | {hex_id: tile.terrains[0] for hex_id, tile in realm.hexes.items()}


def with_guesses(realm: Realm, batch: Batch, from_picture: Mapping[str, Terrain]) -> Batch:
    """A hex with no guess from the picture gets a default. One that has been described meanwhile needs neither."""
    known = known_terrains(realm, batch)

    def terrain_of(hex_id: str) -> Terrain:
        return known.get(hex_id) or from_picture.get(hex_id) or _commonest_nearby(realm.grid, known, hex_id)

    found = (replace(new, terrain=terrain_of(new.hex)) for new in batch.action.found if new.hex not in realm.hexes)
    return with_picked(replace(batch, action=replace(batch.action, found=tuple(found))), batch.picked)


def _commonest_nearby(grid: HexGrid, known: Mapping[str, Terrain], hex_id: str) -> Terrain:
    for radius in range(1, _NEIGHBOURHOOD + 1):
        if nearby := Counter(known[near] for near in grid.disc(hex_id, radius) if near in known):
            return nearby.most_common(1)[0][0]
    return Terrain.PLAINS
