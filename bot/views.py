"""The still views that were used last. A board, the menus opened from it and each letter typed then share their facts.

Only a few are kept, since a view's facts can outweigh its kingdom.
"""

from rules.model.campaign import Campaign
from rules.realm import Realm

KEPT_VIEWS = 16
MOST_FACTS = 5000  # what members type can add more without end
_views: dict[int, Realm] = {}  # by the id of a campaign, which its view keeps alive


def view_of(campaign: Campaign) -> Realm:
    """For a campaign that is never edited. Call it on the event loop."""
    view = _views.pop(id(campaign), None)
    if view is None or len(view.facts or ()) > MOST_FACTS:
        view = Realm(campaign).still()
    _views[id(campaign)] = view
    if len(_views) > KEPT_VIEWS:
        del _views[next(iter(_views))]
    return view
