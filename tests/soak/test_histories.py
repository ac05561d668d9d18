import pytest

from bot import rewind
from bot.write_path import Games
from tests.soak.histories import History
from tests.support.kingdoms import seeded_dice
from tests.support.staging import opened


async def mixed(folder, seed):
    async with opened(folder / "kingdom.db") as database:
        history = History(Games(database, seeded_dice(seed)), seed)
        await history.run(120)
    return history.done


@pytest.mark.parametrize("seed", [1, 2, 3])
async def test_no_way_of_going_back_loses_preparation_and_undoing_everything_gives_the_start(tmp_path, seed):
    assert {"prepare", "undo", "rewind"} <= set(await mixed(tmp_path, seed))


async def test_it_would_notice_a_rewind_that_drops_preparation(tmp_path, monkeypatch):
    monkeypatch.setattr(rewind.Past, "prepare_again", lambda *_: None)
    with pytest.raises(AssertionError, match="The preparation differs"):
        await mixed(tmp_path, 1)
