import pytest

from tests.support.discord_table import components_of, is_refusal, labels_of, text_of
from tests.support.simcord_internals import together


def boards(table):
    return [message for message in table.public_messages() if "Sheet" in labels_of(message)]


async def test_upkeep_a_landmark_claim_and_the_end_of_the_turn_take_three_interactions(table):
    await table.found(start=False)
    await table.run("gm hex", hexes="4.5", add="landmark", name="Old Oak")
    await table.run("gm set", stat="unrest", value=5)
    await table.run("turn show")
    before = len(table.env.backend.interactions)

    await table.click(await table.board(), "Start turn 1")
    table.dice(d20=[15, 1], d4=3)
    await table.pick(await table.board(), "Old Oak")
    await table.click(await table.board(), "End the turn")

    assert len(table.env.backend.interactions) - before == 3
    kingdom = await table.kingdom()
    assert (kingdom.turn.phase, kingdom.unrest, list(kingdom.claimed)) == ("over", 2, ["4.4", "4.5"])
    assert not (await table.saved()).campaign.decisions


async def test_a_new_turn_pings_the_leaders_once_on_a_new_board_and_removes_the_old_one(table):
    await table.found(players=True)
    table.dice(d20=1)
    await table.click(await table.run("turn end"), "End anyway")
    await table.run("turn start")
    (board,) = boards(table)
    assert "Turn 2" in text_of(board)
    assert {member.id for member in board.mentions} == {table.ruler.id, table.warden.id}
    assert board.content == f"<@{table.ruler.id}> <@{table.warden.id}>", "in the order of the board's own list"


async def test_the_board_follows_play_corrections_and_undo_even_after_a_restart(table):
    await table.found(players=True)
    await table.restart()
    table.dice(d20=15)
    await table.run("claimhex", table.ruler, hex="4.5")
    assert "RP 4 " in text_of(await table.board())
    assert "Region: 2" in text_of(await table.board())
    assert not any(item.get("placeholder") == "Claim a hex" for item in components_of(await table.board()))
    await table.run("gm set", stat="unrest", value=3)
    assert "Unrest 3" in text_of(await table.board())
    await table.run("gm undo")
    assert "Unrest 0" in text_of(await table.board())


async def test_a_burst_of_changes_leaves_the_board_showing_the_last(table):
    await table.found()
    async with together(table.env):
        for _ in range(6):
            await table.gm.slash(table.channel, "gm set", stat="rp", by=1)
    assert "RP 11 " in text_of(await table.board())


async def test_an_open_choice_can_be_made_on_the_board(table):
    await table.found(players=True)
    await table.run("gm hex", hexes="4.5", add="refuge")
    for ruin in ("crime", "decay"):
        await table.run("gm set", stat=ruin, value=2)
    await table.run("gm annex", hexes="4.5")
    await table.click(await table.board(), "Decay", table.ruler)
    assert (await table.kingdom()).ruins["decay"].points == 1
    assert "To decide" not in text_of(await table.board())


async def test_turn_show_moves_the_board_down_the_channel(table):
    await table.found()
    await table.run("kingdom show")
    shown = await table.run("turn show", table.stranger)
    assert [board.id for board in boards(table)] == [shown.response.id]
    await table.run("gm set", stat="rp", value=9)
    assert "RP 9 " in text_of(await table.board())


async def test_a_look_from_another_channel_leaves_the_board_where_it_is(table):
    await table.run("gm setup", channel=table.channel)
    await table.found()
    board = (await table.board()).id
    await table.ruler.slash(table.guild.create_text_channel("chatter"), "turn show")
    assert (await table.board()).id == board


async def test_a_deleted_board_is_forgotten_and_play_goes_on(table):
    await table.found()
    await (await table.board()).delete()
    await table.run("gm set", stat="rp", value=9)
    assert (await table.saved()).settings.board is None


