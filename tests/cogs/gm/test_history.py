import pytest

from bot.store import log
from tests.support.discord_table import text_of


async def test_undo_shows_the_table_what_it_takes_back_and_can_be_redone(table):
    await table.found()
    before = await table.export()
    table.dice(d20=15)
    await table.run("claimhex", hex="4.5")
    after = await table.export()

    assert (await table.run("gm undo")).ephemeral
    assert "Undone: Claim Hex: 4.5" in text_of(table.public_messages()[-1])
    assert "Size 1 → 2" in text_of(table.public_messages()[-1])
    assert await table.export() == before

    await table.restart()
    await table.run("gm redo")
    assert "Redone: Claim Hex: 4.5" in text_of(table.public_messages()[-1])
    assert await table.export() == after


async def test_several_undos_are_redone_in_order_until_the_next_action(table):
    await table.found()
    for unrest in (1, 2, 3):
        await table.run("gm set", stat="unrest", value=unrest)
    seen = []
    for command in ("undo", "undo", "undo", "redo", "redo", "undo", "redo"):
        await table.run(f"gm {command}")
        seen.append((await table.kingdom()).unrest)
    assert seen == [2, 1, 0, 1, 2, 1, 2]
    await table.run("gm set", stat="rp", value=1)
    assert "nothing to redo" in await table.refusal("gm redo")


async def test_undoing_a_secret_edit_tells_the_table_nothing(table):
    await table.found()
    await table.run("gm hex", hexes="4.5", secret="refuge")
    heard = len(table.public_messages())
    await table.run("gm undo")
    assert len(table.public_messages()) == heard


async def test_rewind_goes_to_just_after_a_turns_upkeep_and_can_be_undone(table):
    await table.found()
    await table.next_turn()
    start = await table.export()
    await table.run("gm annex", hexes="4.5")
    await table.next_turn()
    latest = await table.export()

    await table.run("gm rewind", turn=2)
    assert await table.export() == start
    assert "Greenmarch · Turn 2" in text_of(await table.board())
    assert "Size 1 → 2" in text_of(await table.run("log", hex="4.5"))
    assert "Try turn 0, 1 or 2" in await table.refusal("gm rewind", turn=3)
    assert "already" in await table.refusal("gm rewind")

    await table.run("gm undo")
    assert await table.export() == latest


async def test_after_a_rewind_a_turn_played_again_replaces_the_old_one(table):
    await table.found()
    await table.next_turn()
    await table.run("gm rewind", turn=1)
    await table.run("gm set", stat="xp", value=7)
    await table.next_turn()
    await table.run("gm set", stat="xp", value=500)
    await table.run("gm rewind", turn=2)
    assert (await table.kingdom()).xp == 12


async def test_only_the_latest_actions_keep_a_snapshot_but_every_turn_keeps_its_start(table, monkeypatch):
    monkeypatch.setattr(log, "KEPT_SNAPSHOTS", 3)
    await table.found()
    for _ in range(3):
        await table.next_turn()
    for _ in range(3):
        await table.run("gm undo")
    assert "/gm rewind" in await table.refusal("gm undo")
    await table.run("gm rewind", turn=0)
    assert (await table.kingdom()).turn.number == 0


@pytest.mark.parametrize(("command", "cause"), [("undo", "nothing to undo"), ("rewind", "no kingdom")])
async def test_with_no_history_there_is_nowhere_to_go(table, command, cause):
    assert cause in await table.refusal(f"gm {command}")
