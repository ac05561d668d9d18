"""A marker is planted in every kind of secret, and a player then looks everywhere."""

import json

import discord
import pytest

from bot.table import Caller
from cogs.kit.cards import CARDS
from tests.support.discord_table import components_of, discord_table, text_of

MARKER = "Zyzzyva"
HIDDEN, VEILED = "4.5", "4.3"  # an unexplored hex on the border, and a claimed one with secrets
SECRET_RULES = f"""
# The {MARKER} wakes in turn 9.
[events.{MARKER.lower()}]
name = "{MARKER} Rising"
summary = "{MARKER}"
weight = 5
tags = ["{MARKER.lower()}-cult"]
skill = "magic"
outcomes.failure = [{{ do = "gm", text = "{MARKER}" }}]
"""
LOOKS = [
    *[(command, {}) for command in ("kingdom show", "kingdom chronicle", "leader show", "settlement show")],
    *[(command, {}) for command in ("turn show", "forecast", "advise", "help", "rules", "kingdom export")],
    ("kingdom export", {"only": "map"}),
    *[("rules", {"topic": topic}) for topic in (MARKER[:-1].lower(), "rising")],
    *[("map", {"layer": layer}) for layer in ("kingdom", "influence", "risk", "gm")],
    *[
        (command, {option: place})
        for place in (HIDDEN, VEILED, "4.6", MARKER[:-1].lower())
        for command, option in [("hex show", "hex"), ("map", "around"), ("settlement show", "settlement")]
    ],
    *[("odds", {"activity": name}) for name in ("claim hex", "clear hex", "hire adventurers", "pledge of fealty")],
    ("odds", {"activity": "clear hex", "hex": "5.4"}),
    ("check", {"skill": "defense", "hex": VEILED}),
    ("claimhex", {"hex": HIDDEN}),
    ("hex clear", {"hex": HIDDEN}),
    ("settlement pledge", {"settlement": HIDDEN}),
    ("hex show", {"hex": VEILED, "private": True}),
]
ONLY_LOOKING = {"card", "log", "result", "decisions", "inbox", "activities", "advise", "growth", "wiki"}


async def a_table(table):
    await table.found(players=True)
    await table.run("gm annex", hexes=VEILED)
    await table.run("gm hex", hexes="5.4", hostile=True)
    await table.run("gm hex", hexes=HIDDEN, explored=False)
    await table.run("gm group", name="The Guild")


async def plant_secrets(table):
    await table.run("gm hex", hexes=HIDDEN, terrain="mountains", name=f"{MARKER} Peak", add="landmark, river, road")
    await table.run("gm settlement", hex=HIDDEN, name=f"{MARKER}ton", freehold=True)
    await table.run("gm place", settlement=f"{MARKER}ton", structure="trade shop", trade=MARKER)
    await table.run("gm edit feature", hex=HIDDEN, name=f"{MARKER} Well", text=MARKER)
    await table.run("gm hex", hexes="5.4", add="danger level:9")
    await table.run("gm hex", hexes=VEILED, secret="refuge, resource:ore, road")
    await table.run("gm edit feature", hex=VEILED, name=f"{MARKER} Cave", text=MARKER, secret=True, bonus="+2 defense")
    await table.run("gm group", name="The Guild", hex=HIDDEN)
    await table.run("gm note", text=MARKER)
    await table.run("gm note", text=MARKER, hex=VEILED)
    await table.run("gm event", plan="plague")
    file = f"hex,terrain,name,explored,notes\n20.20,swamp,{MARKER} Fen,no,{MARKER}"
    await table.click(await table.run("gm import", file=(f"{MARKER}.csv", file.encode())), "Apply")
    await table.click(await table.run("gm rules", file=("rules.toml", SECRET_RULES.encode())), "Apply")
    await table.run("gm note", text=f"{MARKER} again")
    await table.run("gm undo")
    await table.run("gm redo")


async def contents(message):
    message = getattr(message, "response", message)
    offered = [(item.get("label"), item.get("placeholder"), item.get("options")) for item in components_of(message)]
    return text_of(message), json.dumps(offered), [await file.read() for file in message.attachments]


