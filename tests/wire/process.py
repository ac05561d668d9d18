"""The bot as a child process, and all that it prints."""

import asyncio
import os
import signal
import subprocess
import sys
from contextlib import asynccontextmanager

from tests.support.host import environment_in
from tests.wire.server import TOKEN


class Process(asyncio.Protocol):
    def __init__(self, server, child, keyboard):
        self.output, self._ended = "", False
        self._changes, self._child, self._keyboard = server.changes, child, keyboard

    def data_received(self, data):
        self.output += data.decode(errors="replace")
        self._changes.announce()

    def connection_lost(self, _):
        self._ended = True
        self._changes.announce()

    async def until(self, condition):
        """It fails at once if the process ends first."""
        await self._changes.until(lambda: condition() or self._ended)
        found = condition()
        assert found, f"The bot ended:\n{self.output}"
        return found

    async def prints(self, text, times=1):
        await self.until(lambda: self.output.count(text) >= times)

    def type(self, keys):
        os.write(self._keyboard, keys.encode())

    def signal(self, number=signal.SIGTERM):
        self._child.send_signal(number)

    async def exit_code(self):
        await self._changes.until(lambda: self._ended)
        return await asyncio.to_thread(self._child.wait)

    async def stops_cleanly(self):
        assert await self.exit_code() == 0, self.output
        assert "Traceback" not in self.output.rpartition("Stopping.")[2]
        assert "Stopping." in self.output


@asynccontextmanager
async def started(server, folder, *, terminal=False, grace_seconds=60, **settings):
    """It never outlives the block. pytest shows what it printed if the test fails."""
    command = [sys.executable, "-m", "tests.wire.launcher", server.url, str(grace_seconds)]
    environment = environment_in(folder) | {"DISCORD_TOKEN": TOKEN} | settings
    ours, theirs = os.openpty() if terminal else os.pipe()
    streams = {"stdin": theirs if terminal else subprocess.DEVNULL, "stdout": theirs, "stderr": theirs}
    with subprocess.Popen(command, cwd=folder, env=environment, **streams) as child:  # noqa: ASYNC220
        os.close(theirs)
        process = Process(server, child, ours)
        reader, _ = await asyncio.get_running_loop().connect_read_pipe(lambda: process, os.fdopen(ours, "rb", 0))
        try:
            yield process
        finally:
            child.kill()
            reader.close()
            print(process.output)
    assert "OffTheWire" not in process.output


@asynccontextmanager
async def connected(server, folder, **options):
    """`started`, once each shard has logged in."""
    expected = server.gateway.greetings.count("identify") + server.shard_count
    async with started(server, folder, **options) as process:
        await process.until(lambda: server.gateway.greetings.count("identify") == expected)
        yield process
