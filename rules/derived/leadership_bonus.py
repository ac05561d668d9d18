"""Each leader's own bonus and specialties, at a table that plays with them."""

from collections.abc import Sequence

from rules.base.terms import Role, Skill
from rules.book.entry import figure_at
from rules.core.cache import remembered
from rules.core.realm import Realm
from rules.derived.feat_benefits import perks
from rules.derived.leader_roles import is_serving, own_seat
from rules.model.modifiers import Modifier, ModifierType

LEADERSHIP_BONUS = "leadership-bonus"  # the key of its modifiers


def leadership_bonus(realm: Realm, role: Role) -> int:
    """The bonus that was entered. Without one, an NPC or a companion goes by their level, and a player's own has 0."""
    leader = realm.kingdom.leaders.get(role)
    if leader is None or not realm.rules.leadership.own_bonuses:
        return 0
    if leader.bonus is not None or own_seat(leader) is not None:
        return leader.bonus or 0
    return figure_at(realm.rules.leadership.npc_bonuses[leader.kind], leader.level, 0)


def extra_specialties_allowed(realm: Realm, role: Role) -> int:
    bonus = leadership_bonus(realm, role)
    return sum(0 < perk.specialty_from <= bonus for perk in perks(realm).held.values())


def extra_specialties(realm: Realm, role: Role) -> list[Skill]:
    """The leader's own picks that count now. One that a lost feat or a lower bonus has suspended is left out."""
    leader, own = realm.kingdom.leaders.get(role), realm.rules.role_skills[role].specialties
    picked = [skill for skill in leader.specialties if skill not in own] if leader else []
    return picked[: extra_specialties_allowed(realm, role)]


def specialties(realm: Realm, role: Role) -> list[Skill]:
    return [*realm.rules.role_skills[role].specialties, *extra_specialties(realm, role)]


@remembered
def leadership_modifiers(realm: Realm, rollers: tuple[Role, ...]) -> Sequence[Modifier]:
    """For each skill, the best Leadership bonus among these leaders. It is halved outside their specialties."""
    best: dict[Skill, Modifier] = {}
    for role in rollers:
        if not is_serving(realm.kingdom.leaders.get(role), realm.turn):
            continue
        bonus, special = leadership_bonus(realm, role), specialties(realm, role)
        for skill in Skill:
            value, source = (bonus, "specialty") if skill in special else (bonus // 2, "half bonus")
            if value > (best[skill].value if skill in best else 0):
                best[skill] = Modifier(
                    ModifierType.LEADERSHIP, value, f"{role.label}'s {source}", (skill,), key=LEADERSHIP_BONUS
                )
    return tuple(best.values())
