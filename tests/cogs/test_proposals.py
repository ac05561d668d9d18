import pytest

from rules.base.limits import MAX_PROPOSALS
from tests.support.discord_table import components_of, is_refusal, labels_of, text_of


@pytest.fixture
async def table(table):
    await table.found(players=True)
    table.dice(d20=15)
    return table


async def proposals(table):
    return (await table.kingdom()).turn.proposals


async def propose_claim(table, by=None, **options):
    return await table.run("propose", by or table.ruler, **{"name": "claim hex", "hex": "4.5", **options})


async def press(table, label, by):
    return await table.click(await table.board(), label, by)


async def test_a_proposal_and_its_votes_edit_the_board_and_only_its_roll_is_posted(table):
    posted = len(table.public_messages())
    await propose_claim(table)
    await table.restart()
    await press(table, "Object", table.warden)
    await press(table, "Back", table.warden)
    board = text_of(await table.board())
    for part in ("1. Claim Hex: 4.5", "70% · 1 RP", "👍 2 👎 0", "1 of 5 RP"):
        assert part in board
    assert len(table.public_messages()) == posted
    await press(table, "Roll it", table.warden)
    assert len(table.public_messages()) == posted + 1
    assert (await table.kingdom()).turn.attempts[0].leader == "ruler"
    assert "Proposed" not in text_of(await table.board())


async def test_the_menus_propose_from_the_first_pick_to_the_last(table):
    menu = await table.click(await press(table, "Region", table.ruler), "Propose one instead", table.ruler)
    assert "Picking one proposes it" in text_of(menu)
    await table.pick(await table.pick(menu, "Claim Hex", by=table.ruler), "4.5", by=table.ruler)
    assert text_of(menu) == "✓ The board has it."
    assert [it.title for it in await proposals(table)] == ["Claim Hex: 4.5"]
    assert not (await table.kingdom()).turn.attempts


async def test_the_gm_proposes_for_a_leader_who_can_then_withdraw_it(table):
    await propose_claim(table, table.gm, leader="warden")
    assert is_refusal(await press(table, "Withdraw", table.ruler))
    await press(table, "Withdraw", table.warden)
    assert not await proposals(table)


async def test_one_of_several_opens_privately_with_who_voted_how(table):
    await propose_claim(table)
    await propose_claim(table, table.warden, hex="4.3")
    card = await table.pick(await table.board(), "2. Claim Hex: 4.3", by=table.ruler)
    assert card.ephemeral
    assert "Yet to vote" in text_of(card)
    assert "Withdraw" not in labels_of(card)
    await table.click(card, "Back", table.ruler)
    await table.click(await table.pick(await table.board(), "1. Claim Hex: 4.5"), "Dismiss")
    assert [len(it.votes) for it in await proposals(table)] == [2]


@pytest.mark.parametrize("by", ["second", "majority"])
async def test_under_the_councils_approval_an_order_becomes_a_proposal_that_needs_backing(table, by):
    await table.run("gm table approval", activities="region", by=by)
    await table.run("claimhex", table.ruler, hex="4.5")
    assert "needs 1 more" in text_of(await table.board())
    assert "1 more leader" in text_of(await press(table, "Roll it", table.ruler))
    await press(table, "Back", table.warden)
    await press(table, "Roll it", table.ruler)
    assert "4.5" in (await table.kingdom()).claimed


async def test_changing_who_approves_keeps_the_list_and_the_reverse(table):
    await table.run("gm table approval", activities="civic")
    assert "a second leader: All Civic" in text_of(await table.run("gm table approval", by="second"))
    assert "a second leader: All Region" in text_of(await table.run("gm table approval", activities="region"))


@pytest.mark.parametrize("how", ["bench", "forget", "away"])
async def test_nobody_waits_for_the_vote_of_a_member_who_is_not_there(table, how):
    await table.run("gm table approval", activities="all", by="majority")
    await propose_claim(table)
    if how == "bench":
        await table.run("gm table bench", member=table.warden)
    elif how == "away":
        await table.run("me away", table.warden, until="2 weeks")
    else:
        await table.click(await table.run("me forget", table.warden), "Forget me", table.warden)
    assert "👍 1 👎 0 · ready" in text_of(await table.board())
    await press(table, "Roll it", table.ruler)
    assert "4.5" in (await table.kingdom()).claimed


