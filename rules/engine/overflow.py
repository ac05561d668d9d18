"""Keeping a kingdom within `rules.base.limits`, after every action.

What somebody chose to add is refused. What the rules added can't be, or the turn could never end: it lapses instead,
or takes its default, and the report says so.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

import msgspec

from rules.base import limits
from rules.base.refusal import Refusal
from rules.base.terms import Who
from rules.core.decisions import pressing_decisions, take_defaults
from rules.core.game import Game
from rules.model.campaign import Campaign
from rules.model.decisions import Decision
from rules.model.kingdom import Kingdom


class _UserLimit(NamedTuple):
    name: str
    most: int
    count: Callable[[Campaign], int]
    way_out: str


class _CappedList(NamedTuple):
    name: str
    most: int
    held: Callable[[Kingdom], list[Any]]


_USER_LIMITS = (
    _UserLimit(
        "voters at its founding",
        limits.MAX_FOUNDING_VOTERS,
        lambda it: len(it.draft.voters) if it.draft else 0,
        "You can still take a role.",
    ),
    _UserLimit("settlements", limits.MAX_SETTLEMENTS, lambda it: len(it.settlements), "The GM can remove one first."),
    _UserLimit(
        "notes", limits.MAX_NOTES, lambda it: len(it.notes), "Remove one with the erase option of `/gm note` first."
    ),
    _UserLimit(
        "activities in one turn",
        limits.MAX_ACTIVITIES,
        lambda it: len(it.kingdom.turn.attempts) if it.kingdom else 0,
        "End the turn first.",
    ),
)
_CAPPED_LISTS = (
    _CappedList("modifiers", limits.MAX_MODIFIERS, lambda kingdom: kingdom.modifiers),
    _CappedList("lockouts", limits.MAX_LOCKS, lambda kingdom: kingdom.locks),
    _CappedList("delayed effects", limits.MAX_DELAYED, lambda kingdom: kingdom.delayed),
    _CappedList("Solutions and offers of aid", limits.MAX_TOKENS, lambda kingdom: kingdom.turn.tokens),
    _CappedList("after-effects of events", limits.MAX_AFTERMATH, lambda kingdom: kingdom.events.aftermath),
    _CappedList("events under way", limits.MAX_RUNNING_EVENTS, lambda kingdom: kingdom.events.running),
)
_PRESSING, _LASTING = "decisions for this turn", "decisions that outlast a turn"


def require_room(before: Campaign, after: Campaign) -> None:
    """Refuses only growth: a campaign from an older release may already be past a limit."""
    for name, most, count, way_out in _USER_LIMITS:
        if (now := count(after)) > most and now > count(before):
            raise Refusal(f"A kingdom has room for {most:,} {name}, so nothing was changed. {way_out}")


def shed_excess(game: Game) -> None:
    """Trims each list that is over its limit, newest entries first."""
    if game.campaign.decisions:
        _decide_the_excess(game)
        _drop_lasting_decisions(game)
    for name, most, held_by in _CAPPED_LISTS:
        if (held := held_by(game.kingdom)) and (room := _room_for(held, most)) < len(held):
            game.note(f"The newest {name} lapse ({len(held) - room:,})", _why(name, most))
            del held[room:]


def excesses(campaign: Campaign) -> Iterator[str]:
    """A sentence for each limit that an imported campaign is over."""
    lasting = sum(decision.lasting for decision in campaign.decisions)
    counts = [
        ("settlements", limits.MAX_SETTLEMENTS, len(campaign.settlements)),
        (_PRESSING, limits.MAX_DECISIONS, len(campaign.decisions) - lasting),
        (_LASTING, limits.MAX_LASTING_DECISIONS, lasting),
    ]
    if campaign.kingdom:
        counts += [(name, most, len(held_by(campaign.kingdom))) for name, most, held_by in _CAPPED_LISTS]
    for name, most, count in counts:
        if count > most:
            yield f"It has {count:,} {name}, and a kingdom has room for {most:,}."


def _decide_the_excess(game: Game) -> None:
    pressing = pressing_decisions(game)
    if (room := _room_for(pressing, limits.MAX_DECISIONS)) == len(pressing):
        return
    game.note("The newest decisions take their defaults", _why(_PRESSING, limits.MAX_DECISIONS))
    _remove(game, pressing)
    # The others are set aside meanwhile, since many answers scan every open decision, which would be quadratic.
    for decision in pressing[room:]:
        game.campaign.decisions.append(decision)
        take_defaults(game)
    game.campaign.decisions[:] = sorted([*game.campaign.decisions, *pressing[:room]], key=attrgetter("number"))


def _drop_lasting_decisions(game: Game) -> None:
    """Drops from the commonest kind, so that a pile of reminders for the GM never crowds out a level's choice."""
    while True:
        lasting = [decision for decision in game.campaign.decisions if decision.lasting]
        if not (over := len(lasting) - _room_for(lasting, limits.MAX_LASTING_DECISIONS)):
            return
        ((kind, _),) = Counter(decision.kind for decision in lasting).most_common(1)
        dropped = [decision for decision in lasting if decision.kind == kind][-over:]
        _remove(game, dropped)
        why = _why(_LASTING, limits.MAX_LASTING_DECISIONS)
        for decision in dropped:
            game.note("Not kept", f"{decision.prompt} ({why})", secret=decision.who is Who.GM)


def _remove(game: Game, decisions: Sequence[Decision]) -> None:
    numbers = {decision.number for decision in decisions}
    game.campaign.decisions[:] = [decision for decision in game.campaign.decisions if decision.number not in numbers]


def _room_for(held: Sequence[object], most: int) -> int:
    """How many entries, from the oldest, fit within both `most` and the limit in bytes."""
    if len(held) <= most and len(msgspec.json.encode(held)) <= limits.MAX_LIST_BYTES:
        return len(held)
    size = 1
    for count, one in enumerate(held[:most]):
        if (size := size + len(msgspec.json.encode(one)) + 1) > limits.MAX_LIST_BYTES:
            return count
    return most


def _why(name: str, most: int) -> str:
    return f"a kingdom has room for {most:,} {name}, or fewer long ones"
