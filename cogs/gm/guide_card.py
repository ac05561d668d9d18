"""The GM's private card for the guided start. It follows the game, so a step done by its command counts too."""

from functools import partial

from msgspec.structs import replace

from bot.client import Interaction, KingdomBot
from bot.guide import guide_of, step_of
from bot.map_arts import map_job
from bot.table import Guide, Table, TableSettings, bot_caller
from bot.write_path import Played
from cogs.free_roles import post_free_roles
from cogs.gm.table_overview import channel_warnings
from cogs.kit.components import Item, Row, button
from cogs.kit.prompts import follow_with_prompt, retire_prompt, turn_to_prompt
from cogs.kit.replies import Message
from cogs.kit.routes import ticket_for
from rules.core.actor import Actor
from rules.embeds.guide import founding_step_embed, map_step_embed, roles_step_embed, rules_step_embed
from rules.founding.draft import has_capital_site
from rules.pictures.map import draw_map


def set_up_button() -> Item:
    return button("Set up", "guide", primary=True)


def guide_row(table: Table, actor: Actor) -> Row:
    """The way back into the guide, for a GM whose kingdom isn't founded."""
    return [set_up_button()] if actor.gm and not table.for_gm.founded else []


async def show_guide(interaction: Interaction, table: Table) -> None:
    """Answer with the next step. The caller has checked that the member is a GM."""
    table, earlier = await _advance(interaction.client, table)
    await _note_card(interaction, table, earlier, await turn_to_prompt(interaction, await _card(interaction, table)))


async def on_played(played: Played, channel_id: int | None, interaction: Interaction | None) -> None:
    """While the guide is open, a GM's action that finishes a step is followed by the next."""
    guide = played.table.settings.guide
    if not (guide and interaction and played.entry.context.actor.gm) or guide.shown == step_of(played.table):
        return
    table, earlier = await _advance(interaction.client, played.table)
    if not earlier or earlier.shown == step_of(table):  # another action got there first
        return
    if table.for_gm.founded:
        await post_free_roles(interaction, table)
    else:
        await follow_with_prompt(interaction, await _card(interaction, table))
    await _note_card(interaction, table, earlier, interaction.id)


async def _advance(bot: KingdomBot, table: Table) -> tuple[Table, Guide | None]:
    """Note the step that is about to be shown, and give the guide as it was. The founding closes it."""
    before = []

    def at_its_step(latest: Table) -> TableSettings:
        before.append(latest.settings.guide)
        step = step_of(latest)
        return replace(latest.settings, guide=None if step == "roles" else replace(guide_of(latest), shown=step))

    return await bot.games.configure(bot_caller(table), at_its_step), before[0]


async def _note_card(interaction: Interaction, table: Table, earlier: Guide | None, card: int) -> None:
    """Only the newest card keeps its buttons."""

    def with_card(latest: Table) -> TableSettings:
        guide = latest.settings.guide
        return replace(latest.settings, guide=guide and replace(guide, card=card))

    if earlier and earlier.card not in (None, card):
        retire_prompt(interaction, asked_by=earlier.card)
    await interaction.client.games.configure(bot_caller(table), with_card)


async def _card(interaction: Interaction, table: Table) -> Message:
    realm, ticket, step = table.for_gm, ticket_for(table), step_of(table)
    if step == "roles":
        return Message(roles_step_embed(realm), [[button("Post the roles", "offer-roles", table.id, primary=True)]])
    warnings = await channel_warnings(interaction, table)
    if step == "map":
        kinds = {"picture": "A picture", "file": "A file", "patch": "A blank patch"}
        buttons = [button(label, "guide-map", ticket, kind, primary=kind == "picture") for kind, label in kinds.items()]
        return Message(map_step_embed(f"<#{table.settings.channel_id}>", warnings), [buttons])
    picture = map_job(table, partial(draw_map, realm, layer="gm"))
    if step == "rules":
        embed = rules_step_embed(realm, warnings, needs_hexes=not has_capital_site(realm))
        return Message(embed, [[button("Choose", "guide-rules", ticket, primary=True)]], picture=picture)
    buttons = [
        button("Recommended picks", "guide-found", ticket, 0, primary=True),
        button("Let the table vote", "guide-found", ticket, 1),
        button("◀ Rules and pace", "guide-rules", ticket),
    ]
    embed = await interaction.client.games.work_on(table, partial(founding_step_embed, realm, warnings))
    return Message(embed, [buttons], picture=picture)


async def setup(bot: KingdomBot) -> None:
    bot.add_listener(on_played)
