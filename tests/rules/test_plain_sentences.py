"""Sentences that a player who has never seen the rules must be able to read."""

import pytest

from rules.advice.worries_and_prospects import worries
from rules.base.terms import Degree, Rank, Ruin, Skill
from rules.book import rulebook
from rules.embeds.activity import activity_pages
from rules.embeds.structure import structure_gist
from rules.engine.effect_text import chosen_text, describe_effects
from rules.events.arrival import why_not
from rules.gm.hexes import DescribeHexes
from rules.model.campaign import HouseRules
from rules.model.effects import Branch, Call, Choose, Gain, If
from rules.model.scenes import OfRuin, Scene
from rules.settlements.growth import growth_obstacle
from tests.support.kingdoms import CAPITAL, RULER, a_kingdom


@pytest.mark.parametrize(("die", "outcome"), [(4, "No random event"), (16, "An event is coming")])
def test_a_flat_check_says_what_came_of_it_and_what_it_was_for(die, outcome):
    told = a_kingdom().end_turn(d20=die).explained()

    assert f"{outcome}: the roll for a random event (d20 = {die} vs DC 16)" in told


def test_a_default_says_what_was_taken_and_why_it_was_asked():
    game = a_kingdom(players=True, ranks={Skill.TRADE: Rank.TRAINED})
    game.do_at(Degree.CRITICAL_FAILURE, "collect-taxes", RULER)

    assert "Nobody chose, so “Corruption” was taken: Collect Taxes (critical failure)" in game.end_turn().explained()


def test_an_effect_names_the_ruin_or_commodity_that_was_chosen():
    realm = a_kingdom().realm
    repair = realm.rules.activities["repair-reputation"]
    chosen = chosen_text(repair, Scene("", about=OfRuin(Ruin.CRIME)))

    assert describe_effects(realm, repair.outcomes.success, chosen) == "Crime −1"
    assert "The chosen Commodity +2" in str(activity_pages(realm, "purchase-commodities")[0].to_dict())


@pytest.mark.parametrize(
    ("effect", "text"),
    [
        (Call("wreck-lots", "1"), "the players turn 1 lot with a structure to rubble"),
        (Call("wreck-lots", "1d4"), "the players turn 1d4 lots to rubble, at least one with a structure"),
        (Call("harder-next-time", "1"), "the next one is 1 level harder"),
        (If("kingdom-has:inn", (Gain("fame"),)), "if the kingdom has an Inn, Fame +1"),
        (If("kingdom-has:houses", (Gain("fame"),)), "if the kingdom has Houses, Fame +1"),
        (If("no-attempt-at:quell-unrest", (Gain("unrest"),)), "if nobody attempted Quell Unrest that turn, Unrest +1"),
    ],
)
def test_a_named_effect_agrees_with_its_number_or_name(effect, text):
    assert describe_effects(a_kingdom().realm, (effect,)) == text


@pytest.mark.parametrize(("key", "told"), [("houses", "The Houses collapse:"), ("inn", "The Inn collapses:")])
def test_a_verb_agrees_with_a_structures_name(key, told):
    game = a_kingdom().house_rules(f"structures.{key}.cost = {{ rp = 1, lumber = 0 }}")

    result = game.do_at(Degree.CRITICAL_FAILURE, "build-structure", choice=key, lot="E1")

    assert any(line.startswith(told) for line in result.explained())


def test_every_structure_and_event_with_a_plural_name_is_marked():
    rules = rulebook(HouseRules())
    entries = [*rules.structures.values(), *rules.events.values()]

    unmarked = {entry.name for entry in entries if entry.name.endswith("s") and not entry.plural}

    assert unmarked == {"Barracks", "Food Surplus", "Justice Prevails", "Outstanding Success"}


def test_several_new_hexes_are_asked_for_their_terrain_in_the_plural():
    told = a_kingdom().refusal(DescribeHexes("14.5, 14.6", add="road"))

    assert told.startswith("14.5 and 14.6 aren't on the map yet, so they need a terrain")


def test_growth_asks_for_structures_on_lots():
    game = a_kingdom(level=5)

    told = growth_obstacle(game.realm, game.campaign.settlements[CAPITAL])

    assert told == "To become a town, Oakhold needs structures on 4 lots in one block."


def test_a_ruin_with_no_points_is_no_worry_however_low_its_threshold():
    game = a_kingdom()
    before = worries(game.realm)
    game.kingdom.ruins[Ruin.CRIME].threshold = 2

    assert worries(game.realm) == before


def test_a_store_promises_better_goods_only_if_the_rules_give_them():
    assert "2 levels higher than with no store" in str(structure_gist(a_kingdom().realm, "general-store"))
    even = a_kingdom().house_rules("settlements.no_store_penalty = 0")
    assert "no store" not in str(structure_gist(even.realm, "general-store"))


def test_work_on_unclaimed_land_suggests_a_claim_only_where_one_could_be_made():
    game = a_kingdom().describe("4.3", hostile=True)

    assert game.refuses("build-roads", hex="4.5").endswith("Claim it with `/claimhex`.")
    for hex_id in ("8.8", "4.3"):
        assert game.refuses("build-roads", hex=hex_id).endswith("Pick one that the kingdom holds.")


def test_upkeep_is_promised_to_bring_only_rp():
    assert a_kingdom(rp=0).refuses("claim-hex", hex="4.5").endswith("Each turn's Upkeep brings more.")
    assert "Upkeep" not in a_kingdom().refuses("build-structure", choice="houses")


@pytest.mark.parametrize(("level", "way"), [(1, "can build one from level 5"), (5, "Build one with")])
def test_a_bank_is_suggested_only_to_a_kingdom_that_can_build_one(level, way):
    assert way in a_kingdom(players=True, level=level).refuses("capital-investment", RULER, choice="now")


def test_an_event_with_nowhere_to_happen_asks_for_a_settlement_and_not_the_largest():
    game = a_kingdom(capital=None).settle(CAPITAL, "Oakhold", freehold=True)

    assert why_not(game.realm, game.realm.rules.events["plague"]) == "it needs a settlement"


def test_a_choice_among_effects_says_how_many_are_chosen():
    choice = Choose((Branch("Fame", (Gain("fame"),)), Branch("Food", (Gain("food"),))))

    assert describe_effects(a_kingdom().realm, (choice,)) == "choose 1 of these: Fame +1 or Food +1"
