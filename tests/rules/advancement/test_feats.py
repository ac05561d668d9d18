import pytest

from rules.base.terms import Commodity, Degree, Rank, Role, Ruin, Skill
from rules.book.structures import Goods
from rules.derived.control_dc import control_dc
from rules.embeds.feats import feat_pages, feat_topics
from rules.engine.held_modifiers import held_modifiers
from rules.engine.tracks import in_anarchy
from rules.gm.feats_and_milestones import EditFeat
from rules.gm.modifiers import ImposeModifier
from rules.gm.stats import SetStat
from rules.model.affairs import Group
from rules.model.modifiers import ModifierType
from rules.model.turn import Token
from rules.settlements.goods import goods_levels
from tests.support.checks import bonus, check_of, claim, follow_up, offers, ranks, with_feat
from tests.support.kingdoms import RULER, WARDEN, a_kingdom


def extra_dice_next_turn(game):
    return sum(held.value for held in held_modifiers(game.realm, ModifierType.DICE, game.realm.turn + 1))


def fed_next_turn(game, **dice):
    game.kingdom.commodities[Commodity.FOOD] = 4
    return game.next_turn(**dice)


@pytest.mark.parametrize(
    ("feat", "skill", "tags", "kind", "value"),
    [
        ("civil-service", "politics", "new-leadership", "status", 2),
        ("crush-dissent", "intrigue", "dangerous quarrel", "status", 1),
        ("fortified-fiefs", "defense", "fortify-hex", "circumstance", 2),
        ("fortified-fiefs", "defense", "build-structure choice:stone-wall", "circumstance", 2),
        ("fortified-fiefs", "defense", "dangerous defenses", "status", 1),
        ("insider-trading", "engineering", "establish-work-site", "status", 1),
        ("insider-trading", "industry", "trade-commodities", "status", 1),
        ("insider-trading", "trade", "establish-trade-agreement", "status", 1),
        ("quick-recovery", "defense", "ongoing-harm", "status", 4),
        ("free-and-fair", "politics", "new-leadership", "circumstance", 2),
        ("free-and-fair", "statecraft", "pledge-of-fealty", "circumstance", 2),
    ],
)
def test_a_feats_bonus_has_its_type_and_only_its_own_checks(feat, skill, tags, kind, value):
    game = with_feat(feat)

    assert bonus(game, skill, *tags.split()) == value
    assert bonus(game, skill, *tags.split()[:-1]) == 0
    assert kind in {modifier.type for modifier in game.realm.rules.feats[feat].modifiers if modifier.value == value}


def test_feats_name_only_activities_and_structures_that_exist():
    rules = a_kingdom().realm.rules
    tags = {tag for feat in rules.feats.values() for one in feat.modifiers for way in one.to for tag in way.split()}
    known = {*rules.activities, *(f"choice:{key}" for key in rules.structures)}

    assert tags - known == {"culture", "loyalty", "magic", "dangerous", "quarrel", "defenses", "ongoing-harm"}


@pytest.mark.parametrize(("structure", "expected"), [("wooden wall", 2), ("houses", 0)])
def test_fortified_fiefs_helps_to_build_only_defenses(structure, expected):
    game = with_feat("fortified-fiefs", ranks=ranks(defense="trained", industry="trained"))
    game.kingdom.commodities[Commodity.LUMBER] = 4

    assert check_of(game.do("build-structure", choice=structure)).bonus == 3 + expected


def test_civil_service_spares_one_role_its_vacancy_and_new_leadership_can_move_it():
    game = a_kingdom()
    del game.kingdom.leaders[Role.RULER]
    game.play(EditFeat("civil service"))
    game.answer("Ruler")
    assert (bonus(game, "trade"), control_dc(game.realm)) == (0, 14)
    fed_next_turn(game, d4=3)
    assert game.kingdom.unrest == 0

    result = game.do_at(Degree.SUCCESS, "new-leadership", choice="warden", name="Kesh")
    game.play(follow_up(result, "Move Civil Service"))
    game.answer("Warden")

    assert (bonus(game, "trade"), control_dc(game.realm)) == (-1, 16)


