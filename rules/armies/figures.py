"""An army's standing figures, each with its sources. A battle adds what holds only there."""

from collections.abc import Iterator, Mapping
from math import ceil

from msgspec import Struct

from rules.book.armies import Statistic
from rules.checks.stacking import StackedModifiers
from rules.core.realm import Realm
from rules.derived.army_lookup import level_of, profile_of, tactics_of
from rules.model.armies import Army, ArmyCondition, GearSlot, Offset, Strike
from rules.model.modifiers import Modifier, ModifierType

BREAKING_POINT = 4  # the mired that pins, the shaken that routs, and the shaken or weary that disbands unpaid troops
FORTIFIED_BONUS = 4
OUTFLANKED_PENALTY = -2
SUPPLIED_SAVING = 2
_GEAR_FOR: Mapping[Statistic, GearSlot] = {"ac": GearSlot.ARMOR, "melee": GearSlot.MELEE, "ranged": GearSlot.RANGED}
_PENALISED_BY: Mapping[Statistic, tuple[ArmyCondition, ...]] = {
    "ac": (ArmyCondition.WEARY,),
    "maneuver": (ArmyCondition.WEARY, ArmyCondition.MIRED),
    "morale": (ArmyCondition.SHAKEN,),
}


class ArmyFigures(Struct, frozen=True):
    """Each `StackedModifiers` has a `total`, and its sources in `counted`. A statistic's DC is 10 more."""

    level: int
    statistics: Mapping[Statistic, StackedModifiers]  # without a Strike that it lacks
    max_hp: StackedModifiers
    rout_threshold: int | None  # None if it is fearless
    consumption: StackedModifiers
    shots: int  # in each battle; 0 with no ranged Strike
    slots: int  # for tactics
    recruitment_dc: int


def figures_of(realm: Realm, army: Army, *, conditions: bool = True) -> ArmyFigures:
    """Without `conditions`, it leaves out all that a battle can change: conditions, the garrison and its wounds."""
    level, warfare = level_of(realm, army), realm.rules.warfare
    strikes, threshold = strikes_of(realm, army), rout_threshold_of(realm, army)
    bloodied = conditions and threshold is not None and army.hp <= threshold
    statistics: dict[Statistic, StackedModifiers] = {}
    held: tuple[Statistic, ...] = ("scouting", "ac", "maneuver", "morale", *strikes)
    for statistic in held:
        parts = [*_lasting_parts(realm, army, statistic), *_tactic_parts(realm, army, statistic, bloodied)]
        if conditions:
            parts += _condition_parts(army, statistic)
        statistics[statistic] = StackedModifiers().plus(parts)
    shots = warfare.shots + sum(tactic.shots for tactic in tactics_of(realm, army))
    return ArmyFigures(
        level,
        statistics,
        _max_hp(realm, army),
        threshold,
        consumption_of(realm, army),
        shots if "ranged" in strikes else 0,
        slots_of(realm, army),
        recruitment_dc_of(realm, army),
    )


def strikes_of(realm: Realm, army: Army) -> tuple[Strike, ...]:
    return ("melee", "ranged") if GearSlot.WEAPON in army.gear else profile_of(realm, army).strikes


def max_hp_of(realm: Realm, army: Army) -> int:
    return _max_hp(realm, army).total


def is_damaged(realm: Realm, army: Army) -> bool:
    return 0 < army.hp < max_hp_of(realm, army)


def is_pinned(army: Army) -> bool:
    return ArmyCondition.PINNED in army.conditions or army.condition(ArmyCondition.MIRED) >= BREAKING_POINT


def rout_threshold_of(realm: Realm, army: Army) -> int | None:
    profile, most = profile_of(realm, army), max_hp_of(realm, army)
    if profile.fearless:
        return None
    usual = most // 2 if profile.rout_threshold is None else profile.rout_threshold
    return min([usual, *(ceil(most / it.rout_divisor) for it in tactics_of(realm, army) if it.rout_divisor)])


def slots_of(realm: Realm, army: Army) -> int:
    return realm.rules.warfare.levels.tactics[level_of(realm, army) - 1]


def free_slots(realm: Realm, army: Army) -> int:
    profile = profile_of(realm, army)
    return max(0, slots_of(realm, army) - len(profile.innate) - len(profile.unique_tactics) - len(army.tactics))


def recruitment_dc_of(realm: Realm, army: Army) -> int:
    offset = profile_of(realm, army).offsets.get("recruitment", 0)
    return realm.rules.warfare.levels.dc_at(level_of(realm, army)) + offset


def consumption_of(realm: Realm, army: Army) -> StackedModifiers:
    """What it would eat in an Upkeep now. Enemies eat nothing of the kingdom's."""
    if army.enemy:
        return StackedModifiers()
    usual = profile_of(realm, army).consumption
    parts = [_part(usual, _kind(army))]
    if army.garrison and army.garrison.supplied and usual > 1:
        parts.append(_part(-min(SUPPLIED_SAVING, usual - 1), "Garrison"))
    elif not army.garrison and army.hex not in realm.settlements:
        for tactic in tactics_of(realm, army):
            if saved := min(tactic.forage, sum(part.value for part in parts)):
                parts.append(_part(-saved, tactic.name))
    return StackedModifiers().plus(parts)


def _max_hp(realm: Realm, army: Army) -> StackedModifiers:
    toughened = (_part(tactic.hp, tactic.name) for tactic in tactics_of(realm, army) if tactic.hp)
    return StackedModifiers().plus([_part(profile_of(realm, army).hp, _kind(army)), *toughened])


def _lasting_parts(realm: Realm, army: Army, statistic: Statistic) -> Iterator[Modifier]:
    level, table, profile = level_of(realm, army), realm.rules.warfare.levels, profile_of(realm, army)
    offset: Offset
    match statistic:
        case "melee" | "ranged":
            column, offset = table.attack, "attack"
        case "maneuver" | "morale":
            column, offset = table.high_save if statistic == profile.high_save else table.low_save, statistic
        case _:
            column, offset = table.ac if statistic == "ac" else table.scouting, statistic
    yield _part(column[level - 1], f"Level {level}")
    if adjustment := profile.offsets.get(offset):
        yield _part(adjustment, _kind(army))
    if statistic in _GEAR_FOR and (held := army.gear.get(_GEAR_FOR[statistic])):
        gear = realm.rules.gear[held.gear]
        yield _part(gear.bonus, gear.name)


def _tactic_parts(realm: Realm, army: Army, statistic: Statistic, bloodied: bool) -> Iterator[Modifier]:
    for tactic in tactics_of(realm, army):
        for bonus in tactic.bonuses:
            holds = statistic in bonus.to and not bonus.against and (bloodied or not bonus.bloodied)
            if holds and (value := bonus.at(level_of(realm, army))):
                yield Modifier(bonus.type, value, tactic.name, key=tactic.key)


def _condition_parts(army: Army, statistic: Statistic) -> Iterator[Modifier]:
    for condition in _PENALISED_BY.get(statistic, ()):
        if value := army.condition(condition):
            yield Modifier(ModifierType.CIRCUMSTANCE, -value, f"{condition.label} {value}")
    if statistic == "ac" and is_pinned(army):
        yield Modifier(ModifierType.CIRCUMSTANCE, OUTFLANKED_PENALTY, "Pinned")
    if statistic == "ac" and army.garrison:
        yield Modifier(ModifierType.ITEM, FORTIFIED_BONUS, "Fortified")


def _kind(army: Army) -> str:
    return "Specialized" if army.profile else army.type.label


def _part(value: int, source: str) -> Modifier:
    return Modifier(ModifierType.UNTYPED, value, source)
