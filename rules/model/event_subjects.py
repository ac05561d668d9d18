"""Whom or what an event is about. A subject's `key` is what the GM types, and a house rule's `{choice}`."""

from typing import Literal

from msgspec.structs import astuple

from rules.base.structs import Value
from rules.base.terms import Role
from rules.model.hexes import FeatureKind
from rules.model.secrecy_marks import Public


class _Subject(Value, frozen=True, tag_field="is"):
    @property
    def key(self) -> str:
        return " ".join(map(str, astuple(self)))


class Person(_Subject, frozen=True, tag="person"):
    role: Public[Role | None] = None  # none for a notable who is no leader

    @property
    def key(self) -> str:
        return str(self.role or "notable")


class ForeignGroup(_Subject, frozen=True, tag="group"):
    group: Public[str]


class RivalSettlement(_Subject, frozen=True, tag="rival"):
    hex: Public[str]


class LocalLot(_Subject, frozen=True, tag="lot"):
    lot: Public[str]  # in the event's own settlement


class StandingStructure(_Subject, frozen=True, tag="structure"):
    hex: Public[str]
    lot: Public[str]


class Demand(_Subject, frozen=True, tag="demand"):
    job: Public[Literal["build", "demolish"]]
    structure: Public[str]
    wanted: Public[int]  # how many must then stand in the settlement


class Monster(_Subject, frozen=True, tag="monster"):
    moves: Public[Literal["walks", "swims", "flies"]]


class PossibleSite(_Subject, frozen=True, tag="site"):
    kind: Public[FeatureKind]


EventSubject = Person | ForeignGroup | RivalSettlement | LocalLot | StandingStructure | Demand | Monster | PossibleSite
