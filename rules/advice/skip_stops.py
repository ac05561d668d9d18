"""When a time skip stops early, to hand the kingdom back to the table. Every reason is public."""

from rules.advice.event_dangers import lasting_dangers
from rules.armies.army_upkeep import would_desert
from rules.base.wording import listed, quoted
from rules.core.realm import Realm
from rules.derived.running_events import event_title
from rules.derived.story_events import story_event
from rules.upkeep.unrest import HIGH_UNREST

PILE_OF_EVENTS = 3
BATTLE_BEGUN = "a battle has begun, and the steward doesn't fight. `/battle show` has it"


def stop_as_turn_opens(realm: Realm) -> str:
    """Pass the players' view."""
    if realm.kingdom.unrest >= HIGH_UNREST:
        return f"Unrest is {realm.kingdom.unrest}. From {HIGH_UNREST} up, each turn adds Ruin and may lose a hex"
    lasting = lasting_dangers(realm)
    if len(lasting) >= PILE_OF_EVENTS:
        names = listed((event_title(realm, running) for running in lasting), most=PILE_OF_EVENTS)
        return f"events are piling up: {names}. If the party settles one, the GM ends it with `/gm event end`"
    if realm.kingdom.turn.food_short and (starving := would_desert(realm)):
        return f"Food has run short, and {listed((it.name for it in starving), most=3)} would disband if left unpaid"
    if due := [quoted(deadline.what) for deadline in realm.kingdom.events.deadlines if deadline.turn == realm.turn]:
        return f"this turn is the deadline for {listed(due)}"
    return ""


def stop_in_event_phase(realm: Realm) -> str:
    """Pass the GM's realm. A story event stops the skip only once it has come, when it is no longer a secret."""
    return "a story event has come, and the table should face it" if story_event(realm) == "here" else ""
