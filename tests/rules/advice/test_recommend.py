import re

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.advice.growth_plan import growth_plan
from rules.advice.land_ideas import best_road
from rules.advice.recommend import counsel
from rules.advice.worries_and_prospects import prospects, unspent_text, worries
from rules.base.terms import Commodity, Degree, Rank, Role, Ruin, SettlementType, Skill, Step
from rules.derived.influence import influenced_hexes
from rules.embeds.advice import advice_embed
from rules.gm.events import StartEvent
from rules.model.settlements import Building
from rules.orders.perform import Perform
from rules.settlements.lot_addresses import site_key
from rules.turn.forecast import forecast
from tests.benchmarks.kingdoms import large_kingdom, new_kingdom
from tests.support.kingdoms import CAPITAL, RULER, Scenario, a_kingdom

TRAINED = dict.fromkeys(Skill, Rank.TRAINED)


def titles(game):
    return [advice.plan.title for advice in counsel(game.realm, RULER)]


def advice_on(game, activity):
    return next(advice for advice in counsel(game.realm, RULER) if advice.plan.activity.key == activity)


def test_a_landmark_is_the_hex_to_claim():
    game = a_kingdom(players=True, unrest=3).describe("5.4", "landmark")
    assert titles(game)[0] == "Claim Hex: 5.4"


def test_famine_is_foreseen_and_answered_with_farmland():
    game = a_kingdom(players=True, ranks=TRAINED)

    assert "Consumption is 1, against 0 Food in store. That costs 5 RP" in worries(game.realm)[0]
    assert "Establish Farmland: Oakhold (4.4)" in titles(game)[:2]
    game.kingdom.commodities[Commodity.FOOD] = 1
    assert worries(game.realm) == []


def test_overcrowding_is_named_and_answered_with_homes():
    game = a_kingdom(players=True, ranks=TRAINED)
    game.campaign.settlements[CAPITAL].buildings.append(Building("shrine", ("E1",)))
    game.kingdom.commodities |= {Commodity.LUMBER: 2, Commodity.FOOD: 4}

    assert worries(game.realm) == [
        "Unrest is 0, and Upkeep adds 1.",
        "Oakhold is Overcrowded, for 1 Unrest each Upkeep, until it has 1 more Residential lot.",
    ]
    assert titles(game)[0] in ("Build Structure: Houses in Oakhold", "Build Structure: Inn in Oakhold")
    assert advice_on(game, "build-structure").explain() == (worries(game.realm)[1], "")


def test_a_builds_one_off_effect_is_a_reason_only_if_it_would_do_something():
    game = a_kingdom(players=True, ranks=TRAINED, rp=3)
    game.kingdom.commodities[Commodity.LUMBER] = 1
    assert advice_on(game, "build-structure").explain().result == ""
    game.kingdom.unrest = 2
    assert advice_on(game, "build-structure").explain().result == "Once built: Unrest −1."
    game.kingdom.turn.built.append("houses")
    assert advice_on(game, "build-structure").explain().result == ""


def test_a_reason_gives_only_the_outcome_that_applies():
    game = a_kingdom(players=True, ranks=TRAINED, unrest=4)
    assert advice_on(game, "infiltration").explain().result == "A success: Unrest −1."


def test_a_vacant_rulers_unrest_is_foreseen_as_the_forecast_has_it():
    game = a_kingdom(unrest=3)
    del game.kingdom.leaders[Role.RULER]

    assert "Unrest 2–3 → 3–7" in [line.what for line in forecast(game.realm).upkeep]
    assert "and Upkeep adds 1–4. At 10 or more, each turn adds Ruin" in worries(game.realm)[1]
    game.kingdom.unrest = 0
    assert worries(game.realm)[1] == "Unrest is 0, and Upkeep adds 1–4."


@pytest.mark.parametrize(("back_after", "foreseen"), [(1, False), (2, True)])
def test_an_absent_ruler_counts_only_if_still_away_next_turn(back_after, foreseen):
    game = a_kingdom()
    game.kingdom.leaders[Role.RULER].absent_through = back_after
    assert any("Upkeep adds 1–4" in worry for worry in worries(game.realm)) is foreseen


def test_a_famine_too_dear_to_pay_for_is_told_once():
    game = a_kingdom("4.5").settle("4.5", "Bigtown", type=SettlementType.METROPOLIS)
    assert [worry.split()[0] for worry in worries(game.realm)] == ["Famine"]


