"""What each terrain feature does, in words for players."""

from typing import NamedTuple

from rules.land.improvements import PRODUCE, yield_text
from rules.model.hexes import UNNAVIGABLE, Feature, FeatureKind, Hex
from rules.realm import Realm


class Lore(NamedTuple):
    name: str
    major: bool
    gist: str  # for a hex's card
    more: str = ""


def _kind(kind: FeatureKind, gist: str, more: str = "") -> tuple[str, Lore]:
    return kind.value, Lore(kind.value.replace("-", " ").title(), Feature(kind).is_major, gist, more)


def _work_site(kind: FeatureKind, ground: str, becomes: str) -> tuple[str, Lore]:
    return _kind(
        kind,
        f"yields 1 {PRODUCE[kind].label} each Upkeep, or 2 on a matching Resource",
        f"`/hex worksite` sets one up in {ground}. A growing city turns it into a {becomes}.",
    )


LORE = dict(
    [
        _kind(
            FeatureKind.BRIDGE,
            "a road costs no extra here, and a new settlement may start with a bridge",
            "A ford counts as one. A road over a river builds one, at double the cost.",
        ),
        _kind(
            FeatureKind.FORT,
            "a safe place to rest, and a help in war",
            "`/hex fortify` raises one in a hex with no settlement. It changes no kingdom figure.",
        ),
        _kind(
            FeatureKind.LANDMARK,
            "on joining, Unrest falls by 1d4, and Culture and Economy checks get +2 through the next turn",
            "The bonus is a circumstance bonus. Several in one hex count once.",
        ),
        _kind(
            FeatureKind.REFUGE,
            "on joining, one Ruin falls by 1, and Loyalty and Stability checks get +2 through the next turn",
            "The bonus is a circumstance bonus. Several in one hex count once.",
        ),
        _kind(
            FeatureKind.RESOURCE,
            "a Work Site of its kind yields double",
            "It is of Lumber, Ore or Stone, and lets that Work Site stand whatever the terrain.",
        ),
        _kind(
            FeatureKind.RIVER,
            "carries influence, and allows fishing and water borders",
            "It is navigable unless the GM says not, and then serves as a road for trade if the kingdom can sail. "
            "Without a bridge it doubles the cost of a road.",
        ),
        _kind(
            FeatureKind.ROAD,
            "carries influence twice as far, and eases travel",
            "`/hex road` lays one. An unbroken road from the capital to a partner helps Establish Trade Agreement.",
        ),
        _kind(
            FeatureKind.FARMLAND,
            "yields 1 Food each Upkeep",
            "`/hex farm` sets it up in plains or hills within a settlement's influence. "
            "A growing city turns it into a Mill or a Stockyard.",
        ),
        _kind(
            FeatureKind.LAKE,
            "carries influence, allows fishing and water borders, and can't be cleared",
            "It keeps out Farmland and Work Sites, though a city can grow beside it. Open water counts as a lake.",
        ),
        _kind(
            FeatureKind.RUINS,
            "a settlement here can rebuild them at half cost, whatever the kingdom's level",
            "They join the grid at its founding if the players wish, or else when it becomes a city.",
        ),
        _kind(
            FeatureKind.STRUCTURE,
            "a settlement here gets it free",
            "It joins the grid at the founding if the players wish, or else when the settlement becomes a city.",
        ),
        _work_site(FeatureKind.LUMBER_CAMP, "forest", "Lumberyard"),
        _work_site(FeatureKind.MINE, "hills or mountains", "Foundry"),
        _work_site(FeatureKind.QUARRY, "hills or mountains", "Stonemason"),
    ]
) | {
    "work-site": Lore(
        "Work Site",
        True,
        "a lumber camp, mine or quarry, which yields 1 Commodity each Upkeep, or 2 on a matching Resource",
        "`/hex worksite` sets one up. It needs a claimed hex, but no influence.",
    ),
    "small-settlement": Lore(
        "Small Settlement",
        False,
        "a village or town, which shares its hex with a major feature",
        "On becoming a city, it turns that feature into a free building in a sixth block.",
    ),
    "large-settlement": Lore(
        "Large Settlement", True, "a city or metropolis, which fills its hex", "Only a lake can share the hex with it."
    ),
    "freehold": Lore(
        "Freehold",
        True,
        "a settlement outside the kingdom, which gives it nothing and costs it nothing",
        "`/settlement pledge` brings it in with all that it has built.",
    ),
}


def feature_gist(realm: Realm, tile: Hex, feature: Feature) -> str:
    """What this very feature does."""
    if feature.boon:
        return feature.boon.text
    if feature.kind in PRODUCE:
        return f"yields {yield_text(tile, feature, realm.turn + 1)}"
    if feature.detail == UNNAVIGABLE and feature.kind is FeatureKind.RIVER:
        return "allows fishing and water borders, but carries no boats or influence"
    return LORE[feature.kind].gist
