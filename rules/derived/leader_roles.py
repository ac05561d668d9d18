"""Who the leaders are, which roles are vacant, and which are held by players."""

import re
from collections.abc import Sequence

from rules.base.name_matching import Name, folded, match
from rules.base.refusal import Refusal
from rules.base.terms import Role
from rules.core.cache import remembered
from rules.core.realm import Realm
from rules.derived.feat_benefits import picks_of
from rules.model.leaders import Leader

CIVIL_SERVICE = "civil-service"


def own_seat(character: Leader) -> int | None:
    """The seat of the player whose own character this is. An NPC has none, and nor does a companion."""
    return None if character.companion else character.player


def identity(character: Leader) -> str:
    """A key for a character. A player's own is known by their seat, whatever their name.

    NPCs and companions are known by name, so one stays the same person when a player takes them on or gives them up.
    """
    seat = own_seat(character)
    return f"npc:{folded(character.name)}" if seat is None else f"seat:{seat}"


def is_same(one: Leader, other: Leader) -> bool:
    return identity(one) == identity(other)


def is_serving(leader: Leader | None, turn: int) -> bool:
    """Whether the leader is in office. One who missed their downtime still is."""
    return bool(leader and not leader.rejected and (leader.absent_through is None or turn > leader.absent_through))


def vacant_roles(realm: Realm) -> list[Role]:
    return [role for role in Role if is_vacant(realm, role)]


def free_roles(realm: Realm) -> list[Role]:
    """The roles that a new player may take: nobody holds them, or only an NPC who was never given a name."""
    leaders = realm.kingdom.leaders
    return [role for role in Role if role not in leaders or is_nameless(leaders[role], role)]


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


@remembered
def acting_roles(realm: Realm) -> Sequence[Role]:
    """The roles that take activities this turn: the players', and then those of NPCs whom the GM has given some."""
    leaders, given = realm.kingdom.leaders, realm.kingdom.turn.extra_for
    npcs = [role for role in Role if given.get(role, 0) > 0 and role in leaders and leaders[role].player is None]
    return [*player_roles(realm), *npcs]


def leader_names(realm: Realm) -> dict[Role, Name]:
    """Each role as it is listed, which can also be typed as the role alone or its holder's name."""
    held = {role: Name(leader_text(realm, role), role.label, one.name) for role, one in realm.kingdom.leaders.items()}
    return {role: held.get(role) or Name(role.label) for role in Role}


def find_role(realm: Realm, typed: str) -> Role:
    """The role that was named, by its title or by its holder's name. A title wins over a name that is spelt alike."""
    title = folded(typed)
    return Role(title) if title in list(Role) else match(typed, leader_names(realm), "leader")


def holder_of(realm: Realm, role: Role) -> Leader:
    if role not in realm.kingdom.leaders:
        raise Refusal(f"Nobody is the {role.label}. Fill the role with `/leader assign`, or name another leader.")
    return realm.kingdom.leaders[role]


def leader_text(realm: Realm, role: Role) -> str:
    leader = realm.kingdom.leaders.get(role)
    return in_role(leader, role, "{} ({})") if leader else role.label


def in_role(leader: Leader, role: Role, form: str, bare: str = "{}") -> str:
    """Formats the name and role with `form`, or with `bare` if an NPC's name has the role in it: `NPC Viceroy`."""
    is_titled = leader.player is None and role.label in leader.name.split()
    return (bare if is_titled else form).format(leader.name, role.label)


def nameless_npc(role: Role) -> Leader:
    return Leader(f"NPC {role.label}")


def is_nameless(leader: Leader, role: Role) -> bool:
    """Whether this is an NPC who is called only after their role, as the bot calls them, and not `General Ordo`."""
    return leader.player is None and bool(re.fullmatch(rf"(?:NPC |New )?{role.label}(?: \d+)?", leader.name))
