"""The cached realms that were used last. A board, the menus opened from it and each letter typed share their facts.

Only a few are kept, since a view's facts can outweigh its kingdom.
"""

import threading
from copy import copy

from rules.core.realm import Realm
from rules.core.secrets import campaign_for_players
from rules.model.campaign import Campaign

KEPT_CAMPAIGNS = 16
MOST_USES = 200  # what members type can add facts without end


class Views:
    """Each is made when first wanted. `cached_property` has one lock, for which every table would wait."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.uses = 0
        self._for_gm: Realm | None = None
        self._for_players: Realm | None = None

    @property
    def for_gm(self) -> Realm:
        self._for_gm = self._for_gm or Realm(self.campaign).cached()
        return self._for_gm

    @property
    def for_players(self) -> Realm:
        self._for_players = self._for_players or Realm(campaign_for_players(self.campaign)).cached()
        return self._for_players

    @property
    def are_made(self) -> bool:
        return bool(self._for_gm and self._for_players)

    def forget_facts(self) -> None:
        self._for_gm, self._for_players = (view and _without_facts(view) for view in (self._for_gm, self._for_players))
        self.uses = 0


_kept: dict[int, Views] = {}  # by the id of a campaign, which its views keep alive
_keeping = threading.Lock()


def views_of(campaign: Campaign) -> Views:
    """For a campaign that is never edited."""
    with _keeping:
        views = _kept.pop(id(campaign)) if id(campaign) in _kept else Views(campaign)
        _kept[id(campaign)] = views
        if len(_kept) > KEPT_CAMPAIGNS:
            del _kept[next(iter(_kept))]
    if views.uses >= MOST_USES:
        views.forget_facts()
    views.uses += 1
    return views


def has_views(campaign: Campaign) -> bool:
    return views_of(campaign).are_made


def make_views(campaign: Campaign) -> tuple[Realm, Realm]:
    views = views_of(campaign)
    return views.for_gm, views.for_players


def _without_facts(view: Realm) -> Realm:
    """A copy, since a worker may be reading the old one."""
    fresh = copy(view)
    fresh.facts = {}
    return fresh
