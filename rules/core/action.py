"""An action is frozen data that knows how to apply itself, so it can be logged, put on a button and replayed."""

from __future__ import annotations

import base64
import zlib
from abc import abstractmethod
from typing import TYPE_CHECKING, Any, ClassVar

import msgspec

from rules.base.registry import Registry
from rules.base.structs import Value
from rules.base.terms import Who

if TYPE_CHECKING:
    from rules.core.game import Game

ACTIONS: Registry[type[Action]] = Registry()
_LONGEST_PLAIN = 32 * 1024


class Action(Value, frozen=True, forbid_unknown_fields=False):
    """One from the log may have a field that has since been dropped, and still loads."""

    who: ClassVar[Who] = Who.GM
    takes_real_dice: ClassVar[bool] = True  # at a table that rolls its own

    def __init_subclass__(cls, **options: Any) -> None:  # noqa: ANN401
        super().__init_subclass__(**options)
        if cls.apply is Action.apply:  # a Struct can't be an ABC, which would see to this
            raise TypeError(f"{cls.__name__} needs an apply method")
        ACTIONS.add(cls.__name__)(cls)

    @abstractmethod
    def apply(self, game: Game) -> None:
        """Change the game, or raise a `Refusal`, which discards every change made so far."""

    @classmethod
    def load(cls, fields: bytes | str) -> Action:
        return msgspec.json.decode(fields, type=cls)

    def dump(self) -> str:
        """One that holds a file is compressed, since it may be kept in the log."""
        fields = msgspec.json.encode(self)
        if len(fields) > _LONGEST_PLAIN:
            fields = base64.b64encode(zlib.compress(fields, zlib.Z_BEST_SPEED))
        return f"{type(self).__name__} {fields.decode()}"


def load_action(dumped: str) -> Action:
    name, fields = dumped.split(" ", 1)
    plain = fields if fields.startswith("{") else zlib.decompress(base64.b64decode(fields))
    return ACTIONS[name].load(plain)
