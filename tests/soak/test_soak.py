import pytest

from bot.write_path import Games
from rules import play
from tests.soak.campaign import Soak
from tests.support.kingdoms import seeded_dice
from tests.support.staging import opened


async def soaked(folder, seed, moves):
    async with opened(folder / "kingdom.db") as database:
        soak = Soak(Games(database, seeded_dice(seed)), seed)
        await soak.run(moves)
    return soak.done


@pytest.mark.parametrize("seed", [2, 3, 4])
async def test_the_invariants_hold_through_random_play_edits_and_undos_under_each_preset(tmp_path, seed):
    done = await soaked(tmp_path, seed, 150)

    assert done.total() == 150
    assert {"play", "edit", "undo"} <= set(done)


async def test_the_soak_would_notice_a_broken_rule(tmp_path, monkeypatch):
    monkeypatch.setattr(play, "close_turn_if_ready", lambda game: setattr(game.kingdom, "fame", 99))
    with pytest.raises(AssertionError, match="Fame"):
        await soaked(tmp_path, 2, 20)
