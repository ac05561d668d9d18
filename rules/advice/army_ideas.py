"""Ideas for one army's activity: healing it, and garrisoning it where it stands. Marches and fights are for people."""

from collections.abc import Iterator

from rules.advice.ideas import Idea
from rules.armies.army_upkeep import would_rest
from rules.armies.figures import FORTIFIED_BONUS, is_damaged, max_hp_of
from rules.armies.garrisons import places_in
from rules.armies.recover_army import Affliction, afflictions_of
from rules.core.realm import Realm
from rules.model.armies import Army, ArmyCondition
from rules.model.orders import Order

RECOVER, GARRISON = "recover-army", "garrison-army"
_TOO_WEARY = 2  # for a check to be worth a turn of rest


def for_army(key: str, realm: Realm) -> Iterator[Idea]:
    army = realm.campaign.forces.armies[key]
    if _is_better_resting(realm, army):
        return
    for affliction in afflictions_of(realm, army):
        yield Idea(Order(RECOVER, army=key, choice=affliction), _affliction_text(realm, army, affliction))
    is_attacking = any(gambit.hex == army.hex for gambit in realm.campaign.forces.gambits)
    if not (army.garrison or is_attacking):
        reason = f"{army.name} stands in the open. A garrison gives it +{FORTIFIED_BONUS} AC until it is deployed."
        for place in places_in(realm, army.hex):
            yield Idea(Order(GARRISON, army=key, choice=place), reason)


def _is_better_resting(realm: Realm, army: Army) -> bool:
    """Any activity costs an army its rest, which eases shaken and weary with no check."""
    weary, shaken = army.condition(ArmyCondition.WEARY), army.condition(ArmyCondition.SHAKEN)
    needs_more = is_damaged(realm, army) or ArmyCondition.LOST in army.conditions
    return would_rest(realm, army) and (weary >= _TOO_WEARY if needs_more else bool(weary or shaken))


def _affliction_text(realm: Realm, army: Army, affliction: Affliction) -> str:
    match affliction:
        case "lost":
            return f"{army.name} is lost, and can do nothing else until it is found."
        case "defeated":
            return f"{army.name} is defeated, and can't fight. A critical failure would destroy it."
        case "damaged":
            return f"{army.name} has {army.hp} of {max_hp_of(realm, army)} HP, and rest doesn't heal it."
        case "mired":
            return f"{army.name} is mired or pinned, which hinders its marches, and rest doesn't free it."
    sleepless = "" if would_rest(realm, army) else ", and gets no rest this turn"
    return f"{army.name} is {affliction} {army.condition(ArmyCondition(affliction))}{sleepless}."
