"""Asking the host for a token, in a terminal, the first time that the bot is started."""

import asyncio
import re
from getpass import getpass

import discord

from bot.connection import new_connector
from bot.service import connection_faults_explained
from bot.settings import ENV_FILE, SetupError, save_token

_DIRECTIONS = """\
Kingdom Bot needs a token, which is its password at Discord. To get one:
  1. Open https://discord.com/developers/applications, press New Application, and name it.
  2. On its Bot page, press Reset Token, and copy the token.
"""


def ask_for_token() -> None:
    """Ask until Discord accepts one, and save it."""
    print(_DIRECTIONS)
    try:
        while not _is_accepted(token := getpass("Paste the token and press Enter (it won't be shown): ").strip(" '\"")):
            print("Discord doesn't accept that token. Copy it again from the Bot page, or press Ctrl+C to stop.")
    except (EOFError, KeyboardInterrupt):
        raise SetupError("\nNo token was saved. Start the bot again when you have one.") from None
    save_token(token)
    print(f"Discord accepts the token. It is saved in {ENV_FILE.resolve()}: show that file to nobody.")


def _is_accepted(token: str) -> bool:
    # A paste that went wrong can hold control characters, which no request can carry.
    return bool(re.fullmatch(r"[\w.-]+", token, re.ASCII)) and asyncio.run(_logs_in(token))


async def _logs_in(token: str) -> bool:
    with connection_faults_explained():
        async with discord.Client(intents=discord.Intents(guilds=True), connector=new_connector()) as client:
            try:
                await client.login(token)
            except discord.LoginFailure:
                return False
    return True
