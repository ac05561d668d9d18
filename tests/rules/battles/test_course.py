"""A battle in the game: how it starts, who plays it, and what the rest of the game may do meanwhile."""

import pytest
from msgspec.structs import replace

from rules.base.refusal import NeedsConfirmation, NeedsRoll
from rules.base.terms import Role, Side
from rules.battles.actions import EndArmyTurn, TakeWarAction
from rules.battles.gm_actions import HaltBattle, SetUpBattle, Smite, StartBattle
from rules.core.game import Context
from rules.core.realm import Realm
from rules.core.secrets import campaign_for_players, report_for_players
from rules.derived.army_text import battle_news
from rules.gm.armies import EditArmy
from rules.model.armies import ArmyCondition, Gambit, Garrison
from rules.model.battle_record import Move
from rules.model.battles import Outcome, PlannedBattle, Setup
from rules.model.report import Placement
from rules.model.settlements import Grid
from rules.orders.army_allowance import ready_armies
from rules.play import play_with_real_dice
from rules.turn.start_turn import StartTurn
from tests.support.armies import army_of
from tests.support.battles import at_war, ours, theirs
from tests.support.kingdoms import CAPITAL, GM, RULER, STRANGER, WARDEN, a_kingdom, fixed_dice

ADVANCE = TakeWarAction(Move("advance", 1))


def begun(*armies, setup=None, **options):
    """The armies act in the order given, and the GM plays the enemy."""
    war = at_war(*armies or (ours(), theirs()), **options)
    war.play(StartBattle(CAPITAL, setup), d20=[20, 15, 10, 5])
    war.campaign.battle.setup = replace(war.campaign.battle.setup, gm_commands=True)
    return war


def initiatives(war):
    return [(fighter.name, fighter.initiative) for fighter in war.campaign.battle.fighters]


def test_initiative_is_a_scouting_roll_and_enemies_win_a_tie():
    war = at_war(ours("Keen", "infantry", "keen-eyed"), ours(), theirs())
    war.play(StartBattle(CAPITAL), d20=10)
    assert initiatives(war) == [("Keen", 19), ("Foe", 17), ("Foot", 17)]


def test_a_gambit_starts_its_battle_as_the_turn_ends_with_its_edge():
    war = at_war(ours(), theirs(), theirs("Latecomer"))
    war.campaign.forces.gambits = [Gambit(CAPITAL, 6, 4, ("a2",))]
    war.end_turn()
    assert initiatives(war) == [("Foot", 14), ("Foe", 12), ("Latecomer", 8)]
    assert not war.campaign.forces.gambits


def test_battles_in_several_hexes_are_fought_one_after_another():
    war = at_war(ours(), theirs(), ours("Horse", hex="4.5"), theirs("Host", hex="4.5"), ours("Idle", hex="4.6"))
    war.campaign.forces.gambits = [Gambit(CAPITAL, 2), Gambit("4.6"), Gambit("4.5", 2)]
    war.end_turn()
    war.play(StartTurn())
    assert "battle" in war.refuses("disband-army", army="Horse")
    assert "There is no battle at 4.6" in " ".join(war.play(HaltBattle()).explained())
    assert (war.campaign.last_battle.hex, war.campaign.battle.hex, war.campaign.battle.number) == (CAPITAL, "4.5", 2)


def test_a_battle_needs_an_army_on_each_side_that_is_neither_defeated_nor_lost():
    war = at_war(ours(hp=0), ours("Strays", conditions={"lost": 1}), theirs())
    assert "no army of the kingdom that can fight" in war.refusal(StartBattle(CAPITAL))
    assert "no enemy army" in at_war(ours()).refusal(StartBattle(CAPITAL))
    assert "already has its battle" in begun().refusal(StartBattle(CAPITAL))


def test_an_enemys_figures_are_known_once_it_is_fought():
    war = at_war(ours(), {**theirs(level=3), "seen": False})
    war.play(StartBattle(CAPITAL), d20=[20, 1])
    assert campaign_for_players(war.campaign).forces.armies["a2"].level == 3


def test_an_army_obeys_its_commander_or_the_gm_or_any_leader_if_it_has_nobody():
    war = begun(ours(commander=1), ours("Horse"), theirs(), players=True)
    assert "orders come from Ruler's character" in war.refusal(EndArmyTurn(), WARDEN)
    assert "Only the players" in war.refusal(EndArmyTurn(), STRANGER)
    war.play(EndArmyTurn(), RULER)
    war.play(EndArmyTurn(), WARDEN)
    assert "an enemy, which the GM plays" in war.refusal(EndArmyTurn(), RULER)
    war.play(EndArmyTurn(), GM)
    war.play(EndArmyTurn(), replace(WARDEN, sidelined=(Role.RULER,)))
    assert war.campaign.battle.turn == 4


