"""`kingdom-bot demo`: the sample table, served to a browser until it is stopped."""

import threading
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.demo.sample_table import sample_table
from bot.demo.simulator import (
    follow_real_time,
    quotes_as_on_discord,
    scrolling_to_replies,
    settle_quickly,
    steady_pictures,
)


async def run_demo(open_browser: bool) -> None:
    settle_quickly()
    with TemporaryDirectory(prefix="kingdom-demo-") as folder, quotes_as_on_discord(), steady_pictures():
        async with (
            sample_table(Path(folder) / "demo.db") as table,
            table.env.preview(table.channel, viewers=[*table.players, table.gm], layout="channel") as preview,
        ):
            print(f"The demo is at {preview.url}\nNothing is kept. Press Ctrl+C to stop.", flush=True)
            if open_browser:
                # A text-mode browser returns only when it is closed.
                threading.Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
            with scrolling_to_replies(preview):
                await follow_real_time(table.env, preview)
