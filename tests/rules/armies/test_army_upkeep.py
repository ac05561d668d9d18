from rules.base.terms import Commodity, Degree, Ruin
from rules.gm.affairs import EditGroup
from rules.model.events import Aftermath
from rules.model.modifiers import Modifier, ModifierType
from rules.turn.forecast import forecast
from rules.upkeep.sums import total
from rules.upkeep.unrest import unrest_parts
from tests.support.armies import a_host, an_army, an_enemy, army_of

CF, F, S, CS = Degree


def hungry():
    """Consumption 5, and 3 Food: a village, a fresh army, one at weary 3 that has just fought, and 2 more mouths."""
    game = a_host()
    an_army(game, "Fresh")
    an_army(game, "Spent", conditions={"weary": 3}, tired=True)
    game.kingdom.modifiers.append(Modifier(ModifierType.CONSUMPTION, 2, "Refugees"))
    game.kingdom.commodities[Commodity.FOOD] = 3
    return game


def conditions(game):
    return {army.name: army.conditions for army in game.campaign.forces.armies.values()}


def fed(level=1, **fields):
    game = a_host(level)
    game.kingdom.commodities[Commodity.FOOD] = 4
    an_army(game, **fields)
    return game


def test_each_army_eats_in_upkeep_beside_any_modifier_that_stands_in_for_one():
    game = fed(3, kind="cavalry")
    game.kingdom.modifiers.append(Modifier(ModifierType.CONSUMPTION, 1, "First Army"))
    an_enemy(game, hex="9.9")

    game.next_turn()

    assert (game.kingdom.turn.food_paid, game.kingdom.turn.food_short) == (4, 0)


def test_unpaid_armies_are_shaken_and_weary_and_one_that_reaches_4_disbands():
    game = hungry()
    game.next_turn(d4=4)
    assert "Spent would disband" in game.campaign.decisions[0].prompt

    game.answer("Unrest", d4=[2, 3])
    game.answer("Crime")

    assert conditions(game) == {"Fresh": {"shaken": 1, "weary": 1}}
    assert (game.kingdom.unrest, game.kingdom.ruins[Ruin.CRIME].points) == (5, 1)


def test_consumption_bought_off_with_rp_counts_as_paid():
    game = hungry()
    game.next_turn(d4=4)

    game.answer("Pay 10 RP")

    assert (conditions(game), game.kingdom.unrest) == ({"Fresh": {}, "Spent": {"weary": 3}}, 0)


def test_a_food_surplus_counts_as_paying():
    game = hungry()
    game.kingdom.events.aftermath.append(Aftermath("feast", 2, "Food Surplus"))

    game.next_turn()

    assert (conditions(game)["Fresh"], game.campaign.decisions) == ({}, [])


def test_an_unpaid_turn_gives_no_rest():
    game = hungry()
    game.next_turn()
    game.answer("Unrest")

    game.end_turn()

    assert conditions(game)["Fresh"] == {"shaken": 1, "weary": 1}


def test_an_idle_army_rests_off_shaken_and_weary_but_not_mired_or_wounds_even_in_anarchy():
    game = fed(hp=2, conditions={"shaken": 1, "weary": 2, "mired": 2})
    game.kingdom.unrest = 25

    game.end_turn()

    assert (conditions(game)["First Foot"], army_of(game, "a1").hp) == ({"weary": 1, "mired": 2}, 2)


def test_an_army_that_acted_does_not_rest_and_a_battle_counts_against_one_turns_end():
    game = fed(conditions={"weary": 2})
    an_army(game, "Veterans", conditions={"weary": 2}, tired=True)
    game.do_at(S, "garrison-army", army="a1")

    game.next_turn()
    assert list(conditions(game).values()) == [{"weary": 2}] * 2
    game.end_turn()
    assert list(conditions(game).values()) == [{"weary": 1}] * 2


def test_unused_efficiency_lowers_the_highest_condition():
    game = fed(conditions={"mired": 2, "shaken": 1})
    game.do_at(CS, "train-army", choice="keen-eyed")

    game.end_turn()

    assert conditions(game)["First Foot"] == {"mired": 1, "shaken": 1}


def test_armies_level_with_the_kingdom_and_a_new_slot_stays_empty():
    game = fed(3, tactics=["keen-eyed"])
    game.kingdom.xp, game.kingdom.progress.party_level = 1000, 20

    result = game.end_turn()

    assert "First Foot reaches level 4: with the kingdom; 1 free slot for Train Army" in result.explained()
    assert (army_of(game, "a1").tactics, army_of(game, "a1").hp) == (["keen-eyed"], 4)


def test_the_forecast_shows_rest_consumption_and_what_hunger_would_do():
    game = hungry()
    an_army(game, "Idle", conditions={"shaken": 2})

    coming = forecast(game.realm.cached())

    assert "Idle shaken 2 → 1" in [line.what for line in coming.turn_end]
    assert any(line.what == "Consumption 6" and "Fresh" in line.why for line in coming.upkeep)
    assert "Spent would disband" in coming.upkeep[-1].what


def test_armies_do_not_put_the_kingdom_at_war_unless_the_table_counts_a_standing_host():
    game = hungry()
    an_enemy(game)
    assert unrest_parts(game.realm, 2) == []
    assert unrest_parts(game.house_rules("warfare.standing_host = 3").realm, 2) == []

    assert total(unrest_parts(game.house_rules("warfare.standing_host = 2").realm, 2)) == 1
    game.kingdom.affairs.at_war = True
    game.play(EditGroup("Northmark", war=True))
    assert total(unrest_parts(game.realm, 2)) == 1
