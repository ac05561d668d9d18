"""Send Diplomatic Envoy, Request Foreign Aid and Establish Trade Agreement."""

from collections.abc import Callable

from rules.affairs.trade_routes import is_linked_by_river, is_linked_by_road
from rules.base.refusal import Refusal
from rules.base.terms import Rank, Skill
from rules.core.decisions import Option, ask, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.control_dc import control_dc
from rules.derived.known_groups import find_group, group_name, group_option, known_groups, negotiation_dc
from rules.engine.apply_effects import call
from rules.engine.payments import spend_rp
from rules.engine.relations import kept_group, make_trade_agreement
from rules.model.affairs import Group
from rules.model.decisions import Decision
from rules.model.modifiers import Modifier, ModifierType
from rules.model.orders import Order
from rules.model.scenes import Scene
from rules.orders.order import Ask, Plan, procedure

WAR_PENALTY = 4
_NO_RELATIONS = "It needs diplomatic relations with a group. Send Diplomatic Envoy opens them."


def groups_that(fits: Callable[[Group], bool]) -> Callable[[Realm, Order], list[Option]]:
    """Makes an `Ask`'s list of options: the known groups that fit, the easiest to deal with first."""

    def candidates(realm: Realm, order: Order) -> list[Option]:
        dc = control_dc(realm)
        ranked = sorted(known_groups(realm).items(), key=lambda item: (item[1].at_war, item[1].negotiation_dc or dc))
        return [group_option(key, group) for key, group in ranked if fits(group)]

    return candidates


def deal_with(realm: Realm, key: str, plan: Plan) -> Group:
    """Aim the plan at a group, against its Negotiation DC."""
    group = known_groups(realm)[key]
    if group.pledged:
        raise Refusal(f"{group.name} has already joined the kingdom. Choose another group.")
    plan.aim(group=key)
    plan.dc, plan.target = negotiation_dc(realm, key), group.name
    return group


def _deal_with_friend(realm: Realm, order: Order, plan: Plan) -> Group:
    group = deal_with(realm, find_group(realm, order.group), plan)
    if not group.relations:
        raise Refusal(f"The kingdom has no diplomatic relations with {group.name}. Send Diplomatic Envoy opens them.")
    return group


_STRANGERS = groups_that(lambda group: not (group.relations or group.pledged))
_NO_STRANGERS = (
    "The kingdom knows of no freehold or group that it lacks relations with. The GM adds one with `/gm group`."
)


@procedure("envoy", Ask("group", "Who is the envoy sent to?", _STRANGERS, lacking=_NO_STRANGERS))
def _plan_envoy(realm: Realm, order: Order, plan: Plan) -> None:
    group = deal_with(realm, find_group(realm, order.group), plan)
    if group.relations:
        raise Refusal(f"The kingdom already has diplomatic relations with {group.name}. Choose another group.")
    if group.at_war:
        plan.modifiers.append(Modifier(ModifierType.CIRCUMSTANCE, -WAR_PENALTY, "at war"))
        plan.modifiers.append(Modifier(ModifierType.DEGREE, -1, "at war"))


@procedure(
    "foreign-aid", Ask("group", "Who is asked for aid?", groups_that(lambda it: it.relations), lacking=_NO_RELATIONS)
)
def _plan_aid(realm: Realm, order: Order, plan: Plan) -> None:
    group = _deal_with_friend(realm, order, plan)
    if realm.rules.variants.rising_aid_dc:
        plan.dc += _aid_surcharge(realm, group)


def _aid_surcharge(realm: Realm, group: Group) -> int:
    idle_turns = max(0, realm.turn - group.aid_asked_in - 1)
    return max(0, group.aid_surcharge - idle_turns)


@call("aid-surcharge", "that group's surcharge rises by {}")
def _raise_surcharge(game: Game, scene: Scene, rise: str) -> None:
    group = kept_group(game, scene.group)
    before = _aid_surcharge(game, group)
    group.aid_surcharge, group.aid_asked_in = before + int(rise), game.turn
    why = "it adds to the DC of asking them again, and falls by 1 in each turn without a request"
    game.note_change(f"Surcharge with {group_name(game, scene.group)}", before, group.aid_surcharge, why)


_PARTNERS = groups_that(lambda group: group.relations and not group.trade_agreement)
_NO_PARTNERS = "It needs diplomatic relations with a group that has no agreement yet. Send Diplomatic Envoy opens them."


@procedure("trade-partner", Ask("group", "Who is the agreement with?", _PARTNERS, lacking=_NO_PARTNERS))
def _plan_agreement(realm: Realm, order: Order, plan: Plan) -> None:
    group = _deal_with_friend(realm, order, plan)
    if group.trade_agreement:
        raise Refusal(f"The kingdom already has a trade agreement with {group.name}. Each group makes only one.")
    plan.dc = max(plan.dc, control_dc(realm))
    plan.skills[Skill.MAGIC] = Rank.MASTER
    if not is_linked_by_river(realm, group.hex):
        plan.bar(Skill.BOATING, f"no navigable river links the kingdom to {group.name}")
    if is_linked_by_road(realm, group.hex):
        bonus = realm.rules.settings.road_trade_bonus
        plan.modifiers.append(Modifier(ModifierType.CIRCUMSTANCE, bonus, f"a trade route to {group.name}"))


@call("haggle", "roll {}, and the agreement is made if the kingdom chooses to pay that many RP", offers_a_price=True)
def _haggle(game: Game, scene: Scene, amount: str) -> None:
    price = game.roll(amount)
    asked = f"{group_name(game, scene.group)} will sign for {price.total} RP"
    if price.total > game.kingdom.rp:
        game.note("No agreement", f"{asked}{price.in_brackets}, and the kingdom has {game.kingdom.rp}")
    else:
        ask(game, Decision("agreement-price", f"{asked}{price.in_brackets}. Pay it?", scene, amount=price.total))


def _price_options(realm: Realm, decision: Decision) -> list[Option]:
    group = known_groups(realm).get(decision.scene.group)
    if not group or group.trade_agreement or not group.relations:
        return []
    pay = [Option("pay", f"Pay {decision.amount} RP")] if decision.amount <= realm.kingdom.rp else []
    return [Option("decline", "Walk away"), *pay]


@question("agreement-price", _price_options)
def _settle_price(game: Game, decision: Decision, key: str) -> None:
    if key == "pay":
        spend_rp(game, decision.amount, "the price of the agreement")
        make_trade_agreement(game, decision.scene.group, "its price is paid")
    else:
        game.note(f"No agreement with {group_name(game, decision.scene.group)}")
