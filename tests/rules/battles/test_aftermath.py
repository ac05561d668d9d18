"""XP, the kingdom's check, and what a battle leaves behind."""

import pytest
from msgspec.structs import replace

from rules.base.refusal import NeedsRoll
from rules.base.terms import Degree, Rank, Role, Side, Skill, Who
from rules.battles.actions import EndArmyTurn, TakeWarAction
from rules.battles.aftermath import battle_check
from rules.battles.gm_actions import HaltBattle, SetUpBattle, StartBattle
from rules.checks.totals import reckon
from rules.core.decisions import Answer
from rules.core.game import Context
from rules.model.armies import Garrison
from rules.model.battle_record import Move
from rules.model.battles import Outcome, Setup
from rules.model.hexes import Feature, FeatureKind
from rules.model.modifiers import Modifier, ModifierType
from rules.model.progress import TakenFeat
from rules.model.settlements import Building, Condition, Grid, Site
from rules.model.turn import Phase
from rules.play import play_with_real_dice
from rules.turn.start_turn import StartTurn
from tests.support.armies import army_of
from tests.support.battles import at_war, ours, theirs
from tests.support.kingdoms import CAPITAL, GM, RULER, a_kingdom, fixed_dice

CF, F, S, CS = Degree
BEATEN, ROUTED = {"hp": 0, "hurt": True}, {"routed": True}


def ended(war, setup=None, hex_id=CAPITAL, **fates):
    """Starts the battle, leaves the named armies with those fields, and lets it end."""
    war.play(StartBattle(hex_id, setup), d20=[20, 1])
    for fighter in war.campaign.battle.fighters:
        for field, value in fates.get(fighter.name, {}).items():
            setattr(fighter, field, value)
    war.play(EndArmyTurn())
    return war


def rolled(war, degree, **dice):
    return war.play_at(degree, Answer(war.campaign.decisions[-1].number, "roll"), **dice)


def hps(war):
    return {army.name: army.hp for army in war.campaign.forces.armies.values()}


def won(*armies, setup=None, fates=None, **options):
    return ended(at_war(*armies or [ours()], theirs(), **options), setup, Foe=BEATEN, **fates or {})


def lost(**fates):
    return ended(at_war(*(ours(name) for name in fates), theirs()), **fates)


def test_a_victory_after_a_gambit_pays_xp_heals_and_opens_the_next_turn_well():
    war = at_war(ours(), ours("Fallen"), theirs(), theirs("Weak", level=4), level=6, unrest=1)
    war.kingdom.ranks[Skill.WARFARE] = Rank.MASTER
    war.kingdom.modifiers.append(Modifier(ModifierType.UNTYPED, 1))  # against the Unrest
    war.kingdom.turn.phase = Phase.OVER
    ended(war, Setup(champion="won"), Foot={"hp": 2}, Fallen=BEATEN, Foe=BEATEN, Weak=ROUTED)
    assert (war.kingdom.xp, war.campaign.forces.spoils_level) == (60, 6)
    check = next(change.check for change in war.answer("Roll Warfare", d20=13).report.changes if change.check)
    assert (check.total, check.dc, check.degree, war.kingdom.fame) == (25, 22, CS, 0)
    assert hps(war) == {"Foot": 3, "Fallen": 0, "Foe": 0, "Weak": 4}
    war.play(StartTurn())
    assert (war.kingdom.fame, war.kingdom.unrest) == (3, 0)


@pytest.mark.parametrize(("level", "xp"), [(1, 0), (2, 10), (5, 30), (7, 60), (10, 160), (12, 160)])
def test_xp_goes_by_the_enemys_level_less_the_kingdoms(level, xp):
    war = at_war(ours("Foot", "infantry", "keen-eyed"), theirs(level=level), level=6)
    assert ended(war, Foe=BEATEN | ROUTED).kingdom.xp == xp


def test_a_defeat_and_a_draw_still_give_xp_and_a_draw_has_no_check():
    war = ended(at_war(ours(), theirs(), theirs("Other")), Foot=ROUTED, Foe=BEATEN)
    assert (war.campaign.battle.outcome, war.kingdom.xp) == (Outcome.DEFEAT, 40)
    war = ended(at_war(ours(), theirs()), Foot=ROUTED, Foe=ROUTED)
    assert (war.campaign.last_battle.outcome, war.kingdom.xp, war.campaign.decisions) == (Outcome.DRAW, 40, [])


def test_a_rout_becomes_shaken_shots_refill_and_wounds_stay():
    war = at_war(ours("Guns", "siege"), theirs())
    war.play(StartBattle(CAPITAL), d20=[20, 1])
    war.play(TakeWarAction(Move("battle", 1, "ranged")), d20=10)
    assert army_of(war, "a1").shots_used == 1
    war.campaign.battle.fighters[0].routed = True
    war.play(HaltBattle())
    assert (army_of(war, "a1").shots_used, army_of(war, "a1").conditions, hps(war)["Foe"]) == (0, {"shaken": 1}, 3)


