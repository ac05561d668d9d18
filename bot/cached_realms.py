"""The cached realms of the campaigns used last, so that boards, menus and autocomplete share derived facts.

Only a few are kept, since the facts can take more memory than their kingdom.
"""

from threading import Lock

from cachetools import LRUCache, cached

from bot.store.documents import unpack
from rules.core.realm import Realm
from rules.core.secrets import campaign_for_players
from rules.model.campaign import Campaign

KEPT_CAMPAIGNS = 16
MOST_USES = 200  # then the facts are dropped, since typed text could add to them without limit


class Views:
    """Each realm is built on first use. `cached_property` won't do: its one lock would make all tables wait."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._uses = 0
        self._for_gm: Realm | None = None
        self._for_players: Realm | None = None

    @property
    def for_gm(self) -> Realm:
        self._for_gm = self._for_gm or Realm.of_unchanging(self.campaign)
        return self._used(self._for_gm)

    @property
    def for_players(self) -> Realm:
        self._for_players = self._for_players or Realm.of_unchanging(campaign_for_players(self.campaign))
        return self._used(self._for_players)

    @property
    def are_made(self) -> bool:
        return bool(self._for_gm and self._for_players)

    def make(self) -> tuple[Realm, Realm]:
        return self.for_gm, self.for_players

    def _used(self, view: Realm) -> Realm:
        self._uses += 1
        if self._uses % MOST_USES == 0:
            self._drop_facts()
        return view

    def _drop_facts(self) -> None:
        for made in filter(None, (self._for_gm, self._for_players)):
            made.facts = {}  # not emptied, since a worker may be reading the old ones

    def __del__(self) -> None:
        """Some facts refer to their realm, so it would otherwise wait for a full collection, which stalls the loop."""
        self._drop_facts()


_VIEWS, _LOCK = LRUCache[tuple[int, bytes], Views](KEPT_CAMPAIGNS), Lock()


@cached(_VIEWS, key=lambda guild_id, document, _: (guild_id, document), lock=_LOCK)
def views_of(guild_id: int, document: bytes, campaign: Campaign) -> Views:
    """The key is the campaign as it is saved, so a changed campaign has new views."""
    return Views(campaign)


def campaign_in(guild_id: int, document: bytes) -> Campaign:
    """To read, never to edit. A reroll or an undo mostly wants the state of a moment ago, which is still in memory."""
    with _LOCK:
        views = _VIEWS.get((guild_id, document))
    return views.campaign if views else unpack(document)
