"""The events that are under way, and what earlier ones have left behind."""

from rules.base.terms import Degree, Skill
from rules.base.wording import with_aside
from rules.book.entry import Outcomes
from rules.book.events import Event
from rules.core.realm import Realm
from rules.core.secrets import event_for_players
from rules.model.effects import AskGM, Effects
from rules.model.events import Aftermath, RunningEvent, Story

STORY = "story"
PLAGUE, SQUATTERS = "plague", "squatters"


def entry_of(realm: Realm, running: RunningEvent) -> Event:
    """An event can outlive the house rule that defined it. Its results are then the GM's to judge."""
    known = None if running.story else realm.rules.events.get(running.event)
    return known or story_entry(running.story or Story(running.event, Skill.POLITICS))


def story_entry(story: Story) -> Event:
    outcomes = {degree.name.lower(): _story_effects(story, degree) for degree in Degree}
    return Event(
        key=STORY,
        name=story.name,
        summary=story.text,
        modifier=story.modifier,
        traits=("continuous",) if story.continuous else (),
        skill=story.skill,
        outcomes=Outcomes(**outcomes),
        ends_on=("critical_success", "success"),
    )


def _story_effects(story: Story, degree: Degree) -> Effects:
    if not story.outcomes:
        return (AskGM("say what comes of it, and apply that"),)
    outcome = story.outcomes[degree]
    return (AskGM(f"apply what you wrote: {outcome.typed}"),) if outcome.is_unread else outcome.effects


def running_event(realm: Realm, event_id: str) -> RunningEvent | None:
    return next((running for running in realm.kingdom.events.running if running.id == event_id), None)


def running_of_kind(realm: Realm, key: str) -> list[RunningEvent]:
    return [running for running in realm.kingdom.events.running if running.event == key] if realm.founded else []


def event_title(realm: Realm, running: RunningEvent, *, for_gm: bool = False) -> str:
    """`Squatters in Oakhold (lot E2)`."""
    shown = running if for_gm else event_for_players(running)
    title = entry_of(realm, shown).name
    if shown.hex:
        settlement = realm.settlements.get(shown.hex)
        title += f" in {settlement.name if settlement else realm.place(shown.hex)}"
    return with_aside(title, shown.about) if shown.about else title


def aftermath_of(realm: Realm, kind: str, turn: int, hex_id: str = "") -> list[Aftermath]:
    aftermath = realm.kingdom.events.aftermath if realm.founded else []
    return [left for left in aftermath if (left.kind, left.turn, left.hex) == (kind, turn, hex_id)]
