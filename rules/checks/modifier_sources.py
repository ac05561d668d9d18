"""Everything that can modify a check, and the order in which it is counted."""

from collections.abc import Iterator

from rules.base.terms import RUIN_ABILITY, SKILL_ABILITY, Role, Skill, Step
from rules.book.entry import figure_at
from rules.checks.check import Check
from rules.checks.item_bonuses import cut_off_penalty, item_bonuses, ruler_bonus
from rules.core.cache import remembered
from rules.core.realm import Realm
from rules.core.size import size_row
from rules.derived.feat_benefits import perk_modifiers, untrained_proficiency
from rules.derived.leader_roles import is_serving, vacancy_counts, vacant_roles
from rules.derived.leadership_bonus import leadership_modifiers
from rules.derived.running_events import PLAGUE, running_of_kind
from rules.derived.secondary_territory import secondary_territory
from rules.derived.settlement_figures import count_working
from rules.derived.unique_features import boon_modifiers
from rules.engine.tracks import in_anarchy, unrest_penalty
from rules.model.modifiers import Modifier, ModifierType

ACTIVITY_PHASE = (Step.LEADERSHIP, Step.REGION, Step.CIVIC, Step.ARMY)
PLAGUE_PENALTY = -2
INVESTED, CONTROL = "invested-role", "control-penalty"  # keys of modifiers


def standing_modifiers(realm: Realm) -> Iterator[Modifier]:
    """The kingdom's modifiers for all checks, to be filtered by their `to`. A roll lists each type in this order."""
    yield from perk_modifiers(realm)
    yield from _leaders(realm)
    yield from boon_modifiers(realm)
    yield control_penalty(realm)
    yield from (modifier for modifier in realm.kingdom.modifiers if modifier.holds_in(realm.turn))
    yield from _unrest_and_ruin(realm)


def particular_modifiers(realm: Realm, check: Check) -> Iterator[Modifier]:
    """The modifiers that depend on the check's purpose or target. They are listed after the standing ones."""
    if realm.rules.leadership.own_bonuses:
        yield from leadership_modifiers(realm, _rollers(check))
    yield from cut_off_penalty(realm, check)
    yield from _plague_slows_building(realm, check)
    yield from ruler_bonus(realm, check)
    yield from item_bonuses(realm, check)
    yield from _territory(realm, check)


@remembered
def skill_modifiers(realm: Realm, skill: Skill) -> tuple[Modifier, Modifier]:
    """Its ability's modifier, and the kingdom's proficiency in it."""
    kingdom, ability = realm.kingdom, SKILL_ABILITY[skill]
    score, rank = kingdom.scores[ability], kingdom.rank(skill)
    proficiency = kingdom.level + 2 * rank.steps if rank.steps else untrained_proficiency(realm)
    return (
        Modifier(ModifierType.ABILITY, (score - 10) // 2, f"{ability.label} {score}"),
        Modifier(ModifierType.PROFICIENCY, proficiency, str(rank)),
    )


def control_penalty(realm: Realm) -> Modifier:
    value = 0 if realm.rules.settings.size_modifier == "dc" else -size_row(realm).modifier
    return Modifier(ModifierType.UNTYPED, value, f"control penalty for Size {len(realm.kingdom.claimed)}", key=CONTROL)


def secondary_penalty(realm: Realm) -> Modifier:
    return Modifier(ModifierType.CIRCUMSTANCE, -realm.rules.settings.secondary_penalty, "secondary territory")


def invested_bonus(realm: Realm) -> int:
    return figure_at(realm.rules.invested_bonuses, realm.kingdom.level, 0)


def invested_modifier(realm: Realm, role: Role, bonus: int) -> Modifier:
    return Modifier(
        ModifierType.STATUS, bonus, f"{role.label} invested", (realm.rules.roles[role].ability,), key=INVESTED
    )


def vacancy_modifier(realm: Realm, role: Role) -> Modifier:
    # The Ruler's is the one vacancy that adds to the others.
    kind, entry = ModifierType.UNTYPED if role is Role.RULER else ModifierType.VACANCY, realm.rules.roles[role]
    return Modifier(kind, -entry.vacancy_penalty, f"{role.label} vacant", entry.vacancy_to)


def _rollers(check: Check) -> tuple[Role, ...]:
    """The leader who rolls. A check that is nobody's own, such as the GM's, falls to whoever suits it best."""
    return tuple(role for role in Role if f"leader:{role}" in check.tags) or tuple(Role)


def _plague_slows_building(realm: Realm, check: Check) -> Iterator[Modifier]:
    if Step.CIVIC not in check.tags:
        return
    for plague in running_of_kind(realm, PLAGUE):
        if plague.hex in check.hexes and not count_working(realm, realm.settlements[plague.hex], "sewer-system"):
            yield Modifier(ModifierType.STATUS, PLAGUE_PENALTY, "Plague")


def _territory(realm: Realm, check: Check) -> Iterator[Modifier]:
    if check.hexes and not secondary_territory(realm).isdisjoint(check.hexes):
        yield secondary_penalty(realm)


def _leaders(realm: Realm) -> Iterator[Modifier]:
    kingdom, bonus = realm.kingdom, invested_bonus(realm)
    for role in kingdom.invested:
        if is_serving(kingdom.leaders.get(role), kingdom.turn.number):
            yield invested_modifier(realm, role, bonus)
    for role in vacant_roles(realm):
        if vacancy_counts(realm, role):
            yield vacancy_modifier(realm, role)
    for role, leader in kingdom.leaders.items():
        if leader.probation_since is not None:
            to = tuple(f"leader:{role} {step}" for step in ACTIVITY_PHASE)
            yield Modifier(ModifierType.CIRCUMSTANCE, -1, f"{role.label} on probation", to)


def _unrest_and_ruin(realm: Realm) -> Iterator[Modifier]:
    kingdom = realm.kingdom
    if kingdom.unrest:
        yield Modifier(ModifierType.STATUS, -unrest_penalty(realm), f"Unrest {kingdom.unrest}")
    if in_anarchy(realm):
        yield Modifier(ModifierType.DEGREE, -1, "anarchy")
    for ruin, track in kingdom.ruins.items():
        if track.penalty:
            yield Modifier(ModifierType.ITEM, -track.penalty, ruin.label, (RUIN_ABILITY[ruin],))
