"""Private channels, threads and forum posts: the right permission is named, to someone who will see it."""

import pytest
from discord import ChannelType

pytestmark = pytest.mark.asyncio(loop_scope="module")


def move_to_a_thread(table, holder=ChannelType.text, denied=(), kind=ChannelType.public_thread, **state):
    parent = table.guild.add_channel(type=holder, denied=denied)
    table.channel = table.guild.add_channel(type=kind, parent=parent, **state)


def warnings_of(message):
    return [line for line in message.text.splitlines() if "⚠️" in line]


@pytest.mark.parametrize("holder", [ChannelType.text, ChannelType.forum])
@pytest.mark.parametrize("archived", [False, True])
async def test_a_thread_or_forum_post_needs_no_send_messages_and_is_not_gone_when_archived(wire, holder, archived):
    move_to_a_thread(wire, holder, denied=("send_messages",), archived=archived)
    table = await wire.invite()

    assert warnings_of(await table.run("gm setup")) == []
    await table.found()


@pytest.mark.parametrize("holder", [ChannelType.text, ChannelType.forum])
@pytest.mark.parametrize("archived", [False, True])
async def test_in_a_thread_it_is_send_messages_in_threads_that_is_asked_for(wire, holder, archived):
    move_to_a_thread(wire, holder, denied=("send_messages_in_threads",), archived=archived)
    table = await wire.invite()

    (warning,) = warnings_of(await table.run("gm setup"))
    assert f"lacks Send Messages in Threads in <#{table.channel.parent.id}>." in warning


@pytest.mark.parametrize(
    ("denied", "named"),
    [
        (("view_channel",), "View Channel"),
        (("send_messages",), "Send Messages"),
        (("send_messages", "attach_files"), "Send Messages and Attach Files"),
    ],
)
async def test_whoever_starts_a_turn_where_the_bot_cannot_post_is_told_just_what_to_grant(wire, denied, named):
    wire.channel.denied = denied
    table = await (await wire.invite()).found(start=False)

    start = await table.run("turn start")

    warning = await table.message("The board couldn't be posted")
    assert f"lacks {named} in <#{table.channel.id}>." in warning.text
    assert warning.interaction is start.interaction
    assert "Embed Links" not in start.text


@pytest.mark.parametrize(
    ("thread", "advice"),
    [({"kind": ChannelType.private_thread}, "mention the bot in it"), ({"locked": True}, "is locked")],
)
async def test_a_private_or_locked_thread_is_named_as_the_cause(wire, thread, advice):
    move_to_a_thread(wire, **thread)
    table = await (await wire.invite()).found(start=False)

    await table.run("turn start")

    assert advice in (await table.message("The board couldn't be posted")).text


async def test_a_gm_whose_news_cannot_reach_the_table_is_told_what_to_grant(wire):
    wire.channel.denied = ("view_channel",)
    table = await (await wire.invite()).found(start=False)

    for command, options in (("gm table pause", {}), ("gm set", {"stat": "rp", "by": 1})):
        asked = (await table.run(command, **options)).interaction
        await table.bot.until(lambda asked=asked: [it for it in table.saying("wasn't told") if it.interaction is asked])

    assert all("lacks View Channel" in warning.text for warning in table.saying("wasn't told"))


async def test_a_board_that_is_shown_where_it_cannot_be_kept_current_says_so(wire):
    wire.channel.denied = ("view_channel",)
    table = await (await wire.invite()).found(start=False)

    await table.run("turn show")

    assert "lacks View Channel" in (await table.message("may not be kept current")).text


async def test_the_gm_is_told_when_the_bot_is_shut_out_from_a_board_that_it_has_posted(wire):
    table = await (await wire.invite()).found()
    table.channel.denied = ("view_channel",)
    await table.server.gateway.dispatch(table.guild, "CHANNEL_UPDATE", table.channel.payload())

    await table.run("claimhex", table.ruler, hex="4.5")
    await table.bot.prints(f"Gave up on the board in channel {table.channel.id}")
    await table.run("forecast")

    assert "lacks View Channel" in (await table.message("The board couldn't be kept current")).text


async def test_a_board_in_a_thread_that_has_been_archived_is_posted_afresh(wire):
    elsewhere = wire.channel
    move_to_a_thread(wire)
    table = await (await wire.invite()).found()
    thread, stale = table.channel, await table.board()
    thread.archived, table.channel = True, elsewhere
    await table.server.gateway.dispatch(table.guild, "THREAD_UPDATE", thread.payload())

    await table.run("claimhex", hex="4.5")

    await table.bot.until(lambda: stale.deleted)
    board = await table.board()
    assert (board.channel, board.notified) == (thread, set())


async def test_a_kingdom_that_is_announced_in_an_archived_thread_does_not_bar_a_second_kingdom(wire):
    second = wire.guild.add_channel()
    move_to_a_thread(wire, archived=True)
    table, thread = await wire.invite(), wire.channel
    await table.run("gm setup")
    await table.run("gm table bind", place=thread.parent)

    table.channel = second
    assert "has a table of its own" in (await table.run("gm table new", place=second)).text
