import pytest

from rules.advice.recommend import counsel
from rules.armies.commanders import TakeCommand
from rules.armies.figures import figures_of, free_slots, is_pinned
from rules.base.terms import Degree, Role, SettlementType, Side, Skill
from rules.checks.totals import reckon
from rules.core.realm import Realm
from rules.core.secrets import campaign_for_players
from rules.gm.exploration import Explore
from rules.model.armies import ArmyProfile, Gambit, Garrison
from rules.model.modifiers import ModifierType
from rules.model.orders import Order
from rules.model.progress import TakenFeat
from rules.orders.legality import make_plan
from tests.support.armies import a_host, an_army, an_enemy, army_of, modifiers_of
from tests.support.checks import check_of
from tests.support.kingdoms import CAPITAL, GM, RULER, STRANGER, WARDEN
from tests.support.settlements import capital, stand

CF, F, S, CS = Degree


def with_an_army(level=1, claimed=CAPITAL, kind="infantry", rank="trained", **fields):
    game = a_host(level, claimed, rank=rank, players=True)
    an_army(game, kind=kind, **fields)
    return game


def foot(game):
    return army_of(game, "a1")


def test_each_army_takes_one_activity_a_turn():
    game = with_an_army()
    an_army(game, "Second Foot")
    game.do_at(F, "train-army", WARDEN, army="First Foot", choice="keen-eyed")

    assert "has used its Army activity" in game.refuses("garrison-army", army="First Foot")
    game.do_at(S, "garrison-army", army="Second Foot")
    game.next_turn()
    game.do_at(S, "garrison-army", army="First Foot")
    assert foot(game).garrison


def test_with_no_army_the_step_says_how_to_raise_one():
    assert "/army recruit" in a_host().refuses("garrison-army")


def test_an_efficient_army_acts_again_at_minus_5_and_that_cannot_make_it_efficient():
    game = with_an_army(12, rank="legendary")
    game.do_at(CS, "train-army", choice="keen-eyed")

    second = game.do_at(CS, "train-army", choice="darkvision")

    assert (modifiers_of(second)["a second Army activity"], foot(game).conditions) == (-5, {})
    assert "has used its Army activity" in game.refuses("garrison-army")


def test_an_army_recruited_efficient_takes_a_normal_activity_and_then_the_second():
    game = with_an_army(conditions={"efficient": 1})

    first, second = game.do_at(F, "train-army", choice="keen-eyed"), game.do_at(S, "garrison-army")

    assert ["a second Army activity" in modifiers_of(it) for it in (first, second)] == [False, True]


def test_weary_counts_on_an_armys_activities_and_does_not_add_to_secondary_territory():
    game = with_an_army(1, "8.8", hex="8.8", conditions={"weary": 2})
    an_army(game, "Home Guard", conditions={"weary": 2})

    at_home, afar = (game.do_at(F, "train-army", army=key, choice="keen-eyed") for key in ("a2", "a1"))

    assert (check_of(at_home).bonus, check_of(afar).bonus) == (3 - 2, 3 - 4)


@pytest.mark.parametrize(
    ("vacant", "penalty"),
    [([Role.GENERAL], -4), ([Role.MAGISTER], -4), ([Role.GENERAL, Role.MAGISTER], -4), ([Role.WARDEN], 0)],
)
def test_a_vacant_general_or_magister_hampers_army_activities(vacant, penalty):
    game = with_an_army()
    for role in vacant:
        del game.kingdom.leaders[role]

    assert check_of(game.do("garrison-army")).bonus == 3 + penalty


def test_the_control_penalty_applies_whatever_the_dc():
    game = with_an_army(1, "4.0..4.9")

    check = check_of(game.do("train-army", choice="keen-eyed"))

    assert (check.bonus, check.dc) == (3 - 1, 15)


