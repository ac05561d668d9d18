"""Everything that `/rules` can look up."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from rules.base.name_matching import Name, Names, folded
from rules.book.entry import Entry
from rules.core.decisions import Option
from rules.core.realm import Realm
from rules.embeds.activity import activity_pages
from rules.embeds.army_terms import gear_pages, tactic_pages
from rules.embeds.battle_terms import war_action_pages
from rules.embeds.events import event_pages
from rules.embeds.feats import feat_pages, feat_topics
from rules.embeds.glossary import term_pages
from rules.embeds.hex import feature_pages
from rules.embeds.pages import Pages
from rules.embeds.structure import structure_pages
from rules.embeds.term_names import TERMS
from rules.land.feature_descriptions import lore


class TopicKind(NamedTuple):
    names: Callable[[Realm], Mapping[str, str]]
    pages: Callable[[Realm, str], Pages]


def _names(entries: Mapping[str, Entry]) -> dict[str, str]:
    return {key: entry.known_as for key, entry in entries.items()}


def _terms(realm: Realm) -> dict[str, str]:
    """The glossary's terms. The name of any charter, heartland or government also finds the page on origins."""
    rules, term = realm.rules, TERMS["origins"]
    origins = [f"{charter.name} charter" for charter in rules.charters.values()]
    origins += [entry.name for entry in (*rules.heartlands.values(), *rules.governments.values())]
    return {**TERMS, "origins": Name(term, *term.others, *origins)}


TOPIC_KINDS = {
    "rule": TopicKind(_terms, term_pages),
    "activity": TopicKind(lambda realm: _names(realm.rules.activities), activity_pages),
    "structure": TopicKind(lambda realm: _names(realm.rules.structures), structure_pages),
    "event": TopicKind(lambda realm: _names(realm.rules.events), event_pages),
    "feature": TopicKind(lambda realm: {key: entry.name for key, entry in lore(realm).items()}, feature_pages),
    "feat": TopicKind(lambda realm: _names(feat_topics(realm)), feat_pages),
    "tactic": TopicKind(lambda realm: _names(realm.rules.tactics), tactic_pages),
    "gear": TopicKind(lambda realm: _names(realm.rules.gear), gear_pages),
    "war action": TopicKind(
        lambda realm: {key: it.name for key, it in realm.rules.battles.actions.items()}, war_action_pages
    ),
}


def topics(realm: Realm) -> Iterator[Option]:
    for kind, topic_kind in TOPIC_KINDS.items():
        yield from (Option(f"{kind}:{key}", name, kind) for key, name in topic_kind.names(realm).items())


def find_topics(realm: Realm, typed: str) -> list[Option]:
    """The topics that the text names. There are several if, say, a terrain feature and a structure share a name."""
    everything = list(topics(realm))
    if exact := [topic for topic in everything if topic.key == typed]:
        return exact
    meant = Names(((folded(topic.label), topic.label) for topic in everything), "topic").find(typed)
    return [topic for topic in everything if folded(topic.label) == meant]


def topic_pages(realm: Realm, typed: str) -> Pages:
    kind, _, key = find_topics(realm, typed)[0].key.partition(":")
    return TOPIC_KINDS[kind].pages(realm, key)
