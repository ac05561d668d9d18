"""The GM's prepared events arrive: in their set turns, or by their own tracks. Until then, every note is secret."""

from msgspec.structs import replace

from rules.base.dice import Roll
from rules.base.limits import MAX_SPREADING_EVENTS
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.story_events import copies_under_way, is_due, prepared_entry, track_dc
from rules.events.arrival import allowed_places, begin_event, can_happen, is_free, pick_place, suits, why_not
from rules.model.events import PreparedEvent, RunningEvent


def begin_events_set_for_the_turn(game: Game) -> None:
    for prepared in list(game.kingdom.events.prepared):
        if not is_due(prepared, game.turn):
            continue
        if why := hindrance(game, prepared):
            game.note(f"{prepared.name} waits for a later Event phase", why, secret=True)
        else:
            begin_prepared(game, prepared)


def roll_event_tracks(game: Game) -> None:
    everything = game.kingdom.events.prepared
    for at, prepared in enumerate(everything):
        if not prepared.track or prepared.turn is None or prepared.turn > game.turn:
            continue
        roll = Roll("d20", game.dice.secret_die(20), track_dc(prepared.track, prepared.misses))
        everything[at] = replace(prepared, misses=0 if roll.passed else prepared.misses + 1)
        why = hindrance(game, prepared) if roll.passed else ""
        result = f"can't come, as {why}" if why else "comes" if roll.passed else "doesn't come"
        game.note(f"{prepared.name} {result}", roll.after("its own track"), secret=True)
        if roll.passed and not why:
            begin_prepared(game, everything[at])


def hindrance(realm: Realm, prepared: PreparedEvent) -> str:
    """Why it can't happen now, if it can't."""
    event, hex_id = prepared_entry(realm, prepared), prepared.hex
    if len(realm.kingdom.events.running) >= MAX_SPREADING_EVENTS:
        return f"{MAX_SPREADING_EVENTS} events are under way, which is the most"
    if prepared.story:
        if event.continuous and copies_under_way(realm, prepared):
            return "it is still under way"
        return f"the kingdom doesn't hold {realm.place(hex_id)}" if hex_id and not realm.holds(hex_id) else ""
    if not (hex_id and event.place):
        return "" if can_happen(realm, event) else why_not(realm, event)
    fits = hex_id in allowed_places(realm, event) and is_free(realm, event, hex_id) and suits(realm, event, hex_id)
    return "" if fits else f"{realm.place(hex_id)} is no place for it now"


def begin_prepared(game: Game, prepared: PreparedEvent, *, owes_xp: bool = True) -> RunningEvent:
    """Call this only for one with no `hindrance`."""
    everything, event = game.kingdom.events.prepared, prepared_entry(game, prepared)
    at = next(at for at, one in enumerate(everything) if one.name == prepared.name)
    everything[at] = replace(everything[at], came_in=game.turn)
    hex_id = prepared.hex if prepared.story else event.place and (prepared.hex or pick_place(game, event))
    return begin_event(game, event, hex_id, story=prepared.story, owes_xp=owes_xp)
