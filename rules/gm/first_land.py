"""The land with which the guided start begins."""

from rules.base.refusal import Refusal
from rules.core.realm import Realm
from rules.derived.hex_lookup import read_hexes
from rules.gm.exploration import Explore
from rules.gm.hexes import DescribeHexes

_PATCH = range(1, 8)  # its rows, and its columns


def blank_patch(realm: Realm, terrain: str) -> DescribeHexes:
    if realm.hexes or realm.campaign.picture:
        raise Refusal("There is a map already, so no patch was laid over it. `/help` has the next step.")
    return DescribeHexes(", ".join(realm.grid.hexes_in(_PATCH, _PATCH)), terrain)


def first_exploration(realm: Realm, typed: str) -> Explore:
    """The capital's hex, where the party ends, and those of its neighbours that the map has."""
    grid, picture = realm.grid, realm.campaign.picture

    def is_mapped(hex_id: str) -> bool:
        return hex_id in realm.hexes or bool(picture and picture.covers(grid, hex_id))

    centre, *others = read_hexes(realm, typed, unexplored=True)
    if others:
        raise Refusal("The capital stands in one hex. Give just its number: the hexes around it are explored too.")
    if not is_mapped(centre):
        raise Refusal(f"{centre} isn't on the map. Give one of the numbers that the map shows.")
    return Explore(", ".join([*grid.in_reading_order(filter(is_mapped, grid.neighbours(centre))), centre]))
