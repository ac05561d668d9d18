import asyncio
import sys
from pathlib import Path

import pytest

from bot.cli import main
from bot.store.database import Database
from tests.support.host import move_into


@pytest.fixture(autouse=True)
def _host(tmp_path, monkeypatch):
    move_into(tmp_path, monkeypatch)


def swap_note(note):
    """Store a note in the real database, and return the one that it held."""

    async def swap():
        database = Database(Path("kingdom.db"))
        await database.open()
        held = await database.get_setting("note")
        await database.set_setting("note", note)
        await database.close()
        return held

    return asyncio.run(swap())


def test_a_listed_backup_is_restored_by_name_and_the_restore_can_be_taken_back(capsys):
    swap_note("before")
    main(["backup"])
    swap_note("after")
    capsys.readouterr()

    main(["restore"])
    main(["restore", capsys.readouterr().out.splitlines()[0]])
    assert swap_note("later") == "before"

    main(["restore", capsys.readouterr().out.partition(" is kept as ")[2].strip()])
    assert swap_note("last") == "after"


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["backup"], "There is no database at"),
        (["restore"], "has no backups yet"),
        (["restore", "typo.db"], "There is no backup at typo.db"),
    ],
)
def test_nothing_to_copy_is_explained(arguments, complaint):
    with pytest.raises(SystemExit, match=complaint):
        main(arguments)


def test_the_demo_without_its_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)

    with pytest.raises(SystemExit, match=r'pip install "\.\[demo\]"'):
        main(["demo"])
