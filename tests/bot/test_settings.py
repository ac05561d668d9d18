import shutil
import stat
import sys
from pathlib import Path

import pytest

from bot.settings import SetupError, load_settings, save_token
from tests.support.host import PROJECT, SETTINGS, move_into


@pytest.fixture(autouse=True)
def _host(tmp_path, monkeypatch):
    move_into(tmp_path, monkeypatch)


def settings_from(text, encoding="utf-8"):
    Path(".env").write_text(text, encoding=encoding)
    return load_settings()


def test_the_example_file_lists_every_setting_at_its_default():
    defaults = load_settings()
    shutil.copy(PROJECT / ".env.example", ".env")

    assert load_settings() == defaults
    assert all(f"\n{name}=" in Path(".env").read_text() for name in SETTINGS)


def test_settings_come_from_the_working_directory(tmp_path):
    settings = settings_from("DISCORD_TOKEN=abc\nDATABASE=data/ours.db\nDAILY_BACKUPS=0\nSHARD_COUNT=4\nSHARD_IDS=3, 1")

    assert (settings.token, settings.database, settings.daily_backups) == ("abc", tmp_path / "data/ours.db", 0)
    assert (settings.shard_count, settings.shard_ids) == (4, [1, 3])


def test_the_environment_outranks_the_file(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "from-environment")

    assert settings_from("DISCORD_TOKEN=from-file").token == "from-environment"


def test_a_file_saved_by_notepad_is_read():
    assert settings_from("DISCORD_TOKEN= abc \r\n", encoding="utf-8-sig").token == "abc"


def test_a_file_in_another_encoding_is_explained():
    with pytest.raises(SetupError, match="save it as plain UTF-8"):
        settings_from("DISCORD_TOKEN=abc", encoding="utf-16")


def test_printing_the_settings_does_not_show_the_token():
    assert "hunter2" not in repr(settings_from("DISCORD_TOKEN=hunter2"))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("DAILY_BACKUPS=-1", "DAILY_BACKUPS holds '-1'"),
        ("SHARD_COUNT=0", "from 1"),
        ("SHARD_COUNT=many", "whole number"),
        ("SHARD_IDS=0", "needs SHARD_COUNT"),
        ("SHARD_COUNT=2\nSHARD_IDS=0-1", "SHARD_IDS holds '0-1'"),
        ("SHARD_COUNT=2\nSHARD_IDS=1,2", "only 0 to 1"),
    ],
)
def test_a_bad_setting_is_named(text, complaint):
    with pytest.raises(SetupError, match=complaint):
        settings_from(text)


@pytest.mark.parametrize("before", [None, "DAILY_BACKUPS=14", "\ufeffDISCORD_TOKEN=\r\nDAILY_BACKUPS=14\r\n"])
def test_a_saved_token_is_read_back_from_a_private_file(before):
    if before:
        settings_from(before)

    save_token("a.b-c")

    assert (load_settings().token, load_settings().daily_backups) == ("a.b-c", 14)
    assert sys.platform == "win32" or stat.S_IMODE(Path(".env").stat().st_mode) == 0o600


def test_a_token_that_cannot_be_saved_is_explained(monkeypatch):
    monkeypatch.setattr("bot.settings.ENV_FILE", Path("missing/.env"))

    with pytest.raises(SetupError, match="Could not save the token"):
        save_token("a.b-c")
