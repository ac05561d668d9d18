from rules.gm.events import StartEvent
from rules.gm.stats import SetStat
from rules.model.turn import Token
from tests.support.events import FAILURE, face
from tests.support.kingdoms import RULER, a_kingdom


def test_pressing_the_only_button_is_not_reported_as_a_choice():
    scenario = a_kingdom(players=True)
    scenario.play(StartEvent("public-scandal"))
    assert scenario.options() == ["Resolve"]
    assert not any("chose" in line for line in scenario.answer("Resolve", RULER).explained())


def test_a_pick_among_several_says_who_made_it():
    scenario = a_kingdom(players=True)
    scenario.kingdom.turn.tokens.append(Token("supernatural-solution"))
    scenario.play(StartEvent("public-scandal"))
    assert scenario.answer("Resolve", RULER).explained()[0] == "Ruler's player chose Resolve"


def test_an_only_button_that_changes_nothing_yet_reports_what_it_answered():
    scenario = a_kingdom(level=20, fame=1)
    scenario.play(SetStat("unrest", by=1))  # Envy of the World's free gain
    face(scenario, "inquisition", FAILURE)
    scenario.play(SetStat("fame", 0))
    assert scenario.options() == ["Let it stand"]
    assert scenario.answer("Let it stand").explained() == ["Let it stand: 2 Ruins would rise by 1"]


def test_a_choice_and_its_answer_start_with_a_capital_though_their_cause_does_not():
    game = a_kingdom()
    game.kingdom.commodities["lumber"] = 1
    game.do("build-structure", choice="tenement", dice={"d20": 19})
    assert game.campaign.decisions[0].prompt.startswith("The new Tenement")
    assert game.answer("Decay").report.title == "The new Tenement"
