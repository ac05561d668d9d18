import pytest

from rules.armies.figures import figures_of
from rules.house.validation import rule_mistakes
from rules.model.armies import ArmyProfile, Garrison
from rules.model.campaign import HouseRules
from tests.support.armies import an_army, an_enemy, army_of
from tests.support.kingdoms import a_kingdom


def figures(level, kind="infantry", **fields):
    game = a_kingdom(level=level)
    return figures_of(game.realm, army_of(game, an_army(game, kind=kind, **fields)))


def totals(found):
    return {statistic: stack.total for statistic, stack in found.statistics.items()}


@pytest.mark.parametrize(
    ("kind", "level", "statistics", "others"),
    [
        ("infantry", 1, {"scouting": 7, "ac": 16, "maneuver": 4, "morale": 10, "melee": 9}, (15, 1, 4, 2, 0)),
        ("cavalry", 3, {"scouting": 9, "ac": 19, "maneuver": 12, "morale": 6, "melee": 12}, (18, 2, 4, 2, 0)),
        ("skirmishers", 5, {"scouting": 12, "ac": 20, "maneuver": 17, "morale": 11, "melee": 15}, (20, 1, 4, 2, 0)),
        ("siege", 7, {"scouting": 15, "ac": 25, "maneuver": 12, "morale": 18, "ranged": 18}, (23, 1, 6, 3, 5)),
    ],
)
def test_each_basic_army_has_its_published_figures_at_its_lowest_level(kind, level, statistics, others):
    found = figures(level, kind)

    assert totals(found) == statistics
    assert (
        found.recruitment_dc,
        found.consumption.total,
        found.max_hp.total,
        found.rout_threshold,
        found.shots,
    ) == others


def test_skirmishers_keep_their_adjustments_as_the_kingdom_gains_levels():
    found = figures(8, "skirmishers")

    assert totals(found) == {"scouting": 16, "ac": 25, "maneuver": 21, "morale": 15, "melee": 20}
    assert (found.max_hp.total, found.rout_threshold, found.consumption.total, found.slots) == (4, 2, 1, 3)


def test_the_table_of_levels_runs_to_20():
    found = figures(20)

    assert totals(found) == {"scouting": 33, "ac": 45, "maneuver": 30, "morale": 36, "melee": 38}
    assert (found.recruitment_dc, found.slots) == (40, 6)


