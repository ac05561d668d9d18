"""Checks a rulebook that has the right types: whatever its entries name must exist, and its tables must be usable."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import get_args

from rules.base.name_matching import MAX_NAME, folded
from rules.base.terms import Role, SettlementType, Step
from rules.base.wording import listed, quoted
from rules.book import CATALOGUES, Rulebook, rulebook
from rules.book.activities import Activity
from rules.book.advancement import Feat, Milestone, Perk
from rules.book.armies import Fortification, Gear
from rules.book.check_tags import general_words
from rules.book.entry import Entry
from rules.book.events import Circumstance, DegreeName, Event
from rules.book.founding import Government, RoleEntry
from rules.book.structures import Structure
from rules.checks.item_bonuses import IN_SETTLEMENT
from rules.engine.milestones import DEEDS
from rules.events.approaches import APPROACHES
from rules.events.places import PLACES
from rules.events.subjects import SUBJECTS
from rules.house.check_bounds import amount_mistakes
from rules.house.check_effects import effect_mistakes
from rules.house.effect_vocabulary import MAX_SUM
from rules.house.key_paths import Mistakes, below, structs_in, unknown
from rules.model.campaign import HouseRules
from rules.model.effects import AddModifier
from rules.model.hex_grid import HexGrid
from rules.model.hex_numbering import NOTATIONS
from rules.model.hexes import PRODUCERS
from rules.model.modifiers import Modifier
from rules.orders.order import PROCEDURES
from rules.settlements.grid_changes import RUBBLE

POTIONS = "healing-potions"  # the one piece of gear that fills no slot
MAX_KEY = 30  # a key has to fit in a button's id
MAX_CHOICES = 25  # of charters, heartlands and governments, which each fill one menu
MAX_MODIFIER = 20
_KEY = re.compile(rf"[a-z][a-z0-9-]{{0,{MAX_KEY - 1}}}")
_ANY_HEX = "|".join(notation.written for notation in NOTATIONS.values())
_AIMED_TAG = re.compile(rf"choice:[a-z0-9-]+|hex:({_ANY_HEX})|\{{(leader|skill|group|event|choice|hex)\}}")
_CIVIC = ("own-settlement", "building", "demolition", "budget")
_SETTLEMENT_SUBJECTS = ("rival", "home", "empty-lot", "demand")
_APPROACH_SUBJECTS = {"envoy": ("group", "host"), "pledge": ("demand",)}
# Code refers to built-in entries by key and relies on these fields, so house rules can't change them.
_FIXED = {"activities": ("procedures",), "events": ("subject", "approach"), "feats": ("pick",), "gear": ("slot",)}


def reference_mistakes(rules: Rulebook) -> Mistakes:
    yield from _tables(rules)
    yield from _basic_armies(rules)
    yield from _battles(rules)
    for catalogue in CATALOGUES:
        yield from _catalogue(getattr(rules, catalogue), catalogue)
    tags = _known_tags(rules)
    for path, part in structs_in(rules):
        if isinstance(part, Entry):
            yield from _entry(rules, part, path)
            yield from effect_mistakes(rules, part, path)
        if isinstance(part, Modifier | AddModifier | Circumstance) and abs(part.value) > MAX_MODIFIER:
            yield f"{path}: a modifier runs from −{MAX_MODIFIER} to {MAX_MODIFIER}."
        words = (word for word in _tags_used(part) if not _AIMED_TAG.fullmatch(word))
        yield from unknown(path, words, tags, "a skill, ability, activity or other mark of a check")


def _battles(rules: Rulebook) -> Mistakes:
    """The engine relies on each war action's aim, check and steps fitting one another."""
    built_in = rulebook(HouseRules()).battles
    for field in ("actions", "variants", "features", "victory", "defeat"):
        if getattr(rules.battles, field) != getattr(built_in, field):
            yield f"battles.{field}: house rules can't change these. `/gm rules` has the settings for war."
    for key, tactic in rules.tactics.items():
        yield from unknown(f"tactics.{key}.grants", tactic.grants, built_in.actions, "a war action")


def hex_tag_mistakes(rules: Rulebook, grid: HexGrid) -> Mistakes:
    """A rules file knows no map, so it may use any numbering. A table's rules must use that of its map."""
    for path, part in structs_in(rules):
        for tag in _tags_used(part):
            if tag.startswith("hex:") and not re.fullmatch(f"hex:{grid.notation.written}", tag):
                yield f"{path}: {quoted(tag)} isn't numbered as this map is. Write it like hex:{grid.example}."


