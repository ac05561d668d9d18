"""The GM sees how the table is set, and changes one thing at a time."""

from datetime import time

import pytest
from msgspec.structs import replace

from tests.support.calendar import FRIDAY, HOUR, WEEK, schedule, wait_until
from tests.support.discord_table import text_of


@pytest.mark.parametrize("command", ["gm setup", "gm schedule"])
async def test_a_bare_command_shows_every_setting_and_changes_none(table, command):
    await table.found(players=True)
    players = table.guild.create_role("Players")
    await table.run("gm setup", player_role=players)
    await schedule(table, "auto")
    await table.run("gm table pause")
    await table.run("gm table bench", member=table.warden)
    await table.run("gm table approval", activities="Claim Hex")
    await table.run("gm table dice", real=True)
    before = await table.saved()

    with table.inside(table.guild.create_text_channel("backstage")):
        shown = await table.run(command)

    assert shown.response.ephemeral
    for setting in (
        f"Channel: <#{table.channel.id}>",
        f"<@&{players.id}>",
        "Every Friday at 19:00, UTC time",
        "Mode: auto",
        "Pause: paused",
        f"Bench: <@{table.warden.id}>",
        "Claim Hex",
        "members roll their own",
    ):
        assert setting in text_of(shown)
    assert replace((await table.saved()).settings, known_gms=()) == replace(before.settings, known_gms=())


async def test_only_a_bare_setup_gives_a_table_its_first_channel(table):
    assert "Channel: none yet" in text_of(await table.run("gm schedule"))
    assert f"Channel: <#{table.channel.id}>" in text_of(await table.run("gm setup"))


@pytest.mark.parametrize("command", ["gm setup", "gm schedule"])
async def test_a_player_isnt_shown_the_settings(table, command):
    await table.found(players=True)

    assert "Only the GM" in await table.refusal(command, table.ruler)


@pytest.mark.parametrize(
    ("change", "rhythm", "mode"),
    [
        ({"when": "Monday 8pm"}, "Every Monday at 20:00, Europe/Berlin", "auto"),
        ({"when": "at 8pm"}, "Every 2 weeks on Friday at 20:00, Europe/Berlin", "auto"),
        ({"when": "Monday"}, "Every Monday at 19:00, Europe/Berlin", "auto"),
        ({"timezone": "Asia/Tokyo"}, "Every 2 weeks on Friday at 19:00, Asia/Tokyo", "auto"),
        ({"mode": "remind"}, "Every 2 weeks on Friday at 19:00, Europe/Berlin", "remind"),
    ],
)
async def test_changing_one_part_of_the_schedule_keeps_the_rest(table, change, rhythm, mode):
    await schedule(table, "auto", "every other Friday 19:00", "Europe/Berlin")

    with table.inside(table.guild.create_text_channel("backstage")):
        shown = text_of(await table.run("gm schedule", **change))

    assert f"{rhythm} time, in <#{table.channel.id}>" in shown
    assert f"Mode: {mode}" in shown


async def test_a_new_time_keeps_the_weeks_of_a_fortnightly_schedule_and_the_turn_that_is_due(table):
    await table.found(players=True, start=False)
    await schedule(table, when="every other Friday 19:00")
    await wait_until(table, FRIDAY + HOUR)

    await table.run("gm schedule", when="18:00")

    rhythm = (await table.saved()).settings.schedule.rhythm
    assert rhythm.at == time(18)
    assert next(rhythm.times_after(int(FRIDAY.timestamp()))) == (FRIDAY + 2 * WEEK - HOUR).timestamp()
    await table.run("turn start", table.ruler)


async def test_a_schedule_that_has_paused_itself_says_why_until_its_mode_is_given_again(table):
    await table.found(players=True)
    await schedule(table, "auto")
    await wait_until(table, FRIDAY + WEEK + HOUR)
    assert "paused itself, because nobody acted" in text_of(await table.run("gm schedule"))
    assert not (await table.saved()).running_schedule

    await table.run("gm schedule", mode="auto")

    assert (await table.saved()).running_schedule


async def test_a_mode_needs_a_schedule(table):
    assert "no schedule to change yet" in await table.refusal("gm schedule", mode="auto")


async def test_the_settings_say_whose_approval_is_needed(table):
    await table.found(players=True)
    await table.run("gm table approval", activities="Claim Hex", by="majority")

    assert "majority" in text_of(await table.run("gm setup"))


async def test_the_board_says_when_the_table_is_paused(table):
    await table.found(players=True)

    await table.run("gm table pause")
    paused = text_of(await table.board())
    await table.run("gm table pause", on=False)

    assert "The GM has paused the table" in paused
    assert "Press Done" not in paused
    assert "paused" not in text_of(await table.board())
