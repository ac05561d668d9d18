from typing import Any

from rules.base.refusal import Refusal
from rules.book import rulebook
from rules.model.campaign import Campaign
from rules.model.kingdom import Kingdom
from rules.model.settlements import Settlement


class Realm:
    """A campaign together with its rules. A function given a `Realm` only reads; one given a `Game` writes."""

    facts: dict[object, Any] | None = None  # see `rules.core.cache`

    def __init__(self, campaign: Campaign) -> None:
        self._set_campaign(campaign)

    def _set_campaign(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.grid = campaign.grid
        self.hexes = campaign.hexes
        self.settlements = campaign.settlements
        self.rules = rulebook(campaign.house_rules)

    def cached(self) -> "Realm":
        """A copy that works each fact out only once. Later edits to this realm don't reach it."""
        return Realm.of_unchanging(self.campaign.copy())

    @staticmethod
    def of_unchanging(campaign: Campaign) -> "Realm":
        """`cached` without the copy, for a campaign that nothing will edit, such as one that is committed."""
        view = Realm(campaign)
        view.facts = {}
        return view

    @property
    def founded(self) -> bool:
        return self.campaign.kingdom is not None

    @property
    def kingdom(self) -> Kingdom:
        if self.campaign.kingdom is None:
            raise Refusal("There is no kingdom here yet. The GM starts one with `/kingdom found`.")
        return self.campaign.kingdom

    @property
    def turn(self) -> int:
        return self.campaign.kingdom.turn.number if self.campaign.kingdom else 0

    def holds(self, hex_id: str) -> bool:
        return self.campaign.kingdom is not None and hex_id in self.campaign.kingdom.claimed

    def own_settlements(self) -> list[Settlement]:
        return [settlement for settlement in self.settlements.values() if not settlement.freehold]

    def place(self, hex_id: str) -> str:
        """`Old Oak (4.20)`, or the bare number of a hex with no name."""
        named = self.settlements.get(hex_id) or self.hexes.get(hex_id)
        return f"{named.name} ({hex_id})" if named and named.name else hex_id
