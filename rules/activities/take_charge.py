"""Take Charge, which the kingdom can attempt once a turn with each skill."""

from rules.base.name_matching import match_term
from rules.base.terms import Skill
from rules.checks.check import Check
from rules.checks.totals import reckon_each
from rules.core.decisions import Option
from rules.core.realm import Realm
from rules.derived.control_dc import control_dc
from rules.derived.skill_uses import needed_rank
from rules.model.orders import Order
from rules.orders.order import Ask, Plan, activity_of, procedure

_ALL_USED = "Each trained skill has been used for that this turn. Try again next turn."


def _used(realm: Realm, activity: str) -> list[Skill]:
    return [past.skill for past in realm.kingdom.turn.attempts if past.activity == activity and past.skill]


def _skills(realm: Realm, order: Order) -> list[Option]:
    activity = activity_of(realm, order)
    used, rank = _used(realm, activity.key), realm.kingdom.rank
    fresh = tuple(
        it for it in activity.skills if it not in used and rank(it).steps >= needed_rank(realm, activity.rank).steps
    )
    return [Option(each.skill, each.skill.label) for each in reckon_each(realm, Check(fresh, control_dc(realm)))]


@procedure("fresh-skill", Ask("skill", "With which skill?", _skills, lacking=_ALL_USED))
def _bar_used_skills(realm: Realm, order: Order, plan: Plan) -> None:
    plan.target = match_term(order.skill, Skill).label
    for skill in _used(realm, plan.activity.key):
        plan.bar(skill, "the kingdom has used that skill for it this turn")
