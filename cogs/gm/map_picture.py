"""The preview of a map's picture, with the buttons that fit a grid to it."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, NamedTuple

import discord
import msgspec

from bot import previews
from bot.client import Interaction
from bot.map_arts import ArtJob, with_art
from bot.store import map_pictures
from bot.store.previews import unpacked, waiting_action
from bot.table import Table
from bot.workers import Made
from cogs.kit.auto_defer import hold_open
from cogs.kit.components import Row, button, picked, select
from cogs.kit.forms import form_field, form_menu, form_values, open_form, text_box
from cogs.kit.prompts import prompt, turn_to_prompt
from cogs.kit.replies import Message
from cogs.kit.routes import route
from cogs.kit.viewer import caller_of, look_as_gm
from rules.base.refusal import Refusal
from rules.base.wording import quoted
from rules.core.decisions import Option
from rules.core.realm import Realm
from rules.embeds.preview import preview_pages
from rules.files.picture_import import ImportPicture
from rules.pictures.grid_fit import grid_of_width
from rules.pictures.grid_placement import Nudge, first_placement, nudged, placement, renumbered
from rules.pictures.grid_preview import SPOTS, grid_preview, hex_at_spot, plain_preview
from rules.pictures.map_art import MapArt
from rules.pictures.picture_file import open_picture

Spot = Annotated[int, msgspec.Meta(ge=0, lt=len(SPOTS))]
_IMAGE = "preview.jpg"
_SHORT = 12  # characters of a digest, where a button's id has no room for all of it
_GONE = (
    "That preview was already applied or cancelled, or a newer one replaced it. Give `/gm import` the picture again."
)
_NO_GRID = (
    "The bot found no hex grid that fits this picture. How many hexes wide is the map? "
    "Count along one row, then line the grid up in the preview. Nothing has changed yet."
)
_MOVES: dict[Nudge, str] = {"left": "←", "up": "↑", "down": "↓", "right": "→"}
_STRETCHES: tuple[Nudge, ...] = ("wider", "narrower", "taller", "shorter")


class _Controls(NamedTuple):
    """What a preview's buttons remember. They change its latest fit, so that quick presses add up."""

    table_id: int
    upload: str  # the start of the file's digest
    spot: int = 0
    far: bool = False  # whether a nudge is a large one


async def preview_picture(interaction: Interaction, file: bytes) -> None:
    """The caller holds the server's queue for files."""
    viewer, bot = await look_as_gm(interaction), interaction.client

    def read(old: MapArt | None) -> tuple[str, ImportPicture | None]:
        digest = map_pictures.digest_of(file)
        return digest, first_placement(viewer.realm, digest, open_picture(file), old)

    digest, placed = await bot.map_arts.run(viewer.table.guild_id, with_art(viewer.table, read))
    table = await bot.picture_storage.keep_upload(caller_of(interaction), digest, file)
    if placed:
        await prompt(interaction, await _preview(interaction, table, placed, _Controls(table.id, digest[:_SHORT])))
        return
    image = await _on_art(interaction, table, digest, plain_preview)
    embed = discord.Embed(title="No grid found", description=_NO_GRID).set_image(url=f"attachment://{_IMAGE}")
    rows = [[button("Say how many hexes wide", "picture-width", table.id, digest, primary=True)]]
    await prompt(interaction, Message(embed, rows, attached=[(_IMAGE, image)]))


async def _preview(interaction: Interaction, table: Table, placed: ImportPicture, controls: _Controls) -> Message:
    preview = await previews.prepare(interaction.client.games, caller_of(interaction, table.id), placed)

    def drawn(art: MapArt) -> tuple[str, bytes]:
        chosen = hex_at_spot(placed.picture, placed.grid, controls.spot)
        old, hexes = table.campaign.grid, table.campaign.hexes  # the picture may bring another numbering
        explored = {placed.grid.name(*old.position(hex_id)) for hex_id, land in hexes.items() if land.explored}
        return chosen, grid_preview(art, placed.picture, placed.grid, chosen, explored)

    chosen, image = await _on_art(interaction, table, placed.picture.digest, drawn)
    embed = preview_pages(preview.report)[0].set_image(url=f"attachment://{_IMAGE}")
    return Message(embed, _rows(controls, preview.number, placed.picture.digest, chosen), attached=[(_IMAGE, image)])


def _rows(controls: _Controls, number: int, digest: str, chosen: str) -> list[Row]:
    table_id, upload, spot, far = controls
    spots = [Option(str(index), f"Close-up: {name.lower()}") for index, name in enumerate(SPOTS)]
    other_step = button("Step: large" if far else "Step: small", "picture-step", table_id, upload, spot, not far)
    return [
        [
            button("Apply", "apply", table_id, number, primary=True),
            button("Renumber", "picture-number", *controls, chosen),
            button("Hexes wide", "picture-width", table_id, digest),
            button("Cancel", "discard", table_id, number),
        ],
        [select("Close-up", spots, "picture-spot", table_id, upload, far, chosen=[str(spot)])],
        [*(button(arrow, "picture-nudge", *controls, nudge) for nudge, arrow in _MOVES.items()), other_step],
        [button(nudge.capitalize(), "picture-nudge", *controls, nudge) for nudge in _STRETCHES],
    ]


