"""Checks armies, their marches and their battles."""

import re

from rules.armies.routes import DEPLOY_SKILLS, ENEMY_BORDER, OWN_BORDER
from rules.base.limits import MAX_ARMIES, MAX_ARMY_TACTICS, MAX_OTHER_ARMIES, MAX_SPOILS
from rules.base.wording import quoted
from rules.core.realm import Realm
from rules.derived.army_lookup import own_armies
from rules.files.references.battles import battle_mistakes, setup_mistakes
from rules.files.references.common import (
    MAX_FIGURE,
    MAX_TOTAL,
    bad_names,
    check,
    not_hexes,
    out_of_range,
    repeated,
    too_many,
    unknown,
)
from rules.house.key_paths import Mistakes
from rules.model.armies import Army, ArmyProfile, Forces
from rules.model.battles import Battle, PlannedBattle, Setup
from rules.model.scenes import March


@check.register
def _forces(forces: Forces, realm: Realm) -> Mistakes:
    armies = [*forces.armies.items(), *forces.for_hire.items()]
    ours = own_armies(realm)
    yield from too_many(MAX_ARMIES, **{"of the kingdom's armies": ours}, gambits=forces.gambits)
    yield from too_many(MAX_ARMIES + MAX_OTHER_ARMIES, armies=armies)
    yield from too_many(MAX_SPOILS, spoils=forces.spoils)
    yield from repeated((key for key, _ in armies), "army's key")
    yield from out_of_range(0, MAX_TOTAL, made=forces.made)
    yield from unknown(forces.spoils, realm.rules.gear, "gear in its rules")
    for key, army in armies:
        if army.key != key or not re.fullmatch("a[0-9]{1,9}", key):
            yield f"{quoted(key)} can't be the key of {quoted(army.name)}."
    if not realm.founded and (ours or forces.for_hire or forces.gambits):
        yield "it has armies of the kingdom's, but no kingdom."
    if any(army.enemy for army in forces.for_hire.values()):
        yield "an enemy army can't be for hire."


@check.register
def _army(army: Army, realm: Realm) -> Mistakes:
    rules = realm.rules
    yield from bad_names(army.name)
    yield from too_many(MAX_ARMY_TACTICS, tactics=army.tactics)
    yield from unknown(army.tactics, rules.tactics, "a tactic in its rules")
    for slot, held in army.gear.items():
        fitting = [key for key, gear in rules.gear.items() if gear.slot is slot]
        yield from unknown([held.gear], fitting, f"{slot} gear in its rules")
    if army.garrison:
        yield from unknown([army.garrison.fortification], rules.fortifications, "a fortification in its rules")


@check.register
def _army_profile(profile: ArmyProfile, realm: Realm) -> Mistakes:
    born_with = profile.innate + profile.senses
    yield from too_many(MAX_ARMY_TACTICS, tactics=born_with + profile.unique_tactics)
    yield from unknown(born_with, realm.rules.tactics, "a tactic in its rules")
    yield from bad_names(*profile.unique_tactics)


@check.register
def _march(march: March, realm: Realm) -> Mistakes:
    yield from out_of_range(2, MAX_FIGURE, **{"its route's length": len(march.route)})
    yield from unknown([march.skill], DEPLOY_SKILLS, "a skill that deploys an army")
    if march.border_dc not in (0, OWN_BORDER, ENEMY_BORDER):
        yield f"no border adds {march.border_dc} to a DC."


@check.register
def _battle(battle: Battle, realm: Realm) -> Mistakes:
    yield from not_hexes(realm, battle.hex)
    yield from bad_names(*(fighter.name for fighter in battle.fighters))
    yield from battle_mistakes(battle, realm) if realm.founded else ["it has a battle, but no kingdom."]


@check.register
def _planned_battle(plan: PlannedBattle, realm: Realm) -> Mistakes:
    yield from not_hexes(realm, plan.hex)


check.register(Setup, setup_mistakes)
