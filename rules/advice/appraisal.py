"""Scores a state of the kingdom, in points worth about 1 RP. The weights are the advisor's judgement, not rules."""

from typing import Literal

from rules.advice.event_dangers import dangerous_events, future_harm, harm_a_turn, reroll_worth
from rules.advice.shortages import food_gap
from rules.base.terms import Commodity
from rules.core.cache import one_reading
from rules.core.realm import Realm
from rules.core.size import size_row
from rules.derived.overcrowding import homes_short, homes_without_room
from rules.engine.tracks import unrest_penalty
from rules.model.modifiers import Modifier, ModifierType
from rules.model.settlements import Settlement
from rules.turn.end_turn import xp_for_leftover_rp
from rules.upkeep.consumption import RP_PER_UNPAID

Concern = Literal["unrest", "ruin", "food", "goods", "wealth", "land", "homes", "events", "fortune"]
HEX_WORTH = 25.0
_XP, _RP, _FAME = 0.4, 0.4, 1.5
_GOODS = {Commodity.LUMBER: 3.5, Commodity.STONE: 1.5, Commodity.ORE: 0.8, Commodity.LUXURIES: 0.8}
_OVERCROWDING, _NO_ROOM, _DANGER = 60.0, 120.0, 40.0
_EVENTS_WATCHED = 2


@one_reading
def appraise(realm: Realm, before: Realm, hex_id: str) -> dict[Concern, float]:
    """Scores `realm` against the needs that it had `before` an activity. Only the settlement in `hex_id` is scored."""
    kingdom, settlement = realm.kingdom, realm.settlements.get(hex_id)
    stock, events = kingdom.commodities, kingdom.events
    rerolls = kingdom.fame + len(kingdom.turn.tokens)
    return {
        "unrest": -_unrest_cost(realm),
        "ruin": -sum(_ruin_cost(track.points, track.threshold, track.penalty) for track in kingdom.ruins.values()),
        "food": -RP_PER_UNPAID * max(0, food_gap(before) - stock[Commodity.FOOD]) + stock[Commodity.FOOD],
        # The first few of a kind matter most.
        "goods": sum(each * min(stock[kind], 2 + stock[kind] / 3) for kind, each in _GOODS.items()),
        "wealth": _RP * kingdom.rp + _XP * (kingdom.xp + xp_for_leftover_rp(realm)),
        "land": HEX_WORTH * len(kingdom.claimed),
        "homes": -_crowding_cost(realm, settlement) if settlement else 0,
        "events": -_DANGER * (len(events.queued) + events.certain / 2) - _events_cost(realm, before),
        "fortune": _FAME * rerolls
        + reroll_worth(before) * min(rerolls, 3)
        + sum(_modifier_worth(realm, modifier) for modifier in kingdom.modifiers),
    }


def _crowding_cost(realm: Realm, settlement: Settlement) -> float:
    return _OVERCROWDING * max(0, homes_short(realm, settlement)) + _NO_ROOM * homes_without_room(realm, settlement)


def _unrest_cost(realm: Realm) -> float:
    """The cost grows faster than Unrest does, since Unrest makes the checks that would lower it harder."""
    unrest = realm.kingdom.unrest
    return 6 * unrest + 0.5 * unrest**2 + 6 * unrest_penalty(realm)


def _events_cost(realm: Realm, before: Realm) -> float:
    """Only the worst events have their odds worked out again in `realm`, since that is slow."""
    worst = list(future_harm(before))[:_EVENTS_WATCHED]
    return sum(
        future_harm(before).get(running.id, _DANGER) + (harm_a_turn(realm, running) if running.id in worst else 0)
        for running in dangerous_events(realm)
    )


def _ruin_cost(points: int, threshold: int, penalty: int) -> float:
    return 3.5 * points + 15 * (points / threshold) ** 2 + (3.5 * threshold + 25) * penalty


def _modifier_worth(realm: Realm, modifier: Modifier) -> float:
    if modifier.type is ModifierType.DICE:
        return modifier.value * (_RP + _XP) * (size_row(realm).resource_die + 1) / 2
    if modifier.type is ModifierType.CONSUMPTION:
        return -3.0 * modifier.value
    turns = 1 if modifier.once or modifier.last_turn == realm.turn else 2
    return modifier.value * turns * (0.3 if modifier.to else 2.0)