def test_a_button_plays_only_the_moment_that_it_was_drawn_for():
    war = begun()
    pressed = replace(ADVANCE, battle=1, moves=0)
    assert war.play(pressed, d20=5).report.placement is Placement.BATTLEFIELD
    assert "has moved on" in war.refusal(pressed)
    assert "has moved on" in war.refusal(EndArmyTurn(battle=2, moves=1))


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (Move("battle", 1), "no enemy in reach, or no shots left. It can take Advance, Guard or Retreat"),
        (Move("advance", 7), "Choose Advance → Foe."),
        (Move("taunt", 1), "hasn't the type or the tactic"),
        (Move("dance"), "hasn't the type or the tactic"),
        (Move("disengage", 1), "it isn't engaged"),
    ],
)
def test_an_illegal_move_is_refused_with_its_cause(move, cause):
    assert cause in begun().refusal(TakeWarAction(move))


def test_the_bot_plays_the_enemy_and_the_report_tells_each_action():
    war = at_war(ours(), theirs())
    war.play(StartBattle(CAPITAL), d20=[20, 1])
    lines = war.play(EndArmyTurn(), d20=[10, 10, 2]).explained()
    assert lines[1:3] == [
        "Foe: Advance → Foot: Success; Foe engages Foot; d20 (10) + 4 = 14 vs DC 14",
        "Foe: Battle → Foot: Success; Foot HP 4 → 3; d20 (10) + 9 = 19 vs DC 16",
    ]
    assert (army_of(war, "a1").hp, war.campaign.battle.round) == (3, 2)
    assert war.campaign.battle.last_record
    assert not war.campaign.battle.record


def test_real_dice_are_asked_only_for_the_war_action_itself():
    war = begun()
    war.campaign.battle.actions_left, war.campaign.battle.setup = 1, Setup()
    with pytest.raises(NeedsRoll, match="Foot's Advance"):
        play_with_real_dice(war.campaign, ADVANCE, fixed_dice(), Context(GM), ())
    assert play_with_real_dice(war.campaign, ADVANCE, fixed_dice(), Context(GM), (15,)).campaign.battle.round == 2


def test_army_checks_take_none_of_the_kingdoms_modifiers_and_earn_no_fame():
    war = begun(unrest=25, fame=1)
    result = war.play(ADVANCE, d20=20)
    assert "Critical success; Foot engages Foe; d20 (20) + 4 = 24" in result.explained()[0]
    assert (war.kingdom.fame, result.report.offers) == (1, [])


def test_an_army_in_a_battle_takes_no_activity_and_gets_no_rest():
    war = begun(ours(conditions={"weary": 1}), theirs())
    assert "battle" in war.refuses("disband-army", army="Foot")
    war.play(HaltBattle())
    war.end_turn()
    assert army_of(war, "a1").condition(ArmyCondition.WEARY) == 1


def test_the_gms_edits_reach_the_battle_and_can_end_it():
    war = begun()
    war.play(EditArmy("Foot", hp=2, condition="weary 1"))
    assert (war.campaign.battle.fighters[0].hp, war.campaign.battle.fighters[0].weary) == (2, 1)
    war.play(EditArmy("Foe", hp=0))
    assert war.campaign.battle.outcome is Outcome.VICTORY


def test_an_army_that_vanishes_leaves_the_battle_and_its_turn_passes():
    war = begun(ours(), ours("Horse"), theirs())
    war.play(TakeWarAction(Move("advance", 2)), d20=15)
    del war.campaign.forces.armies["a1"]
    war.play(EditArmy("Horse", hp=3))
    assert (war.campaign.battle.up, war.campaign.battle.fighters[2].engaged) == (1, ())
    del war.campaign.forces.armies["a3"]
    war.play(EditArmy("Horse", hp=4))
    assert (war.campaign.battle, war.campaign.last_battle.outcome, war.kingdom.xp) == (None, Outcome.DRAW, 0)


def test_a_garrison_that_ends_during_a_battle_no_longer_fortifies():
    war = begun(ours(garrison=Garrison("settlement")), theirs())
    del war.campaign.settlements[CAPITAL]
    war.kingdom.capital = None
    war.play(EditArmy("Foe", hp=3))
    assert war.campaign.battle.fighters[0].fort is None


def test_a_brief_garrison_lasts_out_a_battle_that_runs_into_the_next_turn():
    war = begun(ours(garrison=Garrison("settlement", temporary=True)), theirs())
    war.next_turn()
    assert war.campaign.battle.fighters[0].fort == 0
    war.play(HaltBattle())
    assert army_of(war, "a1").garrison is None


