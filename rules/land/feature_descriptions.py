"""What each terrain feature does, in words for players and under the table's own rules."""

from typing import NamedTuple

from rules.base.terms import SettlementType
from rules.base.wording import listed
from rules.core.realm import Realm
from rules.derived.terrain_features import fills_hex, shares_hex
from rules.land.improvements import FARMLAND_RELIEF, PRODUCE, has_yield, yield_text
from rules.model.hexes import UNNAVIGABLE, Feature, FeatureKind, Hex
from rules.settlements.absorbed_features import structures_from

Texts = dict[FeatureKind, tuple[str, str]]  # each kind's `gist` and `more`


class FeatureDescription(NamedTuple):
    name: str
    major: bool
    gist: str  # for a hex's card
    more: str = ""


def lore(realm: Realm) -> dict[str, FeatureDescription]:
    """Describes each kind of feature, and also Work Sites and settlements as groups."""
    texts = _minor_features(realm) | _ways(realm) | _producers(realm) | _standing(realm)
    return {
        kind.value: FeatureDescription(kind.label.title(), fills_hex(realm, Feature(kind)), gist, more.strip())
        for kind, (gist, more) in texts.items()
    } | _groups(realm)


def feature_gist(realm: Realm, tile: Hex, feature: Feature) -> str:
    """What one feature does in its own hex, with its actual yield."""
    if feature.boon:
        return feature.boon.text
    if feature.kind in PRODUCE and has_yield(realm, feature.kind):
        return f"yields {yield_text(realm, tile, feature, realm.turn + 1)}"
    if feature.detail == UNNAVIGABLE and feature.kind is FeatureKind.RIVER:
        return "allows fishing and water borders, but carries no boats or influence"
    return lore(realm)[feature.kind].gist


def _minor_features(realm: Realm) -> Texts:
    reward = "The bonus is a circumstance bonus. A second one in the same hex adds nothing."
    where = " on a river" if realm.rules.settlements.bridges_need_rivers else ""
    return {
        FeatureKind.BRIDGE: (
            f"a road costs no extra here, and a new settlement{where} may start with a bridge",
            "A ford counts as one. A road over a river builds one, at double the cost.",
        ),
        FeatureKind.FORT: (
            "a safe place to rest, and a help in war",
            "`/hex fortify` raises one in a hex with no settlement. It changes no kingdom figure.",
        ),
        FeatureKind.LANDMARK: (
            "on joining, it takes 1d4 off Unrest, and gives +2 on Culture and Economy through the next turn",
            reward,
        ),
        FeatureKind.REFUGE: (
            "on joining, it takes 1 off a Ruin, and gives +2 on Loyalty and Stability through the next turn",
            reward,
        ),
        FeatureKind.RESOURCE: (
            "a Work Site of its kind yields double",
            "It is of Lumber, Ore or Stone, and lets that Work Site stand whatever the terrain.",
        ),
    }


def _ways(realm: Realm) -> Texts:
    carries, bonus = realm.rules.settlements.routes_carry_influence, realm.rules.settings.road_trade_bonus
    trade = f"An unbroken road from the capital to a partner gives +{bonus} to Establish Trade Agreement."
    as_road = ", and then serves as a road for trade if the kingdom can sail" if bonus else ""
    is_major = fills_hex(realm, Feature(FeatureKind.LAKE))
    keeps_out = "It keeps out Farmland and Work Sites, though a city can grow beside it. " if is_major else ""
    return {
        FeatureKind.RIVER: (
            ("carries influence, and " if carries else "") + "allows fishing and water borders",
            f"It is navigable unless the GM says not{as_road}. Without a bridge it doubles the cost of a road.",
        ),
        FeatureKind.ROAD: (
            ("carries influence twice as far, and " if carries else "") + "eases travel",
            f"`/hex road` lays one. {trade if bonus else 'It adds nothing to any check.'}",
        ),
        FeatureKind.LAKE: (
            ("carries influence, " if carries else "") + "allows fishing and water borders, and can't be cleared",
            f"{keeps_out}Open water counts as a lake.",
        ),
    }


def _producers(realm: Realm) -> Texts:
    def more(kind: FeatureKind, command: str, ground: str) -> str:
        names = listed((structure.name for structure in structures_from(realm, Feature(kind))), "or")
        later = f"A growing city turns it into a {names}." if names and realm.rules.settlements.cities_absorb else ""
        return f"`/hex {command}` sets one up in {ground}. {later}"

    farm, high = FeatureKind.FARMLAND, "hills or mountains"
    grounds = {FeatureKind.LUMBER_CAMP: "forest", FeatureKind.MINE: high, FeatureKind.QUARRY: high}
    farm_gist = "yields 1 Food each Upkeep" if has_yield(realm, farm) else FARMLAND_RELIEF
    texts = {farm: (farm_gist, more(farm, "farm", "plains or hills within a settlement's influence"))}
    for kind, ground in grounds.items():
        gist = f"yields 1 {PRODUCE[kind].label} each Upkeep, or 2 on a matching Resource"
        texts[kind] = gist, more(kind, "worksite", ground)
    return texts


def _standing(realm: Realm) -> Texts:
    rules, when = realm.rules.settlements, "at the founding"
    if shares_hex(realm, SettlementType.VILLAGE):
        when += " if the players wish"
        if rules.cities_absorb:
            when += ", or else when the settlement becomes a city"
    return {
        FeatureKind.RUINS: (
            "a settlement here can rebuild them at half cost"
            + (", whatever the kingdom's level" if rules.ruins_waive_limits else ""),
            f"They join the grid {when}.",
        ),
        FeatureKind.STRUCTURE: ("a settlement here gets it free", f"It joins the grid {when}."),
    }


def _groups(realm: Realm) -> dict[str, FeatureDescription]:
    shares = shares_hex(realm, SettlementType.VILLAGE)
    absorbing = "On becoming a city, it turns the hex's major feature into a free building in a sixth block."
    return {
        "work-site": FeatureDescription(
            "Work Site",
            True,
            "a lumber camp, mine or quarry, which yields 1 Commodity each Upkeep, or 2 on a matching Resource",
            "`/hex worksite` sets one up. It needs a claimed hex, but no influence.",
        ),
        "small-settlement": FeatureDescription(
            "Small Settlement",
            not shares,
            f"a village or town, which {'shares its hex with a major feature' if shares else 'fills its hex'}",
            absorbing if realm.rules.settlements.cities_absorb else "",
        ),
        "large-settlement": FeatureDescription(
            "Large Settlement", True, "a city or metropolis, which fills its hex", "A lake can share the hex with it."
        ),
        "freehold": FeatureDescription(
            "Freehold",
            True,
            "a settlement outside the kingdom, which gives it nothing and costs it nothing",
            "`/settlement pledge` brings it in with all that it has built.",
        ),
    }
