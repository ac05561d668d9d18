"""The GM adds land or takes it away, with all the usual consequences and no check."""

from rules.base.refusal import Refusal
from rules.core.action import Action
from rules.core.game import Game
from rules.derived.hex_lookup import find_hexes, read_hexes
from rules.settlements.capital_and_freeholds import gain_settlement
from rules.territory.join_and_lose import join_hexes, lose_hexes


class Annex(Action, frozen=True, stored_as="Annex"):
    hexes: str

    def apply(self, game: Game) -> None:
        claimed = game.kingdom.claimed
        joining = [hex_id for hex_id in find_hexes(game, self.hexes, unexplored=True) if hex_id not in claimed]
        if not joining:
            raise Refusal("The kingdom already holds all of that. A freehold within it joins by `/gm settlement`.")
        game.report.title = f"{game.kingdom.name} annexes land"
        join_hexes(game, joining, "annexed")
        for hex_id in joining:
            if hex_id in game.settlements:
                gain_settlement(game, game.settlements[hex_id], "annexed with its land")


class LoseLand(Action, frozen=True, stored_as="LoseLand"):
    hexes: str

    def apply(self, game: Game) -> None:
        claimed = game.kingdom.claimed
        leaving = [hex_id for hex_id in read_hexes(game, self.hexes, unexplored=True) if hex_id in claimed]
        if not leaving:
            raise Refusal("The kingdom holds none of that. `/map` shows its land.")
        game.report.title = f"{game.kingdom.name} loses land"
        lose_hexes(game, leaving, "lost")
