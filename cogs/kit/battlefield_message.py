"""The message that is the battlefield: its text, its picture, and the war actions of the army whose turn it is."""

import logging
from functools import partial

from bot.client import KingdomBot
from bot.table import Table
from cogs.kit.components import MENU_SIZE, MOST_ROWS, Row, button, in_rows, select
from cogs.kit.replies import Message
from rules.battles.battle_text import fight_to_read
from rules.battles.move_options import button_label, is_at_the_defeated, move_code, move_option, ranked_moves
from rules.embeds.battle import battlefield_alt_text, battlefield_embed
from rules.model.battles import Battle
from rules.pictures.battlefield import draw_battlefield

log = logging.getLogger(__name__)
_PICTURE = "battlefield.png"
_MOST_BUTTONS = 10
_ALL_AS_BUTTONS = 5  # with more moves than this, each war action has one button, and a menu has its other targets


async def drawn_battlefield(bot: KingdomBot, table: Table, battle: Battle) -> Message:
    """Text and picture go out together, so that the two never disagree and the buttons don't jump."""
    return await bot.workers.heavy(table.guild_id, partial(_drawn, table, battle))


def _drawn(table: Table, battle: Battle) -> Message:
    realm = table.for_players
    embed = battlefield_embed(realm, battle)
    message = Message(embed, [] if battle.outcome else _controls(table, battle))
    try:
        message.attached = [(_PICTURE, draw_battlefield(realm, battle))]
        message.alt_text = battlefield_alt_text(realm, battle)
        embed.set_image(url=f"attachment://{_PICTURE}")
    except Exception:  # the text has all that play needs
        log.exception("A battlefield couldn't be drawn")
    return message


def _controls(table: Table, battle: Battle) -> list[Row]:
    """Each names the moment that it was drawn for, so it works once, and only until somebody else has moved."""
    fight, moment = fight_to_read(table.for_players, battle), (table.id, battle.number, battle.moves)
    leading, others, has_advice = ranked_moves(fight)
    moves, order = [*leading, *others], [move.action for move in (*leading, *others)]
    if len(moves) <= _ALL_AS_BUTTONS:
        moves.sort(key=lambda move: (is_at_the_defeated(fight, move), order.index(move.action)))
    options = [move_option(fight, move) for move in moves]
    shown = len(options) if len(options) <= _ALL_AS_BUTTONS else min(len(leading), _MOST_BUTTONS)
    buttons = [
        button(button_label(fight, move), "war", *moment, move_code(move), primary=has_advice and not place)
        for place, move in enumerate(moves[:shown])
    ]
    rows = in_rows(buttons)
    starts = range(shown, len(options), MENU_SIZE)[: MOST_ROWS - len(rows) - 1]
    for start in starts:
        is_cut = start == starts[-1] and start + MENU_SIZE < len(options)
        prompt = "More targets (/battle act has the rest)" if is_cut else "Another target"
        rows.append([select(prompt, options[start : start + MENU_SIZE], "war-menu", *moment, start)])
    end = button("End its turn", "war-end", *moment, primary=not has_advice)
    side = "enemy" if fight.actor.enemy else "kingdom"
    hand_over = button("Let the bot command", "war-auto", table.id, battle.number, side)
    return [*rows, [end, button("Explain", "war-help", table.id), hand_over]]
