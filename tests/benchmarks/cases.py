"""What is timed. A case makes any number of moves from the kingdom as it was built, and its last one counts."""

from functools import cache

from msgspec.structs import replace

from bot.schedule.recurrence import Halt
from bot.table import Caller
from cogs.kit.components import button
from cogs.kit.replies import Message, post
from cogs.kit.routes import ticket_for
from rules.book import rulebook
from rules.derived.feat_benefits import picks_of
from rules.derived.frontier import frontier
from rules.files.campaign_export import export
from rules.files.map_export import map_csv
from rules.model.armies import Forces
from rules.model.campaign import HouseRules, new_campaign
from tests.support.discord_table import components_of
from tests.support.painted_maps import paint_map

CASES = {}
BULK = set()  # advice, imports and exports, which work on a whole campaign off the event loop and have no ratio to meet


def case(name, *, bulk=False):
    def register(moves):
        CASES[name] = moves
        BULK.update([name] * bulk)
        return moves

    return register


def command(name, options=lambda at: {}, *, variant="", first=(), bulk=False):
    """The GM gives a `/gm` command and the Ruler any other, after the cases named in `first`."""

    @case(f"/{name} {variant}".strip(), bulk=bulk)
    async def moves(at):
        for earlier in first:
            await CASES[earlier](at)
        by_gm = name.startswith(("gm", "leader assign", "leader invest", "turn start", "turn end", "kingdom found"))
        return await at.run(name, None if by_gm else at.table.ruler, **options(at))


def button_on(earlier, route, *, label="", name="", gm=False, bulk=False):
    """Presses a component of the reply that an earlier case ends with."""

    @case(name or f"[{route}] {label}".strip(), bulk=bulk)
    async def moves(at):
        return await at.press(await CASES[earlier](at), route, None if gm else at.table.ruler, label=label)


def given(**options):
    return lambda at: options


def aimed(activity, **names):
    """The options that a legal order gives, each under the name that the command has for it."""
    return lambda at: {option: getattr(at.order(activity), blank) for option, blank in names.items()}


def in_capital(**options):
    return lambda at: {"settlement": at.capital, **options}


def at_capital(option="hex", **options):
    return lambda at: {option: at.capital, **options}


def on_border(option="hex", **options):
    return lambda at: {option: at.order("claim-hex").hex, **options}


# Activities
command("claimhex", aimed("claim-hex", hex="hex"))
for key in rulebook(HouseRules()).activities:
    command("activity", lambda at, key=key: at.options(key), variant=key)
command("hex abandon", aimed("abandon-hex", hexes="hex"))
command("hex clear", aimed("clear-hex", hex="hex"))
command("hex road", aimed("build-roads", hex="hex"))
command("hex farm", aimed("establish-farmland", hex="hex"))
command("hex worksite", aimed("establish-work-site", hex="hex", kind="choice"))
command("hex fortify", aimed("fortify-hex", hex="hex"))
command("hex irrigate", aimed("irrigation", hex="hex"))
command("settlement found", aimed("establish-settlement", hex="hex", name="name"))
command("settlement build", aimed("build-structure", settlement="settlement", structure="choice"))
command("settlement demolish", aimed("demolish", settlement="settlement", lot="lot"))
command("settlement pledge", given(settlement="Farwater"))
command("leader appoint", given(role="general", name="Berrin"))
command("leader downtime", given(role="ruler"))
command("check", given(skill="trade"))

# The turn
command("turn show")
command("turn done")
command("turn end")
button_on("/turn end", "confirm", gm=True, name="[confirm] the turn's end, with an event")
button_on("/turn end", "cancel", gm=True)
button_on("/hex abandon", "confirm", name="[confirm] Abandon Hex")
button_on("/settlement demolish", "confirm", name="[confirm] Demolish")
button_on("/settlement pledge", "confirm", name="[confirm] Pledge of Fealty")
button_on("/turn show", "done")
button_on("/turn show", "end", gm=True)


