"""Leaders who are away, lost, or short of their month's downtime."""

from typing import ClassVar

from rules.base.name_matching import match_term
from rules.base.refusal import Refusal
from rules.base.terms import Role, Who
from rules.checks.modifier_sources import vacancy_modifier
from rules.core.action import Action
from rules.core.actor import roles_of
from rules.core.decisions import Option, ask, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.feat_benefits import picks_of
from rules.derived.leader_roles import CIVIL_SERVICE, leader_text
from rules.engine.held_modifiers import modifier_text
from rules.leaders.assignment import seat_leader
from rules.leaders.new_leadership import NEW_LEADERSHIP, fresh_npc
from rules.model.decisions import Decision
from rules.model.orders import Order
from rules.model.report import Placement
from rules.model.scenes import Scene
from rules.model.turn import Phase
from rules.orders.perform import Perform


def send_away(game: Game, role: Role, through_turn: int, why: str) -> None:
    if leader := game.kingdom.leaders.get(role):
        leader.absent_through = max(through_turn, leader.absent_through or 0)
        game.note(f"{leader_text(game, role)} is out of the role through turn {leader.absent_through}", why)


def lose_leader(game: Game, role: Role, why: str) -> None:
    """Empties the role, and offers a button that fills it with an NPC."""
    if role in game.kingdom.leaders:
        seat_leader(game, role, None, why)
        order = Order(NEW_LEADERSHIP, choice=role, name=fresh_npc(game, role).name)
        game.offer_follow_up(f"New Leadership: an NPC as {role.label}", Perform(order))


class MissDowntime(Action, frozen=True, stored_as="MissDowntime"):
    """A leader didn't give the kingdom their week of downtime. It is paid for in the open turn, or else the next."""

    who: ClassVar[Who] = Who.PLAYERS
    role: str

    def apply(self, game: Game) -> None:
        role = match_term(self.role, Role)
        leader, name = game.kingdom.leaders.get(role), leader_text(game, role)
        turn = game.turn + (game.kingdom.turn.phase is not Phase.ACTIVITIES)
        if leader is None:
            raise Refusal(f"Nobody is the {role.label}, so the role is vacant already. `/leader show` lists the roles.")
        if not game.actor.gm and role not in roles_of(game, game.actor):
            raise Refusal(f"Only {name} or the GM can report that. Ask one of them.")
        if turn in (leader.idle_in, leader.activities_lost_in):
            raise Refusal(f"{name} is already paying for missed downtime in turn {turn}. Nothing more is owed.")
        if leader.idle_in == game.turn and game.kingdom.turn.phase is Phase.EVENTS:
            raise Refusal(f"{name} is still paying for turn {game.turn}. Report the next month once this turn is over.")
        game.report.title = f"{name} missed their downtime"
        game.report.placement = Placement.UPKEEP
        if leader.player is None:
            _count_as_vacant(game, role, turn)
            return
        # The lighter cost applies at once, so that leaving the choice open gains nothing.
        leader.activities_lost_in = turn
        game.note(f"One Leadership activity fewer in turn {turn}", "missed downtime")
        prompt = f"{name}: lose that activity, or take the role's vacancy penalty instead?"
        ask(game, Decision("downtime", prompt, Scene("Missed downtime"), role=role, amount=turn))


def _count_as_vacant(game: Game, role: Role, turn: int) -> None:
    leader = game.kingdom.leaders[role]
    leader.idle_in, leader.activities_lost_in = turn, None
    game.note(f"The {role.label}'s role counts as vacant in turn {turn}", "missed downtime")


def _downtime_options(realm: Realm, decision: Decision) -> list[Option]:
    role, turn = decision.role, decision.amount
    if role is None or role not in realm.kingdom.leaders or realm.kingdom.leaders[role].activities_lost_in != turn:
        return []
    return [
        Option("activity", "Lose the activity", f"1 Leadership activity fewer in turn {turn}"),
        Option("vacancy", "Take the vacancy penalty", f"{_vacancy_text(realm, role)}, in turn {turn}"),
    ]


def _vacancy_text(realm: Realm, role: Role) -> str:
    if role in picks_of(realm, CIVIL_SERVICE):
        return "no penalty, thanks to Civil Service"
    penalty = modifier_text(realm, vacancy_modifier(realm, role))
    return f"{penalty} and a higher Control DC" if role is Role.RULER else penalty


@question("downtime", _downtime_options)
def _answer_downtime(game: Game, decision: Decision, key: str) -> None:
    if key == "vacancy" and decision.role:
        _count_as_vacant(game, decision.role, decision.amount)
