"""The welcome, the cards of the guided start, and the post on which players take their roles."""

from collections.abc import Sequence

from discord import Embed

from rules.base.terms import Role
from rules.book import Preset
from rules.core.realm import Realm
from rules.derived.leader_roles import free_roles
from rules.embeds.markdown import plain
from rules.embeds.pace import pace_meanings
from rules.embeds.pages import Block, paginate

# Each also describes an option of a menu, which has room for 100 characters.
PRESET_MEANINGS: dict[Preset, str] = {
    "house": "Roads carry influence, Farmland grows Food, and a village shares its hex",
    "published": "The kingdom rules as published",
    "vk": "The published rules, with Vance & Kerenshara's community changes",
}
_RESUME = "You can stop at any point. /help brings you back here."


def welcome_embed() -> Embed:
    lines = [
        "This bot runs your table's kingdom: its map, turns, checks and bookkeeping.",
        "**GM:** press Set up to go from your map to turn 1. Only you see the steps. You need Manage Server.",
        "**Players:** you pick your roles once the kingdom is founded.",
    ]
    return paginate("Kingdom Bot", [Block("", lines)])[0]


def map_step_embed(channel: str, warnings: Sequence[str]) -> Embed:
    maps = [
        "**A picture**: a PNG, JPEG or WebP. The bot finds its hexes, and asks about each when the party gets there.",
        "**A file**: a spreadsheet of hexes, or a running kingdom from this bot or Foundry.",
        "**A blank patch**: a little land of one terrain, which you can change and add to later.",
    ]
    place = f"The kingdom is played in {channel}. You can pick another channel along with the map."
    blocks = [Block("", [place, *warnings]), Block("What is your map?", maps)]
    return paginate("Step 1 of 4: the channel and the map", blocks, footer=_RESUME)[0]


def rules_step_embed(realm: Realm, warnings: Sequence[str], *, needs_hexes: bool) -> Embed:
    hexes = (
        "Open the map and zoom in to where the capital will stand. Note that hex's number: "
        "the party explores it and those around it."
    )
    blocks = [
        Block("", warnings),
        Block("The rules", [f"**{name}**: {meaning}." for name, meaning in PRESET_MEANINGS.items()]),
        Block("The pace", [f"**{name}**: {meaning}." for name, meaning in pace_meanings(realm.rules).items()]),
        Block("The first hexes", [hexes] if needs_hexes else []),
    ]
    title = "the rules, the pace and the first hexes" if needs_hexes else "the rules and the pace"
    return paginate(f"Step 2 of 4: {title}", blocks, footer=f"/gm rules changes either later. {_RESUME}")[0]


def founding_step_embed(realm: Realm, warnings: Sequence[str]) -> Embed:
    rules = realm.rules
    lines = [f"Rules: **{rules.preset}**. Pace: **{rules.settings.pace}**.", *warnings]
    if rules.settings.pace == "party":
        lines.append("Once the kingdom is founded, give the party's level with `/gm set party-level`.")
    if realm.campaign.in_public_founding:
        lines.append("The table is voting now, in the channel. To post that again, press Let the table vote.")
    ways = [
        "**Recommended picks**: the kingdom is founded at once, and the players then take their roles.",
        "**Let the table vote**: the players choose its charter, government and the rest. You confirm each step.",
        "To make each choice yourself, give `/kingdom found`.",
    ]
    return paginate("Step 3 of 4: the founding", [Block("", lines), Block("How is it founded?", ways)], footer=_RESUME)[
        0
    ]


def roles_step_embed(realm: Realm) -> Embed:
    lines = [
        f"{plain(realm.kingdom.name)} is founded, so the setting up is done. `/help` says what comes next.",
        "The players take their roles from a post in the channel. If that is gone or closed, post it again.",
    ]
    return paginate("Step 4 of 4: the roles", [Block("", lines)])[0]


def free_roles_embed(realm: Realm) -> Embed:
    free, leaders = free_roles(realm), realm.kingdom.leaders
    ask = "Press a free role to play it. You can join in any turn." if free else "Every role is taken."
    if free and realm.turn == 0:
        ask += " Until turn 1 starts, press another to change yours."
    lines = [
        f"**{role.label}** ({realm.rules.roles[role].ability.label}): "
        + ("free" if role in free else plain(leaders[role].name))
        for role in Role
    ]
    footer = "The GM can rename or move a leader with /leader assign."
    return paginate(f"Who leads {realm.kingdom.name}?", [Block("", [ask, *lines])], footer=footer)[0]
