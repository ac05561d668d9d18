"""A battle as the table sees it."""

from tests.support.discord_table import components_of, is_refusal, labels_of, text_of


async def at_war(table, *, start=True, **options):
    """Foot, Horse and the enemy's Raiders share a hex, and act in that order."""
    await table.found(players=True)
    for name in ("Foot", "Horse"):
        await table.run("gm army", name=name, type="infantry", hex="4.4")
    await table.run("gm army", name="Raiders", type="infantry", hex="4.4", enemy=True, level=2)
    if start:
        table.dice(d20=[20, 15, 1])
        await table.run("gm battle", hex="4.4", **options)


async def field(table):
    message_id = (await table.saved()).settings.battlefield.message_id
    return next(message for message in table.public_messages() if message.id == message_id)


async def battle(table):
    return (await table.saved()).campaign.battle


async def end_turns(table, count, by=None):
    for _ in range(count):
        await table.click(await field(table), "End its turn", by)


def mentions(table, member):
    return [message for message in table.public_messages() if f"<@{member.id}>" in message.content]


async def test_one_message_is_edited_and_a_round_adds_one_summary(table):
    await at_war(table)
    first, count = await field(table), len(table.public_messages())
    assert "Foot is up · 3 actions left" in text_of(first)
    assert labels_of(first)[0] == "Advance → Raiders · 50% to close in"
    assert "Raiders, an enemy: 4/4 HP, near" in first.attachments[0].description

    table.dice(d20=12)
    await table.click(first, "Advance", table.ruler)
    edited = await field(table)
    assert (edited.id, len(table.public_messages())) == (first.id, count)
    assert "engaged with Raiders" in text_of(edited)
    assert "d20 (12) + 4 = 16 vs DC 15" in text_of(edited)
    assert "Foot: 4/4 HP, engaged with Raiders" in edited.attachments[0].description

    await table.restart()
    table.dice(d20=2)
    await end_turns(table, 2, table.ruler)
    *_, summary, latest = table.public_messages()
    assert len(table.public_messages()) == count + 1
    assert (summary.id, summary.attachments, components_of(summary)) == (first.id, [], [])
    assert "Round 1" in text_of(summary)
    assert "Raiders: Battle → Foot" in text_of(summary)
    assert "Round 2" in text_of(latest)

    await table.run("gm undo")
    assert "Round 1" in text_of(await field(table))
    assert first.id not in [message.id for message in table.public_messages()]


async def test_a_stale_press_a_strangers_and_one_for_the_enemy_are_refused(table):
    await at_war(table, command=True)
    assert is_refusal(await table.click(await field(table), "Advance", table.stranger))
    late = await table.slow_click(await field(table), "Guard", table.warden)
    await table.run("battle act", table.ruler, action="advance", target="raiders")
    assert "moved on" in text_of(await late())
    assert "neither shaken nor routed" in await table.refusal("battle act", table.ruler, action="rally")
    await end_turns(table, 2, table.ruler)
    assert "which the GM plays" in text_of(await table.click(await field(table), "End its turn", table.ruler))
    assert "Only the GM" in await table.refusal("battle auto", table.ruler, side="enemy")
    await table.run("battle auto")
    assert (await battle(table)).round == 2


async def test_a_commander_is_pinged_when_their_army_is_up_unless_muted(table):
    await at_war(table)
    await table.run("army command", table.warden, army="Horse")
    before = len(mentions(table, table.warden))
    await end_turns(table, 1, table.ruler)
    assert text_of(table.public_messages()[-1]) == f"<@{table.warden.id}> Horse is up."
    await table.run("battle act", table.warden, action="guard")
    assert len(mentions(table, table.warden)) == before + 1
    table.dice(d20=2)
    await end_turns(table, 1, table.warden)
    assert len(mentions(table, table.warden)) == before
    await table.run("me mute", table.warden)
    await end_turns(table, 1, table.ruler)
    assert len(mentions(table, table.warden)) == before


async def test_real_dice_are_asked_for_a_war_action(table):
    await at_war(table)
    await table.run("gm table dice", real=True)
    asked = await table.click(await field(table), "Advance", table.ruler)
    await table.pick(asked, "17", by=table.ruler)
    assert "d20 (17)" in text_of(await field(table))


async def test_a_battle_fought_by_the_bot_is_undone_whole_and_all_else_stays(table):
    await at_war(table)
    await table.run("gm set", stat="lumber", value=3)
    xp = (await table.kingdom()).xp
    table.dice(d20=19)
    asked = await table.click(await field(table), "Let the bot command", table.ruler)
    await table.click(asked, "Fight it out", table.ruler)
    assert "Greenmarch won" in text_of(await field(table))
    assert not components_of(await field(table))
    await table.click(next(it for it in table.public_messages() if "Victory at" in text_of(it)), "Roll Warfare")
    assert (await table.kingdom()).xp > xp

    await table.click(await table.run("gm battle", hex="4.4", do="undo"), "Undo the battle")
    saved = await table.saved()
    assert (saved.campaign.last_battle, saved.settings.battlefield, saved.campaign.kingdom.xp) == (None, None, xp)
    assert [army.hp for army in saved.campaign.forces.armies.values()] == [4, 4, 4]
    assert saved.campaign.kingdom.commodities["lumber"] == 3
    await table.run("gm undo")
    assert (await table.kingdom()).xp > xp


