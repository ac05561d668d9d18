from unittest import mock

import pytest
import simcord

from bot import create_bot
from bot.sync import sync_commands


def syncs(env):
    return sum(request.method == "PUT" and request.path.endswith("/commands") for request in env.http_requests)


@pytest.fixture
async def env(tmp_path):
    async with simcord.run(create_bot(tmp_path / "kingdom.db")) as env:
        yield env
    await env.bot.close()


async def test_a_restart_with_the_same_commands_does_not_sync(env, tmp_path):
    first = env.bot
    await env.restart_bot(create_bot(tmp_path / "kingdom.db"))
    await first.close()

    assert syncs(env) == 1


async def test_a_changed_description_is_synced(env):
    with mock.patch.object(env.bot.tree.get_command("claimhex"), "description", "Reworded"):
        await sync_commands(env.bot)

    assert "Reworded" in [command.description for command in await env.bot.tree.fetch_commands()]


async def test_commands_that_another_release_left_at_discord_are_replaced(env):
    with mock.patch.object(env.bot.tree.get_command("claimhex"), "description", "Reworded"):
        await env.bot.tree.sync()

    await sync_commands(env.bot)

    assert "Reworded" not in [command.description for command in await env.bot.tree.fetch_commands()]


async def test_an_old_database_syncs_to_a_new_application(tmp_path):
    for _ in range(2):
        async with simcord.run(create_bot(tmp_path / "kingdom.db")) as env:
            assert syncs(env) == 1
        await env.bot.close()
