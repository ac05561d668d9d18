"""Which roles are vacant, and which are held by players."""

from collections.abc import Sequence

from rules.base.terms import Role
from rules.core.cache import remembered
from rules.core.realm import Realm
from rules.derived.feat_benefits import picks_of
from rules.model.leaders import Leader

CIVIL_SERVICE = "civil-service"


def is_serving(leader: Leader | None, turn: int) -> bool:
    """Whether the leader is in office. One who missed their downtime still is."""
    return bool(leader and not leader.rejected and (leader.absent_through is None or turn > leader.absent_through))


def vacant_roles(realm: Realm) -> list[Role]:
    return [role for role in Role if is_vacant(realm, role)]


def is_vacant(realm: Realm, role: Role) -> bool:
    leader, turn = realm.kingdom.leaders.get(role), realm.turn
    return leader is None or leader.idle_in == turn or not is_serving(leader, turn)


def vacancy_counts(realm: Realm, role: Role) -> bool:
    """Whether the role is vacant in a way that brings its penalty."""
    return is_vacant(realm, role) and role not in picks_of(realm, CIVIL_SERVICE)


@remembered
def player_roles(realm: Realm) -> Sequence[Role]:
    leaders = realm.kingdom.leaders
    return [role for role in Role if role in leaders and leaders[role].player is not None]


def leader_text(realm: Realm, role: Role) -> str:
    leader = realm.kingdom.leaders.get(role)
    return in_role(leader, role, "{} ({})") if leader else role.label


def in_role(leader: Leader, role: Role, form: str, bare: str = "{}") -> str:
    """Formats the name and role with `form`, or with `bare` if an NPC's name has the role in it: `NPC Viceroy`."""
    says_it = leader.player is None and role.label in leader.name.split()
    return (bare if says_it else form).format(leader.name, role.label)
