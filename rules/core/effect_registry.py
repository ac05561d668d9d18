"""The Python functions that effects refer to by name. `rules.engine.apply_effects` has the decorators."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.base.registry import Registry
from rules.core.game import Game
from rules.core.realm import Realm
from rules.model.scenes import Scene

CallFunction = Callable[[Game, Scene, str], None]
TestFunction = Callable[[Realm, Scene, str], bool]


@dataclass(frozen=True)
class NamedCall:
    run: CallFunction
    text: str  # for the rule look-up, with `{}` for the argument: "the hex is claimed"
    offers_a_price: bool = False  # its argument is an amount of RP that the kingdom may choose to pay
    refunds: bool = False  # it gives back the RP that the activity cost


@dataclass(frozen=True)
class NamedCondition:
    holds: TestFunction
    text: str  # follows "if": "it was attempted last turn too"


CALLS: Registry[NamedCall] = Registry()
CONDITIONS: Registry[NamedCondition] = Registry()
