"""The GM's moves of a neighbour's land. Neighbours play no turns of their own."""

from rules.base.limits import MAX_HEXES
from rules.base.name_matching import folded
from rules.base.refusal import Refusal, UndescribedHex
from rules.base.wording import listed
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.army_lookup import all_armies, armies_in
from rules.derived.blocks_and_lots import borders
from rules.derived.hex_lookup import read_hexes
from rules.derived.hex_text import places
from rules.derived.known_groups import group_name, is_freehold
from rules.derived.ownership import neighbours_land
from rules.engine.relations import end_relations
from rules.model.armies import ArmyType
from rules.model.settlements import Settlement
from rules.territory.neighbours import free_all_land, free_land, give_land

LESS = "-"  # before a list of hexes, it takes them away; alone, it takes all


def edit_land(game: Game, key: str, typed: str, why: str) -> None:
    if typed.strip().casefold() in (LESS, "none"):
        free_all_land(game, key, why)
        return
    if takes_land_away(typed):
        free_land(game, key, read_hexes(game, typed.strip().removeprefix(LESS), unexplored=True), why)
        return
    require_landholder(game, key)
    hexes, picture = read_hexes(game, typed, unexplored=True), game.campaign.picture
    for hex_id in hexes:
        if hex_id not in game.hexes and not (picture and picture.holds(game.grid, hex_id)):
            raise UndescribedHex(hex_id)
    if held := [hex_id for hex_id in hexes if game.holds(hex_id)]:
        raise Refusal(
            f"The kingdom holds {places(game, held)}. Leave that out, or hand it over with `/gm lose` and its `to`."
        )
    if len(game.kingdom.affairs.land.keys() | hexes) > MAX_HEXES:
        raise Refusal(f"Neighbours can hold {MAX_HEXES:,} hexes in all. Take some away first.")
    give_land(game, key, hexes)


def takes_land_away(typed: str) -> bool:
    return typed.strip().startswith(LESS) or typed.strip().casefold() == "none"


def require_landholder(realm: Realm, key: str) -> None:
    name = group_name(realm, key)
    if is_freehold(realm, key):
        raise Refusal(f"{name} is one freehold, and holds no land. Make a group for its realm with `/gm group`.")


def neighbour_named(realm: Realm, typed: str) -> str:
    """The key of the group that holds land and has exactly this name, or ""."""
    groups = realm.kingdom.affairs.groups
    return next((key for key in neighbours_land(realm) if folded(groups[key].name) == folded(typed)), "")


def land_to_annex(realm: Realm, key: str) -> list[str]:
    hexes = realm.grid.in_reading_order(neighbours_land(realm)[key])
    if blank := [hex_id for hex_id in hexes if hex_id not in realm.hexes]:
        raise Refusal(
            f"{group_name(realm, key)} holds {listed(blank)}, with no terrain yet. "
            "Describe that with `/gm hex` or `/gm explore` first."
        )
    return hexes


def absorb_group(game: Game, key: str, why: str) -> None:
    """What is left of a realm that the kingdom has annexed whole is no foreign power."""
    end_relations(game, key, "it is part of the kingdom now")
    group = game.kingdom.affairs.groups[key]
    game.note(f"{group.name} joins the kingdom", f"{why}; the war with it is over" if group.at_war else why)
    group.pledged, group.at_war = True, False
    game.kingdom.turn.events[f"annexed {key}"] = f"{group.name} is annexed"
    if left := listed((army.name for army in all_armies(game) if army.enemy and army.group == key), most=5):
        game.note(f"Still enemies: {left}", "`/gm army` removes each, or brings it over to the kingdom", secret=True)


def confirm_capture(game: Game, hexes: list[str], *, by_a_group: bool) -> None:
    """Asks before a force with no siege army takes a settlement that is shut in on every side."""
    sealed = []
    for place in game.own_settlements():
        if place.hex in hexes and _is_sealed(place):
            foes = [army for army in armies_in(game, place.hex, enemy=True) if not army.defeated]
            if (by_a_group or foes) and not any(army.type is ArmyType.SIEGE for army in foes):
                sealed.append(place.name)
    if sealed:
        game.confirm(
            f"Walls or unbridged water guard every border of {listed(sealed)}, and no enemy siege army stands there. "
            "Without one, such a settlement can't be taken by force.",
            "Hand it over anyway",
        )


def _is_sealed(settlement: Settlement) -> bool:
    return all(border.wall or (border.water and not border.bridge) for border in borders(settlement))