@pytest.mark.parametrize(
    ("structure", "bonuses"),
    [
        ("barracks", (1, 1, 1, 0, 0)),
        ("castle", (2, 2, 2, 0, 0)),
        ("palace", (3, 3, 3, 0, 0)),
        ("keep", (0, 0, 1, 1, 0)),
        ("garrison", (0, 0, 0, 1, 1)),
        ("military-academy", (0, 0, 0, 2, 0)),
        ("smithy", (0, 0, 0, 0, 1)),
    ],
)
def test_structures_help_an_army_in_their_influence_but_not_one_abroad(structure, bonuses):
    game = stand(with_an_army(15, hp=1), structure, "E1").describe("8.8", "refuge")
    capital(game).type = SettlementType.METROPOLIS
    orders = [
        Order("recruit-army", choice="infantry", name="Levy"),
        *(Order(key) for key in ("recover-army", "garrison-army")),
        Order("train-army", choice="keen-eyed"),
        Order("outfit-army", choice="additional-weapon"),
    ]

    def items():
        return [reckon(game.realm, make_plan(game.realm, WARDEN, order).check).bonus - 17 for order in orders]

    assert tuple(items()) == bonuses
    foot(game).hex = "8.8"
    assert items()[1:] == [0, 0, 0, 0]


@pytest.mark.parametrize("activity", ["garrison-army", "disband-army", "recruit-army"])
def test_anarchy_allows_no_army_activity_and_no_recruiting(activity):
    game = with_an_army()
    game.kingdom.unrest = 20

    assert "anarchy" in game.refuses(activity, RULER)


def test_in_strict_order_the_army_step_comes_last():
    game = with_an_army().house_rules("settings.strict_order = true")
    game.do("garrison-army")

    assert "strict order" in game.refuses("claim-hex", hex="4.5")


def test_fame_rerolls_an_army_activity():
    game = with_an_army()
    game.kingdom.fame = 1
    game.do_at(CF, "garrison-army", RULER)

    game.amend("Fame", d20=15)

    assert (bool(foot(game).garrison), game.kingdom.unrest, game.kingdom.locks) == (True, 0, [])


def test_fame_and_fortune_counts_a_critical_success_in_the_army_step():
    game = with_an_army(11)
    game.kingdom.progress.feats.append(TakenFeat("fame-and-fortune"))

    game.do_at(CS, "garrison-army")

    assert [(it.type, it.value) for it in game.kingdom.modifiers] == [(ModifierType.DICE, 1)]


def test_practical_magic_replaces_engineering_and_fortified_fiefs_does_not_help_a_garrison():
    game = with_an_army(1, "4.5", hex="4.5").describe("4.5", "mine", "hills")
    game.kingdom.progress.feats += [TakenFeat("practical-magic"), TakenFeat("fortified-fiefs")]

    result = game.do("garrison-army", skill="magic")

    assert check_of(result).skill is Skill.MAGIC
    assert "Fortified Fiefs" not in modifiers_of(result)


def test_civil_service_covers_one_of_the_two_vacancies_that_hamper_armies():
    game = with_an_army()
    game.kingdom.progress.feats.append(TakenFeat("civil-service", Role.GENERAL))

    def bonus_without(role):
        del game.kingdom.leaders[role]
        return reckon(game.realm, make_plan(game.realm, GM, Order("garrison-army")).check).bonus

    assert [bonus_without(Role.GENERAL), bonus_without(Role.MAGISTER)] == [3, 3 - 4]


def test_an_invested_general_helps_defense_and_not_warfare():
    game = with_an_army(hp=1)
    game.kingdom.invested = [Role.GENERAL]
    orders = Order("recover-army", "defense"), Order("train-army", "warfare", choice="keen-eyed")

    assert [reckon(game.realm, make_plan(game.realm, GM, order).check).bonus for order in orders] == [4, 3]


def test_focused_attention_and_assurance_work_on_an_army_activity():
    aided, assured = with_an_army(), with_an_army()
    aided.do_at(S, "focused-attention", RULER, choice="warden", skill="politics")
    assured.kingdom.progress.feats.append(TakenFeat("kingdom-assurance", Skill.POLITICS))

    assert check_of(aided.do("garrison-army", WARDEN)).bonus == 3 + 2
    assert check_of(assured.do("garrison-army", fortune="assurance")).total == 10 + 3


def test_a_settlement_cut_off_by_water_hampers_buying_gear():
    game = with_an_army()
    capital(game).grids[0].water = list(Side)

    assert check_of(game.do("outfit-army", choice="additional-weapon")).bonus == 3 - 1


