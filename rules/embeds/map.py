"""The text that goes with a map. It is sent before the picture is ready, and serves those who can't see pictures."""

from rules.base.wording import counted, listed
from rules.core.realm import Realm
from rules.derived.army_lookup import all_armies, own_armies
from rules.derived.hex_text import hex_option
from rules.derived.ownership import neighbours_land
from rules.derived.secondary_territory import chokepoints, secondary_territory
from rules.embeds.markdown import bold, plain
from rules.embeds.pages import Block, Pages, paginate
from rules.pictures.influence_areas import influence_areas

_RISKS_LISTED = 8


def map_pages(realm: Realm, around: str) -> Pages:
    return _pages(realm, "Map", around, _summary(realm))


def home_pages(realm: Realm, around: str) -> Pages:
    return _pages(realm, f"{realm.kingdom.name} and its borders", around, _summary(realm))


def gm_map_pages(realm: Realm, around: str) -> Pages:
    unexplored = sum(not tile.explored for tile in realm.hexes.values())
    secrets = sum(len(tile.secret) for tile in realm.hexes.values())
    unseen = sum(army.enemy and not army.seen for army in all_armies(realm))
    parts = {
        counted(unexplored, "unexplored hex", "unexplored hexes"): unexplored,
        counted(secrets, "secret feature"): secrets,
        counted(unseen, "enemy army", "enemy armies"): unseen,
    }
    hidden = listed(text for text, count in parts.items() if count) or "nothing"
    return _pages(realm, "The GM's map", around, [*_summary(realm), f"Hidden from the players: {hidden}."])


def influence_pages(realm: Realm, around: str) -> Pages:
    claimed, areas = realm.kingdom.claimed, influence_areas(realm)
    lines = [f"{bold(area.tag)} {plain(realm.place(area.seat))}: {_hexes(len(area.hexes))}" for area in areas]
    if beyond := set(claimed).difference(*(area.hexes for area in areas)):
        lines.append(f"Beyond all influence: {listed(realm.grid.in_reading_order(beyond))}.")
    return _pages(realm, "Influence", around, lines or ["The kingdom has no settlement, and so no influence."])


def risk_pages(realm: Realm, around: str) -> Pages:
    risks = chokepoints(realm)
    lines = [f"{bold(realm.place(hex_id))} would cut off {_hexes(count)}" for hex_id, count in risks.items()]
    if len(lines) > _RISKS_LISTED:
        lines[_RISKS_LISTED:] = [f"…and {len(lines) - _RISKS_LISTED} more, on the map."]
    lead = "Losing any one of these would split the realm." if risks else "No single loss would split the realm."
    return _pages(realm, "Risk", around, [lead, *lines])


def _pages(realm: Realm, title: str, around: str, lines: list[str]) -> Pages:
    if around in realm.hexes:
        title = f"{title} around {realm.place(around)}"
        lines = [plain(f"{around}: {hex_option(realm, around).hint}"), *lines]
    hint = f"For a close-up, add a hex: /map around:{realm.grid.example}" if realm.hexes and not around else ""
    return paginate(title, [Block("", lines)], footer=hint)


def _summary(realm: Realm) -> list[str]:
    explored = sum(tile.explored for tile in realm.hexes.values())
    if not explored:
        return ["No land is explored yet. The GM describes it with `/gm hex` or `/gm import`."]
    party = [plain(f"The party is in {realm.place(realm.campaign.party_hex)}.")] if realm.campaign.party_hex else []
    if not realm.founded:
        return [f"{_hexes(explored)} explored. The GM starts a kingdom with `/kingdom found`.", *party]
    kingdom = realm.kingdom
    capital = f"capital {plain(realm.place(kingdom.capital))}" if kingdom.capital else "no capital"
    lines = [f"{bold(kingdom.name)} · Size {len(kingdom.claimed)} · {capital} · {_hexes(explored)} explored"]
    if secondary := secondary_territory(realm):
        lines.append(f"Secondary territory (striped): {listed(realm.grid.in_reading_order(secondary))}.")
    if land := neighbours_land(realm):
        held = (f"{kingdom.affairs.groups[key].name} ({_hexes(len(hexes))})" for key, hexes in land.items())
        lines.append(plain(f"Neighbours: {listed(held)}."))
    sides = {"Armies": own_armies(realm), "Enemies seen": [it for it in all_armies(realm) if it.enemy and it.seen]}
    for side, armies in sides.items():
        if armies:
            lines.append(plain(f"{side}: {listed(f'{army.name} in {army.hex}' for army in armies)}."))
    return lines + party


def _hexes(count: int) -> str:
    return counted(count, "hex", "hexes")
