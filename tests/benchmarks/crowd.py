"""A process of its own, with no simulator in it: the bot starts among many guilds, and some of them play."""

import asyncio
import json
import resource
import sys
import time
from pathlib import Path
from unittest import mock

from bot import create_bot
from bot.table import Caller
from rules.activities.order import Order
from rules.activities.perform import Perform
from rules.territory.extent import frontier

CHANNELS, ROLES = 10, 5  # in each guild
PICTURE_EVERY = 5


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def guild_payload(guild_id):
    ids = range(guild_id * 10**9, (guild_id + 1) * 10**9)
    channels = [
        {"id": ids[n], "type": 0, "name": f"channel-{n}", "position": n, "permission_overwrites": []}
        for n in range(CHANNELS)
    ]
    roles = [{"id": ids[-n], "name": f"Role {n}", "permissions": "1024", "colors": {}} for n in range(1, ROLES + 1)]
    return {"id": guild_id, "name": f"Guild {guild_id}", "channels": channels, "roles": roles}


async def play_at(bot, guild_id):
    from cogs.board import board_message  # not at the top, since loading the cogs is part of getting ready
    from cogs.kit.results import result_message

    caller = Caller(guild_id, "The GM", 1, manages_server=True)
    realm = (await bot.games.tables.find(caller)).for_players
    hex_id = next(hex_id for hex_id in frontier(realm) if not realm.hexes[hex_id].is_dangerous)
    played = await bot.games.play(caller, Perform(Order("claim-hex", hex=hex_id)))
    message = result_message(played)
    board_message(played.table)
    if message.picture and not guild_id % PICTURE_EVERY:
        await asyncio.to_thread(message.picture)


async def main(database, launched, stored, active):
    async with create_bot(database, lambda faces: faces - 1) as bot:
        with mock.patch("bot.client.sync_commands"):  # the one step that needs Discord
            await bot.setup_hook()
        for guild_id in range(1, stored + 1):
            bot._connection._add_guild_from_data(guild_payload(guild_id))
        await bot.get_cog("Departures").on_ready()
        ready, idle = time.time() - launched, peak_megabytes()
        for guild_id in range(1, active + 1):
            await play_at(bot, guild_id)
        print(json.dumps({"ready": ready, "idle": idle, "active": peak_megabytes()}))


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]), float(sys.argv[2]), int(sys.argv[3]), int(sys.argv[4])))