def test_a_lost_army_can_only_be_found_and_a_defeated_one_only_recover_or_disband():
    lost, defeated = with_an_army(conditions={"lost": 1, "weary": 1}), with_an_army(hp=0)

    assert "is lost" in lost.refuses("disband-army")
    assert "is lost" in lost.refuses("recover-army", choice="weary")
    assert "is defeated" in defeated.refuses("garrison-army")
    defeated.do("disband-army")
    assert not defeated.campaign.forces.armies


def test_the_advisor_never_disbands_an_army_or_starts_a_fight():
    game = with_an_army()
    an_enemy(game)

    advised = {advice.plan.activity.key for advice in counsel(game.realm, RULER)}

    assert advised
    assert not advised & {"disband-army", "offensive-gambit"}


@pytest.mark.parametrize(
    ("degree", "tactics", "conditions"),
    [(CS, ["keen-eyed"], {"efficient": 1}), (S, ["keen-eyed"], {}), (F, [], {}), (CF, [], {"weary": 1})],
)
def test_training_teaches_a_tactic_or_wearies_the_army(degree, tactics, conditions):
    game = with_an_army()

    game.do_at(degree, "train-army", choice="Keen Eyed")

    assert (foot(game).tactics, foot(game).conditions) == (tactics, conditions)


def test_the_training_dc_goes_by_the_tactics_level():
    assert check_of(with_an_army(12).do("train-army", choice="flaming-shot")).dc == 26


@pytest.mark.parametrize(
    ("tactic", "why"),
    [
        ("ambush", "is for skirmishers"),
        ("flaming-shot", "level 9"),
        ("keen-eyed", "already knows"),
        ("overrun", "innate"),
    ],
)
def test_an_army_needs_a_tactics_level_and_type_and_knows_it_once(tactic, why):
    assert why in with_an_army(8, tactics=["keen-eyed"]).refuses("train-army", choice=tactic)


def test_with_every_slot_full_a_new_tactic_replaces_one_of_the_players_choice():
    game = with_an_army(4, tactics=["keen-eyed", "toughened-soldiers"])
    assert "would replace Keen Eyed or Toughened Soldiers" in game.refuses("train-army", choice="darkvision")

    game.do_at(S, "train-army", choice="darkvision")
    game.answer("Toughened")

    assert (foot(game).tactics, foot(game).hp) == (["keen-eyed", "darkvision"], 4)


def test_an_innate_or_unique_tactic_is_never_replaced_and_an_inborn_sense_fills_no_slot():
    assert "no free slot" in with_an_army(3, kind="cavalry").refuses("train-army", choice="keen-eyed")
    unique = with_an_army(profile=ArmyProfile(unique_tactics=("Woodcraft",)))
    assert "no free slot" in unique.refuses("train-army", choice="keen-eyed")
    sighted = with_an_army(profile=ArmyProfile(senses=("darkvision",)))
    assert free_slots(sighted.realm, foot(sighted)) == 1


def test_toughened_soldiers_can_be_learned_again_and_raises_current_hp_too():
    game = with_an_army(4, tactics=["toughened-soldiers"], hp=3)

    game.do_at(S, "train-army", choice="toughened-soldiers")

    assert (foot(game).hp, figures_of(game.realm, foot(game)).max_hp.total) == (4, 6)


@pytest.mark.parametrize(("degree", "eased"), [(CS, 2), (S, 1), (F, 0), (CF, 0)])
@pytest.mark.parametrize("affliction", ["damaged", "mired", "shaken", "weary"])
def test_recovery_eases_one_affliction_by_one_or_two(affliction, degree, eased):
    game = with_an_army(hp=1, conditions={affliction: 3} if affliction != "damaged" else {})
    game.kingdom.scores = dict.fromkeys(game.kingdom.scores, 14)

    game.do_at(degree, "recover-army", choice=affliction)

    assert (foot(game).hp - 1 if affliction == "damaged" else 3 - foot(game).conditions[affliction]) == eased
    assert game.kingdom.unrest == (degree is CF)


