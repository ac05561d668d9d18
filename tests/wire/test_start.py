import io
import ssl
import stat

import aiohttp
import certifi
import discord
import pytest
import trustme
from PIL import Image

from bot.connection import new_connector
from tests.wire.launcher import HOST
from tests.wire.process import connected, started
from tests.wire.server import APPLICATION_ID, TOKEN, Server
from tests.wire.table import WireTable

INVITE = f"client_id={APPLICATION_ID}&scope=bot+applications.commands&permissions=274877959168"
SYNC = f"PUT /applications/{APPLICATION_ID}/commands"
PROMPT = "Paste the token"


async def what_is_shown(table):
    """The map and the capital's card, each with its picture."""
    replies = [await table.run("map"), await table.run("settlement show", settlement="Oakhold")]
    return [(reply.text, await table.picture(reply)) for reply in replies]


async def test_the_bot_logs_in_syncs_once_and_keeps_land_grids_and_buttons_across_a_restart(server, tmp_path):
    limited = server.rate_limit(SYNC)
    async with connected(server, tmp_path) as bot:
        await bot.prints(INVITE)
        assert limited.reached
        assert server.gateway.sessions[0].identity["intents"] == discord.Intents(guilds=True).value
        assert {(*it["integration_types"], *it["contexts"]) for it in server.commands} == {(0, 0)}, "servers only"
        table = await (await WireTable(server, bot).invite()).found()
        await table.run("gm set", stat="rp", value=20)
        await table.run("gm set", stat="lumber", value=4)
        bare = await what_is_shown(table)

        claim = await table.run("claimhex", table.ruler, hex="4.5")
        assert "Size 1 → 2" in claim.text
        assert Image.open(io.BytesIO(await table.picture(claim))).format == "PNG"
        assert claim.body["embeds"][0]["image"]["url"] == f"attachment://{next(iter(claim.files))}"
        await table.run("settlement build", table.ruler, settlement="Oakhold", structure="Houses")
        shown = await what_is_shown(table)
        assert all(now[1] != then[1] for now, then in zip(shown, bare, strict=True))
        assert "Houses" in shown[1][0]
        bot.signal()
        await bot.stops_cleanly()
    server.requests.clear()

    async with connected(server, tmp_path) as table.bot:
        assert SYNC not in server.requests
        assert await what_is_shown(table) == shown
        assert "Greenmarch" in (await table.press(await table.board(), "Sheet", table.ruler)).text


async def test_without_a_terminal_a_missing_token_is_explained_and_not_asked_for(server, tmp_path):
    async with started(server, tmp_path, DISCORD_TOKEN="") as bot:
        assert await bot.exit_code() == 1

    assert bot.output.startswith("DISCORD_TOKEN is not set")
    assert (server.requests, list(tmp_path.iterdir())) == ([], [])


async def test_a_first_run_asks_unseen_until_a_token_works_saves_it_privately_and_gives_the_invite(server, tmp_path):
    settings = tmp_path / ".env"
    settings.write_text("# Mine\nDISCORD_TOKEN=\nDAILY_BACKUPS=0\n")
    settings.chmod(0o644)

    async with started(server, tmp_path, terminal=True, DISCORD_TOKEN="") as bot:
        for attempt, keys in enumerate(["", "née pasted", "mistaken", f" {TOKEN} "], 1):
            await bot.prints(PROMPT, times=attempt)
            assert "DISCORD_TOKEN=\n" in settings.read_text()
            bot.type(f"{keys}\n")
        await bot.prints(INVITE)
        await bot.prints("has connected")
        bot.type("\x03")
        await bot.stops_cleanly()

    assert "https://discord.com/developers/applications" in bot.output
    assert bot.output.count("doesn't accept that token") == 3
    assert not any(unwanted in bot.output for unwanted in (TOKEN, "mistaken", "Traceback", "Unclosed"))
    assert settings.read_text() == f"# Mine\nDISCORD_TOKEN={TOKEN}\nDAILY_BACKUPS=0\n"
    assert stat.S_IMODE(settings.stat().st_mode) == 0o600


async def test_a_first_run_that_is_given_up_leaves_nothing_behind(server, tmp_path):
    async with started(server, tmp_path, terminal=True, DISCORD_TOKEN="") as bot:
        await bot.prints(PROMPT)
        bot.type("\x03")
        assert await bot.exit_code() == 1

    assert "No token was saved" in bot.output
    assert "Traceback" not in bot.output
    assert not any(tmp_path.iterdir())


@pytest.fixture
async def secure_server(tmp_path):
    """Its certificate comes from an authority of its own, which is in `authority.pem`."""
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(HOST).configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    async with Server().listening(tls) as server:
        yield server


async def test_an_untrusted_certificate_is_named_as_the_cause_and_the_way_forward_works(secure_server, tmp_path):
    async with started(secure_server, tmp_path) as bot:
        assert await bot.exit_code() == 1
    assert "certificate could not be verified" in bot.output
    assert "SSL_CERT_FILE" in bot.output
    assert secure_server.requests == []

    async with connected(secure_server, tmp_path, SSL_CERT_FILE=str(tmp_path / "authority.pem")) as bot:
        await bot.prints(INVITE)


async def test_mozillas_authorities_are_trusted_where_the_system_has_none(secure_server, tmp_path, monkeypatch):
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.setenv(name, str(tmp_path / "nothing"))
    monkeypatch.setattr(certifi, "where", lambda: str(tmp_path / "authority.pem"))

    async with aiohttp.ClientSession(connector=new_connector()) as session:
        response = await session.get(f"{secure_server.url}/api/users/@me", headers={"Authorization": f"Bot {TOKEN}"})

    assert response.status == 200
