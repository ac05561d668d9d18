"""Each newer feature against what every feature must work with, on presets and grids taken in turn."""

import pytest
from msgspec.structs import replace

from rules.files.campaign_validation import mistakes_in
from rules.model.turn import Phase
from tests.campaign.features import FEATURES, PREPARATION, SECRET, confirmed, found_on, seat_players
from tests.support.calendar import FRIDAY, HOUR, WEEK, schedule, wait_until
from tests.support.discord_table import text_of
from tests.support.kingdoms import seeded_dice
from tests.support.layouts import UNLIKE_GRIDS

PRESETS = ("house", "published", "vk")


def each_feature(shift):
    """Each test shifts the presets and the grids, so that between them a feature meets all of both."""
    cases = [
        pytest.param(name, UNLIKE_GRIDS[(at + shift) % 4], PRESETS[(at + shift) % 3], id=name)
        for at, name in enumerate(FEATURES)
    ]
    return pytest.mark.parametrize(("feature", "grid", "preset"), cases)


async def campaign_of(table):
    return (await table.saved()).campaign


def unnumbered(campaign):
    """An import renumbers the open decisions, so that no old button reaches one."""
    return replace(campaign, decisions=[replace(it, number=0) for it in campaign.decisions])


async def use(table, feature, grid, preset):
    await found_on(table, grid, preset)
    for step in FEATURES[feature]:
        await step.take(table)


async def assert_sound_and_secret(table):
    assert not mistakes_in(await campaign_of(table))
    seen = [text_of(await table.run(it, table.warden)) for it in ("log", "forecast", "army show", "kingdom chronicle")]
    seen += [*map(text_of, table.channel.history(viewer=table.warden)), str(await table.export(table.warden))]
    assert SECRET not in "\n".join(seen)


@each_feature(0)
async def test_undo_redo_and_rewind(table, feature, grid, preset):
    await found_on(table, grid, preset)
    states = [await campaign_of(table)]
    for step in FEATURES[feature]:
        await step.take(table)
        states.append(await campaign_of(table))
    assert len(set(map(repr, states))) == len(states)

    for state in reversed(states[:-1]):
        await table.run("gm undo")
        assert await campaign_of(table) == state
    await table.restart()
    for state in states[1:]:
        await table.run("gm redo")
        assert await campaign_of(table) == state

    await table.run("gm set", stat="unrest", value=3)
    rewound = await table.run("gm rewind")
    assert "can't be kept" not in text_of(rewound)
    campaign = await campaign_of(table)
    if feature in PREPARATION:
        assert campaign == states[-1]
    else:
        assert campaign != states[-1]
        assert (campaign.battle, campaign.decisions, campaign.forces.gambits) == (None, states[0].decisions, [])
        assert all(army.enemy for army in campaign.forces.armies.values())
        assert (campaign.kingdom.xp, campaign.kingdom.claimed) == (states[0].kingdom.xp, states[0].kingdom.claimed)
    await assert_sound_and_secret(table)


@each_feature(1)
async def test_an_export_plays_on_in_another_server(table, feature, grid, preset):
    await use(table, feature, grid, preset)
    before = await campaign_of(table)
    gms, players = [(await table.run("kingdom export", it)).response.attachments[0] for it in (table.gm, table.ruler)]
    gms, players = [(it.filename, await it.read()) for it in (gms, players)]
    await table.attempt("gm reward", what="+1 xp")
    await confirmed(table, await table.run("gm import", file=players))
    assert unnumbered(await campaign_of(table)) == unnumbered(before)

    table.seat(table.env)
    await confirmed(table, await table.run("gm import", file=gms))
    assert await campaign_of(table) == before
    await seat_players(table)
    if before.battle and not before.battle.outcome:
        await confirmed(table, await table.run("battle auto", table.warden), table.warden)
    for command in ("steward", "turn end", "turn start"):
        await confirmed(table, await table.run(command))
    assert (await campaign_of(table)).turn == 2
    await assert_sound_and_secret(table)


@each_feature(2)
async def test_the_schedule_runs_turns_past_it_at_a_table_with_real_dice(table, feature, grid, preset):
    await use(table, feature, grid, preset)
    await table.run("gm table dice", real=True)
    await table.run("gm table approval", activities="all")
    await schedule(table, "auto")
    await table.restart()
    table.roll = seeded_dice(1)

    for week in range(2):
        await table.run("turn done", table.ruler)
        await wait_until(table, FRIDAY + week * WEEK + HOUR)
        turn = (await table.kingdom()).turn
        assert (turn.number, turn.phase) == (week + 2, Phase.ACTIVITIES)
    campaign = await campaign_of(table)
    assert bool(campaign.battle) == (feature in ("battle queued", "battle open"))
    await assert_sound_and_secret(table)


@each_feature(3)
async def test_a_time_skip_passes_it_and_is_undone_or_rewound(table, feature, grid, preset):
    await use(table, feature, grid, preset)
    before = await campaign_of(table)
    table.roll = seeded_dice(2)
    if feature in ("battle open", "battle fought"):  # the kingdom's check is still to be rolled
        assert "battle" in await table.refusal("gm table skip", turns=2)
        return
    skipped = await table.run("gm table skip", turns=2)
    after = await campaign_of(table)
    assert after.turn == 3 or "The skip stops here" in text_of(skipped)
    assert bool(after.battle) == (feature == "battle queued")
    await assert_sound_and_secret(table)

    await table.run("gm undo")
    assert await campaign_of(table) == before
