"""The Next button, and the private panel that it opens."""

import random

from msgspec.structs import replace

from bot.table import Caller
from cogs.kit.result_message import recall, result_message
from rules.model.report import Amendment, FollowUp, Offer
from tests.cogs.test_campaign_by_board import ROLES, routed, use
from tests.support.discord_table import is_refusal, labels_of, text_of
from tests.support.kingdoms import seeded_dice


def latest_result(table):
    return next(it for it in reversed(table.public_messages()) if it.embeds and "Next" in labels_of(it))


async def panel_of(table, member):
    """It is a live message, so it shows each redrawing."""
    panel = (await table.click(latest_result(table), "Next", member)).response
    assert panel.ephemeral
    return panel


def private_messages(table, member):
    return [message.id for message in table.channel.history(viewer=member) if message.flags.ephemeral]


async def attempts(table):
    return [attempt.activity for attempt in (await table.kingdom()).turn.attempts]


async def test_a_leader_sees_what_is_left_the_best_moves_the_steps_and_done(table):
    await table.found(players=True)
    panel = await panel_of(table, table.ruler)
    assert text_of(panel).splitlines()[0] == "Ruler · Turn 1"
    assert "RP 5 · Fame 1 · Unrest 0" in text_of(panel)
    assert "Left: 2 Leadership · 3 Region · 1 Civic" in text_of(panel)
    assert len(text_of(panel)) < 300
    best = [item["label"] for item in routed(panel, "roll")]
    assert len(best) == 3
    assert any(label.startswith("Claim Hex: ") and label.endswith("% · 1 RP") for label in best)
    assert labels_of(panel)[3:] == ["Commerce", "Leadership", "Region", "Civic", "All", "Done", "Why these?", "Refresh"]


async def test_a_move_posts_its_result_and_redraws_the_same_panel(table):
    await table.found(players=True)
    panel, posted = await panel_of(table, table.ruler), len(table.public_messages())
    table.dice(d20=15)
    await table.click(panel, "Claim Hex", table.ruler)
    assert len(table.public_messages()) == posted + 1
    assert "Claim Hex" in text_of(table.public_messages()[-1])
    assert "Next" in labels_of(table.public_messages()[-1])
    assert panel.content.startswith("✓ Claim Hex: ")
    assert panel.content.endswith("Success")
    assert "2 Region" in text_of(panel)
    assert private_messages(table, table.ruler) == [panel.id]


async def test_a_menu_takes_the_panels_place_and_gives_it_back_even_after_a_restart(table):
    await table.found(players=True)
    panel = await panel_of(table, table.ruler)
    await table.click(panel, "Leadership", table.ruler)
    assert "Leadership activities" in text_of(panel)
    await table.click(panel, "My turn", table.ruler)
    await table.click(panel, "Leadership", table.ruler)
    await table.restart()
    await table.pick(panel, "Celebrate Holiday", by=table.ruler)
    assert await attempts(table) == ["celebrate-holiday"]
    assert "1 Leadership" in text_of(panel)
    assert private_messages(table, table.ruler) == [panel.id]


async def test_a_step_with_nothing_left_leaves_the_panel(table):
    await table.found(players=True)
    for activity in ("celebrate-holiday", "creative-solution"):
        await table.run("activity", table.ruler, name=activity)
    assert "Leadership" not in labels_of(await panel_of(table, table.ruler))
    assert "Leadership" in labels_of(await panel_of(table, table.warden))


async def test_a_real_die_is_asked_for_in_the_panel_and_can_be_cancelled(table):
    await table.found(players=True)
    await table.run("gm table dice", real=True)
    panel = await panel_of(table, table.ruler)
    await table.click(panel, "Claim Hex", table.ruler)
    await table.click(panel, "Cancel", table.ruler)
    assert text_of(panel).startswith("Cancelled. Nothing was changed.\nRuler · Turn 1")
    await table.click(panel, "Claim Hex", table.ruler)
    await table.pick(panel, "15", by=table.ruler)
    assert "d20 (15)" in text_of(latest_result(table))
    assert "2 Region" in text_of(panel)
    assert private_messages(table, table.ruler) == [panel.id]


async def test_the_gm_ends_a_turn_through_its_confirmation_and_starts_the_next(table):
    await table.found(players=True)
    before, panel = private_messages(table, table.gm), await panel_of(table, table.gm)
    assert text_of(panel).startswith("GM · Turn 1")
    assert "Waiting for ruler (Ruler) and warden (Warden)." in text_of(panel)
    assert "Done" not in labels_of(panel)
    table.dice(d20=1)
    await table.click(panel, "End the turn")
    await table.click(panel, "End anyway")
    assert "The GM starts turn 2." in text_of(await panel_of(table, table.ruler))
    await table.click(panel, "Start turn 2")
    assert "GM · Turn 2" in text_of(panel)
    assert private_messages(table, table.gm) == [*before, panel.id]


