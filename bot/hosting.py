"""The bot on real Discord: logging in, staying connected, and backing up each day."""

import asyncio
import logging
from http import HTTPStatus

import aiohttp
import discord

from bot.backoff import crash_loop_guard
from bot.client import KingdomBot
from bot.settings import ENV_FILE, Settings, SetupError
from bot.store.backups import back_up_daily
from bot.store.errors import StoreError
from bot.store.lock import sole_use

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
TOKEN_SOURCE = "Bot > Reset Token at https://discord.com/developers/applications"
SECONDS_BETWEEN_BACKUP_CHECKS = 3600


async def serve(settings: Settings) -> None:
    """Run the bot until cancelled. Raises SetupError or StoreError when it can't start."""
    if not settings.token:
        raise SetupError(f"DISCORD_TOKEN is not set: put your token ({TOKEN_SOURCE}) in {ENV_FILE.resolve()}.")
    with sole_use(settings.database):
        try:
            await _stay_connected(settings)
        except discord.LoginFailure as error:
            raise SetupError(f"Discord rejected DISCORD_TOKEN: copy a new one from {TOKEN_SOURCE}.") from error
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


async def _stay_connected(settings: Settings) -> None:
    async with KingdomBot(settings.database, shard_count=settings.shard_count, shard_ids=settings.shard_ids) as bot:
        await bot.login(settings.token)
        invite = discord.utils.oauth_url(str(bot.application_id), permissions=PERMISSIONS)
        log.info("Invite the bot to your server: %s", invite)
        backups = asyncio.create_task(keep_daily_backups(settings))
        try:
            async with crash_loop_guard(bot.database):
                await bot.connect()
        finally:
            backups.cancel()
            log.info("Stopping.")


async def keep_daily_backups(settings: Settings) -> None:
    """Back up on each day that the bot runs. A failure is logged and tried again within the hour."""
    while settings.daily_backups:
        try:
            if backup := await asyncio.to_thread(back_up_daily, settings.database, settings.daily_backups):
                log.info("Backed up to %s", backup)
        except StoreError as error:
            log.error("%s", error)
        await asyncio.sleep(SECONDS_BETWEEN_BACKUP_CHECKS)
