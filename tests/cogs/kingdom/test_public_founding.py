from rules.base.terms import Role
from tests.support.discord_table import components_of, is_refusal, labels_of, text_of

NAMES = {"name": "Greenmarch", "hex": "4.4", "capital": "Oakhold"}


async def begin(table, **site):
    await table.run("gm hex", hexes="4.4", terrain="forest", **site)
    await table.run("kingdom found", public=True, **NAMES)


async def shown(table):
    return text_of(await table.board())


async def press(table, label, by=None):
    return await table.click(await table.board(), label, by)


async def vote(table, by, *labels):
    return await table.pick(await table.board(), *labels, by=by)


async def overrule(table, key, by=None):
    board = await table.board()
    return await (by or table.gm).select(board, [key], custom_id=components_of(board)[1]["custom_id"])


async def confirm_up_to(table, heading):
    while heading not in (await shown(table)).splitlines()[1]:
        await press(table, "GM: confirm")


async def test_a_table_founds_its_kingdom_in_one_public_message_across_a_restart(table):
    await begin(table)
    posted = len(table.public_messages())
    assert "Conquest charter\n> Boosts Loyalty · Flaw in Culture" in await shown(table)
    await vote(table, table.ruler, "Grant")
    await vote(table, table.stranger, "Grant")
    await table.restart()
    await vote(table, table.warden, "Conquest")
    assert "▶ Grant charter 🗳️ 2: ruler and stranger" in await shown(table)
    await press(table, "GM: confirm Grant charter")
    await overrule(table, "republic")
    await confirm_up_to(table, "Roles")
    await press(table, "Warden", table.warden)
    await confirm_up_to(table, "Skills")
    await vote(table, table.warden, "Magic", "Boating", "Trade", "Warfare")
    await confirm_up_to(table, "Ready to found")
    assert len(table.public_messages()) == posted

    await press(table, "found the kingdom")
    kingdom = await table.kingdom()
    assert (kingdom.charter, kingdom.government, kingdom.progress.by_vote) == ("grant", "republic", True)
    assert set(kingdom.ranks) == {"engineering", "politics", "magic", "boating", "trade", "warfare"}
    await press(table, "Start turn 1")
    await table.run("check", table.warden, skill="magic")
    assert "Only the players" in await table.refusal("check", table.stranger, skill="magic")


async def test_a_changed_vote_replaces_the_first_and_a_tie_goes_to_the_recommended(table):
    await begin(table)
    for label in ("Grant", "Conquest", "Grant"):
        await vote(table, table.ruler, label)
    assert (await shown(table)).count("🗳️") == 1
    assert "GM: confirm Grant charter" in labels_of(await table.board())
    await vote(table, table.warden, "Conquest")
    assert "GM: confirm Open charter" in labels_of(await table.board())


async def test_the_gm_confirms_what_the_button_said_and_can_go_back_to_the_same_votes(table):
    await begin(table)
    confirming = await table.slow_click(await table.board(), "GM: confirm Open")
    await vote(table, table.ruler, "Grant")
    await confirming()
    assert "Open charter and" in await shown(table)
    await press(table, "Back")
    assert "▶ Grant charter 🗳️ 1: ruler" in await shown(table)


async def test_only_the_gm_confirms_goes_back_or_founds(table):
    await begin(table)
    await press(table, "GM: confirm")
    refused = [await overrule(table, "republic", table.ruler), await press(table, "GM: confirm", table.ruler)]
    await confirm_up_to(table, "Ready to found")
    refused += [await press(table, label, table.ruler) for label in ("Back", "found the kingdom")]
    assert all("Only the GM" in text_of(refusal) for refusal in refused)


async def test_members_take_change_and_give_up_their_own_role_but_not_anothers(table):
    await begin(table)
    await confirm_up_to(table, "Roles")
    too_late = await table.slow_click(await table.board(), "Ruler", table.warden)
    await press(table, "Ruler", table.ruler)
    assert "ruler is the Ruler" in text_of(await too_late())
    assert "no role to give up" in text_of(await press(table, "Give up", table.warden))
    await press(table, "General", table.ruler)
    assert list((await table.saved()).campaign.draft.players) == [Role.GENERAL]
    await press(table, "Give up", table.ruler)
    assert "General (Stability): free" in await shown(table)


async def test_a_press_from_an_earlier_step_changes_nothing(table):
    await begin(table)
    await confirm_up_to(table, "Roles")
    late = await table.slow_click(await table.board(), "Ruler", table.ruler)
    await press(table, "GM: confirm")
    assert "moved to another step" in text_of(await late())


async def test_a_benched_or_forgotten_members_vote_does_not_count(table):
    await begin(table)
    await vote(table, table.ruler, "Grant")
    await vote(table, table.warden, "Grant")
    await table.run("gm table bench", member=table.warden)
    assert is_refusal(await vote(table, table.warden, "Conquest"))
    await table.click(await table.run("me forget", table.ruler), "Forget me", table.ruler)
    assert "🗳️" not in await shown(table)
    await vote(table, table.ruler, "Grant")
    assert "🗳️ 1: ruler" in await shown(table)


async def test_undo_takes_back_a_vote_and_reopens_a_founded_kingdom(table):
    await begin(table)
    await vote(table, table.ruler, "Grant")
    await table.run("gm undo")
    assert "🗳️" not in await shown(table)
    await confirm_up_to(table, "Ready to found")
    await press(table, "found the kingdom")
    await table.run("gm undo")
    await press(table, "found the kingdom")
    assert await table.kingdom()


async def test_the_private_menus_can_be_put_to_the_table_and_still_edit_the_founding(table):
    await table.run("gm hex", hexes="4.4", terrain="forest")
    await table.click(await table.run("kingdom found", **NAMES), "Let the table vote")
    await vote(table, table.ruler, "Grant")
    await table.pick(await table.run("kingdom found", **NAMES | {"name": "Redmarch"}), "Oligarchy")
    assert "Founding Redmarch" in await shown(table)
    await press(table, "GM: confirm Grant")
    assert "▶ Oligarchy" in await shown(table)
    await table.run("kingdom found", public=True, **NAMES)
    assert sum("Step 2 of" in text_of(message) for message in table.public_messages()) == 1


async def test_a_public_founding_shows_nothing_secret_about_its_hex(table):
    await begin(table, secret="ruins:temple")
    await confirm_up_to(table, "Ready to found")
    assert "Ruins" not in await shown(table)
    await table.run("gm hex", hexes="4.4", explored=False)
    assert "on hold" in await shown(table)
    assert "Forest" not in await shown(table)
    assert "isn't explored yet" in await table.refusal("kingdom found", public=True, **NAMES)


async def test_a_founding_is_either_quick_or_public(table):
    await table.run("gm hex", hexes="4.4", terrain="forest")
    assert "either quick or public" in await table.refusal("kingdom found", quick=True, public=True, **NAMES)