async def test_done_says_who_is_awaited_and_the_last_leader_is_offered_the_end(table):
    await table.found(players=True)
    first, last = await panel_of(table, table.ruler), await panel_of(table, table.warden)
    await table.click(first, "Done", table.ruler)
    assert "You are done. Waiting for warden (Warden)." in text_of(first)
    assert not routed(first, "roll", "done", "end")
    await table.click(last, "Done", table.warden)
    assert "Every leader is done." in text_of(last)
    assert "End the turn" in labels_of(last)
    assert private_messages(table, table.warden) == [last.id]


async def test_a_member_who_covers_a_second_role_sees_both(table):
    await table.found(players=True)
    await table.run("me away", table.warden, until="2 weeks", cover=table.ruler)
    panel = await panel_of(table, table.ruler)
    assert text_of(panel).startswith("Ruler and Warden · Turn 1")
    assert "2 Leadership as Ruler · 2 Leadership as Warden" in text_of(panel)


async def test_an_onlooker_is_told_how_to_join_and_a_benched_member_why_they_cannot_act(table):
    await table.found(players=True)
    await table.run("gm table bench", member=table.warden)
    for member, why in ((table.stranger, "ask the GM for a leader's role"), (table.warden, "benched")):
        panel = await panel_of(table, member)
        assert why in text_of(panel)
        assert labels_of(panel) == ["Map", "Refresh"]


async def test_a_choice_is_answered_in_the_panel(table):
    await table.found(players=True)
    await table.run("gm check", skills="trade, politics", why="A merchant's offer")
    panel = await panel_of(table, table.ruler)
    assert "A merchant's offer" in text_of(panel)
    await use(None, table.ruler, panel, routed(panel, "answer")[0])
    assert not (await table.saved()).campaign.decisions
    assert not routed(panel, "answer")
    assert private_messages(table, table.ruler) == [panel.id]


async def test_only_the_gms_panel_has_the_gms_choice(table):
    await table.found(players=True)
    await table.run("gm table approval", activities="claim-hex")
    await table.run("claimhex", table.ruler, hex="4.5")
    assert not routed(await panel_of(table, table.warden), "answer")
    assert routed(await panel_of(table, table.gm), "answer")


async def test_a_proposal_is_backed_and_rolled_in_the_panel(table):
    await table.found(players=True)
    await table.run("propose", table.ruler, name="claim-hex", hex="4.3")
    assert labels_of(await panel_of(table, table.stranger)) == ["Map", "Refresh"]
    panel = await panel_of(table, table.warden)
    await table.click(panel, "Back", table.warden)
    assert "Claim Hex: 4.3 · 👍 2 👎 0 · ready\nWilderness 70% · 1 RP" in text_of(panel)
    await table.click(panel, "Roll it", table.warden)
    assert await attempts(table) == ["claim-hex"]
    assert "Proposed" not in text_of(panel)
    assert private_messages(table, table.warden) == [panel.id]


async def test_a_crowded_panel_keeps_done_and_leads_to_every_choice_and_proposal(table):
    await table.found(players=True)
    for hex_id in ("4.3", "4.5"):
        await table.run("propose", table.ruler, name="claim-hex", hex=hex_id)
        await table.run("gm check", skills="trade, arts", why=f"Visitors from {hex_id}")
    panel = await panel_of(table, table.warden)
    assert {"Done", "Region", "More to decide"} <= set(labels_of(panel))
    await table.pick(panel, "2. Claim Hex: 4.5", by=table.warden)
    await table.click(panel, "Object", table.warden)
    assert "Claim Hex: 4.5 · 👍 1 👎 1" in text_of(panel)
    await table.click(panel, "More to decide", table.warden)
    assert "Visitors from 4.5" in text_of(panel)
    await table.click(panel, "2. Roll Trade", table.warden)
    assert "More to decide" not in labels_of(panel)
    assert private_messages(table, table.warden) == [panel.id]


async def test_a_form_that_the_panel_opens_comes_back_to_it(table):
    await table.found(players=True)
    panel = await panel_of(table, table.ruler)
    await table.click(panel, "All", table.ruler)
    await table.pick(panel, "New Leadership", by=table.ruler)
    await table.pick(panel, "General", by=table.ruler)
    await table.ruler.submit_modal(await table.click(panel, "Type a name", table.ruler), {"name": "Amiri"})
    assert await attempts(table) == ["new-leadership"]
    assert "Ruler · Turn 1" in text_of(panel)
    assert private_messages(table, table.ruler) == [panel.id]


