"""One process to a database: two would each trust their own cache, and overwrite each other's turns."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.store.errors import StoreError
from bot.store.private_files import FILE_MODE


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """Hold the database for this process. The system lets go when the process ends, so a crash leaves no stale lock."""
    with ExitStack() as held:
        try:
            held.enter_context(FileLock(f"{database}-lock", mode=FILE_MODE, blocking=False))
        except Timeout as error:
            raise StoreError(f"Another Kingdom Bot is using {database}: stop it first.") from error
        except OSError as error:
            raise StoreError(f"Could not write beside {database} ({error}): check DATABASE in .env.") from error
        yield
