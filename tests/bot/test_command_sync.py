from unittest import mock

from bot.command_sync import sync_commands
from tests.support.discord_table import discord_table


def syncs(env):
    return sum(request.method == "PUT" and request.path.endswith("/commands") for request in env.http_requests)


async def test_a_restart_with_the_same_commands_does_not_sync(table):
    await table.restart()

    assert syncs(table.env) == 1


async def test_a_changed_description_is_synced(table):
    with mock.patch.object(table.bot.tree.get_command("claimhex"), "description", "Reworded"):
        await sync_commands(table.bot)

    assert "Reworded" in [command.description for command in await table.bot.tree.fetch_commands()]


async def test_commands_that_another_release_left_at_discord_are_replaced(table):
    with mock.patch.object(table.bot.tree.get_command("claimhex"), "description", "Reworded"):
        await table.bot.tree.sync()

    await sync_commands(table.bot)

    assert "Reworded" not in [command.description for command in await table.bot.tree.fetch_commands()]


async def test_an_old_database_syncs_to_a_new_application(tmp_path):
    for _ in range(2):
        async with discord_table(tmp_path / "kingdom.db") as table:
            assert syncs(table.env) == 1
