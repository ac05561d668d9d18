"""Everything that `/rules` can look up."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from rules.base.name_matching import Name, Names, folded
from rules.book.entry import Entry
from rules.core.decisions import Option
from rules.core.realm import Realm
from rules.embeds.activity import activity_pages
from rules.embeds.events import event_pages
from rules.embeds.feats import feat_pages, feat_topics
from rules.embeds.glossary import term_pages
from rules.embeds.hex import feature_pages
from rules.embeds.pages import Pages
from rules.embeds.structure import structure_pages
from rules.embeds.term_names import TERMS
from rules.land.feature_descriptions import lore


class Shelf(NamedTuple):
    names: Callable[[Realm], Mapping[str, str]]
    pages: Callable[[Realm, str], Pages]


def _names(entries: Mapping[str, Entry]) -> dict[str, str]:
    return {key: entry.known_as for key, entry in entries.items()}


def _terms(realm: Realm) -> dict[str, str]:
    """A table's own charters, heartlands and governments are found under their term too."""
    rules, term = realm.rules, TERMS["origins"]
    origins = [f"{charter.name} charter" for charter in rules.charters.values()]
    origins += [entry.name for entry in (*rules.heartlands.values(), *rules.governments.values())]
    return {**TERMS, "origins": Name(term, *term.others, *origins)}


SHELVES = {
    "rule": Shelf(_terms, term_pages),
    "activity": Shelf(
        lambda realm: _names(realm.rules.activities),
        lambda realm, key: activity_pages(realm, realm.rules.activities[key]),
    ),
    "structure": Shelf(lambda realm: _names(realm.rules.structures), structure_pages),
    "event": Shelf(lambda realm: _names(realm.rules.events), event_pages),
    "feature": Shelf(lambda realm: {key: entry.name for key, entry in lore(realm).items()}, feature_pages),
    "feat": Shelf(lambda realm: _names(feat_topics(realm)), feat_pages),
}


def topics(realm: Realm) -> Iterator[Option]:
    for kind, shelf in SHELVES.items():
        yield from (Option(f"{kind}:{key}", name, kind) for key, name in shelf.names(realm).items())


def find_topics(realm: Realm, typed: str) -> list[Option]:
    """Several, where things of different kinds share the name, as a terrain feature and a structure may."""
    everything = list(topics(realm))
    if exact := [topic for topic in everything if topic.key == typed]:
        return exact
    meant = Names(((folded(topic.label), topic.label) for topic in everything), "topic").find(typed)
    return [topic for topic in everything if folded(topic.label) == meant]


def topic_pages(realm: Realm, typed: str) -> Pages:
    kind, _, key = find_topics(realm, typed)[0].key.partition(":")
    return SHELVES[kind].pages(realm, key)
