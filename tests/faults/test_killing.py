import sqlite3
from contextlib import closing

import pytest

from tests.faults.killing import Audit, kill_repeatedly


@pytest.fixture(scope="module")
def killed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("killed")
    return folder, kill_repeatedly(folder, rounds=3)


def test_a_killed_bot_keeps_every_acknowledged_action_whole(killed):
    _, audit = killed

    assert len(audit.acknowledged) > 50
    assert audit.acknowledged <= audit.logged


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        ("DELETE FROM log WHERE id = 5", "An action was lost"),
        ("UPDATE campaigns SET document = (SELECT snapshot FROM log WHERE id = 1)", "An action is half applied"),
        ("UPDATE log SET standing = 'undone'", "An undo is half applied"),
    ],
)
def test_the_audit_would_notice(killed, damage, finding):
    folder, earlier = killed
    audit = Audit()
    audit.acknowledged = earlier.acknowledged

    with closing(sqlite3.connect(folder / "kingdom.db")) as connection:
        connection.execute(damage)  # never committed
        with pytest.raises(AssertionError, match=finding):
            audit.check(connection)
