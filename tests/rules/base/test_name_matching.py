import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from rules.base.name_matching import MAX_GUESSED, MAX_LISTED, Name, Names, clean_name, match, match_each, suggests
from rules.base.refusal import Refusal
from rules.base.wording import quoted
from rules.embeds.markdown import plain
from rules.gm.checks import CallForCheck
from rules.gm.hexes import DescribeHexes
from rules.gm.modifiers import ImposeModifier, LiftModifier
from rules.gm.stats import SetStat
from tests.support.kingdoms import a_kingdom

NAMES = {
    "dive": "Dive Tavern",
    "popular": "Popular Tavern",
    "rest": "Rest and Relax",
    "points": "Resource Points (RP)",
    "guild": "Thieves' Guild",
    "docks": Name("Waterfront", "Harbor", "Port"),
    "port": "Port",
    "cafe": "Café, Grand",
    "one": "Camp 1",
    "twelve": "Camp 12",
    "dotted": "Oak · Hold",
    "oak": "Oak",
    "castle": "🏰",
}
MEANT = [
    ("Tavern, Dive", "dive"),
    ("tavern (dive)", "dive"),
    ("DIVETAVERN", "dive"),
    ("tav div", "dive"),
    ("dive tavren", "dive"),
    ("Rest & Relax", "rest"),
    ("relax and rest", "rest"),
    ("resource points", "points"),
    ("guild of thieves", "guild"),
    ("harbor", "docks"),
    ("harbour", "docks"),
    ("port", "port"),
    ("grand cafe", "cafe"),
    ("camp 1", "one"),
    ("Oak · Hold", "dotted"),
    ("🏰", "castle"),
]


@pytest.mark.parametrize(("typed", "key"), MEANT)
def test_word_order_brackets_accents_and_other_names_do_not_matter(typed, key):
    assert match(typed, NAMES, "thing") == key
    assert suggests(typed)(NAMES[key], "")


@pytest.mark.parametrize(
    ("typed", "key"), [("Oak · Hold · 35%", "dotted"), ("Oak · 35%", "oak"), ("Port (Oak)", "oak")]
)
def test_a_name_is_read_as_the_bot_printed_it(typed, key):
    assert match(typed, NAMES, "thing") == key


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("tavern", "could mean Dive Tavern or Popular Tavern"),
        ("camp 2", "no thing called"),
        ("", "Name the thing first"),
    ],
)
def test_an_unclear_name_is_refused_rather_than_guessed(typed, cause):
    with pytest.raises(Refusal, match=cause):
        match(typed, NAMES, "thing")


def test_names_that_differ_only_in_punctuation_are_each_found_as_written():
    assert [match(name, {1: "A+", 2: "A-"}, "grade") for name in ("A+", "A-")] == [1, 2]


@given(st.sampled_from(sorted(NAMES)), st.data())
def test_whatever_part_of_a_name_finds_it_also_suggests_it(key, data):
    words = data.draw(st.permutations(NAMES[key].split()))
    typed = " ".join(word[: data.draw(st.integers(1, 12))] for word in words)
    assert all(suggests(typed)(NAMES[found], "") for found in Names(NAMES.items(), "").meant(typed) if "·" not in typed)


def test_a_list_keeps_a_name_that_holds_a_comma_whole_and_each_thing_once():
    assert match_each("oak, Café, Grand; harbor, Oak,, dive", NAMES, "thing") == ["oak", "cafe", "docks", "dive"]


def test_a_list_has_a_limit_towards_which_repeats_do_not_count():
    names = {number: f"Camp {number} north" for number in range(MAX_LISTED + 1)}
    assert match_each("camp 7 no, " * 500, names, "camp") == [7]
    assert len(match_each(", ".join(list(names.values())[1:]), names, "camp")) == MAX_LISTED
    with pytest.raises(Refusal, match=f"201 names, and one command takes {MAX_LISTED}"):
        match_each(", ".join(names.values()), names, "camp")
    with pytest.raises(Refusal, match=f"{MAX_GUESSED} shortened or misspelt names. Spell out “camp {MAX_GUESSED} no”"):
        match_each(", ".join(f"camp {number} no" for number in names if number < 20), names, "camp")


def test_a_list_of_no_skills_is_refused():
    assert "at least one skill" in a_kingdom().refusal(CallForCheck(" , "))


@pytest.mark.parametrize("typed", ["infamy", "Fame points", "points of fame"])
def test_a_figure_goes_by_its_other_names(typed):
    game = a_kingdom()
    game.play(SetStat(typed, 2))
    assert game.kingdom.fame == 2


def test_a_feature_takes_a_structure_as_the_book_names_it():
    game = a_kingdom()
    game.play(DescribeHexes("4.5", add="road, ruins:Tavern, Dive, road, resource (ore)"))
    assert [(it.kind, it.detail) for it in game.realm.hexes["4.5"].features] == [
        ("road", ""),
        ("ruins", "dive-tavern"),
        ("resource", "ore"),
    ]


def test_a_modifiers_targets_are_read_as_any_list_is():
    game = a_kingdom()
    game.play(ImposeModifier(1, "relax & rest, 4,5, " + "trade, " * 20))
    assert game.kingdom.modifiers[0].to == ("rest-and-relax", "trade", "hex:4.5")


def test_modifiers_with_one_reason_are_told_apart():
    game = a_kingdom()
    game.play(ImposeModifier(1, "trade", why="Fair"))
    game.play(ImposeModifier(2, "arts", why="Fair"))
    asked = game.refusal(LiftModifier("fair"))
    assert "Fair: +2 circumstance on Arts checks until lifted or Fair: +1 circumstance on Trade" in asked
    game.play(LiftModifier("fair arts"))
    assert [held.value for held in game.kingdom.modifiers] == [1]


@pytest.mark.parametrize("typed", ["\u3164", "\u2800 \uffa0", "\u115f\u1160", "\u034f", "\ufe0f\u200d", "\u200b"])
def test_a_name_in_which_nothing_can_be_seen_is_refused(typed):
    with pytest.raises(Refusal, match="can be seen"):
        clean_name(typed)


@pytest.mark.parametrize(
    "typed", ["www.example.com", "discord.gg/abc", "`code`", "`/gm undo`", "a `/map` b", "x@y.org"]
)
@pytest.mark.parametrize("kept", [clean_name, quoted])
def test_a_name_is_shown_as_text_and_never_as_a_link_or_code(typed, kept):
    shown = MarkdownIt("gfm-like").renderInline(plain(f"{kept(typed)} is here"))
    assert "<" not in shown
    assert typed in shown.replace("\u200d", "").replace("\u200b", "")