def _tags_used(part: object) -> list[str]:
    """The tags by which a bonus or penalty selects the checks that it applies to."""
    match part:
        case Modifier(to=ways) | AddModifier(to=ways) | Structure(bonus_to=ways) | RoleEntry(vacancy_to=ways):
            return [word for way in ways for word in way.split() or [way]]
    return []


def _known_tags(rules: Rulebook) -> dict[str, None]:
    return dict.fromkeys([*general_words(rules), *(f"leader:{role}" for role in Role), IN_SETTLEMENT, *rules.events])


def _tables(rules: Rulebook) -> Mistakes:
    starts = [row.from_size for row in rules.sizes.values()]
    if 0 not in starts or len(set(starts)) < len(starts):
        yield "sizes: one row must have from_size = 0, and no two the same."
    yield from _keys("sizes", rules.sizes)
    *blocks, most = (rules.settlement_types[kind].blocks for kind in SettlementType)
    if most or any((fewer or 0) >= (more or 0) for fewer, more in pairwise(blocks)):
        yield "settlement_types: each type needs more blocks than the last, and a metropolis takes no limit."
    yield from _names("settlements.names", rules.settlements.names)
    yield from unknown("settlements.absorbed", rules.settlements.absorbed, sorted(PRODUCERS), "Farmland or a Work Site")
    for kind, keys in rules.settlements.absorbed.items():
        yield from unknown(f"settlements.absorbed.{kind}", keys, rules.structures, "a known structure")
    for size, row in rules.settlement_types.items():
        yield from unknown(f"settlement_types.{size}.seat_dice", row.seat_dice, rules.structures, "a known structure")
    advice = rules.recommended
    yield from unknown("recommended.charter", [advice.charter], rules.charters, "a known charter")
    yield from unknown("recommended.government", [advice.government], rules.governments, "a known government")
    yield from unknown(
        "advancement.recommended_feats", rules.advancement.recommended_feats, rules.feats, "a known feat"
    )
    for catalogue in ("charters", "heartlands", "governments"):
        if len(getattr(rules, catalogue)) > MAX_CHOICES:
            yield f"{catalogue}: there can be {MAX_CHOICES} at most."


def _basic_armies(rules: Rulebook) -> Mistakes:
    for kind, profile in rules.warfare.basic.items():
        yield from unknown(f"warfare.basic.{kind}", profile.innate + profile.senses, rules.tactics, "a known tactic")
        yield from _names(f"warfare.basic.{kind}.unique_tactics", profile.unique_tactics)


def _keys(path: str, keys: Iterable[str]) -> Mistakes:
    for key in keys:
        if not _KEY.fullmatch(key):
            yield f"{path}: {quoted(key)} can't be a key, which is up to {MAX_KEY} small letters, digits and hyphens."


def _names(path: str, names: Iterable[str]) -> Mistakes:
    for name in names:
        if not (name.strip()[:1].isprintable() and len(name.strip().splitlines()) == 1 and len(name) <= MAX_NAME):
            yield f"{path}: a name is one line of 1 to {MAX_NAME} characters."


def _catalogue(entries: Mapping[str, Entry], catalogue: str) -> Mistakes:
    spellings = Counter(folded(entry.name) for entry in entries.values())
    built_in = getattr(rulebook(HouseRules()), catalogue)
    for key, entry in entries.items():
        usual = built_in.get(key)
        if spellings[folded(entry.name)] > 1 and not (usual and usual.name == entry.name):
            twin = next(it.key for it in entries.values() if it is not entry and folded(it.name) == folded(entry.name))
            yield f"{below(catalogue, key)}.name: {twin} has that name too. To change an entry, use its own key."
        for field in _fixed_changes(entry, usual, _FIXED.get(catalogue, ())) if usual else ():
            yield f"{catalogue}.{key}.{field}: a built-in entry can't take this change. Add an entry of your own."


def _fixed_changes(entry: Entry, usual: Entry, fixed: Iterable[str]) -> Iterator[str]:
    yield from (field for field in fixed if getattr(entry, field) != getattr(usual, field))
    if isinstance(entry, Activity) and isinstance(usual, Activity) and usual.skills and not entry.skills:
        yield "skills"
    if isinstance(entry, Event) and isinstance(usual, Event) and _in_settlement(usual) and not _in_settlement(entry):
        yield "place"
    if isinstance(entry, Structure) and entry.key == RUBBLE and (entry.buildable or entry.lots != 1):
        yield "buildable" if entry.buildable else "lots"


