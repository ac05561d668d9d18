import pytest

from rules.embeds.topics import topic_pages, topics
from tests.support.discord_table import text_of
from tests.support.kingdoms import a_kingdom


async def test_help_leads_a_new_gm_from_an_empty_server_to_the_first_turn(table):
    assert "Next: press Set up" in text_of(await table.run("help"))
    await table.run("gm hex", hexes="4.4", terrain="plains")
    assert "Next: found the kingdom" in text_of(await table.run("help"))
    await table.run("kingdom found", name="Greenmarch", hex="4.4", capital="Oakhold", quick=True)
    assert "Next: give each player a role" in text_of(await table.run("help"))
    await table.run("leader assign", role="ruler", member=table.ruler)
    assert "Next: open turn 1" in text_of(await table.run("help"))


async def test_help_knows_a_player_from_someone_who_is_watching(table):
    await table.found(players=True)
    own = await table.run("help", table.ruler)
    assert own.ephemeral
    assert "You are ruler (Ruler).\nNext: take your activities" in text_of(own)
    assert "/gm" not in text_of(own)
    assert "ask the GM for a role" in text_of(await table.run("help", table.stranger))


async def test_rules_forgives_a_slip_and_completes_a_topic(table):
    assert "Cost: 1 RP" in text_of(await table.run("rules", table.stranger, topic="CLAIM HXE"))
    (choice,) = await table.suggest("rules", "topic", "crush")
    assert "Crush Dissent" in text_of(await table.run("rules", topic=choice["value"]))
    assert "Did you mean" in await table.refusal("rules", topic="the claiming of hexes")


def test_every_topic_has_a_page_under_its_own_name():
    realm = a_kingdom().realm
    for topic in topics(realm):
        assert topic_pages(realm, topic.key)[0].title.replace("\\", "") == topic.label


def test_a_term_is_explained_with_the_tables_own_figures():
    realm = a_kingdom().house_rules("settings.secondary_penalty = 2").realm
    assert "take −2" in topic_pages(realm, "secondary territory")[0].description


async def test_help_tells_a_leader_who_is_paused_or_benched_why_they_cannot_act(table):
    await table.found(players=True)
    await table.run("gm table bench", member=table.warden)
    await table.run("gm table pause")
    for member, why in ((table.ruler, "paused"), (table.warden, "benched")):
        told = text_of(await table.run("help", member))
        assert why in told
        assert "ask the GM for a role" not in told


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("xp", "XP and levels"),
        ("RP", "Resource Points (RP)"),
        ("fame", "Fame and Infamy"),
        ("food", "Commodities"),
        ("anarchy", "Unrest"),
        ("ruler", "Leaders"),
        ("agricultre", "Abilities and skills"),
        ("village", "Settlements"),
        ("overcrowded", "Overcrowding"),
        ("milestone", "Milestones"),
        ("taxes", "Collect Taxes"),
        ("town hall", "Town Hall"),
    ],
)
def test_rules_explains_the_words_that_a_player_meets_on_the_cards(typed, title):
    assert topic_pages(a_kingdom().realm, typed)[0].title.replace("\\", "") == title


async def test_an_activity_goes_by_any_word_that_is_its_alone(table):
    await table.found()
    assert "Odds for Establish Farmland" in text_of(await table.run("odds", activity="farm"))
    assert "could mean" in await table.refusal("odds", activity="commodities")


async def test_help_gives_each_command_a_line_that_fits_a_phone(table):
    await table.found()
    lines = [line for line in text_of(await table.run("help")).splitlines() if line.startswith("`/")]
    assert len(lines) > 15
    assert [line for line in lines if line.count("`") != 2 or len(line) > 40] == []


async def test_rules_with_no_topic_says_what_else_it_can_look_up(table):
    assert "Give /rules a topic" in text_of(await table.run("rules"))
    assert "Give /rules a topic" not in text_of(await table.run("rules", topic="unrest"))
