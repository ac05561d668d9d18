"""Checks the map: its picture, hexes and features, and the groups that hold land."""

import re

from rules.base.limits import MAX_FEATURES, MAX_HEXES, MAX_PICTURE_SIDE
from rules.base.wording import quoted
from rules.core.realm import Realm
from rules.derived.terrain_features import RESOURCES
from rules.files.references.common import (
    MAX_TOTAL,
    bad_names,
    check,
    not_hexes,
    out_of_range,
    repeated,
    too_many,
    unknown,
)
from rules.house.check_bounds import MAX_REPEATS
from rules.house.key_paths import Mistakes
from rules.model import effects as do
from rules.model.affairs import Affairs, Group
from rules.model.hexes import UNNAVIGABLE, Boon, Feature, FeatureKind, Hex
from rules.model.map_picture import MapPicture


@check.register
def _picture(picture: MapPicture, realm: Realm) -> Mistakes:
    if not re.fullmatch("[0-9a-f]{64}", picture.digest):
        yield "its digest is not a SHA-256."
    yield from out_of_range(1, MAX_PICTURE_SIDE, width=picture.size[0], height=picture.size[1])
    steps = picture.across, picture.down
    if not (all(1 <= step <= MAX_PICTURE_SIDE for step in steps) and 1 / 2 < picture.across / picture.down < 2):
        yield "its steps across and down are not those of a hex grid."
    elif picture.room > MAX_HEXES:
        yield f"its grid has over {MAX_HEXES:,} hexes, which is a map's limit."
    elif not (all(abs(at) < MAX_TOTAL for at in picture.origin) and picture.hexes(realm.grid)):
        yield "its origin leaves no numbered hex on it."


@check.register
def _hex(tile: Hex, realm: Realm) -> Mistakes:
    if not tile.terrains:
        yield "it has no terrain."
    yield from repeated(tile.terrains, "terrain")
    yield from bad_names(*filter(None, [tile.name]))
    yield from too_many(2 * MAX_FEATURES, features=tile.features + tile.secret)  # play can add to a full list
    yield from out_of_range(0, len(realm.rules.tables.level_dc) - 1, danger_level=tile.danger_level)
    yield from out_of_range(0, 4, water_borders=tile.water_borders)


@check.register
def _feature(feature: Feature, realm: Realm) -> Mistakes:
    if (feature.kind is FeatureKind.UNIQUE) != (feature.boon is not None):
        yield "a boon belongs to every unique feature, and to no other."
    match feature.kind:
        case FeatureKind.RESOURCE:
            yield from unknown([feature.detail], RESOURCES, "lumber, ore or stone")
        case FeatureKind.RUINS | FeatureKind.STRUCTURE:
            yield from unknown([feature.detail], realm.rules.structures, "a structure in its rules")
        case FeatureKind.RIVER:
            yield from unknown([feature.detail], ("", UNNAVIGABLE), "a kind of river")
        case _ if feature.detail or feature.boon:
            yield from bad_names(feature.detail)


@check.register
def _boon(boon: Boon, realm: Realm) -> Mistakes:
    effects = boon.on_joining + boon.each_upkeep
    yield from too_many(MAX_REPEATS, effects=effects, modifiers=boon.modifiers)
    if any(not isinstance(effect, do.Shift) or effect.track == "chosen" for effect in effects):
        yield "a feature's effects can only gain or lose a named stock or track."


@check.register
def _affairs(affairs: Affairs, realm: Realm) -> Mistakes:
    for key, group in affairs.groups.items():
        if not (realm.grid.is_name(key) or re.fullmatch(r"\w{1,12}", key)):
            yield f"{quoted(key)} can't be a group's key."
        yield from bad_names(group.name)
    yield from not_hexes(realm, *affairs.land)
    yield from too_many(2 * MAX_HEXES, **{"hexes of neighbours": affairs.land})  # losses can add to a full list
    holders = {key for key in affairs.groups if not realm.grid.is_name(key)}
    yield from unknown(dict.fromkeys(affairs.land.values()), holders, "a group that can hold land")
    yield from (f"both the kingdom and a group hold {hex_id}." for hex_id in affairs.land if realm.holds(hex_id))


@check.register
def _group(group: Group, realm: Realm) -> Mistakes:
    yield from not_hexes(realm, *filter(None, [group.hex]))
