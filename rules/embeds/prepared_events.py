"""The GM's cards of prepared events."""

from rules.base.refusal import Refusal
from rules.base.terms import Degree
from rules.base.wording import capitalised, signed
from rules.core.realm import Realm
from rules.derived.story_events import copies_under_way, prepared_entry
from rules.embeds.markdown import bold, fact_lines, plain
from rules.embeds.pages import Block, Pages, paginate
from rules.engine.effect_text import describe_effects
from rules.events.prepared_events import hindrance
from rules.gm.prepared_events import timing_text
from rules.gm.typed_events import read_outcome
from rules.model.events import PreparedEvent, Story, StoryOutcome


def prepared_lines(realm: Realm) -> list[str]:
    return [f"{bold(one.name)} · {plain(timing_text(realm, one))}" for one in realm.kingdom.events.prepared]


def prepared_pages(realm: Realm, prepared: PreparedEvent) -> Pages:
    event, story = prepared_entry(realm, prepared), prepared.story
    is_under_way = bool(copies_under_way(realm, prepared))
    facts = {
        "Event": "" if story else event.name,
        "Under way": "yes" if is_under_way else "",
        "Comes": timing_text(realm, prepared),
        "Can't happen yet": "" if is_under_way else hindrance(realm, prepared),
        "Check": f"{event.skill.label}, at the Control DC {signed(event.modifier) if event.modifier else ''}".strip(),
        "Where": prepared.hex and realm.place(prepared.hex),
        "XP": str(story.xp) if story and story.xp is not None else "",
        "Lasts": "until a success" if story and story.continuous else "",
    }
    blocks = [Block("", [*filter(None, [plain(event.summary)]), *fact_lines(facts)])]
    if story:
        blocks.append(Block("Outcomes", _outcome_lines(realm, story)))
    return paginate(prepared.name, blocks, footer="Only you see this. /gm table story changes or removes it.")


def _outcome_lines(realm: Realm, story: Story) -> list[str]:
    if not story.outcomes:
        return ["None are written, so you judge its result."]
    best_first = sorted(Degree, reverse=True)
    return [f"{bold(capitalised(it.label))}: {plain(_outcome_text(realm, story.outcomes[it]))}" for it in best_first]


def _outcome_text(realm: Realm, outcome: StoryOutcome) -> str:
    if outcome.is_unread:
        if not any(map(str.isdigit, outcome.typed)):  # it is prose, and no slip in an effect
            return f"{outcome.typed} ⚠️ Only you are told this, on the day. To tell the table, put it in quotes."
        try:
            read_outcome(realm, outcome.typed)
        except Refusal as mistake:
            return f"⚠️ {mistake} Story goes in quotes. Your text is kept: correct it, or apply it yourself on the day."
        return outcome.typed
    effects = describe_effects(realm, outcome.effects) if outcome.effects else ""
    return " ".join(filter(None, [outcome.narration and f"“{outcome.narration}”", effects])) or "nothing"
