from rules.base.name_matching import clean_name, folded, match_term
from rules.base.refusal import NothingChanges
from rules.base.terms import Role
from rules.core.action import Action
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.leader_roles import in_role
from rules.engine.held_modifiers import end_modifiers
from rules.engine.milestones import earn_milestone
from rules.model.leaders import Leader
from rules.model.modifiers import Modifier


def identity(character: Leader) -> str:
    """A key for a character: a player's character is known by their seat, whatever their name, and an NPC by name."""
    return f"npc:{folded(character.name)}" if character.player is None else f"seat:{character.player}"


def role_held_by(realm: Realm, character: Leader) -> Role | None:
    return next((role for role, leader in realm.kingdom.leaders.items() if _is_same(leader, character)), None)


def seat_leader(game: Game, role: Role, leader: Leader | None, why: str) -> None:
    """Fill or empty a role. A character holds one role, so any other that they held falls vacant."""
    leaders = game.kingdom.leaders
    known = [*leaders.values(), *game.kingdom.former_leaders]
    for other in [other for other in leaders if other is not role and leader and _is_same(leaders[other], leader)]:
        game.note(f"The {other.label}'s role is vacant", f"{leaders.pop(other).name} is now the {role.label}")
        _end_personal_modifiers(game, other)
    before = leaders.pop(role, None)
    if leader:
        leaders[role] = leader
        seated = in_role(leader, role, "{} is the {}", "{} takes office")
        game.note(seated, f"{why}, in place of {before.name}" if before else why)
    else:
        game.note(f"The {role.label}'s role is vacant", f"{why}; it was held by {before.name}" if before else why)
    _end_personal_modifiers(game, role)
    out = [one for one in known if not any(_is_same(one, sitting) for sitting in leaders.values())]
    game.kingdom.former_leaders = [one for one in out if one.player is not None or _still_owes(one, game.turn)]
    earn_council_milestone(game)


def with_past_absences(realm: Realm, candidate: Leader) -> Leader:
    """The candidate with any absence and missed downtime on their record, so that changing role sheds neither."""
    for one in (*realm.kingdom.leaders.values(), *realm.kingdom.former_leaders):
        if _is_same(one, candidate):
            return Leader(candidate.name, candidate.player, one.absent_through, one.activities_lost_in, one.idle_in)
    return candidate


def character_name(realm: Realm, seat: int | None) -> str:
    """The name of the character whom this seat plays, in office or out of it, or ""."""
    known = (*realm.kingdom.leaders.values(), *realm.kingdom.former_leaders)
    return next((one.name for one in known if seat is not None and one.player == seat), "")


def earn_council_milestone(game: Game) -> None:
    if sum(not leader.rejected for leader in game.kingdom.leaders.values()) == len(Role):
        earn_milestone(game, "full-council")


def _end_personal_modifiers(game: Game, role: Role) -> None:
    def is_theirs(modifier: Modifier) -> bool:
        return len(modifier.to) == 1 and f"leader:{role}" in modifier.to[0].split()

    end_modifiers(game, is_theirs, "the role has changed hands")


def _still_owes(leader: Leader, turn: int) -> bool:
    owed = (leader.absent_through, leader.activities_lost_in, leader.idle_in)
    return any(last is not None and last >= turn for last in owed)


def _is_same(one: Leader, other: Leader) -> bool:
    return identity(one) == identity(other)


class AssignLeader(Action, frozen=True, stored_as="AssignLeader"):
    """With a seat, a player's character; with only a name, an NPC; with neither, the role falls vacant."""

    role: str
    name: str = ""
    seat: int | None = None
    member_name: str = ""  # names a character who has no name yet

    def apply(self, game: Game) -> None:
        role = match_term(self.role, Role)
        name = self.name or character_name(game, self.seat) or self.member_name
        leader = Leader(clean_name(name), self.seat) if name else None
        if leader is None and role not in game.kingdom.leaders:
            raise NothingChanges(f"The {role.label}'s role is already vacant. Give a member or a name to fill it.")
        game.report.title = f"A new {role.label}" if leader else f"No {role.label}"
        seat_leader(game, role, leader, "the GM's appointment" if leader else "the GM's ruling")
