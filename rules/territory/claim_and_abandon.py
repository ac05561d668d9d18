"""Claim Hex and Abandon Hex."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from rules.base.ranking import best_first
from rules.base.refusal import Refusal
from rules.base.wording import counted, listed, with_aside
from rules.checks.modifier_sources import secondary_penalty
from rules.core.decisions import Option
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.frontier import from_capital, within_claiming_reach
from rules.derived.hex_lookup import find_hex, find_hexes
from rules.derived.hex_text import bar_to_joining, hex_option, neighbours_bar, places
from rules.derived.secondary_territory import chokepoints, secondary_territory, secondary_without
from rules.derived.terrain_features import feature_text
from rules.engine.apply_effects import call, condition
from rules.engine.border_changes import split_warnings
from rules.model.hexes import FeatureKind
from rules.model.orders import Order
from rules.model.scenes import Mode, Scene
from rules.orders.order import Ask, Plan, procedure
from rules.territory.join_and_lose import claim_land, lose_hexes

_WORTH = {FeatureKind.LANDMARK: 4, FeatureKind.REFUGE: 4, FeatureKind.RESOURCE: 2}
_RECONNECTING_WORTH = 10


def loss_options(realm: Realm) -> list[Option]:
    """Every claimed hex, the least missed first, each with a hint of what losing it would cost."""
    risks, options = chokepoints(realm), []
    for hex_id in least_missed_first(realm):
        option, settlement = hex_option(realm, hex_id), realm.settlements.get(hex_id)
        stakes = [f"loses the {settlement.type}"] if settlement and not settlement.freehold else []
        if hex_id in risks:
            stakes.append(f"cuts off {counted(risks[hex_id], 'hex', 'hexes')}")
        options.append(option._replace(hint=" · ".join([*stakes, option.hint])))
    return options


def least_missed_first(realm: Realm) -> Iterator[str]:
    """The claimed hexes in the order in which to give them up: bare, outlying land first, and settlements last."""
    claimed, secondary, away = realm.kingdom.claimed, secondary_territory(realm), from_capital(realm)

    def may_split(hex_id: str) -> bool:
        held = [near in claimed for near in realm.grid.neighbours(hex_id)]
        return sum(held[side] and not held[side - 1] for side in range(6)) > 1

    def stake(hex_id: str) -> int:
        return 2 * (hex_id in realm.settlements) + (hex_id not in secondary)

    outermost_first = sorted(claimed, key=away.__getitem__, reverse=True)
    for _, alike in groupby(sorted(outermost_first, key=stake), stake):
        yield from best_first(best_first(alike, partial(_worth, realm)), may_split)


def _worth(realm: Realm, hex_id: str) -> int:
    return sum(_WORTH.get(feature.kind, 1) for feature in realm.hexes[hex_id].features)


def _claimable(realm: Realm, order: Order) -> Iterator[Option]:
    kingdom, secondary = realm.kingdom, secondary_territory(realm)

    def appeal(hex_id: str) -> tuple[int, int]:
        beside = realm.grid.neighbours(hex_id) if secondary else ()
        sides = {near in secondary for near in beside if near in kingdom.claimed}
        worth = _worth(realm, hex_id) + (_RECONNECTING_WORTH if len(sides) == 2 else 0)
        return -worth, realm.grid.distance(hex_id, kingdom.capital or hex_id)

    return (hex_option(realm, hex_id) for hex_id in sorted(within_claiming_reach(realm), key=appeal))


@procedure("claimable-hex", Ask("hex", "Which hex is to be claimed?", _claimable))
def _plan_claim(realm: Realm, order: Order, plan: Plan) -> None:
    hex_id, claimed = find_hex(realm, order.hex), realm.kingdom.claimed
    place = realm.place(hex_id)
    if hex_id in claimed:
        raise Refusal(f"{place} is already part of the kingdom. Pick a hex just outside its border.")
    if bar := neighbours_bar(realm, hex_id):
        raise Refusal(bar)
    touching = [near for near in realm.grid.neighbours(hex_id) if near in claimed]
    if claimed and not touching:
        raise Refusal(
            f"{place} isn't adjacent to the kingdom. Claim a hex next to one that it holds; `/map` shows them."
        )
    if bar := bar_to_joining(realm, hex_id):
        raise Refusal(bar)
    if touching and secondary_territory(realm).issuperset(touching):
        plan.modifiers.append(secondary_penalty(realm))
    plan.aim(hexes=(hex_id,))
    plan.target = place


@call("claim", "the hex joins the kingdom")
def _claim(game: Game, scene: Scene, _: str) -> None:
    claim_land(game, scene.hex, "claimed")


def _abandonable(realm: Realm, order: Order) -> Iterator[Option]:
    return (hex_option(realm, hex_id) for hex_id in least_missed_first(realm))


@procedure("hexes-to-abandon", Ask("hex", "Which hex is to be abandoned?", _abandonable))
def _plan_abandon(realm: Realm, order: Order, plan: Plan) -> None:
    hexes = find_hexes(realm, order.hex)
    if foreign := [hex_id for hex_id in hexes if not realm.holds(hex_id)]:
        raise Refusal(f"The kingdom doesn't hold {places(realm, foreign)}. Only claimed hexes can be abandoned.")
    settled = [settlement.name for settlement in realm.own_settlements() if settlement.hex in hexes]
    plan.aim(hexes=tuple(hexes), count=len(hexes), about=Mode("settled") if settled else None)
    plan.dc += len(hexes) - 1
    plan.target = realm.place(hexes[0]) if len(hexes) == 1 else counted(len(hexes), "hex", "hexes")
    plan.warnings.append(f"The kingdom would give up {_land_text(realm, hexes)}, whatever the roll.")
    if settled:
        plan.warnings.append(f"It would lose {listed(settled)}, left a freehold, and the Unrest would double.")
    if len(hexes) == len(realm.kingdom.claimed):
        plan.warnings.append("It would fall to Size 0, and be destroyed unless it recovers by the end of next turn.")
    plan.warnings += split_warnings(realm, secondary_without(realm, hexes))


def _land_text(realm: Realm, hexes: list[str]) -> str:
    """`4.5 (farmland, road) and 4.6`."""
    named = []
    for hex_id in hexes:
        features = ", ".join(feature_text(realm, feature) for feature in realm.hexes[hex_id].features)
        named.append(with_aside(realm.place(hex_id), features) if features else realm.place(hex_id))
    return listed(named)


@call("abandon", "the hexes leave the kingdom")
def _abandon(game: Game, scene: Scene, _: str) -> None:
    lose_hexes(game, scene.hexes, "abandoned", "abandoned")


@condition("settled", "one of the hexes held a settlement")
def _held_a_settlement(realm: Realm, scene: Scene, _: str) -> bool:
    return scene.about == Mode("settled")
