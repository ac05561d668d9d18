"""The annals: one record for each turn. They are saved in the kingdom, so undo, rewind and export carry them too."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from rules.base.limits import MAX_ANNALS, MAX_ANNALS_BYTES
from rules.book.activities import BUILD
from rules.chronicle.deeds import deed_text, succeeded
from rules.core.game import Game
from rules.core.realm import Realm
from rules.model.annals import Annal, Town

_WORKS = {"build-roads", "clear-hex", "establish-farmland", "establish-work-site", "fortify-hex", "irrigation"}


class Holdings(NamedTuple):
    land: set[str]
    towns: dict[str, Town]


def record_turn(game: Game) -> None:
    """Call this as the next turn opens, so that the record includes what happened between the two turns."""
    annals = annals_to_date(game)
    game.kingdom.annals = _without_the_oldest(annals, _excess(annals))


def annals_to_date(realm: Realm) -> tuple[Annal, ...]:
    """The saved annals, and then one for the present turn so far."""
    return (*realm.kingdom.annals, present_annal(realm))


def holdings_by_turn(annals: Sequence[Annal]) -> Iterator[Holdings]:
    """What was held at the end of each turn. It updates and yields one object, so copy what you need to keep."""
    held = Holdings(set(), {})
    for annal in annals:
        held.land.difference_update(annal.left)
        held.land.update(annal.joined)
        for hex_id, town in annal.towns.items():
            if town:
                held.towns[hex_id] = town
            else:
                held.towns.pop(hex_id, None)
        yield held


def _excess(annals: Sequence[Annal]) -> int:
    """How many of the oldest annals must go to keep within the limits."""
    over, size = max(0, len(annals) - MAX_ANNALS), len(msgspec.json.encode(annals))
    if size > MAX_ANNALS_BYTES:
        sizes = accumulate(len(msgspec.json.encode(annal)) + 1 for annal in annals)
        over = max(over, next(count for count, freed in enumerate(sizes, 1) if size - freed <= MAX_ANNALS_BYTES))
    return min(over, len(annals) - 1)


def _without_the_oldest(annals: tuple[Annal, ...], count: int) -> tuple[Annal, ...]:
    """Annals record only changes, so the first one kept is rewritten to list all that was held by its turn."""
    if not count:
        return annals
    *_, held = holdings_by_turn(annals[: count + 1])
    first = replace(annals[count], joined=tuple(sorted(held.land)), left=(), towns={**held.towns})
    return (first, *annals[count + 1 :])


def present_annal(realm: Realm) -> Annal:
    kingdom, turn = realm.kingdom, realm.kingdom.turn
    *_, before = Holdings(set(), {}), *holdings_by_turn(kingdom.annals)
    towns = {place.hex: Town(place.name, place.type) for place in realm.own_settlements()}
    done = [attempt for attempt in turn.attempts if succeeded(attempt)]
    built = (deed_text(realm, it) for it in done if it.activity == BUILD and it.hex in towns)
    works = (deed_text(realm, it) for it in done if it.activity in _WORKS)
    return Annal(
        turn.number,
        kingdom.level,
        (kingdom.level - 1) * realm.rules.advancement.xp_per_level + kingdom.xp,
        len(kingdom.claimed),
        kingdom.unrest,
        turn.income,
        kingdom.capital,
        tuple(hex_id for hex_id in kingdom.claimed if hex_id not in before.land),
        tuple(sorted(before.land.difference(kingdom.claimed))),
        {hex_id: towns.get(hex_id) for hex_id in towns | before.towns if towns.get(hex_id) != before.towns.get(hex_id)},
        tuple(built),
        tuple(turn.events.values()),
        tuple(works),
        len(turn.attempts),
        len(done),
    )
