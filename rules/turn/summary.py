"""A closing turn's digest: what each leader did, how the figures and the border moved, and what is to come."""

from rules.base.terms import Role
from rules.base.wording import listed
from rules.chronicle.annals import present_annal
from rules.chronicle.comparison import figures_since
from rules.chronicle.deeds import deeds_text
from rules.core.game import Game
from rules.core.secrets import name_for_players
from rules.derived.leader_roles import leader_text
from rules.derived.running_events import event_title
from rules.events.event_phase import event_chance


def sum_up_turn(game: Game) -> None:
    kingdom = game.kingdom
    game.section = f"Turn {game.turn} in brief"
    _note_deeds(game)
    for line in figures_since(kingdom.turn.opened_with, game, purse=False):
        game.note(line.what)
    _note_border(game)
    if kingdom.events.running:
        game.note("Still under way", "; ".join(event_title(game, running) for running in kingdom.events.running))
    queued = (game.rules.events.get(waiting.event) for waiting in kingdom.events.queued)
    coming = [name_for_players(game.campaign, event) for event in queued if event]
    game.note("Next Event phase", listed([*coming, f"{event_chance(game):.0%} chance of a random event"]))
    game.section = ""


def _note_deeds(game: Game) -> None:
    """A line for each leader who acted, in the order of the roles, and one for what the GM did as nobody."""
    attempts = game.kingdom.turn.attempts
    for role in (*Role, None):
        if deeds := deeds_text(game, (attempt for attempt in attempts if attempt.leader is role)):
            game.note(leader_text(game, role) if role else game.kingdom.name, deeds)
    if not attempts:
        game.note("No activities were taken")


def _note_border(game: Game) -> None:
    if not game.kingdom.annals:  # a kingdom imported or upgraded in mid-turn has no record of the land that it had
        return
    annal = present_annal(game)
    for verb, hexes in (("Gained", annal.joined), ("Lost", annal.left)):
        if hexes:
            game.note(verb, listed(hexes))
    if annal.joined or annal.left:
        game.report.focus, game.report.settlement = [*annal.joined, *annal.left], ""
