"""Leaders' own bonuses and specialties, and a new leader's slow start."""

import pytest

from rules.advancement.feats import qualifies
from rules.advice.steward import Steward
from rules.base.terms import Degree, Role, Skill
from rules.checks.bare_check import RollCheck, bare_check
from rules.checks.chance_text import chance_for_any_leader
from rules.checks.totals import reckon
from rules.core.game import Context
from rules.derived.leadership_bonus import leadership_bonus, specialties
from rules.embeds.leaders import leader_pages
from rules.files.campaign_export import export
from rules.files.house_rules_change import ChangeRules
from rules.gm.feats_and_milestones import EditFeat
from rules.leaders.assignment import AssignLeader
from rules.leaders.leadership_bonus import SetLeadershipBonus
from rules.model.leaders import Leader
from rules.model.modifiers import Modifier, ModifierType
from rules.model.progress import TakenFeat
from rules.orders.allowances import leadership_left
from tests.support.house_rules import mistakes
from tests.support.imports import imported, refusal_of
from tests.support.kingdoms import GM, RULER, WARDEN, a_kingdom, fixed_dice


def with_bonuses(*, feats=False, **fields):
    rules = f"leadership.own_bonuses = true\nvariants.specialty_feats = {str(feats).lower()}\n"
    return a_kingdom(players=True, **fields).house_rules(rules)


def bonus_on(game, skill, by):
    return reckon(game.realm, bare_check(game.realm, by, (Skill(skill),), "")).bonus


def test_the_leadership_bonus_replaces_the_invested_one_and_belongs_to_whoever_rolls():
    assert bonus_on(a_kingdom(players=True, invested=[Role.RULER]), "politics", WARDEN) == 1
    game = with_bonuses(invested=[Role.RULER])
    game.play(SetLeadershipBonus(bonus=3), RULER)

    assert [bonus_on(game, "politics", by) for by in (RULER, WARDEN)] == [3, 0]
    assert game.play(RollCheck("politics"), RULER, d20=11).report.degree is Degree.SUCCESS
    assert game.play(RollCheck("politics"), WARDEN, d20=11).report.degree is Degree.FAILURE


def test_a_treasurer_whose_second_best_rank_is_expert_has_2_on_trade_and_1_on_defense():
    game = with_bonuses()
    game.play(AssignLeader("treasurer", seat=1))
    game.play(AssignLeader("ruler", "Jamandi"))
    how = game.refusal(SetLeadershipBonus(), RULER)
    game.play(SetLeadershipBonus(bonus=2), RULER)

    assert all(
        words in how for words in ("second-best", "Society", "Labor Lore", "Mercantile Lore", "only the best Lore")
    )
    assert [bonus_on(game, skill, RULER) for skill in ("trade", "defense")] == [2, 1]
    assert "Leadership +2 on Arts, Boating, Industry, Intrigue and Trade; +1" in leader_pages(game.realm)[0].description


def test_the_leadership_bonus_adds_to_a_status_bonus():
    game = with_bonuses(modifiers=[Modifier(ModifierType.STATUS, 2)])
    game.play(SetLeadershipBonus(bonus=4), RULER)
    assert bonus_on(game, "warfare", RULER) == 6


def test_a_check_that_is_no_leaders_own_takes_the_best_serving_leaders_bonus():
    game = with_bonuses()
    game.play(SetLeadershipBonus("magister", level=10))
    check = bare_check(game.realm, GM, (Skill.MAGIC,), "")
    assert chance_for_any_leader(game.realm, check) == "50%, or 35% for the Ruler and 35% for the Warden"
    game.kingdom.leaders[Role.MAGISTER].absent_through = 1
    assert bonus_on(game, "magic", GM) == 1


def test_an_activity_goes_to_the_members_leader_and_the_skill_that_have_the_best_bonus():
    game = with_bonuses()
    game.kingdom.leaders[Role.MAGISTER] = Leader("Owl", 1, companion=True, bonus=4)
    game.do("quell-unrest", RULER, dice={"d20": 10})
    attempt = game.kingdom.turn.attempts[-1]
    assert (attempt.leader, attempt.degree) == (Role.MAGISTER, Degree.SUCCESS)
    assert attempt.skill in (Skill.FOLKLORE, Skill.MAGIC)


@pytest.mark.parametrize(
    ("kind", "rises_at"), [("regular", (6, 10)), ("motivated", (4, 8, 16)), ("non-pathfinder", (5, 9, 17))]
)
def test_an_npcs_bonus_rises_with_their_own_level(kind, rises_at):
    game = with_bonuses()
    for level in range(20, 1, -1):
        game.play(SetLeadershipBonus("general", level=level, kind=kind))
        assert leadership_bonus(game.realm, Role.GENERAL) == 1 + sum(level >= step for step in rises_at)


def test_an_npcs_level_follows_them_into_a_new_role_and_an_entered_bonus_does_not():
    game = with_bonuses()
    game.play(AssignLeader("general", "Kesh"))
    game.play(SetLeadershipBonus("general", level=6))
    game.play(SetLeadershipBonus(bonus=3), RULER)
    game.play(AssignLeader("viceroy", "Kesh"))
    game.play(AssignLeader("ruler", "Renamed", seat=1))
    assert [leadership_bonus(game.realm, role) for role in (Role.VICEROY, Role.RULER)] == [2, 3]
    game.play(AssignLeader("emissary", seat=1))
    assert leadership_bonus(game.realm, Role.EMISSARY) == 0


