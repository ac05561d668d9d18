"""Named conditions on the kingdom that events ask about."""

from rules.base.terms import Degree
from rules.core.realm import Realm
from rules.derived.settlement_figures import count_working
from rules.engine.apply_effects import condition
from rules.model.scenes import Scene


@condition("kingdom-has", "the kingdom has a {}")
def _kingdom_has(realm: Realm, scene: Scene, structure: str) -> bool:
    return any(count_working(realm, settlement, structure) for settlement in realm.own_settlements())


@condition("any-settlement", "the kingdom has a settlement")
def _has_a_settlement(realm: Realm, scene: Scene, _: str) -> bool:
    return bool(realm.own_settlements())


@condition("settlement-has", "the settlement has a {}")
def _settlement_has(realm: Realm, scene: Scene, structure: str) -> bool:
    return any(count_working(realm, realm.settlements[at], structure) for at in scene.hexes if at in realm.settlements)


@condition("settlement-lacks", "the settlement has no {}")
def _settlement_lacks(realm: Realm, scene: Scene, structure: str) -> bool:
    return not _settlement_has(realm, scene, structure)


@condition("success-at", "{} has succeeded this turn")
def _has_succeeded(realm: Realm, scene: Scene, activity: str) -> bool:
    degrees = (attempt.degree for attempt in realm.kingdom.turn.attempts if attempt.activity == activity)
    return any(degree is not None and degree >= Degree.SUCCESS for degree in degrees)


@condition("no-success-at", "that turn had no successful {}")
def _has_not_succeeded(realm: Realm, scene: Scene, activity: str) -> bool:
    return not _has_succeeded(realm, scene, activity)


@condition("no-attempt-at", "nobody attempted {} that turn")
def _was_not_attempted(realm: Realm, scene: Scene, activity: str) -> bool:
    return all(attempt.activity != activity for attempt in realm.kingdom.turn.attempts)


@condition("treasury-holds", "the kingdom has {} RP")
def _treasury_holds(realm: Realm, scene: Scene, amount: str) -> bool:
    return realm.kingdom.rp >= int(amount)


@condition("stores-hold", "the kingdom has {} [Commodity|Commodities]")
def _stores_hold(realm: Realm, scene: Scene, amount: str) -> bool:
    return sum(realm.kingdom.commodities.values()) >= int(amount)
