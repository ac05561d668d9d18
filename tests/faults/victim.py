"""The process that gets killed. It plays at several tables at once, and prints each action's id once it may reply."""

import asyncio
import itertools
import random
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

from bot import create_bot
from bot.table import Caller
from bot.undo_redo import undo
from rules.base.refusal import NeedsConfirmation, Refusal
from rules.battles.auto_command import HandOver
from rules.battles.gm_actions import StartBattle
from rules.core.decisions import Answer, options_of, pressing_decisions
from rules.founding.new_kingdom import FoundQuickly
from rules.gm.affairs import EditGroup
from rules.gm.armies import EditArmy
from rules.gm.hexes import Annex, DescribeHexes, LoseLand
from rules.gm.stats import SetStat
from rules.model.orders import Order
from rules.orders.perform import Perform
from rules.turn.end_turn import EndTurn
from rules.turn.start_turn import StartTurn
from tests.support.random_player import RandomPlayer

TABLES = 3
ROUNDS_PER_CAMPAIGN = 10


def next_action(realm, chance):
    if not realm.hexes:
        return DescribeHexes("0.0..9.9", "plains")
    if not realm.campaign.kingdom:
        return FoundQuickly("Greenmarch", "4.4", "Oakhold")
    for decision in pressing_decisions(realm):
        return Answer(decision.number, chance.choice(options_of(realm, decision)).key)
    hex_id = f"{chance.randint(2, 6)}.{chance.randint(2, 6)}"
    if realm.campaign.battle:
        by_hand, _ = RandomPlayer(chance.random()).move(realm.campaign)
        return by_hand if chance.random() < 0.8 else HandOver("both")
    if chance.random() < 0.4:
        host, raiders = EditArmy("Host", hex="4.4", hp=4), EditArmy("Raiders", hex="4.4", enemy=True, hp=4)
        return chance.choice([host, raiders, StartBattle("4.4"), EditGroup("Eastvale", hexes=hex_id, war=True)])
    claim = Perform(Order("claim-hex", hex=hex_id))
    unrest = SetStat("unrest", chance.randint(0, 9))
    return chance.choice([StartTurn(), EndTurn(), claim, claim, claim, Annex(hex_id), LoseLand(hex_id), unrest])


async def keep_playing(games, guild_id, interaction_ids, chance):
    while True:
        caller = Caller(guild_id, "The GM", member_id=1, manages_server=True, interaction_id=next(interaction_ids))
        realm = (await games.tables.find(caller)).for_gm
        with suppress(Refusal, NeedsConfirmation):
            await (undo(games, caller) if chance.random() < 0.05 else games.play(caller, next_action(realm, chance)))
            print(caller.interaction_id, flush=True)
        await asyncio.sleep(0)


async def main(database, round_number):
    chance = random.Random(round_number)
    bot = create_bot(database, partial(chance.randint, 1))
    await bot.database.open()
    interaction_ids = itertools.count(round_number * 1_000_000 + 1)
    first = round_number // ROUNDS_PER_CAMPAIGN * TABLES + 1
    try:
        await asyncio.gather(*(keep_playing(bot.games, first + n, interaction_ids, chance) for n in range(TABLES)))
    finally:
        await bot.database.close()


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]), int(sys.argv[2])))