def aided(level, rank):
    game = with_feat("cooperative-leadership", players=True, level=level, ranks=ranks(exploration=rank))
    game.do("focused-attention", RULER, choice="warden", skill="exploration", dice={"d20": 20})
    return game


def test_cooperative_leadership_makes_focused_attention_plus_3():
    assert check_of(claim(aided(1, "untrained"), 10, WARDEN)).bonus == 3


@pytest.mark.parametrize(
    ("level", "rank", "die", "degree"),
    [
        (11, "expert", 5, Degree.SUCCESS),
        (11, "expert", 1, Degree.FAILURE),
        (11, "expert", 12, Degree.SUCCESS),
        (11, "trained", 5, Degree.FAILURE),
        (11, "trained", 2, Degree.FAILURE),
        (10, "expert", 5, Degree.FAILURE),
        (10, "trained", 2, Degree.CRITICAL_FAILURE),
    ],
)
def test_cooperative_leadership_lifts_an_aided_check_by_one_degree_at_most(level, rank, die, degree):
    assert claim(aided(level, rank), die, WARDEN).report.degree is degree


def test_a_gms_modifier_is_no_aid_for_being_called_focused_attention():
    game = with_feat("cooperative-leadership", players=True, level=11, ranks=ranks(exploration="expert"))
    game.play(ImposeModifier(1, why="Focused Attention"))

    assert claim(game, 4, WARDEN).report.degree is Degree.FAILURE


def test_cooperative_leadership_does_nothing_for_a_leader_who_was_not_aided():
    assert claim(aided(11, "expert"), 5, RULER).report.degree is Degree.FAILURE


@pytest.mark.parametrize(("die", "unrest"), [(20, 0), (14, 0), (13, 3), (4, 6)])
def test_crush_dissent_cancels_keeps_or_doubles_one_gain_of_unrest_a_turn(die, unrest):
    game = with_feat("crush-dissent")
    game.play(SetStat("unrest", by=3))
    game.answer("Crush Dissent", d20=die)

    assert game.kingdom.unrest == unrest
    assert game.play(SetStat("unrest", by=1)).asked == []


def test_crush_dissent_can_be_declined_and_kept_for_a_later_gain():
    game = with_feat("crush-dissent")
    game.play(SetStat("unrest", by=1))
    game.answer("Let it stand")
    game.play(SetStat("unrest", by=2))

    assert (game.kingdom.unrest, game.options()) == (3, ["Let it stand", "Crush Dissent"])


def test_insider_trading_adds_a_resource_die_every_turn():
    game = with_feat("insider-trading")
    for _ in range(2):
        fed_next_turn(game, d4=1)
        assert game.kingdom.rp == 6


def assured(*claimed, **fields):
    return with_feat("kingdom-assurance", "exploration", *claimed, ranks=ranks(exploration="trained"), **fields)


def test_assurance_takes_10_plus_proficiency_and_no_other_modifier_or_fortune():
    game = assured(unrest=1, fame=1, invested=[Role.TREASURER])
    game.kingdom.scores["economy"] = 18
    game.kingdom.turn.tokens += [Token("aid", 4), Token("creative-solution")]

    result = claim(game, 20, fortune="assurance")

    assert (check_of(result).working, offers(result)) == ("Assurance (10) + 3 = 13 vs DC 14", [])


def test_assurance_takes_the_control_penalty():
    assert check_of(claim(assured("3.0..3.9"), 20, fortune="assurance")).total == 12


def test_assurance_works_once_a_turn_and_only_for_its_skill():
    game = assured(level=4)
    assert "covers only Exploration" in game.refuses("claim-hex", hex="4.5", skill="magic", fortune="assurance")
    claim(game, 1, skill="", fortune="assurance")
    assert "used for this turn" in game.refuses("claim-hex", hex="4.3", fortune="assurance")

    fed_next_turn(game)

    assert check_of(claim(game, 1, at="4.3", fortune="assurance")).total == 16
    assert "has no Kingdom Assurance" in a_kingdom().refuses("claim-hex", hex="4.5", fortune="assurance")


