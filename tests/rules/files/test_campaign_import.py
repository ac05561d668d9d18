import json
import random
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cached_realms import Views
from rules.base.refusal import Refusal
from rules.base.terms import Role
from rules.core.realm import Realm
from rules.core.secrets import campaign_for_players
from rules.embeds.result import result_pages
from rules.embeds.sheet import sheet_pages
from rules.files.campaign_export import export
from rules.gm.affairs import EditGroup
from rules.gm.stats import SetStat
from rules.gm.unique_features import InventFeature
from rules.model.settlements import Building, Condition
from rules.turn.end_turn import EndTurn
from rules.turn.start_turn import StartTurn
from tests.support.imports import MAP, foundry_sheet, imported, refusal_of, said, workbook
from tests.support.kingdoms import Scenario, a_kingdom, seeded_dice
from tests.support.settlements import stand


def a_campaign(seed, steps=25):
    """A kingdom with something of everything, after some play at random."""
    scenario = imported(MAP, a_kingdom("4.4..5.5", players=True, rp=60)).house_rules("settings.region_activities = 9")
    scenario.settle("7.7", "Freetown", freehold=True).describe("3.4", "refuge").describe("3.5", "ruins:temple")
    scenario.campaign.settlements["4.4"].buildings += [Building("houses", ("E1",)), Building("town-hall", ("E3", "E4"))]
    scenario.play(EditGroup("River Folk", relations=True))
    scenario.play(InventFeature("5.5", "Hot spring", upkeep="+1 food", bonus="+1 trade"))
    scenario.play(SetStat("level", 4))
    picker, roll = random.Random(seed), seeded_dice(seed)
    for _ in range(steps):
        activity, where = picker.choice(sorted(scenario.realm.rules.activities)), picker.choice(["", "", "3.4", "4.5"])
        with suppress(Refusal):
            if picker.random() < 0.3:
                scenario.play(StartTurn() if scenario.kingdom.turn.phase == "over" else EndTurn(), roll=roll)
            else:
                scenario.do(activity, dice={"roll": roll}, hex=where)
    return scenario


@cache
def an_export():
    return export(a_campaign(1).realm)


def edited(path, value):
    document = json.loads(an_export())
    *way, last = path
    place = document["kingdom"]
    for key in way:
        place = place[key]
    place[last] = value
    return json.dumps(document)


@settings(max_examples=15)
@given(st.integers(0, 10_000), st.integers(0, 60))
def test_export_then_import_is_the_identity(seed, steps):
    original = a_campaign(seed, steps)
    copy = imported(export(original.realm))

    assert copy.campaign == original.campaign
    assert export(copy.realm) == export(original.realm)
    assert copy.realm.rules.settings.region_activities == 9


def test_a_campaign_travels_before_its_founding():
    original = imported(MAP).house_rules("tables.anarchy = 15")

    assert imported(export(original.realm)).campaign == original.campaign


def test_a_players_copy_imports_with_a_warning():
    file = export(Realm(campaign_for_players(a_campaign(1).campaign)), secrets=False)

    assert "a player's copy" in said(imported(file))


def test_it_says_what_it_replaces():
    assert "Replaced: Greenmarch (level 1, Size 1, turn 1)" in said(imported(an_export(), a_kingdom()))


def test_an_old_button_never_answers_an_imported_decision():
    here = Scenario()
    here.next_decision = 500
    numbers = [decision.number for decision in imported(an_export(), here).campaign.decisions]

    assert min(numbers) == 500
    assert here.next_decision > max(numbers)


def test_a_field_that_is_not_known_is_reported():
    assert "“unrset”: this release has no such field" in said(imported(edited(["kingdom", "unrset"], 3)))


def a_decision(**fields):
    return [{"kind": "choose", "prompt": "?", "scene": {"source": "x"}, "number": 1} | fields]


def nested(depth):
    return [{"do": "flat", "dc": 5, "passed": nested(depth - 1)}] if depth else []


