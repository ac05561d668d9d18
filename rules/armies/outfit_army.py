"""Outfit Army, and handing gear from one army to another."""

from collections.abc import Iterator
from typing import ClassVar

from rules.armies.army_orders import ASK_ARMY, acting_armies, aim_at_army, ordered_army
from rules.armies.changes import note_army
from rules.armies.figures import strikes_of
from rules.base.name_matching import match_term
from rules.base.refusal import Refusal
from rules.base.terms import Rank, Skill, Who
from rules.base.wording import counted, quoted
from rules.book.armies import Gear
from rules.book.entry import look_up
from rules.core.action import Action
from rules.core.decisions import Option
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.army_lookup import find_own_army, level_of, profile_of, tactics_of
from rules.derived.battle_lookup import is_in_battle
from rules.derived.skill_uses import needed_rank
from rules.engine.apply_effects import call
from rules.engine.tracks import change_rp
from rules.model.armies import Army, GearSlot, HeldGear
from rules.model.orders import Order
from rules.model.scenes import Outfit, Scene
from rules.orders.order import Ask, Plan, procedure


def bar_to_gear(realm: Realm, army: Army, gear: Gear, doses: int = 1) -> str:
    """Why the army can't take it, however it comes by it."""
    level, most = level_of(realm, army), realm.rules.warfare.potions
    held = army.gear.get(gear.slot) if gear.slot else None
    if any(tactic.no_gear for tactic in tactics_of(realm, army)):
        return f"{army.name} is made up of engines of war, which take no gear."
    if gear.level > level:
        return f"{gear.named_with('needs')} an army of level {gear.level}, and {army.name} is level {level}."
    if not gear.slot and army.potions + doses > most:
        return f"An army holds {counted(most, 'dose')} at most, and {army.name} has {army.potions}."
    if held and realm.rules.gear[held.gear].bonus >= gear.bonus:
        return f"{army.name} already has {realm.rules.gear[held.gear].name}. Choose other gear."
    if gear.slot is GearSlot.WEAPON and len(profile_of(realm, army).strikes) > 1:
        return f"{army.name} already has both Strikes. Choose other gear."
    if gear.slot in (GearSlot.MELEE, GearSlot.RANGED) and str(gear.slot) not in strikes_of(realm, army):
        return f"{army.name} has no {gear.slot} Strike. Give it an Additional Weapon first."
    return ""


def give_gear(game: Game, army: Army, gear: Gear, why: str, *, doses: int = 1, paid: int = 0) -> None:
    if gear.slot:
        army.gear[gear.slot] = HeldGear(gear.key, paid)
        note_army(game, army, f"gains {gear.name}", why)
    else:
        army.potions += doses
        note_army(game, army, f"{gear.name} {army.potions - doses} → {army.potions}", why)


def take_gear(game: Game, army: Army, gear: Gear, why: str, *, doses: int = 1) -> int:
    """Returns the RP that were paid for it."""
    if gear not in gear_of(game, army) or (not gear.slot and army.potions < doses):
        raise Refusal(
            f"{army.name} has {'too few' if army.potions and not gear.slot else 'no'} {gear.name}. See `/army show`."
        )
    if gear.slot:
        note_army(game, army, f"gives up {gear.name}", why)
        return army.gear.pop(gear.slot).paid
    army.potions -= doses
    note_army(game, army, f"{gear.name} {army.potions + doses} → {army.potions}", why)
    return 0


def gear_of(realm: Realm, army: Army) -> list[Gear]:
    potions = [gear for gear in realm.rules.gear.values() if not gear.slot][:1] if army.potions else []
    return [*(realm.rules.gear[held.gear] for held in army.gear.values()), *potions]


def _paid_for_old(army: Army, gear: Gear) -> int:
    return army.gear[gear.slot].paid if gear.slot and gear.slot in army.gear else 0


def _doses(gear: Gear, typed: str) -> int:
    if not typed:
        return 1
    if not (typed.isascii() and typed.isdigit() and len(typed) < 3 and int(typed) > 0):
        raise Refusal(f"{quoted(typed)} isn't a number of doses. Give one such as 2.")
    if gear.slot and int(typed) > 1:
        raise Refusal(f"An army has use for only one of {gear.name}. Only potions come in doses.")
    return int(typed)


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
    doses = _doses(gear, order.amount)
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


class TransferGear(Action, frozen=True, stored_as="TransferGear"):
    """It takes no activity, and the RP paid for the gear go with it."""

    who: ClassVar[Who] = Who.PLAYERS
    army: str
    gear: str
    to: str
    doses: int = 1

    def apply(self, game: Game) -> None:
        giver, taker = find_own_army(game, self.army), find_own_army(game, self.to)
        gear = look_up(self.gear, game.rules.gear, "gear")
        doses, why = _doses(gear, str(self.doses)), f"from {giver.name} to {taker.name}"
        if bar := bar_to_transfer(game, giver, taker):
            raise Refusal(bar)
        game.report.title = f"{gear.name} handed over"
        paid = take_gear(game, giver, gear, why, doses=doses)
        if bar := bar_to_gear(game, taker, gear, doses):
            raise Refusal(bar)
        if gear.slot and (old := taker.gear.get(gear.slot)):  # the two swap, so that nothing is lost
            give_gear(game, giver, game.rules.gear[old.gear], "in exchange", paid=old.paid)
        give_gear(game, taker, gear, why, doses=doses, paid=paid)


def bar_to_transfer(realm: Realm, giver: Army, taker: Army) -> str:
    if giver.key == taker.key:
        return "Name another army to take the gear."
    if giver.hex != taker.hex:
        return f"Gear moves only within a hex. {giver.name} is in {giver.hex}, and {taker.name} is in {taker.hex}."
    if is_in_battle(realm, giver) or is_in_battle(realm, taker):
        return "Gear can't move during a battle. Hand it over once the battle has ended."
    return ""
