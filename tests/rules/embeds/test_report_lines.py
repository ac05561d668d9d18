import pytest

from rules.base.terms import Degree, Skill
from rules.embeds.report_lines import modifiers_in_brief
from rules.model.modifiers import Modifier, ModifierType
from rules.model.report import CheckResult
from tests.support.kingdoms import RULER, a_kingdom, pages_of


def lines_of(result, **options):
    (page,) = pages_of(result, **options)
    parts = [page.title, page.description, *(f"{field.name}\n{field.value}" for field in page.fields)]
    return "\n".join(filter(None, parts)).replace("**", "").splitlines()


def test_a_card_starts_with_what_was_tried_and_what_came_of_it():
    result = a_kingdom(players=True).do("claim-hex", RULER, hex="4.5", dice={"d20": 15})

    assert lines_of(result) == [
        "Claim Hex: 4.5 · Success",
        "Size 1 → 2: 4.5 claimed",
        "XP 0 → 10: 1 new hex",
        "RP 20 → 19: cost",
        "🎲 `d20 (15) + 0 = 15 vs DC 14`",
        "> +0 Exploration",
    ]


def test_a_cause_that_only_repeats_the_title_is_left_to_the_working():
    result = a_kingdom(players=True, unrest=3).do_at(Degree.SUCCESS, "provide-care", RULER)

    assert lines_of(result)[1] == "Unrest 3 → 2"
    assert lines_of(result, in_full=True)[-1] == "Unrest 3 → 2: Provide Care (success)"


def test_upkeeps_card_has_each_change_and_leaves_its_sums_to_the_working():
    game = a_kingdom()
    game.kingdom.commodities["food"] = 3
    result = game.next_turn(d4=2)
    card, working = lines_of(result), lines_of(result, in_full=True)

    assert [line.split()[0] for line in card] == ["Turn", "Fame", "RP", "Food"]
    assert {line.split()[0] for line in working if line not in card} == {"Resources", "Consumption"}


@pytest.mark.parametrize(
    ("others", "line"),
    [
        ({}, "+3 Trade"),
        ({"Inn": 1, "a siege": -4}, "+3 Trade, −4 a siege, +1 Inn"),
        (
            {"secondary territory": -4, "a very good year indeed": 2, "Inn": 1},
            "+3 Trade, −4 secondary territory, +3 other",
        ),
    ],
)
def test_the_modifiers_take_one_line_with_the_largest_named_and_add_up(others, line):
    modifiers = [Modifier(ModifierType.ABILITY, 1), Modifier(ModifierType.PROFICIENCY, 2)]
    modifiers += [Modifier(ModifierType.UNTYPED, value, source) for source, value in others.items()]
    check = CheckResult(Skill.TRADE, 10, 3 + sum(others.values()), 14, Degree.FAILURE, tuple(modifiers))

    assert modifiers_in_brief(check) == line
