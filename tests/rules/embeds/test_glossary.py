import ast
import re
from pathlib import Path
from typing import get_args

import pytest

from rules.base import terms
from rules.base.name_matching import folded
from rules.base.refusal import Refusal
from rules.book.events import EventTrait
from rules.book.structures import Trait
from rules.book.variants import Variants
from rules.embeds.term_names import TERMS
from rules.embeds.topics import find_topics, topic_pages
from rules.model.hexes import FeatureKind
from rules.model.modifiers import ModifierType
from rules.model.settlements import Condition
from tests.support.kingdoms import a_kingdom
from tests.support.land import page_text

RULES = Path(terms.__file__).parents[1]
REALM = a_kingdom().realm
WITH_VARIANTS = a_kingdom().house_rules("".join(f"variants.{it} = true\n" for it in Variants.__struct_fields__)).realm
# Capitalised in messages, but the names of buttons, programs and formats.
NOT_RULES = {
    "JPEG",
    "Next",
    "PNG",
    "WebP",
    "Apply",
    "Bot",
    "CSV",
    "Discord",
    "False",
    "GM",
    "Manage Server",
    "Start",
    "TOML",
    "True",
    "Vance",
}


def has_entry(word):
    try:
        return bool(find_topics(WITH_VARIANTS, word))
    except Refusal:
        return False


def printed_texts():
    """The sentences in the source of play, without its docstrings. Files and their mistakes have other words."""
    for path in RULES.rglob("*.py"):
        if not {"files", "house", "term_names.py"} & set(path.relative_to(RULES).parts):
            nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
            docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
            constants = (node for node in nodes if isinstance(node, ast.Constant) and node not in docstrings)
            yield from (node.value for node in constants if isinstance(node.value, str))


def test_every_word_that_a_message_capitalises_has_an_entry():
    phrase = re.compile(r"(\b[Pp]ress |[a-z,] )?([A-Z][A-Za-z]+(?: (?:and |of |a )?[A-Z][a-z]+)*)")
    found = (found for text in printed_texts() for found in phrase.findall(text))
    phrases = {words for before, words in found if before and before.lower() != "press "} - NOT_RULES

    def is_explained(words):
        parts = re.split(" and | of | a ", words)
        return any(map(has_entry, (words, re.sub("ies$", "y", words).removesuffix("s")))) or (
            len(parts) > 1 and all(map(has_entry, parts))
        )

    assert len(phrases) > 60
    missing = sorted(words for words in phrases if not is_explained(words))
    assert not missing, f"add {missing} to rules/embeds/term_names.py, or to NOT_RULES"


def test_every_word_of_the_games_fixed_vocabulary_has_an_entry():
    kinds = [terms.Ability, terms.Skill, terms.Rank, terms.Ruin, terms.Role, terms.Commodity, terms.Terrain, terms.Step]
    kinds += [terms.SettlementType, terms.Degree, Trait, Condition, FeatureKind, ModifierType]
    words = [term.label for kind in kinds for term in kind if term is not FeatureKind.UNIQUE]
    words += [*get_args(EventTrait), *(f"{charter.name} charter" for charter in REALM.rules.charters.values())]
    words += [entry.name for entry in (*REALM.rules.heartlands.values(), *REALM.rules.governments.values())]
    assert [word for word in words if not has_entry(word)] == []


def test_no_word_leads_to_two_terms():
    words = [folded(word) for name in TERMS.values() for word in (name, *name.others)]
    assert sorted({word for word in words if words.count(word) > 1}) == []


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("favored land", "Both take −2"),
        ("flat check", "A bare d20"),
        ("circumstance", "Circumstance: from"),
        ("circumstance bonus", "Circumstance: from"),
        ("status", "Status: from"),
        ("status penalty", "Status: from"),
        ("heat", "rises by 2"),
        ("debt", "two degrees worse"),
        ("steward", "plays the rest of your turn"),
        ("feudalism", "The government"),
    ],
)
def test_a_word_that_the_bot_prints_leads_to_what_it_means(typed, said):
    assert said in topic_pages(REALM, typed)[0].description


@pytest.mark.parametrize(("typed", "title"), [("Tavern, Dive", "Dive Tavern"), ("harbor", "Waterfront")])
def test_rules_takes_every_name_that_building_takes(typed, title):
    assert topic_pages(REALM, typed)[0].title == title


@pytest.mark.parametrize(
    ("topic", "words"),
    [
        ("pace", "pace is brisk"),
        ("xp", "first of its kind gives 10"),
        ("xp", "first gives 5"),
        ("debt", "capital or at"),
    ],
)
def test_a_term_is_explained_as_the_community_rules_play_it(topic, words):
    assert words in page_text(topic_pages(a_kingdom().house_rules('preset = "vk"').realm, topic))
    assert words not in page_text(topic_pages(REALM, topic))
