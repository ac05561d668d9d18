"""Where the kingdom stands as a turn closes."""

from collections import Counter

from rules.base.terms import Degree
from rules.base.wording import counted, listed
from rules.core.game import Game
from rules.core.realm import Realm
from rules.core.secrets import name_for_players
from rules.derived.running_events import event_title
from rules.events.event_phase import event_chance


def sum_up_turn(game: Game) -> None:
    kingdom = game.kingdom
    game.section = f"Turn {game.turn} in brief"
    game.note(counted(len(kingdom.turn.attempts), "activity", "activities"), _results(game))
    game.note(f"Level {kingdom.level}", _standing(game))
    if kingdom.events.running:
        game.note("Still under way", "; ".join(event_title(game, running) for running in kingdom.events.running))
    queued = (game.rules.events.get(waiting.event) for waiting in kingdom.events.queued)
    coming = [name_for_players(game.campaign, event) for event in queued if event]
    game.note("Next Event phase", listed([*coming, f"{event_chance(game):.0%} chance of a random event"]))
    game.section = ""


def _results(realm: Realm) -> str:
    degrees = Counter(attempt.degree for attempt in realm.kingdom.turn.attempts if attempt.skill)
    plural = {degree: degree.label + ("es" if degree >= Degree.SUCCESS else "s") for degree in Degree}
    return listed(counted(degrees[each], each.label, plural[each]) for each in reversed(Degree) if degrees[each])


def _standing(realm: Realm) -> str:
    kingdom = realm.kingdom
    figures = [
        f"{kingdom.xp} of {realm.rules.advancement.xp_per_level} XP",
        f"Size {len(kingdom.claimed)}",
        f"Unrest {kingdom.unrest}",
        *(f"{ruin.label} {track.points}" for ruin, track in kingdom.ruins.items() if track.points),
    ]
    return " · ".join(figures)
