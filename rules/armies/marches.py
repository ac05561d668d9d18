"""Moving the kingdom's armies, by Deploy Army or along with the party."""

from collections.abc import Sequence

from rules.armies.changes import end_garrison
from rules.armies.divisions import require_room_for_division
from rules.armies.figures import is_pinned
from rules.base.name_matching import folded, match_each
from rules.base.refusal import Refusal
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.army_lookup import own_armies
from rules.derived.battle_lookup import is_in_battle
from rules.model.armies import Army, ArmyCondition

ALL = "all"


def require_dry_land(realm: Realm, hex_id: str) -> None:
    if realm.hexes[hex_id].is_water:
        raise Refusal(f"{realm.place(hex_id)} is open water, where no army can stop. Pick a hex on land.")


def move_army(game: Game, army: Army, hex_id: str, why: str) -> None:
    end_garrison(game, army, "it leaves")
    before, army.hex = army.hex, hex_id
    game.note(f"{army.name} goes from {game.place(before)} to {game.place(hex_id)}", why, hexes=[before, hex_id])
    game.report.focus = game.report.focus or [hex_id]


def travel_with_party(game: Game, typed: str, way: Sequence[str]) -> bool:
    """The armies named follow the party to the last hex of its `way`, with no check. Says whether any moved."""
    end = way[-1]
    require_dry_land(game, end)
    if folded(typed) == ALL:
        armies = [army for army in own_armies(game) if not _bar_to_travel(game, army, way)]
        if not armies:
            raise Refusal("No army that can march stands with the party, or in one of those hexes.")
    else:
        by_key = {army.key: army for army in own_armies(game)}
        armies = [by_key[key] for key in match_each(typed, {key: it.name for key, it in by_key.items()}, "army")]
    for army in armies:
        if bar := _bar_to_travel(game, army, way):
            raise Refusal(f"{army.name} can't travel with the party: {bar}.")
    moving = [army for army in armies if army.hex != end]
    if moving:
        require_room_for_division(game, end, len(moving))
    for army in moving:
        move_army(game, army, end, "it travels with the party")
    return bool(moving)


def _bar_to_travel(realm: Realm, army: Army, way: Sequence[str]) -> str:
    if army.hex not in way:
        return f"it is in {realm.place(army.hex)}. Name that hex too, to fetch it"
    if is_in_battle(realm, army):
        return "it is in a battle"
    if ArmyCondition.LOST in army.conditions or is_pinned(army):
        return f"it is {'pinned' if is_pinned(army) else 'lost'}, until `/army recover`"
    if army.defeated and realm.grid.distance(army.hex, way[-1]) > 1:
        return "it is defeated, and can go only 1 hex"
    return ""