def test_the_gm_prepares_a_field_in_secret_and_can_change_it_in_the_battle():
    war = at_war(ours(), theirs())
    prepared = war.play(SetUpBattle(CAPITAL, Setup(("heavy fog",), ("Foot",))))
    assert not report_for_players(prepared.report).changes
    assert not campaign_for_players(war.campaign).planned_battles
    war.play(StartBattle(CAPITAL), d20=[20, 1])
    assert initiatives(war) == [("Foot", 23), ("Foe", 4)]
    assert war.campaign.battle.fighters[0].profile.whole.morale == 11
    war.play(SetUpBattle(CAPITAL, Setup(magic=2)))
    profile = war.campaign.battle.fighters[0].profile
    assert (profile.weather.cover, profile.magic, profile.whole.morale) == (0, 2, 10)
    assert "+1 or +2" in war.refusal(SetUpBattle(CAPITAL, Setup(magic=3)))


def test_great_magic_beats_an_army_five_levels_below_the_party_for_no_xp():
    war = begun()
    war.kingdom.progress.party_level = 5
    assert "5 or more levels below" in war.refusal(Smite("Foe"))
    war.kingdom.progress.party_level = 6
    war.play(Smite("Foe"))
    assert (war.campaign.battle.outcome, war.kingdom.xp) == (Outcome.VICTORY, 0)


def test_giving_up_a_fortification_or_the_field_asks_first():
    war = begun(ours(garrison=Garrison("settlement")), theirs())
    with pytest.raises(NeedsConfirmation, match="out of its fortification"):
        war.play(TakeWarAction(Move("guard", 1)), confirm=False)
    war.play(TakeWarAction(Move("retreat")))
    war.play(EndArmyTurn())
    with pytest.raises(NeedsConfirmation, match="would leave the battle"):
        war.play(TakeWarAction(Move("retreat")), confirm=False)


def test_what_a_turns_end_does_to_an_army_reaches_its_battle():
    war = begun(ours(conditions={"efficient": 1, "weary": 1}), theirs(), xp=1000)
    war.end_turn()
    war.play(EndArmyTurn())
    assert (army_of(war, "a1").conditions, war.campaign.battle.fighters[0].profile.level) == ({}, 2)


def test_news_of_a_battle_leaves_the_blow_by_blow_to_its_working():
    def told(result):
        return [change.what for change in result.report.changes if not change.is_working]

    war = at_war(ours(), theirs())
    assert told(war.play(StartBattle(CAPITAL), d20=[1, 20, 10, 10, 2])) == ["The battle at Oakhold (4.4) begins"]
    war.campaign.battle.fighters[1].hp = 1
    ending = war.play(EndArmyTurn(), d20=[2, 2, 20])
    assert told(ending)[:2] == ["Foot ends its turn", "The fighting is over"]
    assert "Foe: Battle → Foot" in [change.what for change in ending.report.changes if change.is_working]


def test_an_outcome_is_told_once_in_the_title_or_else_in_a_line():
    def outcome_in(report):
        return [
            text
            for text in (report.title, *(it.what for it in report.changes))
            if text.startswith(("Draw at", "Victory at"))
        ]

    halted = begun().play(HaltBattle()).report
    assert outcome_in(halted) == [halted.title] == ["Draw at Oakhold (4.4)"]
    assert "The fighting is over: the GM called a halt" in [change.text for change in halted.changes]

    edited = begun().play(EditArmy("Foe", hp=0)).report
    assert outcome_in(edited) == ["Victory at Oakhold (4.4)"] != [edited.title]


def test_the_players_know_that_a_battle_waits_its_turn_but_not_how_the_gm_has_set_it_up():
    war = begun(ours(), theirs(), ours("Horse", hex="4.5"), theirs("Host", hex="4.5"))
    war.play(SetUpBattle("4.5", Setup(("rain",))))
    war.play(StartBattle("4.5"))

    known = Realm(campaign_for_players(war.campaign))

    assert known.campaign.planned_battles == [PlannedBattle("4.5", is_due=True)]
    assert (ready_armies(known), battle_news(known)[-1]) == ([], "Next to be fought: 4.5")


@pytest.mark.parametrize("state", [{"hp": 0}, {"conditions": {"lost": 1, "weary": 2}}])
def test_the_players_can_see_that_an_enemy_is_in_no_state_to_fight(state):
    war = at_war(ours(), theirs(level=5, **state))

    enemy = campaign_for_players(war.campaign).forces.armies["a2"]

    assert (enemy.can_fight, enemy.level, enemy.condition(ArmyCondition.WEARY)) == (False, 1, 0)
    assert "No enemy army stands" in war.refuses("offensive-gambit")


def test_a_garrison_that_leaves_a_freeholds_walls_still_has_its_water():
    town = a_kingdom().describe("3.3").settle("3.3", "Freetown", grids=[Grid(water=[Side.NORTH])], freehold=True)
    war = at_war(ours(hex="3.3", garrison=Garrison("settlement", "trench")), theirs(hex="3.3"), scenario=town)
    war.play(StartBattle("3.3", Setup(gm_commands=True)))
    war.play(EditArmy("Foot", condition="fortified 0"))

    assert war.campaign.forces.armies["a1"].garrison is None
    assert {it.name: it.profile.water for it in war.campaign.battle.fighters} == {"Foot": 1, "Foe": 0}
