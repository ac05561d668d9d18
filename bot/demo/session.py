"""`kingdom-bot demo`: the sample table, served to a browser until it is stopped."""

import threading
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.demo.sample_table import empty_table, sample_table
from bot.demo.simulator import (
    follow_real_time,
    quotes_as_on_discord,
    scrolling_to_replies,
    settle_quickly,
    steady_pictures,
)


async def run_demo(open_browser: bool, empty: bool) -> None:
    settle_quickly()
    open_table = empty_table if empty else sample_table
    with TemporaryDirectory(prefix="kingdom-demo-") as folder, quotes_as_on_discord(), steady_pictures():
        async with (
            open_table(Path(folder) / "demo.db") as table,
            table.env.preview(table.channel, viewers=table.viewers, layout="channel") as preview,
        ):
            print(f"The demo is at {preview.url}\nNothing is kept. Press Ctrl+C to stop.", flush=True)
            if open_browser:
                # A text-mode browser returns only when it is closed.
                threading.Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
            with scrolling_to_replies(preview):
                await follow_real_time(table.env, preview)
