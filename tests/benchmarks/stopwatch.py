"""Times interactions from the gateway's dispatch to the moment that the bot hands Discord its reply."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import dataclass
from time import perf_counter
from unittest import mock

from discord import InteractionResponseType, InteractionType
from simcord.http import router


@dataclass
class Lap:
    payload: dict
    acknowledged: float | None = None  # seconds after dispatch
    deferred: bool = False

    @property
    def entry_point(self):
        """`/hex show`, `/hex show hex:` for an autocomplete, or `[card]` for a component's route."""
        data = self.payload["data"]
        if "custom_id" in data:
            return f"[{data['custom_id'].split('|')[0]}]"
        words = [data["name"]]
        while (options := data.get("options")) and "value" not in options[0]:
            data = options[0]
            words.append(data["name"])
        if self.payload["type"] == InteractionType.autocomplete.value:
            words += [f"{option['name']}:" for option in options if option.get("focused")]
        return "/" + " ".join(words)


@asynccontextmanager
async def timed(env, patience=60):
    """Holds back the interactions made inside the block, then delivers them at once. Gives a `Lap` for each.

    The simulator's own work, in building a request and in storing a reply, falls outside a lone interaction's time.
    """
    laps = []
    with mock.patch.object(env.backend, "emit") as held:
        yield laps
    laps += [Lap(call.args[1]) for call in held.call_args_list]
    waiting = {lap.payload["id"]: lap for lap in laps}
    answered, dispatch = asyncio.Event(), router.dispatch

    def noting(backend, method, path, **request):
        if path.endswith("/callback") and (lap := waiting.pop(path.split("/")[2], None)):
            lap.acknowledged = perf_counter() - start
            lap.deferred = request["json"]["type"] == InteractionResponseType.deferred_channel_message.value
            if not waiting:
                answered.set()
        return dispatch(backend, method, path, **request)

    with mock.patch.object(router, "dispatch", noting):
        start = perf_counter()
        for lap in laps:
            env.backend.emit("INTERACTION_CREATE", lap.payload)
        await asyncio.wait_for(answered.wait(), patience)
