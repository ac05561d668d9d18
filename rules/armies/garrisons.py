"""Where an army can garrison, and the fortifications that shelter it there."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from rules.armies.changes import end_garrison, note_army
from rules.book.armies import Fortification
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.army_lookup import all_armies, armies_in
from rules.derived.blocks_and_lots import borders, grid_prefix
from rules.derived.settlement_figures import working_buildings
from rules.model.armies import TRENCH, Army, Garrison, GarrisonPlace
from rules.model.hexes import WORK_SITES, FeatureKind
from rules.model.settlements import Site


class Shelter(NamedTuple):
    """One fortification in a hex. A fort, a lone building and a Trench have no `site`."""

    kind: Fortification
    site: Site | None = None

    @property
    def label(self) -> str:
        if self.site and self.site.side:
            grid = f" of grid {grid_prefix(self.site.grid)}" if self.site.grid else ""
            return f"{self.kind.name} on the {self.site.side}{grid}"
        return f"{self.kind.name} on {self.site.lots[0]}" if self.site and self.site.lots else self.kind.name

    def holds(self, garrison: Garrison) -> bool:
        return (garrison.fortification, garrison.site) == (self.kind.key, self.site)


def places_in(realm: Realm, hex_id: str) -> list[GarrisonPlace]:
    """The places in the hex that allow a garrison."""
    if not (tile := realm.hexes.get(hex_id)):
        return []
    found: dict[GarrisonPlace, bool] = {
        "settlement": hex_id in realm.settlements,
        "building": any(_lone_strongholds(realm, hex_id)),
        "fort": tile.has(FeatureKind.FORT),
        "refuge": tile.has(FeatureKind.REFUGE),
        "work-site": any(map(tile.has, WORK_SITES)),
    }
    return [place for place, is_there in found.items() if is_there]


def shelters_in(realm: Realm, hex_id: str) -> list[Shelter]:
    """The hex's working fortifications, strongest first. A Trench, which any garrison can dig, comes last."""
    kinds = realm.rules.fortifications
    found = [Shelter(kind) for kind in _lone_strongholds(realm, hex_id)]
    if hex_id in realm.hexes and realm.hexes[hex_id].has(FeatureKind.FORT):
        found += [Shelter(kind) for kind in kinds.values() if kind.fort][:1]
    if settlement := realm.settlements.get(hex_id):
        built = [(it.structure, Site(it.lots)) for it in working_buildings(settlement)]
        built += [(it.wall, Site(grid=it.grid, side=it.side)) for it in borders(settlement) if it.wall]
        found += [Shelter(kind, site) for key, site in built for kind in kinds.values() if key in kind.structures]
    return [*sorted(found, key=lambda it: (-it.kind.ac, -it.kind.hp)), Shelter(kinds[TRENCH])]


def room_in(realm: Realm, shelter: Shelter, army: Army) -> int:
    """The places that other armies leave free. Each Trench is one army's own."""
    if shelter.kind.key == TRENCH:
        return 1
    others = (it.garrison for it in all_armies(realm) if it.hex == army.hex and it.key != army.key)
    return shelter.kind.armies - sum(shelter.holds(garrison) for garrison in others if garrison)


def is_shut_out(realm: Realm, army: Army) -> bool:
    """Whether the other side holds its hex's defences. A settlement's owner does, and elsewhere any garrison."""
    if (settlement := realm.settlements.get(army.hex)) and not settlement.freehold:
        return army.enemy
    foes = (it for it in armies_in(realm, army.hex, enemy=not army.enemy) if it.garrison and not it.defeated)
    return not army.garrison and any(foes)


def open_shelters(realm: Realm, army: Army) -> list[Shelter]:
    return [shelter for shelter in _shelters_for(realm, army) if room_in(realm, shelter, army) > 0]


def shelter_of(realm: Realm, garrison: Garrison) -> Shelter:
    return Shelter(realm.rules.fortifications[garrison.fortification], garrison.site)


def check_garrison(game: Game, army: Army) -> None:
    """A garrison ends with its place. One that loses only its fortification moves to the best that is left."""
    garrison = army.garrison
    if not garrison:
        return
    places = places_in(game, army.hex)
    if garrison.place not in places and not (army.enemy and garrison.fortification == TRENCH):
        end_garrison(game, army, "the place where it was garrisoned is gone")
    elif not any(shelter.holds(garrison) for shelter in _shelters_for(game, army)):
        shelter = open_shelters(game, army)[0]
        army.garrison = replace(garrison, fortification=shelter.kind.key, site=shelter.site)
        note_army(game, army, f"moves to a {shelter.label}", "it has lost its fortification")


def _shelters_for(realm: Realm, army: Army) -> list[Shelter]:
    return [Shelter(realm.rules.fortifications[TRENCH])] if is_shut_out(realm, army) else shelters_in(realm, army.hex)


def _lone_strongholds(realm: Realm, hex_id: str) -> Iterator[Fortification]:
    """Intact buildings that stand in the hex outside any settlement."""
    for feature in realm.hexes[hex_id].features if hex_id in realm.hexes else ():
        if feature.kind is FeatureKind.STRUCTURE:
            yield from (kind for kind in realm.rules.fortifications.values() if feature.detail in kind.structures)
