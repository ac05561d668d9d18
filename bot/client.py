import asyncio
import gc
import random
import sys
from collections.abc import Callable, Coroutine
from functools import partial, wraps
from importlib import import_module
from pathlib import Path
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.command_sync import sync_commands
from bot.map_arts import MapArts
from bot.picture_storage import PictureStorage
from bot.schedule.scheduled_turns import run_scheduled_turn
from bot.schedule.scheduler import Scheduler
from bot.schedule.turn_timers import timer_writes
from bot.store.database import Database
from bot.write_path import Games
from rules.base.dice import Roller

# Allocations between garbage collections. At Python 3.11's default of 700, one reply sets off several needless ones.
_COLLECT_AFTER = 20_000
# While a worker thread runs, a reply waits this long for the GIL after each of its dozens of reads and writes.
_SWITCH_SECONDS = 0.0005


class KingdomBot(commands.AutoShardedBot):
    def __init__(
        self,
        database: Path,
        roll: Roller | None = None,
        *,
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
        connector: aiohttp.BaseConnector | None = None,
    ) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False),
            connector=connector,
            max_messages=None,
            shard_count=shard_count,
            shard_ids=shard_ids,  # type: ignore[arg-type]
        )
        self.handlers: set[asyncio.Task[None]] = set()  # the commands and listeners under way, which a stop waits for
        self.database = Database(database)
        self.games = Games(self.database, roll or partial(random.SystemRandom().randint, 1))
        self.workers = self.games.workers
        self.map_arts = MapArts(self.database, self.workers)
        # A process with no shard ids serves every guild, as if there were a single shard.
        shards = (shard_count, shard_ids) if shard_count and shard_ids else (1, [0])
        self.scheduler = Scheduler(self.database, *shards)
        self.scheduler.handlers["turn"] = partial(run_scheduled_turn, self.games)
        self.games.commit_hooks.append(partial(timer_writes, self.scheduler))
        self.picture_storage = PictureStorage(self.games, self.scheduler)
        self.scheduler.handlers["spare-pictures"] = self.picture_storage.tidy
        self.games.commit_hooks.append(self.picture_storage.note_use)

    async def setup_hook(self) -> None:
        gc.set_threshold(_COLLECT_AFTER)
        sys.setswitchinterval(_SWITCH_SECONDS)
        await self.database.open()
        await self._load_cogs()
        await sync_commands(self)
        self.scheduler.start()

    def note_handler(self) -> asyncio.Task[None]:
        """Count the running task among `handlers` until it ends."""
        task = asyncio.current_task()
        assert task
        self.handlers.add(task)
        task.add_done_callback(self.handlers.discard)
        return task

    def add_listener(self, func: Callable[..., Coroutine[Any, Any, Any]], /, name: str = discord.utils.MISSING) -> None:
        @wraps(func)
        async def noted(*arguments: object) -> None:
            self.note_handler()
            await func(*arguments)

        super().add_listener(noted, name)

    async def close(self) -> None:
        self.workers.stop()
        try:
            await self.scheduler.stop()
            await super().close()
        finally:
            await self.database.close()

    async def _load_cogs(self) -> None:
        """Adds each listed module's top-level commands and groups, and runs its `setup` if it has one.

        Cogs import one another, which `load_extension` would undo by running each module afresh.
        """
        for module in [import_module(f"cogs.{name}") for name in import_module("cogs").MODULES.split()]:
            for value in vars(module).values():
                is_top_level = isinstance(value, app_commands.Command | app_commands.Group) and value.parent is None
                if is_top_level and self.tree.get_command(value.name) is not value:  # several modules import a group
                    self.tree.add_command(value)
            if hasattr(module, "setup"):
                await module.setup(self)


Interaction = discord.Interaction[KingdomBot]