@case("[confirm] the turn's end")
async def _end_quietly(at):
    kingdom = at.game.kingdom
    await at.reset(replace(at.game.campaign, kingdom=replace(kingdom, events=replace(kingdom.events, running=[]))))
    at.table.dice(d20=1)
    return await at.press(await at.run("turn end"), "confirm")


command("turn start", first=["[confirm] the turn's end"])
command("turn show", variant="between turns", first=["[confirm] the turn's end"])
button_on("/turn show between turns", "start", gm=True)

# Cards
for name in ("forecast", "help", "rules", "kingdom show", "leader show", "gm table events"):
    command(name)
for layer in ("kingdom", "influence", "risk"):
    command("map", given(layer=layer), variant=layer)
command("rules", given(topic="Claim Hex"), variant="topic")
command("hex show", at_capital())
command("settlement show", in_capital())
command("settlement show", variant="all")
command("log", first=["/claimhex"] + ["/check"] * 7)
command("kingdom export", bulk=True)
command("kingdom export", given(only="map"), variant="map", bulk=True)
for label in ("Figures", "Skills", "Effects", "Leaders"):
    button_on("/kingdom show", "card", label=label)
button_on("/log", "log")
button_on("/log", "log-entry")
button_on("/claimhex", "working")


@case("[result]")
async def details_of_an_undo(at):
    await CASES["/gm undo"](at)
    await at.press(at.table.public_messages()[-1], "result", at.table.ruler)


command("kingdom chronicle")
button_on("/kingdom chronicle", "growth", bulk=True)
button_on("/kingdom chronicle", "wiki", bulk=True)

# Advice
command("odds", given(activity="claim-hex"))
command("odds", given(activity="build-structure"), variant="build")
command("advise", bulk=True)
button_on("/advise", "advise", bulk=True)
command("kingdom priority", given(aim="towns"))
command("steward", bulk=True)
button_on("/advise", "steward", bulk=True)
command("gm table skip", given(turns=1), bulk=True)

# The panel
button_on("/turn show", "next", bulk=True)
button_on("[next]", "panel", bulk=True)
button_on("[next]", "roll", name="[roll] from the panel")
button_on("[next]", "done", name="[done] from the panel")

# Proposals
command("propose", lambda at: at.options("claim-hex"))
command("propose", lambda at: at.options("celebrate-holiday"), variant="a second", first=["/propose"])
command("turn show", variant="with a proposal", first=["/propose"])
button_on("/turn show with a proposal", "stance", label="Object")
button_on("/turn show with a proposal", "roll-proposal")
button_on("/turn show with a proposal", "withdraw")
command("turn show", variant="with proposals", first=["/propose a second"])
button_on("/turn show with proposals", "proposal")
button_on("[proposal]", "roll-proposal", name="[roll-proposal] from its card")

# Menus
for label in ("Commerce", "Leadership", "Region", "Civic", "All"):
    button_on("/turn show", "activities", label=label)
button_on("/turn show", "fill")
button_on("[activities] Leadership", "activity")
command("activity", given(name="build-structure"), variant="menu")
button_on("/activity menu", "fill", name="[fill] structures")
button_on("[fill] structures", "fill", name="[fill] lots")
button_on("/odds", "roll", name="[roll] from the odds")
button_on("/turn show", "map")


@case("[grid]")
async def _grid(at):
    return await at.press(await _posted(at, "grid", at.capital), "grid", at.table.ruler)


@case("[roll]")
async def _roll(at):
    return await at.press(
        await _posted(at, "roll", await _ticket(at), "claim-hex;h" + at.order("claim-hex").hex), "roll", at.table.ruler
    )


@case("[order]")
async def _order(at):
    return await at.press(await _posted(at, "order", await _ticket(at), "quell-unrest"), "order", at.table.ruler)


@case("[ask-name]")
async def _ask_name(at):
    menu = await at.run(
        "activity", at.table.ruler, name="establish-settlement", hex=at.order("establish-settlement").hex
    )
    return await at.press(menu, "ask-name", at.table.ruler)


