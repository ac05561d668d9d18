import json

import pytest

from rules.files.attachments import text_of
from rules.files.campaign_export import export
from rules.files.house_rules_change import ChangeRules
from tests.support.imports import foundry_sheet, imported, refusal_of
from tests.support.kingdoms import a_kingdom


@pytest.mark.parametrize(
    ("before", "after", "cause"),
    [
        ("```json\n", "\n```\n", "holds JSON, but a Markdown code fence comes before it"),
        ("// Saved on Friday\n", "", "holds JSON, but other text (“// Saved on Friday”) comes before it"),
        ("", "\n// The end", "goes on after its JSON has ended, in line"),
    ],
)
def test_text_around_an_export_is_named_as_the_cause(before, after, cause):
    for file in (export(a_kingdom().realm).decode(), json.dumps(foundry_sheet())):
        assert cause in refusal_of(before + file + after)


def test_damaged_json_is_told_by_its_line():
    assert "damaged in line 3" in refusal_of('{\n"name": "Forêt",\n// level\n"level": 3}')


def test_a_map_may_have_json_in_its_title():
    assert list(imported('It was {"a": 1}\nhex,terrain\n4.4,hills\n').campaign.hexes) == ["4.4"]


def test_an_accent_saved_apart_from_its_letter_is_joined_to_it():
    apart = "Fore\N{COMBINING CIRCUMFLEX ACCENT}t"

    assert imported(f"hex,terrain,name\n4.4,hills,{apart}\n").campaign.hexes["4.4"].name == "Forêt"
    assert imported(json.dumps(foundry_sheet(name=apart))).kingdom.name == "Forêt"


def test_a_misread_hex_or_settlement_in_an_export_is_named():
    file = export(a_kingdom().describe("4.5", terrain="hills").realm).decode()
    assert "kingdom.hexes[4.5].terrains[0]" in refusal_of(file.replace('"hills"', '"lava"'))
    damaged = json.loads(file)
    damaged["kingdom"]["settlements"]["4.4"]["type"] = "hamlet"
    assert "kingdom.settlements[4.4].type" in refusal_of(json.dumps(damaged))


def test_an_empty_file_is_empty_text_with_nothing_logged(caplog):
    assert (text_of(b""), caplog.records) == ("", [])


def test_a_number_of_thousands_of_digits_is_refused_in_the_bots_own_words():
    assert "far too long" in a_kingdom().refusal(ChangeRules(file=f"[settings]\nrp_xp_cap = {'9' * 5000}"))
