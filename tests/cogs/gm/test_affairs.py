import pytest

from tests.support.discord_table import is_refusal, labels_of, text_of


@pytest.fixture
async def playing(table):
    await table.found(players=True)
    return table


async def test_a_called_check_goes_to_the_table_and_counts_in_full(playing):
    called = await playing.run("gm check", skills="trade, magic", dc=12, leader="warden", why="A toll dispute")
    posted = playing.public_messages()[-1]
    second = await playing.slow_click(posted, "Roll Trade", playing.warden)
    fame = (await playing.kingdom()).fame

    assert called.response.ephemeral
    assert "rolls Trade or Magic against DC 12" in text_of(posted)
    assert labels_of(posted) == ["Roll Trade +6", "Roll Magic +2", "Don't roll", "Next"]
    assert is_refusal(await playing.click(posted, "Roll Magic", playing.ruler))

    playing.dice(d20=20)
    result = await playing.click(posted, "Roll Magic", playing.warden)

    assert "vs DC 12" in text_of(result)
    assert (await playing.kingdom()).fame == fame + 1
    assert is_refusal(await second())


async def test_a_called_check_can_be_rerolled_with_fame(playing):
    await playing.run("gm check", skills="trade")
    playing.dice(d20=[2, 17])
    rolled = await playing.click(playing.public_messages()[-1], "Roll Trade", playing.ruler)

    assert "d20 (17)" in text_of(await playing.click(rolled, "Reroll", playing.ruler))


async def test_the_gm_adds_changes_and_removes_a_group(playing):
    await playing.run("gm group", name="River Guild", dc=18, hex="4.7")
    [offered] = await playing.suggest("gm group", "name", "river")
    await playing.run("gm group", name=offered["value"], agreement=True)

    [group] = (await playing.kingdom()).affairs.groups.values()
    assert (group.negotiation_dc, group.hex, group.relations, group.trade_agreement) == (18, "4.7", True, True)

    await playing.run("gm group", name="river guild", remove=True)
    assert not (await playing.kingdom()).affairs.groups


async def test_a_groups_unexplored_land_is_not_announced(playing):
    await playing.run("gm hex", hexes="9.9", name="Hidden Vale", explored=False)
    await playing.run("gm group", name="Hermits", hex="9.9")

    told = text_of(playing.public_messages()[-1])
    assert "Hermits" in told
    assert "Hidden Vale" not in told
    assert "9.9" not in told


async def test_the_gm_marks_the_kingdom_as_at_war_and_able_to_sail(playing):
    await playing.run("gm edit affairs", war=True, sailing=True, heat=3, debt=40)

    affairs = (await playing.kingdom()).affairs
    assert (affairs.at_war, affairs.can_sail, affairs.heat, affairs.debt) == (True, True, 3, 40)


async def test_the_gm_bars_an_activity_and_lifts_the_bar(playing):
    await playing.run("gm edit lockout", activity="Provide Care", turns=1)
    assert "barred until turn 3" in await playing.refusal("activity", playing.ruler, name="Provide Care")

    [lock] = await playing.suggest("gm edit lockout", "lift")
    await playing.run("gm edit lockout", lift=lock["value"])

    assert "Provide Care" in text_of(await playing.run("activity", playing.ruler, name="Provide Care"))


async def test_the_gm_changes_one_leaders_allowance(playing):
    await playing.run("gm edit allowance", step="leadership", by=-2, leader="ruler")

    assert "no Leadership activities left" in await playing.refusal("activity", playing.ruler, name="Provide Care")
    await playing.run("activity", playing.warden, name="Provide Care")


@pytest.mark.parametrize(
    ("command", "options", "reason"),
    [
        ("gm check", {"skills": "juggling"}, "no skill called"),
        ("gm group", {"name": "Oakhold"}, "is a settlement"),
        ("gm group", {"name": "Nobody", "remove": True}, "no group called"),
        ("gm group", {"name": "Guild", "agreement": True, "relations": False}, "needs diplomatic relations"),
        ("gm edit affairs", {}, "at least one option"),
        ("gm edit allowance", {"step": "region", "by": 1, "leader": "ruler"}, "not one leader's"),
        ("gm edit allowance", {"step": "civic", "by": -1}, "Only extra Civic"),
        ("gm edit lockout", {}, "one of the two"),
        ("gm edit lockout", {"lift": "anything"}, "nothing to lift"),
    ],
)
async def test_bad_input_is_refused_with_its_reason(playing, command, options, reason):
    assert reason in await playing.refusal(command, **options)


async def test_players_cant_use_the_gms_commands(playing):
    for command, options in {
        "gm check": {"skills": "trade"},
        "gm group": {"name": "Guild"},
        "gm edit affairs": {"war": True},
        "gm edit allowance": {"step": "region", "by": 1},
        "gm edit lockout": {"activity": "Claim Hex"},
    }.items():
        assert "Only the GM" in await playing.refusal(command, playing.ruler, **options)