@case("[named]")
async def _name(at):
    await at.submit(await _ask_name(at), at.table.ruler, name="Millbrook")


async def _ticket(at):
    return ticket_for(await at.table.saved())


async def _posted(at, route, *arguments):
    """A button that would otherwise take days, or many moves, to appear."""
    await post(at.table.bot, at.table.channel.id, Message(content=route, rows=[[button("Go", route, *arguments)]]))
    return at.posted(route)


# Results and decisions
@case("[amend]")
async def _reroll(at):
    await at.run("gm set", stat="fame", value=1)
    at.table.dice(d20=[2, 19])
    await at.press(await CASES["/claimhex"](at), "amend", at.table.ruler)


@case("[enter-die]")
async def _enter_die(at):
    await CASES["/gm table dice"](at)
    await at.press(await CASES["/claimhex"](at), "enter-die", at.table.ruler, values=["19"])


command("gm check", given(skills="trade, politics", why="A merchant's offer"))
command("gm inbox", first=["/gm check"])
button_on("/gm inbox", "answer", gm=True)
command("gm check", given(skills="trade, arts"), variant="a third", first=["/gm check"] * 2)
command("turn show", variant="with decisions", first=["/gm check a third"])
button_on("/turn show with decisions", "decisions")
command("gm inbox", variant="of two pages", first=["/gm check"] * 4)
button_on("/gm inbox of two pages", "inbox", gm=True)


@case("[answer] a choice of this turn")
async def _choose_a_ruin(at):
    hex_id = at.order("claim-hex").hex
    await at.run("gm hex", hexes=hex_id, add="refuge")
    for ruin in ("crime", "decay"):
        await at.run("gm set", stat=ruin, value=2)
    await at.press(await at.run("claimhex", at.table.ruler, hex=hex_id), "answer", at.table.ruler)


command("gm table voting")


@case("[answer] a vote")
async def _vote_on_a_level(at):
    await CASES["/gm table voting"](at)
    if picks_of(at.realm, "civil-service"):
        await at.run("gm edit feat", name="Civil Service", remove=True)
    await at.run("gm edit feat", name="Civil Service")
    await at.press(at.posted("answer"), "answer", at.table.ruler)


@case("[follow]")
async def _follow_up(at):
    await at.press(await CASES["/gm lose"](at), "follow")


# The GM
command("gm set", given(stat="unrest", by=1))
command("gm hex", on_border("hexes", add="road"))
command("gm annex", on_border("hexes"))
command("gm lose", aimed("abandon-hex", hexes="hex"))
command("gm modifier", given(value=1, to="politics"))
command("gm note", given(text="The baron is lying."))
command("gm group", given(name="The River League"))
command("gm event")
command("gm reward", given(what="+30 xp, +10 rp, -1d4 unrest", why="The bandits are routed"))
command("gm table calendar", given(start="March 1204"))
command("gm table deadline", given(what="The bridge", turn="in 3 turns"))
command("gm table story", given(name="A comet", skill="folklore", turn="in 3 turns"))
button_on("/gm table story", "story-form", gm=True)
command("gm settlement", lambda at: {"hex": frontier(at.realm)[-1], "name": "Highmoor"})
command("gm place", in_capital(structure="shrine", force=True))
command("gm undo", first=["/claimhex"])
command("gm redo", first=["/gm undo"])
command("gm rewind", first=["/turn start", "/gm set"])
command("gm setup")
command("gm rules")
command("gm rules", given(preset="published"), variant="preset", bulk=True)
command("gm rules", given(setting="own_bonuses", value="on"), variant="setting", bulk=True)
button_on("/gm rules", "themes", gm=True)
button_on("[themes]", "setting", gm=True)
button_on("[setting]", "theme", gm=True)


@case("[setting-value]", bulk=True)
async def _pick_a_pace(at):
    return await at.press(await CASES["[setting]"](at), "setting-value", values=['"brisk"'])


