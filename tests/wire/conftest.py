"""Starting the bot takes two seconds, so tests that leave it running share one, each with a server of its own."""

import sys

import pytest
import pytest_asyncio

from tests.wire.process import connected
from tests.wire.server import Server
from tests.wire.table import WireTable

if sys.platform == "win32":  # which has neither these signals nor pseudo-terminals
    collect_ignore_glob = ["test_*.py"]


@pytest.fixture
async def server():
    async with Server().listening() as server:
        yield server


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_bot(tmp_path_factory):
    async with Server().listening() as server, connected(server, tmp_path_factory.mktemp("host")) as bot:
        yield server, bot


@pytest.fixture
def wire(shared_bot):
    """A table whose server hasn't yet invited the bot. A traceback in the bot's log fails the test."""
    server, bot = shared_bot
    before = len(bot.output)
    yield WireTable(server, bot)
    print(printed := bot.output[before:])
    assert "Traceback" not in printed
