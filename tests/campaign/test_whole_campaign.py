"""One campaign, from the bot's joining to level 20, through the commands and buttons of a GM and four players.

The dice are seeded, but each chapter asserts only what any sound play would give, whatever the steward prefers.
"""

from contextlib import contextmanager

from rules.derived.secondary_territory import secondary_territory
from rules.files.campaign_validation import mistakes_in
from rules.model.turn import Phase
from tests.support.calendar import FRIDAY, HOUR, WEEK, pinged, saying, schedule, wait_until
from tests.support.discord_table import components_of, is_refusal, labels_of, text_of
from tests.support.guided_start import NAMES, Gm, join
from tests.support.kingdoms import seeded_dice
from tests.support.painted_maps import paint_map

ROLES = ("Ruler", "Warden", "General", "Treasurer")
CAPITAL, EASTWATCH = "4.4", "4.9"


class Story:
    """The table, with its members by their roles."""

    def __init__(self, table):
        self.table, self.gm, self.run = table, Gm(table), table.run
        table.env.settle_timeout = 120  # reading a picture takes seconds, and so does a long skip
        table.roll = seeded_dice(20)
        self.seat_players()

    def seat_players(self):
        self.players = [self.table.guild.add_member(self.table.env.create_user(f"{it}'s player")) for it in ROLES]
        self.ruler, self.warden, self.general, self.treasurer = self.players

    @contextmanager
    def lucky(self, d20=19):
        """For a roll on which the next chapter hangs."""
        seeded = self.table.roll
        self.table.roll = lambda faces: d20 if faces == 20 else seeded(faces)
        yield
        self.table.roll = seeded

    async def press(self, message, label, by=None):
        result = await self.table.click(message, label, by)
        assert not is_refusal(result), text_of(result)
        return result

    async def on_the_board(self, label, by=None):
        return await self.press(await self.table.board(), label, by)

    async def insist(self, command, by=None, /, **options):
        """Runs a command, and says yes if it asks first."""
        result = await self.run(command, by, **options)
        asked = [it for it in components_of(result) if it["custom_id"].startswith("confirm|")]
        return await self.press(result, asked[0]["label"], by) if asked else result

    async def skip_to(self, turn):
        """Skips on whenever the steward hands the kingdom back."""
        while (left := turn - (await self.realm()).turn) > 0:
            await self.run("gm table skip", turns=left)

    async def realm(self):
        return (await self.table.saved()).for_gm

    async def board(self):
        return text_of(await self.table.board())

    async def battlefield(self):
        message_id = (await self.table.saved()).settings.battlefield.message_id
        return next(it for it in self.table.public_messages() if it.id == message_id)

    async def all_that_a_player_sees(self):
        looks = [text_of(await self.run(it, self.ruler)) for it in ("forecast", "log", "map", "help")]
        return "\n".join(
            [*map(text_of, self.table.public_messages()), *looks, str(await self.table.export(self.ruler))]
        )


async def test_a_campaign_from_a_picture_of_a_map_to_level_20(table):
    story = Story(table)
    for chapter in (
        the_gm_brings_a_map,
        the_table_founds_its_kingdom,
        the_gm_prepares_a_story,
        a_turn_is_played_by_post,
        a_player_leaves,
        time_passes_until_the_deadline,
        the_story_event_comes,
        a_neighbour_is_annexed,
        the_kingdom_arms,
        eastwatch_is_besieged,
        a_lost_hex_splits_the_realm,
        the_gm_rewinds,
        the_table_moves_to_another_server,
        the_kingdom_reaches_level_20,
    ):
        await chapter(story, table)
        assert not mistakes_in((await story.realm()).campaign), chapter.__name__


async def the_gm_brings_a_map(story, table):
    await join(table)
    await story.gm.press("Set up")
    await story.gm.fill("A picture", file=("map.png", paint_map(hex_size=60).file()))
    await story.gm.press("Apply")
    await story.gm.fill("Choose", preset=["house"], pace=["party"], hex=CAPITAL)
    await story.gm.press("Accept")

    realm = await story.realm()
    assert set(realm.hexes) == {CAPITAL, *realm.grid.neighbours(CAPITAL)}
    assert saying("The party explores", table.public_messages())[0].attachments
    await story.run("gm hex", hexes="3.3..5.10", terrain="plains")


async def the_table_founds_its_kingdom(story, table):
    await story.gm.fill("Let the table vote", **NAMES)
    for player, charter in zip(story.players, ("Grant", "Conquest", "Grant", "Grant"), strict=True):
        await table.pick(await table.board(), charter, by=player)
    while "GM: found the kingdom" not in (labels := labels_of(await table.board())):
        for role, player in zip(ROLES, story.players, strict=True) if "Warden" in labels else ():
            await story.on_the_board(role, player)
        await story.on_the_board("GM: confirm")
    await story.gm.press("GM: found the kingdom")

    kingdom = await table.kingdom()
    assert (kingdom.charter, kingdom.capital, len(kingdom.leaders)) == ("grant", CAPITAL, 8)
    assert {role.label for role, leader in kingdom.leaders.items() if leader.player} == set(ROLES)


