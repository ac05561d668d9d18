import pytest

from tests.support.staging import opened


@pytest.fixture
async def database(tmp_path):
    async with opened(tmp_path / "kingdom.db") as database:
        yield database
