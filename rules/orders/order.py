"""An order is what a member asks for; a plan is that order, read and found legal."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, get_args

from msgspec import Struct, field
from msgspec.structs import replace

from rules.base.refusal import Refusal
from rules.base.registry import Registry
from rules.base.terms import Degree, Rank, Skill
from rules.book.activities import Activity
from rules.book.entry import look_up
from rules.checks.check import Check
from rules.core.actor import Actor
from rules.core.decisions import Option
from rules.core.realm import Realm
from rules.model.effects import Effects
from rules.model.modifiers import Modifier
from rules.model.orders import Blank, Fortune, Order
from rules.model.scenes import Scene

FORTUNE_KEYS: tuple[Fortune, ...] = get_args(Fortune)


class Unfinished(Refusal):
    """An order that leaves out something it needs. A menu can ask for the rest."""


class Plan(Struct):
    """Procedures fill this in. Making one spends and rolls nothing, so odds, autocomplete and advice use it too."""

    activity: Activity
    order: Order
    actor: Actor
    scene: Scene
    skills: dict[Skill, Rank]  # each with the rank that it needs
    dc: int
    cost: dict[str, int]
    rolled_cost: str = ""  # RP to roll and pay by force; the kingdom needs at least 1 RP to start
    target: str = ""  # for the title
    tags: set[str] = field(default_factory=set)
    modifiers: list[Modifier] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # to be confirmed before anything is spent
    free: bool = False  # it uses none of the step's allowance
    favored: str = ""  # its hex, if it is one of Favored Land's two activities
    outcome: Effects | None = None  # what happens in place of a roll
    degree: Degree = Degree.SUCCESS  # the degree recorded when there is no roll
    best_degree: Degree = Degree.CRITICAL_SUCCESS  # a better roll counts as this
    later_rp: int = 0  # what a success leaves to pay in later turns
    barred: dict[Skill, str] = field(default_factory=dict)  # skills that it can't use this time, and why
    unpaid: tuple[float, ...] = ()  # see `Check.unpaid`
    supposing: str = ""  # if the real DC is secret, the assumption behind the odds shown to players
    undecided: tuple["Ask", ...] = ()  # blanks that were left open, and filled with their first legal value

    def aim(self, **fields: Any) -> None:  # noqa: ANN401
        """Set fields of the scene."""
        self.scene = replace(self.scene, **fields)

    def bar(self, skill: Skill, why: str) -> None:
        self.skills.pop(skill, None)
        self.barred[skill] = why

    @property
    def title(self) -> str:
        return f"{self.activity.name}: {self.target}" if self.target else self.activity.name

    @property
    def check(self) -> Check:
        scene = self.scene
        tags = [self.activity.key, self.activity.step, *self.tags]
        tags += [f"hex:{hex_id}" for hex_id in scene.hexes]
        named = {"leader": scene.leader, "group": scene.group, "event": scene.event, "choice": scene.choice}
        tags += [f"{kind}:{key}" for kind, key in named.items() if key]
        modifiers = (*self.activity.modifiers, *self.modifiers)
        skills, fortune = tuple(self.skills), self.order.fortune
        check = Check(skills, self.dc, frozenset(tags), scene.hexes, modifiers, fortune, unpaid=self.unpaid)
        return replace(check, unpaid_is=Degree.FAILURE) if self.activity.price_is_forced else check


@dataclass(frozen=True)
class Ask:
    """A blank that an activity needs filled. Its candidates come best first, and need not all be legal."""

    blank: Blank
    prompt: str
    candidates: Callable[[Realm, Order], Iterable[Option]]
    optional: bool = False  # left out, the procedure picks something sensible
    typed_only: bool = False  # an optional blank that isn't worth a menu
    when: Callable[[Order], bool] = bool  # whether this order has any use for the blank
    lacking: str = ""  # the refusal when it has no candidates
    sets_cost: bool = False  # its few values differ only in RP, so a menu shows the range of their costs

    def is_open(self, order: Order) -> bool:
        return not self.optional and not getattr(order, self.blank) and self.when(order)


def typed_extra(blank: Blank) -> Ask:
    """A blank that a procedure reads if it is given, and never suggests."""
    return Ask(blank, "", lambda realm, order: (), optional=True, typed_only=True)


Preparer = Callable[[Realm, Order, Plan], None]


@dataclass(frozen=True)
class Procedure:
    prepare: Preparer
    asks: tuple[Ask, ...]


PROCEDURES: Registry[Procedure] = Registry()


def procedure(name: str, *asks: Ask) -> Callable[[Preparer], Preparer]:
    """Register a function that reads part of an order into its plan, or refuses it. It changes nothing else."""
    return lambda prepare: PROCEDURES.add(name, Procedure(prepare, asks)).prepare


def activity_of(realm: Realm, order: Order) -> Activity:
    return look_up(order.activity, realm.rules.activities, "activity")


def asks_of(activity: Activity) -> tuple[Ask, ...]:
    return tuple(ask for name in activity.procedures for ask in PROCEDURES[name].asks)
