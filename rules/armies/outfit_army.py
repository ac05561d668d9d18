"""Outfit Army: gear that is bought, or handed out from the spoils."""

from collections.abc import Iterator

from rules.armies.army_orders import ASK_ARMY, acting_armies, aim_at_army, ordered_army
from rules.armies.gear import bar_to_gear, give_gear, read_doses
from rules.base.name_matching import match_term
from rules.base.refusal import Refusal
from rules.base.terms import Rank, Skill
from rules.base.wording import counted
from rules.book.armies import Gear
from rules.book.entry import look_up
from rules.core.decisions import Option
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.skill_uses import needed_rank
from rules.engine.apply_effects import call
from rules.engine.tracks import change_rp
from rules.model.armies import Army
from rules.model.orders import Order
from rules.model.scenes import Outfit, Scene
from rules.orders.order import Ask, Plan, procedure


def _paid_for_old(army: Army, gear: Gear) -> int:
    return army.gear[gear.slot].paid if gear.slot and gear.slot in army.gear else 0


def _gear(realm: Realm, order: Order) -> Iterator[Option]:
    spoils = realm.campaign.forces.spoils
    for gear in sorted(realm.rules.gear.values(), key=lambda it: (it.key not in spoils, -it.bonus)):
        yield Option(gear.key, gear.name, "spoils" if gear.key in spoils else "")


def _amounts(realm: Realm, order: Order) -> Iterator[Option]:
    army = ordered_army(realm, order)
    if army and order.choice and not look_up(order.choice, realm.rules.gear, "gear").slot:
        room = realm.rules.warfare.potions - army.potions
        yield from (Option(str(doses), counted(doses, "dose")) for doses in range(1, room + 1))


@procedure(
    "gear", ASK_ARMY, Ask("choice", "Which gear?", _gear), Ask("amount", "How many doses?", _amounts, optional=True)
)
def _plan_outfit(realm: Realm, order: Order, plan: Plan) -> None:
    army, gear = aim_at_army(realm, order, plan), look_up(order.choice, realm.rules.gear, "gear")
    doses = read_doses(gear, order.amount)
    if bar := bar_to_gear(realm, army, gear, doses):
        raise Refusal(bar)
    wants_to_buy = bool(order.skill) and match_term(order.skill, Skill) is Skill.TRADE
    from_spoils = realm.campaign.forces.spoils.count(gear.key) >= doses and not wants_to_buy
    if from_spoils:
        plan.bar(Skill.TRADE, "spoils are handed out with Warfare")
    else:
        if gear.magical and realm.kingdom.rank(Skill.MAGIC).steps < needed_rank(realm, Rank.EXPERT).steps:
            raise Refusal(f"Buying {gear.name} needs the kingdom to be expert in Magic. Skills rise with its level.")
        plan.bar(Skill.WARFARE, "that is for the spoils of a battle, and gear is bought with Trade")
        plan.cost["rp"] = plan.cost.get("rp", 0) + max(0, gear.rp * doses - _paid_for_old(army, gear))
    plan.aim(about=Outfit(gear.key, from_spoils), count=doses)
    plan.target = f"{army.name}, {gear.name}"


@call("outfit", "the army gains the gear")
def _outfit(game: Game, scene: Scene, _: str) -> None:
    gear = game.rules.gear[scene.choice]
    for army in acting_armies(game, scene):
        paid = _paid_for_old(army, gear) + scene.paid.get("rp", 0)
        if scene.the(Outfit).spoils:
            paid = 0
            for _dose in range(scene.count):
                game.campaign.forces.spoils.remove(gear.key)
        give_gear(game, army, gear, scene.source, doses=scene.count, paid=paid)


@call("gear-refund", "no gear, and the RP come back", refunds=True)
def _refund(game: Game, scene: Scene, _: str) -> None:
    if paid := scene.paid.get("rp", 0):
        game.kingdom.turn.rp_spent -= paid
        change_rp(game, paid, "no gear was found, so the RP come back")