async def the_gm_prepares_a_story(story, table):
    await story.run("gm set", stat="party-level", value=5)
    await story.run("gm table calendar", start="Thaw 1204", months="Thaw, Sun, Harvest, Frost")
    await story.run("gm table deadline", what="The bridge by turn 5")
    form = await story.press(await story.run("gm table story", name="Wolves", skill="defense", turn="7"), "Write")
    won = '+2 food "The pack is driven off."'
    await table.gm.submit_modal(form, {"text": "They howl.", "critical_success": won, "success": won})
    await schedule(table, "auto")

    assert "The bridge, by turn 5 (Thaw 1205)" in await story.board()
    assert "Wolves" not in await story.all_that_a_player_sees()


async def a_turn_is_played_by_post(story, table):
    _, board = await wait_until(table, FRIDAY + HOUR)
    assert "Turn 1 · Thaw 1204" in text_of(board)
    assert pinged(board) == {player.id for player in story.players}

    await story.run("propose", story.ruler, name="claim hex", hex="4.5")
    await story.on_the_board("Back", story.warden)
    await story.on_the_board("Object", story.general)
    with story.lucky(16):
        await story.press(await story.on_the_board("Roll it", story.warden), "Roll anyway", story.warden)
    await story.run("propose", story.general, name="celebrate holiday")
    await story.run("steward", story.warden)
    await story.press(await story.on_the_board("Next", story.ruler), "Done", story.ruler)

    nudge, ending, *_ = await wait_until(table, FRIDAY + WEEK + HOUR)
    assert pinged(nudge) >= {story.general.id, story.treasurer.id}
    assert "never rolled: Celebrate Holiday" in text_of(ending)
    kingdom = await table.kingdom()
    assert (kingdom.turn.number, kingdom.level, "4.5" in kingdom.claimed) == (2, 2, True)


async def a_player_leaves(story, table):
    table.guild.remove_member(story.treasurer)
    for player in story.players[:3]:
        handed_over = await story.run("steward", player)
    assert "are left for" not in text_of(handed_over)
    assert "(Treasurer) has left the server" in await story.board()

    posted = await wait_until(table, FRIDAY + 2 * WEEK + HOUR)
    assert not [message for message in posted if f"<@{story.treasurer.id}>" in message.content]
    story.treasurer = table.stranger
    await story.run("leader assign", role="treasurer", member=story.treasurer)
    assert "Turn 3" in await story.board()
    assert "has left" not in await story.board()


async def time_passes_until_the_deadline(story, table):
    await story.run("gm schedule", when="off")
    while (await story.realm()).turn < 5:
        skipped = await story.run("gm table skip", turns=12)
    assert "the deadline for" in text_of(skipped)
    assert ((await story.realm()).turn, (await table.kingdom()).level) == (5, 5)

    await story.run("gm table deadline", what="bridge", met=True)
    before = await table.kingdom()
    await story.run("gm reward", what="+30 xp, +10 rp", why="The bridge stands")
    after = await table.kingdom()
    assert (after.xp - before.xp, after.rp - before.rp) == (30, 10)
    assert "The bridge" not in await story.board()
    assert "Wolves" not in await story.all_that_a_player_sees()


async def the_story_event_comes(story, table):
    while not saying("They howl.", table.public_messages()):
        await story.run("gm table skip", turns=12)
    kingdom = await table.kingdom()
    assert (kingdom.turn.number, kingdom.turn.phase, kingdom.level) == (7, Phase.EVENTS, 5)

    with story.lucky(20):
        await story.on_the_board("Resolve", story.warden)
        if (await table.kingdom()).turn.phase is Phase.EVENTS:  # a random event came beside it
            await story.insist("turn end")
    assert saying("The pack is driven off.", table.public_messages())
    await story.on_the_board("Start turn 8")


async def a_neighbour_is_annexed(story, table):
    if unclaimed := [it for it in ("4.6", "4.7") if not (await story.realm()).holds(it)]:
        await story.run("gm annex", hexes=", ".join(unclaimed))
    await story.run("gm settlement", hex=EASTWATCH, name="Eastwatch", freehold=True)
    await story.run("gm place", settlement="Eastwatch", structure="wooden wall", lot="north")
    await story.run("gm group", name="Eastmark", hexes="4.8..4.10")
    assert "Eastmark holds 4.8" in await table.refusal("claimhex", story.warden, hex="4.8")

    size = len((await table.kingdom()).claimed)
    await story.run("gm annex", hexes="Eastmark")
    realm = await story.realm()
    assert len(realm.kingdom.claimed) == size + 3
    assert "Eastwatch" in [it.name for it in realm.own_settlements()]
    assert not secondary_territory(realm)
    assert "Eastmark is annexed" in text_of(await story.run("kingdom chronicle"))