def test_high_unrest_is_quelled_and_its_dangers_are_given():
    game = a_kingdom(players=True, unrest=9, ranks=TRAINED)

    assert "for −2 on every check. At 10 or more, each turn adds Ruin and may lose a hex." in worries(game.realm)[1]
    assert advice_on(game, "provide-care").explain().result.endswith("A success: Unrest −1.")
    game.kingdom.unrest = 20
    assert set(titles(game)) <= {"Quell Unrest"}
    assert "In anarchy only Quell Unrest is allowed" in worries(game.realm)[1]


def test_a_ruin_near_its_threshold_is_named_and_repaired():
    game = a_kingdom(players=True, ranks=dict.fromkeys(Skill, Rank.EXPERT), level=3)
    game.kingdom.ruins[Ruin.CRIME].points = 9

    assert "Crime has 9 points of 10. Passing the limit adds −1 on some checks." in worries(game.realm)
    assert advice_on(game, "repair-reputation").plan.title == "Repair Reputation: Crime"


@pytest.mark.parametrize(("worst", "other"), [(Ruin.DECAY, Ruin.CRIME), (Ruin.CRIME, Ruin.DECAY)])
def test_a_reason_names_only_the_ruin_that_the_activity_lowers(worst, other):
    game = a_kingdom(players=True, ranks=dict.fromkeys(Skill, Rank.EXPERT), level=3)
    game.kingdom.ruins[worst].points, game.kingdom.ruins[other].points = 9, 1

    need, result = advice_on(game, "repair-reputation").explain()
    assert need == f"{worst.label} has 9 points of 10. Passing the limit adds −1 on some checks."
    assert result == f"A success: {worst.label} −1."
    assert any(worst.label in worry and other.label in worry for worry in worries(game.realm))


@pytest.mark.parametrize(("count", "rest"), [(4, "1 more settlement is"), (5, "2 more settlements are")])
def test_overcrowded_settlements_past_the_third_are_counted(count, rest):
    game = a_kingdom("4.4..4.8", players=True)
    for column in range(5, 4 + count):
        game.settle(f"4.{column}", f"Village {column}")
    for settlement in game.campaign.settlements.values():
        settlement.buildings.append(Building("shrine", ("E1",)))
    assert f"{rest} Overcrowded." in worries(game.realm)


def test_unspent_rp_are_given_with_the_xp_that_they_would_become():
    assert unspent_text(a_kingdom(rp=130).realm) == "130 RP unspent: they don't carry over, and would become 120 XP."


def test_the_first_hex_of_the_way_back_to_secondary_territory_is_claimed_first():
    game = a_kingdom("4.7", players=True, ranks=TRAINED).describe("4.3", "landmark")
    advice = advice_on(game, "claim-hex")

    assert advice.plan.title == "Claim Hex: 4.5"
    assert advice.explain() == (
        "1 hex is cut off from the capital. The shortest way there is to claim 4.5 then 4.6.",
        "",
    )


def test_squatters_are_housed_on_their_own_lot():
    game = a_kingdom(players=True, ranks=TRAINED)
    game.campaign.settlements[CAPITAL].buildings.append(Building("houses", ("E1",)))
    game.kingdom.commodities[Commodity.LUMBER] = 1
    game.play(StartEvent("squatters"))
    advice = advice_on(game, "build-structure")

    assert advice.explain().need.startswith("It ends Squatters in Oakhold")
    game.play_at(Degree.SUCCESS, Perform(advice.plan.order), RULER)
    assert not game.kingdom.events.running


def test_adventurers_are_hired_against_an_event_that_could_last_for_years():
    game = a_kingdom(players=True, ranks=TRAINED)
    game.play(StartEvent("undead uprising"))
    assert "strikes every turn until it ends" in advice_on(game, "hire-adventurers").explain().need


def test_a_vacant_role_is_pointed_out():
    game = a_kingdom(players=True)
    del game.kingdom.leaders[Role.TREASURER]
    assert worries(game.realm)[-1].startswith("Vacant, with a penalty: Treasurer.")


def test_nothing_is_advised_that_gains_nothing():
    game = a_kingdom(players=True, ranks=TRAINED)
    assert not {"Quell Unrest", "Provide Care", "Rest and Relax"} & set(titles(game))


def test_a_gms_own_activity_is_advised_by_what_it_does():
    game = a_kingdom(players=True, unrest=6).house_rules("""
        [activities.grand-tourney]
        name = "Grand Tourney"
        step = "leadership"
        skills = ["warfare"]
        dc = 5
        outcomes.success = [{ do = "lose", track = "unrest", amount = 6 }]
    """)
    assert titles(game)[0] == "Grand Tourney"