@case("[setting-form]")
async def _open_a_value_form(at):
    page = await at.press(await CASES["[themes]"](at), "setting", values=["settings.rp_xp_cap"])
    return await at.press(page, "setting-form")


@case("[setting-typed]", bulk=True)
async def _type_a_value(at):
    return await at.submit(await CASES["[setting-form]"](at), value="75")


@case("/leader bonus")
async def _enter_a_bonus(at):
    await at.press(await CASES["/gm rules setting"](at), "apply")
    return await at.run("leader bonus", at.table.ruler, bonus=2)


command("gm schedule", variant="bare")
command("gm schedule", given(when="Friday 19:00", timezone="Europe/Berlin"))
command("gm edit affairs", given(war=True))
command("gm edit allowance", given(step="region", by=1))
command("gm edit lockout", given(activity="claim-hex", turns=1))
command("gm edit degree", given(degree="failure"), first=["/claimhex"])
command("gm edit feature", at_capital(name="Old Well", upkeep="+1 rp"))
command("gm edit feat", given(name="Quality of Life"))
command("gm edit milestone", given(name="landmark"))
command("gm edit settlement", in_capital(name="Newhold"))
command("gm edit lot", in_capital(lot="E1", state="rubble"))
command("gm edit grid", in_capital(water="north east"))
command(
    "gm edit unlock", lambda at: {"structure": next(it.key for it in at.realm.rules.structures.values() if it.locked)}
)
command("gm place", in_capital(structure="museum", force=True), variant="museum")
command("gm edit exhibit", in_capital(kind="magic item"), first=["/gm place museum"])
command("leader assign", given(role="general", name="Berrin"))
command("leader assign", lambda at: {"role": "viceroy", "member": at.table.ruler}, variant="a second role")
button_on("/leader assign a second role", "move-or-add", label="Play both", gm=True)
command("leader invest", given(role="general"))

# The table
command("gm table new", lambda at: {"place": at.spare_channel})
command("gm table bind", lambda at: {"place": at.table.channel})
command("gm table pause")
command("gm table grid")
command("gm table bench", lambda at: {"member": at.table.warden})
command("gm table approval", given(activities="all"))
command("gm table dice", given(real=True))
command("gm table delete", bulk=True)
button_on("/gm table delete", "delete-table", gm=True)
button_on("/gm table delete", "keep-table", gm=True)
command("me mute")
command("me away", given(until="2 weeks"))
command("me forget")
button_on("/me forget", "forget-me")


@case("[resume-schedule]")
async def _resume(at):
    await CASES["/gm schedule"](at)
    keeper, halt = Caller(at.table.guild.id, "The schedule"), Halt(at.realm.turn, "nobody acted")
    table = await at.table.bot.games.configure(keeper, lambda table: table.with_clock(halt=halt))
    await at.press(await _posted(at, "resume-schedule", table.id), "resume-schedule")


command("gm explore", on_border("hexes"))
command("gm explore", given(hexes="90.90..94.94"), variant="25 new hexes")
command("gm explore", given(hexes="90.90"), variant="a new hex")
button_on("/gm explore 25 new hexes", "explore-pick", gm=True)
button_on("/gm explore 25 new hexes", "explore-accept", gm=True)
button_on("/gm explore a new hex", "explore-terrain", gm=True)
button_on("/gm explore a new hex", "explore-add", gm=True)
button_on("/gm explore a new hex", "explore-cancel", gm=True)


@case("[describe]")
async def _open_description(at):
    return await at.press(await _posted(at, "describe", (await at.table.saved()).id, "99.99"), "describe")


@case("[story-written]")
async def _write_outcomes(at):
    await at.submit(await CASES["[story-form]"](at), success="-1d4 unrest", failure="+1 unrest")


@case("[described]")
async def _describe(at):
    await at.submit(await _open_description(at), terrain=["forest"], add="landmark")


