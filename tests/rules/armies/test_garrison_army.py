import pytest

from rules.armies.figures import figures_of
from rules.base.terms import Degree, Side, Skill
from rules.gm.affairs import EditGroup
from rules.gm.armies import EditArmy
from rules.gm.notes import KeepNote
from rules.model.armies import Garrison
from rules.model.settlements import Condition
from tests.support.armies import a_host, an_army, an_enemy, army_of
from tests.support.checks import check_of
from tests.support.kingdoms import CAPITAL
from tests.support.settlements import capital, stand

CF, F, S, CS = Degree


def encamped(features="", hex_id="4.5", claimed="4.5"):
    game = a_host(1, claimed).describe(hex_id, features, "hills")
    an_army(game, hex=hex_id)
    return game


def garrison_of(game, key="a1"):
    return army_of(game, key).garrison


def test_cavalry_that_garrisons_a_town_critically_is_fortified_and_eats_less():
    game = a_host(3)
    game.kingdom.scores["loyalty"] = 14
    an_army(game, kind="cavalry")

    check = check_of(game.do("garrison-army", dice={"d20": 19}))

    found = figures_of(game.realm, army_of(game, "a1"))
    assert (check.skill, check.bonus, check.dc, check.degree) == (Skill.POLITICS, 7, 16, CS)
    assert (found.statistics["ac"].total, found.consumption.total, game.kingdom.fame) == (23, 1, 1)


@pytest.mark.parametrize(("degree", "now", "later"), [(S, True, True), (F, True, False), (CF, False, False)])
def test_a_failure_fortifies_only_until_the_next_turn_starts(degree, now, later):
    game = encamped("refuge")

    game.do_at(degree, "garrison-army")
    game.end_turn()
    assert bool(garrison_of(game)) is now
    game.next_turn()
    assert bool(garrison_of(game)) is later


def test_a_critical_failure_bars_that_army_in_that_place_for_four_turns():
    game = encamped("refuge")
    an_army(game, "Second Foot", hex="4.5")
    game.do_at(CF, "garrison-army", army="a1")
    assert game.kingdom.unrest == 1
    game.do_at(S, "garrison-army", army="a2")
    game.next_turn()

    assert "until turn 6" in game.refuses("garrison-army", army="a1")
    army_of(game, "a1").hex = CAPITAL
    game.do_at(S, "garrison-army", army="a1")
    assert garrison_of(game)


@pytest.mark.parametrize(
    ("features", "skill", "fortification"),
    [
        ("refuge", "defense", "trench"),
        ("mine", "engineering", "trench"),
        ("fort", "defense", "wooden-wall"),
        ("structure:keep", "defense", "keep"),
        ("structure:watchtower", "defense", "tower"),
    ],
)
def test_each_place_has_its_skill_and_its_fortification(features, skill, fortification):
    game = encamped(features)

    check = check_of(game.do_at(S, "garrison-army"))

    assert (check.skill, check.dc, garrison_of(game).fortification) == (skill, 14, fortification)


@pytest.mark.parametrize("features", ["", "ruins:castle", "structure:shrine"])
def test_open_land_and_ruins_take_no_garrison(features):
    assert "to garrison" in encamped(features).refuses("garrison-army")


def test_the_dc_is_5_higher_abroad_or_in_a_freehold_and_10_in_an_enemys_land():
    abroad, freehold = encamped("refuge", "8.8"), encamped().settle("4.5", "Farwater", freehold=True)
    hostile = encamped("refuge", "8.8")
    hostile.play(EditGroup("Northmark", war=True, hexes="8.8"))

    assert [check_of(game.do("garrison-army")).dc for game in (abroad, freehold, hostile)] == [19, 19, 24]


def test_an_army_takes_the_best_fortification_with_room_unless_the_players_pick():
    game = stand(stand(a_host(), "watchtower", "E1"), "castle", "A1+A2+A3+A4", condition=Condition.DAMAGED)
    capital(game).grids[0].walls = {Side.NORTH: "stone-wall", Side.EAST: "wooden-wall"}
    keys = [an_army(game, f"Army {letter}") for letter in "ABCDEFG"]

    game.do_at(S, "garrison-army", army=keys[0], detail="wooden wall")
    for key in keys[1:]:
        game.do_at(S, "garrison-army", army=key)

    assert [garrison_of(game, key).fortification for key in keys] == [
        *("wooden-wall", "stone-wall", "stone-wall", "tower", "wooden-wall", "trench", "trench")
    ]


def test_the_players_pick_among_places_and_the_garrison_ends_if_its_place_goes():
    game = encamped("mine").settle("4.5", "Elmford")
    assert check_of(game.do_at(S, "garrison-army", choice="work site")).skill is Skill.ENGINEERING

    game.describe("4.5").play(KeepNote("The mine is gone"))

    assert garrison_of(game) is None


def test_an_army_whose_wall_is_destroyed_digs_a_trench():
    game = a_host()
    an_army(game)
    capital(game).grids[0].walls = {Side.NORTH: "stone-wall"}
    game.do_at(S, "garrison-army")

    capital(game).grids[0].walls = {}
    game.play(KeepNote("The wall is gone"))

    assert garrison_of(game) == Garrison("settlement")


def test_garrisoning_again_is_refused_if_it_could_gain_nothing():
    game = a_host()
    an_army(game, garrison=Garrison("settlement"))

    assert "already garrisoned" in game.refuses("garrison-army")


def test_no_army_garrisons_a_place_that_the_enemy_holds_until_that_is_defeated():
    game = encamped("fort")
    foe = an_enemy(game, hex="4.5", garrison=Garrison("fort", "wooden-wall"))
    assert "The enemy is garrisoned in 4.5" in game.refuses("garrison-army")

    army_of(game, foe).hp = 0
    game.do_at(S, "garrison-army")

    assert garrison_of(game).fortification == "wooden-wall"


def test_an_enemy_before_the_kingdoms_walls_digs_a_trench_and_leaves_them_to_the_defenders():
    game = stand(a_host(), "keep", "E1")
    an_army(game)
    game.play(EditArmy("Raiders", hex=CAPITAL, enemy=True, condition="fortified"))

    game.do_at(S, "garrison-army")

    assert [garrison_of(game, key).fortification for key in ("a1", "a2")] == ["keep", "trench"]
