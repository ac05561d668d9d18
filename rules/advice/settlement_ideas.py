"""Ideas for settlements: homes, growth, repairs, and structures that end events, lower Unrest or help to govern."""

from collections.abc import Iterator
from itertools import islice

from rules.advice.event_dangers import dangerous_events, future_harm, harm_a_turn
from rules.advice.growth_plan import cheapest_first, next_builds
from rules.advice.ideas import Idea
from rules.advice.shortages import food_gap
from rules.base.terms import Commodity
from rules.base.wording import counted
from rules.book.structures import Structure
from rules.core.realm import Realm
from rules.derived.leader_roles import player_roles
from rules.derived.overcrowding import homes_needed_text, homes_short
from rules.derived.running_events import entry_of, event_title
from rules.derived.settlement_figures import REPAIRABLE, has_seat_of_government, is_capital, open_retries, structure_of
from rules.engine.payments import can_afford
from rules.events.places import CEMETERY
from rules.events.under_way import cemeteries
from rules.model.effects import Lose
from rules.model.event_subjects import Demand, LocalLot
from rules.model.orders import Order
from rules.model.settlements import Settlement
from rules.settlements.build_costs import full_price
from rules.settlements.civic_activities import able_settlements
from rules.settlements.growth import growth_goal, growth_obstacle
from rules.settlements.lot_addresses import site_key

_SETTLEMENTS_WEIGHED = 3
_KINDS_WEIGHED = 2


def building(realm: Realm) -> Iterator[Idea]:
    """Ideas for only the few neediest settlements, since playing each idea on a copy is slow."""
    structures = [kind for kind in cheapest_first(realm) if can_afford(realm, full_price(kind, Commodity.LUMBER))]
    stricken = {running.hex for running in dangerous_events(realm)}
    neediest = sorted(
        able_settlements(realm),
        key=lambda place: (place.hex not in stricken, -homes_short(realm, place), not place.prepaid),
    )
    each = (
        [
            *_against_events(realm, place, structures),
            *_retries_and_repairs(realm, place),
            *_for_growth(realm, place, structures),
            *_for_the_kingdom(realm, place, structures),
        ]
        for place in neediest
    )
    for ideas in islice(filter(None, each), _SETTLEMENTS_WEIGHED):
        yield from ideas


def crowding_text(realm: Realm, settlement: Settlement) -> str:
    lots = homes_needed_text(realm, settlement)
    return f"{settlement.name} is Overcrowded, for 1 Unrest each Upkeep, until it has {lots}."


def _build(settlement: Settlement, key: str, lot: str = "") -> Order:
    return Order("build-structure", settlement=settlement.hex, choice=key, lot=lot)


def _against_events(realm: Realm, settlement: Settlement, structures: list[Structure]) -> Iterator[Idea]:
    """Builds that end or soften a dangerous event in the settlement."""
    here = [running for running in dangerous_events(realm) if running.hex == settlement.hex]
    for running in here:
        event, harm = entry_of(realm, running), future_harm(realm)[running.id] + harm_a_turn(realm, running)
        reason = f"It ends {event_title(realm, running)} with no check."
        if event.subject == "empty-lot" and isinstance(running.subject, LocalLot):
            for home in islice((kind for kind in structures if kind.is_residential), _KINDS_WEIGHED):
                yield Idea(_build(settlement, home.key, running.subject.lot), reason, harm)
        elif isinstance(running.subject, Demand) and running.subject.job == "build":
            yield Idea(_build(settlement, running.subject.structure), reason, harm)
    eased = [running for running in here if not entry_of(realm, running).grows_with_cemeteries]
    if eased and len(eased) == len(here) and cemeteries(realm, eased[0]) < realm.rules.event_rules.most_cemeteries:
        reason = f"Each Cemetery takes 1 from the Unrest that dangerous events bring to {settlement.name}."
        yield Idea(_build(settlement, CEMETERY), reason, sum(future_harm(realm)[running.id] for running in eased) / 4)


def _retries_and_repairs(realm: Realm, settlement: Settlement) -> Iterator[Idea]:
    for held in open_retries(realm, settlement):
        yield Idea(_build(settlement, held.structure), f"It is paid for until turn {held.last_turn} ends.", 10)
    for broken in islice((it for it in settlement.buildings if it.condition in REPAIRABLE), 1):
        kind = structure_of(realm, broken.structure)
        reason = f"The {kind.named_with('is', 'are')} {broken.condition}, and repair costs half."
        yield Idea(_build(settlement, broken.structure, broken.lots[0]), reason, 8)


def _for_growth(realm: Realm, settlement: Settlement, structures: list[Structure]) -> Iterator[Idea]:
    if homes_short(realm, settlement) > 0:
        for home in islice((kind for kind in structures if kind.is_residential), _KINDS_WEIGHED):
            yield Idea(_build(settlement, home.key), crowding_text(realm, settlement), 5)
    steps = list(islice(next_builds(realm, settlement, structures), _KINDS_WEIGHED))
    reason = growth_obstacle(realm, settlement) or f"With this, {settlement.name} will {growth_goal(settlement)}."
    for step in steps:
        yield Idea(
            _build(settlement, step.structure.key, site_key(step.site)), reason, 6 if food_gap(realm) > 0 else 14
        )
    if settlement.rubble and not steps:
        order = Order("demolish", settlement=settlement.hex, lot=settlement.rubble[0])
        yield Idea(order, f"Rubble blocks {counted(len(settlement.rubble), 'lot')} in {settlement.name}.", 6)


def _for_the_kingdom(realm: Realm, settlement: Settlement, structures: list[Structure]) -> Iterator[Idea]:
    if realm.kingdom.unrest:
        calming = islice(filter(_calms, structures), _KINDS_WEIGHED + 1)
        yield from (Idea(_build(settlement, kind.key)) for kind in calming)
    if is_capital(realm, settlement) and (players := len(player_roles(realm))) and not has_seat_of_government(realm):
        reason = f"A seat of government gives each of {counted(players, 'leader')} 1 more Leadership activity a turn."
        yield from (Idea(_build(settlement, kind.key), reason, 10 * players) for kind in structures if kind.seat)


def _calms(structure: Structure) -> bool:
    return any(isinstance(effect, Lose) and effect.track == "unrest" for effect in structure.one_off_effects)