async def test_an_attack_shows_its_odds_and_its_battle_appears_as_the_turn_ends(table):
    await at_war(table, start=False)
    rolled = []
    table.roll = lambda faces: rolled.append(faces) or 10
    card = await table.run("army attack", table.ruler, army="Foot")
    odds = await table.run("odds", table.ruler, activity="offensive-gambit")
    secret = await table.run("gm battle", hex="4.4", do="odds")
    assert not rolled
    assert card.response.embeds[-1] == odds.response.embeds[-1] != secret.response.embeds[0]
    assert "assumes unhurt basic troops of level 1" in text_of(card)
    assert "assumes" not in text_of(secret)
    await table.click(card, "Go ahead", table.ruler)

    table.dice(d20=[1, 20, 15, 1, 19])
    await table.click(await table.run("turn end"), "anyway")
    assert "Round 1" in text_of(await field(table))
    await table.run("battle act", table.ruler, action="advance")
    await table.run("turn start")
    await table.click(await table.run("gm battle", hex="4.4", do="undo"), "Undo the battle")
    assert ((await battle(table)).record, (await table.saved()).turn) == ([], 2)
    assert "3 actions left" in text_of(await field(table))


async def test_the_battlefield_comes_back_if_deleted_and_moves_down_when_shown(table):
    await at_war(table)
    await table.bot.get_partial_messageable(table.channel.id).get_partial_message((await field(table)).id).delete()
    await table.run("battle act", table.ruler, action="end turn")
    old = await field(table)
    shown = await table.run("battle show", table.stranger)
    assert (await field(table)).id == shown.response.id
    assert old.id not in [message.id for message in table.public_messages()]
    await table.click(await table.run("gm battle", hex="4.4", do="halt"), "Call a halt")
    assert "A draw" in text_of(await field(table))


async def test_a_battle_appears_by_itself_when_the_schedule_ends_the_turn(table):
    await at_war(table, start=False)
    await table.run("gm schedule", when="Friday 19:00", timezone="UTC", mode="auto")
    await table.click(await table.run("army attack", table.ruler, army="Foot"), "Go ahead", table.ruler)
    table.dice(d20=2)
    await table.env.advance_time(2 * 24 * 3600)
    assert (await table.saved()).turn == 2
    await table.click(await field(table), "End its turn", table.ruler)
    assert "Horse is up" in text_of(await field(table))


async def test_the_board_and_the_forecast_tell_of_a_battle_and_offer_its_armies_nothing(table):
    await at_war(table, start=False)
    await table.click(await table.run("army attack", table.ruler, army="Foot"), "Go ahead", table.ruler)
    for card in (await table.board(), await table.run("forecast", table.ruler)):
        assert "Battle as the turn ends: Oakhold (4.4)" in text_of(card)
    assert "Army: Horse" in text_of(await table.board())

    table.dice(d20=[20, 15, 1])
    await table.run("gm battle", hex="4.4")
    assert "A battle is being fought at Oakhold (4.4)" in text_of(await table.board())
    assert "Army: none" in text_of(await table.board())

    await table.click(await table.run("gm battle", hex="4.4", do="halt"), "Call a halt")
    assert "battle" not in text_of(await table.board()).lower()
    assert "Army: Horse" in text_of(await table.board())


async def test_the_gms_own_side_is_the_enemy_and_no_one_side_ends_a_battle_unasked(table):
    await at_war(table)
    await table.run("battle auto", stop=True)
    assert not (await battle(table)).enemy_is_auto
    await table.run("battle auto")
    assert ((await battle(table)).enemy_is_auto, (await battle(table)).kingdom_is_auto) == (True, False)

    asked = await table.run("battle auto", table.ruler)
    assert (await battle(table)).moves == 0
    table.dice(d20=19)
    await table.click(asked, "Fight it out", table.ruler)
    assert (await battle(table)).outcome


async def test_the_gm_prepares_and_weighs_a_battle_under_the_fog_and_the_players_hear_nothing(table):
    await at_war(table, start=False)
    await table.run("gm hex", hexes="9.9", explored=False)
    await table.run("gm army", name="Lurkers", hex="9.9", enemy=True)

    await table.run("gm battle", hex="9.9", do="prepare", field="darkness")
    odds = text_of(await table.run("gm battle", hex="9.9", do="odds"))

    assert all(words in odds for words in ("No army of the kingdom is there yet", "Horse", "Lurkers", "Darkness"))
    known = [*map(text_of, table.public_messages()), text_of(await table.run("log", table.ruler))]
    assert not [text for text in (*known, str(await table.export(table.ruler))) if "arkness" in text or "Lurk" in text]
