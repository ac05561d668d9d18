"""The `kingdom-bot` command."""

import argparse
import logging
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import discord

from bot.first_run import ask_for_token
from bot.service import serve
from bot.settings import SetupError, load_settings
from bot.signals import run_until_stopped
from bot.store.backups import back_up, list_backups, restore
from bot.store.errors import StoreError
from bot.store.lock import sole_use

DEMO_PACKAGES = {"simcord", "markdown_it", "linkify_it", "regex"}


def main(arguments: Sequence[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        match options.command:
            case "demo":
                _demo(options.browser, options.empty)
            case "backup":
                print(f"Backed up to {back_up(load_settings().database, 'manual')}")
            case "restore":
                _restore(load_settings().database, options.backup, options.allow_damage)
            case _:
                _run()
    except (SetupError, StoreError) as error:
        sys.exit(str(error))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="kingdom-bot", description="With no command, runs the bot on Discord with the settings in ./.env."
    )
    commands = parser.add_subparsers(dest="command", title="commands")
    demo = commands.add_parser("demo", help="play a sample kingdom in your browser; needs no token")
    demo.add_argument("--no-browser", dest="browser", action="store_false", help="only print the address")
    demo.add_argument("--empty", action="store_true", help="start on a server that the bot has just joined, as its GM")
    commands.add_parser("backup", help="copy the database into its backups folder; safe while the bot runs")
    restoring = commands.add_parser("restore", help="put a backup in the database's place, or list the backups")
    restoring.add_argument("backup", nargs="?", type=Path, help="a listed name, or the path of any backup")
    restoring.add_argument("--allow-damage", action="store_true", help="even if some of its kingdoms can't be read")
    return parser


def _run() -> None:
    if not load_settings().token and sys.stdin and sys.stdin.isatty():
        ask_for_token()
    discord.utils.setup_logging()
    run_until_stopped(serve(load_settings()))


def _demo(open_browser: bool, empty: bool) -> None:
    if any(find_spec(package) is None for package in DEMO_PACKAGES):
        raise SetupError(
            f'The demo needs a few more packages. In the project folder, run: {sys.executable} -m pip install ".[demo]"'
        )
    from bot.demo.session import run_demo

    discord.utils.setup_logging(level=logging.WARNING)
    run_until_stopped(run_demo(open_browser, empty))


def _restore(database: Path, chosen: Path | None, allow_damage: bool) -> None:
    backups = {backup.name: backup for backup in list_backups(database)}
    if chosen is None:
        if not backups:
            raise StoreError(f"{database} has no backups yet: give the path of one, as in `kingdom-bot restore FILE`.")
        print(*backups, "Stop the bot, then run `kingdom-bot restore NAME` with one of these.", sep="\n")
        return
    with sole_use(database):
        kept = restore(database, backups.get(str(chosen), chosen), allow_damage=allow_damage)
    print(f"Restored {chosen.name}.")
    if kept:
        print(f"The database that it replaced is kept as {kept}")