def test_an_army_at_shaken_4_starts_routed():
    war = at_war(ours(conditions={"shaken": 4}), theirs())
    war.play(StartBattle(CAPITAL))
    assert (war.campaign.battle.outcome, army_of(war, "a1").conditions) == (Outcome.DEFEAT, {"shaken": 5})


@pytest.mark.parametrize(("degree", "hp"), [(CS, 3), (S, 3), (F, 2)])
def test_a_victory_heals_only_those_that_fought_and_takes_no_land(degree, hp):
    war = won(ours(hp=2), ours("Away", hp=2, hex="4.5"))
    rolled(war, degree)
    assert (hps(war), war.kingdom.fame, len(war.kingdom.claimed)) == ({"Foot": hp, "Away": 2}, int(degree is CS), 1)


def test_a_botched_victory_strains_each_army_that_was_hurt_in_it():
    war = won(ours(conditions={"shaken": 1}), ours("Scarred", hp=3), fates={"Foot": {"hurt": True}})
    rolled(war, CF)
    assert (len(war.campaign.decisions), war.options()) == (1, ["Weary", "Shaken"])
    war.answer("Shaken")
    assert army_of(war, "a1").conditions == {"shaken": 2}


def test_a_critical_defence_revives_the_defeated_and_heals_one():
    war = lost(A=BEATEN, B=BEATEN)
    rolled(war, CS)
    war.answer("B", index=0)
    assert (hps(war), war.kingdom.unrest) == ({"A": 1, "B": 2, "Foe": 4}, 0)


@pytest.mark.parametrize(("degree", "hp"), [(S, 3), (F, 2)])
def test_a_defeat_brings_unrest_and_one_routed_survivor_saves_the_rest(degree, hp):
    war = lost(A=ROUTED | {"hp": 2}, B=BEATEN)
    rolled(war, degree)
    assert (hps(war), war.kingdom.unrest) == ({"A": hp, "B": 0, "Foe": 4}, 1)


def test_a_botched_defence_strains_every_army():
    war = lost(A=ROUTED, B=ROUTED)
    rolled(war, CF, d4=3)
    war.answer("Weary", index=0)
    war.answer("Shaken", index=0)
    assert [army_of(war, key).conditions for key in ("a1", "a2")] == [{"shaken": 1, "weary": 2}, {"shaken": 3}]
    assert war.kingdom.unrest == 3


def test_a_side_that_is_still_wholly_defeated_is_destroyed():
    war = lost(A=BEATEN, B=BEATEN)
    assert "battle" in war.refuses("recover-army", army="A")
    rolled(war, CF)
    assert (hps(war), [decision.who for decision in war.campaign.decisions]) == ({"Foe": 4}, [Who.GM])


def gm_tasks(war):
    return [decision.prompt for decision in war.campaign.decisions if decision.who is Who.GM]


def test_a_lost_battle_in_a_claimed_hex_leaves_the_hex_to_the_gm():
    war, abroad = lost(A=ROUTED), ended(at_war(ours(hex="8.8"), theirs(hex="8.8")), hex_id="8.8", Foot=ROUTED)
    for it in (war, abroad):
        rolled(it, F)
    assert war.realm.holds(CAPITAL)
    assert (["/gm lose" in task for task in gm_tasks(war)], gm_tasks(abroad)) == ([True], [])


def test_the_check_can_be_rerolled_and_takes_real_dice():
    war = won(ours(hp=2), fame=1, players=True)
    with pytest.raises(NeedsRoll, match="Warfare"):
        play_with_real_dice(war.campaign, Answer(1, "roll"), fixed_dice(), Context(GM), ())
    war.answer("Roll", RULER, d20=8)
    war.amend("Fame", d20=15)
    assert (hps(war), war.kingdom.fame) == ({"Foot": 3}, 0)


def test_the_check_is_rolled_by_default_as_the_turn_ends():
    war = won()
    war.end_turn()
    assert war.campaign.battle is None


def test_the_check_is_no_activity_but_feels_size_and_secondary_territory():
    town = a_kingdom("2.2..4.5 8.8").settle(
        CAPITAL, "Oakhold", buildings=[Building("castle", ("A1", "A2", "A3", "A4"))]
    )
    del town.kingdom.leaders[Role.GENERAL]
    war = ended(at_war(ours(hex="8.8"), theirs(hex="8.8"), scenario=town), hex_id="8.8", Foe=BEATEN)
    assert reckon(war.realm, battle_check(war.realm, war.campaign.battle)).bonus == -1 - 4


