"""The demo's uses of simcord's private parts. simcord is pinned because of them."""

import asyncio
import re
from collections.abc import AsyncIterator, Mapping
from contextlib import AbstractContextManager, asynccontextmanager, suppress
from datetime import UTC, datetime
from typing import Any
from unittest import mock

import discord
import simcord
from aiohttp import web
from simcord.backend import serializers
from simcord.preview import _markdown, _server

TICK_SECONDS = 1
_PICTURE_STYLE = "\nimg.attachment-image, img.embed-image { height: 300px; max-height: none; }\n"


def settle_quickly() -> None:
    """Have simcord look every millisecond, not every 50, whether the bot has finished its work."""
    simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.001  # type: ignore[index]
    simcord.Env.settle.__defaults__ = (None, 0.001)


@asynccontextmanager
async def simulated_today(bot: discord.Client) -> AsyncIterator[simcord.Env]:
    """Run the bot on a simulated Discord whose clock starts at the real time, and close it afterwards."""
    env = simcord.Env(bot, settle_timeout=30)
    env.backend.bot_user.name = "Kingdom Bot"
    env.backend.advance_clock(_seconds_behind(env))
    try:
        await env.start()
        with env.time_context():
            yield env
    finally:
        await env.shutdown()
        await bot.close()


async def announce_joining(env: simcord.Env, guild_id: int) -> None:
    """Tell the bot that it has just joined. simcord announces a server only before it has any channels."""
    backend = env.backend
    guild = backend.guilds[guild_id]
    guild.members[backend.bot_user.id].joined_at = backend.now_iso()
    backend.emit("GUILD_CREATE", serializers.guild_create_payload(backend, guild))
    await env.settle()


def quotes_as_on_discord() -> AbstractContextManager[object]:
    """End a quote with its last `>` line. The preview's Markdown would pull the next lines into it."""
    expand = _markdown._discord_multiline_quotes
    return mock.patch.object(
        _markdown, "_discord_multiline_quotes", lambda text: re.sub(r"(?m)^(> .*\n)(?!>)", r"\1\n", expand(text))
    )


def steady_pictures() -> AbstractContextManager[object]:
    """Give pictures their height before they load.

    Opening a menu redraws every message. Pictures that shrank and grew again would push the menu out of view, which
    closes it.
    """
    serve = _server.PreviewServer._static

    async def serve_with_style(server: _server.PreviewServer, request: web.Request) -> web.Response:
        response: web.Response = await serve(server, request)
        if request.path == "/preview.css":
            response.text = f"{response.text}{_PICTURE_STYLE}"
        return response

    return mock.patch.object(_server.PreviewServer, "_static", serve_with_style)


def scrolling_to_replies(preview: simcord.Preview) -> AbstractContextManager[object]:
    """Bring the bot's newest message into view when an action causes one. The preview would leave it below the fold."""
    finish = preview._finish_action

    def scroll_and_finish(page: Any, action: Any, *rest: Any, **named: Any) -> dict[str, Any]:  # noqa: ANN401
        interaction = named.get("interaction") or action.interaction
        newest = preview._initial_target(page.viewer, page.channel_id)
        if interaction and newest and newest > interaction.id:
            page.target_id, page.window_end_id = newest, None
        return finish(page, action, *rest, **named)

    return mock.patch.object(preview, "_finish_action", scroll_and_finish)


async def follow_real_time(env: simcord.Env, preview: simcord.Preview) -> None:
    """Keep the simulated clock in step until the preview is closed, and show what the bot sends meanwhile."""
    # A click that lands while the clock moves would freeze its tab, so the two take turns.
    turn = asyncio.Lock()
    act = preview._action

    async def act_in_turn(context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with turn:
            return await act(context_id, body)

    with mock.patch.object(preview, "_action", act_in_turn):
        while True:
            await asyncio.sleep(TICK_SECONDS)
            async with turn:
                if preview._closed:
                    return
                sent = len(env.http_requests)
                # After a laptop's long sleep, catching up may take several rounds.
                with suppress(TimeoutError):
                    await env.advance_time(_seconds_behind(env))
                preview._advance_presentation_time()  # or `/log` would say that a claim is "in 5 minutes"
                if len(env.http_requests) > sent:
                    await preview.refresh()


def _seconds_behind(env: simcord.Env) -> float:
    return max(0.0, (datetime.now(UTC) - env.now()).total_seconds())