@pytest.mark.parametrize(
    ("fields", "anyone", "expert"),
    [
        ({"hp": 1}, "defense", "folklore"),
        ({"conditions": {"lost": 1}}, "exploration", "wilderness"),
        ({"conditions": {"pinned": 1}}, "engineering", "magic"),
        ({"conditions": {"shaken": 1}}, "arts", "warfare"),
        ({"conditions": {"weary": 1}}, "defense", "arts"),
    ],
)
def test_the_affliction_fixes_the_skills(fields, anyone, expert):
    for rank, skills in (("untrained", [anyone]), ("expert", [anyone, expert])):
        game = with_an_army(rank=rank, **fields)

        assert list(make_plan(game.realm, GM, Order("recover-army")).skills) == skills


@pytest.mark.parametrize(("degree", "hp"), [(CS, [1]), (S, [1]), (F, [0]), (CF, [])])
def test_a_defeated_army_returns_at_1_hp_or_is_destroyed(degree, hp):
    assert "expert in Warfare or master in Politics" in with_an_army(hp=0).refuses("recover-army")
    game = with_an_army(rank="expert", hp=0)

    assert check_of(game.do_at(degree, "recover-army")).dc == 14 + 5
    assert [army.hp for army in game.campaign.forces.armies.values()] == hp


def test_an_army_both_lost_and_defeated_is_found_and_the_gm_places_it():
    game = with_an_army(hp=0, conditions={"lost": 1})

    game.do_at(S, "recover-army")

    assert foot(game).conditions == {}
    assert "place First Foot" in game.campaign.decisions[0].prompt


def test_an_army_stays_pinned_while_it_is_mired_4():
    game = with_an_army(conditions={"mired": 5, "pinned": 1})

    game.do_at(S, "recover-army")

    assert (foot(game).conditions, is_pinned(foot(game))) == ({"mired": 4}, True)


def test_a_sound_army_has_nothing_to_recover_from():
    assert "nothing to recover from" in with_an_army().refuses("recover-army")
    assert "isn't weary. It is damaged" in with_an_army(hp=1).refuses("recover-army", choice="weary")


def test_disbanding_asks_first_needs_no_check_and_brings_no_unrest():
    game = with_an_army(gear=["additional-weapon"])
    assert "So would its gear" in game.refuses("disband-army")

    result = game.do("disband-army")

    assert (game.campaign.forces.armies, game.kingdom.unrest, result.report.degree) == ({}, 0, None)


def test_a_gambit_needs_an_enemy_in_the_hex_and_no_check():
    game = with_an_army()
    an_army(game, "Second Foot")
    an_enemy(game, "Far Raiders", hex="4.5")
    assert "No enemy army stands" in game.refuses("offensive-gambit", army="a1")
    an_enemy(game)

    result = game.do("offensive-gambit", army="a1")

    assert (game.campaign.forces.gambits, result.report.degree) == ([Gambit(CAPITAL)], None)
    assert "already set" in game.refuses("offensive-gambit", army="a2")


@pytest.mark.parametrize(
    ("degree", "gambit"),
    [
        (CS, Gambit(CAPITAL, 2)),
        (S, Gambit(CAPITAL, 2)),
        (F, Gambit(CAPITAL)),
        (CF, Gambit(CAPITAL, 0, 4, ("a2", "a3"))),
    ],
)
def test_a_rolled_gambit_is_against_the_highest_scouting_dc_and_always_brings_a_battle(degree, gambit):
    game = with_an_army()
    an_enemy(game)
    an_enemy(game, "Scouts", level=3)

    check = check_of(game.do_at(degree, "offensive-gambit", skill="intrigue"))

    assert (check.dc, game.campaign.forces.gambits) == (19, [gambit])
    if degree is CS:
        game.answer("Scouts")
    assert [army_of(game, key).conditions for key in ("a2", "a3")] == [{}, {"shaken": 1} if degree is CS else {}]


def test_the_odds_of_a_gambit_do_not_give_an_unfought_enemys_level_away():
    game = with_an_army(5)
    an_enemy(game, level=9)

    plan = make_plan(Realm(campaign_for_players(game.campaign)), RULER, Order("offensive-gambit", "warfare"))

    assert (plan.dc, bool(plan.supposing)) == (22, True)


