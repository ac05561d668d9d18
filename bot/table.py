"""A table is one group's campaign, and who is who at it on Discord."""

from dataclasses import dataclass
from functools import cached_property

from rules.actor import Actor
from rules.model import Value
from rules.model.campaign import Campaign
from rules.realm import Realm
from rules.secrets import campaign_for_players


class Caller(Value, frozen=True):
    """Who is asking, and from where."""

    guild_id: int
    name: str
    member_id: int | None = None  # none for the bot's own doing
    channel_ids: tuple[int, ...] = ()  # the channel, then its parent and category
    role_ids: frozenset[int] = frozenset()
    manages_server: bool = False
    interaction_id: int | None = None
    table_id: int | None = None  # when a button or timer belongs to one table


class TableSettings(Value, frozen=True):
    channel_id: int | None = None
    gm_role_id: int | None = None
    player_role_id: int | None = None
    seats: dict[int, int] = {}  # each member's seat, which is how the game knows their leader


@dataclass(frozen=True)
class Table:
    """As of one commit. It is shared, so its campaign is never edited."""

    id: int  # 0 until first saved
    guild_id: int
    settings: TableSettings
    campaign: Campaign
    document: bytes
    head: int = 0
    next_decision: int = 1

    @cached_property
    def for_players(self) -> Realm:
        return Realm(campaign_for_players(self.campaign))

    @cached_property
    def for_gm(self) -> Realm:
        return Realm(self.campaign)

    def actor(self, caller: Caller) -> Actor:
        """Once a GM role is set, Manage Server no longer makes a GM: the server's owner may be a player."""
        if caller.member_id is None:
            return Actor(caller.name, gm=True)
        settings = self.settings
        gm = settings.gm_role_id in caller.role_ids if settings.gm_role_id else caller.manages_server
        seat = settings.seats.get(caller.member_id)
        return Actor(caller.name, gm, (seat,) if seat else (), settings.player_role_id in caller.role_ids)
