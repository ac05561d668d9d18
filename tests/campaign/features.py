"""Each newer feature as the commands that use it, for crossing with what every feature must work with."""

from dataclasses import dataclass, field

from rules.book.variants import Variants
from tests.support.discord_table import components_of, is_refusal, text_of

SECRET = "Xyzzy"  # only ever given to the bot as a secret


@dataclass
class Step:
    """A command. A hex is given as its row and column, so that it can be named on any grid."""

    command: str
    options: dict = field(default_factory=dict)
    by_player: bool = False
    press: str = ""  # a button of the reply that completes it
    form: dict = field(default_factory=dict)  # what is typed into the form that the button opens

    async def take(self, table):
        grid, by = (await table.saved()).campaign.grid, table.ruler if self.by_player else table.gm
        options = {key: grid.name(*it) if isinstance(it, tuple) else it for key, it in self.options.items()}
        result = await table.run(self.command, by, **options)
        if self.press:
            result = await table.click(result, self.press, by)
        if self.form:
            result = await by.submit_modal(result, self.form)
        return await confirmed(table, result, by)


async def confirmed(table, result, by=None):
    """Says yes to whatever the reply asks."""
    while result.response and (yes := [it["label"] for it in components_of(result) if _says_yes(it)]):
        result = await table.click(result, yes[0], by)
    assert not is_refusal(result), text_of(result)
    return result


def _says_yes(item):
    return item["custom_id"].startswith("confirm|") or item.get("label") == "Apply"


def gm(command, /, press="", form=None, **options):
    return Step(command, options, press=press, form=form or {})


def player(command, /, press="", **options):
    return Step(command, options, by_player=True, press=press)


HOME, EAST, FAR, FOG = (4, 4), (4, 5), (4, 6), (0, 0)
FOOT = gm("gm army", name="Foot")
RAIDERS = gm("gm army", name="Raiders", enemy=True, hex=HOME)
LURKERS = gm("gm army", name=SECRET, enemy=True, hex=FOG)
BATTLE = (FOOT, RAIDERS, LURKERS, player("army command", army="Foot"), gm("gm battle", hex=HOME))
OUTCOMES = dict.fromkeys(("critical_success", "success"), "+1 ore") | {"failure": "+1d4 unrest"}

# A rewind keeps these.
PREPARATION = {
    "calendar": [gm("gm table calendar", start="Sun 1204", months="Thaw, Sun")],
    "deadline": [gm("gm table deadline", what="The bridge by turn 2")],
    "story event": [
        gm("gm table story", name="Wolves", skill="defense", turn="1", every=1, place=HOME),
        gm("gm table story", name="Wolves", press="Write", form=OUTCOMES),
        gm("gm table story", name=SECRET, skill="magic", turn="40", place=FOG),
    ],
    "story track": [gm("gm table story", name="The cult", event="Cult Activity", dc=2)],
    "pace": [gm("gm set", stat="party-level", value=4), gm("gm rules", setting="pace", value="party")],
    "variants": [gm("gm rules", setting=it, value="on") for it in ("divisions", "docks_feed", "warfare_exercises")],
    "neighbour": [gm("gm group", name="Northmark", hexes=EAST, war=True), gm("gm group", name="Northmark", hexes=FOG)],
    "hidden enemy": [LURKERS, RAIDERS, gm("gm battle", hex=HOME, do="prepare", field="rain")],
}
# A rewind takes these back, but for the preparation among them.
PLAY = {
    "reward": [gm("gm reward", what="+30 xp, +1d4 ore, +1 any commodity", why="The bridge stands")],
    "deadline met": [*PREPARATION["deadline"], gm("gm table deadline", what="bridge", met=True)],
    "invented event": [gm("gm event", name="Wolves", skill="defense", continuous=True)],
    "priority": [player("kingdom priority", aim="calm")],
    "annexation": [
        gm("gm settlement", hex=EAST, name="Eastwatch", freehold=True),
        gm("gm group", name="Eastmark", hexes=EAST),
        gm("gm annex", hexes="Eastmark"),
    ],
    "lost land": [
        gm("gm annex", hexes=EAST),
        gm("gm annex", hexes=FAR),
        gm("gm group", name="Northmark"),
        gm("gm lose", hexes=EAST, to="Northmark"),
    ],
    "recruit": [player("army recruit", type="infantry", name="Foot"), player("army command", army="Foot")],
    "deploy": [FOOT, LURKERS, player("army deploy", army="Foot", hex=FAR, press="Roll")],
    "garrison": [FOOT, player("army garrison", army="Foot")],
    "outfit": [
        FOOT,
        gm("gm army", name="Horse"),
        gm("gm reward", what="+20 rp"),
        player("army outfit", army="Foot", gear="additional weapon"),
        player("army transfer", army="Foot", gear="additional weapon", to="Horse"),
    ],
    "train": [FOOT, player("army train", army="Foot", tactic="hold the line")],
    "recover": [gm("gm army", name="Foot", hp=2), player("army recover", army="Foot")],
    "disband": [FOOT, gm("gm army", name="Horse"), player("army disband", army="Foot")],
    "battle queued": [FOOT, RAIDERS, LURKERS, player("army attack", army="Foot", press="Go ahead")],
    "battle open": [*BATTLE, player("battle act", action="guard")],
    "battle fought": [*BATTLE, gm("battle auto", side="both")],
}
FEATURES = PREPARATION | PLAY
SWITCHES = Variants.__struct_fields__


async def found_on(table, grid, preset):
    """Greenmarch, with two players and turn 1 open, on plains that have one hex under the fog."""
    if grid != (await table.saved()).campaign.grid:
        await table.run("gm table grid", tops=grid.tops, shifted=grid.shifted, numbering=grid.numbering)
    if preset != "house":
        await confirmed(table, await table.run("gm rules", preset=preset))
    await table.run("gm hex", hexes=f"{grid.name(2, 2)}..{grid.name(6, 7)}", terrain="plains")
    await table.run("gm hex", hexes=grid.name(*FOG), terrain="hills", explored=False)
    await table.run("kingdom found", name="Greenmarch", hex=grid.name(*HOME), capital="Oakhold", quick=True)
    await seat_players(table)
    table.dice(d20=18, d4=3)
    await table.run("turn start")


async def seat_players(table):
    for role, member in (("ruler", table.ruler), ("warden", table.warden)):
        await table.run("leader assign", role=role, member=member)
