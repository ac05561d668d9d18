"""Replies share a cached view, so no fact may be edited by whoever asks for it."""

import pytest

from rules.advice.recommend import counsel
from rules.embeds.forecast import forecast_pages
from rules.embeds.sheet import sheet_pages
from rules.files.campaign_export import export
from rules.orders.guidance import prospect
from rules.orders.legal_options import open_plans
from tests.benchmarks.kingdoms import large_kingdom, new_kingdom
from tests.benchmarks.sitting import RULER

LOOKS = (
    lambda realm: [(plan.order, prospect(realm, plan)) for plan in open_plans(realm, RULER)],
    lambda realm: [advice.plan.order for advice in counsel(realm, RULER)],
    lambda realm: [page.to_dict() for page in (*sheet_pages(realm), *forecast_pages(realm))],
    export,
)


@pytest.mark.parametrize("kingdom", [new_kingdom, large_kingdom])
def test_a_view_that_has_been_used_shows_what_a_new_one_does(kingdom):
    game = kingdom(5)
    shared = game.realm.cached()
    for look in LOOKS:
        look(shared)

    assert [look(shared) for look in LOOKS] == [look(game.realm) for look in LOOKS]
