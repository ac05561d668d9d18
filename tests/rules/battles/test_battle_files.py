"""Battles in exports, house rules and `/rules`."""

import pytest

from rules.battles.actions import EndArmyTurn
from rules.battles.gm_actions import SetUpBattle, StartBattle
from rules.embeds.topics import topic_pages
from rules.files.campaign_validation import mistakes_in
from rules.house.validation import rule_mistakes
from rules.model.battle_record import Acted, Move
from rules.model.battles import Setup
from rules.model.campaign import HouseRules
from tests.support.battles import at_war, ours, theirs
from tests.support.kingdoms import CAPITAL, a_kingdom


@pytest.fixture
def war():
    war = at_war(ours(), theirs(), theirs("Host", hex="4.5"))
    war.play(SetUpBattle("4.5", Setup(("rain",))))
    war.play(StartBattle(CAPITAL), d20=[20, 1])
    war.play(EndArmyTurn())
    return war


def test_a_campaign_in_the_middle_of_a_battle_can_be_imported(war):
    assert mistakes_in(war.campaign) == []


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda battle: battle.fighters.clear(), "an army on each side"),
        (lambda battle: setattr(battle.fighters[0], "fort", 0), "isn't in it"),
        (lambda battle: setattr(battle.fighters[0], "engaged", ()), "listed once by each"),
        (lambda battle: setattr(battle.fighters[0], "hp", 9), "out of range"),
        (lambda battle: setattr(battle, "actions_left", 900), "out of range"),
        (lambda battle: setattr(battle, "setup", Setup(("hail",))), "weather that its rules don't"),
        (lambda battle: battle.record.append(Acted(0, Move("dance"))), "a war action that its rules don't"),
    ],
)
def test_an_imported_battle_must_be_one_that_play_could_lead_to(war, spoil, cause):
    spoil(war.campaign.battle)
    assert cause in " ".join(mistakes_in(war.campaign))


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ("battles.actions.guard.cost = 0", "can't change these"),
        ('tactics.merciless.grants = ["tant"]', "Did you mean taunt"),
    ],
)
def test_house_rules_cant_break_the_war_actions(toml, cause):
    assert cause in " ".join(rule_mistakes(HouseRules(toml)))
    assert not rule_mistakes(HouseRules("battles.stall_rounds = 2"))


@pytest.mark.parametrize(
    ("rules", "topic", "said"),
    [
        ("", "feint", "An attack against AC"),
        ("settings.feint_is_maneuver = true", "feint", "Maneuver DC"),
        ("", "counterattack", "Flexible Tactics"),
        ("", "routed", "can only Disengage or Rally"),
        ("", "rout check", "best Morale DC"),
        ("", "rain", "Distant armies are concealed"),
        ("", "reaction", "Every army can take Advance"),
        ("", "victory", "each damaged army that fought regains 1 HP"),
    ],
)
def test_rules_explains_battles_as_the_table_plays_them(rules, topic, said):
    assert said in topic_pages(a_kingdom().house_rules(rules).realm, topic)[0].description
