import pytest

from rules.model.hex_grid import HexGrid
from tests.support.discord_table import text_of


async def test_the_gm_changes_one_part_of_the_grid_at_a_time_and_can_undo_it(table):
    await table.run("gm hex", hexes="1.1..2.2", terrain="plains")
    await table.run("gm table grid", numbering="0101")
    asked = await table.run("gm table grid", tops="flat")
    assert (await table.saved()).campaign.grid == HexGrid(numbering="0101")

    await table.click(asked.response.message, "Change the layout")
    assert "flat-top hexes with the odd columns shifted down" in text_of(await table.run("gm table grid"))
    await table.run("gm undo")
    await table.run("gm undo")
    assert list((await table.saved()).campaign.hexes) == ["1.1", "1.2", "2.1", "2.2"]


@pytest.fixture
async def lettered(table):
    await table.run("gm table grid", numbering="A19")
    await table.run("gm hex", hexes="c3..e5", terrain="plains")
    await table.run("kingdom found", name="Greenmarch", hex="d4", capital="Oakhold", quick=True)
    return table


async def test_lettered_hexes_are_suggested_from_lower_case(lettered):
    assert [it["value"] for it in await lettered.suggest("gm annex", "hexes", "c3 e4")] == ["c3, E4"]
    assert {"E3", "E4", "E5"} <= {it["value"] for it in await lettered.suggest("gm annex", "hexes", "e")}


async def test_a_suggested_lot_is_not_taken_for_the_hex_of_that_number(lettered):
    await lettered.run("turn start")
    await lettered.run("gm set", stat="rp", value=20)
    await lettered.run("gm set", stat="lumber", value=2)
    order = {"settlement": "d4", "structure": "houses"}
    lot, *_ = await lettered.suggest("settlement build", "lot", "d4", **order)
    assert lot["name"].startswith("D4 · ")

    lettered.dice(d20=19)
    await lettered.run("settlement build", lot=lot["name"], **order)
    assert [it.lots for it in (await lettered.saved()).campaign.settlements["D4"].buildings] == [("D4",)]
