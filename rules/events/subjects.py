"""Whom or what an event is about: the details that the tables leave to the GM."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from rules.base.terms import Role
from rules.book.structures import Structure
from rules.core.decisions import Option
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.known_groups import known_groups
from rules.derived.leader_roles import in_role
from rules.derived.overcrowding import residential_lots
from rules.derived.settlement_figures import structure_of
from rules.land.improvements import possible_producers
from rules.model.effects import Lose
from rules.model.event_subjects import (
    Demand,
    EventSubject,
    ForeignGroup,
    LocalLot,
    Monster,
    Person,
    PossibleSite,
    RivalSettlement,
    StandingStructure,
)
from rules.model.settlements import Settlement
from rules.settlements.build_options import is_within_skill
from rules.settlements.site_choice import best_site, open_lots
from rules.settlements.site_rules import site_checker

Picked = TypeVar("Picked")
EVEN_ODDS = 11


class Candidate(NamedTuple):
    subject: EventSubject | None
    about: str

    @property
    def option(self) -> Option:
        return Option(self.subject.key if self.subject else "", self.about)


Listing = Callable[[Realm, str], Iterable[Candidate]]  # given the event's hex
NOTABLE = Candidate(Person(), "a notable subject")


def at_random(game: Game, choices: Sequence[Picked]) -> Picked:
    """Never rolls a d20: a table that rolls its own d20s would be asked for it, and the pick may be a secret."""
    count = len(choices)
    return choices[(game.dice.die(40 if count == 20 else count) - 1) % count] if count > 1 else choices[0]


@dataclass(frozen=True)
class Subject:
    text: str
    options: Listing  # if it lists none, the event can't happen in that hex
    pick: Callable[[Game, list[Candidate]], Candidate] = at_random
    gm_only: Listing = lambda realm, hex_id: ()


def count_standing(settlement: Settlement, structure: str) -> int:
    return sum(building.structure == structure for building in settlement.buildings)


def _leaders(realm: Realm, *, npc: bool) -> list[Candidate]:
    leaders = realm.kingdom.leaders
    roles = (role for role in Role if role in leaders and (leaders[role].player is None) == npc)
    return [Candidate(Person(role), in_role(leaders[role], role, "{}, the {}")) for role in roles]


def _pick_victim(game: Game, options: list[Candidate]) -> Candidate:
    leaders = options[:-1]
    is_leader = leaders and game.flat_check(
        EVEN_ODDS, "who is in danger", passed="The target is a leader", failed="The target is no leader"
    )
    return at_random(game, leaders) if is_leader else NOTABLE


def _groups(realm: Realm, *, friends: bool) -> list[Candidate]:
    foreign = {key: group for key, group in known_groups(realm).items() if not group.pledged}
    return [
        Candidate(ForeignGroup(key), group.name) for key, group in foreign.items() if group.relations or not friends
    ]


def _lots(lots: Iterable[str]) -> list[Candidate]:
    return [Candidate(LocalLot(lot), f"lot {lot}") for lot in sorted(lots)]


def _empty_lots(realm: Realm, hex_id: str) -> list[Candidate]:
    taken = {running.subject for running in realm.kingdom.events.running if running.hex == hex_id}
    return [lot for lot in _lots(open_lots(realm, realm.settlements[hex_id])) if lot.subject not in taken]


def _structures(realm: Realm, _: str) -> list[Candidate]:
    return [
        Candidate(
            StandingStructure(place.hex, lot),
            f"the {structure_of(realm, building.structure).name} on {lot} in {place.name}",
        )
        for place in realm.own_settlements()
        for building in place.buildings
        for lot in building.lots[:1]
    ] or [Candidate(None, "")]


def _demands(realm: Realm, hex_id: str) -> Iterator[Candidate]:
    """The possible demands: demolitions, the lowest level first, then new structures, the highest level first."""
    settlement = realm.settlements[hex_id]
    built = dict.fromkeys(building.structure for building in settlement.buildings)
    for structure in sorted((structure_of(realm, key) for key in built), key=lambda structure: structure.level):
        wanted = count_standing(settlement, structure.key) - 1
        yield Candidate(Demand("demolish", structure.key, wanted), f"demolish {structure.name}")
    checker = site_checker(realm, settlement.hex)
    for structure in sorted(realm.rules.structures.values(), key=_appeal, reverse=True):
        if structure.lots and is_within_skill(realm, structure) and best_site(checker, structure):
            wanted = count_standing(settlement, structure.key) + 1
            yield Candidate(Demand("build", structure.key, wanted), f"build {structure.name}")


def _appeal(structure: Structure) -> tuple[int, bool]:
    effects = (effect for one_off in structure.when_built for effect in one_off.effects)
    return structure.level, any(isinstance(effect, Lose) and effect.track == "unrest" for effect in effects)


def _pick_demand(game: Game, options: list[Candidate]) -> Candidate:
    best_of_each = {it.subject.job: it for it in reversed(options) if isinstance(it.subject, Demand)}
    return at_random(game, list(best_of_each.values()))


def _rivals(realm: Realm, hex_id: str) -> list[Candidate]:
    others = (place for place in realm.own_settlements() if place.hex != hex_id)
    return [Candidate(RivalSettlement(place.hex), f"against {place.name}") for place in others]


_MONSTERS = [Candidate(Monster(moves), f"it {moves}") for moves in ("walks", "swims", "flies")]
SUBJECTS = {
    "victim": Subject(
        "an NPC leader or another notable, at even odds",
        lambda realm, _: [*_leaders(realm, npc=True), NOTABLE],
        pick=_pick_victim,
    ),
    "leader": Subject(
        "an NPC leader",
        lambda realm, _: _leaders(realm, npc=True),
        gm_only=lambda realm, _: _leaders(realm, npc=False),
    ),
    "group": Subject("a foreign group", lambda realm, _: _groups(realm, friends=False)),
    "host": Subject("a group with diplomatic relations", lambda realm, _: _groups(realm, friends=True)),
    "rival": Subject("a second settlement", _rivals),
    "home": Subject("a Residential lot", lambda realm, at: _lots(residential_lots(realm, realm.settlements[at]))),
    "empty-lot": Subject("an empty lot", _empty_lots),
    "structure": Subject("a structure, if there is one", _structures),
    "demand": Subject("a structure to build or to demolish", _demands, pick=_pick_demand),
    "monster": Subject("a monster that walks, swims or flies", lambda realm, _: _MONSTERS),
    "site": Subject(
        "room for Farmland or a Work Site",
        lambda realm, at: [Candidate(PossibleSite(kind), kind.label) for kind in possible_producers(realm, at)],
    ),
}
