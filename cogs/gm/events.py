from collections.abc import Iterator

from discord import app_commands

from bot.client import Interaction
from cogs.gm.command_groups import gm, table
from cogs.gm.prepared_events import offer_the_form, rulebook_events
from cogs.kit.actions import act
from cogs.kit.autocomplete import Filled, autocomplete, suggesting, terms
from cogs.kit.cards import CARDS, Card, show_card
from cogs.kit.viewer import Viewer
from rules.base.refusal import Refusal
from rules.base.terms import Skill
from rules.book.entry import look_up
from rules.book.events import Event
from rules.core.action import Action
from rules.core.decisions import Option
from rules.core.realm import Realm
from rules.derived.hex_lookup import find_hex
from rules.derived.hex_text import hex_option
from rules.embeds.events import gm_event_pages
from rules.events.arrival import allowed_places, open_places, subject_options
from rules.events.under_way import event_option
from rules.gm.events import EndEvent, InventEvent, PlanEvent, StartEvent, own_named_events

CARDS["gm-events"] = Card(lambda realm, _: gm_event_pages(realm), gm=True)


def _startable(viewer: Viewer, filled: Filled) -> Iterator[Option]:
    prepared = own_named_events(viewer.realm) if viewer.realm.founded else []
    yield from (Option(one.name, one.name, "yours") for one in prepared)
    yield from rulebook_events(viewer, filled)


def _running(viewer: Viewer, filled: Filled) -> Iterator[Option]:
    return (event_option(viewer.realm, running, for_gm=True) for running in viewer.realm.kingdom.events.running)


def _event_named(realm: Realm, filled: Filled) -> Event:
    return look_up(filled.get("name", ""), realm.rules.events, "event")


def _places(viewer: Viewer, filled: Filled) -> Iterator[Option]:
    realm = viewer.realm
    if filled.get("skill"):
        return (hex_option(realm, hex_id) for hex_id in realm.kingdom.claimed)
    kind = _event_named(realm, filled)
    return (hex_option(realm, hex_id) for hex_id in allowed_places(realm, kind))


def _subjects(viewer: Viewer, filled: Filled) -> list[Option]:
    realm, typed = viewer.realm, filled.get("place")
    kind = _event_named(realm, filled)
    hex_id = find_hex(realm, typed) if typed else next(open_places(realm, kind), "")
    is_possible = not kind.place or hex_id in allowed_places(realm, kind)
    return [it.option for it in subject_options(realm, kind, hex_id)] if is_possible else []


_under_way = suggesting(_running, gm=True, lacking="No event is under way.")


@gm.command()
@app_commands.describe(
    name="Default: draw one",
    place="Its hex",
    about="Who or what",
    swap="The event it replaces",
    end="End one instead",
    plan="Secretly queues a draw; - for none",
    skill="Invents an event",
    text="Invented: its story",
    modifier="Invented: to its DC",
    xp="Invented: default 30",
    continuous="Invented: it lasts",
)
@autocomplete(
    name=suggesting(_startable, gm=True),
    place=suggesting(_places, gm=True),
    about=suggesting(_subjects, gm=True),
    swap=_under_way,
    end=_under_way,
    plan=suggesting(rulebook_events, gm=True),
    skill=terms(Skill),
)
async def event(
    interaction: Interaction,
    name: str = "",
    place: str = "",
    about: str = "",
    swap: str = "",
    end: str = "",
    plan: str = "",
    skill: str = "",
    text: str = "",
    modifier: int = 0,
    xp: int | None = None,
    continuous: bool = False,
) -> None:
    """Draw, pick, swap, end or invent an event."""
    invented = bool(text or modifier or continuous) or xp is not None
    if (end or plan) and (name or place or about or swap or skill or invented or (end and plan)):
        raise Refusal("Give end or plan by itself, with no other option.")
    if invented and not skill:
        raise Refusal("Text, modifier, XP and continuous are for an event that you invent. Give it a name and a skill.")
    if skill and about:
        raise Refusal("An event that you invent takes no subject. Say what it is about in its text.")
    action: Action = StartEvent(name, place, about, swap)
    if skill:
        action = InventEvent(name, skill, text, modifier, xp, continuous, place, swap)
    elif end or plan:
        action = EndEvent(end) if end else PlanEvent(plan)
    await act(interaction, action, private=True)
    if skill:
        await offer_the_form(interaction, name)


@table.command()
async def events(interaction: Interaction) -> None:
    """List events with their secrets."""
    await show_card(interaction, "gm-events")
