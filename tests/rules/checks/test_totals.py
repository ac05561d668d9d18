import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.base.terms import Ability, Degree, Role, Ruin, Skill
from rules.checks.bare_check import RollCheck
from rules.checks.check import Check
from rules.checks.totals import reckon
from rules.derived.control_dc import control_dc
from rules.model.modifiers import Modifier, ModifierType
from tests.support.checks import bonus, check_of, claim, ranks, reckoning
from tests.support.kingdoms import a_kingdom

SIZE_10 = "4.0..4.9"


def holding(*modifiers, **fields):
    held = [Modifier(ModifierType(kind), value, f"{kind} {value}") for kind, value in modifiers]
    return a_kingdom(modifiers=held, **fields)


@pytest.mark.parametrize(("score", "modifier"), [(8, -1), (9, -1), (10, 0), (11, 0), (14, 2), (19, 4)])
def test_an_ability_modifier_rounds_down(score, modifier):
    game = a_kingdom()
    game.kingdom.scores[Ability.ECONOMY] = score

    assert (bonus(game, "trade"), bonus(game, "arts")) == (modifier, 0)


@pytest.mark.parametrize(
    ("rank", "expected"), [("untrained", 0), ("trained", 4), ("expert", 6), ("master", 8), ("legendary", 10)]
)
def test_proficiency_adds_the_kingdoms_level_and_never_the_partys(rank, expected):
    game = a_kingdom(level=2, ranks=ranks(trade=rank))
    game.kingdom.progress.party_level = 4

    assert bonus(game, "trade") == expected


@pytest.mark.parametrize("kind", ["status", "circumstance", "item"])
def test_within_a_type_only_the_best_bonus_and_the_worst_penalty_count(kind):
    result = reckoning(holding((kind, 1), (kind, 4), (kind, -1), (kind, -3)), "trade")

    assert result.bonus == 1
    assert sorted(modifier.value for modifier in result.stacked.outdone) == [-1, 1]


def test_different_types_add_and_so_does_everything_untyped():
    game = holding(("status", 1), ("circumstance", 2), ("item", 4), ("untyped", -1), ("untyped", -2))

    assert bonus(game, "trade") == 4


@given(st.lists(st.tuples(st.sampled_from(["status", "circumstance", "item", "untyped"]), st.integers(-5, 5))))
def test_any_modifiers_in_any_order_stack_by_the_formula(modifiers):
    expected = sum(value for kind, value in modifiers if kind == "untyped")
    for typed in ("status", "circumstance", "item"):
        values = [0, *(value for kind, value in modifiers if kind == typed)]
        expected += max(values) + min(values)

    assert bonus(holding(*modifiers), "trade") == expected


@pytest.mark.parametrize(("setting", "modifier", "dc"), [("dc", 5, 19), ("penalty", 4, 18), ("both", 4, 19)])
def test_a_check_with_every_kind_of_modifier_under_each_reading_of_size(setting, modifier, dc):
    game = holding(("item", 1), level=3, unrest=5, ranks=ranks(trade="trained"), invested=[Role.TREASURER])
    game.hold(SIZE_10).house_rules(f'[settings]\nsize_modifier = "{setting}"')
    game.kingdom.scores[Ability.ECONOMY] = 14
    game.kingdom.ruins[Ruin.CRIME].penalty = 1
    del game.kingdom.leaders[Role.RULER]

    assert (bonus(game, "trade"), control_dc(game.realm)) == (modifier, dc)


@pytest.mark.parametrize(("size", "penalty"), [(9, 0), (10, 1), (24, 1), (25, 2), (49, 2), (50, 3), (99, 3), (100, 4)])
def test_the_control_penalty_follows_size_whatever_the_dc(size, penalty):
    game = a_kingdom()
    game.kingdom.claimed = dict.fromkeys(list(game.campaign.hexes)[:size], 0)

    assert check_of(game.play(RollCheck("trade", dc=5))).bonus == -penalty
    assert control_dc(game.realm) == 14


def test_the_control_dc_follows_the_level():
    assert [control_dc(a_kingdom(level=level).realm) for level in range(1, 21)] == [
        *(14, 15, 16, 18, 20, 22, 23, 24, 26, 27),
        *(28, 30, 31, 32, 34, 35, 36, 38, 39, 40),
    ]


@pytest.mark.parametrize(
    ("unrest", "penalty"), [(0, 0), (1, 1), (4, 1), (5, 2), (9, 2), (10, 3), (14, 3), (15, 4), (40, 4)]
)
def test_unrest_is_a_status_penalty(unrest, penalty):
    assert bonus(a_kingdom(unrest=unrest), "arts") == -penalty
    assert bonus(holding(("status", -2), unrest=unrest), "arts") == -max(2, penalty)