async def test_a_level_up_vote_is_cast_in_the_panel(table):
    await table.found(players=True)
    await table.run("gm table voting")
    await table.run("gm set", stat="xp", value=1000)
    await table.next_turn()
    panel = await panel_of(table, table.ruler)
    await use(random.Random(1), table.ruler, panel, routed(panel, "answer")[-1])
    assert any(decision.votes for decision in (await table.saved()).campaign.decisions)
    assert panel.content.startswith("✓ Level 2: a vote")
    assert private_messages(table, table.ruler) == [panel.id]


async def test_two_taps_on_one_drawing_are_one_act(table):
    await table.found(players=True)
    panel = await panel_of(table, table.ruler)
    first, second = (item["label"] for item in routed(panel, "roll")[:2])
    late = await table.slow_click(panel, second, table.ruler)
    await table.click(panel, first, table.ruler)
    assert is_refusal(await late())
    assert len(await attempts(table)) == 1
    assert "already used or out of date" in panel.content
    assert "Done" in labels_of(panel)


async def test_last_turns_panel_is_refused_and_redrawn_and_last_turns_next_opens_this_turn(table):
    await table.found(players=True)
    result = await table.run("activity", table.ruler, name="celebrate-holiday")
    panel = await panel_of(table, table.ruler)
    await table.next_turn()
    assert is_refusal(await table.click(panel, "Claim Hex", table.ruler))
    assert not await attempts(table)
    assert "Ruler · Turn 2" in text_of(panel)
    assert "Ruler · Turn 2" in text_of(await table.click(result, "Next", table.ruler))


async def test_a_move_that_has_become_illegal_is_refused_with_its_cause_in_the_panel(table):
    await table.found(players=True)
    panel = await panel_of(table, table.ruler)
    await table.bot.games.configure(Caller(table.guild.id, "The test"), lambda it: replace(it.settings, paused=True))
    assert is_refusal(await table.click(panel, "Claim Hex", table.ruler))
    assert "paused" in panel.content
    assert not routed(panel, "roll")


async def test_a_slow_press_still_comes_back_to_the_panel(table, monkeypatch):
    await table.found(players=True)
    panel = await panel_of(table, table.ruler)
    monkeypatch.setattr("cogs.kit.auto_defer.PATIENCE_SECONDS", 0)
    await table.click(panel, "Why these?", table.ruler)
    assert "Advice for turn 1" in text_of(panel)
    await table.click(panel, "Claim Hex", table.ruler)
    assert "Claim Hex" in text_of(latest_result(table))
    assert "2 Region" in text_of(panel)
    assert private_messages(table, table.ruler) == [panel.id]


async def test_next_keeps_its_place_on_a_result_that_is_full_of_buttons(table):
    await table.found(players=True)
    for _ in range(5):
        await table.run("gm check", skills="trade, arts")
    saved = await table.saved()
    played = await recall(table.bot.database, saved, saved.head)
    report = played.entry.report
    report.offers = [Offer(f"Offer {number}", Amendment(0, "fame")) for number in range(6)]
    report.follow_ups = [FollowUp(f"Step {number}", "") for number in range(6)]
    rows = result_message(replace(played, asked=saved.campaign.decisions)).parts()["view"].children
    assert "Next" in [item.label for item in rows]


async def test_four_players_play_whole_turns_with_only_next_and_the_panel(table):
    chance, players = random.Random(3), [table.guild.add_member(table.env.create_user(role)) for role in ROLES]
    await table.found(start=False)
    for role, member in zip(ROLES, players, strict=True):
        await table.run("leader assign", role=role, member=member)
    table.roll, pressed, steps = seeded_dice(3), set(), set()
    panels = {member: await panel_of(table, member) for member in (*players, table.gm)}

    async def play(member, *routes):
        """Presses the first of these that the panel offers, until it offers none."""
        await table.click(panels[member], "Refresh", member)
        while offered := routed(panels[member], "confirm", *routes):
            pressed.add(offered[0].get("label"))
            reply = await use(chance, member, panels[member], offered[0])
            assert not is_refusal(reply), text_of(reply)

    for turn in range(1, 7):
        await play(table.gm, "start")
        for member in players:
            await play(member, "answer", "roll", "done")
        steps |= {attempt.step for attempt in (await table.kingdom()).turn.attempts}
        await play(players[0], "answer", "end")
        await play(table.gm, "answer")
        assert f"Turn {turn} is over" in text_of(panels[table.gm])

    assert steps >= {"leadership", "region", "civic"}
    assert {"Resolve", "Done", "End the turn", "Start turn 6"} <= pressed
    assert all(private_messages(table, member) == [panels[member].id] for member in players)
