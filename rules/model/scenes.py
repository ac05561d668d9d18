"""What a list of effects, or an open choice, is about. Open decisions and delayed effects hold these."""

from typing import Literal, TypeVar

from rules.base.structs import Value
from rules.base.terms import Commodity, Role, Ruin, Skill
from rules.model.armies import Garrison
from rules.model.event_subjects import EventSubject
from rules.model.hexes import FeatureKind
from rules.model.leaders import Leader
from rules.model.progress import LevelChoice
from rules.model.secrecy_marks import Public
from rules.model.settlements import Condition, Site


class _About(Value, frozen=True, tag_field="is"):
    """The base of a scene's subjects. A subject's `key`, if it has one, is the scene's `choice` in rules files."""


class Mode(_About, frozen=True, tag="mode"):
    """The variant of an activity that was chosen."""

    key: Public[str]
    target: Public[str] = ""  # whom the spies watch, or what Clear Hex is to get rid of


class OfEntry(_About, frozen=True, tag="entry"):
    key: Public[str]  # to look up in the rulebook: a feat, an event or a tag of events


class OfCommodity(_About, frozen=True, tag="commodity"):
    key: Public[Commodity]


class OfRuin(_About, frozen=True, tag="ruin"):
    key: Public[Ruin]


class OfFeature(_About, frozen=True, tag="feature"):
    key: Public[FeatureKind]


class OfRole(_About, frozen=True, tag="role"):
    key: Public[Role]


class Appointment(OfRole, frozen=True, tag="appointment"):
    name: Public[str]
    seat: Public[int | None]
    companion: Public[bool] = False

    @property
    def leader(self) -> Leader:
        return Leader(self.name, self.seat, companion=self.companion)


class Consent(_About, frozen=True, tag="consent"):
    """An appointment that waits for the players whose roles it would take."""

    appointment: Public[Appointment]
    skill: Public[str]  # copied from the original order
    agreed: Public[tuple[Role, ...]]
    asked: Public[Role]


class NewVillage(_About, frozen=True, tag="village"):
    name: Public[str]


class NewArmy(_About, frozen=True, tag="army"):
    key: Public[str]  # a basic army's type, or the key of an army for hire
    name: Public[str]


class Quarters(_About, frozen=True, tag="quarters"):
    garrison: Public[Garrison]


class Outfit(_About, frozen=True, tag="outfit"):
    key: Public[str]
    spoils: Public[bool] = False


class Construction(_About, frozen=True, tag="construction"):
    key: Public[str]
    site: Public[Site]
    trade: Public[str]
    owed: Public[int] = 0  # RP to pay in later turns


class Budget(_About, frozen=True, tag="budget"):
    key: Public[str]  # of an unfinished structure
    site: Public[Site]
    rp: Public[int | None]  # a turn


class Demolition(_About, frozen=True, tag="demolition"):
    key: Public[str]
    lot: Public[str]
    rest: Public[str]  # another lot of the same structure, if it has one


class FreeStructure(_About, frozen=True, tag="free-structure"):
    key: Public[str]
    condition: Public[Condition]


class Absorption(_About, frozen=True, tag="absorption"):
    kinds: Public[tuple[str, ...]]  # the structures that a hex's feature could become
    condition: Public[Condition]


class OfEvent(_About, frozen=True, tag="event"):
    kind: Public[str]
    subject: Public[EventSubject | None]

    @property
    def key(self) -> str:
        return self.subject.key if self.subject else ""


class SecondDig(_About, frozen=True, tag="second-dig"):
    kind: Public[str]  # of event
    after_turn: Public[int]


class Foreseen(_About, frozen=True, tag="foreseen"):
    kinds: Public[tuple[str, ...]]


class Setback(_About, frozen=True, tag="setback"):
    ruin: Public[Ruin | None]  # None for a gain of Unrest
    why: Public[str]
    crisis: Public[int]  # 1 if the gain brought anarchy, or the amount by which it raised a Ruin's penalty
    piece: Public[bool]  # it is part of a larger gain

    @property
    def key(self) -> str:
        return self.ruin or "unrest"


class OfLevel(_About, frozen=True, tag="level"):
    key: Public[LevelChoice]
    level: Public[int]


class CalledCheck(_About, frozen=True, tag="called-check"):
    skills: Public[tuple[Skill, ...]]


class OfHex(_About, frozen=True, tag="hex"):
    """A hex that may be unexplored or not on the map, so that it can't be among the scene's `hexes`."""

    key: Public[str]


class Exchange(_About, frozen=True, tag="exchange"):
    """What Retrain gives up, and what it takes instead: two feats or two skills."""

    key: Public[Literal["feat", "skill", "specialty"]]
    old: Public[str]
    new: Public[str]
    pick: Public[str] = ""  # the old feat's
    role: Public[Role | None] = None  # whose specialty it is


class March(_About, frozen=True, tag="march"):
    key: Public[str]  # whether it is steady or forced
    route: Public[tuple[str, ...]]  # its hexes, with both ends
    skill: Public[Skill]
    length: Public[int]  # in hexes, of which a slow one counts as 2
    border_dc: Public[int]


class Request(_About, frozen=True, tag="request"):
    json: Public[str]  # an `Actor` and an `Order` as JSON, since this layer can't import those types


About = (
    OfHex | Exchange | Budget
    | Mode | OfEntry | OfCommodity | OfRuin | OfFeature | OfRole | Appointment | Consent
    | NewVillage | Construction | Demolition | FreeStructure | Absorption
    | OfEvent | SecondDig | Foreseen | Setback | OfLevel | CalledCheck | Request | March
    | NewArmy | Quarters | Outfit
)  # fmt: skip
Kind = TypeVar("Kind", bound=_About)


class Scene(Value, frozen=True):
    source: Public[str]  # the reason shown beside each change
    activity: Public[str] = ""
    leader: Public[Role | None] = None
    skill: Public[Skill | None] = None
    hexes: Public[tuple[str, ...]] = ()  # a settlement goes by its hex
    group: Public[str] = ""
    event: Public[str] = ""
    about: Public[About | None] = None
    count: Public[int] = 1  # the n of an amount such as `2n`
    paid: Public[dict[str, int]] = {}
    armies: Public[tuple[str, ...]] = ()  # the army that acts, then the rest of its division

    @property
    def hex(self) -> str:
        return self.hexes[0]

    @property
    def choice(self) -> str:
        """The word that a rules file's tags, locks and conditions match."""
        return str(getattr(self.about, "key", ""))

    def the(self, kind: type[Kind]) -> Kind:
        """`about`, for a caller that knows which type it must be."""
        assert isinstance(self.about, kind)
        return self.about
