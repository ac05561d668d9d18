"""The party explores: hexes are revealed, those that are new get their terrain, and the party's marker moves."""

from rules.armies.marches import travel_with_party
from rules.base.limits import MAX_EXPLORED
from rules.base.refusal import NothingChanges, Refusal
from rules.base.structs import Value
from rules.base.terms import Terrain
from rules.core.action import Action
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.hex_lookup import read_hexes
from rules.derived.hex_text import places
from rules.gm.hex_reports import tell_the_gm, tell_the_table
from rules.gm.hexes import DescribeHexes
from rules.model.report import Placement


class NewHex(Value, frozen=True):
    """What is found in a hex that wasn't on the map."""

    hex: str
    terrain: Terrain
    features: tuple[str, ...] = ()  # as `/gm hex add` takes them
    hostile: bool = False


class Explore(Action, frozen=True, stored_as="Explore"):
    """It takes nothing back: a hex that is on the map keeps its description, and one that is reconnoitred stays so."""

    hexes: str
    found: tuple[NewHex, ...] = ()
    reconnoitred: bool = True
    moves_party: bool = True  # to the last hex named
    armies: str = ""  # those that travel with it

    def apply(self, game: Game) -> None:
        hexes = hexes_to_explore(game, self.hexes)
        if self.armies and not self.moves_party:
            raise Refusal("Armies travel only when the party moves. Leave out `move`, or `armies`.")
        way = [game.campaign.party_hex, *hexes]
        before = {hex_id: game.hexes.get(hex_id) for hex_id in hexes}
        for new in self.found:
            if new.hex not in game.hexes:
                DescribeHexes(new.hex, new.terrain, ", ".join(new.features), hostile=new.hostile).edit(game)
        if self.reconnoitred:
            DescribeHexes(", ".join(hexes), explored=True, reconnoitred=True).edit(game)
        elif unseen := [hex_id for hex_id, old in before.items() if not (old and old.explored)]:
            DescribeHexes(", ".join(unseen), explored=True, reconnoitred=False).edit(game)

        changed = {hex_id: old for hex_id, old in before.items() if old != game.hexes[hex_id]}
        moves = self.moves_party and game.campaign.party_hex != hexes[-1]
        game.report.title = "The party explores"
        game.report.placement = Placement.NEWS
        tell_the_gm(game, [it for it in changed if game.hexes[it].has_secrets], ignore_names=True)
        tell_the_table(game, changed)
        if moves:
            game.campaign.party_hex = hexes[-1]
            game.note(f"The party is in {game.place(hexes[-1])}", hexes=hexes[-1:])
            game.report.focus = list(dict.fromkeys([*game.report.focus, hexes[-1]]))
        marched = bool(self.armies) and travel_with_party(game, self.armies, way)
        if not (changed or moves or marched):
            raise NothingChanges(f"The party has already explored {places(game, hexes)}. Name other hexes.")


def hexes_to_explore(realm: Realm, typed: str) -> list[str]:
    hexes = read_hexes(realm, typed, unexplored=True)
    if len(hexes) > MAX_EXPLORED:
        raise Refusal(f"That is {len(hexes):,} hexes, and `/gm explore` takes {MAX_EXPLORED} at a time. Name fewer.")
    return hexes
