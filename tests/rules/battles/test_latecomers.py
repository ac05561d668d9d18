"""Armies that reach a hex while its battle is being fought."""

from rules.armies.deploy_army import march_lines
from rules.base.terms import Degree
from rules.battles.actions import EndArmyTurn, TakeWarAction
from rules.battles.gm_actions import StartBattle
from rules.files.campaign_validation import mistakes_in
from rules.gm.armies import EditArmy
from rules.model.battle_record import Move
from rules.model.battles import Outcome, Setup
from rules.model.orders import Order
from rules.orders.legality import make_plan
from tests.support.armies import army_of
from tests.support.battles import at_war, ours, theirs
from tests.support.kingdoms import CAPITAL, GM


def begun():
    """Foot acts before Foe, which the GM plays. Relief is a hex away."""
    war = at_war(ours(), theirs(), ours("Relief", hex="4.5"), level=3)
    war.play(StartBattle(CAPITAL, Setup(gm_commands=True)), d20=[20, 1])
    return war


def relieve(war):
    return war.do_at(Degree.SUCCESS, "deploy-army", army="Relief", hex=CAPITAL)


def turns(war, count):
    """Ends that many turns, and gives the round and the army of each."""
    ended = []
    for _ in range(count):
        battle = war.campaign.battle
        ended.append((battle.round, battle.fighters[battle.up].name))
        war.play(EndArmyTurn())
    return ended


def test_an_army_that_marches_to_a_battle_joins_it_and_acts_last_from_the_next_round():
    war = begun()
    turns(war, 3)
    plan = make_plan(war.realm, GM, Order("deploy-army", army="Relief", hex=CAPITAL))
    assert "joins on arriving" in march_lines(war.realm, plan)[-1]

    assert "Relief joins the battle: it acts last, from round 3" in relieve(war).explained()

    assert turns(war, 5) == [(2, "Foe"), (3, "Foot"), (3, "Foe"), (3, "Relief"), (4, "Foot")]
    assert mistakes_in(war.campaign) == []


def test_a_passing_condition_ends_when_it_would_have_without_the_latecomer():
    war = begun()
    turns(war, 2)
    war.play(TakeWarAction(Move("guard", 1)), d20=20)
    turns(war, 1)
    war.play(TakeWarAction(Move("guard", 0)), d20=20)
    relieve(war)

    guarded = []
    for _ in range(3):
        guarded.append([fighter.name for fighter in war.campaign.battle.fighters if fighter.marks])
        turns(war, 1)

    assert guarded == [["Foot", "Foe"], ["Foe"], []]


def test_a_latecomer_keeps_its_side_in_the_battle():
    war = begun()
    relieve(war)

    war.play(EditArmy("Foot", hp=0))

    assert (war.campaign.battle.outcome, turns(war, 3)) == (None, [(1, "Foe"), (2, "Foe"), (2, "Relief")])


def test_an_enemy_that_the_gm_adds_joins_in_the_open_and_is_worth_xp():
    war = begun()

    war.play(EditArmy("Host", hex=CAPITAL, enemy=True, condition="fortified"))

    host = army_of(war, "a4")
    assert (host.fought, host.garrison, war.campaign.battle.fighters[2].fort) == (True, None, None)
    for name in ("Foe", "Host"):
        war.play(EditArmy(name, hp=0))
    assert (war.campaign.battle.outcome, war.kingdom.xp) == (Outcome.VICTORY, 80)


def test_an_army_that_comes_after_the_fighting_has_no_part_in_it():
    war = begun()
    war.play(EditArmy("Foe", hp=0))

    relieve(war)

    assert [fighter.name for fighter in war.campaign.battle.fighters] == ["Foot", "Foe"]
