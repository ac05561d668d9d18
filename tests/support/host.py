"""The bot as its host meets it: a working directory with a `.env`, and a command to run there."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

PROJECT = Path(__file__).parents[2]
SETTINGS = ("DISCORD_TOKEN", "DATABASE", "DAILY_BACKUPS", "SHARD_COUNT", "SHARD_IDS")


def move_into(folder, monkeypatch):
    """Work in `folder`, out of reach of the developer's own token and database."""
    monkeypatch.chdir(folder)
    for name in SETTINGS:
        monkeypatch.delenv(name, raising=False)


def environment_in(folder, from_checkout=True):
    """For a child process, without the developer's own token and database."""
    environment = {name: value for name, value in os.environ.items() if name not in (*SETTINGS, "PYTHONPATH")}
    environment["TMPDIR"] = str(folder)
    if from_checkout:
        environment["PYTHONPATH"] = str(PROJECT)
    return environment


@contextmanager
def running(command, folder, from_checkout=True):
    """A child process in `folder`, with its two outputs as one. It never outlives the block."""
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, cwd=folder, env=environment_in(folder, from_checkout), **output) as process:
        try:
            yield process
        finally:
            process.kill()


def read_until(process, text):
    """What the process prints, up to the end of the first line that holds `text`."""
    printed = ""
    for line in process.stdout:
        printed += line
        if text in line:
            return printed
    raise AssertionError(f"The process ended without printing {text!r}:\n{printed}")
