"""Where events, and anything else outside a settlement, have a say in its building."""

from collections.abc import Callable, Mapping

from rules.book.structures import Structure
from rules.game import Game
from rules.model.settlements import Settlement
from rules.realm import Realm
from rules.registry import Registry

# Lots that only a Residential structure may take, each with its reason.
BLOCKED_LOTS: Registry[Callable[[Realm, Settlement], Mapping[str, str]]] = Registry()
# Who pays for this structure, or "". Building it then costs nothing and needs no roll.
FREE_BUILDS: Registry[Callable[[Realm, Settlement, Structure], str]] = Registry()
# Told of each structure that Build Structure or a gift puts up, with its lots.
BUILT: Registry[Callable[[Game, Settlement, Structure, tuple[str, ...]], None]] = Registry()
