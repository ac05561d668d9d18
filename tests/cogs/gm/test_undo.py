import pytest

from bot.store import log
from tests.support.discord_table import labels_of, text_of


async def announced(table, command, **options):
    await table.run(command, **options)
    return text_of(table.public_messages()[-1])


async def test_undo_shows_the_table_what_it_takes_back_and_can_be_redone(table):
    await table.found()
    before = await table.export()
    table.dice(d20=15)
    await table.run("claimhex", hex="4.5")
    after = await table.export()

    assert (await table.run("gm undo")).ephemeral
    assert text_of(table.public_messages()[-1]).splitlines() == [
        "Undone: Claim Hex: 4.5",
        "Size 2 → 1 · XP 110 → 100",
        "RP 4 → 5",
        "No longer held: 4.5",
        "gm (GM)",
    ]
    assert "Undone: Claim Hex" in text_of(await table.run("log", table.stranger, hex="4.5"))
    assert await table.export() == before

    await table.restart()
    await table.run("gm redo")
    assert "Redone: Claim Hex: 4.5" in text_of(table.public_messages()[-1])
    assert await table.export() == after


async def test_undoing_a_turns_start_says_where_the_game_stands_and_keeps_the_upkeep_behind_a_button(table):
    await table.found()
    await table.next_turn()
    await table.run("gm undo")
    told = table.public_messages()[-1]
    assert (
        text_of(told)
        == "Undone: Turn 2 of Greenmarch begins\nTurn 1 of Greenmarch is over\nRP 5 → 0 · Fame 1 → 0\ngm (GM)"
    )

    details = await table.click(told, "Details", table.stranger)
    assert details.ephemeral
    assert "Turn 2 of Greenmarch begins (undone)" in text_of(details)
    assert "Resource Dice (5d4 = 5)" in text_of(details)


async def test_the_details_of_an_undone_roll_offer_no_reroll(table):
    await table.found()
    table.dice(d20=2)
    assert any("Fame" in label for label in labels_of(await table.run("claimhex", hex="4.5")))
    await table.run("gm undo")
    details = await table.click(table.public_messages()[-1], "Details")
    assert "d20 (2)" in text_of(details)
    assert labels_of(details) == ["Next", "Working"]


async def test_undoing_an_import_takes_a_few_lines_and_only_the_gm_gets_its_secrets(table):
    await table.found()
    rows = "".join(f"0,{n},hills,road,yes\n20,{n},swamp,refuge,no\n" for n in range(40))
    file = ("map.csv", f"row,column,terrain,features,explored\n{rows}".encode())
    await table.click(await table.run("gm import", file=file), "Apply")
    private, public = await table.run("gm undo"), table.public_messages()[-1]

    assert len(text_of(private)) < 500
    assert "🔒 80 hexes" in text_of(private)
    assert "hills · road" in text_of(public)
    for seen in (public, await table.click(public, "Details", table.stranger)):
        assert not any(secret in text_of(seen) for secret in ("🔒", "80", "swamp", "more line"))
    assert "swamp" in text_of(await table.click(private, "Details"))


async def test_an_undo_that_moves_no_figure_quotes_what_it_takes_back(table):
    await table.found()
    await table.run("leader assign", role="ruler", name="Ada")
    assert "Taken back\nAda is the Ruler" in await announced(table, "gm undo")


async def test_the_founding_can_be_undone_and_redone(table):
    await table.found(start=False)
    assert "Greenmarch is not founded yet" in await announced(table, "gm undo")
    assert "Greenmarch is newly founded" in await announced(table, "gm redo")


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

    assert "No longer held: 4.5" in await announced(table, "gm rewind", turn=2)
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


async def test_a_rewind_names_the_turn_that_it_leaves_only_if_that_is_another(table):
    await table.found()
    await table.next_turn()
    await table.run("gm set", stat="xp", by=1)

    assert "turn 2, just after its Upkeep: the GM rewound it\n" in await announced(table, "gm rewind")
    assert "the GM rewound it from turn 2\n" in await announced(table, "gm rewind", turn=1)


@pytest.mark.parametrize("commands", [["undo"], ["undo", "redo"], ["rewind"]])
async def test_the_gm_is_not_shown_again_what_the_table_reads_in_the_same_channel(table, commands):
    await table.found()
    await table.run("gm set", stat="xp", by=7)
    for command in commands:
        private = await table.run(f"gm {command}")
    public = text_of(table.public_messages()[-1])

    assert "XP" in public
    assert (private.ephemeral, text_of(private)) == (True, f"✓ {public.splitlines()[0]}")


async def test_from_another_channel_the_gm_is_shown_the_whole_undo(table):
    await table.found()
    await table.run("gm setup", channel=table.channel)
    await table.run("gm set", stat="xp", by=7)
    with table.inside(table.guild.create_text_channel("behind-the-screen")):
        private = await table.run("gm undo")
    assert text_of(private) == text_of(table.public_messages()[-1])


async def test_the_gm_is_shown_the_whole_undo_if_the_table_cant_be_told(table):
    await table.found()
    await table.run("gm set", stat="xp", by=7)
    table.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=1)
    private = await table.run("gm undo")
    assert "XP 107 → 100" in "".join(map(text_of, private.followups))
