"""The demo as a newcomer starts it. With KINGDOM_BOT_COMMAND set, this tries that installed command instead."""

import os
import re
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.support.host import read_until, running

INSTALLED = os.environ.get("KINGDOM_BOT_COMMAND")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't send another process SIGTERM")
def test_the_demo_serves_its_page_from_any_folder_and_leaves_nothing_behind(tmp_path):
    command = [INSTALLED] if INSTALLED else [sys.executable, "-m", "bot"]
    with running([*command, "demo", "--no-browser"], tmp_path, from_checkout=not INSTALLED) as process:
        started = read_until(process, "Ctrl+C")
        [address] = re.findall(r"http://127\.0\.0\.1:\d+/", started)
        with build_opener(ProxyHandler({})).open(address) as page:
            assert b"Viewing as" in page.read()
        with build_opener(ProxyHandler({})).open(f"{address}preview.css") as style:
            assert b"img.embed-image { height: " in style.read(), "a picture that loads late closes the menu below it"

        process.terminate()
        stopped, _ = process.communicate()

    assert started.startswith("The demo is at"), "something was logged while the table was set up"
    assert (process.returncode, stopped) == (0, "")
    assert not any(tmp_path.iterdir())
