"""`/gm explore`, and the private card on which the GM accepts or corrects the terrain of new hexes."""

from collections.abc import Callable
from functools import partial

from discord import app_commands
from msgspec.structs import replace

from bot.client import Interaction
from bot.map_arts import with_art
from bot.table import Table, TableSettings
from cogs.gm.command_groups import gm
from cogs.kit.actions import act
from cogs.kit.auto_defer import hold_open
from cogs.kit.autocomplete import Filled, autocomplete, known_hexes, suggesting
from cogs.kit.components import Row, button, picked, select
from cogs.kit.replies import Message, text_message, turn_page
from cogs.kit.routes import route
from cogs.kit.viewer import Viewer, configure_as_gm, look_as_gm, worked_out
from rules.armies.marches import ALL
from rules.base.refusal import NeedsForce, Refusal
from rules.base.terms import Terrain
from rules.base.wording import listed
from rules.core.decisions import Option
from rules.core.realm import Realm
from rules.derived.army_lookup import own_armies
from rules.embeds.exploration import batch_card, new_hex_text
from rules.gm.exploration import Explore
from rules.gm.exploration_batch import (
    HOSTILE,
    NOTHING,
    Batch,
    new_batch,
    require_same_map,
    with_additions,
    with_guesses,
    with_picked,
    with_terrain,
)
from rules.pictures.batch_guesses import picture_guesses
from rules.pictures.contact_sheet import draw_contact_sheet
from rules.pictures.map_art import MapArt
from rules.play import play

_SHEET = "hexes.jpg"
_TERRAINS = [Option(terrain, terrain.label) for terrain in Terrain]
_ADDITIONS = [
    *(
        Option(kind, kind.capitalize())
        for kind in ("river", "road", "bridge", "lake", "landmark", "refuge", "farmland")
    ),
    *(Option(f"resource:{kind}", f"Resource: {kind}") for kind in ("lumber", "ore", "stone")),
    Option(HOSTILE, "Hostile", "It must be cleared before it is claimed"),
    Option(NOTHING, "Nothing", "Takes away what you added"),
]


def _companions(viewer: Viewer, filled: Filled) -> list[Option]:
    """The armies that stand with the party come first."""
    armies = sorted(own_armies(viewer.realm), key=lambda army: army.hex != viewer.realm.campaign.party_hex)
    return [Option(ALL, ALL), *(Option(army.name, army.name) for army in armies)] if armies else []


@gm.command()
@app_commands.describe(
    hexes="4.20, 4.21 or 4.18..6.22; the party ends in the last",
    reconnoitred="False: only seen, so not claimable",
    move="False: the party's marker stays",
    armies="That go along, or all",
)
@autocomplete(hexes=known_hexes(gm=True, several=True), armies=suggesting(_companions, gm=True, several=True))
async def explore(
    interaction: Interaction, hexes: str, reconnoitred: bool = True, move: bool = True, armies: str = ""
) -> None:
    """Reveal hexes, and move the party there."""
    await open_batch(interaction, Explore(hexes, reconnoitred=reconnoitred, moves_party=move, armies=armies))


async def open_batch(interaction: Interaction, asked: Explore, table_id: int | None = None) -> None:
    """Show the batch's card, in place of a pressed private message. With no new hex, explore at once instead."""
    viewer = await look_as_gm(interaction, table_id)
    batch = await worked_out(interaction, viewer, partial(new_batch, viewer.realm, interaction.id, asked))
    if batch.action.found:
        await _show(interaction, viewer, batch, replacing=None)
    else:
        await act(interaction, batch.action, private=True, table_id=table_id)


@route("explore-pick")
async def pick_hexes(interaction: Interaction, table_id: int, number: int) -> None:
    await _change(interaction, table_id, number, lambda batch: with_picked(batch, picked(interaction)))


@route("explore-terrain")
async def correct_terrain(interaction: Interaction, table_id: int, number: int) -> None:
    await _change(interaction, table_id, number, lambda batch: with_terrain(batch, Terrain(picked(interaction)[0])))


@route("explore-add")
async def add_features(interaction: Interaction, table_id: int, number: int) -> None:
    await _change(interaction, table_id, number, lambda batch: with_additions(batch, picked(interaction)))


