"""The exact chances of an activity."""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from rules.activities.legal import best_plan
from rules.activities.order import Order, Plan
from rules.actor import Actor, require
from rules.checks.reckoning import Reckoning, reckon_each
from rules.dice import parse_amount
from rules.model.turn import Phase
from rules.realm import Realm
from rules.refusal import Refusal
from rules.terms import Commodity, Who
from rules.territory.extent import size_row

_PLENTY = 1000


class Odds(NamedTuple):
    plan: Plan
    skills: list[Reckoning]  # best first; none if there is no roll
    obstacle: str = ""  # why the asker can't do it now


def odds_of(realm: Realm, actor: Actor, order: Order) -> Odds:
    """Whatever the order leaves out is filled in the best legal way."""
    obstacle = ""
    try:
        require(realm, actor, Who.PLAYERS)
        plan = best_plan(realm, actor, order)
    except Refusal as refusal:
        plan, obstacle = _plan_for_later(realm, actor, order, refusal), str(refusal)
    return Odds(plan, reckon_each(realm, plan.check) if plan.skills else [], obstacle)


def chance_with_reroll(reckoning: Reckoning) -> float | None:
    """Of success, if Fame rerolls a failure. None where another fortune effect rules that out."""
    if reckoning.assured or reckoning.roll_twice or reckoning.alongside:
        return None
    return 1 - (1 - reckoning.success_chance) ** 2


def chance_to_pay(realm: Realm, plan: Plan, price: int | str) -> float:
    """That the RP left after the activity's cost will cover a price that is rolled."""
    count, unit, plus = (0, "n", price) if isinstance(price, int) else parse_amount(price)
    sums = Counter({plus + count: 1} if unit == "n" else {plus: 1})
    faces = size_row(realm).resource_die if unit == "rd" else 0 if unit == "n" else int(unit[1:])
    for _ in range(count if faces else 0):
        before, sums = sums, Counter()
        for so_far, ways in before.items():
            sums.update(dict.fromkeys(range(so_far + 1, so_far + faces + 1), ways))
    means = realm.kingdom.rp - plan.cost.get("rp", 0)
    return sum(ways for owed, ways in sums.items() if owed <= means) / sums.total()


def _plan_for_later(realm: Realm, actor: Actor, order: Order, refusal: Refusal) -> Plan:
    """As if the turn were fresh and the stores full. What would be refused even then is refused."""
    kingdom = realm.kingdom
    turn = replace(kingdom.turn, phase=Phase.ACTIVITIES, attempts=[])
    supplied = replace(kingdom, turn=turn, rp=_PLENTY, commodities=dict.fromkeys(Commodity, _PLENTY))
    later = Realm(replace(realm.campaign, kingdom=supplied, decisions=[]))
    with suppress(Refusal):
        return best_plan(later, replace(actor, gm=True), order)
    raise refusal