def delayed(effects):
    return [{"moment": "turn-end", "turn": 99, "effects": effects, "scene": {"source": "x"}}]


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["format"], 99, "newer release"),
        (["house_rules"], {"overrides": "not toml"}, "house rules"),
        (["house_rules"], {"overrides": "structures = 3"}, "house rules"),
        (["house_rules"], {"overrides": "settings.nonsense = 1"}, "nonsense"),
        (["hexes", "04.4"], {"terrains": ["hills"]}, "“04.4” is not a hex's number"),
        (["hexes", "1.1"], {"terrains": []}, "hexes[1.1]: it has no terrain"),
        (["hexes", "1.1"], {"terrains": ["lava"]}, "lava"),
        (["hexes", "1.1", "features"], [{"kind": "resource", "detail": "gold"}], "“gold”"),
        (["hexes", "1.1", "notes"], "x" * 5000, "limit is 4,000"),
        (["hexes", "4.4", "explored"], False, "can't be claimed"),
        (["settlements", "4.4", "grids"], [], "1 to 9 grids"),
        (["settlements", "4.4", "hex"], "4.5", "says that its hex"),
        (["settlements", "4.4", "buildings"], [{"structure": "inn", "lots": ["Z9"]}], "“Z9”"),
        (["settlements", "4.4", "buildings"], [{"structure": "inn", "lots": []}], "its lots must be"),
        (["kingdom", "name"], "a\nb", "can't be a name"),
        (["kingdom", "level"], 21, "level is 21"),
        (["kingdom", "rp"], 10**30, "can't pass"),
        (["kingdom", "capital"], "7.7", "a settlement it holds"),
        (["kingdom", "charter"], "piracy", "not a charter"),
        (["kingdom", "scores"], {}, "lack culture"),
        (["kingdom", "ruins", "crime"], {"threshold": 0}, "threshold is 0"),
        (["kingdom", "claimed", "99.99"], 1, "“99.99”"),
        (["kingdom", "modifiers"], [{"type": "dice", "value": 900_000}], "value is 900000"),
        (["kingdom", "events"], {"plans": ["meteor"]}, "“meteor”"),
        (["kingdom", "delayed"], delayed([{"do": "call", "name": "eval"}]), "“eval”"),
        (["kingdom", "delayed"], delayed([{"do": "lock"}]), "delayed effect can't happen"),
        (["kingdom", "delayed"], delayed(nested(20)), "nested more than"),
        (["decisions"], a_decision(kind="riddle"), "“riddle”"),
        (["decisions"], a_decision(), "decision 1 can't be answered"),
    ],
    ids=lambda value: "-".join(value) if isinstance(value, list) and value and isinstance(value[0], str) else "",
)
def test_an_export_that_play_could_not_have_made_is_refused(path, value, cause):
    assert cause in refusal_of(edited(path, value))


def imports_or_refuses(file):
    """Whatever is accepted can be shown, played on and exported again."""
    try:
        scenario = imported(file)
    except Refusal as refusal:
        message = str(refusal)
    else:
        assert result_pages(scenario.result.report, scenario.result.asked, Views(scenario.campaign), for_gm=True)
        assert imported(export(scenario.realm)).campaign.hexes == scenario.campaign.hexes
        assert not scenario.realm.founded or sheet_pages(scenario.realm, "")
        return
    assert 20 < len(message) < 2000


def places_in(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        if key not in ("summary", "terrains") and value[key] != {"terrains": ["plains"]}:
            yield value, key
            yield from places_in(value[key])


ODD_VALUES = st.sampled_from(
    [None, True, -1, 0, 10**5, 10**20, 1.5, "", "x", "9.9", "99.99", "\x00", "é" * 300, [], {}]
)


@settings(max_examples=80)
@given(st.booleans(), st.integers(0, 10**6), ODD_VALUES)
def test_any_edit_of_an_export_gives_a_kingdom_or_a_refusal(ours, place, value):
    document = json.loads(an_export()) if ours else foundry_sheet()
    parent, key = random.Random(place).choice(list(places_in(document)))
    parent[key] = value

    imports_or_refuses(json.dumps(document))


@settings(max_examples=150)
@given(
    st.sampled_from([b"", MAP.encode(), workbook(Map=[["hex", "terrain"], ["1.1", "hills"]]), b'{"xp":1}']), st.data()
)
def test_any_bytes_give_a_campaign_or_a_refusal(base, data):
    at = data.draw(st.integers(0, len(base)))
    noise = data.draw(st.binary(max_size=40) | st.text(max_size=10).map(str.encode))

    imports_or_refuses(base[:at] + noise + base[at + data.draw(st.integers(0, 5)) :])


def test_a_kingdom_in_which_the_gm_has_invested_a_fifth_role_comes_back_from_its_export():
    game = a_kingdom(invested=list(Role)[:5])

    assert imported(export(game.realm)).kingdom.invested == list(Role)[:5]


def test_a_half_demolished_structure_comes_back_from_its_export():
    game = stand(a_kingdom(), "castle", "E1+E2+E4", condition=Condition.HALF_DEMOLISHED)

    assert imported(export(game.realm)).campaign.settlements == game.campaign.settlements


def test_a_name_keeps_its_joined_emoji_through_a_map_and_an_export():
    name = "Mage 🧙\u200d♀️"
    mapped = imported(f"hex,terrain,name\n1.1,hills,\u200d{name}")
    assert imported(export(mapped.realm)).campaign.hexes["1.1"].name == name
