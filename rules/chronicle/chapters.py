"""The annals in words."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.base.wording import listed
from rules.chronicle.annals import annals_to_date, holdings_by_turn
from rules.core.realm import Realm
from rules.derived.dates import dated
from rules.model.annals import Annal, Town


class Chapter(NamedTuple):
    annal: Annal
    highlights: list[str]  # settlements, levels and milestones
    deeds: list[str]  # land, building and other activities
    title: str

    @property
    def news(self) -> list[str]:
        return [*self.highlights, *self.deeds, *self.annal.events]


def chapters(realm: Realm) -> list[Chapter]:
    annals, told = annals_to_date(realm), []
    milestones: dict[int, list[str]] = {}
    for key, turn in realm.kingdom.progress.milestones.items():
        if key in realm.rules.milestones:
            milestones.setdefault(turn, []).append(realm.rules.milestones[key].name)
    towns: dict[str, Town] = {}
    for last, annal, held in zip((annals[0], *annals), annals, holdings_by_turn(annals), strict=False):
        highlights = list(_town_news(annal, towns))
        if annal.level != last.level:
            highlights.append(f"Level {annal.level}")
        highlights += [f"🏆 {name}" for name in milestones.get(annal.turn, ())]
        lists = {"Gained": map(realm.place, annal.joined), "Lost": map(realm.place, annal.left), "Built": annal.built}
        deeds = [f"{verb} {text}" for verb, items in lists.items() if (text := listed(items, most=30))]
        if annal.works:
            deeds.append(listed(annal.works, most=30))
        if annal.activities:
            deeds.append(f"Activities: {annal.successes} of {annal.activities} succeeded")
        title = dated(realm, f"Turn {annal.turn}", annal.turn) if annal.turn else "The founding"
        told.append(Chapter(annal, highlights, deeds, title))
        towns = dict(held.towns)
    return told


def _town_news(annal: Annal, before: dict[str, Town]) -> Iterator[str]:
    for hex_id, town in annal.towns.items():
        old = before.get(hex_id)
        if town and old:
            yield f"{old.name} becomes {town.name if old.type is town.type else f'a {town.type}'}"
        elif town:
            yield f"The {town.type} of {town.name} joins the kingdom"
        elif old:
            yield f"{old.name} is lost"
