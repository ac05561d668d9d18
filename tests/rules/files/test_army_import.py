import json

import pytest
from msgspec.structs import replace

from rules.armies.figures import figures_of
from rules.base.limits import MAX_OTHER_ARMIES
from rules.base.refusal import Refusal
from rules.core.action import load_action
from rules.core.realm import Realm
from rules.core.secrets import campaign_for_players
from rules.files.campaign_validation import mistakes_in
from rules.files.file_formats import placed_at, read_import
from rules.gm.affairs import EditGroup
from rules.gm.armies import EditArmy, army_named, every_army
from rules.preparation import for_the_log, part_of
from tests.support.armies import a_host
from tests.support.army_files import ARMIES, army_actor, effect, tactic
from tests.support.imports import foundry_sheet, imported, refusal_of, said
from tests.support.kingdoms import Scenario


def a_realm(level=6):
    game = a_host(level)
    game.describe("2.2")
    game.play(EditGroup("Fenfolk"))
    return game


def from_foundry(file=None, side="enemy", game=None):
    game = game or a_realm()
    action = replace(placed_at(read_import(file or army_actor()), "2.2"), answers={"side": side})
    game.result = game.play(load_action(action.dump()))
    assert not mistakes_in(game.campaign)
    return game, every_army(game.realm)[-1]


def totals(game, army):
    return {name: it.total for name, it in figures_of(game.realm, army, conditions=False).statistics.items()}


def unused(game):
    return "\n".join(it.text for it in game.result.report.changes if it.section == "Not used")


def test_a_toml_file_does_what_gm_army_would():
    by_hand, figures = a_realm(), "hp 6, ac +1, unique Night Howl"
    tactics = "Darkvision, Hold the Line"
    by_hand.play(EditArmy("Wolf Riders", "cavalry", 5, "2.2", True, 5, "weary 1", tactics, "Magic Armor", figures))
    by_hand.play(EditArmy("Garde d’Émeraude"))

    game = imported(ARMIES, a_realm())

    assert game.campaign == by_hand.campaign
    assert "1 of the enemy's and 1 of the kingdom's" in said(game)


