"""What the kingdom is short of, worked out once for each round of advice."""

from functools import cached_property

from rules.advice.dangers import dangers, harm_a_turn, harm_to_come
from rules.realm import Realm
from rules.settlements.influence import influenced_hexes
from rules.terms import Commodity
from rules.turn.ledger import consumption_parts, is_settling_in, total, yields


class Needs:
    def __init__(self, realm: Realm) -> None:
        self.realm = realm

    @cached_property
    def produce(self) -> dict[Commodity, int]:
        """In the next Upkeep."""
        gathered = yields(self.realm, self.realm.turn + 1)
        return {kind: gathered[kind].amount if kind in gathered else 0 for kind in Commodity}

    @cached_property
    def consumption(self) -> int:
        turn = self.realm.turn + 1
        return 0 if is_settling_in(turn) else total(consumption_parts(self.realm, turn))

    @property
    def food_gap(self) -> int:
        """What each Upkeep takes from the stores. Below 0, what it adds."""
        return self.consumption - self.produce[Commodity.FOOD]

    @property
    def food_short(self) -> int:
        return max(0, self.food_gap - self.realm.kingdom.commodities[Commodity.FOOD])

    @cached_property
    def beyond_influence(self) -> set[str]:
        return self.realm.kingdom.claimed.keys() - influenced_hexes(self.realm)

    @cached_property
    def dread(self) -> dict[str, float]:
        """By id, what each dangerous event is likely to cost after this turn. The worst come first."""
        found = {running.id: harm_to_come(self.realm, running) for running in dangers(self.realm)}
        return dict(sorted(found.items(), key=lambda item: -item[1]))

    @cached_property
    def second_chance(self) -> float:
        """What a reroll is worth, kept for the Event phase."""
        return max((harm_a_turn(self.realm, running) for running in dangers(self.realm)), default=0) / 3

    @property
    def food_text(self) -> str:
        stock, grown = self.realm.kingdom.commodities[Commodity.FOOD], self.produce[Commodity.FOOD]
        harvest = f"{grown} Food grown and {stock}" if grown else f"{stock} Food"
        return f"Consumption is {self.consumption}, against {harvest} in store"
