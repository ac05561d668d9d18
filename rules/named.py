"""The Python functions that effects refer to by name. `rules.effects` has the decorators that add to them."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.game import Game
from rules.model.effects import Scene
from rules.realm import Realm
from rules.registry import Registry

CallFunction = Callable[[Game, Scene, str], None]
TestFunction = Callable[[Realm, Scene, str], bool]


@dataclass(frozen=True)
class NamedCall:
    run: CallFunction
    text: str  # for the rule look-up, with `{}` for the argument: "the hex is claimed"
    offers_a_price: bool = False  # its argument is an amount of RP that the kingdom may choose to pay


@dataclass(frozen=True)
class NamedCondition:
    holds: TestFunction
    text: str  # follows "if": "it was attempted last turn too"


CALLS: Registry[NamedCall] = Registry()
CONDITIONS: Registry[NamedCondition] = Registry()
