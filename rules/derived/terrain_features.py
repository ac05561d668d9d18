"""Terrain and features as people type and read them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rules.base.limits import MAX_FEATURES
from rules.base.name_matching import SEPARATOR, Name, Names, clean_name, match, match_each, split_list
from rules.base.refusal import Refusal
from rules.base.terms import Commodity, SettlementType, Terrain
from rules.base.terrain_words import everyday_terrain, terrain_words
from rules.base.wording import quoted
from rules.book import rulebook
from rules.book.entry import look_up
from rules.core.realm import Realm
from rules.model.campaign import HouseRules
from rules.model.hexes import UNNAVIGABLE, Feature, FeatureKind, Hex

RESOURCES = (Commodity.LUMBER, Commodity.ORE, Commodity.STONE)
LARGE_TYPES = (SettlementType.CITY, SettlementType.METROPOLIS)
_OTHER_NAMES = {FeatureKind.BRIDGE: ("Ford",), FeatureKind.FARMLAND: ("Farm",), FeatureKind.ROAD: ("Roads",)}
_TYPED = {
    **{Feature(it): Name(it.label, *_OTHER_NAMES.get(it, ())) for it in FeatureKind if it is not FeatureKind.UNIQUE},
    Feature(FeatureKind.RESOURCE, "lumber"): "Lumber resource",
    Feature(FeatureKind.RESOURCE, "ore"): Name("Ore resource", "Ore"),
    Feature(FeatureKind.RESOURCE, "stone"): Name("Stone resource", "Stone"),
    Feature(FeatureKind.RIVER, UNNAVIGABLE): "Unnavigable river",
}
_TYPED_NAMES = Names(_TYPED.items(), "feature")


@lru_cache(maxsize=16)
def read_terrains(typed: str) -> tuple[Terrain, ...]:
    """`hills`, or mixed terrain with the main one first: `hills/forest`."""
    words = [everyday_terrain(word) or word for word in terrain_words(typed)]
    if not words:
        raise Refusal("The terrain is empty. Choose plains, hills, forest, swamp, mountains or water.")
    return tuple(match_each(",".join(words), {terrain: terrain.label for terrain in Terrain}, "terrain"))


def split_features(typed: str, realm: Realm | None = None) -> list[str]:
    """The distinct entries of a typed list. With a realm, a name such as `ruins:Tavern, Dive` is kept whole."""
    parts = split_list(typed)
    if realm and len(parts) > 1 and ":" in typed:
        parts = _structure_names(realm.campaign.house_rules).rejoined(parts)
    parts = list(dict.fromkeys(parts))
    if len(parts) > MAX_FEATURES:
        raise Refusal(f"That lists {len(parts)} features, and a hex holds at most {MAX_FEATURES}.")
    return parts


@lru_cache(maxsize=16)
def _structure_names(house_rules: HouseRules) -> Names[str]:
    names = [name for it in rulebook(house_rules).structures.values() for name in (it.name, *it.other_names)]
    kinds = FeatureKind.RUINS, FeatureKind.STRUCTURE
    return Names(((name, f"{kind}:{name}") for kind in kinds for name in names), "structure")


def read_feature(realm: Realm, typed: str, *, complete: bool = True) -> Feature:
    """Reads `landmark`, `resource:ore` or `ruins:temple`. Unless `complete`, the part after the colon is optional."""
    name, _, detail = typed.partition(":")
    named = _TYPED_NAMES.find(name)
    kind, detail = named.kind, detail.strip() or named.detail
    example = {FeatureKind.RESOURCE: "ore", FeatureKind.RUINS: "temple", FeatureKind.STRUCTURE: "shrine"}.get(kind)
    if not detail:
        if example and complete:
            raise Refusal(f"Say which {kind} it is, as in {kind}:{example}.")
        return Feature(kind)
    match kind:
        case FeatureKind.RESOURCE:
            return Feature(kind, match(detail, {resource.value: resource.label for resource in RESOURCES}, "resource"))
        case FeatureKind.RUINS | FeatureKind.STRUCTURE:
            return Feature(kind, look_up(detail, realm.rules.structures, "structure").key)
        case FeatureKind.RIVER:
            return Feature(kind, match(detail, {"": "navigable", UNNAVIGABLE: UNNAVIGABLE}, "kind of river"))
        case FeatureKind.LANDMARK | FeatureKind.REFUGE:
            return Feature(kind, clean_name(detail))
        case _:
            raise Refusal(f"A {kind.label} takes nothing after a colon. Leave out {quoted(detail)}.")


def feature_text(realm: Realm, feature: Feature) -> str:
    name = feature.kind.label.lower()
    match feature.kind:
        case FeatureKind.UNIQUE:
            return feature.detail
        case FeatureKind.RUINS | FeatureKind.STRUCTURE:
            structure = realm.rules.structures.get(feature.detail)
            return f"{name} ({structure.name if structure else feature.detail})"
        case FeatureKind.RESOURCE | FeatureKind.RIVER:
            return f"{feature.detail} {name}".strip()
        case _:
            return f"{name} ({feature.detail})" if feature.detail else name


def terrain_text(tile: Hex) -> str:
    return "/".join(tile.terrains)


def hex_hint(realm: Realm, hex_id: str) -> str:
    """`forest · landmark`."""
    tile = realm.hexes[hex_id]
    return SEPARATOR.join(_land_texts(realm, tile)) if tile.features else terrain_text(tile)


def hex_hints(realm: Realm, hex_id: str) -> list[str]:
    """Every hint that a suggestion may show after this hex's number."""
    tile = realm.hexes[hex_id]
    names = [place.name for place in (realm.settlements.get(hex_id), tile) if place and place.name]
    return [*names, *_land_texts(realm, tile)]