@pytest.mark.parametrize(("answer", "degree"), [("didn't", S), ("won", CS), ("lost", F)])
def test_the_champion_shifts_the_check_and_the_gm_can_say_so_afterwards(answer, degree):
    war = won(setup=Setup(champion="awaited"))
    assert [decision.who for decision in war.campaign.decisions] == [Who.GM]
    war.answer(answer)
    assert war.answer("Roll Warfare", d20=15).report.degree is degree
    assert war.campaign.last_battle.outcome is Outcome.VICTORY


def test_the_champions_result_can_be_changed_until_the_check_is_rolled():
    war = won()
    for champion, who in (("awaited", Who.GM), ("won", Who.PLAYERS)):
        war.play(SetUpBattle(CAPITAL, Setup(champion=champion)))
        assert [decision.who for decision in war.campaign.decisions] == [who]


def fallen(war, hex_id=CAPITAL, hp=0):
    war.play(StartBattle(hex_id), d20=[20, 1])
    for fort in war.campaign.battle.forts:
        fort.hp = hp
    war.play(HaltBattle())
    return war


@pytest.mark.parametrize(("hp", "walls", "condition"), [(0, 1, Condition.DAMAGED), (1, 2, Condition.WORKING)])
def test_a_fallen_wall_is_gone_and_a_fallen_building_is_damaged(hp, walls, condition):
    grid = Grid(walls={Side.NORTH: "stone-wall", Side.EAST: "stone-wall"})
    town = a_kingdom().settle(CAPITAL, "Oakhold", grids=[grid], buildings=[Building("keep", ("A1", "A2"))])
    wall = Garrison("settlement", "stone-wall", Site(side=Side.NORTH))
    keep = replace(wall, fortification="keep", site=Site(("A1", "A2")))
    war = fallen(at_war(ours(garrison=wall), ours("Guard", garrison=keep), theirs(), scenario=town), hp=hp)
    after = war.campaign.settlements[CAPITAL]
    assert (len(after.grids[0].walls), after.buildings[0].condition) == (walls, condition)


@pytest.mark.parametrize(
    ("feature", "garrison", "left"),
    [
        ("fort", Garrison("fort", "wooden-wall"), ()),
        ("structure:keep", Garrison("building", "keep"), (Feature(FeatureKind.RUINS, "keep"),)),
    ],
)
def test_a_fallen_fort_is_gone_and_a_lone_keep_is_ruined(feature, garrison, left):
    land = a_kingdom().describe("4.5", feature)
    war = fallen(at_war(ours(hex="4.5", garrison=garrison), theirs(hex="4.5"), scenario=land), "4.5")
    assert war.campaign.hexes["4.5"].features == left


def test_the_first_battle_won_is_a_milestone_at_the_brisk_pace():
    assert won(rules='settings.pace = "brisk"').kingdom.xp == 40 + 60
    assert won().kingdom.xp == 40


def test_the_gm_is_called_to_move_the_enemies_that_outlived_a_victory():
    routed, destroyed = ended(at_war(ours(), theirs()), Foe=ROUTED), won()
    for war in (routed, destroyed):
        rolled(war, F)
    assert (["Move or remove Foe" in task for task in gm_tasks(routed)], gm_tasks(destroyed)) == ([True], [])


@pytest.mark.parametrize(("unrest", "degree"), [(0, S), (20, F)])
def test_no_structure_helps_the_check_and_anarchy_worsens_it(unrest, degree):
    town = a_kingdom(unrest=unrest).settle(CAPITAL, "Oakhold", buildings=[Building("barracks", ("A1",))])
    war = won(scenario=town)
    check = next(change.check for change in war.answer("Roll", d20=19).report.changes if change.check)
    assert check.degree is degree
    assert not any(modifier.type is ModifierType.ITEM for modifier in check.modifiers)


@pytest.mark.parametrize(("champion", "other", "die", "degree"), [("lost", 1, 2, CF), ("won", -1, 20, CS)])
def test_the_champions_shift_comes_after_every_other(champion, other, die, degree):
    war = won(setup=Setup(champion=champion))
    war.kingdom.modifiers.append(Modifier(ModifierType.DEGREE, other))
    assert war.answer("Roll Warfare", d20=die).report.degree is degree


def test_a_battles_xp_has_no_cap_and_the_level_waits_for_the_turns_end():
    war = ended(at_war(ours(), theirs(level=5), xp=900), Foe=BEATEN | ROUTED)
    rolled(war, F)
    assert (war.kingdom.xp, war.kingdom.level) == (1060, 1)
    war.end_turn()
    assert war.kingdom.level == 2


def test_fame_and_fortune_does_not_count_the_check_after_a_battle():
    war = won(level=11, ranks={Skill.WARFARE: Rank.LEGENDARY})
    war.kingdom.progress.feats.append(TakenFeat("fame-and-fortune"))
    rolled(war, CS)
    assert (war.kingdom.fame, war.kingdom.modifiers) == (1, [])
