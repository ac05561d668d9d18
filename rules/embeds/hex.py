"""The card of one hex, and the look-up page of a terrain feature."""

from rules.base.refusal import Refusal
from rules.base.wording import capitalised, signed
from rules.core.actor import Actor
from rules.core.realm import Realm
from rules.derived.army_lookup import armies_in
from rules.derived.army_text import armies_text, seen_enemies_in
from rules.derived.hex_lookup import find_hex
from rules.derived.hex_text import bar_to_joining
from rules.derived.influence import confinement, influencers
from rules.derived.ownership import neighbour_at
from rules.derived.secondary_territory import secondary_territory
from rules.derived.terrain_features import feature_text, fills_hex, terrain_text
from rules.embeds.markdown import bold, plain
from rules.embeds.pages import Block, Pages, paginate
from rules.gm.unique_features import boon_lines
from rules.land.feature_descriptions import feature_gist, lore
from rules.land.sites_and_costs import terrain_cost
from rules.model.hexes import Feature, FeatureKind, Hex
from rules.model.orders import Order
from rules.orders.costs import cost_of
from rules.orders.legal_options import chance_text, legal_plans
from rules.orders.legality import admit, plan_admitted
from rules.settlements.capital_and_freeholds import freehold_standing

_ANY_LEADER = Actor("", gm=True)
_COMMANDS = {
    "clear-hex": "clear",
    "build-roads": "road",
    "establish-farmland": "farm",
    "establish-work-site": "worksite",
    "fortify-hex": "fortify",
    "irrigation": "irrigate",
}


def hex_pages(realm: Realm, hex_id: str, *, for_gm: bool = False) -> Pages:
    """Without `for_gm` it shows no secret, even if `realm` is the GM's view."""
    tile = realm.hexes[find_hex(realm, hex_id, unexplored=for_gm)]
    features = list(tile.features)
    if tile.is_water and not tile.find(FeatureKind.LAKE):
        features.append(Feature(FeatureKind.LAKE))
    blocks = [
        Block("", [_ground_line(realm, tile), *map(plain, _standing(realm, hex_id))]),
        Block("Features", [*_settlement_lines(realm, hex_id), *_feature_lines(realm, tile, features)]),
        Block("Armies", _army_lines(realm, hex_id)),
        Block("Influence", _influence_lines(realm, hex_id)),
        Block("Open now", _work_lines(realm, hex_id)),
        Block("For the GM alone", _secret_lines(realm, hex_id) if for_gm else []),
    ]
    name = f"{tile.name} ({hex_id})" if tile.name else realm.place(hex_id)
    return paginate(f"Hex {hex_id}" if name == hex_id else name, blocks)


def feature_pages(realm: Realm, key: str) -> Pages:
    """`key` is one of `lore(realm)`."""
    entry = lore(realm)[key]
    room = "a hex holds one of these" if entry.major else "a hex holds any number of these"
    lines = [f"{bold('Major feature' if entry.major else 'Minor feature')}: {room}."]
    return paginate(entry.name, [Block("", [*lines, plain(f"{capitalised(entry.gist)}."), plain(entry.more)])])


def _ground_line(realm: Realm, tile: Hex) -> str:
    terrain = bold(terrain_text(tile).capitalize())
    return terrain if tile.is_water else f"{terrain} · work here costs {terrain_cost(realm, tile)} RP"


def _standing(realm: Realm, hex_id: str) -> list[str]:
    tile, settings, held = realm.hexes[hex_id], realm.rules.settings, realm.holds(hex_id)
    lines = [f"Claimed by {realm.kingdom.name}." if held else _claim_line(realm, hex_id)]
    marks = {
        "The party is here.": hex_id == realm.campaign.party_hex,
        f"Secondary territory: checks here take {signed(-settings.secondary_penalty)}.": (
            hex_id in secondary_territory(realm)
        ),
        "⚠️ Monsters have moved in: the risk of random encounters is raised.": tile.monsters,
        f"⚠️ Hostile: {'hazards' if tile.hazards_only else 'creatures or hazards'} hold it.": tile.hostile,
        "⚠️ Fouled: while claimed, it risks a Plague each turn until `/hex irrigate` cleanses it.": (
            tile.fouled_in is not None
        ),
        "Cleared, and ready for a settlement.": tile.prepared and hex_id not in realm.settlements,
    }
    return lines + [mark for mark, holds in marks.items() if holds]


