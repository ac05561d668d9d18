"""Whatever state the soak reaches, and the largest that a few commands can, comes back whole from its export."""

import pytest

from rules.base.limits import MAX_DECISIONS, MAX_MODIFIERS, MAX_SETTLEMENTS
from rules.files import references
from rules.gm.hexes import Annex, DescribeHexes
from tests.soak import invariants
from tests.soak.test_soak import soaked
from tests.support.kingdoms import a_kingdom


@pytest.mark.parametrize("seed", [5, 6, 7])
async def test_every_state_of_a_random_campaign_exports_and_imports_whole(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(invariants, "EXPORT_EVERY", 1)

    assert (await soaked(tmp_path, seed, 60)).total() == 60


async def test_the_soak_would_notice_a_limit_that_play_can_pass(tmp_path, monkeypatch):
    monkeypatch.setattr("rules.files.attachments.MAX_FILE_BYTES", 100)
    with pytest.raises(AssertionError, match="export"):
        await soaked(tmp_path, 5, 2 * invariants.EXPORT_EVERY)


def test_the_most_settlements_come_back_with_all_that_their_land_brings():
    scenario = a_kingdom().describe("10.0..20.99", "landmark, refuge")
    for hex_id in list(scenario.campaign.hexes)[-(MAX_SETTLEMENTS - 1) :]:
        scenario.settle(hex_id, f"Town {hex_id}", freehold=True)
    for ruin in scenario.kingdom.ruins.values():
        ruin.points = ruin.threshold = 500
    scenario.play(Annex("10.0..20.99"))
    campaign = scenario.campaign

    lengths = map(len, (campaign.settlements, campaign.decisions, campaign.kingdom.modifiers))
    assert list(lengths) == [MAX_SETTLEMENTS, MAX_DECISIONS, MAX_MODIFIERS]
    assert len(campaign.kingdom.enjoyed) > references.MAX_ENTRIES
    invariants.check_export(campaign)


def test_a_kingdom_that_owes_more_than_a_thousand_food_comes_back():
    scenario = a_kingdom(turn=2).house_rules("settlement_types.village.consumption = 100")
    for hex_id in list(scenario.campaign.hexes)[:20]:
        scenario.hold(hex_id).settle(hex_id, f"Town {hex_id}")
    scenario.kingdom.rp = 20_000
    scenario.play(DescribeHexes("4.4", add="farmland"))
    scenario.next_turn()

    assert max(decision.amount for decision in scenario.campaign.decisions) > references.MAX_FIGURE
    invariants.check_export(scenario.campaign)
