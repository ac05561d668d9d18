"""A kingdom that falls to Size 0 has until the end of the next turn to hold a hex and a settlement again."""

from rules.base.wording import listed
from rules.core.game import Game
from rules.core.realm import Realm


def start_deadline_if_landless(game: Game) -> None:
    if not game.kingdom.claimed and game.kingdom.deadline is None:
        game.kingdom.deadline = game.turn + 1


def lift_deadline_if_met(game: Game) -> None:
    if game.kingdom.deadline is not None and not _missing(game):
        game.kingdom.deadline = None
        game.note(f"{game.kingdom.name} survives", "it holds land and a settlement again")


def faces_destruction(realm: Realm) -> bool:
    """Whether ending this turn as things stand destroys the kingdom."""
    deadline = realm.kingdom.deadline
    return deadline is not None and realm.turn >= deadline and bool(_missing(realm))


def enforce_deadline(game: Game) -> None:
    if faces_destruction(game):
        game.kingdom.destroyed = True
        game.campaign.decisions.clear()
        game.note(f"{game.kingdom.name} is destroyed", f"it fell to Size 0 and did not {_missing(game)} in time")


def deadline_warning(realm: Realm) -> str:
    kingdom = realm.kingdom
    if kingdom.deadline is None or kingdom.destroyed:
        return ""
    return (
        f"The kingdom fell to Size 0. It must {_missing(realm)} by the end of turn {kingdom.deadline}, or be destroyed."
    )


def _missing(realm: Realm) -> str:
    needs = {"claim a hex": realm.kingdom.claimed, "found or absorb a settlement": realm.own_settlements()}
    return listed(need for need, met in needs.items() if not met)