def _claim_line(realm: Realm, hex_id: str) -> str:
    """Runs the checks that `/claimhex` runs, but reports an obstacle in the hex before one in the turn."""
    if neighbour := neighbour_at(realm, hex_id):
        war = ", which is at war with the kingdom" if neighbour.at_war else ""
        return f"Held by {neighbour.name}{war}. It can't be claimed while they hold it."
    if not realm.hexes[hex_id].reconnoitred:
        return f"Unclaimed. {bar_to_joining(realm, hex_id)}"
    if not realm.founded:
        return "Unclaimed: no kingdom is founded yet."
    state = f"Unclaimed, and once {realm.kingdom.lost[hex_id]}" if hex_id in realm.kingdom.lost else "Unclaimed"
    order = Order("claim-hex", hex=hex_id)
    try:
        plan = plan_admitted(realm, _ANY_LEADER, order, realm.rules.activities[order.activity], None)
        admit(realm, _ANY_LEADER, order)
    except Refusal as refusal:
        return f"{state}. It can't be claimed now. {refusal}"
    return f"{state}. It can be claimed: `/claimhex {hex_id}` · {chance_text(realm, plan)}"


def _settlement_lines(realm: Realm, hex_id: str) -> list[str]:
    settlement = realm.settlements.get(hex_id)
    if not settlement:
        return []
    if settlement.freehold:
        what = f"a freehold {settlement.type}. {freehold_standing(realm, hex_id)}"
    else:
        what = f"the capital, a {settlement.type}" if hex_id == realm.kingdom.capital else f"a {settlement.type}"
        if confined := confinement(realm, settlement):
            what += f"; {confined}, so it influences no other hex"
    return [f"{bold(settlement.name)}: {plain(what)}"]


def _feature_lines(realm: Realm, tile: Hex, features: list[Feature]) -> list[str]:
    lines = []
    for feature in features:
        head = bold(capitalised(feature_text(realm, feature))) + (" (major)" if fills_hex(realm, feature) else "")
        gist = feature_gist(realm, tile, feature)
        lines.append(f"{head}: {plain(gist)}" if gist else head)
        lines += [f"> {plain(line)}" for line in boon_lines(realm, feature.boon)] if feature.boon else []
    return lines


def _army_lines(realm: Realm, hex_id: str) -> list[str]:
    sides = {"Ours": armies_in(realm, hex_id, enemy=False), "Enemy": seen_enemies_in(realm, hex_id)}
    return [f"{bold(side)}: {plain(armies_text(armies))}" for side, armies in sides.items() if armies]


def _influence_lines(realm: Realm, hex_id: str) -> list[str]:
    if not realm.holds(hex_id):
        return ["None: influence stops at the border."] if realm.founded else []
    lines = [f"{bold(settlement.name)}: {plain(why)}" for settlement, why in influencers(realm, hex_id)]
    hint = " A road carries influence twice as far." if realm.rules.settlements.routes_carry_influence else ""
    return lines or [f"None: no settlement is near enough.{hint}"]


def _work_lines(realm: Realm, hex_id: str) -> list[str]:
    lines = []
    for activity, command in _COMMANDS.items():
        if plan := next(legal_plans(realm, _ANY_LEADER, Order(activity, hex=hex_id)), None):
            figures = cost_of(realm, plan).text, chance_text(realm, plan)
            lines.append(" · ".join(filter(None, (f"`/hex {command}`", *figures))))
    return lines


def _secret_lines(realm: Realm, hex_id: str) -> list[str]:
    tile, unseen = realm.hexes[hex_id], [army for army in armies_in(realm, hex_id, enemy=True) if not army.seen]
    marks = {
        f"Unseen enemies: {armies_text(unseen)}.": bool(unseen),
        "Unexplored: the players can't see this hex.": not tile.explored,
        f"Danger level {tile.danger_level}.": tile.danger_level is not None,
        f"Notes: {tile.notes}": bool(tile.notes),
    }
    lines = [plain(mark) for mark, holds in marks.items() if holds] + _feature_lines(realm, tile, list(tile.secret))
    return lines or ["Nothing is hidden here."]
