"""Features that the kingdom's work, or an event, puts on the map and takes off it."""

from collections.abc import Set

from rules.base.terms import Commodity, Terrain
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.hex_text import places
from rules.derived.influence import influenced_hexes
from rules.derived.terrain_features import feature_text, major_in_the_way, with_feature
from rules.engine.milestones import record_deed
from rules.engine.tracks import change_xp
from rules.model.hexes import PRODUCERS, Feature, FeatureKind, Hex

PRODUCE = {
    FeatureKind.FARMLAND: Commodity.FOOD,
    FeatureKind.LUMBER_CAMP: Commodity.LUMBER,
    FeatureKind.MINE: Commodity.ORE,
    FeatureKind.QUARRY: Commodity.STONE,
}
GROUND = {
    FeatureKind.FARMLAND: (Terrain.PLAINS, Terrain.HILLS),
    FeatureKind.LUMBER_CAMP: (Terrain.FOREST,),
    FeatureKind.MINE: (Terrain.HILLS, Terrain.MOUNTAINS),
    FeatureKind.QUARRY: (Terrain.HILLS, Terrain.MOUNTAINS),
}
FARMLAND_RELIEF = "lowers Consumption by 1 while within influence"
_ROUTES = (FeatureKind.ROAD, FeatureKind.RIVER, FeatureKind.LAKE)


def is_on_resource(tile: Hex, kind: FeatureKind) -> bool:
    resource = FeatureKind.RESOURCE
    return tile.has(resource) and any(it.kind is resource and it.detail == PRODUCE[kind] for it in tile.features)


def suits(tile: Hex, kind: FeatureKind) -> bool:
    """Farmland goes by the main terrain; a Work Site by any terrain in the hex, or by a Resource of its kind."""
    if kind is FeatureKind.FARMLAND:
        return tile.terrains[0] in GROUND[kind]
    return any(terrain in GROUND[kind] for terrain in tile.terrains) or is_on_resource(tile, kind)


def yield_of(tile: Hex, producer: Feature, turn: int) -> int:
    """A Resource and a critical success each double the yield. In Pathfinder, two doublings make a tripling."""
    return 1 + is_on_resource(tile, producer.kind) + (0 < turn <= producer.doubled_through)


def major_obstacle(realm: Realm, hex_id: str, kind: FeatureKind) -> str:
    """Why the hex has no room for this major feature, or ""."""
    tile, place, name = realm.hexes[hex_id], realm.place(hex_id), kind.label.lower()
    if tile.has(kind):
        return f"{place} already has its {name}. Pick another hex."
    rival = major_in_the_way(realm, hex_id, Feature(kind))
    if not rival:
        return ""
    fix = (
        "Remove that first with `/hex clear`" if rival.can_be_cleared else "That can't be cleared, so pick another hex"
    )
    return f"A hex holds one major feature, and {place} has one: {rival.name}. {fix}."


def possible_producers(realm: Realm, hex_id: str) -> list[FeatureKind]:
    """The kinds of Farmland and Work Site that the hex has the terrain and the room for, claimed or not."""
    return [kind for kind in PRODUCE if suits(realm.hexes[hex_id], kind) and not major_obstacle(realm, hex_id, kind)]


def producing_hexes(realm: Realm, kinds: Set[FeatureKind] = PRODUCERS) -> list[str]:
    hexes = realm.hexes
    return [hex_id for hex_id in realm.kingdom.claimed if any(f.kind in kinds for f in hexes[hex_id].features)]


def add_improvement(game: Game, hex_id: str, feature: Feature, why: str) -> None:
    influenced = influenced_hexes(game) if feature.kind in _ROUTES else None
    xp = _repeat_xp(game, hex_id, feature.kind)
    game.edit_hex(hex_id, features=with_feature(game.hexes[hex_id].features, feature))
    if feature.kind in PRODUCE:
        why += f"; {yield_text(game, game.hexes[hex_id], feature, game.turn + 1)}"
    game.note(f"{feature.kind.label} in {game.place(hex_id)}", why, hexes=[hex_id])
    record_deed(game, feature.kind)
    if xp:
        change_xp(game, xp, f"another {feature.kind.label}")
    game.report.focus = list(dict.fromkeys([*game.report.focus, hex_id]))
    if influenced is not None and (gained := influenced_hexes(game) - influenced):
        game.note("Influence spreads", f"to {places(game, gained)}")


def _repeat_xp(realm: Realm, hex_id: str, kind: FeatureKind) -> int:
    """The XP for an improvement about to be made. The first of its kind earns none, nor one that is made again."""
    settings, kingdom = realm.rules.settings, realm.kingdom
    xp = settings.improvement_xp if kind in PRODUCERS else settings.road_xp if kind is FeatureKind.ROAD else 0
    if not xp or kind in kingdom.removed.get(hex_id, ()):
        return 0
    firsts = [key for key, milestone in realm.rules.milestones.items() if milestone.deed == kind]
    is_later = firsts[0] in kingdom.progress.milestones if firsts else producing_hexes(realm, {kind})
    return xp if is_later else 0


def remove_improvement(game: Game, hex_id: str, feature: Feature, why: str) -> None:
    influenced = influenced_hexes(game) if feature.kind in _ROUTES else None
    takes_refuge = feature.kind is FeatureKind.FORT
    kept = (it for it in game.hexes[hex_id].features if it != feature and not (takes_refuge and it.of_fort))
    game.edit_hex(hex_id, features=tuple(kept))
    game.note(f"{game.place(hex_id)} loses its {feature_text(game, feature)}", why, hexes=[hex_id])
    if influenced is not None and (lost := influenced - influenced_hexes(game)):
        game.note("Influence shrinks", f"it no longer reaches {places(game, lost)}")


def destroy_producer(game: Game, hex_id: str, why: str) -> None:
    """Removes the hex's Farmland or Work Site."""
    for feature in game.hexes[hex_id].features:
        if feature.kind in PRODUCERS:
            remove_improvement(game, hex_id, feature, why)


def has_yield(realm: Realm, kind: FeatureKind) -> bool:
    """False only for Farmland, under rules where it lowers Consumption instead of yielding Food."""
    return kind is not FeatureKind.FARMLAND or realm.rules.settings.farmland == "food"


def yield_text(realm: Realm, tile: Hex, producer: Feature, turn: int) -> str:
    """`2 Ore each Upkeep, doubled by the Resource`, as of the given turn's Upkeep."""
    if not has_yield(realm, producer.kind):
        return FARMLAND_RELIEF
    usual, coming = yield_of(tile, Feature(producer.kind), turn), yield_of(tile, producer, turn)
    text = f"{usual} {PRODUCE[producer.kind].label} each Upkeep"
    if is_on_resource(tile, producer.kind):
        text += ", doubled by the Resource"
    return f"{text}, and {coming} in turn {turn}" if coming > usual else text
