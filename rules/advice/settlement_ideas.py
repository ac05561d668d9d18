"""Ideas for one settlement's Civic activity: ending events, finishing and repairing work, and the town's plan."""

from collections.abc import Iterator
from itertools import islice

from rules.advice.event_dangers import dangerous_events, future_harm, whole_harm
from rules.advice.growth_plan import harm_of
from rules.advice.ideas import Idea
from rules.advice.shortages import next_yields
from rules.advice.town_plan import Wish, buildable, town_plan
from rules.base.terms import Commodity
from rules.base.wording import counted
from rules.book.activities import BUILD
from rules.core.realm import Realm
from rules.derived.overcrowding import homes_short, homes_without_room
from rules.derived.running_events import entry_of, event_title
from rules.derived.settlement_figures import REPAIRABLE, count_working, open_retries, structure_of
from rules.engine.payments import can_afford, held
from rules.events.places import CEMETERY
from rules.events.under_way import stage_of
from rules.model.event_subjects import Demand, LocalLot
from rules.model.events import RunningEvent
from rules.model.orders import Order
from rules.model.settlements import Settlement
from rules.settlements.build_costs import full_price
from rules.settlements.lot_addresses import site_key

_HOMES_WEIGHED = 2
_RETRY, _REPAIR, _ROOM = 25.0, 18.0, 6.0
_WORTH_SAVING_FOR = 2.0  # times the worth of what could be built now


def building(hex_id: str, realm: Realm) -> Iterator[Idea]:
    settlement = realm.settlements[hex_id]
    for running in dangerous_events(realm):
        if running.hex == hex_id:
            yield from _against_event(realm, settlement, running)
    yield from _unfinished_work(realm, settlement)
    ready, saved_for = town_plan(realm, hex_id)
    for wish in ready:
        if homes_short(realm, settlement) > 0 or not (saved_for and _would_delay(realm, wish, saved_for)):
            yield Idea(_build(settlement, wish.structure.key, site_key(wish.site)), wish.reason, wish.worth, "towns")
    yield from _clearing(realm, settlement)


def _build(settlement: Settlement, key: str, lot: str = "") -> Order:
    return Order(BUILD, settlement=settlement.hex, choice=key, lot=lot)


def _would_delay(realm: Realm, wish: Wish, goal: Wish) -> bool:
    """Whether it spends Commodities that a much better build needs next turn."""
    return goal.worth > _WORTH_SAVING_FOR * wish.worth and any(
        held(realm, kind) + next_yields(realm)[kind] - wish.cost[kind] < goal.cost[kind]
        for kind in Commodity
        if kind in wish.cost and kind in goal.cost
    )


def _against_event(realm: Realm, settlement: Settlement, running: RunningEvent) -> Iterator[Idea]:
    """Builds that end or soften a dangerous event in the settlement."""
    event, title, harm = entry_of(realm, running), event_title(realm, running), whole_harm(realm, running)
    ends = f"It ends {title} with no check."
    if event.subject == "empty-lot" and isinstance(running.subject, LocalLot):
        homes = [kind for kind in buildable(realm) if kind.is_residential and kind.lots == 1]
        homes = [kind for kind in homes if can_afford(realm, full_price(kind, Commodity.LUMBER))]
        homes.sort(key=lambda kind: (bool(harm_of(kind)), count_working(realm, settlement, kind.key)))
        for home in homes[:_HOMES_WEIGHED]:
            yield Idea(
                _build(settlement, home.key, running.subject.lot),
                ends,
                harm - (_ROOM if harm_of(home) else 0),
                "events",
            )
    elif isinstance(running.subject, Demand) and running.subject.job == "build":
        yield Idea(_build(settlement, running.subject.structure), ends, harm, "events")
    elif event.continuous and not event.grows_with_cemeteries and not count_working(realm, settlement, CEMETERY):
        reason = f"A Cemetery takes 1 from the Unrest that dangerous events bring to {settlement.name}."
        yield Idea(_build(settlement, CEMETERY), reason, future_harm(realm)[running.id] / 6, "events")
    for modifier in stage_of(realm, running).modifiers:
        test, _, key = modifier.test.partition(":")
        helps = test == ("settlement-has" if modifier.value > 0 else "settlement-lacks")
        if helps and not count_working(realm, settlement, key):
            reason = f"It makes the check against {title} easier."
            yield Idea(_build(settlement, key), reason, harm * abs(modifier.value) / 20, "events")


def _unfinished_work(realm: Realm, settlement: Settlement) -> Iterator[Idea]:
    for retry in open_retries(realm, settlement):
        worth = _RETRY + sum(retry.paid.values())
        yield Idea(
            _build(settlement, retry.structure), f"It is paid for until turn {retry.last_turn} ends.", worth, "towns"
        )
    broken = [building for building in settlement.buildings if building.condition in REPAIRABLE]
    broken.sort(key=lambda building: not structure_of(realm, building.structure).is_residential)
    for building in islice(broken, _HOMES_WEIGHED):
        kind = structure_of(realm, building.structure)
        reason = f"The {kind.named_with('is', 'are')} {building.condition}, and repair costs half."
        worth = _REPAIR + kind.cost.get("rp", 0) / 2
        yield Idea(_build(settlement, building.structure, building.lots[0]), reason, worth, "towns")


def _clearing(realm: Realm, settlement: Settlement) -> Iterator[Idea]:
    """Only rubble is cleared: pulling a structure down is for people to decide."""
    if settlement.rubble:
        order = Order("demolish", settlement=settlement.hex, lot=settlement.rubble[0])
        reason = f"Rubble blocks {counted(len(settlement.rubble), 'lot')} in {settlement.name}."
        yield Idea(order, reason, _ROOM * (1 + homes_without_room(realm, settlement)), "towns")
