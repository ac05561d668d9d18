"""Handlers of buttons, menus and forms. A control's id, `route|argument|…`, has all that its handler needs."""

import hashlib
import inspect
from collections.abc import Awaitable, Callable, Sequence
from enum import Enum, auto
from typing import Annotated, Any, Concatenate, NamedTuple, TypeVar

import msgspec

from bot.client import Interaction
from bot.table import Press, Table
from rules.base.refusal import Refusal

Handler = Callable[Concatenate[Interaction, ...], Awaitable[None]]
AnyHandler = TypeVar("AnyHandler", bound=Handler)
Index = Annotated[int, msgspec.Meta(ge=0)]  # a page, or a place in a list
OBSOLETE = "That button no longer does anything. `/turn show` has what is open now."
_LARGEST = 2**63 - 1  # SQLite's largest integer


class Once(Enum):
    """What a press uses up, if it changes the game."""

    CARD = auto()  # all the CARD controls of a private message, which are alternatives; in public, only this one
    CONTROL = auto()  # this control, or the option picked in it, for everybody
    MEMBER = auto()  # this control, for the member who pressed it


class Ticket(NamedTuple):
    """The first argument of a control that has a `Once`: the turn and the state for which it was drawn."""

    opening: int
    head: int

    def __str__(self) -> str:
        return f"{self.opening:x}.{self.head:x}"


class Route(NamedTuple):
    handler: Handler
    once: Once | None
    parameters: Sequence[inspect.Parameter]


class RouteCall(NamedTuple):
    route: Route
    ticket: Ticket | None
    arguments: list[Any]


ROUTES: dict[str, Route] = {}


def route(name: str, once: Once | None = None) -> Callable[[AnyHandler], AnyHandler]:
    """Register a handler. It gets the interaction, then the id's arguments converted to its parameters' types.

    A handler that can change the game needs `once`, unless its id names something single-use, such as a decision. The
    write path then refuses the control in any other turn or kingdom, and once it is used up.
    """

    def register(handler: AnyHandler) -> AnyHandler:
        _, *parameters = inspect.signature(handler).parameters.values()
        if ROUTES.setdefault(name, Route(handler, once, parameters)).handler is not handler:
            raise ValueError(f"The route {name!r} is registered twice")
        return handler

    return register


def ticket_for(table: Table) -> Ticket:
    return Ticket(table.opening, table.head)


def pressed_ticket(interaction: Interaction) -> Ticket:
    """The ticket of the pressed control. Only a route with a `Once` has one."""
    press: Press = interaction.extras["press"]
    return Ticket(press.opening, press.head)


def address(name: str, *arguments: object) -> str:
    return "|".join([name, *map(str, arguments)])


def read_address(custom_id: str) -> RouteCall:
    """An id that an older release posted may fit no route, and is refused."""
    name, *texts = custom_id.split("|")
    try:
        found = ROUTES[name]
        ticket = Ticket(*(int(part, 16) for part in texts.pop(0).split("."))) if found.once else None
        if not sum(it.default is it.empty for it in found.parameters) <= len(texts) <= len(found.parameters):
            raise Refusal(OBSOLETE)
        given = zip(texts, found.parameters, strict=False)
        arguments = [msgspec.convert(text, parameter.annotation, strict=False) for text, parameter in given]
    except (LookupError, TypeError, ValueError) as error:
        raise Refusal(OBSOLETE) from error
    if any(isinstance(number, int) and abs(number) > _LARGEST for number in (*(ticket or ()), *arguments)):
        raise Refusal(OBSOLETE)
    return RouteCall(found, ticket, arguments)


def press_of(interaction: Interaction, call: RouteCall) -> Press | None:
    """The control's ticket, with a hash of what it uses up. Presses that rule each other out share the hash."""
    if call.ticket is None:
        return None
    data: dict[str, Any] = dict(interaction.data or {})
    spent: list[object] = [data["custom_id"], data.get("values")]
    if interaction.message and spends_the_card(interaction, call):
        spent = [interaction.message.id, call.ticket]
    elif call.route.once is Once.MEMBER:
        spent.append(interaction.user.id)
    digest = hashlib.blake2b(msgspec.json.encode(spent), digest_size=8).digest()
    return Press(*call.ticket, int.from_bytes(digest, signed=True))


def spends_the_card(interaction: Interaction, call: RouteCall) -> bool:
    return call.route.once is Once.CARD and bool(interaction.message and interaction.message.flags.ephemeral)