def test_under_strict_order_the_earliest_step_comes_first():
    game = new_kingdom().house_rules("settings.strict_order = true")
    steps = [advice.plan.activity.step for advice in counsel(game.realm, RULER)]
    assert steps == sorted(steps, key=list(Step).index)
    assert len(set(steps)) > 2


@pytest.mark.parametrize("make", [new_kingdom, large_kingdom])
@pytest.mark.parametrize("seed", range(3))
def test_advice_changes_nothing_fits_one_page_and_can_all_be_played(make, seed):
    game = make(seed)
    before = msgspec.json.encode(game.campaign)
    found = counsel(game.realm, RULER)
    card = advice_embed(game.realm, RULER, found[:4])

    assert msgspec.json.encode(game.campaign) == before
    assert "Page" not in card.footer.text
    assert len(found) >= 4
    for advice in found:
        assert Scenario(game.campaign).play(Perform(advice.plan.order), RULER).report.title == advice.plan.title


@given(st.sets(st.sampled_from([f"{row}.{column}" for row in range(2, 7) for column in range(1, 9)]), max_size=20))
def test_no_road_adds_more_influence_than_the_one_advised(paved):
    game = a_kingdom("2.1..6.8")
    for hex_id in paved:
        game.describe(hex_id, "road")
    now = len(influenced_hexes(game.realm))

    def gain(hex_id):
        return len(influenced_hexes(Scenario(game.campaign.copy()).describe(hex_id, "road").realm)) - now

    road, most = best_road(game.realm), max(map(gain, game.kingdom.claimed))
    assert (road.gain, gain(road.hex)) == (most, most) if most else road is None


@pytest.mark.parametrize("kind", [SettlementType.VILLAGE, SettlementType.TOWN, SettlementType.CITY])
def test_following_the_plan_takes_a_settlement_to_its_next_type_with_its_last_build(kind):
    game = a_kingdom(level=15, ranks=TRAINED)
    while True:
        start = game.campaign.settlements[CAPITAL].type
        for build in growth_plan(game.realm, game.campaign.settlements[CAPITAL]):
            assert game.campaign.settlements[CAPITAL].type is start
            game.kingdom.rp, game.kingdom.commodities[Commodity.LUMBER], game.kingdom.turn.attempts = 50, 4, []
            game.do_at(Degree.SUCCESS, "build-structure", choice=build.structure.key, lot=site_key(build.site))
            assert 50 - game.kingdom.rp == build.cost["rp"]
            game.kingdom.scores = dict.fromkeys(game.kingdom.scores, 0)
        assert game.campaign.settlements[CAPITAL].type is list(SettlementType)[list(SettlementType).index(start) + 1]
        if start is kind:
            break


def test_the_plan_is_the_cheapest_that_raises_no_ruin():
    assert prospects(a_kingdom().realm) == ["Oakhold can become a town with 5 × Houses, for 15 RP and 5 Lumber."]


def test_the_hex_whose_loss_would_cut_off_the_most_is_named():
    assert prospects(a_kingdom("4.5..4.7").realm)[-1].startswith(
        "Losing 4.5 would cut 2 hexes off from the realm. It is the worst of 2 weak points."
    )


def test_a_settlement_that_needs_a_higher_level_has_no_plan():
    game = a_kingdom("4.5").settle("4.5", "Newtown")
    assert growth_plan(game.realm, game.campaign.settlements["4.5"]) == []


@pytest.mark.parametrize(("rp", "advised"), [(0, False), (3, False), (4, True)])
def test_a_second_chance_is_not_bought_with_ruin(rp, advised):
    game = a_kingdom(players=True, ranks=dict.fromkeys(Skill, Rank.MASTER))
    game.play(StartEvent("undead uprising"))
    game.kingdom.rp, game.kingdom.fame = rp, 0
    assert ("Creative Solution" in titles(game)) is advised


def test_advice_gives_names_with_a_full_stop_whole_and_says_each_need_once():
    game = a_kingdom("4.4..4.6", players=True).settle("4.6", "St. Albans")
    game.campaign.settlements[CAPITAL].name = "St. Ives"
    for settlement in game.campaign.settlements.values():
        settlement.buildings.append(Building("shrine", ("E1",)))
    card = advice_embed(game.realm, RULER, counsel(game.realm, RULER))
    text = " ".join([card.description, *(field.value for field in card.fields)])
    assert sorted(re.findall(r"(\S+ \S+) is Overcrowded, for", text)) == ["St. Albans", "St. Ives"]


def test_calm_comes_before_land_when_unrest_spoils_every_check():
    game = large_kingdom()
    game.kingdom.unrest = 16
    assert counsel(game.realm, RULER)[0].calms
