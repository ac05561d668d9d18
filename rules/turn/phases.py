from rules.model.turn import Phase
from rules.realm import Realm
from rules.refusal import Refusal


def require_open_turn(realm: Realm) -> None:
    if realm.kingdom.turn.phase is Phase.OVER:
        raise Refusal(f"No turn is open. The GM opens turn {realm.turn + 1} with `/turn start`.")


def require_activity_phase(realm: Realm) -> None:
    require_open_turn(realm)
    if realm.kingdom.turn.phase is Phase.EVENTS:
        raise Refusal(
            f"Turn {realm.turn} is in its Event phase, so its activities are over. `/turn show` has the rest."
        )
