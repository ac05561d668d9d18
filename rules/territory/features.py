"""Terrain and features as people type and read them."""

import re
from collections.abc import Iterable

from rules.book.entry import look_up
from rules.model.hexes import UNNAVIGABLE, Feature, FeatureKind, Hex
from rules.naming import clean_name, folded, match, match_term
from rules.realm import Realm
from rules.refusal import Refusal
from rules.terms import Commodity, SettlementType, Terrain
from rules.wording import quoted

MAX_FEATURES = 12
RESOURCES = (Commodity.LUMBER, Commodity.ORE, Commodity.STONE)
LARGE_TYPES = (SettlementType.CITY, SettlementType.METROPOLIS)
_TYPED_KINDS = {kind: kind.label for kind in FeatureKind if kind is not FeatureKind.UNIQUE}
_OTHER_SPELLINGS = {
    "ford": "bridge",
    "farm": "farmland",
    "roads": "road",
    "ore": "resource:ore",
    "stone": "resource:stone",
    "unnavigableriver": "river:unnavigable",
    "riverunnavigable": "river:unnavigable",
    **{typed: f"resource:{kind}" for kind in RESOURCES for typed in (f"{kind}resource", f"resource{kind}")},
}


def read_terrains(typed: str) -> tuple[Terrain, ...]:
    """`hills`, or mixed terrain with the main one first: `hills/forest`."""
    words = [word for word in re.split(r"[\s,;/+&]+", typed) if word and word.casefold() != "and"]
    if not words:
        raise Refusal("The terrain is empty. Choose plains, hills, forest, swamp, mountains or water.")
    return tuple(dict.fromkeys(match_term(word, Terrain) for word in words))


def split_features(typed: str) -> list[str]:
    parts = [part.strip() for part in re.split(r"[,;\n]", typed) if part.strip()]
    if len(parts) > MAX_FEATURES:
        raise Refusal(f"That lists {len(parts)} features, and a hex holds at most {MAX_FEATURES}.")
    return parts


def read_feature(realm: Realm, typed: str, *, complete: bool = True) -> Feature:
    """`landmark`, `resource:ore`, `ruins:temple`. One that is being removed need not be `complete`."""
    name, _, detail = _OTHER_SPELLINGS.get(folded(typed), typed).partition(":")
    kind, detail = match(name.strip(), _TYPED_KINDS, "feature"), detail.strip()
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
    return " · ".join([terrain_text(tile), *(feature_text(realm, feature) for feature in tile.features)])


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


def major_in_the_way(realm: Realm, hex_id: str, new: Feature) -> str:
    """What already fills the hex's one place for a major feature, or "" if this feature fits."""
    tile, settlement = realm.hexes[hex_id], realm.settlements.get(hex_id)
    if not fills_hex(realm, new):
        return ""
    if (
        settlement
        and (settlement.freehold or not shares_hex(realm, settlement.type))
        and new.kind is not FeatureKind.LAKE
    ):
        return f"the {'freehold' if settlement.freehold else settlement.type} of {settlement.name}"
    if tile.is_water and new.kind is not FeatureKind.LAKE:
        return "open water"
    rivals = (old for old in tile.features if fills_hex(realm, old) and not is_meant(new, old))
    return next((feature_text(realm, old) for old in rivals), "")
