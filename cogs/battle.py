"""`/battle`, and the battlefield's buttons."""

from collections.abc import Iterator

from discord import app_commands

from bot.client import Interaction
from cogs.battlefield import adopt_battlefield
from cogs.kit.actions import act
from cogs.kit.autocomplete import Filled, autocomplete, suggesting
from cogs.kit.battlefield_message import drawn_battlefield
from cogs.kit.components import picked
from cogs.kit.replies import Message, reply, send_reply
from cogs.kit.routes import Index, route
from cogs.kit.viewer import Viewer, look
from rules.base.name_matching import Name, match
from rules.base.wording import counted
from rules.battles.actions import EndArmyTurn, TakeWarAction
from rules.battles.auto_command import HandOver, Sides
from rules.battles.battle_text import fight_to_read
from rules.battles.course import running_battle
from rules.battles.fight import Fight
from rules.battles.move_options import move_from_code, move_option, ranked_moves, typed_move, ways_to_take
from rules.core.action import Action
from rules.core.decisions import Option
from rules.embeds.battle import war_actions_embed

battle = app_commands.Group(name="battle", description="Fight the battle that is under way")
_END = "end-turn"


def _fight(viewer: Viewer) -> Fight:
    return fight_to_read(viewer.realm, running_battle(viewer.realm))


def _action_key(fight: Fight, typed: str) -> str:
    names = {key: Name(action.name) for key, action in fight.rules.actions.items()}
    names[_END] = Name("End its turn", "End turn", "Pass")
    return typed if typed in names else match(typed, names, "war action")


def _war_actions(viewer: Viewer, filled: Filled) -> Iterator[Option]:
    fight = _fight(viewer)
    for move in ranked_moves(fight).leading:
        yield Option(move.action, fight.rules.actions[move.action].name, move_option(fight, move).hint)
    yield Option(_END, "End its turn", f"{counted(fight.battle.actions_left, 'action')} unused")


def _targets(viewer: Viewer, filled: Filled) -> Iterator[Option]:
    fight = _fight(viewer)
    if filled.get("action"):
        ways = ways_to_take(fight, _action_key(fight, filled["action"]))
        yield from (move_option(fight, move) for move in ways if move.target is not None)


@battle.command()
async def show(interaction: Interaction) -> None:
    """Bring the battlefield here."""
    bot, viewer = interaction.client, await look(interaction)
    campaign = viewer.realm.campaign
    shown = campaign.battle or campaign.last_battle or running_battle(viewer.realm)
    field = await drawn_battlefield(bot, viewer.table, shown)
    sent = await send_reply(interaction, field, ephemeral=False)
    if sent and sent.message_id and interaction.channel_id:
        await adopt_battlefield(bot, viewer.table, shown, interaction.channel_id, sent.message_id)


@battle.command(name="act")
@app_commands.describe(action="A war action, or End its turn", target="Left out, the best one")
@autocomplete(action=suggesting(_war_actions), target=suggesting(_targets))
async def take_war_action(interaction: Interaction, action: str, target: str = "") -> None:
    """Take a war action with the army whose turn it is."""
    fight = _fight(await look(interaction))
    key, moment = _action_key(fight, action), (fight.battle.number, fight.battle.moves)
    order = EndArmyTurn(*moment) if key == _END else TakeWarAction(typed_move(fight, key, target), *moment)
    await act(interaction, order)


@battle.command()
@app_commands.describe(side="Left out, yours. Only a GM hands over the enemy", stop="Take the side back")
async def auto(interaction: Interaction, side: Sides | None = None, stop: bool = False) -> None:
    """Let the bot command a side. With both sides, it fights to the end."""
    await act(interaction, HandOver(side, to_bot=not stop))


async def _press(interaction: Interaction, table_id: int, number: int, moves: int | None, action: Action) -> None:
    """A battlefield that was left behind, as by a stop in mid-edit, catches up when one of its buttons is refused."""
    table = (await look(interaction, table_id)).table
    current = table.campaign.battle
    if not current or current.outcome or current.number != number or moves not in (None, current.moves):
        interaction.client.dispatch("battlefield_stale", table, interaction.channel_id, None)
    await act(interaction, action, table_id=table_id)


@route("war")
async def press_war_action(interaction: Interaction, table_id: int, number: int, moves: Index, code: str) -> None:
    await _press(interaction, table_id, number, moves, TakeWarAction(move_from_code(code), number, moves))


@route("war-menu")
async def pick_war_action(interaction: Interaction, table_id: int, number: int, moves: Index, _: Index) -> None:
    """The last argument only keeps the ids of two menus apart."""
    await press_war_action(interaction, table_id, number, moves, picked(interaction)[0])


@route("war-end")
async def end_army_turn(interaction: Interaction, table_id: int, number: int, moves: Index) -> None:
    await _press(interaction, table_id, number, moves, EndArmyTurn(number, moves))


@route("war-help")
async def explain_war_actions(interaction: Interaction, table_id: int) -> None:
    fight = _fight(await look(interaction, table_id))
    await reply(interaction, Message(war_actions_embed(fight)), ephemeral=True)


@route("war-auto")
async def hand_over(interaction: Interaction, table_id: int, number: int, side: Sides) -> None:
    await _press(interaction, table_id, number, None, HandOver(side, battle=number))