def _entry(rules: Rulebook, entry: Entry, path: str) -> Mistakes:
    yield from _keys(path, [entry.key])
    yield from _names(below(path, "name"), [entry.name])
    match entry:
        case Structure():
            yield from _structure(rules, entry, path)
        case Activity():
            yield from _activity(entry, path)
            yield from unknown(below(path, "not_with"), entry.not_with, rules.activities, "a known activity")
        case Event():
            yield from _event(rules, entry, path)
        case Perk():
            yield from unknown(below(path, "costs"), entry.costs, rules.activities, "a known activity")
            if isinstance(entry, Feat):
                yield from unknown(below(path, "needs"), entry.needs, rules.feats, "a known feat")
        case Fortification():
            yield from unknown(below(path, "structures"), entry.structures, rules.structures, "a known structure")
        case Gear() if not entry.slot and entry.key != POTIONS:
            yield f"{path}: it needs its slot."
        case Government():
            yield from unknown(below(path, "feat"), [entry.feat], rules.feats, "a known feat")
        case Milestone() if entry.deed:
            yield from unknown(below(path, "deed"), [entry.deed], [*DEEDS, *rules.activities], "a deed or an activity")


def _structure(rules: Rulebook, structure: Structure, path: str) -> Mistakes:
    for field in ("upgrade_from", "tolerates", "needs_in_block"):
        yield from unknown(below(path, field), getattr(structure, field), rules.structures, "a known structure")
    stand_in = filter(None, [structure.outside_capital])
    yield from unknown(below(path, "outside_capital"), stand_in, rules.structures, "a known structure")
    yield from _names(below(path, "other_names"), structure.other_names)
    if structure.key in structure.upgrade_from:
        yield f"{path}.upgrade_from: a structure can't be an upgrade of itself."
    if structure.border and structure.lots:
        yield f"{path}: a structure on a border takes lots = 0."


def _activity(activity: Activity, path: str) -> Mistakes:
    yield from unknown(below(path, "procedures"), activity.procedures, sorted(PROCEDURES), "a known procedure")
    yield from unknown(below(path, "price"), activity.price, get_args(DegreeName), "a degree")
    for field, amount in (("cost", activity.cost), *(("price", price) for price in activity.price.values())):
        yield from amount_mistakes(below(path, field), amount, MAX_SUM)
    known = [name for name in activity.procedures if name in PROCEDURES]
    if len(activity.procedures) > 1:
        yield f"{path}.procedures: an activity takes one at most."
    if activity.step is Step.CIVIC and set(activity.procedures).isdisjoint(_CIVIC):
        yield f'{path}: a Civic activity happens in a settlement, so it needs procedures = ["own-settlement"].'
    if activity.step is Step.ARMY and not any(ask.blank == "army" for name in known for ask in PROCEDURES[name].asks):
        yield f'{path}: an Army activity is taken by an army, so it needs procedures = ["own-army"].'


def _in_settlement(event: Event) -> bool:
    return "settlement" in event.traits and event.place in PLACES and PLACES[event.place].is_settlement


def _event(rules: Rulebook, event: Event, path: str) -> Mistakes:
    for field, known in (("place", PLACES), ("subject", SUBJECTS), ("approach", APPROACHES)):
        yield from unknown(below(path, field), filter(None, [getattr(event, field)]), sorted(known), f"a known {field}")
    yield from unknown(below(path, "needs"), event.needs, rules.structures, "a known structure")
    yield from _keys(below(path, "tags"), event.tags)
    settlements = listed(sorted(key for key, place in PLACES.items() if place.is_settlement), "or")
    if ("settlement" in event.traits or event.subject in _SETTLEMENT_SUBJECTS) and not _in_settlement(event):
        yield f"{path}: an event in a settlement needs the settlement trait, and {settlements} as its place."
    if (event.subject == "site" or event.secret == "place") and not event.place:
        yield f"{path}: with that subject or secret, it needs a place."
    if (subjects := _APPROACH_SUBJECTS.get(event.approach)) and event.subject not in subjects:
        yield f"{path}: that approach needs {listed(subjects, 'or')} as its subject."
