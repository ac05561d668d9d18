"""Running until the host says stop."""

import asyncio
import signal
from collections.abc import Coroutine
from contextlib import suppress


def run_until_stopped(work: Coroutine[None, None, None]) -> None:
    """Run `work`. Ctrl+C or SIGTERM cancels it, once, so that its clean-up always finishes."""
    with asyncio.Runner() as runner:
        loop = runner.get_loop()
        task = loop.create_task(work)

        def stop(*_: object) -> None:
            loop.call_soon_threadsafe(lambda: task.cancelling() or task.cancel())

        # Windows has no loop.add_signal_handler.
        before = {number: signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM)}
        try:
            with suppress(asyncio.CancelledError):
                loop.run_until_complete(task)
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)
