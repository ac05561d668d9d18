"""An army's gear: what it can take, and handing it to another army."""

from typing import ClassVar

from rules.armies.changes import note_army
from rules.armies.figures import strikes_of
from rules.base.refusal import Refusal
from rules.base.terms import Who
from rules.base.wording import counted, quoted
from rules.book.armies import Gear
from rules.book.entry import look_up
from rules.core.action import Action
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.army_lookup import find_own_army, level_of, profile_of, tactics_of
from rules.derived.battle_lookup import is_in_battle
from rules.model.armies import Army, GearSlot, HeldGear


def takes_no_gear(realm: Realm, army: Army) -> bool:
    return any(tactic.no_gear for tactic in tactics_of(realm, army))


def bar_to_gear(realm: Realm, army: Army, gear: Gear, doses: int = 1) -> str:
    """Why the army can't take it, however it comes by it."""
    level, most = level_of(realm, army), realm.rules.warfare.potions
    held = army.gear.get(gear.slot) if gear.slot else None
    if takes_no_gear(realm, army):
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


def read_doses(gear: Gear, typed: str) -> int:
    if not typed:
        return 1
    if not (typed.isascii() and typed.isdigit() and len(typed) < 3 and int(typed) > 0):
        raise Refusal(f"{quoted(typed)} isn't a number of doses. Give one such as 2.")
    if gear.slot and int(typed) > 1:
        raise Refusal(f"An army has use for only one of {gear.name}. Only potions come in doses.")
    return int(typed)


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
        doses, why = read_doses(gear, str(self.doses)), f"from {giver.name} to {taker.name}"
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
