from rules.base.refusal import Refusal
from rules.core.realm import Realm
from rules.model.turn import Phase

LOST_HEX = "hex-lost-to-unrest"  # the kind of decision that picks the hex lost to Unrest
PHASE_WORDS = {Phase.ACTIVITIES: "is open", Phase.EVENTS: "is in its Event phase", Phase.OVER: "is over"}


def require_open_turn(realm: Realm) -> None:
    if realm.kingdom.turn.phase is Phase.OVER:
        raise Refusal(f"No turn is open. The GM opens turn {realm.turn + 1} with `/turn start`.")


def require_activity_phase(realm: Realm) -> None:
    require_open_turn(realm)
    if realm.kingdom.turn.phase is Phase.EVENTS:
        raise Refusal(
            f"Turn {realm.turn} is in its Event phase, so its activities are over. `/turn show` has the rest."
        )


def require_finished_upkeep(realm: Realm) -> None:
    """Otherwise the kingdom could spend the Food that it owes, or claim a hex just to give it up."""
    if realm.kingdom.turn.upkeep_waits:
        raise Refusal("First fight the rise in Unrest or let it stand, so that Upkeep can finish. `/turn show` has it.")
    if LOST_HEX in [decision.kind for decision in realm.campaign.decisions]:
        raise Refusal("First pick the hex that is lost to Unrest, so that Upkeep can finish. `/turn show` has it.")


def turn_text(realm: Realm) -> str:
    if not realm.turn:
        return "The first turn hasn't begun"
    return f"Turn {realm.turn} {PHASE_WORDS[realm.kingdom.turn.phase]}"
