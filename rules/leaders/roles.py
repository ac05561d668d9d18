from rules.realm import Realm
from rules.terms import Role


def vacancy_counts(realm: Realm, role: Role) -> bool:
    """Whether the role is empty, or its holder away, in a way that brings its penalty."""
    leader = realm.kingdom.leaders.get(role)
    return leader is None or (leader.absent_through is not None and realm.turn <= leader.absent_through)


def player_roles(realm: Realm) -> list[Role]:
    leaders = realm.kingdom.leaders
    return [role for role in Role if role in leaders and leaders[role].player is not None]


def leader_text(realm: Realm, role: Role) -> str:
    leader = realm.kingdom.leaders.get(role)
    return f"{leader.name} ({role.label})" if leader else role.label
