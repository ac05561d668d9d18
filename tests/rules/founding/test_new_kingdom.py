import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.base.terms import Ability, Role, Skill
from rules.founding.draft import BeginDraft, CastForDraft, PickForDraft, open_blueprint
from rules.founding.new_kingdom import FoundFromDraft, FoundQuickly
from rules.upkeep.resources import resource_dice_parts
from rules.upkeep.sums import total
from tests.support.checks import reckoning
from tests.support.kingdoms import RULER, Scenario


def a_draft(features="", terrain="plains", **picks):
    game = Scenario().describe("4.4", features, terrain)
    game.play(BeginDraft("Greenmarch", "4.4", "Oakhold"))
    for choice, picked in picks.items():
        game.play(PickForDraft(choice.replace("_", "-"), tuple(picked.split())))
    return game


def founded(**picks):
    game = a_draft(**picks)
    game.play(FoundFromDraft())
    return game


def test_a_quick_founding_gives_a_level_1_kingdom_with_a_village_and_eight_leaders():
    game = Scenario().describe("4.4")
    game.play(FoundQuickly("Greenmarch", "4.4", "Oakhold"))
    kingdom = game.kingdom
    assert (kingdom.level, kingdom.xp, kingdom.rp, kingdom.unrest, kingdom.fame) == (1, 100, 0, 0, 0)
    assert (list(kingdom.claimed), kingdom.capital, game.campaign.settlements["4.4"].name) == (
        ["4.4"],
        "4.4",
        "Oakhold",
    )
    assert (len(kingdom.leaders), len(kingdom.invested), len(kingdom.ranks)) == (8, 4, 6)
    assert not game.campaign.decisions


def test_a_republic_boosts_loyalty_and_stability_and_one_other_ability():
    game = founded(
        charter="grant",
        government="republic",
        charter_boost="culture",
        government_boost="economy",
        free_boosts="culture stability",
    )
    # Grant: Economy up and Loyalty down. Plains: Loyalty.
    assert game.kingdom.scores == {"culture": 14, "economy": 14, "loyalty": 12, "stability": 14}
    assert {Skill.ENGINEERING, Skill.POLITICS} <= set(game.kingdom.ranks)


def test_an_oligarchys_feat_works_from_the_first_turn():
    game = founded(government="oligarchy", invested="ruler counselor emissary treasurer")
    parts = reckoning(game, "engineering", "establish-work-site").modifiers

    assert total(resource_dice_parts(game.realm, 1)) == 6
    assert [(part.value, part.source) for part in parts if part.type == "status"] == [(1, "Insider Trading")]


def test_a_free_boost_cannot_repeat_a_fixed_boost_of_the_same_choice():
    game = a_draft(charter="conquest")
    assert "ruled that out" in game.refusal(PickForDraft("charter-boost", ("loyalty",)))


def test_changing_the_government_replaces_the_picks_that_it_rules_out():
    game = a_draft(government="feudalism", government_boost="loyalty", skills="arts politics magic boating")
    game.play(PickForDraft("government", ("republic",)))
    choices = open_blueprint(game.realm).choices
    assert choices["government-boost"].chosen == ["economy"]
    assert choices["skills"].chosen == ["arts", "magic", "boating", "exploration"]


def test_the_heartland_must_fit_the_hex():
    options = open_blueprint(a_draft("river", "forest").realm).choices["heartland"].options
    assert [option.key for option in options] == ["forest-or-swamp", "lake-or-river"]


def test_players_roles_are_invested_first_and_a_player_holds_one_role():
    game = a_draft()
    game.play(CastForDraft(Role.RULER, "A character", 1))
    game.play(CastForDraft(Role.MAGISTER, "A character", 1))
    game.play(FoundFromDraft())
    assert Role.MAGISTER in game.kingdom.invested
    assert [role for role, leader in game.kingdom.leaders.items() if leader.player] == [Role.MAGISTER]


def test_with_two_leaders_two_skills_are_trained_and_the_full_council_earns_nothing():
    kingdom = founded(npcs="ruler warden").kingdom
    assert (len(kingdom.leaders), len(kingdom.invested), len(kingdom.ranks), kingdom.xp) == (2, 2, 4, 40)


def test_a_landmark_in_the_heartland_works_as_for_any_claim():
    assert any("Culture and Economy" in line for line in a_draft("landmark").play(FoundFromDraft()).explained())


@pytest.mark.parametrize(
    ("site", "cause"), [({"terrain": "water"}, "dry"), ({"hostile": True}, "safe"), ({"explored": False}, "explored")]
)
def test_a_site_that_turned_unfit_during_the_draft_is_refused(site, cause):
    assert cause in a_draft().describe("4.4", **site).refusal(FoundFromDraft())


def test_only_the_gm_founds_and_only_once():
    game = a_draft()
    assert "Only the GM" in game.refusal(FoundFromDraft(), RULER)
    game.play(FoundFromDraft())
    assert "already founded" in game.refusal(FoundFromDraft())


@given(st.data())
def test_any_sequence_of_choices_founds_a_legal_kingdom(data):
    game = a_draft("river")
    for _ in range(6):
        key, choice = data.draw(st.sampled_from(list(open_blueprint(game.realm).choices.items())))
        picks = data.draw(st.lists(st.sampled_from([option.key for option in choice.options]), max_size=5))
        game.play(PickForDraft(key, tuple(picks)))
    game.play(FoundFromDraft())
    kingdom = game.kingdom
    assert all(8 <= kingdom.scores[ability] <= 18 for ability in Ability)
    assert sum(kingdom.scores.values()) == 54
    assert len(kingdom.invested) == min(4, len(kingdom.leaders)) <= len(kingdom.ranks) - 2
