"""Finds the entries that a campaign is using, and that new house rules would remove or change unsafely."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.base.wording import listed
from rules.book import Rulebook
from rules.core.realm import Realm
from rules.derived.settlement_figures import infrastructure
from rules.house.differences import SINGULAR
from rules.house.key_paths import structs_in
from rules.model.armies import Forces
from rules.model.scenes import Absorption, OfEvent, Scene, SecondDig
from rules.settlements.absorbed_features import BUILDING_FEATURES

# The saved state of an entry in play relies on these fields, so they can't change.
_FIXED_IN_PLAY = {
    "structures": ("lots", "border"),
    "events": ("place", "subject", "approach"),
    "feats": ("pick",),
    "gear": ("slot",),
}


class InPlay(NamedTuple):
    catalogue: str
    key: str
    how: str  # "stands in Oakhold"
    may_change: bool = False  # the entry only has to exist: its fields may change


def in_play_mistakes(realm: Realm, after: Rulebook) -> list[str]:
    """A mistake for each entry in play that the `after` rules lack, or in which they change a fixed field."""
    found: dict[tuple[str, str], list[str]] = {}
    for catalogue, key, how, may_change in _in_play(realm):
        old, new = getattr(realm.rules, catalogue).get(key), getattr(after, catalogue).get(key)
        fields = () if may_change or not (old and new) else _FIXED_IN_PLAY.get(catalogue, ())
        moved = [field for field in fields if getattr(old, field) != getattr(new, field)]
        if old and (moved or not new):
            need = f"its {listed(moved)} can't change" if moved else "it can't be left out"
            found.setdefault((f"{catalogue}.{key}: the {SINGULAR[catalogue]} {old.name}", need), []).append(how)
    return [f"{what} {listed(dict.fromkeys(hows), most=4)}, so {need}." for (what, need), hows in found.items()]


def _in_play(realm: Realm) -> Iterator[InPlay]:
    for hex_id, tile in realm.hexes.items():
        for feature in (*tile.features, *tile.secret):
            if feature.kind in BUILDING_FEATURES:
                yield InPlay("structures", feature.detail, f"is a feature of {hex_id}", may_change=True)
    for place in realm.settlements.values():
        built = [building.structure for building in place.buildings] + [paid.structure for paid in place.prepaid]
        built += [project.structure for project in place.projects]
        for key in (*built, *infrastructure(place), *place.ruined_infrastructure):
            yield InPlay("structures", key, f"is in {place.name}")
    yield from _of_the_armies(realm.campaign.forces)
    if realm.founded:
        yield from _of_the_kingdom(realm)


def _of_the_armies(forces: Forces) -> Iterator[InPlay]:
    yield from (InPlay("gear", key, "is among the spoils") for key in forces.spoils)
    for army in (*forces.armies.values(), *forces.for_hire.values()):
        born_with = army.profile.innate + army.profile.senses if army.profile else ()
        yield from (InPlay("tactics", key, f"is known to {army.name}") for key in (*born_with, *army.tactics))
        yield from (InPlay("gear", held.gear, f"is held by {army.name}") for held in army.gear.values())
        if army.garrison:
            yield InPlay("fortifications", army.garrison.fortification, f"shelters {army.name}")


def _of_the_kingdom(realm: Realm) -> Iterator[InPlay]:
    kingdom, events = realm.kingdom, realm.kingdom.events
    origins = {"charters": kingdom.charter, "heartlands": kingdom.heartland, "governments": kingdom.government}
    yield from (InPlay(catalogue, key, "is the kingdom's") for catalogue, key in origins.items())
    yield from (InPlay("feats", taken.feat, "is on the kingdom's sheet") for taken in kingdom.progress.feats)
    yield from (InPlay("events", running.event, "is under way") for running in events.running)
    yield from (InPlay("events", queued.event, "is queued") for queued in events.queued)
    yield from (InPlay("events", key, "is planned", may_change=True) for key in events.plans)
    yield from (InPlay("events", one.event, "is prepared", may_change=True) for one in events.prepared if one.event)
    for attempt in (*kingdom.turn.attempts, *kingdom.turn.previous):
        yield InPlay("activities", attempt.activity, "was taken this turn or last")
    yield from (InPlay("activities", lock.activity, "is barred for now") for lock in kingdom.locks)
    for _, scene in structs_in([realm.campaign.decisions, kingdom.delayed]):
        if isinstance(scene, Scene):
            waiting = "has a choice or an effect still to come"
            yield InPlay("activities", scene.activity, waiting)
            if isinstance(scene.about, OfEvent | SecondDig):
                yield InPlay("events", scene.about.kind, waiting)
            structures = scene.about.kinds if isinstance(scene.about, Absorption) else (scene.choice,)
            yield from (InPlay("structures", key, waiting) for key in structures)