@pytest.mark.parametrize(
    ("ruin", "skills"),
    [
        ("corruption", "arts folklore magic scholarship"),
        ("crime", "boating exploration industry trade"),
        ("decay", "agriculture defense engineering wilderness"),
        ("strife", "intrigue politics statecraft warfare"),
    ],
)
def test_a_ruin_is_an_item_penalty_on_its_own_ability_only(ruin, skills):
    game = a_kingdom()
    game.kingdom.ruins[Ruin(ruin)].penalty = 1

    assert [skill for skill in Skill if bonus(game, skill)] == skills.split()
    assert reckoning(game, skills.split()[0]).modifiers[-1].type is ModifierType.ITEM


@pytest.mark.parametrize(
    ("die", "dc", "degree"),
    [
        (15, 5, Degree.CRITICAL_SUCCESS),
        (14, 5, Degree.SUCCESS),
        (5, 5, Degree.SUCCESS),
        (14, 15, Degree.FAILURE),
        (6, 15, Degree.FAILURE),
        (5, 15, Degree.CRITICAL_FAILURE),
        (20, 23, Degree.SUCCESS),
        (20, 30, Degree.FAILURE),
        (20, 5, Degree.CRITICAL_SUCCESS),
        (1, 1, Degree.FAILURE),
        (1, 5, Degree.CRITICAL_FAILURE),
        (1, 15, Degree.CRITICAL_FAILURE),
    ],
)
def test_the_margin_gives_the_degree_and_a_natural_20_or_1_moves_it(die, dc, degree):
    assert a_kingdom().play(RollCheck("trade", dc=dc), d20=die).report.degree is degree


def test_anarchy_worsens_a_check_after_a_natural_20_has_reached_the_top():
    assert a_kingdom(unrest=20).play(RollCheck("trade", dc=1), d20=20).report.degree is Degree.SUCCESS
    assert a_kingdom(unrest=19).play(RollCheck("trade", dc=1), d20=20).report.degree is Degree.CRITICAL_SUCCESS


def test_a_check_aimed_at_secondary_territory_takes_a_circumstance_penalty():
    game = holding(("circumstance", -1)).hold("0.0")

    assert (bonus(game, "defense", hexes=("0.0",)), bonus(game, "defense", hexes=("4.4",))) == (-4, -1)


def test_the_best_skill_is_used():
    game = a_kingdom(ranks=ranks(magic="trained"))

    assert reckon(game.realm, Check((Skill.ARTS, Skill.MAGIC, Skill.TRADE), 14)).skill is Skill.MAGIC


@given(st.integers(-15, 25), st.booleans())
def test_the_chances_are_those_of_rolling_every_face(value, anarchy):
    game = holding(("untyped", value), unrest=20 * anarchy)
    rolled = [game.play(RollCheck("trade"), d20=face).report.degree for face in range(1, 21)]

    assert reckoning(game, "trade").chances == tuple(rolled.count(degree) / 20 for degree in Degree)


def test_a_timed_bonus_counts_only_in_its_turns():
    game = a_kingdom(modifiers=[Modifier(ModifierType.STATUS, 2, "a fair", ("economy",), 2, 3)])
    seen = []
    for _ in range(4):
        seen.append(bonus(game, "trade"))
        game.kingdom.commodities["food"] = 4
        game.next_turn()

    assert (seen, game.kingdom.modifiers) == ([0, 2, 2, 0], [])


def test_a_single_use_bonus_is_spent_only_by_a_check_that_it_counts_in():
    once = Modifier(ModifierType.CIRCUMSTANCE, 2, "a map", ("exploration",), once=True)
    spent, saved = a_kingdom(modifiers=[once]), holding(("circumstance", 2))
    saved.kingdom.modifiers.insert(0, once)

    assert check_of(claim(spent, 12)).bonus == check_of(claim(saved, 12)).bonus == 2
    assert (once in spent.kingdom.modifiers, once in saved.kingdom.modifiers) == (False, True)


def test_a_bare_check_changes_nothing_and_cannot_be_rerolled():
    game = a_kingdom(fame=1, modifiers=[Modifier(ModifierType.CIRCUMSTANCE, 2, "a map", once=True)])
    before = game.campaign

    assert game.play(RollCheck("trade"), d20=20).campaign == before
    assert game.play(RollCheck("trade"), d20=2).report.offers == []
