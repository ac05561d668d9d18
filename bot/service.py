"""The bot on real Discord: logging in, staying connected, and backing up each day."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus

import aiohttp
import discord

from bot.client import KingdomBot
from bot.connection import new_connector, stay_connected
from bot.crash_backoff import crash_loop_guard
from bot.invite import invite_link
from bot.settings import ENV_FILE, HostSettings, SetupError
from bot.store.backups import back_up_daily
from bot.store.errors import StoreError
from bot.store.lock import sole_use
from bot.workers import abandonable

log = logging.getLogger(__name__)

TOKEN_SOURCE = "Bot > Reset Token at https://discord.com/developers/applications"
SECONDS_BETWEEN_BACKUP_CHECKS = 3600


async def serve(settings: HostSettings) -> None:
    """Run the bot until cancelled. Raises SetupError or StoreError when it can't start."""
    if not settings.token:
        raise SetupError(f"DISCORD_TOKEN is not set: put your token ({TOKEN_SOURCE}) in {ENV_FILE.resolve()}.")
    with sole_use(settings.database), connection_faults_explained():
        await _run(settings)


@contextmanager
def connection_faults_explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure as error:
        raise SetupError(
            f"Discord rejected DISCORD_TOKEN: copy a new one from {TOKEN_SOURCE}, and put it in place of the old one, "
            f"in {ENV_FILE.resolve()} or in the environment."
        ) from error
    except aiohttp.ClientConnectorCertificateError as error:
        raise SetupError(
            f"Discord's certificate could not be verified ({error.certificate_error}). Check this computer's date. "
            "If a proxy or an antivirus program inspects its connections, set the environment variable "
            "SSL_CERT_FILE to the path of that program's certificate."
        ) from error
    except (aiohttp.ClientError, ConnectionError, TimeoutError, discord.GatewayNotFound) as error:
        raise SetupError("Could not reach Discord: check the internet connection, then start again.") from error
    except discord.ConnectionClosed as error:
        raise SetupError(
            f"Discord closed the connection with code {error.code}: check DISCORD_TOKEN and any SHARD settings."
        ) from error
    except discord.HTTPException as error:
        if error.status == HTTPStatus.BAD_REQUEST:
            raise  # A fault in our own commands, which only the traceback explains.
        raise SetupError(f"Discord answered with error {error.status}: try again in a few minutes.") from error


async def _run(settings: HostSettings) -> None:
    async with KingdomBot(
        settings.database, shard_count=settings.shard_count, shard_ids=settings.shard_ids, connector=new_connector()
    ) as bot:
        await bot.login(settings.token)
        log.info("Invite the bot to your server: %s", invite_link(bot))
        backups = asyncio.create_task(keep_daily_backups(settings))
        try:
            async with crash_loop_guard(bot.database):
                await stay_connected(bot)
        finally:
            backups.cancel()
            log.info("Stopping.")


async def keep_daily_backups(settings: HostSettings) -> None:
    """Back up on each day that the bot runs. A failure is logged and tried again within the hour."""
    while settings.daily_backups:
        try:
            if backup := await abandonable(partial(back_up_daily, settings.database, settings.daily_backups)):
                log.info("Backed up to %s", backup)
        except StoreError as error:
            log.error("%s", error)
        await asyncio.sleep(SECONDS_BETWEEN_BACKUP_CHECKS)
