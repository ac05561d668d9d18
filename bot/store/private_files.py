"""The database holds members' ids and the GM's secrets, so its files are made for their owner alone."""

from pathlib import Path

FILE_MODE, FOLDER_MODE = 0o600, 0o700


def create_private(path: Path) -> None:
    """An empty file, unless there is one. SQLite gives its `-wal` and `-shm` files the database's mode."""
    if not path.exists():
        path.touch(FILE_MODE)
