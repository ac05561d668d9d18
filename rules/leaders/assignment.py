from itertools import count

from msgspec.structs import replace

from rules.base.name_matching import MAX_NAME, clean_name, match_term
from rules.base.refusal import NothingChanges, Refusal
from rules.base.terms import Role
from rules.base.wording import listed
from rules.core.action import Action
from rules.core.actor import roles_of_seat
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.leader_roles import in_role, is_nameless, is_same, leader_text, nameless_npc, own_seat
from rules.engine.held_modifiers import end_modifiers
from rules.engine.milestones import earn_milestone
from rules.model.leaders import Leader
from rules.model.modifiers import Modifier
from rules.model.report import Placement


class MoveOrAdd(Refusal):
    """A member whose character holds a role is given another, and the GM hasn't said whether they keep the first."""

    def __init__(self, name: str, held: Role, role: Role) -> None:
        super().__init__(
            f"{name} is the {held.label}. Do they move, and leave that role vacant? "
            f"Or does their player keep it, and play the {role.label} too, as a companion?"
        )


def role_held_by(realm: Realm, character: Leader) -> Role | None:
    return next((role for role, leader in realm.kingdom.leaders.items() if is_same(leader, character)), None)


def seat_leader(game: Game, role: Role, leader: Leader | None, why: str) -> None:
    """Fill or empty a role. A character holds one role, so any other that they held falls vacant."""
    leaders = game.kingdom.leaders
    known = [*leaders.values(), *game.kingdom.former_leaders]
    for other in [other for other in leaders if other is not role and leader and is_same(leaders[other], leader)]:
        game.note(f"The {other.label}'s role is vacant", f"{leaders.pop(other).name} is now the {role.label}")
        _end_personal_modifiers(game, other)
    before = leaders.pop(role, None)
    if leader:
        leaders[role] = _with_abilities(leader, before, known)
        seated = in_role(leader, role, "{} is the {}", "{} takes office")
        game.note(seated, f"{why}, in place of {before.name}" if before and before.name != leader.name else why)
    else:
        game.note(f"The {role.label}'s role is vacant", f"{why}; it was held by {before.name}" if before else why)
    _end_personal_modifiers(game, role)
    out = [one for one in known if not any(is_same(one, sitting) for sitting in leaders.values())]
    game.kingdom.former_leaders = [one for one in out if own_seat(one) is not None or _still_owes(one, game.turn)]
    earn_council_milestone(game)


def _with_abilities(leader: Leader, before: Leader | None, known: list[Leader]) -> Leader:
    """An NPC's level goes with them. An entered bonus and picked specialties last only while they keep the role."""
    past = next((one for one in known if is_same(one, leader)), leader)
    leader = replace(leader, level=past.level, kind=past.kind)
    if before and is_same(before, leader):
        return replace(leader, bonus=before.bonus, specialties=before.specialties)
    return leader


def with_past_absences(realm: Realm, candidate: Leader) -> Leader:
    """The candidate with any absence and missed downtime on their record, so that changing role sheds neither."""
    for one in (*realm.kingdom.leaders.values(), *realm.kingdom.former_leaders):
        if is_same(one, candidate):
            owed = one.absent_through, one.activities_lost_in, one.idle_in
            return Leader(candidate.name, candidate.player, *owed, companion=candidate.companion)
    return candidate


def character_name(realm: Realm, seat: int | None) -> str:
    """The name of this seat's own character, in office or out of it, or ""."""
    known = (*realm.kingdom.leaders.values(), *realm.kingdom.former_leaders)
    return next((one.name for one in known if seat is not None and own_seat(one) == seat), "")


def companion_loss(realm: Realm, role: Role, leader: Leader) -> str:
    """A warning if seating this character would cost a member one of their leaders in a way that is easily missed."""
    held, holder = role_held_by(realm, leader), realm.kingdom.leaders.get(role)
    player = realm.kingdom.leaders[held].player if held else None
    if held is None or player is None:
        return ""
    if player != leader.player:
        fate = "an NPC" if leader.player is None else "another player's"
        return f"A player plays {leader.name} as the {held.label}, and would lose them: they become {fate}."
    if holder and held is not role and holder.player == player:
        return f"{leader.name} would take the place of {holder.name}, so their player would have one leader fewer."
    return ""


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


class AssignLeader(Action, frozen=True, stored_as="AssignLeader"):
    """With a seat, a player's character; with only a name, an NPC; with neither, the role falls vacant."""

    role: str
    name: str = ""
    seat: int | None = None
    member_name: str = ""  # names a character who has no name yet
    companion: bool | None = False  # played beside the member's own character; None asks, if they would lose a role
    swaps: bool = False  # a nameless NPC who is displaced takes the role that the character leaves

    def apply(self, game: Game) -> None:
        role = match_term(self.role, Role)
        if self.companion and self.seat is None:
            raise Refusal(
                "A companion is played by a member. Give the member option, or leave companion out for an NPC."
            )
        leader = self._character(game, role)
        if leader is None and role not in game.kingdom.leaders:
            raise NothingChanges(f"The {role.label}'s role is already vacant. Give a member or a name to fill it.")
        if leader and (warning := companion_loss(game, role, leader)):
            game.confirm(warning, "Go ahead")
        game.report.title = f"A new {role.label}" if leader else f"No {role.label}"
        game.report.placement = Placement.EDITS
        left, displaced = role_held_by(game, leader) if leader else None, game.kingdom.leaders.get(role)
        if self.swaps and left and displaced and is_nameless(displaced, role):
            seat_leader(game, left, nameless_npc(left), "an exchange of roles")
        seat_leader(game, role, leader, "the GM's appointment" if leader else "the GM's ruling")
        if leader and len(roles := roles_of_seat(game, self.seat)) > 1:
            together = listed(leader_text(game, one) for one in roles)
            game.note(f"One player plays {together}", "each has their own Leadership activities")

    def _character(self, realm: Realm, role: Role) -> Leader | None:
        if self.seat is not None and self._is_companion(realm, role):
            return Leader(clean_name(self.name or self._companion_name(realm, role)), self.seat, companion=True)
        name = self.name or character_name(realm, self.seat) or self.member_name
        return Leader(clean_name(name), self.seat) if name else None

    def _is_companion(self, realm: Realm, role: Role) -> bool:
        leaders = realm.kingdom.leaders
        theirs = roles_of_seat(realm, self.seat)
        if self.name and role_held_by(realm, Leader(self.name)) in theirs:
            return True
        own = next((held for held in theirs if not leaders[held].companion), None)
        if own is role:
            return False
        if own and self.companion is None:
            raise MoveOrAdd(leaders[own].name, own, role)
        return bool(self.companion)

    def _companion_name(self, realm: Realm, role: Role) -> str:
        """The name of the NPC who holds the role, if it is more than their title, or else an unused one."""
        holder = realm.kingdom.leaders.get(role)
        if holder and own_seat(holder) is None and holder.player in (None, self.seat) and not is_nameless(holder, role):
            return holder.name
        whose = character_name(realm, self.seat) or self.member_name
        endings = ("'s companion" if number == 1 else f"'s companion {number}" for number in count(1))
        names = (whose[: MAX_NAME - len(ending)] + ending for ending in endings)
        return next(name for name in names if not role_held_by(realm, Leader(name)))