def drilled(degree, level=1):
    game = with_an_army(level).house_rules("variants.warfare_exercises = true")
    for name in ("Second", "Third"):
        an_army(game, name)
    game.do_at(degree, "warfare-exercises", RULER)
    return game


def garrison_checks(game, *dice):
    return [check_of(game.do("garrison-army", army=f"a{at}", dice={"d20": die})) for at, die in enumerate(dice, 1)]


def test_warfare_exercises_are_locked_until_the_gm_allows_them():
    assert "warfare-exercises" not in a_host().realm.rules.activities


@pytest.mark.parametrize(
    ("degree", "level", "bonuses"), [(S, 1, [1, 0]), (CS, 1, [1, 1]), (S, 9, [2, 0]), (CS, 15, [3, 3]), (F, 1, [0, 0])]
)
def test_warfare_exercises_help_the_first_army_activity_or_all(degree, level, bonuses):
    assert [check.bonus - level - 2 for check in garrison_checks(drilled(degree, level), 15, 15)] == bonuses


def test_critical_exercises_wait_for_one_critical_failure_or_one_failure():
    assert [check.degree for check in garrison_checks(drilled(CS), 15, 1, 1)] == [S, F, CF]
    assert [check.degree for check in garrison_checks(drilled(CF), 15, 8, 8)] == [S, CF, F]


def a_division(**fields):
    game = with_an_army(**fields).house_rules("variants.divisions = true")
    an_army(game, "Second Foot", conditions=fields.get("conditions", {"weary": 1}))
    an_army(game, "Third Foot", **fields)
    return game


def test_a_division_of_one_army_a_player_deploys_on_one_roll_with_its_worst_penalty():
    game = a_division()

    result = game.do_at(S, "deploy-army", army="a1", hex="4.5")

    assert [army.hex for army in game.campaign.forces.armies.values()] == ["4.5", "4.5", CAPITAL]
    assert modifiers_of(result)["weary 1"] == -2
    assert "has used its Army activity" in game.refuses("train-army", army="a2", choice="keen-eyed")
    assert "A hex holds one division" in game.refuses("deploy-army", army="a3", hex="4.5")


def test_a_division_attacks_and_is_found_on_one_roll():
    attacking, lost = a_division(), a_division(conditions={"lost": 1})
    an_enemy(attacking)

    assert modifiers_of(attacking.do("offensive-gambit", army="a1", skill="warfare"))["weary 1"] == -1
    lost.do_at(S, "recover-army", army="a1")
    assert [army.conditions for army in lost.campaign.forces.armies.values()] == [{}, {}, {"lost": 1}]


def test_neither_recruiting_nor_the_party_brings_a_second_division_into_a_hex():
    game = a_division()

    assert "A hex holds one division" in game.refuses("recruit-army", RULER, choice="infantry", name="Levy")
    assert "A hex holds one division" in game.refusal(Explore("4.4, 4.5", armies="all"))


def test_a_division_leaves_its_garrisons_and_its_pinned_behind():
    for fields in ({"garrison": Garrison("settlement")}, {"conditions": {"pinned": 1}}):
        game = with_an_army().house_rules("variants.divisions = true").settle(CAPITAL, "Oakhold")
        an_army(game, "Second Foot", **fields)

        game.do_at(S, "deploy-army", army="a1", hex="4.5")

        assert [army.hex for army in game.campaign.forces.armies.values()] == ["4.5", CAPITAL]


def test_a_player_takes_command_and_asks_before_relieving_another():
    game = with_an_army()
    game.play(TakeCommand("First Foot"), RULER)
    assert "You already command" in game.refusal(TakeCommand("a1"), RULER)
    assert "is commanded by" in game.refusal(TakeCommand("a1"), WARDEN)
    assert "Only the players" in game.refusal(TakeCommand("a1"), STRANGER)

    game.play(TakeCommand("a1"), WARDEN)
    assert foot(game).commander == 2
    game.play(TakeCommand("a1", release=True), WARDEN)
    assert foot(game).commander is None
