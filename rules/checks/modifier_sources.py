"""The modifiers that come from the kingdom's own state."""

from collections.abc import Iterator

from rules.base.terms import RUIN_ABILITY, SKILL_ABILITY, Role, Skill, Step
from rules.book.entry import figure_at
from rules.checks.check import SOURCES, STANDING_SOURCES, Check
from rules.core.cache import remembered
from rules.core.realm import Realm
from rules.core.size import size_row
from rules.derived.feat_benefits import perk_modifiers
from rules.derived.leader_roles import is_serving, vacancy_counts, vacant_roles
from rules.derived.secondary_territory import secondary_territory
from rules.engine.tracks import in_anarchy, unrest_penalty
from rules.model.modifiers import Modifier, ModifierType

ACTIVITY_PHASE = (Step.LEADERSHIP, Step.REGION, Step.CIVIC)


@remembered
def skill_modifiers(realm: Realm, skill: Skill) -> tuple[Modifier, Modifier]:
    """Its ability's modifier, and the kingdom's proficiency in it."""
    kingdom, ability = realm.kingdom, SKILL_ABILITY[skill]
    score, rank = kingdom.scores[ability], kingdom.rank(skill)
    return (
        Modifier(ModifierType.ABILITY, (score - 10) // 2, f"{ability.label} {score}"),
        Modifier(ModifierType.PROFICIENCY, rank.steps and kingdom.level + 2 * rank.steps, str(rank)),
    )


def control_penalty(realm: Realm) -> Modifier:
    value = 0 if realm.rules.settings.size_modifier == "dc" else -size_row(realm).modifier
    return Modifier(ModifierType.UNTYPED, value, f"control penalty for Size {len(realm.kingdom.claimed)}")


def secondary_penalty(realm: Realm) -> Modifier:
    return Modifier(ModifierType.CIRCUMSTANCE, -realm.rules.settings.secondary_penalty, "secondary territory")


def invested_bonus(realm: Realm) -> int:
    return figure_at(realm.rules.tables.invested_bonus, realm.kingdom.level, 0)


def invested_modifier(realm: Realm, role: Role, bonus: int) -> Modifier:
    return Modifier(ModifierType.STATUS, bonus, f"{role.label} invested", (realm.rules.roles[role].ability,))


def vacancy_modifier(realm: Realm, role: Role) -> Modifier:
    # The Ruler's is the one vacancy that adds to the others.
    kind, entry = ModifierType.UNTYPED if role is Role.RULER else ModifierType.VACANCY, realm.rules.roles[role]
    return Modifier(kind, -entry.vacancy_penalty, f"{role.label} vacant", entry.vacancy_to)


@STANDING_SOURCES.add("size")
def _size(realm: Realm) -> Iterator[Modifier]:
    yield control_penalty(realm)


@SOURCES.add("territory")
def _territory(realm: Realm, check: Check) -> Iterator[Modifier]:
    if check.hexes and not secondary_territory(realm).isdisjoint(check.hexes):
        yield secondary_penalty(realm)


@STANDING_SOURCES.add("leaders")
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


@STANDING_SOURCES.add("unrest-and-ruin")
def _unrest_and_ruin(realm: Realm) -> Iterator[Modifier]:
    kingdom = realm.kingdom
    if kingdom.unrest:
        yield Modifier(ModifierType.STATUS, -unrest_penalty(realm), f"Unrest {kingdom.unrest}")
    if in_anarchy(realm):
        yield Modifier(ModifierType.DEGREE, -1, "anarchy")
    for ruin, track in kingdom.ruins.items():
        if track.penalty:
            yield Modifier(ModifierType.ITEM, -track.penalty, ruin.label, (RUIN_ABILITY[ruin],))


@STANDING_SOURCES.add("feats-and-features")
def _perks(realm: Realm) -> list[Modifier]:
    return perk_modifiers(realm)


@STANDING_SOURCES.add("timed")
def _timed(realm: Realm) -> list[Modifier]:
    turn = realm.turn
    return [modifier for modifier in realm.kingdom.modifiers if modifier.holds_in(turn)]
