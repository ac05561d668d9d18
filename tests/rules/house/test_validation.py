from contextlib import suppress

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.base.refusal import Refusal
from rules.house.validation import rule_mistakes
from tests.support.house_rules import HARBOR, mistakes, uploading
from tests.support.imports import refusal_of
from tests.support.kingdoms import Scenario, a_kingdom


def on_success(effects, activity="harvest-crops"):
    return f"activities.{activity}.outcomes.success = [{effects}]"


def an_event(fields):
    return f'events.x = {{ name = "X", skill = "arts", {fields} }}'


def nested(depth):
    return f'{{ do = "flat", dc = 5, passed = [{nested(depth - 1)}] }}' if depth else ""


CASES = [
    ("anarchy = ", "isn't valid TOML"),
    ("tables.anarchy = 1\ntables.anarchy = 2\n", "line 2"),
    ("charters.x.name = “X”", "straight quotes"),
    ("```toml\ntables.anarchy = 20\n```", "Markdown code fence"),
    ("tables.anarchy =\N{NO-BREAK SPACE}20", "no-break spaces"),
    ('preset = "publised"', "Choose house, published or vk"),
    ("preset = [1]", "not a preset"),
    ('[settings]\npreset = "vk"', "above every heading"),
    ("[settings]\nanarchy = 15", "belongs under [tables]"),
    ("[structure.x]", "Did you mean structures"),
    ("structures = 3", "structures: it must be a table"),
    (
        "structures.harbor = { name = 'Harbor', skils = [] }",
        "structures.harbor.skils: there is no such key. Did you mean skills",
    ),
    ("structures.granery.dc = 3", "structures.granery: a new entry needs its name. Did you mean granary"),
    (
        'structures.mill.skills = ["boting"]',
        "structures.mill.skills[1]: “boting” is not one of its choices. Did you mean boating",
    ),
    ('structures.mill.skills = "boating"', "a list in square brackets"),
    ("structures.mill.lots = 3", "one of 0, 1, 2, 4"),
    ("structures.mill.cost.gold = 3", "“gold”"),
    ("structures.mill.dock = 1", "true or false"),
    ("structures.mill.dc = true", "a whole number"),
    ("structures.mill.dc = 1.5", "a whole number"),
    ("structures.mill.dc = 2027-01-01", "a whole number"),
    ('structures.mill.upgrade_from = ["granery"]', "Did you mean granary"),
    ('structures.mill.bonus_to = ["quel-unrest"]', "Did you mean quell-unrest"),
    ('structures.mill.border = "wall"', "takes lots = 0"),
    ('structures.x.name = "mill"', "mill has that name too"),
    ('structures."Big Mill".name = "Big Mill"', "can't be a key"),
    (r'structures.x.name = "a\u0000"', "no control characters"),
    (r'structures.x.name = "a\nb"', "one line of 1 to 50"),
    ('structures.x.name = " "', "a name is one line"),
    (f'structures.mill.summary = "{"x" * 1001}"', "1,000 characters at most"),
    ("sizes.territory.resource_die = 0", "sizes.territory.resource_die: it must be a whole number from 1 to 100"),
    ("sizes.territory.from_size = 2", "from_size = 0"),
    ("tables.control_dc = []", "takes 20 to 30 entries, and has 0"),
    ("tables.level_dc = [1, 2]", "takes 26 to 50"),
    ("tables.unrest_penalty = {}", "takes 1 to 200"),
    ("tables.unrest_penalty = { high = 2 }", "“high” isn't one"),
    ("tables.base_resource_dice = 999999999999", "from 0 to 100"),
    ("tables.anarchy = " + "9" * 5000, "isn't valid TOML"),
    ("settlement_types.town.blocks = 1", "more blocks than the last"),
    ("settlement_types.hamlet.level = 1", "“hamlet”"),
    ('settlements.absorbed.mine = ["smelter"]', "“smelter” is not a known structure"),
    ('governments.republic.feat = "pull-togther"', "Did you mean pull-together"),
    ('recommended.charter = "piracy"', "not a known charter"),
    ('milestones.x = { name = "X", xp = 1, deed = "raod" }', "Did you mean road"),
    ('feats.civil-service.pick = ""', "can't take this change"),
    ('feats.x = { name = "X", modifiers = [{ type = "dice", value = 99 }] }', "−20 to 20"),
    ('activities.x = { name = "X", step = "region", procedures = ["eval"] }', "“eval” is not a known procedure"),
    ('activities.x = { name = "X", step = "civic" }', "own-settlement"),
    ('activities.x = { name = "X" }', "activities.x: it needs its step"),
    ("activities.claim-hex.procedures = []", "can't take this change"),
    ("activities.new-leadership.skills = []", "can't take this change"),
    ('activities.claim-hex.cost = "99d999"', "the limit here is 10,000"),
    (on_success('"gain"'), "it must be an effect"),
    (on_success('{ do = "gian", track = "food" }'), "Did you mean gain"),
    (
        on_success('{ do = "gain", track = "food", amount = "1d0" }'),
        "success[1].amount: it must be a whole number, or dice",
    ),
    (on_success('{ do = "gain", track = "dice", amount = 5000 }'), "the limit here is 100"),
    (on_success('{ do = "gain", track = "chosen" }'), "“chosen”"),
    (on_success('{ do = "call", name = "claim" }'), "“claim” is not a named effect that can be used here"),
    (on_success('{ do = "call", name = "aid", argument = "lots" }'), "takes a number"),
    (on_success('{ do = "call", name = "wreck-wall" }'), "needs a place"),
    (on_success('{ do = "call", name = "empty-lot" }, ' * 2, "demolish"), "only as often"),
    (on_success('{ do = "if", test = "kingdom-hs:mill" }'), "Did you mean kingdom-has"),
    (on_success('{ do = "if", test = "kingdom-has:tempel" }'), "Did you mean temple"),
    (on_success('{ do = "event", name = "plage" }'), "Did you mean plague"),
    (on_success('{ do = "choose", options = [] }'), "1 to 12 options"),
    (on_success('{ do = "later", when = "turn-end", times = 99, effects = [] }'), "times runs from 1 to 12"),
    (on_success('{ do = "extra", step = "region" }, ' * 41), "more than 40 effects"),
    (on_success(nested(8)), "nested more than 16 deep"),
    (an_event('place = "moon"'), "“moon” is not a known place"),
    (an_event('subject = "home"'), "needs the settlement trait"),
    (an_event('approach = "pledge"'), "needs demand"),
    (an_event('on_arrival = [{ do = "lock" }]'), "a lock belongs to an activity"),
    (
        an_event('place = "largest", secret = "place", on_arrival = [{ do = "call", name = "wreck-wall" }]'),
        "needs a place",
    ),
    (an_event('modifiers = [{ type = "item", value = 1, source = "x", test = "rain" }]'), "not a condition"),
    ("x = " + "[" * 5000, "nested more than"),
    ("a." * 90_000 + "a = 1", "more than 50 full stops"),
    ("#" * 200_001, "200,000"),
    ("".join(f'feats.f{n}.name = "F{n}"\n' for n in range(200)), "takes 0 to 200"),
]