async def test_neither_the_steward_nor_an_advice_button_gets_round_a_vote(table):
    await table.run("gm table approval", activities="all", by="second")
    await table.click(await table.run("advise", table.ruler), "Roll", table.ruler)
    await table.run("turn done", table.warden)
    await table.attempt("steward", table.ruler)
    kingdom = await table.kingdom()
    assert (len(kingdom.turn.proposals), kingdom.turn.attempts, "ruler" in kingdom.turn.done) == (1, [], True)


async def test_proposing_again_and_voting_cost_nobody_a_reroll(table):
    await table.run("gm set", stat="level", value=4)
    await propose_claim(table)
    table.dice(d20=4)
    failed = await press(table, "Roll it", table.ruler)
    await propose_claim(table, table.warden)
    await press(table, "Object", table.ruler)
    table.dice(d20=15)
    await table.click(failed, "Fame", table.ruler)
    assert "4.5" in (await table.kingdom()).claimed
    assert [len(it.votes) for it in await proposals(table)] == [2]


async def test_undo_brings_a_proposal_back_and_an_old_button_never_means_a_new_one(table):
    await propose_claim(table)
    late = await table.slow_click(await table.board(), "Roll it", table.warden)
    await press(table, "Roll it", table.ruler)
    await table.run("gm undo")
    assert "1. Claim Hex: 4.5" in text_of(await table.board())
    await table.run("gm undo")
    await propose_claim(table, hex="4.3")
    assert is_refusal(await late())


@pytest.mark.parametrize(("command", "options"), [("gm rewind", {}), ("gm table skip", {"turns": 1})])
async def test_a_rewind_or_a_time_skip_clears_the_board(table, command, options):
    await propose_claim(table)
    result = await table.run(command, **options)
    if "Cancel" in labels_of(result):
        await table.click(result, labels_of(result)[0])
    assert not await proposals(table)


async def test_a_full_board_keeps_its_choices_its_steps_and_done(table):
    for hex_id in ("4.5", "4.3", "3.4"):
        for skill in ("magic", "intrigue"):
            await propose_claim(table, hex=hex_id, skill=skill)
    for _ in range(3):
        await table.run("gm check", skills="trade, arts")
    board = await table.board()
    assert all(part in text_of(board) for part in (f"{MAX_PROPOSALS}. Claim Hex", "To decide"))
    assert {"Region", "Done", "More to decide"} <= set(labels_of(board))
    assert any(len(item.get("options", ())) == MAX_PROPOSALS for item in components_of(board))


@pytest.mark.parametrize(("by", "whose"), [("gm", "the GM"), ("second", "a second leader")])
async def test_menus_and_the_panel_say_what_waits_for_approval(table, by, whose):
    await table.run("gm table approval", activities="region", by=by)
    region = text_of(await press(table, "Region", table.ruler))
    assert f"Picking one asks for the approval of {whose}" in region
    assert "at once" not in region
    assert f"One marked ✋ waits for the approval of {whose}" in text_of(await press(table, "All", table.ruler))
    assert any(label.startswith("✋ Claim Hex") for label in labels_of(await press(table, "Next", table.ruler)))
    assert "approval" not in text_of(await press(table, "Leadership", table.ruler))
    assert "approval" not in text_of(await press(table, "Region", table.gm))


async def test_the_panel_offers_only_what_its_reader_may_do_with_a_proposal(table):
    await table.run("gm table approval", activities="region")
    await propose_claim(table)
    assert "Withdraw" in labels_of(await press(table, "Next", table.ruler))
    assert "Withdraw" not in labels_of(await press(table, "Next", table.warden))
    assert {"Roll it", "Dismiss"} <= set(labels_of(await press(table, "Next", table.gm)))


async def test_with_real_dice_only_the_press_that_rolls_an_approved_proposal_is_asked_for_a_die(table):
    await table.run("gm table approval", activities="region", by="second")
    await table.run("gm table dice", real=True)
    await table.run("claimhex", table.ruler, hex="4.5")
    await press(table, "Back", table.warden)
    await table.pick(await press(table, "Roll it", table.warden), "18", by=table.warden)
    assert "d20 (18)" in text_of(table.public_messages()[-1])
    assert not await proposals(table)
    await table.run("gm undo")
    assert [len(it.votes) for it in await proposals(table)] == [2]


async def test_with_real_dice_the_gm_gives_the_die_of_a_request_that_they_approve(table):
    await table.run("gm table approval", activities="region")
    await table.run("gm table dice", real=True)
    await propose_claim(table)
    await table.run("claimhex", table.warden, hex="4.5")
    await table.pick(await table.click(await table.run("gm inbox"), "Approve"), "18")
    assert "d20 (18)" in text_of(table.public_messages()[-1])
    assert not await proposals(table)
