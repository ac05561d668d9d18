"""Events under way: finding one, its scene and level modifier, its XP, and ending it."""

from rules.base.name_matching import Name, match
from rules.base.refusal import Refusal
from rules.book.entry import figure_at
from rules.book.events import Event, Stage
from rules.core.decisions import Option
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.known_groups import is_at_war
from rules.derived.running_events import entry_of, event_title, running_event
from rules.derived.settlement_figures import count_working
from rules.engine.tracks import change_xp
from rules.events.places import CEMETERY
from rules.model.event_subjects import ForeignGroup, RivalSettlement
from rules.model.events import RunningEvent
from rules.model.scenes import OfEvent, Scene


def stage_of(realm: Realm, running: RunningEvent) -> Event | Stage:
    event = entry_of(realm, running)
    return event.second_stage if running.second_stage and event.second_stage else event


def find_running(realm: Realm, typed: str, *, for_gm: bool = False) -> RunningEvent:
    """By its id, by the name of its kind if only one is under way, or by its full title."""
    events = realm.kingdom.events.running
    if not events:
        raise Refusal("No event is under way. The Event phase at the end of each turn may bring one.")
    if running := running_event(realm, typed):
        return running
    titles = {it.id: Name(event_title(realm, it, for_gm=for_gm), entry_of(realm, it).name) for it in events}
    found = match(typed, titles, "ongoing event")
    return next(running for running in events if running.id == found)


def event_option(realm: Realm, running: RunningEvent, *, for_gm: bool = False) -> Option:
    hint = [stage_of(realm, running).skill.label, f"since turn {running.began}"]
    hint += ["whereabouts secret" if running.secret == "place" else "", "pledged" if running.pledge == "kept" else ""]
    return Option(running.id, event_title(realm, running, for_gm=for_gm), " · ".join(filter(None, hint)))


def ongoing_event_lines(realm: Realm) -> list[str]:
    """`Plague in Oakhold · Defense · since turn 3`. The lines hold no secret, even if given the GM's realm."""
    options = (event_option(realm, running) for running in realm.kingdom.events.running)
    return [f"{option.label} · {option.hint}" for option in options]


def scene_of(realm: Realm, running: RunningEvent, source: str = "") -> Scene:
    """Players can see a scene that is saved in a decision. For such a scene, pass `event_for_players(running)`."""
    event, subject = entry_of(realm, running), running.subject
    return Scene(
        source or event_title(realm, running),
        hexes=tuple(filter(None, (running.hex, subject.hex if isinstance(subject, RivalSettlement) else ""))),
        group=subject.group if isinstance(subject, ForeignGroup) else "",
        event=running.id,
        about=OfEvent(event.key, subject),
        count=running.gift or running.care or running.mouths,
    )


def cemeteries(realm: Realm, running: RunningEvent) -> int:
    settlements = (realm.settlements[at] for at in scene_of(realm, running).hexes if at in realm.settlements)
    most = max((count_working(realm, settlement, CEMETERY) for settlement in settlements), default=0)
    return min(most, realm.rules.event_rules.most_cemeteries)


def level_modifier(realm: Realm, running: RunningEvent) -> int:
    event = entry_of(realm, running)
    base = event.war_modifier if event.war_modifier is not None and is_at_war(realm) else event.modifier
    remembered = running.modifier + (realm.kingdom.events.harder.get(event.key, 0) if running.last is None else 0)
    return base + remembered + (cemeteries(realm, running) if event.grows_with_cemeteries else 0)


def earn_event_xp(game: Game, running: RunningEvent) -> None:
    if not running.owes_xp:
        return
    running.owes_xp = False
    table = game.rules.event_rules.xp
    usual = figure_at(table, level_modifier(game, running), min(table.values(), default=0))
    xp = running.story.xp if running.story and running.story.xp is not None else usual
    if xp:
        change_xp(game, xp, f"facing {entry_of(game, running).name}")


def end_event(game: Game, running: RunningEvent, why: str = "") -> None:
    earn_event_xp(game, running)
    game.note(f"{event_title(game, running)} {entry_of(game, running).verb('ends')}", why)
    forget_event(game, running)


def forget_event(game: Game, running: RunningEvent) -> None:
    """Removes the event without XP, along with the modifiers and lock-outs that applied only to it."""
    kingdom, tag = game.kingdom, f"event:{running.id}"
    kingdom.events.running.remove(running)
    kingdom.modifiers = [held for held in kingdom.modifiers if not any(tag in way.split() for way in held.to)]
    kingdom.locks = [lock for lock in kingdom.locks if lock.only != running.id]