# Imports
command("gm import", lambda at: {"file": ("kingdom.json", export(at.realm))}, first=["/gm set"], bulk=True)
command("gm import", lambda at: {"file": ("map.csv", map_csv(at.realm))}, variant="map", first=["/gm hex"], bulk=True)
button_on("/gm import", "apply", gm=True, bulk=True)
button_on("/gm import", "discard", gm=True)
command("gm import", given(file=("map.csv", b"row,column,terrain\n90,90,desert\n")), variant="in doubt")
button_on("/gm import in doubt", "doubt", gm=True)


@case("[preview]")
async def _turn_preview(at):
    preview = await CASES["/gm import map"](at)
    _, *proposal = preview.response.components[0]["components"][0]["custom_id"].split("|")
    await at.press(await _posted(at, "preview", *proposal, 0), "preview")


# A map's picture
@cache
def _painted():
    return paint_map(rows=5, columns=7, hex_size=60).file("JPEG")


@case("[picture-wide]", bulk=True)
async def _lay_by_width(at):
    return await at.submit(await CASES["[picture-width]"](at), wide="7")


@case("[picture-numbered]", bulk=True)
async def _renumber(at):
    return await at.submit(await CASES["[picture-number]"](at), now="1.1", wanted="4.20")


command("gm import", lambda at: {"file": ("map.jpg", _painted())}, variant="picture", bulk=True)
for route in ("picture-nudge", "picture-step", "picture-spot", "picture-number", "picture-width"):
    button_on("/gm import picture", route, gm=True, bulk=True)


@case("/gm table map")
async def _choose_map(at):
    await at.press(await CASES["/gm import picture"](at), "apply")
    return await at.run("gm table map", art="drawn")


# Founding, on the same map
async def _found(at, **options):
    await at.reset(replace(at.game.campaign, kingdom=None, settlements={}))
    return await at.run("kingdom found", name="Greenmarch", hex=at.capital, capital="Oakhold", **options)


case("/kingdom found")(_found)
case("/kingdom found quick")(lambda at: _found(at, quick=True))
button_on("/kingdom found", "draft-pick", gm=True)
button_on("/kingdom found", "draft-found", gm=True)
button_on("/kingdom found", "draft", label="Boosts", gm=True)
button_on("[draft] Boosts", "draft", label="Leaders", gm=True)
button_on("[draft] Leaders", "draft-role", gm=True)


button_on("/kingdom found", "draft-open", gm=True)
case("/kingdom found public")(lambda at: _found(at, public=True))


async def _found_in_public(at, route, by=None, *, first=()):
    """The GM confirms steps until the founding offers this control."""
    await CASES["/kingdom found public"](at)
    for earlier in (*first, route):
        while not any(item["custom_id"].startswith(f"{earlier}|") for item in components_of(await at.table.board())):
            await at.press(await at.table.board(), "found-take")
        await at.press(await at.table.board(), earlier, by)


case("[found-vote]")(lambda at: _found_in_public(at, "found-vote", at.table.ruler))
case("[found-role]")(lambda at: _found_in_public(at, "found-role", at.table.ruler))
case("[found-resign]")(lambda at: _found_in_public(at, "found-resign", at.table.ruler, first=["found-role"]))
for _route in ("found-take", "found-pick", "found-back"):
    case(f"[{_route}]")(lambda at, route=_route: _found_in_public(at, route))


@case("[draft-cast]")
async def _cast(at):
    return await at.press(await CASES["[draft] Leaders"](at), "draft-cast", values=[at.table.ruler])


@case("[draft-uncast]")
async def _uncast(at):
    await at.press(await at.press(await _cast(at), "draft-role"), "draft-uncast")


# The guided start
async def _guide(at, campaign):
    await at.reset(campaign)
    return await at.press(await at.run("help"), "guide")


case("[guide]")(lambda at: _guide(at, new_campaign()))
button_on("[guide]", "guide-map", label="blank", gm=True)


@case("[guide-mapped]")
async def _lay_patch(at):
    return await at.submit(await CASES["[guide-map] blank"](at))


@case("[guide-rules]")
async def _ask_for_rules(at):
    return await at.press(await _guide(at, replace(at.game.campaign, kingdom=None, settlements={})), "guide-rules")