def _land_texts(realm: Realm, tile: Hex) -> list[str]:
    return [terrain_text(tile), *(feature_text(realm, feature) for feature in tile.features)]


def with_feature(features: Iterable[Feature], new: Feature) -> tuple[Feature, ...]:
    """A hex has one river, which the new one replaces, and no feature twice."""
    kept = [old for old in features if not (old.kind is new.kind and new.kind is FeatureKind.RIVER)]
    return tuple(kept) if any(is_meant(new, old) for old in kept) else (*kept, new)


def is_meant(typed: Feature, feature: Feature) -> bool:
    return typed.kind is feature.kind and typed.detail in ("", feature.detail)


def fills_hex(realm: Realm, feature: Feature) -> bool:
    """Whether it is a major feature under this table's rules."""
    return feature.is_major and (feature.kind is not FeatureKind.LAKE or realm.rules.settings.lakes_fill_hexes)


def shares_hex(realm: Realm, kind: SettlementType) -> bool:
    return kind not in LARGE_TYPES and realm.rules.settlements.small_share_hexes


class RivalMajor(NamedTuple):
    name: str
    can_be_cleared: bool = False


def major_in_the_way(realm: Realm, hex_id: str, new: Feature) -> RivalMajor | None:
    """What already fills the hex's one place for a major feature, or None if the new feature fits."""
    tile, settlement = realm.hexes[hex_id], realm.settlements.get(hex_id)
    if not fills_hex(realm, new):
        return None
    if (
        settlement
        and (settlement.freehold or not shares_hex(realm, settlement.type))
        and new.kind is not FeatureKind.LAKE
    ):
        return RivalMajor(f"the {'freehold' if settlement.freehold else settlement.type} of {settlement.name}")
    if tile.is_water and new.kind is not FeatureKind.LAKE:
        return RivalMajor("open water")
    rivals = (old for old in tile.features if fills_hex(realm, old) and not is_meant(new, old))
    return next((RivalMajor(feature_text(realm, old), old.kind is not FeatureKind.LAKE) for old in rivals), None)
