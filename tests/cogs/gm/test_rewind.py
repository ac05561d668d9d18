"""A rewind takes back play, and keeps the GM's preparation."""

import pytest

from tests.support.discord_table import is_refusal, labels_of, text_of

APIARY = b'[structures.apiary]\nname = "Apiary"\ncost = { rp = 6 }\nskills = ["agriculture"]\n'


async def apply(table, command, **options):
    await table.click(await table.run(command, **options), "Apply")


async def export_file(table):
    return "kingdom.json", await (await table.run("kingdom export")).response.attachments[0].read()


async def prepare(table):
    await table.run("gm note", text="The baron is lying.")
    await table.run("gm hex", hexes="20.20", terrain="swamp", secret="refuge", explored=False)
    await table.run("gm note", text="Trolls", hex="20.20")
    await table.run("gm settlement", hex="20.20", name="Mirefoot")
    await table.run("gm place", settlement="Mirefoot", structure="inn")
    await table.run("gm edit feature", hex="8.8", name="Old Well", upkeep="+1 rp")
    await apply(table, "gm import", file=("map.csv", b"row,column,terrain\n30,30,hills\n"))
    await apply(table, "gm rules", file=("rules.toml", APIARY))
    await table.run("gm group", name="Eastvale", dc=18)
    await table.run("gm event", plan="Good Weather")
    await table.run("gm set", stat="party-level", value=5)
    await table.run("leader assign", role="ruler", member=table.ruler)


async def test_a_rewind_leaves_the_game_as_if_the_gm_had_only_prepared(table):
    await table.found()
    await prepare(table)
    prepared = await table.export()
    while (await table.saved()).campaign.notes:
        await table.run("gm undo")

    table.dice(d20=15)
    await table.run("claimhex", hex="4.5")
    await table.run("gm place", settlement="Oakhold", structure="shrine")
    await table.next_turn()
    await prepare(table)
    await table.run("gm group", name="Eastvale", war=True)
    await table.run("gm set", stat="unrest", value=3)
    latest = await table.export()

    assert labels_of(await table.run("gm rewind", turn=1)) == []
    assert await table.export() == prepared
    assert not any(secret in text_of(table.public_messages()[-1]) for secret in ("baron", "Mirefoot", "Weather"))
    await table.run("gm undo")
    assert await table.export() == latest


async def test_preparation_outlives_one_rewind_after_another_but_not_an_undo(table):
    await table.found()
    await table.next_turn()
    for text in ("First", "Second", "A slip"):
        await table.run("gm note", text=text)
    await table.run("gm undo")
    await table.next_turn()
    await table.run("gm note", erase="1")
    for turn in (2, 2, 1, 0):
        await table.run("gm set", stat="xp", by=1)
        await table.run("gm rewind", turn=turn)
        assert (await table.saved()).campaign.notes == ["Second"]


async def test_preparation_that_cannot_be_kept_is_listed_first(table):
    await table.found()
    await table.run("gm hex", hexes="4.4", add="farmland")
    await table.next_turn()
    table.dice(d20=19)
    cleared = await table.run("hex clear", hex="4.4", mode="farmland")
    await table.click(cleared, "anyway")
    await table.run("gm hex", hexes="4.4", add="quarry")
    await table.run("gm note", text="Kept")
    before = await table.export()

    asked = await table.run("gm rewind")
    assert "can't be kept:\n• The map changes (turn 2, Oakhold (4.4)): " in text_of(asked)
    assert "already has a major feature" in text_of(asked)
    assert await table.export() == before

    await table.click(asked, "Rewind anyway")
    campaign = (await table.saved()).campaign
    assert ([it.kind for it in campaign.hexes["4.4"].features], campaign.notes) == (["farmland"], ["Kept"])
    assert text_of(await table.run("log")).count("· rewound") == 2


async def test_preparation_that_only_put_play_right_goes_without_a_question(table):
    await table.found()
    await table.run("gm set", stat="rp", value=20)
    table.dice(d20=19)
    await table.run("hex road", hex="4.4")
    await table.run("gm hex", hexes="4.4", remove="road")
    assert text_of(await table.run("gm rewind")) == "✓ Rewind to turn 1"


async def test_what_was_rewound_is_marked_in_the_log_and_the_channel_until_the_rewind_is_undone(table):
    await table.found()
    table.dice(d20=15)
    claim = await table.run("claimhex", hex="4.5")
    await table.run("gm note", text="Kept")
    await table.run("gm rewind")

    log = text_of(await table.run("log"))
    assert log.count("· rewound") == 1
    assert log.index("A note") < log.index("Claim Hex") < log.index("· rewound")
    assert text_of(claim).startswith("Claim Hex: 4.5 (rewound) · Success")
    assert labels_of(claim) == ["Next", "Working"]

    await table.run("gm undo")
    assert "· rewound" not in text_of(await table.run("log"))
    assert text_of(claim).startswith("Claim Hex: 4.5 · Success")


