import pytest

from bot.write_path import Games
from rules import play
from rules.core import secrets
from tests.soak.campaign import Soak
from tests.soak.wars import War
from tests.support.kingdoms import seeded_dice
from tests.support.staging import opened


async def soaked(folder, seed, moves, kind=Soak):
    async with opened(folder / "kingdom.db") as database:
        soak = kind(Games(database, seeded_dice(seed)), seed)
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


@pytest.mark.parametrize("seed", [6, 7])
async def test_the_invariants_of_war_hold_through_battles_edits_and_undos(tmp_path, seed):
    done = await soaked(tmp_path, seed, 200, War)

    assert {"war action", "war edit", "undo"} <= set(done)


async def test_the_soak_would_notice_an_enemy_shown_to_the_players(tmp_path, monkeypatch):
    monkeypatch.setattr(secrets, "_forces_for_players", lambda campaign, _: campaign.forces)
    with pytest.raises(AssertionError, match="Players"):
        await soaked(tmp_path, 6, 200, War)
