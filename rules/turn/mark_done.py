from collections.abc import Sequence
from typing import ClassVar

from rules.base.name_matching import match_term
from rules.base.refusal import Refusal
from rules.base.terms import Role, Who
from rules.base.wording import listed
from rules.core.action import Action
from rules.core.actor import roles_of
from rules.core.game import Game
from rules.derived.leader_roles import leader_text, player_roles
from rules.derived.turn_phases import require_activity_phase
from rules.model.report import Placement
from rules.turn.end_turn import EndTurn
from rules.turn.who_is_done import roles_not_done


class MarkDone(Action, frozen=True, stored_as="MarkDone"):
    """A leader who is done can still act. It only tells the table not to wait for them."""

    who: ClassVar[Who] = Who.PLAYERS
    role: str = ""  # left out, every role that the actor plays
    done: bool = True

    def apply(self, game: Game) -> None:
        require_activity_phase(game)
        turn, roles = game.kingdom.turn, self._roles(game)
        changing = [role for role in roles if (role in turn.done) is not self.done]
        if not changing:
            names = listed(leader_text(game, role) for role in roles)
            raise Refusal(f"{names} is already marked as {'done' if self.done else 'not done'}.")
        turn.done = [role for role in Role if (self.done if role in changing else role in turn.done)]
        game.report.title = f"{'Done' if self.done else 'Not done after all'} with turn {game.turn}"
        game.report.placement = Placement.BOARD
        game.note(listed(leader_text(game, role) for role in changing))
        waiting = listed(leader_text(game, role) for role in roles_not_done(game, game.actor.sidelined))
        game.report.footer = f"Waiting for {waiting}" if waiting else "Every leader is done."
        if not waiting:
            game.offer_follow_up("End the turn", EndTurn(pressed=True))

    def _roles(self, game: Game) -> Sequence[Role]:
        own = roles_of(game, game.actor)
        if not self.role:
            if not own:
                way = "Name one with `/turn done role`, or use `/turn end`." if game.actor.gm else "Ask the GM for one."
                raise Refusal(f"You hold no leader's role, so nobody is waiting for you. {way}")
            return own
        role = match_term(self.role, Role)
        if role not in player_roles(game):
            raise Refusal(f"No player holds the role of {role.label}, so nobody waits for it.")
        if role not in own and not game.actor.gm:
            raise Refusal(f"Only {leader_text(game, role)} or the GM can say that they are done.")
        return [role]
