"""The GM starts, swaps, plans, invents and ends events."""

from rules.base.limits import MAX_GM_EVENTS, MAX_PLANNED_EVENTS
from rules.base.name_matching import MAX_TEXT, clean_name, folded, match, match_term, means_nothing
from rules.base.refusal import Refusal
from rules.base.terms import Skill
from rules.base.wording import listed
from rules.book.entry import look_up
from rules.book.events import Event
from rules.core.action import Action
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.hex_lookup import find_hex
from rules.derived.running_events import event_title, story_entry
from rules.derived.story_events import prepared_entry
from rules.events.arrival import (
    allowed_places,
    begin_event,
    can_happen,
    has_structures,
    is_free,
    needs_text,
    pick_place,
    subject_options,
    suits,
    why_not,
)
from rules.events.event_phase import draw_playable
from rules.events.places import PLACES
from rules.events.prepared_events import begin_prepared, hindrance
from rules.events.resolution import ask_to_resolve
from rules.events.subjects import Candidate
from rules.events.under_way import end_event, find_running, forget_event
from rules.gm.prepared_events import prepared_named, require_sound_story
from rules.model.events import PreparedEvent, RunningEvent, Story


class StartEvent(Action, frozen=True, stored_as="StartEvent"):
    """With no name, the event is drawn from the table. The dice also pick a place or subject that is left out.

    A name of the GM's own starts the event that they prepared under it.
    """

    name: str = ""
    place: str = ""
    about: str = ""
    instead_of: str = ""

    def apply(self, game: Game) -> None:
        if (self.place or self.about) and not self.name:
            raise Refusal("A place or a subject needs an event to go with it. Give its name too.")
        swapped = _make_room(game, self.instead_of)
        if prepared := _prepared_meant(game, self.name):
            self._begin_prepared(game, prepared, owes_xp=not swapped or swapped.owes_xp)
            return
        if self.name:
            event = look_up(self.name, game.rules.events, "event")
        else:
            event = draw_playable(game, but=swapped.event if swapped else "")
        hex_id = self._place(game, event)
        subject = self._subject(game, event, hex_id)
        game.report.title = f"An event: {event.name}"
        ask_to_resolve(game, begin_event(game, event, hex_id, subject, owes_xp=not swapped or swapped.owes_xp))

    def _begin_prepared(self, game: Game, prepared: PreparedEvent, *, owes_xp: bool) -> None:
        if self.place or self.about:
            raise Refusal(f"{prepared.name} starts as you prepared it. To move it, use `/gm table story`.")
        if why := hindrance(game, prepared):
            raise Refusal(f"{prepared.name} can't happen: {why}. Change it with `/gm table story`, or wait.")
        game.report.title = f"An event: {prepared_entry(game, prepared).name}"
        ask_to_resolve(game, begin_prepared(game, prepared, owes_xp=owes_xp))

    def _place(self, game: Game, event: Event) -> str:
        if self.place and not event.place:
            raise Refusal(f"The {event.name} event concerns the whole kingdom, so it has no place. Leave that out.")
        if not self.place and event.place:
            if not can_happen(game, event):
                way = "Give it a place yourself" if PLACES[event.place].any_claimed_hex else "Pick another"
                raise Refusal(f"{event.name} can't happen: {why_not(game, event)}. {way}.")
            return pick_place(game, event)
        hex_id = self.place and find_hex(game, self.place)
        if hex_id and hex_id not in allowed_places(game, event):
            raise Refusal(f"{event.name} can't happen in {game.place(hex_id)}. Pick a place from the list.")
        if not is_free(game, event, hex_id):
            raise Refusal(
                f"{event.named_with('is', 'are')} already under way{' there' if hex_id else ''}. End it first."
            )
        return hex_id

    def _subject(self, game: Game, event: Event, hex_id: str) -> Candidate | None:
        options = {it.option.key: it for it in subject_options(game, event, hex_id)}
        if self.about and not event.subject:
            raise Refusal(f"The {event.name} event isn't about anyone or anything in particular. Leave that out.")
        if not (has_structures(game, event, hex_id) and options if self.about else suits(game, event, hex_id)):
            way = "Say who it is about" if options and not self.about and not event.needs else "Pick another"
            raise Refusal(f"{event.name} can't happen: it needs {needs_text(game, event)}. {way}.")
        if not self.about:
            return None
        return options[match(self.about, {key: it.about for key, it in options.items()}, "subject")]