def test_assurance_taken_again_needs_another_trained_skill():
    game = assured()
    assert "has all that Kingdom Assurance can give" in game.refusal(EditFeat("kingdom assurance"))
    game.kingdom.ranks |= ranks(trade="trained", arts="expert")
    game.play(EditFeat("kingdom assurance"))

    assert sorted(game.options()) == ["Arts", "Trade"]


def test_muddle_through_raises_three_thresholds_until_it_is_taken_away():
    game = a_kingdom()
    game.play(EditFeat("muddle through"))
    game.answer("Decay +2, Crime unchanged")
    assert [game.kingdom.ruins[ruin].threshold for ruin in Ruin] == [11, 10, 12, 11]

    game.play(EditFeat("muddle through", remove=True))

    assert {track.threshold for track in game.kingdom.ruins.values()} == {10}


def test_practical_magic_stands_in_for_engineering_as_a_culture_check():
    game = with_feat("practical-magic", ranks=ranks(magic="trained"))
    game.kingdom.ruins[Ruin.DECAY].penalty = 2

    check = check_of(game.do("build-roads", hex="4.4"))

    assert (check.skill, check.bonus) == (Skill.MAGIC, 4)
    assert "not Magic" in a_kingdom().refuses("build-roads", hex="4.4", skill="magic")


@pytest.mark.parametrize(("flat", "degree"), [(11, Degree.FAILURE), (10, Degree.CRITICAL_FAILURE)])
def test_pull_together_softens_one_critical_failure_a_turn_on_a_flat_check(flat, degree):
    game = with_feat("pull-together", level=4)
    assert offers(claim(game, 2)) == ["Pull Together (flat DC 11)"]

    result = game.amend("Pull Together", d20=flat)

    assert (result.report.degree, offers(result), offers(claim(game, 2))) == (degree, [], [])


def test_pull_togethers_dc_rises_by_5_with_a_use_and_falls_by_1_in_each_turn_without():
    game = with_feat("pull-together")
    claim(game, 2)
    game.amend("Pull Together", d20=3)
    seen = []
    for _ in range(7):
        fed_next_turn(game)
        seen += offers(claim(game, 2))[1:]

    assert seen == [f"Pull Together (flat DC {dc})" for dc in (16, 15, 14, 13, 12, 11, 11)]


def test_skill_training_trains_an_untrained_skill_each_time():
    game = a_kingdom(ranks=ranks(trade="expert"))
    for skill in ("Arts", "Magic"):
        game.play(EditFeat("skill training"))
        assert "Trade" not in game.options()
        game.answer(skill)

    assert game.kingdom.rank(Skill.ARTS) is game.kingdom.rank(Skill.MAGIC) is Rank.TRAINED


def test_endure_anarchy_moves_anarchy_to_24():
    game = with_feat("endure-anarchy", unrest=23, fame=1)
    assert not in_anarchy(game.realm)
    game.play(SetStat("unrest", by=3))
    assert in_anarchy(game.realm)

    game.answer("Stave")

    assert game.kingdom.unrest == 23


@pytest.mark.parametrize(("before", "die", "after"), [(6, 17, 4), (5, 17, 4), (6, 10, 6)])
def test_endure_anarchy_deepens_an_activitys_fall_in_unrest_from_6(before, die, after):
    game = with_feat("endure-anarchy", unrest=before, players=True)
    game.do("quell-unrest", RULER, dice={"d20": die})

    assert game.kingdom.unrest == after


def test_endure_anarchy_deepens_a_fall_that_the_players_choose_afterwards():
    game = with_feat("endure-anarchy", unrest=8, players=True)
    game.do_at(Degree.CRITICAL_SUCCESS, "infiltration", RULER, choice="kingdom")
    game.answer("Lower Unrest", d4=2)

    assert game.kingdom.unrest == 5


