"""Events that end with no check, because of how the kingdom now stands."""

from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.known_groups import known_groups
from rules.derived.overcrowding import residential_lots
from rules.derived.running_events import entry_of, event_title
from rules.events.places import PLACES
from rules.events.subjects import count_standing
from rules.events.under_way import end_event, forget_event, scene_of
from rules.model.event_subjects import Demand, LocalLot
from rules.model.events import RunningEvent


def end_settled_events(game: Game) -> None:
    for running in list(game.kingdom.events.running):
        if not _still_concerns_us(game, running):
            game.note(
                f"{event_title(game, running)} {entry_of(game, running).verb('ends')}",
                "it is no longer the kingdom's concern",
            )
            forget_event(game, running)
        elif why := _remedy(game, running):
            end_event(game, running, why)


def _still_concerns_us(realm: Realm, running: RunningEvent) -> bool:
    event, scene = entry_of(realm, running), scene_of(realm, running)
    if scene.group:
        return scene.group in known_groups(realm)
    if "settlement" in event.traits:
        return {place.hex for place in realm.own_settlements()}.issuperset(scene.hexes)
    abroad = bool(event.place) and PLACES[event.place].abroad
    return all(hex_id in realm.hexes and realm.holds(hex_id) != abroad for hex_id in scene.hexes)


def _remedy(realm: Realm, running: RunningEvent) -> str:
    match running.subject:
        case LocalLot(lot) if entry_of(realm, running).subject == "empty-lot":
            if lot in residential_lots(realm, realm.settlements[running.hex]):
                return "they have homes there now"
        case Demand(job, structure, wanted):
            spare = count_standing(realm.settlements[running.hex], structure) - wanted
            if spare >= 0 if job == "build" else spare <= 0:
                return "the demand is met"
    return ""
