"""Preparing an event, and the form for an invented one's outcomes."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress

from discord import app_commands

from bot.client import Interaction
from cogs.gm.command_groups import table
from cogs.kit.actions import act
from cogs.kit.autocomplete import Filled, autocomplete, known_hexes, suggesting, terms
from cogs.kit.components import Item, button
from cogs.kit.forms import form_field, form_values, open_form, paragraph_box
from cogs.kit.replies import Message, follow_up, reply
from cogs.kit.routes import route
from cogs.kit.viewer import Viewer, caller_of, look_as_gm
from rules.base.name_matching import MAX_TEXT, clean_name, folded
from rules.base.refusal import NothingChanges, Refusal
from rules.base.terms import Degree, Skill
from rules.base.wording import capitalised
from rules.core.decisions import Option
from rules.core.realm import Realm
from rules.embeds.prepared_events import prepared_pages
from rules.gm.prepared_events import DropEvent, KeepEvent, editable_events
from rules.gm.typed_events import LONGEST_OUTCOME, EventEdit, read_edit, read_form
from rules.model.events import PreparedEvent

_HOW = 'Effects with commas between, and words for the table "in quotes"'
_EXAMPLES = {
    Degree.CRITICAL_SUCCESS: '-1d4 unrest, +2 food "The pack is driven off."',
    Degree.SUCCESS: "Left empty, nothing happens",
    Degree.FAILURE: "+1 unrest, -1 agriculture for 2 turns",
    Degree.CRITICAL_FAILURE: "+1d4 unrest, +1 any ruin",
}


def rulebook_events(viewer: Viewer, filled: Filled) -> Iterator[Option]:
    return (Option(key, kind.name, ", ".join(kind.traits)) for key, kind in sorted(viewer.realm.rules.events.items()))


def _names(viewer: Viewer, filled: Filled) -> Iterator[Option]:
    own = editable_events(viewer.realm)
    yield from (Option(one.name, one.name, "yours") for one in own.values())
    yield from (it._replace(key=it.label) for it in rulebook_events(viewer, filled) if folded(it.label) not in own)


@table.command()
@app_commands.describe(
    name="New, or one to change",
    skill="Invents it",
    turn="Or a date; - for none",
    every="Recurs, in turns",
    dc="Its own track; 0 for none",
    drop="Its DC's fall; default 2",
    event="From the rules",
    place="Its hex",
    modifier="To its DC",
    xp="Default 30",
    continuous="It lasts",
    rename="New name",
    remove="Drop it",
)
@autocomplete(
    name=suggesting(_names, gm=True),
    skill=terms(Skill),
    event=suggesting(rulebook_events, gm=True),
    place=known_hexes(gm=True),
)
async def story(
    interaction: Interaction,
    name: str,
    skill: str = "",
    turn: str = "",
    every: int | None = None,
    dc: int | None = None,
    drop: int | None = None,
    event: str = "",
    place: str = "",
    modifier: int | None = None,
    xp: int | None = None,
    continuous: bool | None = None,
    rename: str = "",
    remove: bool = False,
) -> None:
    """Prepare a secret event."""
    realm = (await look_as_gm(interaction)).realm
    edit = EventEdit(name, skill, event, turn, every, dc, drop, place, modifier, xp, continuous, rename)
    is_bare = edit == EventEdit(name)
    if remove and not is_bare:
        raise Refusal("Give remove with the event's name, and no other option.")
    if remove:
        await act(interaction, DropEvent(name), private=True)
        return
    keeping = read_edit(realm, edit)
    if not is_bare:
        with suppress(NothingChanges):
            realm = await _keep(interaction, keeping)
    await _show(interaction, realm, keeping.prepared)


async def offer_the_form(interaction: Interaction, name: str) -> None:
    """After the reply to an event that was invented on the spot."""
    text = "You judge its result, unless you write its outcomes before the table rolls."
    await follow_up(interaction, Message(rows=[[_form_button(clean_name(name), "Write its outcomes")]], content=text))


@route("story-form")
async def ask_for_outcomes(interaction: Interaction, key: str) -> None:
    story = _invented((await look_as_gm(interaction)).realm, key).story
    assert story
    fields = [form_field("What the table is told", paragraph_box("text", MAX_TEXT, story.text))]
    for degree, example in _EXAMPLES.items():
        typed = story.outcomes[degree].typed if story.outcomes else ""
        box = paragraph_box(degree.name.lower(), LONGEST_OUTCOME, typed, example)
        fields.append(form_field(capitalised(degree.label), box, _HOW))
    await open_form(interaction, story.name, fields, "story-written", key)


@route("story-written")
async def take_outcomes(interaction: Interaction, key: str) -> None:
    """It has no ticket, so that a turn which ends while the GM is writing loses nothing. A repeat changes nothing."""
    realm, form = (await look_as_gm(interaction)).realm, form_values(interaction)
    outcomes = {degree: form.get(degree.name.lower(), "") for degree in Degree}
    keeping = read_form(realm, _invented(realm, key), form.get("text", ""), outcomes)
    await _show(interaction, await _keep(interaction, keeping), keeping.prepared)


async def _keep(interaction: Interaction, action: KeepEvent) -> Realm:
    """The table is told nothing, but the board is redrawn, since it may show a copy that is under way."""
    played = await interaction.client.games.play(caller_of(interaction), action)
    interaction.extras["saved"] = True
    interaction.client.dispatch("played", played, played.table.settings.channel_id, interaction)
    return played.table.for_gm


async def _show(interaction: Interaction, realm: Realm, prepared: PreparedEvent) -> None:
    prepared = editable_events(realm).get(folded(prepared.name), prepared)
    story, buttons = prepared.story, []
    if story:
        buttons.append(_form_button(prepared.name, "Correct its outcomes" if story.outcomes else "Write its outcomes"))
    first, *rest = prepared_pages(realm, prepared)
    await reply(interaction, Message(first, [buttons]), ephemeral=True)
    for page in rest:
        await follow_up(interaction, Message(page))


def _key(name: str) -> str:
    """A button's id has no room for a name, and a place in the list would move."""
    return hashlib.blake2b(folded(name).encode(), digest_size=8).hexdigest()


def _form_button(name: str, label: str) -> Item:
    return button(label, "story-form", _key(name), primary=True)


def _invented(realm: Realm, key: str) -> PreparedEvent:
    for prepared in editable_events(realm).values():
        if prepared.story and _key(prepared.name) == key:
            return prepared
    raise Refusal("That event is over, renamed or removed. `/gm table events` lists those that are left.")
