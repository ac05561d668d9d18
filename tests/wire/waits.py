"""Waiting for a condition, never for a length of time."""

import asyncio

GIVE_UP_SECONDS = 90


class Changes:
    """Whatever a test can wait for calls `announce` when it changes."""

    def __init__(self):
        self._changed = asyncio.Event()

    def announce(self):
        self._changed.set()
        self._changed = asyncio.Event()

    async def until(self, condition):
        """Gives the first true value of `condition()`."""
        async with asyncio.timeout(GIVE_UP_SECONDS):
            while not (found := condition()):
                await self._changed.wait()
        return found
