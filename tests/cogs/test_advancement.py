from rules.model.progress import TakenFeat
from tests.support.discord_table import text_of


async def test_a_player_makes_a_level_ups_choices_from_the_turns_summary(table):
    await table.found()
    await table.run("gm set", stat="xp", value=1000)
    table.dice(d20=1)
    ending = await table.run("turn end")
    assert "Level 1 → 2" in text_of(ending)
    await table.run("leader assign", role="ruler", member=table.ruler)

    skills = await table.pick(ending, "Kingdom Assurance", by=table.ruler)
    await table.pick(skills, "Trade", by=table.ruler)

    assert (await table.kingdom()).progress.feats[-1] == TakenFeat("kingdom-assurance", "trade")


async def test_setting_the_level_is_private_and_offers_the_table_its_choices(table):
    await table.found(players=True)
    assert (await table.suggest("gm set", "stat", "lev"))[0]["name"] == "Level · now 1"
    assert "Only the GM" in await table.refusal("gm set", table.ruler, stat="level", value=20)

    assert (await table.run("gm set", stat="level", value=20)).ephemeral
    await table.pick(table.public_messages()[-1], "Take the recommended for all", by=table.ruler)

    assert len((await table.kingdom()).progress.feats) == 11


async def test_the_gm_adds_a_modifier_and_lifts_it_from_a_list(table):
    await table.found()
    assert (await table.run("gm modifier", value=-2, to="trade", type="status", turns=2, why="a blockade")).ephemeral
    assert "−2 status on Trade checks through turn 2" in text_of(table.public_messages()[-1])
    assert "−2 a blockade" in text_of(await table.run("check", skill="trade"))

    (held,) = await table.suggest("gm modifier", "lift")
    assert "not both" in await table.refusal("gm modifier", value=1, lift=held["value"])
    await table.run("gm modifier", lift=held["value"])

    assert "blockade" not in text_of(await table.run("check", skill="trade"))


async def test_the_gm_gives_a_feat_and_a_milestone(table):
    await table.found()
    await table.run("gm edit feat", name="practical magic")
    await table.run("gm edit milestone", name="size 10")

    assert "+1 Practical Magic" in text_of(await table.run("check", skill="magic"))
    assert (await table.suggest("gm edit feat", "name", "practical"))[0]["name"] == "Practical Magic · held"
    assert (await table.summary())["xp"] == 100 + 40
