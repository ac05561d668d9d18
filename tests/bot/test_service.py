"""Starting and stopping, with Discord's side mocked: nothing here opens a connection."""

import asyncio
import logging
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from unittest import mock

import aiohttp
import discord
import pytest

from bot import crash_backoff, service
from bot.cli import main
from bot.client import KingdomBot
from bot.settings import load_settings
from bot.store.backups import list_backups
from bot.store.errors import StoreError
from bot.store.lock import sole_use
from tests.support.host import move_into, read_until, running

# The real command, with a login that only opens the store and a connection that only waits.
OFFLINE_BOT = """
import asyncio
from unittest import mock
from bot.cli import main
from bot.client import KingdomBot

async def login(bot, token):
    bot._connection.application_id = 1234
    bot.tree.fetch_commands = bot.tree.sync = mock.AsyncMock(return_value=[])
    await bot.setup_hook()

KingdomBot.login = login
KingdomBot.connect = lambda bot: asyncio.Event().wait()
main([])
"""


@pytest.fixture(autouse=True)
def login(tmp_path, monkeypatch):
    move_into(tmp_path, monkeypatch)
    Path(".env").write_text("DISCORD_TOKEN=not-a-real-token\n")
    monkeypatch.setattr(discord.utils, "setup_logging", mock.Mock())
    monkeypatch.setattr(KingdomBot, "connect", mock.AsyncMock())
    login = mock.AsyncMock()

    async def log_in(bot, token):
        await login(token)
        await bot.database.open()

    monkeypatch.setattr(KingdomBot, "login", log_in)
    return login


def complaint_of(*arguments):
    with pytest.raises(SystemExit) as stopped:
        main(arguments)
    return stopped.value.code


@pytest.mark.parametrize(
    ("failure", "complaint"),
    [
        (discord.LoginFailure(), "Discord rejected DISCORD_TOKEN"),
        (aiohttp.ClientConnectorError(mock.Mock(), OSError("No route")), "Could not reach Discord"),
        (TimeoutError(), "Could not reach Discord"),
        (discord.DiscordServerError(mock.Mock(status=503), "Down"), "Discord answered with error 503"),
        (discord.ConnectionClosed(mock.Mock(), shard_id=0, code=4010), "Discord closed the connection with code 4010"),
    ],
)
def test_a_failed_start_gets_one_sentence(login, failure, complaint):
    login.side_effect = failure

    assert complaint_of().startswith(complaint)


def test_a_rejected_token_says_where_the_new_one_goes(login):
    login.side_effect = discord.LoginFailure()

    assert str(Path(".env").resolve()) in complaint_of()


def test_a_database_in_an_impossible_place_is_explained(monkeypatch):
    monkeypatch.setenv("DATABASE", ".env/kingdom.db")

    assert "check DATABASE" in complaint_of()


def test_a_database_from_a_newer_release_is_refused_untouched():
    with closing(sqlite3.connect("kingdom.db")) as newer:
        newer.executescript("CREATE TABLE novelties (name); PRAGMA user_version = 999")
    before = Path("kingdom.db").read_bytes()

    assert "a newer release of Kingdom Bot wrote it" in complaint_of()
    assert Path("kingdom.db").read_bytes() == before


@pytest.mark.parametrize("version", [0, 1])
def test_another_programs_database_is_refused_untouched(version):
    with closing(sqlite3.connect("kingdom.db")) as other:
        other.executescript(f"CREATE TABLE recipes (name); PRAGMA user_version = {version}")
    before = Path("kingdom.db").read_bytes()

    assert "not a Kingdom Bot database" in complaint_of()
    assert Path("kingdom.db").read_bytes() == before


def test_a_bot_that_keeps_crashing_says_that_it_is_pausing(monkeypatch, caplog):
    monkeypatch.setattr(crash_backoff, "PAUSES", (0, 0, 0.001))
    KingdomBot.connect.side_effect = TimeoutError

    for _ in range(3):
        complaint_of()

    assert caplog.text.count("runs ended early") == 1


def test_the_shard_settings_reach_the_bot(monkeypatch):
    monkeypatch.setenv("SHARD_COUNT", "4")
    monkeypatch.setenv("SHARD_IDS", "2,3")

    connect = mock.AsyncMock()
    monkeypatch.setattr(KingdomBot, "connect", lambda bot: connect(bot))

    main([])

    [bot] = connect.call_args.args
    assert (bot.shard_count, bot.shard_ids) == (4, [2, 3])


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't send another process these signals")
def test_a_running_bot_can_be_backed_up_keeps_others_out_and_stops_cleanly(tmp_path):
    database = tmp_path / "kingdom.db"
    with running([sys.executable, "-c", OFFLINE_BOT], tmp_path) as process:
        started = read_until(process, "Backed up to")
        main(["backup"])
        [daily, manual] = list_backups(database)
        assert complaint_of().startswith("Another Kingdom Bot is using")
        assert complaint_of("restore", manual.name).startswith("Another Kingdom Bot is using")

        process.send_signal(signal.SIGTERM)
        stopped, _ = process.communicate()

    assert "client_id=1234&scope=bot+applications.commands&permissions=274877959168" in started
    assert daily.name.endswith(".daily.db")
    assert (process.returncode, "Traceback" in stopped) == (0, False)
    assert not Path(f"{database}-wal").exists(), "the store was not closed"


_ENDLESS_BACKUP = """
import threading
from bot import service

service.back_up_daily = lambda *_: print("Backing up", flush=True) or threading.Event().wait()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't send another process these signals")
def test_a_stop_does_not_wait_for_the_daily_backup(tmp_path):
    with running([sys.executable, "-c", _ENDLESS_BACKUP + OFFLINE_BOT], tmp_path) as process:
        read_until(process, "Backing up")
        process.send_signal(signal.SIGTERM)
        stopped, _ = process.communicate(timeout=90)

    assert (process.returncode, "Traceback" in stopped) == (0, False)


def test_a_killed_bot_leaves_no_lock_behind(tmp_path, login):
    with running([sys.executable, "-c", OFFLINE_BOT], tmp_path) as process:
        read_until(process, "Invite the bot")
        with pytest.raises(StoreError), sole_use(tmp_path / "kingdom.db"):
            pass

    main([])

    login.assert_awaited_once_with("not-a-real-token")


async def test_a_failed_daily_backup_is_logged_and_tried_again(monkeypatch):
    attempts = mock.Mock(side_effect=[StoreError("The disk is full."), Path("backup.db"), asyncio.CancelledError])
    monkeypatch.setattr(service, "back_up_daily", attempts)
    monkeypatch.setattr(service, "SECONDS_BETWEEN_BACKUP_CHECKS", 0)
    monkeypatch.setattr(service, "log", mock.Mock(spec=logging.Logger))

    with pytest.raises(asyncio.CancelledError):
        await service.keep_daily_backups(load_settings())

    assert [call[0] for call in service.log.method_calls] == ["error", "info"]


async def test_daily_backups_can_be_turned_off(monkeypatch):
    monkeypatch.setenv("DAILY_BACKUPS", "0")
    monkeypatch.setattr(service, "back_up_daily", mock.Mock())

    await service.keep_daily_backups(load_settings())

    service.back_up_daily.assert_not_called()
