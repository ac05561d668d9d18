"""Discord refuses a reply, repeats an interaction, or withholds a permission."""

from unittest import mock

import discord
import pytest

from tests.support.discord_table import text_of

CALLBACK, CHANNEL = "/interactions/*/callback", "/channels/*/messages"


def claims_shown(table):
    return sum("Size 1 → 2" in text_of(message) for message in table.public_messages())


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (500, 0), (429, 0)])
async def test_a_result_that_discord_refuses_goes_to_the_channel_once(table, caplog, status, code):
    await table.found()
    table.env.inject_error("POST", CALLBACK, status=status, code=code, times=1)
    await table.gm.slash(table.channel, "claimhex", hex="4.5")

    assert claims_shown(table) == 1
    assert "Discord refused the reply" in caplog.text


async def test_a_result_that_the_channel_refuses_too_is_saved_and_the_member_is_told_where_to_find_it(table):
    await table.found()
    for path in (CALLBACK, CHANNEL):
        table.env.inject_error("POST", path, status=400, code=50035, times=1)

    assert "was saved: see `/log`" in text_of(await table.attempt("claimhex", hex="4.5"))
    assert "Claim Hex" in text_of(await table.run("log"))
    assert "4.5" in (await table.kingdom()).claimed


async def test_a_private_reply_that_discord_refuses_never_goes_to_the_channel(table):
    await table.found()
    table.env.inject_error("POST", CALLBACK, status=500, code=0, times=1)
    result = await table.attempt("gm note", text="The baron lies")

    assert result.ephemeral
    assert "was saved" in text_of(result)
    assert not any("baron" in text_of(message) for message in table.public_messages())


async def test_a_reply_lost_on_the_network_goes_to_the_channel(table):
    await table.found()
    with mock.patch.object(discord.InteractionResponse, "send_message", side_effect=ConnectionResetError):
        await table.gm.slash(table.channel, "claimhex", hex="4.5")

    assert claims_shown(table) == 1


@pytest.mark.parametrize("restart", [False, True])
async def test_an_interaction_that_is_delivered_twice_is_played_and_shown_once(table, restart):
    await table.found()
    with mock.patch.object(table.env.backend, "emit", wraps=table.env.backend.emit) as emit:
        await table.run("gm set", stat="rp", by=1)
    if restart:
        await table.restart()
    table.env.backend.emit(*emit.call_args_list[0].args)
    await table.env.settle()

    assert (await table.kingdom()).rp == 6
    assert [text for text in map(text_of, table.public_messages()) if "RP 5 → 6" in text or "RP 6 → 7" in text] == [
        mock.ANY
    ]


def channel_without(table, **denied):
    return table.guild.create_text_channel(
        "bare", overwrites={table.guild.default_role: discord.PermissionOverwrite(**denied)}
    )


@pytest.mark.parametrize(
    ("permission", "name", "command"),
    [
        ("embed_links", "Embed Links", "kingdom show"),
        ("attach_files", "Attach Files", "map"),
        ("attach_files", "Attach Files", "kingdom export"),
    ],
)
async def test_a_missing_permission_is_named_in_a_reply_that_needs_it_and_by_setup(table, permission, name, command):
    await table.found()
    assert "lacks" not in text_of(await table.run(command)) + text_of(await table.run("gm setup"))
    bare = channel_without(table, **{permission: False})

    assert f"lacks {name} in <#{bare.id}>" in text_of(await table.run("gm setup", channel=bare))
    with table.inside(bare):
        assert f"lacks {name} here" in (await table.run(command)).response.content
        assert "lacks" not in text_of(await table.run("me mute"))