@pytest.mark.parametrize(("file", "cause"), CASES, ids=[cause[:30] for _, cause in CASES])
def test_a_mistake_is_refused_with_its_key_in_a_file_and_in_an_export(file, cause):
    assert cause in mistakes(file)

    campaign = msgspec.to_builtins(a_kingdom().house_rules(file).campaign)
    assert cause in refusal_of(msgspec.json.encode({"format": 1, "kingdom": campaign}))


def test_several_mistakes_are_reported_at_once():
    refusal = mistakes(HARBOR.replace("lots =", "lot =").replace('"yard"', '"yrad"').replace("19", '"19"'))
    assert "3 mistakes" in refusal
    assert all(f"structures.harbor.{key}" in refusal for key in ("lot:", "traits[1]:", "dc:"))


@given(st.binary(max_size=200) | st.text(max_size=200), st.integers(0, len(HARBOR)), st.integers(0, 30))
def test_any_bytes_give_a_rulebook_or_a_refusal(junk, at, cut):
    junk = junk if isinstance(junk, bytes) else junk.encode()
    for file in (junk, HARBOR[:at].encode() + junk[:3] + HARBOR[at + cut :].encode()):
        game = Scenario()
        with suppress(Refusal):
            game.play(uploading(file))
        assert rule_mistakes(game.campaign.house_rules) == ()
