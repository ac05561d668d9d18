"""The tests' uses of simcord's private parts."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from unittest import mock

import simcord
from simcord import components


@asynccontextmanager
async def together(env: simcord.Env) -> AsyncIterator[None]:
    """Hold back the actions taken inside the block, then deliver them all at once, so that their handlers overlap."""
    with mock.patch.object(env.backend, "emit") as held:
        yield
    for call in held.call_args_list:
        env.backend.emit(*call.args, **call.kwargs)
    await env.settle()


def stored_messages(env: simcord.Env) -> list[dict[str, Any]]:
    """The embeds and attachments of every message as it stands now, ephemeral ones too."""
    return [
        {"embeds": message.embeds, "attachments": message.attachments}
        for channel in env.backend.messages.values()
        for message in channel.values()
    ]


def refusal_of_layout(body: dict[str, Any]) -> str | None:
    """Why Discord would refuse this message's embeds and components, or this modal; None if it wouldn't."""
    try:
        if "custom_id" in body:
            components.validate_modal(body)
        else:
            components.validate_embeds(body.get("embeds") or [])
            components.validate_components(body.get("components") or [], flags=body.get("flags") or 0)
    except components.ComponentValidationError as error:
        return str(error)
    return None
