"""Scores a state of the kingdom, in points worth about 1 RP. The weights are the advisor's judgement, not rules."""

from rules.advice.event_dangers import (
    dangerous_events,
    future_harm,
    given_up_by_adventurers,
    harm_a_turn,
    harm_this_turn,
    reroll_worth,
)
from rules.advice.priority import Concern
from rules.advice.shortages import food_gap
from rules.armies.figures import consumption_of
from rules.base.terms import Commodity
from rules.checks.fortune_effects import SOLUTIONS
from rules.checks.solutions_and_aid import UNUSED_XP
from rules.core.cache import one_reading
from rules.core.realm import Realm
from rules.core.size import size_row
from rules.derived.army_lookup import own_armies
from rules.derived.overcrowding import homes_short, homes_without_room
from rules.derived.settlement_figures import open_retries
from rules.engine.tracks import unrest_penalty
from rules.model.armies import Army, ArmyCondition
from rules.model.modifiers import Modifier, ModifierType
from rules.model.settlements import Settlement
from rules.turn.end_turn import xp_for_leftover_rp
from rules.upkeep.consumption import RP_PER_UNPAID

HEX_WORTH = 25.0
_XP, _RP, _FAME, _FOOD = 0.6, 0.3, 1.5, 0.5
_GOODS = {Commodity.LUMBER: 1.2, Commodity.STONE: 1.0, Commodity.ORE: 0.8, Commodity.LUXURIES: 1.2}
_OVERCROWDING, _NO_ROOM, _RUBBLE, _DANGER = 60.0, 120.0, 10.0, 40.0
_RETRY = 0.5  # for each RP or Commodity that a failed build has already paid
_WITH_NO_HIRING = 1.4  # times the harm, for an event that adventurers have given up
_EVENTS_WATCHED = 2
_ARMY, _FIT_TO_FIGHT, _ARMY_HP, _GARRISON, _CONSUMPTION = 25.0, 30.0, 12.0, 10.0, 3.0
_AFFLICTED = {
    ArmyCondition.LOST: 30.0, ArmyCondition.PINNED: 8.0, ArmyCondition.MIRED: 6.0,
    ArmyCondition.SHAKEN: 8.0, ArmyCondition.WEARY: 8.0,
}  # fmt: skip


@one_reading
def appraise(realm: Realm, before: Realm, hex_id: str) -> dict[Concern, float]:
    """Scores `realm` against the needs that it had `before` an activity. Only the settlement in `hex_id` is scored."""
    kingdom, settlement = realm.kingdom, realm.settlements.get(hex_id)
    stock, events, tokens = kingdom.commodities, kingdom.events, kingdom.turn.tokens
    rerolls = kingdom.fame + len(tokens)
    xp = kingdom.xp + xp_for_leftover_rp(realm) + UNUSED_XP * sum(token.kind in SOLUTIONS for token in tokens)
    dice = sum(modifier.value for modifier in kingdom.modifiers if modifier.type is ModifierType.DICE)
    return {
        "unrest": -_unrest_cost(realm),
        "ruin": -sum(_ruin_cost(track.points, track.threshold, track.penalty) for track in kingdom.ruins.values()),
        "food": _FOOD * stock[Commodity.FOOD] - RP_PER_UNPAID * max(0, food_gap(before) - stock[Commodity.FOOD]),
        "goods": sum(each * stock[kind] for kind, each in _GOODS.items()),
        "wealth": _RP * kingdom.rp + _XP * xp + (dice and dice * _die_worth(before)),
        "land": HEX_WORTH * len(kingdom.claimed),
        "towns": _settlement_worth(realm, settlement) if settlement else 0,
        "events": -_DANGER * (len(events.queued) + events.certain / 2) - _events_cost(realm, before, hex_id),
        "armies": sum(_army_worth(realm, army) for army in own_armies(realm)),
        "fortune": _FAME * rerolls
        + reroll_worth(before) * min(rerolls, 3)
        + sum(_modifier_worth(realm, modifier) for modifier in kingdom.modifiers),
    }


def _die_worth(realm: Realm) -> float:
    return (_RP + _XP) * (size_row(realm).resource_die + 1) / 2


def _settlement_worth(realm: Realm, settlement: Settlement) -> float:
    worth = _RETRY * sum(sum(retry.paid.values()) for retry in open_retries(realm, settlement))
    worth -= _RUBBLE * len(settlement.rubble)
    if (short := homes_short(realm, settlement)) > 0:
        worth -= _OVERCROWDING * short + _NO_ROOM * homes_without_room(realm, settlement)
    return worth


def _army_worth(realm: Realm, army: Army) -> float:
    worth = _ARMY + _ARMY_HP * army.hp + (0 if army.defeated else _FIT_TO_FIGHT)
    worth -= sum(each * army.condition(condition) for condition, each in _AFFLICTED.items())
    if army.garrison and not army.garrison.temporary:
        worth += _GARRISON
    return worth - _CONSUMPTION * consumption_of(realm, army).total


def _unrest_cost(realm: Realm) -> float:
    """The cost grows faster than Unrest does, since Unrest makes the checks that would lower it harder."""
    unrest = realm.kingdom.unrest
    return 6 * unrest + 0.5 * unrest**2 + 8 * unrest_penalty(realm)


def _events_cost(realm: Realm, before: Realm, hex_id: str) -> float:
    """Odds are slow to work out, so only the worst events have theirs done again, and only if they may have moved."""
    if not (dangers := dangerous_events(realm)):
        return 0
    later, now = future_harm(before), harm_this_turn(before)
    is_unmoved = (
        realm.kingdom.modifiers == before.kingdom.modifiers
        and unrest_penalty(realm) == unrest_penalty(before)
        and realm.settlements.get(hex_id) == before.settlements.get(hex_id)
    )
    watched = [] if is_unmoved else list(later)[:_EVENTS_WATCHED]
    no_hiring = given_up_by_adventurers(realm)
    return sum(
        later.get(running.id, _DANGER) * (_WITH_NO_HIRING if running.id in no_hiring else 1)
        + (harm_a_turn(realm, running) if running.id in watched else now.get(running.id, 0))
        for running in dangers
    )


def _ruin_cost(points: int, threshold: int, penalty: int) -> float:
    return 3.5 * points + 15 * (points / threshold) ** 2 + (3.5 * threshold + 25) * penalty


def _modifier_worth(realm: Realm, modifier: Modifier) -> float:
    if modifier.type is ModifierType.DICE:
        return 0  # counted as wealth
    if modifier.type is ModifierType.CONSUMPTION:
        return -_CONSUMPTION * modifier.value
    turns = 1 if modifier.once or modifier.last_turn == realm.turn else 2
    return modifier.value * turns * (0.3 if modifier.to else 2.0)
