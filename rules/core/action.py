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


class _ActionType(msgspec.StructMeta):
    def __new__(cls, name: str, bases: Any, body: Any, *, stored_as: str, **options: Any) -> Any:  # noqa: ANN401
        action: Any = super().__new__(cls, name, bases, body | {"stored_as": stored_as}, **options)
        if stored_as and action.apply is Action.apply:
            raise TypeError(f"{name} needs an apply method")
        return ACTIONS.add(stored_as, action) if stored_as else action


class Action(Value, frozen=True, forbid_unknown_fields=False, metaclass=_ActionType, stored_as=""):
    """Unknown fields are ignored, so that a logged action still loads after one of its fields is removed."""

    stored_as: ClassVar[str]  # its name in the log and on buttons, which never changes, whatever the class is called
    who: ClassVar[Who] = Who.GM
    takes_real_dice: ClassVar[bool] = True  # whether a table that rolls its own d20s is asked for this action's

    @abstractmethod
    def apply(self, game: Game) -> None:
        """Change the game, or raise a `Refusal`, which discards every change made so far."""

    @classmethod
    def load(cls, fields: bytes | str) -> Action:
        return msgspec.json.decode(fields, type=cls)

    def dump(self) -> str:
        """The action as text for the log or a button. A long one, such as an import with its file, is compressed."""
        fields = msgspec.json.encode(self)
        if len(fields) > _LONGEST_PLAIN:
            fields = base64.b64encode(zlib.compress(fields, zlib.Z_BEST_SPEED))
        return f"{self.stored_as} {fields.decode()}"


def load_action(dumped: str) -> Action:
    name, fields = dumped.split(" ", 1)
    plain = fields if fields.startswith("{") else zlib.decompress(base64.b64decode(fields))
    return ACTIONS[name].load(plain)