async def _waiting(interaction: Interaction, table: Table, upload: str) -> ImportPicture:
    bot = interaction.client
    held = await waiting_action(bot.database, table.id)
    action = await bot.workers.heavy(table.guild_id, partial(unpacked, held)) if held else None
    if not (isinstance(action, ImportPicture) and action.picture.digest.startswith(upload)):
        raise Refusal(_GONE)
    return action


async def _on_art(interaction: Interaction, table: Table, digest: str, work: Callable[[MapArt], Made]) -> Made:
    def if_stored(art: MapArt | None) -> Made:
        if not art:
            raise Refusal(_GONE)
        return work(art)

    return await interaction.client.map_arts.run(table.guild_id, ArtJob(table.id, digest, if_stored))


async def _adjust(
    interaction: Interaction,
    controls: _Controls,
    change: Callable[[Realm, ImportPicture], ImportPicture] = lambda realm, placed: placed,
) -> None:
    viewer = await look_as_gm(interaction, controls.table_id)
    await hold_open(interaction, in_place=True)
    async with interaction.client.workers.queue("file", viewer.table.guild_id):
        placed = change(viewer.realm, await _waiting(interaction, viewer.table, controls.upload))
        await turn_to_prompt(interaction, await _preview(interaction, viewer.table, placed, controls))


@route("picture-nudge")
async def nudge_grid(interaction: Interaction, table_id: int, upload: str, spot: Spot, far: bool, nudge: Nudge) -> None:
    await _adjust(interaction, _Controls(table_id, upload, spot, far), lambda _, placed: nudged(placed, nudge, far=far))


@route("picture-step")
async def change_step(interaction: Interaction, table_id: int, upload: str, spot: Spot, far: bool) -> None:
    await _adjust(interaction, _Controls(table_id, upload, spot, far))


@route("picture-spot")
async def move_close_up(interaction: Interaction, table_id: int, upload: str, far: bool) -> None:
    await _adjust(interaction, _Controls(table_id, upload, int(picked(interaction)[0]), far))


@route("picture-number")
async def ask_number(interaction: Interaction, table_id: int, upload: str, spot: Spot, far: bool, chosen: str) -> None:
    table = (await look_as_gm(interaction, table_id)).table
    by_row = (await _waiting(interaction, table, upload)).grid.numbering == "A19-row"
    letters = [Option("column", "the column"), Option("row", "the row")]
    fields = [
        form_field("The hex that the preview numbers", text_box("now", 12, chosen)),
        form_field("is really", text_box("wanted", 12), "As your map writes it: 4.20 (row.column), 0101 or A19"),
        form_field("If it has a letter, that is", form_menu("letter", letters, "row" if by_row else "column")),
    ]
    await open_form(interaction, "Renumber the map", fields, "picture-numbered", table_id, upload, spot, far)


@route("picture-numbered")
async def renumber(interaction: Interaction, table_id: int, upload: str, spot: Spot, far: bool) -> None:
    await look_as_gm(interaction, table_id)
    form = form_values(interaction)
    change = partial(renumbered, now=form["now"], wanted=form["wanted"], lettered_rows=form.get("letter") == "row")
    await _adjust(interaction, _Controls(table_id, upload, spot, far), change)


@route("picture-width")
async def ask_width(interaction: Interaction, table_id: int, digest: str) -> None:
    realm = (await look_as_gm(interaction, table_id)).realm
    tops = [Option("pointy", "Pointy: hexes lie in rows"), Option("flat", "Flat: hexes stand in columns")]
    hint = "Count along one row. If the tops are flat, count the columns"
    fields = [
        form_field("How many hexes wide is the map?", text_box("wide", 4), hint),
        form_field("The hexes' tops", form_menu("tops", tops, realm.grid.tops)),
    ]
    await open_form(interaction, "Lay a grid by hand", fields, "picture-wide", table_id, digest)


@route("picture-wide")
async def lay_by_width(interaction: Interaction, table_id: int, digest: str) -> None:
    viewer, form = await look_as_gm(interaction, table_id), form_values(interaction)
    if not form["wide"].strip().isdecimal():
        raise Refusal(f"{quoted(form['wide'])} isn't a count of hexes. Give a whole number, such as 28.")
    tops = form.get("tops") or viewer.realm.grid.tops
    await hold_open(interaction, in_place=True)
    async with interaction.client.workers.queue("file", viewer.table.guild_id):
        size = await _on_art(interaction, viewer.table, digest, lambda art: art.size)
        fit = grid_of_width(size, int(form["wide"]), "flat" if tops == "flat" else "pointy")
        placed = placement(viewer.realm, digest, size, fit, "by hand")
        controls = _Controls(table_id, digest[:_SHORT], far=True)
        await turn_to_prompt(interaction, await _preview(interaction, viewer.table, placed, controls))
