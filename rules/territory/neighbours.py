"""Land passes to a neighbour through one function, and from it through one. Players hear only of explored hexes."""

from collections.abc import Iterable

from rules.core.game import Game
from rules.derived.hex_text import places


def give_land(game: Game, key: str, hexes: Iterable[str]) -> None:
    """The kingdom must hold none of the hexes. Another group that holds one loses it."""
    affairs = game.kingdom.affairs
    by_holder: dict[str, list[str]] = {}
    for hex_id in hexes:
        if affairs.land.get(hex_id) != key:
            by_holder.setdefault(affairs.land.get(hex_id, ""), []).append(hex_id)
            affairs.land[hex_id] = key
    for holder, gained in by_holder.items():
        why = f"taken from {affairs.groups[holder].name}" if holder else "land that the kingdom can't claim"
        _note_land(game, f"{affairs.groups[key].name} holds", gained, why)
    if by_holder and affairs.groups[key].pledged:
        affairs.groups[key].pledged = False
        game.note(f"{affairs.groups[key].name} is no longer part of the kingdom", "it holds land of its own")


def free_land(game: Game, key: str, hexes: Iterable[str], why: str) -> None:
    """Hexes that the group doesn't hold are skipped."""
    affairs = game.kingdom.affairs
    freed = [hex_id for hex_id in hexes if affairs.land.get(hex_id) == key]
    for hex_id in freed:
        del affairs.land[hex_id]
    _note_land(game, f"{affairs.groups[key].name} no longer holds", freed, why)


def free_all_land(game: Game, key: str, why: str) -> None:
    free_land(game, key, list(game.kingdom.affairs.land), why)


def _note_land(game: Game, lead: str, hexes: list[str], why: str) -> None:
    hidden = {hex_id for hex_id in hexes if not (hex_id in game.hexes and game.hexes[hex_id].explored)}
    if shown := [hex_id for hex_id in hexes if hex_id not in hidden]:
        game.note(f"{lead} {places(game, shown)}", why, hexes=shown)
        game.report.focus = game.report.focus or shown
    if hidden:
        game.note(f"{lead} {places(game, hidden)}", "under the fog, so the players aren't told", secret=True)