@pytest.mark.parametrize("turns_between", [0, 1])
async def test_a_rewind_to_the_turn_of_an_import_brings_back_what_was_imported_and_says_so(table, turns_between):
    await table.found()
    await table.run("gm set", stat="xp", value=777)
    file = await export_file(table)
    await table.run("gm set", stat="xp", value=5)
    for _ in range(turns_between):
        await table.next_turn()
    await apply(table, "gm import", file=file)

    for _ in range(2):
        await table.run("gm set", stat="xp", by=1)
        await table.run("gm rewind", turn=1)
        assert (await table.kingdom()).xp == 777
        assert "Greenmarch is back at turn 1, as it was imported" in text_of(table.public_messages()[-1])

    assert "The import in turn 1, and all since" in text_of(await table.run("gm rewind", turn=0))


async def test_a_rewind_can_land_inside_a_time_skip(table):
    await table.found(start=False)
    table.dice(d20=12)
    await table.run("gm table skip", turns=3)
    skipped = await table.export()

    for turn in (3, 1):
        await table.run("gm rewind", turn=turn)
        kingdom = await table.kingdom()
        assert (kingdom.turn.number, kingdom.turn.phase, kingdom.turn.attempts) == (turn, "activities", [])
        assert "partly rewound" in text_of(await table.run("log"))
    for _ in range(2):
        await table.run("gm undo")
    assert await table.export() == skipped


async def test_food_can_be_held_back_after_a_rewind_to_its_upkeep(table):
    await table.found()
    await table.run("gm set", stat="food", value=2)
    await table.next_turn()
    await table.run("gm set", stat="xp", by=1)
    await table.run("gm rewind")
    assert not is_refusal(await table.click(table.public_messages()[-1], "Hold Food back"))


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("gm edit settlement", {"settlement": "Alderford", "remove": True}),
        ("gm place", {"settlement": "Alderford", "structure": "inn"}),
        ("gm settlement", {"hex": "4.6", "name": "Bandit Town"}),
    ],
)
async def test_what_was_done_to_a_freehold_is_not_done_again_to_the_kingdoms_own_land(table, command, options):
    await table.found()
    await table.run("gm annex", hexes="4.5, 4.6")
    await table.run("gm settlement", hex="4.5", name="Alderford")
    await table.next_turn()
    opening = await table.export()
    await table.run("gm lose", hexes="4.5, 4.6")
    edit = await table.run(command, **options)
    if "Remove it" in labels_of(edit):
        await table.click(edit, "Remove it")

    asked = await table.run("gm rewind")
    assert "It was meant for a freehold" in text_of(asked)
    await table.click(asked, "Rewind anyway")
    assert await table.export() == opening


async def test_a_group_keeps_its_description_though_the_same_command_began_a_war(table):
    await table.found()
    await table.run("gm group", name="Eastvale")
    await table.next_turn()
    await table.run("gm group", name="Eastvale", war=True, hex="8.8", rename="Eastmark")
    await table.run("gm group", name="Eastmark", dc=25)
    await table.run("gm group", name="Raiders", war=True)
    await table.run("gm rewind")

    groups = (await table.kingdom()).affairs.groups.values()
    assert [(it.name, it.hex, it.negotiation_dc, it.at_war) for it in groups] == [
        ("Eastmark", "8.8", 25, False),
        ("Raiders", "", None, True),
    ]


async def test_an_import_that_changed_nothing_costs_no_preparation(table):
    await table.found()
    await apply(table, "gm import", file=await export_file(table))
    await table.run("gm note", text="Kept")
    await table.run("gm set", stat="xp", by=1)

    assert text_of(await table.run("gm rewind")) == "✓ Rewind to turn 1"
    assert (await table.saved()).campaign.notes == ["Kept"]


async def test_a_map_that_was_exported_and_edited_keeps_its_edits_and_none_of_the_play_that_it_holds(table):
    await table.found()
    table.dice(d20=15)
    await table.run("claimhex", hex="4.5")
    await table.run("hex road", hex="4.5")
    file = await (await table.run("kingdom export", only="map")).response.attachments[0].read()
    edited = file.replace(b"4,5,plains,road,,", b'4,5,plains,"road, river",Ford End,')
    await apply(table, "gm import", file=("map.csv", edited))
    await table.run("gm rewind")

    campaign = (await table.saved()).campaign
    assert list(campaign.kingdom.claimed) == ["4.4"]
    assert ([it.kind for it in campaign.hexes["4.5"].features], campaign.hexes["4.5"].name) == (["river"], "Ford End")
