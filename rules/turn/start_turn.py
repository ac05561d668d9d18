from typing import ClassVar

from rules.base.refusal import Refusal
from rules.base.terms import Who
from rules.chronicle.annals import record_turn
from rules.chronicle.comparison import figures_of
from rules.core.action import Action
from rules.core.game import Game
from rules.council.proposals import lapse_proposals
from rules.derived.dates import dated, deadline_text, deadlines_by
from rules.model.turn import Phase, Turn
from rules.turn.end_turn import finish_on_defaults
from rules.upkeep.steps import run_upkeep


class StartTurn(Action, frozen=True, stored_as="StartTurn"):
    who: ClassVar[Who] = Who.PLAYERS

    def apply(self, game: Game) -> None:
        kingdom = game.kingdom
        if not (game.actor.gm or game.context.turn_due):
            raise Refusal("Only the GM can start a turn, unless the table's schedule says that one is due.")
        if kingdom.turn.phase is Phase.ACTIVITIES:
            raise Refusal(f"Turn {game.turn} is already open. Finish it with `/turn end` first.")
        if kingdom.turn.phase is Phase.EVENTS:
            finish_on_defaults(game, "Start anyway")
        if not kingdom.destroyed:
            open_next_turn(game)


def open_next_turn(game: Game) -> None:
    kingdom = game.kingdom
    lapse_proposals(game)  # any that were made between turns
    record_turn(game)
    kingdom.turn = Turn(
        game.turn + 1, Phase.ACTIVITIES, previous=kingdom.turn.attempts, opened_with=figures_of(kingdom)
    )
    game.report.title = dated(game, f"Turn {game.turn} of {kingdom.name} begins", game.turn)
    game.section = "Start of the turn" if game.report.changes else ""
    for deadline in deadlines_by(game, game.turn):
        game.note(f"⏰ {deadline_text(game, deadline, game.turn)}")
    run_upkeep(game)