@case("[guide-ruled]", bulk=True)
async def _choose_rules(at):
    return await at.submit(await _ask_for_rules(at), pace=["brisk"])


button_on("[guide-ruled]", "guide-found", gm=True)


@case("[guide-founded]")
async def _found_by_guide(at):
    await at.submit(await CASES["[guide-found]"](at), name="Greenmarch", capital="Oakhold", hex=at.capital)


@case("[take-role]")
async def _take_role(at):
    await _found_by_guide(at)
    await at.press(at.posted("take-role"), "take-role", at.table.ruler)


@case("[close-roles]")
async def _close_roles(at):
    await _found_by_guide(at)
    await at.press(at.posted("close-roles"), "close-roles")


@case("[offer-roles]")
async def _offer_roles(at):
    await at.press(await _posted(at, "offer-roles", (await at.table.saved()).id), "offer-roles")


# Battles
@case("/gm battle")
async def _start_battle(at):
    """Four armies against four. The kingdom's act first."""
    for enemy in (False, True):
        for kind in ("infantry", "cavalry", "skirmishers", "siege"):
            await at.run("gm army", name=f"{'Red' if enemy else 'Gold'} {kind}", type=kind, hex=at.capital, enemy=enemy)
    at.table.dice(d20=[20] * 4 + [1] * 4 + [12])
    return await at.run("gm battle", hex=at.capital, field="rain")


def on_battlefield(route):
    @case(f"[{route}]")
    async def moves(at):
        await _start_battle(at)
        return await at.press(at.posted(route), route, at.table.ruler)


for name in ("war", "war-menu", "war-end", "war-help", "war-auto"):
    on_battlefield(name)
command("battle show", first=["/gm battle"], bulk=True)
command("battle act", given(action="guard"), first=["/gm battle"])
command("battle auto", given(side="kingdom"), first=["/gm battle"], bulk=True)
button_on("/battle auto", "confirm", name="[confirm] a battle fought by the bot", bulk=True)
command("gm battle", at_capital(do="odds"), variant="odds", first=["/gm battle"], bulk=True)
command("gm battle", at_capital(do="undo"), variant="undo", first=["/battle act"], bulk=True)
button_on("/gm battle undo", "confirm", gm=True, name="[confirm] undoing a battle", bulk=True)


# Neighbours and marches
command("gm group", on_border("hexes", name="Northmark"), variant="land")
command("gm annex", given(hexes="Northmark"), variant="a neighbour", first=["/gm group land"])


@case("/army deploy")
async def _show_route(at):
    await at.run("gm army", name="Pathfinders", hex=at.capital)
    return await at.run("army deploy", at.table.ruler, army="Pathfinders", hex=at.order("claim-hex").hex)


button_on("/army deploy", "roll", name="[roll] Deploy Army")


# Armies
@case("/gm army")
async def _raise_armies(at):
    """Two of the kingdom's in the capital, one of them hurt and armed, and an enemy."""
    await at.run("gm army", name="First Foot", hp=2, gear="additional weapon")
    await at.run("gm army", name="Second Foot")
    return await at.run("gm army", name="Raiders", enemy=True, hex=at.capital)


@case("/gm edit spoils")
async def _grant_spoils(at):
    await at.reset(replace(at.game.campaign, forces=Forces(spoils_level=5)))
    return await at.run("gm edit spoils", gear="magic-armor")


command("army recruit", given(type="infantry", name="Levy"))
for name in ("show", "garrison", "recover", "disband", "command"):
    command(f"army {name}", given(army="First Foot"), first=["/gm army"])
command("army attack", given(army="First Foot"), first=["/gm army"], bulk=True)  # it simulates the battle
command("army outfit", given(army="Second Foot", gear="additional-weapon"), first=["/gm army"])
command("army train", given(army="First Foot", tactic="keen-eyed"), first=["/gm army"])
command("army transfer", given(army="First Foot", gear="additional-weapon", to="Second Foot"), first=["/gm army"])
