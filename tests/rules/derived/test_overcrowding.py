import pytest

from rules.advice.recommend import counsel
from rules.base.refusal import NeedsConfirmation
from rules.base.terms import Degree, SettlementType
from rules.core.decisions import Answer
from rules.embeds.settlement import settlement_pages
from rules.model.settlements import Condition
from tests.support.kingdoms import CAPITAL, GM
from tests.support.land import page_text
from tests.support.settlements import FULL_VILLAGE, build, builders, building_order, capital, layout, refused, stand

TRAP = "would be Overcrowded and have no room for a home"
WAY_OUT = "1 more Residential lot (to make room, use `/settlement demolish`)"


def test_filling_a_villages_last_lot_with_no_home_asks_first():
    game = stand(builders(), "shrine", "E1 E2")
    game.play(building_order("shrine"), confirm=False, d20=15)
    game.kingdom.turn.attempts.clear()

    assert f"With the Shrine, Oakhold {TRAP}" in refused(game, "shrine")
    game.play(building_order("houses"), confirm=False, d20=15)
    assert layout(game)["E4"] == "houses"


def test_a_structure_that_no_home_may_stand_beside_asks_before_it_takes_a_villages_block():
    assert TRAP in refused(builders(2), "dump")


def test_a_home_that_can_be_repaired_is_room_enough():
    game = stand(stand(builders(), "shrine", "E1 E2"), "houses", "E3", condition=Condition.DAMAGED)

    game.play(building_order("shrine"), confirm=False, d20=15)

    assert layout(game)["E4"] == "shrine"


def test_a_town_asks_once_its_free_lots_are_fewer_than_the_homes_that_it_lacks():
    game = stand(stand(builders(4), "shrine", f"{FULL_VILLAGE} B1 B2 B3 B4 D1 D2 D3 D4"), "houses", "F1 F2")
    capital(game).type = SettlementType.TOWN

    assert TRAP in refused(game, "shrine")


def test_the_refusal_the_card_and_the_result_name_the_way_out_and_it_works():
    game = stand(builders(), "shrine", "E1 E2 E3")

    assert WAY_OUT in "\n".join(build(game, "shrine").explained())
    assert WAY_OUT in refused(game, "houses")
    assert WAY_OUT in page_text(settlement_pages(game.realm, CAPITAL))
    game.do_at(Degree.SUCCESS, "demolish", lot="E4")
    game.kingdom.turn.attempts.clear()
    assert "Oakhold is no longer Overcrowded" in build(game, "houses").explained()


def a_cleared_site(features):
    return builders().hold("4.5").describe("4.5", features, prepared=True)


def test_taking_in_ruins_that_fill_the_village_asks_first():
    game = a_cleared_site("ruins:castle")
    game.do_at(Degree.SUCCESS, "establish-settlement", hex="4.5", name="Keep")

    with pytest.raises(NeedsConfirmation, match=f"With the Castle, Keep {TRAP}"):
        game.play(Answer(game.campaign.decisions[-1].number, "take"), confirm=False)


def test_a_small_ruin_is_taken_in_without_a_question():
    game = a_cleared_site("ruins:shrine")
    game.do_at(Degree.SUCCESS, "establish-settlement", hex="4.5", name="Keep")

    game.play(Answer(game.campaign.decisions[-1].number, "take"), confirm=False)

    assert "Which block of Keep takes the Shrine?" in game.campaign.decisions[-1].prompt


def test_where_a_village_must_take_its_ruins_in_the_founding_asks():
    game = a_cleared_site("ruins:castle").house_rules("settlements.small_share_hexes = false")

    assert TRAP in game.refuses("establish-settlement", hex="4.5", name="Keep")


def test_advice_never_gives_the_last_lot_to_anything_but_a_home():
    game = stand(builders(3, unrest=9), "shrine", "E1 E2 E3")

    builds = [it.plan for it in counsel(game.realm, GM) if it.plan.activity.key == "build-structure"]

    assert builds
    assert not any(plan.warnings for plan in builds)
