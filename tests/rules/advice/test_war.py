"""The advisor and the steward among armies and neighbours."""

import pytest
from msgspec import json

from rules.advice.recommend import counsel
from rules.advice.steward import Steward
from rules.advice.steward_report import account_of_skip, account_of_turn
from rules.advice.worries_and_prospects import worries
from rules.base.refusal import Refusal
from rules.base.terms import Commodity, Step
from rules.battles.gm_actions import StartBattle
from rules.core.game import Context
from rules.core.realm import Realm
from rules.core.secrets import campaign_for_players
from rules.embeds.advice import advice_embed
from rules.gm.affairs import EditGroup
from rules.model.armies import Gambit
from rules.model.battles import Outcome
from rules.model.turn import Phase
from tests.support.armies import a_host, an_army, an_enemy
from tests.support.kingdoms import CAPITAL, GM, RULER, fixed_dice


def seen_by_players(game):
    return Realm(campaign_for_players(game.campaign))


def advised(game, step=None):
    found = counsel(seen_by_players(game), RULER)
    return [advice for advice in found if step in (None, advice.plan.activity.step)]


def with_army(**fields):
    game = a_host(players=True)
    game.kingdom.commodities[Commodity.FOOD] = 4
    an_army(game, **fields)
    return game


def steward_of(game, d20=15):
    return Steward(game.campaign, fixed_dice(d20=d20), Context(GM, game.next_decision))


def handed_over(game, d20=15):
    steward = steward_of(game, d20)
    list(steward.finish_turn())
    return steward


def army_activities(steward):
    return [past.activity for past in steward.campaign.kingdom.turn.attempts if past.step is Step.ARMY]


def with_neighbour(hexes):
    game = a_host(players=True)
    game.play(EditGroup("Northmark"))
    game.kingdom.affairs.land |= dict.fromkeys(hexes, next(iter(game.kingdom.affairs.groups)))
    return game


def test_each_hurt_army_is_healed_and_each_sound_one_garrisoned():
    game = with_army(hp=2)
    an_army(game, "Second Foot", hp=1)
    an_army(game, "Third Foot")
    first, second, third = handed_over(game).campaign.forces.armies.values()

    assert (first.hp, second.hp, third.garrison.place) == (3, 2, "settlement")
    assert [advice.explain().need for advice in advised(game, Step.ARMY)] == [
        "Second Foot has 1 of 4 HP, and rest doesn't heal it.",
        "First Foot has 2 of 4 HP, and rest doesn't heal it.",
        "Third Foot stands in the open. A garrison gives it +4 AC until it is deployed.",
    ]


def test_a_weary_army_is_left_to_rest_unless_it_would_get_none():
    assert advised(with_army(conditions={"weary": 1}), Step.ARMY) == []
    (advice,) = advised(with_army(conditions={"weary": 1}, tired=True, hex="4.5"), Step.ARMY)
    assert advice.explain().need == "First Foot is weary 1, and gets no rest this turn."


def test_an_army_is_never_marched_or_moved_from_its_garrison():
    assert army_activities(handed_over(with_army(hex="4.6"))) == []
    garrisoned = with_army()
    garrisoned.campaign = handed_over(garrisoned).campaign
    garrisoned.kingdom.turn.attempts.clear()
    assert advised(garrisoned, Step.ARMY) == []


def test_a_recovery_that_could_destroy_an_army_is_advised_with_its_risk_but_left_to_people():
    game = a_host(level=7, rank="master", players=True)
    an_army(game, hp=0)
    (advice,) = advised(game, Step.ARMY)

    assert advice.explain().need.endswith("A critical failure would destroy it.")
    assert army_activities(handed_over(game)) == []


def test_the_food_that_an_army_will_lack_is_foreseen_and_found():
    game = with_army(conditions={"weary": 3})
    an_army(game, "Outriders", "cavalry")
    game.kingdom.commodities[Commodity.FOOD] = 0
    assert worries(game.realm)[0].endswith("each army gains shaken 1 and weary 1, and First Foot would disband.")

    steward = steward_of(game)
    list(steward.skip_turns(1))
    assert steward.realm.kingdom.turn.food_short == 0


