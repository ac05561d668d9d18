import logging

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.support")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

from tests.support.discord_limits import assert_traffic_within_limits  # noqa: E402 (after the rewrite hook)
from tests.support.discord_table import DiscordTable  # noqa: E402


@pytest.fixture
async def unseated_table(tmp_path):
    table = DiscordTable(tmp_path / "kingdom.db")
    yield table
    await table.bot.close()


@pytest.fixture
def simcord_bot(unseated_table):
    return unseated_table.bot


@pytest.fixture
async def table(unseated_table, simcord_env, caplog, request):
    """A table on simcord. Any error that the bot logs fails the test, unless it is marked `logs_errors`."""
    unseated_table.seat(simcord_env)
    yield unseated_table
    assert_traffic_within_limits(simcord_env)
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert bool(errors) == bool(request.node.get_closest_marker("logs_errors")), caplog.text
