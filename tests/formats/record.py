"""`python -m tests.formats.record`: plays a campaign, and keeps its database and export in the present format.

Once a format is released its files are never made again. Every later release must open them as they are.
"""

import asyncio
import lzma
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from bot import previews, undo_redo
from bot.table import Away, Caller
from rules.files.campaign_export import export
from rules.gm.checks import CallForCheck
from rules.gm.notes import KeepNote
from rules.gm.stats import SetStat
from rules.gm.unique_features import InventFeature
from rules.model.campaign import FORMAT
from tests.soak.wars import War
from tests.support.discord_table import discord_table
from tests.support.kingdoms import seeded_dice

HERE = Path(__file__).parent
SEED, MOVES = 8, 250


async def play(path):
    """Random play, edits and war on a large kingdom, and then something in each of the database's other tables."""
    async with discord_table(path) as table:
        games, table.roll = table.bot.games, seeded_dice(SEED)
        await War(games, SEED, table.guild.id).run(MOVES)
        gm = Caller(table.guild.id, "The GM")
        capital = (await table.kingdom()).capital
        await prepare_a_story(table, capital)
        for action in (
            InventFeature(capital, "The Old Well", "It never runs dry.", upkeep="+1 food", bonus="+1 folklore"),
            KeepNote("The baron is lying."),
            CallForCheck("trade, politics", why="A merchant's offer"),
            SetStat("rp", by=7),
        ):
            await games.play(gm, action)
        await undo_redo.undo(games, gm)
        await previews.prepare(games, gm, SetStat("xp", by=5))
        await table.run("gm setup", channel=table.channel)
        await table.run("gm schedule", when="Friday 19:00", timezone="Europe/Berlin")
        await table.run("turn show")
        await games.configure(gm, lambda it: replace(it.settings, muted=frozenset([1]), away={2: Away(2**31, 3)}))
        # A snapshot is a whole document, and a few show as much as two hundred.
        await games.database.execute("UPDATE log SET snapshot = NULL WHERE id < (SELECT max(id) - 10 FROM log)")
        return export((await table.saved()).for_gm)


async def prepare_a_story(table, capital):
    """With a battle that is left in mid-fight."""
    await table.run("gm table calendar", start="Thaw 1204", months="Thaw, Sun, Frost")
    await table.run("gm table deadline", what="The bridge in 30 turns")
    form = await table.click(await table.run("gm table story", name="Wolves", skill="defense", dc=18), "Write")
    await table.gm.submit_modal(form, {"text": "They howl.", "success": "+2 food, +1 trade for 3 turns"})
    await table.run("gm army", name="Old Guard", hex=capital, condition="fortified")
    await table.run("gm army", name="Besiegers", hex=capital, enemy=True, type="siege")
    if not (await table.saved()).campaign.battle:
        await table.run("gm battle", hex=capital, field="rain", command=True)


def record():
    with TemporaryDirectory() as folder:
        played, packed = Path(folder, "played.db"), Path(folder, "packed.db")
        (HERE / f"format-{FORMAT}.json.xz").write_bytes(lzma.compress(asyncio.run(play(played))))
        with closing(sqlite3.connect(played)) as connection:
            connection.execute("VACUUM INTO ?", [str(packed)])
        (HERE / f"format-{FORMAT}.db.xz").write_bytes(lzma.compress(packed.read_bytes()))


if __name__ == "__main__":
    record()
