import pytest

from rules.advice.steward import Steward
from rules.base.terms import Ability, Commodity, Rank, Skill
from rules.book import rulebook
from rules.core.game import Context
from rules.core.realm import Realm
from rules.derived.settlement_figures import working_buildings
from rules.embeds.topics import topic_pages, topics
from rules.files.campaign_validation import mistakes_in
from rules.files.house_rules_change import ChangeRules
from rules.house.validation import rule_mistakes
from rules.model.campaign import HouseRules
from tests.benchmarks.kingdoms import young_kingdom
from tests.support.house_rules import mistakes, under
from tests.support.kingdoms import GM, a_kingdom, seeded_dice
from tests.support.land import page_text
from tests.support.random_player import RandomPlayer
from tests.support.variants import EVERY_VARIANT, switched_on

FIRST_EDITION = {
    "origin_skills", "untrained_improvisation", "practical_magic_helps", "take_charge", "reconnoiter_hex",
    "rising_aid_dc", "capital_investment_in_capital", "more_item_bonuses", "trained_granary",
}  # fmt: skip


@pytest.mark.parametrize(("preset", "on"), [("house", set()), ("published", set()), ("vk", FIRST_EDITION)])
def test_only_the_vk_preset_has_variants_and_only_the_first_editions(preset, on):
    variants = under(preset, a_kingdom()).realm.rules.variants
    assert {name for name in EVERY_VARIANT if getattr(variants, name)} == on


@pytest.mark.parametrize("name", EVERY_VARIANT)
def test_each_switch_can_be_turned_on_alone_in_play_and_off_again(name):
    game = a_kingdom()
    usual = game.realm.rules

    game.play(ChangeRules(setting=f"variants.{name}", value="on"))
    assert getattr(game.realm.rules.variants, name)
    game.play(ChangeRules(setting=f"variants.{name}", value="off"))
    assert game.realm.rules == usual


def test_a_tables_own_change_wins_over_a_variants():
    game = switched_on(a_kingdom(), "easy_focus", also="activities.focused-attention.dc = 17")
    assert game.realm.rules.activities["focused-attention"].dc == 17


@pytest.mark.parametrize("key", ["reconnoiter-hex", "scout"])
def test_a_tables_own_version_of_a_variants_activity_stays_as_it_was_written(key):
    own = HouseRules(f'preset = "vk"\n[activities.{key}]\nname = "Reconnoiter Hex"\nstep = "region"\n')

    assert rule_mistakes(own) == ()
    [kept] = [activity for activity in rulebook(own).activities.values() if activity.name == "Reconnoiter Hex"]
    assert (kept.key, kept.step, kept.procedures) == (key, "region", ())


@pytest.mark.parametrize("file", ["variants = 3", "variants.retrain = 'yes'", "variants.retrian = true"])
def test_a_mistake_in_a_switch_is_named(file):
    assert "variants" in mistakes(file)


def test_a_vk_kingdom_founded_with_fewer_skills_and_boosts_stays_valid():
    game = under("vk", a_kingdom(level=2, ranks={Skill.TRADE: Rank.TRAINED}))
    game.next_turn()
    assert (mistakes_in(game.campaign), list(game.kingdom.ranks)) == ([], [Skill.TRADE])


def test_random_play_under_every_variant_is_never_refused_and_stays_valid():
    game = a_kingdom("3.3..5.5", players=True, level=5, scores=dict.fromkeys(Ability, 18))
    game.kingdom.ranks = dict.fromkeys(Skill, Rank.TRAINED) | dict.fromkeys(list(Skill)[::2], Rank.EXPERT)
    switched_on(game, *EVERY_VARIANT).describe("2.0..2.9", secret="landmark", explored=False)
    keen = dict.fromkeys(("build-structure", "retrain", "reconnoiter-hex", "take-charge", "fortify-hex"), 8)
    player, roll, taken = RandomPlayer(3, keen | {"abandon-hex": 0}), seeded_dice(3), set()

    while game.realm.turn <= 15:
        game.kingdom.commodities |= {Commodity.LUMBER: 4, Commodity.STONE: 4}
        game.play(*player.move(game.campaign), roll=roll)
        taken |= {attempt.activity for attempt in game.kingdom.turn.attempts}

    assert taken >= keen.keys()
    assert mistakes_in(game.campaign) == []
    assert all(page_text(topic_pages(game.realm, topic.key)) for topic in topics(game.realm))


def test_the_steward_governs_under_every_variant():
    game = switched_on(young_kingdom(3), *EVERY_VARIANT, also='settings.pace = "brisk"')
    steward = Steward(game.campaign, seeded_dice(3), Context(GM, game.next_decision))

    list(steward.skip_turns(12, stops=False))

    realm = Realm(steward.campaign)
    assert (len(realm.kingdom.claimed) >= 6, mistakes_in(steward.campaign)) == (True, [])
    assert sum(len(working_buildings(place)) for place in realm.own_settlements()) >= 3


def test_a_switch_is_told_as_one_line_with_what_it_adds():
    told = a_kingdom().play(ChangeRules(setting="reconnoiter_hex", value="on")).explained()
    assert told == ["Leaders can send scouts to reconnoitre a hex: Off → On", "New activity: Reconnoiter Hex"]


def test_a_switch_does_not_hide_the_tables_own_change_to_the_same_entry():
    file = 'variants.more_item_bonuses = true\nstructures.bank.bonus_to = ["go-fishing"]'
    assert a_kingdom().play(ChangeRules(file=file)).explained() == [
        "Structures give item bonuses to more activities: Off → On",
        "Changed structure, Bank: bonus_to",
    ]
