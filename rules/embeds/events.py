"""An event's page in the rule look-up, and the GM's list of events."""

from rules.base.wording import counted, listed, signed
from rules.book.events import Event, Stage
from rules.book.secret_house_rules import STAND_IN_KEY
from rules.core.realm import Realm
from rules.derived.settlement_figures import structure_of
from rules.embeds.activity import outcome_blocks
from rules.embeds.markdown import bold, fact_lines, plain
from rules.embeds.pages import Block, Pages, paginate
from rules.embeds.prepared_events import prepared_lines
from rules.engine.effect_text import describe_effects
from rules.engine.held_modifiers import degrees_text
from rules.events.approaches import APPROACHES
from rules.events.event_phase import event_chance
from rules.events.places import PLACES
from rules.events.subjects import SUBJECTS
from rules.events.under_way import event_option
from rules.model.modifiers import ModifierType


def event_pages(realm: Realm, key: str) -> Pages:
    event = realm.rules.events[key]
    if key == STAND_IN_KEY:
        return paginate(event.name, [Block("", [plain(event.summary)])], footer="Event")
    place = PLACES[event.place].text if event.place else ""
    subject = SUBJECTS[event.subject].text if event.subject else ""
    facts = {
        "DC": _dc(realm, event),
        "Leader": f"{event.leader.label}, who gives a circumstance bonus" if event.leader else "",
        "Where": f"{place}, in secret" if event.secret == "place" else place,
        "About": f"{subject}, in secret" if event.secret == "subject" else subject,
        "Needs": listed((structure_of(realm, need).name for need in event.needs), "or"),
        "On arrival": describe_effects(realm, event.on_arrival) if event.on_arrival else "",
        "Before the roll": APPROACHES[event.approach].text if event.approach else "",
    }
    blocks = [Block("", [plain(event.summary), *fact_lines(facts), *_stage_lines(event, event)])]
    blocks += outcome_blocks(realm, event.outcomes)
    if second := event.second_stage:
        blocks += [Block("Second stage", _stage_lines(event, second)), *outcome_blocks(realm, second.outcomes)]
    afterwards = describe_effects(realm, event.afterwards) if event.afterwards else ""
    blocks.append(
        Block("Also", [*fact_lines({"After each check": afterwards}), *filter(None, [plain(event.also_ends)])])
    )
    footer = " · ".join(filter(None, ["Event", ", ".join(event.traits), _faces(event)]))
    return paginate(event.name, blocks, footer=footer)


def gm_event_pages(realm: Realm) -> Pages:
    events, known = realm.kingdom.events, realm.rules.events
    options = [event_option(realm, running, for_gm=True) for running in events.running]
    queued = [plain(known[waiting.event].name) for waiting in events.queued if waiting.event in known]
    plan = ", then ".join(known[key].name for key in events.plans if key in known)
    blocks = [
        Block("Under way", [f"{bold(option.label)} · {plain(option.hint)}" for option in options] or ["None"]),
        Block("Queued", queued),
        Block("Prepared", prepared_lines(realm) or ["None. `/gm table story` prepares one."]),
        Block("The next random event", fact_lines({"Chance": f"{event_chance(realm):.0%}", "Planned": plan})),
    ]
    return paginate("Events, with their secrets", blocks)


def _stage_lines(event: Event, stage: Event | Stage) -> list[str]:
    modifiers = (
        f"{degrees_text(own.value) if own.type is ModifierType.DEGREE else f'{signed(own.value)} {own.type}'} "
        f"({own.source})"
        for own in stage.modifiers
    )
    endings = listed((degree.replace("_", " ") for degree in stage.ends_on), "or") if event.continuous else ""
    return fact_lines({"Skill": stage.skill.label, "Modifiers": listed(modifiers), "Ends on": endings})


def _dc(realm: Realm, event: Event) -> str:
    parts = [f"Control {signed(event.modifier)}" if event.modifier else "Control"]
    if event.war_modifier is not None:
        parts.append(f"{signed(event.war_modifier)} instead while at war")
    if event.grows_with_cemeteries:
        parts.append(f"+1 for each Cemetery there, up to {realm.rules.event_rules.most_cemeteries}")
    return ", ".join(parts)


def _faces(event: Event) -> str:
    """Gives only the count: the die's size and the faces' numbers would reveal that the GM has secret events."""
    return f"{counted(event.weight, 'face')} of the event die" if event.weight else ""
