"""Kills a bot in mid-play, again and again, and audits what it left: `python -m tests.faults.killing [rounds]`."""

import random
import shutil
import sqlite3
import sys
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from bot.store.documents import pack, unpack
from rules.core.action import load_action
from rules.core.game import Context
from rules.model.campaign import new_campaign
from rules.play import play
from tests.support.host import running


def no_new_dice(faces):
    raise AssertionError("A logged action lacks one of its dice")


class Audit:
    """Replays the log through the rules alone. A half-applied action would leave the log and the state at odds."""

    def __init__(self):
        self.acknowledged = set()
        self.logged = set()
        self._campaigns = defaultdict(new_campaign)
        self._before = {}
        self._undone = set()

    def check(self, connection):
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert connection.execute("PRAGMA foreign_key_check").fetchall() == []

        logged = {interaction_id for (interaction_id,) in connection.execute("SELECT interaction_id FROM log")}
        assert logged >= self.acknowledged | self.logged, "An action was lost"
        self.logged = logged

        for row in connection.execute(
            "SELECT id, campaign_id, kind, target, action, context FROM log WHERE id > ? ORDER BY id",
            [max(self._before, default=0)],
        ):
            self._replay(*row)
        saved = {
            table: unpack(document) for table, document in connection.execute("SELECT id, document FROM campaigns")
        }
        assert saved == self._campaigns, "An action is half applied"
        undone = {entry for (entry,) in connection.execute("SELECT id FROM log WHERE standing = 'undone'")}
        assert undone == self._undone, "An undo is half applied"

    def _replay(self, entry, table, kind, target, action, context):
        before = self._campaigns[table]
        self._before[entry] = pack(before)
        if kind == "undo":
            self._campaigns[table] = unpack(self._before[target])
            self._undone.add(target)
        else:
            result = play(before, load_action(action), no_new_dice, msgspec.json.decode(context, type=Context))
            self._campaigns[table] = unpack(pack(result.campaign))


def play_until_killed(folder, round_number):
    """The ids of the actions that the bot acknowledged."""
    chance = random.Random(round_number)
    with running([sys.executable, "-m", "tests.faults.victim", "kingdom.db", str(round_number)], folder) as process:
        printed = [process.stdout.readline() for _ in range(chance.randint(1, 80))]
        time.sleep(chance.uniform(0, 0.01))
        process.kill()
        printed += process.stdout.readlines()
    assert all(line.strip().isdigit() for line in printed), "".join(printed)
    return {int(line) for line in printed}


def kill_repeatedly(folder, rounds):
    audit = Audit()
    for round_number in range(rounds):
        audit.acknowledged |= play_until_killed(folder, round_number)
        # Auditing a copy leaves the recovery of the real file to the next bot.
        with TemporaryDirectory() as copy:
            shutil.copytree(folder, copy, dirs_exist_ok=True)
            with closing(sqlite3.connect(Path(copy, "kingdom.db"))) as connection:
                audit.check(connection)
    return audit


if __name__ == "__main__":
    kills = int(sys.argv[1]) if sys.argv[1:] else 200
    with TemporaryDirectory() as scratch:
        done = kill_repeatedly(scratch, kills)
    print(f"{kills} kills: all {len(done.acknowledged):,} acknowledged actions were kept, and none was half applied.")
    print(f"{len(done.logged - done.acknowledged)} more were saved whole just before a kill.")