@pytest.mark.parametrize(
    "file",
    [
        ARMIES.replace("\n", "\r\n").encode("utf-16"),
        ARMIES.encode("windows-1252"),
        ARMIES.replace("É", "E\u0301").encode("utf-8-sig"),
        ARMIES.replace("[[armies]]", "[[ Army ]] # one").replace("level = 5", 'Level = "5"'),
        ARMIES.replace('[[armies]]\nname = "Wolf Riders"', '[armies."Wolf Riders"]').replace(
            "[[armies]]", "[armies.b]"
        ),
    ],
    ids=["Notepad", "Windows-1252", "split accents", "loose spelling", "named tables"],
)
def test_it_reads_the_same_however_it_was_saved(file):
    assert imported(file, a_realm()).campaign == imported(ARMIES, a_realm()).campaign


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"2.2"', "2.20", "Army 1: `hex` must be in quotes"),
        ("enemy =", "enemey =", "Did you mean enemy"),
        ("# The spring campaign", "enemy = true", "outside every"),
        ("level = 5", "level = 21", "from 1 to 20"),
        ("level = 5", 'tactic = "Ambush"', "given twice"),
        ("Garde d’Émeraude", "wolf riders", "Army 2: An earlier army"),
        ('name = "Wolf Riders"', "", "needs a `name`"),
        ("Darkvision", "Juggling", "“Wolf Riders”: There is no tactic"),
        ('"cavalry"', "“cavalry”", "straight quotes"),
        ("hp = 5", "hp = 7", "6 HP at most"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_imported(old, new, words):
    assert words in refusal_of(ARMIES.replace(old, new), a_realm())


def test_the_limit_on_armies_holds_and_is_said_once():
    many = (f'[armies."Band {n}"]\nenemy = true\nhex = "2.2"\n' for n in range(MAX_OTHER_ARMIES + 5))

    assert refusal_of("".join(many), a_realm()).count("There is room for") == 1


def test_a_file_given_again_takes_back_no_play_and_a_rewind_redoes_only_what_it_added():
    game = imported(ARMIES, a_realm())
    game.play(EditArmy("Wolf Riders", hp=1))
    assert "already has each army" in refusal_of(ARMIES, game)
    before, longer = game.campaign, ARMIES + '[[armies]]\nname = "Reserve"'

    imported(longer, game)

    assert army_named(game.realm, "Wolf Riders").hp == 1
    assert "already here" in unused(game)
    action = read_import(longer.encode())
    assert part_of(action, before, game.campaign) == "preparation"
    assert for_the_log(action, before, game.campaign).armies == (EditArmy("Reserve"),)


def test_the_hex_option_places_those_that_give_none_and_no_other_kind_of_file():
    game = a_realm()
    game.play(placed_at(read_import(b'[army]\nname = "Raiders"\nenemy = true'), "2.2"))

    assert army_named(game.realm, "Raiders").hex == "2.2"
    with pytest.raises(Refusal, match="holds none"):
        placed_at(read_import(b"hex,terrain\n1.1,plains"), "2.2")


def test_a_foundry_army_has_the_figures_of_its_sheet():
    game, army = from_foundry()

    assert totals(game, army) == {"scouting": 16, "ac": 24, "maneuver": 18, "morale": 11, "melee": 17, "ranged": 18}
    figures = figures_of(game.realm, army)
    assert (army.type, army.level, army.hp, figures.max_hp.total, figures.rout_threshold) == ("skirmishers", 6, 5, 6, 1)
    assert (army.tactics, army.potions, army.conditions) == (["toughened-soldiers"], 2, {"weary": 2})
    assert (army.profile.senses, army.profile.unique_tactics) == (("darkvision",), ("Mist Walk",))
    assert all(what in unused(game) for what in ("description", "Mist Walk", "Guarding"))
    assert "Advance" not in said(game)


@pytest.mark.parametrize("side", ["enemy", "hire:fenfolk"])
def test_the_players_learn_nothing_of_an_army_that_is_not_theirs(side):
    game, _ = from_foundry(side=side)

    assert all(change.secret for change in game.result.report.changes)
    assert not every_army(Realm(campaign_for_players(game.campaign)))


def test_the_kingdoms_army_takes_its_level_and_lists_what_it_is_too_low_for():
    game, army = from_foundry(side="ours", game=a_realm(2))

    assert (army.enemy, totals(game, army)["scouting"]) == (False, 8 + 2)
    assert "Level 6: it has the kingdom's level, 2" in unused(game)
    assert "armor potency of +1: Magic Armor needs an army of level 5" in unused(game)


def test_an_army_for_hire_keeps_its_level_and_dc_as_terms_and_a_tactic_ahead_of_the_kingdom():
    game, army = from_foundry(army_actor(items=[tactic("Ambush")]), "hire:fenfolk", a_realm(2))

    assert army.key in game.campaign.forces.for_hire
    assert (army.profile.lowest_level, army.profile.offsets["recruitment"], army.profile.innate) == (6, 2, ("ambush",))


def test_a_stock_army_stays_basic_and_is_not_given_its_own_tactic_twice():
    cavalry = army_actor(
        items=[tactic("Overrun")],
        traits={"type": "cavalry"},
        scouting=14,
        ac={"value": 24},
        saves={"maneuver": 17, "morale": 11},
        attributes={"hp": {"value": 9, "max": 4, "routThreshold": 2}},
        weapons={"melee": {"name": "Lances"}, "ranged": None},
    )

    _, army = from_foundry(cavalry)

    assert (army.profile, army.tactics, army.hp) == (None, [], 4)


def test_an_actor_with_only_a_name_is_a_basic_army_even_before_the_founding():
    game = Scenario()
    game.describe("2.2")

    game, army = from_foundry(b'{"type": "army", "name": "Rabble", "system": null}', game=game)

    assert (army.profile, army.level, army.enemy) == (None, 1, True)
    assert "Not in the file: level (1), type (infantry), Scouting" in unused(game)


def test_what_is_past_a_limit_is_listed_and_the_rest_comes():
    items = [*(tactic(f"Trick {n}") for n in range(9)), *[tactic("Toughened Soldiers", None)] * 20, effect("Defeated")]

    game, army = from_foundry(army_actor(items=items, scouting=90, resources={"potions": {"value": 9}}))

    assert (len(army.profile.unique_tactics), len(army.profile.senses), army.potions, army.hp) == (6, 6, 3, 0)
    assert "“scouting +76” is out of range" in unused(game)


def test_a_foundry_army_needs_a_hex_and_a_new_name():
    assert "its `hex` too" in refusal_of(army_actor(), a_realm())
    game, _ = from_foundry()
    with pytest.raises(Refusal, match="already an army called"):
        from_foundry(game=game)


def test_the_gm_is_told_when_a_foundry_kingdom_already_pays_for_its_armies():
    game = imported(json.dumps(foundry_sheet()), a_realm())

    assert "fed twice" in unused(from_foundry(side="ours", game=game)[0])


def test_a_toml_file_with_an_old_macs_line_ends_reads_the_same():
    assert read_import(ARMIES.replace("\n", "\r").encode()) == read_import(ARMIES.encode())


def test_a_files_armies_may_have_names_that_are_alike():
    game = a_realm()
    game.play(read_import(b'[[armies]]\nname = "Guards"\n[[armies]]\nname = "Guard"'), confirm=False)
    assert [army.name for army in every_army(game.realm)] == ["Guards", "Guard"]


def test_an_item_that_is_no_tactic_effect_or_war_action_is_listed():
    stray = tactic("Keen Eyed") | {"type": "feat"}
    action = {"name": "Advance", "type": "campaignFeature", "system": {"category": "army-war-action"}}
    game, army = from_foundry(army_actor(items=[stray, action]))
    assert (army.tactics, "Keen Eyed" in unused(game), "Advance" in unused(game)) == ([], True, False)


def test_a_foundry_army_with_no_name_says_where_to_give_it_one():
    with pytest.raises(Refusal, match="has no name"):
        from_foundry(army_actor(name=None))