async def the_kingdom_arms(story, table):
    await story.run("gm group", name="Northmark", hexes="0.8..2.11", war=True)
    assert "explored:False" in await table.refusal("gm army", name="Raiders", hex="1.9", enemy=True)
    await story.run("gm hex", hexes="1.9", terrain="hills", explored=False)
    for name, kind in (("Raiders", "infantry"), ("Rams", "siege")):
        await story.run("gm army", name=name, type=kind, level=5, hex="1.9", enemy=True, group="Northmark")
    await story.run("gm army", name="Old Guard", hex="4.8")
    with story.lucky(20):
        await story.run("army recruit", story.general, type="infantry", name="First Foot", settlement="Eastwatch")
        await story.press(
            await story.run("army deploy", story.warden, army="Old Guard", hex=EASTWATCH), "Roll", story.warden
        )
        await story.run("army garrison", story.general, army="First Foot")
    await story.run("army command", story.general, army="First Foot")

    armies = (await table.export(story.ruler))["summary"]["armies"]
    assert {name: army["hex"] for name, army in armies.items()} == {"Old Guard": EASTWATCH, "First Foot": EASTWATCH}
    assert "fortified" in armies["First Foot"]["conditions"]
    assert "Raiders" not in await story.all_that_a_player_sees()
    await story.insist("turn end")
    await story.insist("turn start")


async def eastwatch_is_besieged(story, table):
    for name in ("Raiders", "Rams"):
        await story.run("gm army", name=name, hex=EASTWATCH)
    assert "%" in text_of(await story.run("gm battle", hex=EASTWATCH, do="odds"))
    await story.run("gm battle", hex=EASTWATCH)
    assert "battle" in (await table.refusal("gm table skip", turns=1)).lower()

    await table.restart()
    for _ in range(3):
        field = await story.battlefield()
        await story.press(field, labels_of(field)[0], story.general)
    await story.insist("battle auto", story.general)
    realm = await story.realm()
    if realm.campaign.battle:  # a draw has no check
        await story.on_the_board("Roll", story.ruler)

    campaign = (await story.realm()).campaign
    assert (campaign.battle, campaign.last_battle.hex) == (None, EASTWATCH)
    assert EASTWATCH in campaign.kingdom.claimed
    assert not components_of(await story.battlefield())


async def a_lost_hex_splits_the_realm(story, table):
    front = [it for it in (await table.kingdom()).claimed if it.endswith(".8")]
    await story.insist("gm lose", hexes=", ".join(front), to="Northmark")

    assert EASTWATCH in secondary_territory(await story.realm())
    assert "cut off from the capital" in await story.board()
    assert "secondary territory" in text_of(await story.run("forecast", story.ruler))
    assert "Northmark holds 4.8" in await table.refusal("claimhex", story.warden, hex="4.8")
    await story.run("gm note", text="The raiders' captain lives.")


async def the_gm_rewinds(story, table):
    split = (await story.realm()).campaign
    await story.insist("gm rewind", turn=9)

    realm = await story.realm()
    assert (realm.turn, realm.campaign.last_battle, realm.holds("4.8")) == (9, None, True)
    assert not secondary_territory(realm)
    assert realm.campaign.notes == split.notes
    assert {army.hp for army in realm.campaign.forces.armies.values()} >= {4}

    await story.run("gm undo")
    assert (await story.realm()).campaign == split


async def the_table_moves_to_another_server(story, table):
    summary = await table.summary()
    files = [(it.filename, await it.read()) for it in (await story.run("kingdom export")).response.attachments]
    table.seat(table.env)
    story.seat_players()
    for file in files:
        await story.press(await story.run("gm import", file=file), "Apply")
    for role, player in zip(ROLES, story.players, strict=True):
        await story.run("leader assign", role=role.lower(), member=player)

    assert await table.summary() == summary
    assert (await story.run("map", story.ruler)).response.attachments
    assert "Captain" not in (await story.all_that_a_player_sees()).title()


async def the_kingdom_reaches_level_20(story, table):
    await story.run("gm annex", hexes="4.8")
    await story.run("gm group", name="Northmark", war=False)
    for name in ("Raiders", "Rams"):
        if name in (await table.summary())["armies"]:
            await story.insist("gm army", name=name, remove=True)
    await story.run("gm set", stat="party-level", value=20)
    await story.skip_to(25)

    kingdom = await table.kingdom()
    assert (kingdom.level, kingdom.destroyed) == (20, False)
    assert "Turn 25 · Thaw 1210" in await story.board()
    assert "of 1000" not in text_of(await story.run("kingdom show"))
    assert "level 20" in text_of(await story.run("kingdom chronicle", story.ruler))
