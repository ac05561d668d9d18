import pytest

from rules.base.terms import Commodity, Degree, Role, SettlementType
from rules.gm.feats_and_milestones import EditMilestone
from rules.leaders.assignment import AssignLeader
from rules.model.affairs import Group
from rules.model.settlements import Building
from tests.support.checks import claim, ranks
from tests.support.kingdoms import RULER, WARDEN, a_kingdom


def test_there_are_14_milestones_worth_960_xp():
    milestones = a_kingdom().realm.rules.milestones.values()

    assert (len(milestones), sum(milestone.xp for milestone in milestones)) == (14, 960)


@pytest.mark.parametrize("feature", ["landmark", "refuge"])
def test_only_the_first_landmark_or_refuge_earns_40_xp(feature):
    game = a_kingdom(level=4).describe("4.5, 4.3", feature)
    claim(game, 17)
    claim(game, 17, at="4.3")

    assert game.kingdom.xp == 10 + 40 + 10


@pytest.mark.parametrize(("size", "xp"), [(10, 40), (25, 60), (50, 80), (100, 120)])
def test_reaching_a_size_earns_its_milestone(size, xp):
    game = a_kingdom()
    others = sorted(set(game.campaign.hexes) - {"4.4", "4.5"})
    game.kingdom.claimed |= dict.fromkeys(others[: size - 2], 0)
    game.kingdom.progress.milestones |= {f"size-{earlier}": 0 for earlier in (10, 25, 50) if earlier < size}
    claim(game, 19)

    assert game.kingdom.xp == 10 + xp


def test_filling_all_eight_roles_earns_60_xp_once_and_a_rejected_leader_fills_none():
    game = a_kingdom()
    del game.kingdom.progress.milestones["full-council"], game.kingdom.leaders[Role.WARDEN]
    game.do_at(Degree.CRITICAL_FAILURE, "new-leadership", choice="warden", name="Kesh")
    assert game.kingdom.xp == 0

    for name in ("Orrin", "", "Kesh"):
        game.play(AssignLeader("warden", name))

    assert game.kingdom.xp == 60


@pytest.mark.parametrize(("spent", "xp"), [(98, 0), (99, 80)])
def test_spending_100_rp_in_one_turn_earns_80_xp(spent, xp):
    game = a_kingdom()
    game.kingdom.turn.rp_spent = spent
    claim(game, 8)

    assert game.kingdom.xp == xp


@pytest.mark.parametrize(
    ("activity", "relations", "xp"), [("send-diplomatic-envoy", False, 60), ("establish-trade-agreement", True, 80)]
)
def test_only_the_first_relations_or_trade_agreement_earns_xp(activity, relations, xp):
    game = a_kingdom(players=True, ranks=ranks(statecraft="trained"))
    for key, name, player in (("1", "Eastvale", RULER), ("2", "Hill Clans", WARDEN)):
        game.kingdom.affairs.groups[key] = Group(name, relations=relations)
        game.do_at(Degree.SUCCESS, activity, player, group=name)
        assert game.kingdom.xp == xp


@pytest.mark.parametrize(
    ("kind", "blocks", "lot", "xp"),
    [("village", "E", "F1", 60), ("town", "ABDE", "F1", 80), ("city", "ABCDEFGHI", "", 120)],
)
def test_the_first_town_city_and_metropolis_earn_xp(kind, blocks, lot, xp):
    game = a_kingdom(level=15, ranks=ranks(industry="legendary"))
    homes = [Building("houses", (f"{block}{number}",)) for block in blocks for number in range(1, 5)]
    game.settle("4.4", "Oakhold", type=SettlementType(kind), buildings=homes)
    game.kingdom.commodities[Commodity.LUMBER] = 4

    game.do("build-structure", choice="houses", lot=lot)

    assert game.kingdom.xp == xp


def test_the_gm_gives_and_takes_a_milestone_with_its_xp():
    game = a_kingdom()
    game.play(EditMilestone("first city"))
    assert game.kingdom.xp == 80
    assert "has that milestone already" in game.refusal(EditMilestone("first city"))

    game.play(EditMilestone("first city", remove=True))

    assert game.kingdom.xp == 0
    assert "hasn't earned" in game.refusal(EditMilestone("first city", remove=True))
