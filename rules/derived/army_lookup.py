"""Which armies there are, and where."""

from collections.abc import Iterable

from rules.base.name_matching import match
from rules.base.refusal import Refusal
from rules.book.armies import Tactic
from rules.core.realm import Realm
from rules.model.armies import MAX_ARMY_LEVEL, Army, ArmyProfile

NO_ARMY = "The kingdom has no army. Raise one with `/army recruit`."


def all_armies(realm: Realm) -> Iterable[Army]:
    return realm.campaign.forces.armies.values()


def own_armies(realm: Realm) -> list[Army]:
    return [army for army in all_armies(realm) if not army.enemy]


def armies_in(realm: Realm, hex_id: str, *, enemy: bool) -> list[Army]:
    return [army for army in all_armies(realm) if army.hex == hex_id and army.enemy == enemy]


def find_among(typed: str, armies: Iterable[Army]) -> Army:
    """By its key or its name."""
    by_key = {army.key: army for army in armies}
    return by_key.get(typed) or by_key[match(typed, {key: army.name for key, army in by_key.items()}, "army")]


def find_own_army(realm: Realm, typed: str) -> Army:
    if not (armies := own_armies(realm)):
        raise Refusal(NO_ARMY)
    return find_among(typed, armies)


def usual_level(realm: Realm) -> int:
    """Of the kingdom's own armies, and of an enemy of which no other is known."""
    return max(1, min(realm.kingdom.level, MAX_ARMY_LEVEL)) if realm.founded else 1


def level_of(realm: Realm, army: Army) -> int:
    return army.level if army.enemy else usual_level(realm)


def profile_of(realm: Realm, army: Army) -> ArmyProfile:
    return army.profile or realm.rules.warfare.basic[army.type]


def tactics_of(realm: Realm, army: Army) -> list[Tactic]:
    """Those that it was born with and those that it learned, once for each copy."""
    profile = profile_of(realm, army)
    return [realm.rules.tactics[key] for key in (*profile.innate, *profile.senses, *army.tactics)]
