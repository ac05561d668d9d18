"""Hexes join the kingdom through one function, and leave it through one."""

from collections.abc import Sequence
from typing import Literal

from rules.base.refusal import Refusal
from rules.base.wording import counted, listed
from rules.book.entry import figure_at
from rules.core.action import Action
from rules.core.game import Game
from rules.derived.army_lookup import armies_in, own_armies
from rules.derived.hex_text import places
from rules.derived.ownership import neighbour_at
from rules.engine.border_changes import changing_borders
from rules.engine.held_modifiers import end_modifiers
from rules.engine.milestones import earn_size_milestones
from rules.engine.tracks import change_xp
from rules.model.hexes import SAFE
from rules.settlements.capital_and_freeholds import freehold_standing, release_settlements
from rules.territory.claim_rewards import forget_rewards, give_feature_rewards, reveal_rewards
from rules.territory.neighbours import give_land
from rules.territory.size_zero import start_deadline_if_landless


def join_hexes(game: Game, hexes: Sequence[str], why: str, *, earns_xp: bool = True) -> None:
    """`why` follows the hexes' names: "claimed", "annexed". Hexes already held are skipped."""
    kingdom, settings = game.kingdom, game.rules.settings
    joining = [hex_id for hex_id in hexes if hex_id not in kingdom.claimed]
    if not joining:
        return
    with changing_borders(game):
        size, xp = len(kingdom.claimed), []
        for hex_id in joining:
            game.revealed_secret |= not game.hexes[hex_id].explored
            game.edit_hex(hex_id, explored=True, reconnoitred=True, **SAFE)
            kingdom.claimed[hex_id] = game.turn
            kingdom.affairs.land.pop(hex_id, None)
            if earns_xp and hex_id not in kingdom.lost:
                xp.append(figure_at(settings.hex_xp, len(kingdom.claimed), 0))
        game.note_change("Size", size, len(kingdom.claimed), f"{places(game, joining)} {why}", hexes=joining)
        if xp:
            change_xp(game, sum(xp), counted(len(xp), "new hex", "new hexes"))
        elif earns_xp:
            game.note("No XP", "the kingdom has held this land before")
        for hex_id in joining:
            abandoned = kingdom.lost.pop(hex_id, None) == "abandoned"
            reveal_rewards(game, hex_id)
            give_feature_rewards(game, hex_id, withheld=abandoned and not settings.abandoned_features_return)
        earn_size_milestones(game)
    game.report.focus = joining


def claim_land(game: Game, hex_id: str, why: str) -> None:
    """Claims the hex unless others hold it, or it is dangerous or only seen. A freehold in it stays a freehold."""
    if game.holds(hex_id):
        return
    neighbour, foes = neighbour_at(game, hex_id), armies_in(game, hex_id, enemy=True)
    if neighbour or foes:
        for army in foes if game.hexes[hex_id].explored and not neighbour else ():
            game.revealed_secret |= not army.seen
            army.seen = True
        why = f"{neighbour.name} holds it" if neighbour else "an enemy army stands there"
        game.note("The land isn't claimed", why if game.hexes[hex_id].explored else "it must be reconnoitred first")
        return
    if game.hexes[hex_id].is_dangerous:
        game.note("The land isn't claimed", "a danger there must be cleared first")
        return
    if not game.hexes[hex_id].reconnoitred:
        game.note("The land isn't claimed", "it must be reconnoitred first")
        return
    join_hexes(game, [hex_id], why)
    if settlement := game.settlements.get(hex_id):
        game.note(f"{settlement.name} is still a freehold", freehold_standing(game, hex_id), hexes=[hex_id])


def lose_hexes(
    game: Game, hexes: Sequence[str], why: str, how: Literal["lost", "abandoned"] = "lost", *, to: str = ""
) -> None:
    """Nothing is erased from the map, so regaining a hex restores its features. Hexes not held are skipped.

    `to` is the key of the group that takes them, if one does.
    """
    kingdom = game.kingdom
    leaving = [hex_id for hex_id in hexes if hex_id in kingdom.claimed]
    if not leaving:
        return
    with changing_borders(game):
        size, gone = len(kingdom.claimed), set(leaving)
        for hex_id in leaving:
            del kingdom.claimed[hex_id]
            kingdom.lost[hex_id] = how
        game.note_change("Size", size, len(kingdom.claimed), f"{places(game, leaving)} {why}", hexes=leaving)
        end_modifiers(game, lambda modifier: modifier.hex in gone, "its hex is lost")
        forget_rewards(game, gone)
        release_settlements(game, leaving)
        for army in own_armies(game):
            if army.garrison and army.hex in gone:
                army.garrison = None
                game.note(f"{army.name} is no longer fortified", "its hex is lost", hexes=[army.hex])
    start_deadline_if_landless(game)
    game.report.focus = leaving
    if to:
        give_land(game, to, leaving)
    else:
        game.offer_follow_up(f"GM: monsters move in at {listed(leaving, most=3)}", MonstersMoveIn(tuple(leaving)))


class MonstersMoveIn(Action, frozen=True, stored_as="MonstersMoveIn"):
    hexes: tuple[str, ...]

    def apply(self, game: Game) -> None:
        empty = [hex_id for hex_id in self.hexes if hex_id in game.kingdom.lost and not neighbour_at(game, hex_id)]
        overrun = [hex_id for hex_id in empty if not game.hexes[hex_id].monsters]
        if not overrun:
            raise Refusal("Monsters are already there, or the kingdom holds that land again, or a neighbour does.")
        for hex_id in overrun:
            game.edit_hex(hex_id, monsters=True)
        game.report.title = "Monsters move in"
        why = "random encounters are more likely there, and it must be cleared before it can be claimed"
        game.note(places(game, overrun), why, hexes=overrun)