@route("explore-accept")
async def accept(interaction: Interaction, table_id: int, number: int) -> None:
    viewer = await look_as_gm(interaction, table_id)
    batch = _waiting(viewer.table, number)
    require_same_map(viewer.realm, batch)
    await hold_open(interaction, in_place=True)  # so that the card can still be replaced after the result is sent
    await act(interaction, batch.action, private=True, table_id=table_id)
    await _close(interaction, table_id, number, "✓ Accepted.")


@route("explore-cancel")
async def cancel(interaction: Interaction, table_id: int, number: int) -> None:
    _waiting((await look_as_gm(interaction, table_id)).table, number)
    await _close(interaction, table_id, number, "Cancelled. Nothing was changed.")


def _waiting(table: Table, number: int) -> Batch:
    batch = table.settings.exploration
    if not batch or batch.number != number:
        raise Refusal("That batch was accepted or cancelled, or a newer one replaced it. Give `/gm explore` again.")
    return batch


async def _close(interaction: Interaction, table_id: int, number: int, remark: str) -> None:
    def without_it(table: Table) -> TableSettings:
        batch = table.settings.exploration
        return replace(table.settings, exploration=None) if batch and batch.number == number else table.settings

    await configure_as_gm(interaction, without_it, table_id)
    await turn_page(interaction, text_message(remark))


async def _change(interaction: Interaction, table_id: int, number: int, change: Callable[[Batch], Batch]) -> None:
    viewer = await look_as_gm(interaction, table_id)
    batch = _waiting(viewer.table, number)
    require_same_map(viewer.realm, batch)
    await _show(interaction, viewer, change(batch), replacing=batch)


async def _show(interaction: Interaction, viewer: Viewer, batch: Batch, replacing: Batch | None) -> None:
    """The batch is saved with the guesses that its card shows, so that Accept plays exactly those."""
    work = partial(_guessed_and_drawn, viewer.realm, batch)
    if batch.picture:
        batch, message = await interaction.client.map_arts.run(viewer.table.guild_id, with_art(viewer.table, work))
    else:
        batch, message = await worked_out(interaction, viewer, partial(work, None))

    def with_it(table: Table) -> TableSettings:
        if replacing and _waiting(table, batch.number) != replacing:
            raise Refusal("The card was still taking your last choice. Make this one again.")
        return replace(table.settings, exploration=batch)

    table = await configure_as_gm(interaction, with_it, viewer.table.id or None)
    message.rows = _controls(batch, table.id)
    await turn_page(interaction, message)


def _guessed_and_drawn(realm: Realm, batch: Batch, art: MapArt | None) -> tuple[Batch, Message]:
    guesses = picture_guesses(realm, batch, art)
    batch = with_guesses(realm, batch, guesses)
    try:
        play(realm.campaign, batch.action, lambda faces: 1)  # refuses now what Accept would refuse
    except NeedsForce as refusal:
        raise Refusal(f"{refusal.problem}. The menu's Nothing takes away what you added.") from refusal
    card = batch_card(realm, batch, guesses)
    if not (art and batch.picture and batch.action.found):
        return batch, Message(card)
    sheet = draw_contact_sheet(batch, batch.picture, art)
    return batch, Message(card.set_image(url=f"attachment://{_SHEET}"), attached=[(_SHEET, sheet)])


def _controls(batch: Batch, table_id: int) -> list[Row]:
    where, rows = (table_id, batch.number), list[Row]()
    hexes = [Option(new.hex, new.hex, new_hex_text(new)) for new in batch.action.found]
    if len(hexes) > 1:
        ask = "Pick hexes to correct or add to"
        rows.append([select(ask, hexes, "explore-pick", *where, chosen=batch.picked, picks=None)])
    if batch.picked:
        these = listed(batch.picked, most=3)
        rows.append([select(f"Terrain of {these}", _TERRAINS, "explore-terrain", *where)])
        rows.append([select(f"Add to {these}: river, road…", _ADDITIONS, "explore-add", *where, picks=None)])
    buttons = [button("Accept", "explore-accept", *where, primary=True), button("Cancel", "explore-cancel", *where)]
    return [*rows, buttons]
