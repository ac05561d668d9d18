"""Who is acting, and whether they may."""

from collections.abc import Sequence

from rules.base.refusal import Refusal
from rules.base.structs import Value
from rules.base.terms import Role, Who
from rules.core.cache import remembered
from rules.core.realm import Realm


class Actor(Value, frozen=True):
    """A member as the rules see them, with no Discord ids."""

    name: str
    gm: bool = False
    seats: tuple[int, ...] = ()  # their own seat at the table first, then any that they are covering
    player: bool = False  # they have the table's player role
    barred: str = ""  # why they can't act for now, unless they are a GM
    sidelined: tuple[Role, ...] = ()  # leaders whose players can't act: this actor needn't wait for them
    absent: tuple[Role, ...] = ()  # leaders whose own players aren't at the table, covered or not: they have no vote


@remembered
def roles_of(realm: Realm, actor: Actor) -> Sequence[Role]:
    """The leadership roles that this actor plays: their own, and then those of the members whom they cover."""
    return [role for seat in dict.fromkeys(actor.seats) for role in roles_of_seat(realm, seat)]


def roles_of_seat(realm: Realm, seat: int | None) -> list[Role]:
    """One member's roles: their own character's, and then their companions'."""
    leaders = realm.kingdom.leaders if realm.founded and seat is not None else {}
    held = (role for role, leader in leaders.items() if leader.player == seat)
    return sorted(held, key=lambda role: leaders[role].companion)


def is_allowed(realm: Realm, actor: Actor, who: Who) -> bool:
    """During a public founding every member is a player, since that is where roles are taken."""
    if actor.gm or who is not Who.PLAYERS or actor.barred:
        return actor.gm
    return actor.player or realm.campaign.in_public_founding or bool(roles_of(realm, actor))


def require(realm: Realm, actor: Actor, who: Who) -> None:
    if is_allowed(realm, actor, who):
        return
    if who is Who.GM:
        raise Refusal("Only the GM can do that. Ask them, or have a server manager set the GM role with `/gm setup`.")
    if actor.barred:
        raise Refusal(actor.barred)
    raise Refusal(
        f"Only the players of {realm.kingdom.name} can do that. "
        "The GM can give you a role with `/leader assign`, or set a player role with `/gm setup`."
    )
