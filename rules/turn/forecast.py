"""The next Upkeep, found by playing it on copies: once with every die at its lowest, and once at its highest."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from msgspec.structs import replace

from rules.actor import Actor
from rules.dice import Roller
from rules.game import Context, Game
from rules.model.turn import Phase
from rules.realm import Realm
from rules.refusal import Refusal
from rules.remembering import remembered
from rules.report import Change
from rules.secrets import report_for_players
from rules.terms import Commodity, Who
from rules.turn.ending import close_turn_if_ready
from rules.turn.starting import open_next_turn
from rules.turn.unrest import WAITING
from rules.turn.upkeep import resume_upkeep

_NUMBER = re.compile(r"\d+")
_FLAT_CHECK = re.compile(r"(.*)( \(|; )d20 = \d+ vs (DC \d+)\)")
_D20 = 20
_PLENTY = 10**6


class Forecast(NamedTuple):
    changes: list[Change]  # as the Upkeep will report them, with a range wherever dice decide
    level: int  # once the open turn has ended
    destroyed: bool  # by the end of the open turn, so that no Upkeep comes


def forecast(realm: Realm) -> Forecast:
    """Give it the players' realm. Open decisions and the Event phase are left out, since nobody can foretell them."""
    if realm.kingdom.destroyed:
        raise Refusal(f"{realm.kingdom.name} was destroyed, so no Upkeep is coming.")
    low, high = _extremes(realm)
    return Forecast(list(_merged(_lines(low), _lines(high))), low.kingdom.level, low.kingdom.destroyed)


@remembered
def unrest_ahead(realm: Realm) -> tuple[int, int]:
    """The least and the most that it adds. Going hungry is left out, since RP can pay for that instead."""
    kingdom = realm.kingdom
    fed = replace(kingdom, commodities=kingdom.commodities | {Commodity.FOOD: _PLENTY})
    games = _extremes(Realm(replace(realm.campaign, kingdom=fed)))
    rises = [max(0, game.kingdom.unrest - kingdom.unrest) for game in games]
    return min(rises), max(rises)


def _extremes(realm: Realm) -> tuple[Game, Game]:
    """A d20 always passes: a failed flat check would hold the rest of the Upkeep back for a decision."""
    return _rehearse(realm, lambda faces: faces if faces == _D20 else 1), _rehearse(realm, lambda faces: faces)


def _rehearse(realm: Realm, roll: Roller) -> Game:
    game = Game(realm.campaign, roll, Context(Actor("The forecast", gm=True)))
    game.campaign.decisions.clear()
    if game.kingdom.turn.phase is not Phase.OVER:
        game.kingdom.turn.phase = Phase.EVENTS
    while game.kingdom.turn.phase is Phase.EVENTS:  # a choice that its end brings would hold it open
        close_turn_if_ready(game)
        game.report.changes.clear()
        game.campaign.decisions.clear()
    if not game.kingdom.destroyed:
        open_next_turn(game)
    if WAITING in game.kingdom.turn.used:  # suppose that the rise in Unrest stands
        game.campaign.decisions.clear()
        resume_upkeep(game)
    return game


def _lines(game: Game) -> list[Change]:
    changes = [_unrolled(change) for change in report_for_players(game.report).changes]
    asked = (choice for choice in game.campaign.decisions if choice.who is not Who.GM and not choice.lasting)
    return changes + [Change(choice.prompt, section="To decide") for choice in asked]


def _unrolled(change: Change) -> Change:
    if not (check := _FLAT_CHECK.fullmatch(change.why)):
        return change
    reason = check[1] + ")" * (check[2] == "; ")
    return replace(change, what=f"A {check[3]} flat check", why=f"{reason}. What follows supposes that it passes")


def _merged(low: list[Change], high: list[Change]) -> Iterator[Change]:
    """Lines that differ only in their figures become one. Any other is marked with the rolls that bring it."""
    one, other = ([_NUMBER.sub("0", change.text) for change in changes] for changes in (low, high))
    for tag, low_from, low_to, high_from, high_to in SequenceMatcher(None, one, other, autojunk=False).get_opcodes():
        lows, highs = low[low_from:low_to], high[high_from:high_to]
        if tag == "equal":
            for least, most in zip(lows, highs, strict=True):
                yield replace(least, what=_ranges(least.what, most.what), why=_ranges(least.why, most.why))
        else:
            yield from (replace(change, what=f"On low rolls: {change.what}") for change in lows)
            yield from (replace(change, what=f"On high rolls: {change.what}") for change in highs)


def _ranges(one: str, other: str) -> str:
    """`RP 0 → 5` and `RP 0 → 20` make `RP 0 → 5–20`."""
    figures = iter(_NUMBER.findall(other))
    return _NUMBER.sub(lambda figure: "–".join(sorted({figure[0], next(figures)}, key=int)), one)
