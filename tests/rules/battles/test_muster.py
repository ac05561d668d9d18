"""Terrain, light, weather, water and fortifications."""

import pytest

from rules.base.terms import Degree, Side
from rules.battles.figures import armor_class, maneuver_dc, scouting_bonus, value_of
from rules.battles.moves import chances
from rules.model.armies import Garrison
from rules.model.battles import Setup
from rules.model.settlements import Grid, Site
from tests.support.battles import Field, ours, theirs
from tests.support.kingdoms import CAPITAL, a_kingdom

BOW = ["additional-weapon"]
NORTH, EAST, SOUTH, WEST = Side
WALL = Garrison("settlement", "stone-wall", Site(side=NORTH))


def under(*features, tactics=(), distant=False):
    field = Field(ours("Foot", "infantry", *tactics, gear=BOW), theirs(), setup=Setup(features))
    field["Foe"].distant = distant
    return field


@pytest.mark.parametrize(
    ("feature", "tactic", "scouting", "maneuver", "near", "far"),
    [
        ("darkness", "", 3, 6, 7, 2),
        ("darkness", "low-light-vision", 3, 6, 7, 2),
        ("darkness", "darkvision", 7, 6, 9, 4),
        ("heavy-fog", "darkvision", 3, 6, 7, 2),
        ("dim-light", "", 5, 5, 9, 2),
        ("dim-light", "low-light-vision", 7, 5, 9, 4),
        ("dim-light", "darkvision", 7, 5, 9, 4),
        ("light-fog", "darkvision", 5, 5, 9, 2),
        ("rain", "", 5, 5, 9, 2),
        ("difficult-terrain", "", 7, 2, 9, 4),
        ("strong-wind", "", 7, 4, 8, -2),
        ("windstorm", "", 7, 4, 7, -3),
    ],
)
def test_the_field_changes_scouting_maneuver_and_shots(feature, tactic, scouting, maneuver, near, far):
    field = under(feature, tactics=filter(None, [tactic]))
    assert (scouting_bonus(field["Foot"]), field.figures("guard", "Foe")[0]) == (scouting, maneuver)
    assert field.figures("battle", "Foe", "ranged")[0] == near
    field["Foe"].distant = True
    assert field.figures("battle", "Foe", "ranged")[0] == far


def test_concealment_changes_a_dc_and_terrain_doesnt():
    assert [maneuver_dc(under(it)["Foe"]) for it in ("darkness", "rain", "difficult-terrain")] == [16, 14, 14]


def test_wind_and_concealment_dont_add_up_but_distance_adds_to_them():
    field = Field(ours("Guns", "siege"), theirs(), level=7, setup=Setup(("windstorm", "rain")))
    field["Foe"].distant = True
    (rolled,) = field.play("battle", "Foe", "ranged", d20=19)
    assert (rolled.die + rolled.bonus, rolled.dc, field["Foe"].hp, field["Guns"].shots) == (25, 25, 3, 4)


def test_a_shot_at_an_undetected_army_must_find_it_first():
    field = under("darkness", distant=True)
    assert chances(field.fight, field.move("battle", "Foe", "ranged"))[Degree.SUCCESS] == pytest.approx(0.15)
    assert field.play("battle", "Foe", "ranged", d20=10) == []
    assert (field["Foot"].shots, field.battle.actions_left) == (4, 2)
    assert field.play("battle", "Foe", "ranged", d20=[11, 2])[0].die == 2
    under("darkness", tactics=["darkvision"], distant=True).play("battle", "Foe", "ranged", d20=2)


def test_great_magic_helps_one_sides_rolls_and_no_dc():
    field = Field(ours(), theirs(), setup=Setup(magic=2, enemy_magic=1))
    assert [field.figures(action, "Foe") for action in ("battle", "advance", "rally")] == [(11, 16), (6, 14), (12, 20)]
    assert [scouting_bonus(field[name]) for name in ("Foot", "Foe")] == [9, 8]


def test_a_fortified_army_has_4_more_ac_and_rally_and_cant_be_engaged():
    field = Field(ours(garrison=WALL, gear=["magic-armor"]), theirs(gear=BOW))
    assert (armor_class(field["Foot"]), field.figures("rally", "Foe")[0]) == (21, 14)
    field.end()
    assert (field.can("advance", "Foot"), field.can("battle", "Foot", "ranged")) == (False, True)


@pytest.mark.parametrize("action", ["guard", "advance"])
def test_any_maneuver_gives_up_a_fortification(action):
    field = Field(ours(garrison=WALL), theirs())
    field.get(Degree.FAILURE, action, "Foe")
    assert armor_class(field["Foot"]) == 16


def test_armies_share_a_wall_but_not_a_trench():
    trench, east = Garrison("settlement"), Garrison("settlement", "wooden-wall", Site(side=EAST))
    armies = (ours(name, garrison=it) for name, it in zip("ABCDE", (WALL, WALL, east, trench, trench), strict=True))
    assert [(it.name, it.ac, it.hp) for it in Field(*armies, theirs()).battle.forts] == [
        ("North Stone Wall", 20, 3),
        ("East Wooden Wall", 15, 2),
        ("D's Trench", 15, 1),
        ("E's Trench", 15, 1),
    ]


@pytest.mark.parametrize(("rules", "can"), [("", False), ("settings.anyone_can_batter = true", True)])
def test_only_siege_engines_batter_unless_the_table_lets_anyone(rules, can):
    field = Field(ours(gear=BOW, garrison=Garrison("settlement")), theirs(garrison=WALL), rules=rules)
    assert [field.can("battle", fort, "fort") for fort in (0, 1)] == [False, can]


def moated(*grids, freehold=False, garrison=WALL, **options):
    town = a_kingdom().settle(CAPITAL, "Oakhold", grids=list(grids), freehold=freehold)
    return Field(ours(garrison=garrison), theirs(), scenario=town, **options)


@pytest.mark.parametrize(
    ("water", "bridges", "bonus", "mired"),
    [
        ([], [], 0, 0),
        ([NORTH], [NORTH], 1, 0),
        ([NORTH, EAST], [NORTH], 1, 0),
        ([NORTH, EAST], [], 2, 0),
        (list(Side), [WEST], 2, 0),
        (list(Side), [], 2, 1),
    ],
)
def test_water_borders_help_the_defenders_and_a_moat_mires_the_attackers(water, bridges, bonus, mired):
    field = moated(Grid(water=water, bridges=bridges))
    field.end(4)
    assert (armor_class(field["Foot"]), field.battle.forts[0].ac) == (20 + bonus, 20 + bonus)
    assert (armor_class(field["Foe"]), value_of(field["Foe"], "mired"), field["Foot"].marks) == (16, mired, ())


def test_only_a_metropolis_outer_borders_count():
    field = moated(Grid(water=[NORTH, SOUTH, WEST]), Grid(column=1, water=[NORTH, SOUTH, EAST]))
    assert value_of(field["Foe"], "mired") == 1


def test_the_enemy_defends_a_freehold_unless_the_kingdom_garrisons_it():
    assert moated(Grid(water=[NORTH]), freehold=True, garrison=None)["Foe"].profile.water == 1
    assert moated(Grid(water=[NORTH]), freehold=True)["Foe"].profile.water == 0


def test_a_table_can_change_what_water_is_worth():
    field = moated(Grid(water=list(Side)), rules="[settings]\nwater_defence = 2\nmoat_mired = 0")
    assert (field["Foot"].profile.water, field["Foe"].marks) == (4, ())
