from rules.advancement.level_choices import ALL_RECOMMENDED
from rules.advancement.recommended_picks import recommended_skills, sheet_of, strength
from rules.base.terms import Rank, Skill
from rules.core.decisions import Answer, options_of
from rules.founding.new_kingdom import FoundQuickly
from rules.gm.stats import SetStat
from tests.benchmarks.kingdoms import young_kingdom
from tests.support.kingdoms import Scenario, a_kingdom

HAUNTING = """
    [events.{key}]
    name = "Haunting"
    weight = 100
    traits = ["dangerous", "continuous"]
    skill = "boating"
"""


def best_skill(game):
    return recommended_skills(game.realm, Skill)[0]


def test_by_level_8_the_recommended_picks_train_what_lasting_events_and_diplomacy_need():
    game = young_kingdom()
    game.campaign.decisions.clear()
    game.play(SetStat("level", 8))
    game.play(Answer(game.campaign.decisions[0].number, ALL_RECOMMENDED))

    dangers = [it for it in game.realm.rules.events.values() if it.continuous and "dangerous" in it.traits]
    trained = {skill for skill in Skill if game.kingdom.rank(skill) is not Rank.UNTRAINED}
    assert trained >= {event.skill for event in dangers} | {Skill.STATECRAFT}
    assert "quick-recovery" in [taken.feat for taken in game.kingdom.progress.feats]


def test_the_recommendation_follows_the_tables_events_but_never_the_gms_secret_ones():
    assert best_skill(a_kingdom().house_rules(HAUNTING.format(key="vandals"))) is Skill.BOATING
    secret = a_kingdom().house_rules(HAUNTING.format(key="haunting"))
    assert recommended_skills(secret.realm, Skill) == recommended_skills(a_kingdom().realm, Skill)


def test_picks_that_the_house_rules_recommend_come_first():
    game = a_kingdom().house_rules(
        '[advancement]\nrecommended_skills = ["boating"]\nrecommended_feats = ["civil-service"]'
    )
    game.play(SetStat("level", 2))

    assert best_skill(game) is Skill.BOATING
    assert options_of(game.realm, game.campaign.decisions[0])[0].key == "civil-service"


def test_the_recommended_government_is_the_one_that_most_improves_the_usual_checks():
    def strength_under(government):
        game = Scenario().house_rules(f'recommended.government = "{government}"')
        game.campaign.hexes = a_kingdom().campaign.hexes
        game.play(FoundQuickly("Greenmarch", "4.4", "Oakhold"))
        return strength(sheet_of(game.realm))

    rules = a_kingdom().realm.rules
    assert max(rules.governments, key=strength_under) == rules.recommended.government
