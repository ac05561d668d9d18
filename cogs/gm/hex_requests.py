"""When a player aims at unknown land on the border, the GM gets a button that describes it in one form."""

from contextlib import suppress

from msgspec.structs import replace

from bot.client import Interaction, KingdomBot
from bot.table import Caller, Table
from cogs.kit.actions import act
from cogs.kit.components import Item, button
from cogs.kit.forms import form_field, form_menu, form_values, open_form, text_box
from cogs.kit.replies import Message, try_post
from cogs.kit.routes import route
from cogs.kit.viewer import look_as_gm
from cogs.pings import gm_pings, pinging
from rules.base.name_matching import MAX_NAME
from rules.base.refusal import Refusal
from rules.base.terms import Terrain
from rules.core.decisions import Option
from rules.derived.terrain_features import terrain_text
from rules.embeds.markdown import plain
from rules.gm.hexes import DescribeHexes

MOST_WANTED = 5
_SAFE, _HOSTILE = "Safe", "Hostile: needs clearing"


def wanted_hexes(table: Table) -> list[str]:
    return [hex_id for hex_id in table.settings.wanted_hexes if hex_id not in table.for_players.hexes]


def describe_button(table: Table, hex_id: str) -> Item:
    return button(f"GM: describe {hex_id}", "describe", table.id, hex_id)


async def on_unknown_hex(interaction: Interaction, caller: Caller, hex_id: str) -> None:
    """An unexplored hex and an undescribed one are treated alike, so that asking gives nothing away."""
    games = interaction.client.games
    with suppress(Refusal):
        async with games.tables.locked(caller) as table:
            realm, wanted = table.for_players, wanted_hexes(table)
            on_the_border = any(map(realm.holds, realm.grid.neighbours(hex_id)))
            if table.actor(caller).gm or hex_id in wanted or not on_the_border:
                return
            latest = (*wanted, hex_id)[-MOST_WANTED:]
            table = await games.save_settings(table, replace(table.settings, wanted_hexes=latest))
        # Only the first open request pings, or a player who tries the whole border would ping for each hex.
        pings = [] if wanted else gm_pings(interaction.client, table)
        text = f"{plain(caller.name)} would like to know what lies in hex {hex_id}."
        message = pinging(Message(content=text, rows=[[describe_button(table, hex_id)]]), pings)
        channel_id = table.settings.channel_id or caller.channel_ids[0]
        await try_post(interaction.client, channel_id, message, interaction, "The GM wasn't told")


@route("describe")
async def open_description(interaction: Interaction, table_id: int, hex_id: str) -> None:
    tile = (await look_as_gm(interaction, table_id)).realm.hexes.get(hex_id)
    terrains = [Option(terrain, terrain.label) for terrain in Terrain]
    dangers = [Option(_SAFE, _SAFE), Option(_HOSTILE, _HOSTILE)]
    kept = f"Left empty, it stays {terrain_text(tile)}" if tile else None
    fields = [
        form_field("Terrain", form_menu("terrain", terrains, required=not tile), kept),
        form_field("Features", text_box("add", 300, required=False), "Such as: landmark, river, resource:ore"),
        form_field(
            "Secret features", text_box("secret", 300, required=False), "Only you see these, until you reveal them"
        ),
        form_field("Name", text_box("name", MAX_NAME, required=False)),
        form_field("Danger", form_menu("danger", dangers)),
    ]
    title = f"{'Reveal' if tile else 'Describe'} hex {hex_id}"
    await open_form(interaction, title, fields, "described", table_id, hex_id)


@route("described")
async def take_description(interaction: Interaction, table_id: int, hex_id: str) -> None:
    form = form_values(interaction)
    hostile = danger != _SAFE if (danger := form.pop("danger", "")) else None
    terrain, add, name, secret = (form.get(field, "") for field in ("terrain", "add", "name", "secret"))
    action = DescribeHexes(hex_id, terrain, add, name=name, secret=secret, explored=True, hostile=hostile)
    await act(interaction, action, private=True, table_id=table_id)


async def setup(bot: KingdomBot) -> None:
    bot.add_listener(on_unknown_hex)