def test_a_bonus_is_entered_only_by_its_player_or_the_gm_and_only_where_the_table_has_them():
    game = with_bonuses()
    assert "Only the GM" in game.refusal(SetLeadershipBonus("ruler", 4), WARDEN)
    assert "for NPCs" in game.refusal(SetLeadershipBonus(level=20), RULER)
    assert "from 0 to 4" in game.refusal(SetLeadershipBonus(bonus=5), RULER)
    assert "/gm rules" in a_kingdom(players=True).refusal(SetLeadershipBonus(bonus=1), RULER)


def test_a_table_can_edit_a_roles_specialties_and_character_skills():
    game = with_bonuses()
    game.play(ChangeRules(setting="ruler specialties", value="Arts, trade"))
    game.play(ChangeRules(setting="ruler character_skills", value="Arcana, Sailing Lore"))
    game.play(SetLeadershipBonus(bonus=2), RULER)
    assert [bonus_on(game, skill, RULER) for skill in ("arts", "politics")] == [2, 1]
    assert "among Arcana and Sailing Lore" in game.refusal(SetLeadershipBonus(), RULER)


def test_the_specialty_feats_need_their_switch_their_level_and_each_other():
    assert "diverse-leadership" not in with_bonuses().realm.rules.feats
    game = with_bonuses(feats=True)
    diverse, expansive = (game.realm.rules.feats[f"{name}-leadership"] for name in ("diverse", "expansive"))
    assert [qualifies(game.realm, diverse, level) for level in (2, 3)] == [False, True]
    assert not qualifies(game.realm, expansive, 7)
    game.kingdom.progress.feats.append(TakenFeat(diverse.key))
    assert [qualifies(game.realm, expansive, level) for level in (6, 7)] == [False, True]
    assert "a known feat" in mistakes('feats.civil-service.needs = ["nothing"]')


def test_diverse_leadership_gives_a_specialty_from_2_and_expansive_leadership_another_from_3():
    game = with_bonuses(feats=True)
    game.play(SetLeadershipBonus(bonus=2), RULER)
    game.play(EditFeat("diverse-leadership"))
    game.play(EditFeat("expansive-leadership"))
    assert [decision.role for decision in game.campaign.decisions] == [Role.RULER]
    assert "Politics" not in game.options()
    game.answer("Trade", RULER)
    assert (bonus_on(game, "trade", RULER), game.campaign.decisions) == (2, [])

    game.play(SetLeadershipBonus(bonus=3), RULER)
    game.answer("Arts", RULER)
    assert specialties(game.realm, Role.RULER)[5:] == [Skill.TRADE, Skill.ARTS]


def test_an_npc_picks_on_reaching_the_bonus_and_a_new_holder_picks_afresh():
    game = with_bonuses(feats=True)
    game.play(EditFeat("diverse-leadership"))
    game.play(SetLeadershipBonus("general", level=6))
    game.answer("Trade", WARDEN)
    game.play(AssignLeader("general", "Kesh"))
    game.play(SetLeadershipBonus("general", level=6))
    assert Skill.TRADE not in specialties(game.realm, Role.GENERAL)
    assert "Trade" in game.options()


@pytest.mark.parametrize(("switch", "left"), [("false", 2), ("true", 1)])
def test_a_slow_start_costs_a_new_leader_one_activity_that_turn(switch, left):
    game = a_kingdom(players=True).house_rules(f"leadership.slow_start = {switch}")
    game.do_at(Degree.SUCCESS, "new-leadership", WARDEN, choice="general", name="me")
    assert [leadership_left(game.realm, role) for role in (Role.GENERAL, Role.RULER)] == [left, 2]
    game.next_turn()
    assert leadership_left(game.realm, Role.GENERAL) == 2


def test_a_leader_appointed_between_turns_starts_slowly_in_the_coming_one():
    game = a_kingdom(players=True).house_rules("leadership.slow_start = true")
    game.play(AssignLeader("general"))
    game.end_turn()
    game.do_at(Degree.SUCCESS, "new-leadership", WARDEN, choice="general", name="me")
    game.next_turn()
    assert leadership_left(game.realm, Role.GENERAL) == 1


def test_an_activity_outside_a_leaders_specialties_still_takes_only_one_of_their_two():
    game = with_bonuses()
    game.do("craft-luxuries", RULER)
    assert leadership_left(game.realm, Role.RULER) == 1


def test_an_export_carries_bonuses_and_specialties_and_an_edited_one_is_refused():
    game = with_bonuses(feats=True)
    game.play(EditFeat("diverse-leadership"))
    game.play(SetLeadershipBonus(bonus=2), RULER)
    game.answer("Trade", RULER)
    ruler = imported(export(game.realm)).kingdom.leaders[Role.RULER]
    assert (ruler.bonus, ruler.specialties) == (2, (Skill.TRADE,))

    game.kingdom.leaders[Role.RULER].bonus = 40
    assert "bonus is 40" in refusal_of(export(game.realm))


def test_a_time_skip_picks_the_specialties_that_are_open():
    game = with_bonuses(feats=True)
    game.play(EditFeat("diverse-leadership"))
    game.play(SetLeadershipBonus(bonus=2), RULER)
    steward = Steward(game.campaign, fixed_dice(d20=5), Context(GM, game.next_decision))
    list(steward.skip_turns(1))
    assert len(steward.campaign.kingdom.leaders[Role.RULER].specialties) == 1