async def latest(table, result):
    """A picture is edited in after the reply."""
    return next(message for message in table.channel.history(viewer=table.ruler) if message.id == result.response.id)


async def all_that_a_player_sees(table, looks=LOOKS):
    seen, pressed = {}, set()
    for command, options in looks:
        result = await table.attempt(command, table.ruler, **options)
        seen[command, str(options)] = await contents(await latest(table, result))
        for item in components_of(result):
            if "label" in item and item["custom_id"].split("|")[0] in ONLY_LOOKING and item["custom_id"] not in pressed:
                pressed.add(item["custom_id"])
                source = await table.attempt(command, table.ruler, **options)
                opened = await table.ruler.click(source.response, custom_id=item["custom_id"])
                seen[command, item["label"]] = await contents(opened)
    for command in table.bot.tree.walk_commands():
        for option in getattr(command, "parameters", ()):
            for typed in ("", "4.", MARKER[:3]) if option.autocomplete else ():
                where = command.qualified_name, option.display_name, typed
                seen[where] = await table.suggest(*where, table.ruler)
    return seen


async def test_no_secret_reaches_anything_that_a_player_can_get(table):
    await a_table(table)
    await plant_secrets(table)
    await table.run("gm event", name="sacrifices", place=VEILED)
    await table.run("gm event", name="Comet", skill="magic")
    logs = [("log", options) for options in ({}, {"hex": VEILED}, {"hex": HIDDEN}, {"member": table.gm})]
    seen = await all_that_a_player_sees(table, [*LOOKS, *logs, ("steward", {})])
    seen["the channel"] = [await contents(message) for message in table.public_messages()]

    assert MARKER in text_of(await table.run("gm note"))
    assert f"Sacrifices in {VEILED}" in text_of(await table.run("gm table events"))
    for where, found in seen.items():
        assert MARKER not in str(found), where
        assert f"Sacrifices in {VEILED}" not in str(found), where
        assert "plague" not in str(found).lower() or where[0] in ("rules", "odds", "activity", "turn show"), where


async def test_replies_suggestions_exports_and_pictures_are_the_same_with_and_without_the_secrets(tmp_path):
    views = []
    for planted in (False, True):
        async with discord_table(tmp_path / f"{planted}.db") as table:
            await a_table(table)
            if planted:
                await plant_secrets(table)
            seats = (await table.bot.games.tables.find(Caller(table.guild.id, ""))).settings.seats.values()
            seen = {where: str(found) for where, found in (await all_that_a_player_sees(table)).items()}
            for seat in seats:  # they are drawn at random
                seen = {where: found.replace(str(seat), "seat") for where, found in seen.items()}
            views.append(seen)

    assert sum("PNG" in found for found in views[0].values()) >= 8
    assert [where for where in views[0] | views[1] if views[0].get(where) != views[1].get(where)] == []


@pytest.mark.parametrize("name", ["gm-events", "notes", "secret-hex", "map-gm", "secret-rules"])
async def test_a_gms_card_is_refused_to_a_player_who_gets_hold_of_its_button(table, name):
    await a_table(table)
    await plant_secrets(table)
    view = discord.ui.View().add_item(discord.ui.Button(label="Open", custom_id=f"card|{name}|{VEILED}|0"))
    view.stop()
    await table.bot.get_partial_messageable(table.channel.id).send(view=view)

    assert CARDS[name].gm
    assert "Only the GM" in text_of(await table.click(table.public_messages()[-1], "Open", table.ruler))


async def test_the_gm_looks_up_an_event_of_their_own_in_private_until_it_has_happened(table):
    await a_table(table)
    await plant_secrets(table)

    page = await table.run("rules", topic="rising")
    assert page.response.ephemeral
    assert f"For the GM: {MARKER}" in text_of(page)
    assert f"{MARKER} Rising" in str(await table.suggest("rules", "topic", "rising"))

    await table.run("gm event", name=MARKER)
    for member in (table.gm, table.ruler):
        page = await table.run("rules", member, topic="rising")
        assert not page.response.ephemeral
        assert "For the GM: something to settle" in text_of(page)
