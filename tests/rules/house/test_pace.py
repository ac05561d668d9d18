"""The pace at which a kingdom gains levels, on top of any preset."""

import pytest

from rules.base.terms import Degree
from rules.embeds.pace import lag_warning
from rules.files.house_rules_change import ChangeRules
from rules.house.settings import preset_rules, settings_of
from tests.support.house_rules import mistakes, under
from tests.support.kingdoms import a_kingdom


def paced(pace, game):
    game.play(ChangeRules(setting="pace", value=pace))
    return game


def xp_rules(rules):
    settings = rules.settings
    return settings.hex_xp, settings.xp_per_rp, settings.structure_xp, rules.event_rules.xp, rules.milestones


def test_each_preset_keeps_its_own_pace_until_another_is_set():
    paces = [preset_rules(preset).settings.pace for preset in ("house", "published", "vk")]
    assert paces == ["published", "published", "brisk"]


@pytest.mark.parametrize("preset", ["house", "published"])
def test_a_brisk_pace_brings_the_communitys_xp_and_none_of_its_other_changes(preset):
    game = paced("brisk", under(preset, a_kingdom(rp=5)))
    rules, plain = game.realm.rules, preset_rules(preset)

    assert xp_rules(rules) == xp_rules(preset_rules("vk"))
    assert (rules.advancement, rules.settlements) == (plain.advancement, plain.settlements)
    game.end_turn()
    assert game.kingdom.xp == 50


def test_the_published_pace_takes_only_the_xp_out_of_the_communitys_rules():
    game = under("vk", a_kingdom())
    game.do_at(Degree.SUCCESS, "claim-hex", hex="4.5")
    earned = game.kingdom.xp
    rules = paced("published", game).realm.rules

    assert xp_rules(rules) == xp_rules(preset_rules("published"))
    assert rules.advancement == preset_rules("vk").advancement
    assert game.kingdom.xp == earned == 120


def test_the_tables_own_xp_setting_wins_over_its_pace():
    game = a_kingdom()
    game.play(ChangeRules(setting="structure_xp", value="9"))
    assert paced("brisk", game).realm.rules.settings.structure_xp == 9


def test_at_the_partys_pace_each_turn_brings_a_level_for_no_xp_until_it_has_the_partys():
    game, levels = paced("party", a_kingdom(xp=300, rp=0)), []
    game.kingdom.progress.party_level = 3
    game.end_turn()
    assert (game.kingdom.level, game.kingdom.xp) == (2, 300)
    for _ in range(3):
        game.next_turn()
        levels.append(game.kingdom.level)

    assert levels == [2, 3, 3]


def test_the_partys_pace_asks_for_the_partys_level_and_gives_none_without_it():
    game = paced("party", a_kingdom())
    assert any("/gm set party-level" in line for line in game.end_turn().explained())
    assert game.kingdom.level == 1


@pytest.mark.parametrize("file", ['settings.pace = "fast"', "settings.pace = [1]", "settings = 3"])
def test_an_unknown_pace_is_refused(file):
    assert "settings" in mistakes(file)


def test_a_flat_sum_of_xp_comes_as_each_turn_ends_in_time_for_that_turns_level():
    game = a_kingdom(xp=900, rp=0)
    game.play(ChangeRules(setting="turn_xp", value="150"))
    game.end_turn()
    assert (game.kingdom.level, game.kingdom.xp) == (2, 50)


def test_a_change_of_pace_is_told_as_one_line_and_the_tables_own_changes_beside_it():
    game = a_kingdom()
    told = game.play(ChangeRules(file='settings.pace = "brisk"\nsettings.xp_per_rp = { 1 = 3, 2 = 2, 5 = 1 }'))
    assert told.explained() == [
        "How fast the kingdom gains levels: Published → Brisk. More XP for land, RP, building and milestones",
        "XP for each unspent RP, by level: 1 → 3 at 1, 2 at 2–4, 1 from 5",
    ]


@pytest.mark.parametrize(
    ("setting", "typed", "value"),
    [
        ("settings.hex_xp", "25", {0: 25}),
        ("settings.xp_per_rp", "2", {1: 2}),
        ("settings.hex_xp", "0: 20, 10: 5", {0: 20, 10: 5}),
        ("advancement.xp_per_level", "1,500", 1500),
    ],
)
def test_an_xp_setting_takes_a_figure_as_a_person_types_it(setting, typed, value):
    game = a_kingdom()
    game.play(ChangeRules(setting=setting, value=typed))
    assert settings_of(game.realm.rules)[setting].value == value


def test_the_party_pace_warns_until_it_has_the_partys_level():
    assert "/gm set party-level" in lag_warning(a_kingdom().house_rules('settings.pace = "party"').realm)