@pytest.mark.parametrize("level", range(1, 21))
def test_each_level_has_its_dc_slots_ac_and_attack(level):
    found = figures(level)

    assert (found.recruitment_dc, found.slots) == (14 + level + level // 3, 1 + level // 4)
    assert totals(found)["ac"] == 15 + level + level // 2
    assert totals(found)["melee"] == totals(found)["ac"] - 7


def test_each_tactic_has_its_published_level_and_types():
    tactics = a_kingdom().realm.rules.tactics
    initials = {"infantry": "I", "cavalry": "C", "skirmishers": "K", "siege": "G"}
    found = {}
    for it in (it for it in tactics.values() if not it.innate):
        found.setdefault((it.level, "".join(initials[kind] for kind in it.types)), []).append(it.key)

    assert found == {
        (1, "ICKG"): ["darkvision", "hold-the-line", "keen-eyed", "low-light-vision", "toughened-soldiers"],
        (1, "ICK"): ["live-off-the-land"],
        (3, "ICKG"): ["defensive-tactics", "focused-devotion", "keep-up-the-pressure"],
        (5, "ICKG"): ["increased-ammunition"],
        (5, "ICK"): ["bloodied-but-unbroken", "sharpshooter"],
        (5, "IC"): ["merciless"],
        (5, "IK"): ["flexible-tactics"],
        (5, "CK"): ["reckless-flankers"],
        (6, "C"): ["cavalry-experts"],
        (6, "IK"): ["field-triage"],
        (8, "K"): ["ambush"],
        (8, "CKG"): ["opening-salvo"],
        (9, "ICKG"): ["flaming-shot"],
        (11, "G"): ["explosive-shot"],
    }


def test_magic_gear_and_fortifications_have_their_published_figures():
    rules = a_kingdom().realm.rules

    def grades(slot):
        return [(it.bonus, it.level, it.rp) for it in rules.gear.values() if it.slot == slot]

    assert grades("melee") == grades("ranged") == [(1, 2, 20), (2, 10, 40), (3, 16, 60)]
    assert grades("armor") == [(1, 5, 25), (2, 11, 50), (3, 18, 75)]
    assert {key: (it.ac, it.hp, it.armies) for key, it in rules.fortifications.items()} == {
        "castle": (30, 8, 6),
        "keep": (25, 5, 4),
        "tower": (20, 2, 1),
        "stone-wall": (20, 3, 2),
        "wooden-wall": (15, 2, 2),
        "trench": (15, 1, 1),
    }


def test_a_specialized_army_keeps_its_offsets_and_its_set_rout_threshold():
    profile = ArmyProfile(hp=6, rout_threshold=1, consumption=3, offsets={"ac": 1, "attack": -1, "recruitment": 2})

    found = figures(4, profile=profile, tactics=["toughened-soldiers"])

    assert totals(found) == {"scouting": 11, "ac": 22, "maneuver": 8, "morale": 14, "melee": 13}
    assert (found.max_hp.total, found.rout_threshold, found.consumption.total, found.recruitment_dc) == (7, 1, 3, 21)


def test_a_fearless_army_has_no_rout_threshold():
    assert figures(1, profile=ArmyProfile(fearless=True)).rout_threshold is None


def test_an_enemy_has_a_level_of_its_own_and_eats_nothing():
    game = a_kingdom()

    found = figures_of(game.realm, army_of(game, an_enemy(game, level=9)))

    assert (found.level, totals(found)["ac"], found.consumption.total) == (9, 28, 0)


@pytest.mark.parametrize(("copies", "hp", "threshold"), [(1, 5, 2), (2, 6, 3)])
def test_toughened_soldiers_add_hp_and_the_rout_threshold_follows(copies, hp, threshold):
    found = figures(4, tactics=["toughened-soldiers"] * copies)

    assert (found.max_hp.total, found.rout_threshold) == (hp, threshold)


@pytest.mark.parametrize(("kind", "threshold"), [("infantry", 1), ("siege", 2)])
def test_hold_the_line_routs_at_a_quarter_of_its_hp_rounded_up(kind, threshold):
    assert figures(7, kind, tactics=["hold-the-line"]).rout_threshold == threshold


def test_each_copy_of_increased_ammunition_adds_two_shots():
    assert figures(12, "siege", tactics=["increased-ammunition"] * 2).shots == 9


@pytest.mark.parametrize(("level", "hp", "bonus"), [(5, 3, 0), (5, 2, 1), (10, 2, 2)])
def test_bloodied_but_unbroken_helps_at_or_below_the_rout_threshold(level, hp, bonus):
    usual, found = totals(figures(level)), totals(figures(level, hp=hp, tactics=["bloodied-but-unbroken"]))

    assert {name: found[name] - usual[name] for name in usual} == dict.fromkeys(usual, bonus) | {"scouting": 0}


@pytest.mark.parametrize(("level", "melee", "ranged"), [(5, 13, 16), (9, 20, 22), (15, 30, 31)])
def test_a_sharpshooters_melee_penalty_fades_with_its_level(level, melee, ranged):
    found = totals(figures(level, tactics=["sharpshooter"], gear=["additional-weapon"]))

    assert (found["melee"], found["ranged"]) == (melee, ranged)


def test_magic_weapons_help_one_strike_and_armor_adds_to_being_fortified():
    gear = ["additional-weapon", "major-magic-ranged-weapons", "greater-magic-armor"]

    found = figures(16, gear=gear, garrison=Garrison("settlement"))

    assert [totals(found)[name] for name in ("melee", "ranged", "ac")] == [32, 35, 39 + 2 + 4]
    assert [part.source for part in found.statistics["ac"].counted] == ["Level 16", "Greater Magic Armor", "Fortified"]


@pytest.mark.parametrize(
    ("conditions", "changes"),
    [
        ({"weary": 2}, {"ac": -2, "maneuver": -2}),
        ({"shaken": 3}, {"morale": -3}),
        ({"mired": 3, "weary": 1}, {"ac": -1, "maneuver": -3}),
        ({"mired": 4}, {"ac": -2, "maneuver": -4}),
        ({"pinned": 1, "weary": 1}, {"ac": -2, "maneuver": -1}),
    ],
)
def test_of_its_conditions_only_the_worst_on_each_figure_counts(conditions, changes):
    usual, found = totals(figures(1)), totals(figures(1, conditions=conditions))

    assert {name: found[name] - usual[name] for name in usual if found[name] != usual[name]} == changes


@pytest.mark.parametrize(
    ("fields", "eats"), [({"hex": "5.5"}, 0), ({"hex": "4.4"}, 1), ({"hex": "5.5", "garrison": Garrison("refuge")}, 1)]
)
def test_an_army_lives_off_the_land_only_outside_settlements_and_garrisons(fields, eats):
    assert figures(1, tactics=["live-off-the-land"], **fields).consumption.total == eats


def test_house_rules_change_a_basic_army_and_add_a_tactic():
    game = a_kingdom().house_rules(
        'warfare.basic.infantry.hp = 6\n[tactics.shield-wall]\nname = "Shield Wall"\n'
        'bonuses = [{ to = ["ac"], value = { 1 = 2 } }]'
    )

    found = figures_of(game.realm, army_of(game, an_army(game, tactics=["shield-wall"])))

    assert (rule_mistakes(game.campaign.house_rules), found.max_hp.total, totals(found)["ac"]) == ((), 6, 18)


@pytest.mark.parametrize(
    ("toml", "mistake"),
    [
        ('warfare.basic.infantry.innate = ["phalanx"]', "phalanx"),
        ('fortifications.keep.structures = ["donjon"]', "donjon"),
        ('gear.magic-armor.slot = "melee"', "can't take this change"),
        ('activities.parade = { name = "Parade", step = "army" }', "own-army"),
        ('activities.go-fishing.always = [{ do = "extra", step = "army" }]', "belong to each army"),
    ],
)
def test_house_rules_for_armies_must_name_what_exists(toml, mistake):
    assert mistake in " ".join(rule_mistakes(HouseRules(toml)))
