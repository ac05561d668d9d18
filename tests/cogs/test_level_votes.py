from bot.table import Caller
from rules.base.terms import Role
from tests.support.discord_table import is_refusal, text_of


async def level_up(table):
    """Gives the id of the result that asks for a feat."""
    await table.found(players=True)
    await table.run("gm table voting")
    await table.run("gm set", stat="level", value=2)
    board = await table.board()
    return next(it.id for it in reversed(table.public_messages()) if "which feat" in text_of(it) and it.id != board.id)


def message(table, message_id):
    return next(it for it in table.public_messages() if it.id == message_id)


async def feats(table):
    return [taken.feat for taken in (await table.kingdom()).progress.feats][1:]


async def test_votes_show_on_the_result_and_the_board_and_post_nothing_until_the_gm_decides(table):
    asking = await level_up(table)
    posted = len(table.public_messages())
    assert "A player's pick is a vote" in text_of(message(table, asking))
    await table.pick(message(table, asking), "Cooperative", by=table.ruler)
    await table.restart()
    await table.pick(await table.board(), "Cooperative", by=table.warden)
    for shown in (message(table, asking), await table.board()):
        assert "Cooperative Leadership 🗳️ 2: ruler and warden" in text_of(shown)
    assert (await feats(table), len(table.public_messages())) == ([], posted)

    await table.pick(message(table, asking), "Cooperative")
    assert (await feats(table), len(table.public_messages())) == (["cooperative-leadership"], posted)


async def test_a_stranger_has_no_vote_and_a_player_only_one(table):
    await level_up(table)
    await table.pick(await table.board(), "Cooperative", by=table.ruler)
    for member in (table.stranger, table.ruler):
        assert is_refusal(await table.pick(await table.board(), "Cooperative", by=member))
    await table.pick(await table.board(), "Skill Training", by=table.ruler)
    assert text_of(await table.board()).count("🗳️") == 1


async def test_undo_takes_back_a_vote_and_a_rewind_keeps_the_setting(table):
    asking = await level_up(table)
    await table.pick(await table.board(), "Cooperative", by=table.ruler)
    posted = len(table.public_messages())
    await table.run("gm undo")
    assert "🗳️ 1" not in text_of(message(table, asking)) + text_of(await table.board())
    assert len(table.public_messages()) == posted
    await table.run("gm rewind")
    kingdom = await table.kingdom()
    assert (kingdom.level, kingdom.progress.by_vote) == (1, True)


async def test_a_roll_can_still_be_rerolled_after_a_vote(table):
    await level_up(table)
    table.dice(d20=5)
    rolled = await table.run("claimhex", table.ruler, hex="4.5")
    await table.pick(await table.board(), "Cooperative", by=table.warden)
    table.dice(d20=19)
    await table.click(rolled, "Fame", table.ruler)
    assert "4.5" in (await table.kingdom()).claimed
    assert "🗳️ 1: warden" in text_of(await table.board())


async def test_the_gm_turns_voting_off_and_a_player_answers_at_once(table):
    asking = await level_up(table)
    assert "Only the GM" in await table.refusal("gm table voting", table.ruler, on=False)
    assert "Voting: on" in text_of(await table.run("gm setup"))
    await table.run("gm table voting", on=False)
    assert "is a vote" not in text_of(message(table, asking))
    await table.pick(message(table, asking), "Cooperative", by=table.ruler)
    assert await feats(table) == ["cooperative-leadership"]


async def test_a_benched_members_vote_no_longer_counts(table):
    await level_up(table)
    await table.pick(await table.board(), "Cooperative", by=table.ruler)
    await table.run("gm table bench", member=table.ruler)
    assert "🗳️ 1" not in text_of(await table.board())
    assert Role.RULER in (await table.saved()).actor(Caller(table.guild.id, "The schedule")).sidelined
    await table.next_turn()
    assert await feats(table) == []
