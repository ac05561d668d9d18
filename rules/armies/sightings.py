"""When the players learn of an enemy army."""

from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.army_lookup import all_armies, armies_in, own_armies
from rules.model.armies import Army, ArmyCondition


def sight_enemies(game: Game) -> None:
    """An enemy that has been seen stays so until the GM moves or hides it, or its hex is under the fog."""
    for army in all_armies(game):
        if not army.enemy:
            continue
        tile = game.hexes.get(army.hex)
        if not ((tile and tile.explored) or armies_in(game, army.hex, enemy=False)):
            army.seen = False
        elif not army.seen and _is_watched(game, army.hex):
            army.seen = game.revealed_secret = True
            note_sighting(game, army)
            game.report.focus = game.report.focus or [army.hex]


def note_sighting(game: Game, army: Army) -> None:
    game.note(f"{army.name} is sighted in {game.place(army.hex)}", f"enemy {army.type}", hexes=[army.hex])


def _is_watched(realm: Realm, hex_id: str) -> bool:
    """Whether the hex is in or beside the kingdom, the party's hex or that of an army which isn't lost."""
    posts = {army.hex for army in own_armies(realm) if ArmyCondition.LOST not in army.conditions}
    posts.add(realm.campaign.party_hex)
    return any(near in posts or realm.holds(near) for near in (hex_id, *realm.grid.neighbours(hex_id)))