def test_inspiring_entertainment_helps_culture_only_while_there_is_unrest():
    calm, restless = with_feat("inspiring-entertainment"), with_feat("inspiring-entertainment", unrest=1)

    assert (bonus(calm, "arts"), bonus(restless, "arts"), bonus(restless, "trade")) == (0, 1, -1)


def test_a_feats_status_bonus_does_not_add_to_an_invested_roles():
    assert bonus(with_feat("practical-magic", invested=[Role.MAGISTER]), "magic") == 1


def test_liquidate_resources_keeps_1_rp_and_spares_the_ruin_for_4_dice():
    game = with_feat("liquidate-resources", rp=3, players=True)
    game.do("creative-solution", RULER, dice={"d20": 8, "d6": 6})
    game.answer("Liquidate")

    assert (game.kingdom.rp, extra_dice_next_turn(game), game.campaign.decisions) == (1, -4, [])
    assert not any(track.points for track in game.kingdom.ruins.values())


def test_liquidate_resources_answers_a_failures_cost_after_another_leader_succeeds_at_that_activity():
    game = with_feat("liquidate-resources", rp=1, players=True, ranks=ranks(statecraft="trained"))
    game.kingdom.affairs.groups |= {"g1": Group("Millers"), "g2": Group("Miners")}
    game.do_at(Degree.CRITICAL_FAILURE, "send-diplomatic-envoy", RULER, group="g1")
    game.do_at(Degree.SUCCESS, "send-diplomatic-envoy", WARDEN, group="g2")

    game.answer("Pay for the insult")

    assert game.options() == ["Take 1 Ruin", "Liquidate"]


def test_free_and_fair_rerolls_a_failure_for_2_rp_without_its_bonus():
    game = with_feat("free-and-fair", fame=1)
    first = game.do("new-leadership", choice="warden", name="Kesh", skill="politics", dice={"d20": 8})

    second = game.amend("Free and Fair", d20=14)

    assert (check_of(first).bonus, check_of(second).bonus, second.report.degree) == (2, 0, Degree.SUCCESS)
    assert (game.kingdom.rp, offers(second)) == (18, [])


@pytest.mark.parametrize(("rp", "die"), [(1, 8), (20, 15)])
def test_free_and_fair_needs_a_failure_the_rp_and_one_of_its_activities(rp, die):
    game = with_feat("free-and-fair", rp=rp)

    assert offers(game.do("new-leadership", choice="warden", name="Kesh", dice={"d20": die})) == []
    assert offers(claim(game, 8, skill="intrigue")) == []


def test_quality_of_life_adds_1_to_each_turns_first_gain_of_luxuries():
    game = with_feat("quality-of-life")
    for _ in range(2):
        game.play(SetStat("luxuries", by=1))

    assert game.kingdom.commodities[Commodity.LUXURIES] == 3


def test_quality_of_life_raises_the_level_of_magic_items_only():
    game = with_feat("quality-of-life")
    levels = goods_levels(game.realm, game.campaign.settlements["4.4"])

    assert (levels[Goods.MAGIC], levels[Goods.ALL]) == (1, 0)


def test_fame_and_fortune_adds_a_die_for_each_critical_success_in_the_activity_phase():
    game = with_feat("fame-and-fortune", players=True)
    game.do("new-leadership", choice="general", name="Kesh", dice={"d20": 20})
    game.do("quell-unrest", RULER, dice={"d20": 15})
    assert extra_dice_next_turn(game) == 0

    claim(game, 20)
    game.do("creative-solution", RULER, dice={"d20": 20})

    assert extra_dice_next_turn(game) == 2


def test_every_feat_and_level_feature_has_a_page():
    realm = a_kingdom().realm
    pages = {key: feat_pages(realm, key)[0] for key in feat_topics(realm)}

    assert (len(realm.rules.feats), len(pages)) == (17, 23)
    assert "Level 3 · Loyalty 14" in str(pages["endure-anarchy"].to_dict())
    assert pages["civic-planning"].footer.text == "Level feature"
