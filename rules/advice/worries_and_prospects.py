"""What threatens the kingdom, and what would serve it in the turns ahead."""

from collections.abc import Container

from rules.advice.event_dangers import dangerous_events
from rules.advice.expansion_ideas import chain_text
from rules.advice.growth_plan import growth_plan, plan_text
from rules.advice.land_ideas import best_road
from rules.advice.shortages import food_text
from rules.advice.town_plan import crowding_text
from rules.armies.army_upkeep import hunger_text
from rules.base.dice import Span
from rules.base.terms import Ruin
from rules.base.wording import counted, listed
from rules.core.realm import Realm
from rules.derived.army_lookup import all_armies
from rules.derived.frontier import frontier
from rules.derived.leader_roles import vacancy_counts, vacant_roles
from rules.derived.overcrowding import is_overcrowded
from rules.derived.ownership import neighbour_at
from rules.derived.running_events import event_title
from rules.derived.secondary_territory import chokepoints, reconnecting_chain, secondary_territory
from rules.engine.tracks import anarchy_limit, in_anarchy, unrest_penalty
from rules.model.settlements import Settlement
from rules.settlements.growth import still_lacking
from rules.territory.size_zero import deadline_warning
from rules.turn.end_turn import xp_for_leftover_rp
from rules.turn.forecast import forecast
from rules.upkeep.consumption import RP_PER_UNPAID, UNPAID_UNREST
from rules.upkeep.unrest import HIGH_UNREST

_MOST_LISTED = 3
_WARNING_MARGIN = 3


def worries(realm: Realm) -> list[str]:
    kingdom = realm.kingdom
    crowded = [crowding_text(realm, place) for place in realm.own_settlements() if is_overcrowded(realm, place)]
    if len(crowded) > _MOST_LISTED:
        others = counted(len(crowded) - _MOST_LISTED, "more settlement is", "more settlements are")
        crowded[_MOST_LISTED:] = [f"{others} Overcrowded."]
    ruined = any(
        track.penalty or track.points > max(0, track.threshold - _WARNING_MARGIN) for track in kingdom.ruins.values()
    )
    found = [
        deadline_warning(realm),
        _famine(realm),
        unrest_worry(realm) if kingdom.unrest or forecast(realm).unrest_added.most else "",
        _invaders(realm),
        danger_worry(realm),
        *crowded,
        ruin_worry(realm, kingdom.ruins) if ruined else "",
        _secondary(realm),
        _vacancies(realm),
        _closed_border(realm),
    ]
    return list(filter(None, found))


def prospects(realm: Realm) -> list[str]:
    road, risks = best_road(realm), chokepoints(realm)
    # Planning is slow, so it is done only for the few settlements that lack least.
    nearest = sorted(realm.own_settlements(), key=lambda place: _how_far_from_growth(realm, place))[: 2 * _MOST_LISTED]
    plans = [(place, plan) for place in nearest if (plan := growth_plan(realm, place))]
    plans.sort(key=lambda planned: len(planned[1]))
    found = [plan_text(*planned) for planned in plans[:_MOST_LISTED]]
    if road:
        found.append(f"{road.text}, for {road.cost} RP.")
    if worst := next(iter(risks), None):
        others = f". It is the worst of {len(risks)} weak points" if len(risks) > 1 else ""
        lost = counted(risks[worst], "hex", "hexes")
        found.append(f"Losing {worst} would cut {lost} off from the realm{others}. See `/map layer:risk`.")
    return found


def _how_far_from_growth(realm: Realm, settlement: Settlement) -> tuple[bool, int]:
    needs = still_lacking(realm, settlement)
    return any(need.kind == "level" for need in needs), sum(need.short for need in needs)


def unspent_text(realm: Realm) -> str:
    rp = realm.kingdom.rp
    return f"{rp} RP unspent: they don't carry over, and would become {xp_for_leftover_rp(realm)} XP." if rp else ""


def unrest_worry(realm: Realm) -> str:
    unrest, penalty, coming = realm.kingdom.unrest, unrest_penalty(realm), forecast(realm)
    text = f"Unrest is {unrest}" + (f", for −{penalty} on every check" if penalty else "")
    text += f", and Upkeep adds {coming.unrest_added}." if coming.is_whole and coming.unrest_added.most else "."
    if in_anarchy(realm):
        return f"{text} In anarchy only Quell Unrest is allowed, and it fails more often: see `/odds` first."
    if coming.unrest.most >= HIGH_UNREST - _WARNING_MARGIN:
        text += (
            f" At {HIGH_UNREST} or more, each turn adds Ruin and may lose a hex."
            f" At {anarchy_limit(realm)}, anarchy stops most activities."
        )
    return text


def ruin_worry(realm: Realm, about: Container[Ruin]) -> str:
    tracks = (
        f"{ruin.label} has {counted(track.points, 'point')} of {track.threshold}"
        + (f" with a −{track.penalty} penalty" if track.penalty else "")
        for ruin, track in realm.kingdom.ruins.items()
        if ruin in about and (track.points or track.penalty)
    )
    held = listed(tracks)
    return held and f"{held}. Passing the limit adds −1 on some checks."


def danger_worry(realm: Realm) -> str:
    names = listed((event_title(realm, running) for running in dangerous_events(realm)), most=_MOST_LISTED)
    renown = realm.kingdom.renown.capitalize()
    return names and f"{names} must be faced in the Event phase, where {renown} can reroll a check."


def _famine(realm: Realm) -> str:
    short = forecast(realm).food_short
    if not short.most:
        return ""
    price = Span(short.least * RP_PER_UNPAID, short.most * RP_PER_UNPAID)
    text = f"Famine next Upkeep: {food_text(realm)}. That costs {price} RP or {UNPAID_UNREST} Unrest."
    return f"{text} Unpaid, {hunger}." if (hunger := hunger_text(realm)) else text


def _invaders(realm: Realm) -> str:
    foes = (army for army in all_armies(realm) if army.enemy and army.seen and realm.holds(army.hex))
    where = listed((f"{army.name} in {realm.place(army.hex)}" for army in foes), most=_MOST_LISTED)
    return where and f"An enemy is on the kingdom's land: {where}."


def _closed_border(realm: Realm) -> str:
    claimed = realm.kingdom.claimed
    if frontier(realm) or not claimed:
        return ""
    beside = sorted({near for hex_id in claimed for near in realm.grid.neighbours(hex_id)} - claimed.keys())
    holders = [neighbour_at(realm, hex_id) for hex_id in beside]
    if not (names := list(dict.fromkeys(group.name for group in holders if group))):
        return "No reconnoitred hex touches the border. Explore, to claim more."
    held = f"{listed(names, most=_MOST_LISTED)} {'holds' if len(names) == 1 else 'hold'}"
    if all(holders):
        return f"{held} all the land on the border, which must be won or ceded."
    return f"{held} all the reconnoitred land on the border. Explore the rest, to claim more."


def _vacancies(realm: Realm) -> str:
    roles = listed(role.label for role in vacant_roles(realm) if vacancy_counts(realm, role))
    cure = "" if in_anarchy(realm) else " `/leader appoint` fills a role."
    return roles and f"Vacant, with a penalty: {roles}.{cure}"


def _secondary(realm: Realm) -> str:
    if not (secondary := secondary_territory(realm)):
        return ""
    if chain := reconnecting_chain(realm):
        return chain_text(realm, chain)
    return f"{counted(len(secondary), 'hex is', 'hexes are')} cut off, and no land that can be claimed leads there."
