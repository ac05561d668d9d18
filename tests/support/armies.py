"""Armies for tests of the rules."""

from rules.armies.figures import max_hp_of
from rules.base.terms import Rank, Skill
from rules.model.armies import Army, ArmyCondition, ArmyType, HeldGear
from tests.support.checks import check_of
from tests.support.kingdoms import CAPITAL, a_kingdom


def an_army(scenario, name="First Foot", kind="infantry", hex=CAPITAL, *, gear=(), conditions=None, **fields):  # noqa: A002
    """Adds an army at full HP, with none of the consequences, and gives its key. `gear` is a list of keys."""
    forces, realm = scenario.campaign.forces, scenario.realm
    army = Army(forces.next_key(), name, ArmyType(kind), hex, **fields)
    army.gear = {realm.rules.gear[key].slot: HeldGear(key, realm.rules.gear[key].rp) for key in gear}
    army.conditions = {ArmyCondition(word): value for word, value in (conditions or {}).items()}
    army.hp = fields.get("hp", max_hp_of(realm, army))
    forces.armies[army.key] = army
    return army.key


def an_enemy(scenario, name="Raiders", kind="infantry", hex=CAPITAL, **fields):  # noqa: A002
    """As `an_army`. It has been seen, and is level 1, unless told otherwise."""
    return an_army(scenario, name, kind, hex, **{"enemy": True, "seen": True, **fields})


def army_of(scenario, key):
    """The army as it is now, since each action plays on a copy."""
    return scenario.campaign.forces.armies[key]


def a_host(level=1, claimed=CAPITAL, *, rank="trained", **fields):
    """A kingdom with 99 RP and one rank in every skill. Its d20s can reach all four degrees against the Control DC."""
    return a_kingdom(claimed, level=level, **{"rp": 99, "ranks": dict.fromkeys(Skill, Rank(rank))} | fields)


def modifiers_of(result):
    """The value of each modifier that counted on the result's check, by its source."""
    return {modifier.source: modifier.value for modifier in check_of(result).modifiers}
