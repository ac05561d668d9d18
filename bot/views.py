"""The still views that were used last. A board, the menus opened from it and each letter typed then share their facts.

Only a few are kept, since a view's facts can outweigh its kingdom.
"""

from functools import cached_property

from rules.model.campaign import Campaign
from rules.realm import Realm
from rules.secrets import campaign_for_players

KEPT_CAMPAIGNS = 16
MOST_USES = 200  # what members type can add facts without end


class Views:
    def __init__(self, campaign: Campaign) -> None:
        self.for_gm = Realm(campaign).still()
        self.uses = 0

    @cached_property
    def for_players(self) -> Realm:
        return Realm(campaign_for_players(self.for_gm.campaign)).still()


_kept: dict[int, Views] = {}  # by the id of a campaign, which its views keep alive


def views_of(campaign: Campaign) -> Views:
    """For a campaign that is never edited. Call it on the event loop."""
    views = _kept.pop(id(campaign), None)
    if views is None or views.uses >= MOST_USES:
        views = Views(campaign)
    views.uses += 1
    _kept[id(campaign)] = views
    if len(_kept) > KEPT_CAMPAIGNS:
        del _kept[next(iter(_kept))]
    return views
