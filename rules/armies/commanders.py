from typing import ClassVar

from rules.base.refusal import Refusal
from rules.base.terms import Role, Who
from rules.core.action import Action
from rules.core.actor import roles_of_seat
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.army_lookup import find_own_army
from rules.derived.leader_roles import leader_text
from rules.model.armies import Army


def commander_of(realm: Realm, key: str) -> int | None:
    """The seat of that army's commander, if the army still exists and has one."""
    army = realm.campaign.forces.armies.get(key)
    return army.commander if army else None


def commander_roles(realm: Realm, key: str) -> list[Role]:
    """Empty if any leader may give that army's orders."""
    return roles_of_seat(realm, commander_of(realm, key))


def commander_name(realm: Realm, army: Army) -> str:
    """Empty if nobody commands it."""
    if army.commander is None:
        return ""
    roles = commander_roles(realm, army.key)
    return leader_text(realm, roles[0]) if roles else "a player with no role"


class TakeCommand(Action, frozen=True, stored_as="TakeCommand"):
    """The commander gives the army's orders in battle, and is pinged when it is up."""

    who: ClassVar[Who] = Who.PLAYERS
    army: str
    release: bool = False

    def apply(self, game: Game) -> None:
        army, seat = find_own_army(game, self.army), next(iter(game.actor.seats), None)
        game.report.title = f"The command of {army.name}"
        if self.release and army.commander is None:
            raise Refusal(f"Nobody commands {army.name}, so any leader can give its orders.")
        if not self.release and seat is None:
            raise Refusal("Only a member who has held a leader's role can command an army. See `/leader assign`.")
        if not self.release and army.commander == seat:
            raise Refusal(f"You already command {army.name}. Give the release option to step down.")
        if army.commander not in (None, seat):
            game.confirm(f"{army.name} is commanded by {commander_name(game, army)}.", "Relieve them")
        army.commander = None if self.release else seat
        if self.release:
            game.note(f"{army.name} has no commander", "any leader can give its orders")
        else:
            game.note(f"{game.actor.name} commands {army.name}", "they are pinged when it is up in a battle")