def test_a_skip_stops_before_hunger_disbands_an_army_and_names_one_that_is_lost():
    game = a_host(rp=0)
    for number in range(12):
        an_army(game, f"Horse {number}", "cavalry", "4.6", conditions={"weary": 0 if number else 2}, tired=True)
    stopped, unstopped = steward_of(game, 5), steward_of(game, 5)
    list(stopped.skip_turns(2))
    list(unstopped.skip_turns(2, stops=False))

    assert stopped.stopped_by == "Food has run short, and Horse 0 would disband if left unpaid"
    assert "Armies lost: Horse 0" in [change.text for change in account_of_skip(game.campaign, unstopped).changes]


def test_an_enemy_in_the_capital_is_named_but_never_attacked():
    game = with_army()
    an_enemy(game)
    steward = steward_of(game)
    list(steward.skip_turns(2))

    assert "An enemy is on the kingdom's land: Raiders in Oakhold (4.4)." in worries(seen_by_players(game))
    assert (steward.realm.turn, steward.campaign.battles_begun) == (3, 0)


def test_a_secret_enemy_changes_neither_the_advice_nor_what_the_steward_does():
    def advice_card(game):
        realm = seen_by_players(game)
        return advice_embed(realm, RULER, counsel(realm, RULER)[:4]).to_dict()

    def stewards_report(game):
        return json.encode(account_of_turn(game.campaign, handed_over(game)))

    plain, watched = with_army(hex="4.6", hp=2), with_army(hex="4.6", hp=2)
    an_enemy(watched, "Out of sight", hex="2.2", seen=False)
    assert stewards_report(plain) == stewards_report(watched)

    for hex_id in (CAPITAL, *watched.realm.grid.neighbours(CAPITAL)):  # the next move would sight these
        an_enemy(watched, f"Lurkers in {hex_id}", hex=hex_id, seen=False)
    assert advice_card(plain) == advice_card(watched)


@pytest.mark.parametrize("stops", [True, False])
@pytest.mark.parametrize("turns", [1, 3])
def test_a_skip_ends_where_the_tables_own_attack_begins_its_battle(turns, stops):
    game = with_army()
    an_enemy(game)
    game.campaign.forces.gambits.append(Gambit(CAPITAL))
    steward = steward_of(game)
    list(steward.skip_turns(turns, stops=stops))
    report = account_of_skip(game.campaign, steward)

    assert (steward.realm.turn, steward.realm.kingdom.turn.phase) == (1, Phase.OVER)
    assert not steward.campaign.battle.outcome
    assert not steward.campaign.forces.armies["a1"].garrison
    assert report.title == "1 turn passes in Greenmarch"
    assert report.changes[0].text.startswith("The skip stops here: a battle has begun")


def test_an_open_battle_bars_a_skip_and_the_steward_leaves_it_and_its_check_alone():
    game = with_army(hp=3)
    an_enemy(game)
    game.play(StartBattle(CAPITAL))
    with pytest.raises(Refusal, match=r"during the battle at Oakhold \(4.4\). Finish it"):
        list(steward_of(game).skip_turns(1))
    steward = handed_over(game)
    assert (army_activities(steward), steward.campaign.battle) == ([], game.campaign.battle)

    game.campaign.battle.outcome = Outcome.VICTORY
    game.play(EditGroup("Northmark"))  # any action asks for the kingdom's check
    with pytest.raises(Refusal, match="has what is left to settle"):
        list(steward_of(game).skip_turns(1))
    assert [decision.kind for decision in handed_over(game).campaign.decisions] == ["battle-check"]


def test_no_hex_is_advised_that_a_neighbour_holds_or_an_enemy_stands_in():
    free, occupied, *held = a_host().realm.grid.neighbours(CAPITAL)
    game = with_neighbour(held).describe(held[0], "landmark").describe(occupied, "landmark")
    an_enemy(game, hex=occupied)
    assert {it for advice in advised(game, Step.REGION) for it in advice.plan.scene.hexes} - {CAPITAL} == {free}


def test_a_border_that_neighbours_hold_is_said_to_be_theirs_unless_it_is_under_the_fog():
    ring = a_host().realm.grid.neighbours(CAPITAL)
    game = with_neighbour(ring)
    assert (
        worries(seen_by_players(game))[-1] == "Northmark holds all the land on the border, which must be won or ceded."
    )

    game.describe(ring[0], explored=False)
    assert worries(seen_by_players(game))[-1].startswith("Northmark holds all the reconnoitred land on the border.")
    for hex_id in ring:
        game.describe(hex_id, explored=False)
    assert worries(seen_by_players(game))[-1].startswith("No reconnoitred hex touches the border.")