class InventEvent(Action, frozen=True, stored_as="InventEvent"):
    name: str
    skill: str
    text: str = ""
    modifier: int = 0
    xp: int | None = None
    continuous: bool = False
    place: str = ""
    instead_of: str = ""

    def apply(self, game: Game) -> None:
        name, skill = clean_name(self.name), match_term(self.skill, Skill)
        text = self.text and clean_name(self.text, "text", MAX_TEXT)
        if prepared_named(game, name):
            raise Refusal(
                f"You have prepared an event called {name}. Leave out the skill to start it, or rename this one."
            )
        story = Story(name, skill, text, self.modifier, self.xp, self.continuous)
        require_sound_story(story)
        hex_id = self.place and find_hex(game, self.place)
        if hex_id and not game.holds(hex_id):
            raise Refusal(f"The kingdom doesn't hold {game.place(hex_id)}. Pick a claimed hex, or leave the place out.")
        _make_room(game, self.instead_of)
        game.report.title = f"An event: {name}"
        ask_to_resolve(game, begin_event(game, story_entry(story), hex_id, story=story))


class PlanEvent(Action, frozen=True, stored_as="PlanEvent"):
    """Adds an event to a queue. Each planned event takes the place of one draw from the table."""

    name: str

    def apply(self, game: Game) -> None:
        events = game.kingdom.events
        ahead = listed((game.rules.events[key].name for key in events.plans), "then", MAX_PLANNED_EVENTS)
        game.report.title = "The GM plans ahead"
        if means_nothing(self.name):
            events.plans = []
            game.note("Random events are left to the dice", f"no longer planned: {ahead}" if ahead else "", secret=True)
            return
        event = look_up(self.name, game.rules.events, "event")
        if len(events.plans) >= MAX_PLANNED_EVENTS:
            raise Refusal(f"{MAX_PLANNED_EVENTS} events are planned, which is the most. A plan of - drops them all.")
        events.plans = [*events.plans, event.key]
        what = (
            f"{event.named_with('is', 'are')} planned, after {ahead}"
            if ahead
            else f"The next random event is {event.name}"
        )
        doubt = "" if can_happen(game, event) else f"it waits until it can happen, as {why_not(game, event)}"
        game.note(what, doubt, secret=True)


class EndEvent(Action, frozen=True, stored_as="EndEvent"):
    event: str

    def apply(self, game: Game) -> None:
        game.report.title = "An event ends"
        end_event(game, find_running(game, self.event, for_gm=True), "the GM's ruling")


def own_named_events(realm: Realm) -> list[PreparedEvent]:
    """The prepared events that go by a name of the GM's own, and not by that of their entry in the rules."""
    prepared = realm.kingdom.events.prepared
    return [one for one in prepared if one.story or folded(one.name) != folded(prepared_entry(realm, one).name)]


def _prepared_meant(realm: Realm, typed: str) -> PreparedEvent | None:
    """None if one of the rules' events is meant. Where the two have one name, the GM's wins."""
    own = {folded(one.name): one for one in own_named_events(realm)}
    if folded(typed) in own or not (typed and own) or typed in realm.rules.events:
        return own.get(folded(typed))
    names = {folded(it.name): it.name for it in realm.rules.events.values()} | {key: it.name for key, it in own.items()}
    return own.get(match(typed, names, "event"))


def _make_room(game: Game, instead_of: str) -> RunningEvent | None:
    """Removes and returns the event named by `instead_of`. With none named, it checks the limit on running events."""
    if not instead_of:
        if len(game.kingdom.events.running) >= MAX_GM_EVENTS:
            raise Refusal(f"{MAX_GM_EVENTS} events are under way, which is the most. End one first.")
        return None
    running = find_running(game, instead_of, for_gm=True)
    if running.last is not None:
        raise Refusal(
            f"The kingdom has rolled for {event_title(game, running)} already. End it instead, or use `/gm undo`."
        )
    game.note(f"{event_title(game, running)} won't happen", "the GM swaps it out")
    game.kingdom.turn.events.pop(running.id, None)
    forget_event(game, running)
    return running