async def test_the_start_button_pressed_by_two_people_at_once_runs_upkeep_once(table):
    await table.found(start=False)
    board = await table.run("turn show")
    start = next(item["custom_id"] for item in components_of(board) if "Start" in item["label"])
    async with together(table.env):
        presses = [await table.gm.click(board.response, custom_id=start) for _ in range(2)]
    assert [is_refusal(press) for press in presses] == [False, True]
    kingdom = await table.kingdom()
    assert (kingdom.turn.number, kingdom.fame) == (1, 1)


async def test_once_every_leader_is_done_a_player_can_end_the_turn(table):
    await table.found(players=True)
    assert "Not done yet: warden" in await table.refusal("turn end", table.ruler)
    assert "Waiting for warden" in text_of(await table.click(await table.board(), "Done", table.ruler))
    assert "✅ ruler (Ruler): done" in text_of(await table.board())
    last = await table.run("turn done", table.warden)
    table.dice(d20=1)
    await table.click(last, "End the turn", table.warden)
    assert "Start turn 2" in labels_of(await table.board())


async def test_done_can_be_taken_back_and_the_gm_can_say_it_for_a_player(table):
    await table.found(players=True)
    await table.run("turn done", role="warden")
    assert "already marked as done" in await table.refusal("turn done", table.warden)
    await table.run("turn done", table.warden, done=False)
    assert (await table.kingdom()).turn.done == []


@pytest.mark.parametrize(
    ("member", "role", "cause"),
    [
        ("ruler", "warden", "Only warden"),
        ("gm", "", "Name one"),
        ("gm", "general", "No player"),
        ("stranger", "", "Only"),
    ],
)
async def test_done_is_refused_for_a_role_that_is_not_yours_to_finish(table, member, role, cause):
    await table.found(players=True)
    assert cause in await table.refusal("turn done", getattr(table, member), **({"role": role} if role else {}))


async def test_the_summary_of_a_turn_has_a_button_that_starts_the_next_for_the_gm_alone(table):
    await table.found(players=True)
    table.dice(d20=1)
    summary = await table.click(await table.run("turn end"), "End anyway")
    assert is_refusal(await table.click(summary, "Start turn 2", table.ruler))
    second = await table.slow_click(summary, "Start turn 2")
    assert "Turn 2 of Greenmarch begins" in text_of(await table.click(summary, "Start turn 2"))
    assert is_refusal(await second())


async def test_the_map_is_one_press_from_the_board_and_from_a_menu_of_hexes(table):
    await table.found(players=True)
    board = await table.board()
    hexes = await table.pick(await table.click(board, "Region", table.ruler), "Clear Hex", by=table.ruler)
    for message in (board, hexes):
        shown = await table.click(message, "Map", table.ruler)
        assert shown.ephemeral
        assert shown.response.attachments


async def test_building_from_the_board_says_what_a_structure_does_and_shows_the_lots(table):
    await table.found(players=True)
    await table.run("gm set", stat="lumber", value=4)
    civic = await table.click(await table.board(), "Civic", table.ruler)
    assert components_of(civic)[0]["options"][0]["label"] == "Build Structure"
    structures = await table.pick(civic, "Build Structure", by=table.ruler)
    assert components_of(structures)[0]["placeholder"] == "Which structure?"
    tenement = await table.pick(structures, "Tenement", by=table.ruler)
    assert "When built: Unrest −1" in text_of(tenement)
    assert "Each of its lots houses one block" in text_of(tenement)
    assert components_of(tenement)[0]["placeholder"] == "Where? (optional)"
    grid = await table.click(tenement, "The grid", table.ruler)
    assert grid.ephemeral
    assert grid.response.attachments
    assert text_of(grid) == "Oakhold\nHomes 0 Residential lots for 0 blocks\n/settlement show has its other figures."
    assert "Which structure?" in text_of(await table.click(tenement, "Other structures", table.ruler))


async def test_the_board_asks_for_the_end_of_the_turn_once_every_leader_is_done(table):
    await table.found(players=True)
    await table.click(await table.board(), "Done", table.ruler)
    assert "Press Done when you have finished" in text_of(await table.board())
    await table.click(await table.board(), "Done", table.warden)
    assert text_of(await table.board()).endswith("Every leader is done. Next, press End the turn.")
