"""The orders that a commander gives in a battle, and who may give them."""

from typing import ClassVar

from rules.armies.commanders import commander_of, commander_roles
from rules.base.refusal import Refusal
from rules.base.terms import Who
from rules.base.wording import counted, listed
from rules.battles.course import fighting
from rules.battles.fight import RETREAT, Fight
from rules.battles.moves import bar_on, is_maneuver, legal_moves, moves_of
from rules.battles.record_text import move_text
from rules.battles.turns import end_army_turn, play_move
from rules.core.action import Action
from rules.core.actor import Actor, is_allowed, roles_of
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.leader_roles import leader_text
from rules.model.battle_record import Move
from rules.model.battles import Fighter


def may_command(realm: Realm, actor: Actor, fighter: Fighter) -> bool:
    """A GM, its commander, or any leader if it has no commander who can act."""
    if actor.gm or fighter.enemy or not is_allowed(realm, actor, Who.PLAYERS):
        return actor.gm
    if commander_of(realm, fighter.army) in actor.seats:
        return True
    return bool(roles_of(realm, actor)) and all(
        role in actor.sidelined for role in commander_roles(realm, fighter.army)
    )


class TakeWarAction(Action, frozen=True, stored_as="TakeWarAction"):
    """A button gives the battle's `number` and `moves` as they were, so that it can't act at a later moment."""

    who: ClassVar[Who] = Who.PLAYERS
    move: Move
    battle: int = 0
    moves: int | None = None

    def apply(self, game: Game) -> None:
        with fighting(game) as fight:
            _require_command(game, fight, self.battle, self.moves)
            if self.move not in moves_of(fight, self.move.action):
                raise Refusal(why_not(fight, self.move.action))
            _confirm_giving_up(game, fight, self.move)
            purpose = f"{fight.actor.name}'s {fight.rules.actions[self.move.action].name}"
            fight.action_die = lambda: game.d20(purpose)
            play_move(fight, self.move)


class EndArmyTurn(Action, frozen=True, stored_as="EndArmyTurn"):
    who: ClassVar[Who] = Who.PLAYERS
    battle: int = 0
    moves: int | None = None

    def apply(self, game: Game) -> None:
        with fighting(game) as fight:
            _require_command(game, fight, self.battle, self.moves)
            game.note(f"{fight.actor.name} ends its turn", f"{counted(fight.battle.actions_left, 'action')} unused")
            end_army_turn(fight)


def why_not(fight: Fight, key: str) -> str:
    """Why the army whose turn it is can't take this war action as it was asked, and what it can do."""
    actor, actions = fight.actor, fight.rules.actions
    name = actions[key].name if key in actions else "that"
    if ways := moves_of(fight, key):
        choices = listed((move_text(fight.battle, actions, move) for move in ways), "or")
        return f"{actor.name} can't aim {name} that way. Choose {choices}."
    match bar_on(fight, key):
        case "unknown":
            cause = "it hasn't the type or the tactic for that"
        case "cost":
            cause = f"that takes {actions[key].cost} actions, and it has {fight.battle.actions_left} left"
        case "pinned" | "routed" as condition:
            cause = f"it is {condition}"
        case "":
            cause = _LACKS.get(actions[key].aim, "it has no enemy in reach, or no shots left")
    others = listed(dict.fromkeys(actions[move.action].name for move in legal_moves(fight)), "or")
    return f"{actor.name} can't take {name} now: {cause}. It can take {others}, or end its turn."


_LACKS = {
    "approach": "there is no other enemy that it could engage",
    "flank": "it must be near and not engaged, with a near enemy to engage",
    "holder": "it isn't engaged",
    "rally": "it is neither shaken nor routed",
    "retreat": "it is engaged",
    "patient": "no ally is hurt and untreated",
    "relief": "no ally is outflanked",
    "outflanked": "no enemy in reach is outflanked",
    "fortification": "there is no fortification, or it has too few shots",
    "ambush": "that comes before its first action, and before any enemy's",
    "salvo": "that comes before its first action, and before any enemy's",
    "reaction": "that is a reaction, which the bot takes for it",
}


def _require_command(game: Game, fight: Fight, number: int, moves: int | None) -> None:
    battle, fighter = fight.battle, fight.actor
    if number not in (0, battle.number) or moves not in (None, battle.moves):
        raise Refusal("The battle has moved on since that was offered. `/battle show` has it as it stands.")
    if may_command(game, game.actor, fighter):
        return
    if fighter.enemy:
        raise Refusal(f"It is the turn of {fighter.name}, an enemy, which the GM plays.")
    if not (roles := commander_roles(game, fighter.army)):
        raise Refusal(f"It is the turn of {fighter.name}, whose orders come from a leader, or from the GM.")
    raise Refusal(
        f"It is the turn of {fighter.name}, whose orders come from {leader_text(game, roles[0])}, or from the GM. "
        "If they can't play, `/army command` relieves them."
    )


def _confirm_giving_up(game: Game, fight: Fight, move: Move) -> None:
    actor, action = fight.actor, fight.rules.actions[move.action]
    if actor.fort is not None and (is_maneuver(action) or move.action == RETREAT):
        fort = fight.battle.forts[actor.fort].name
        game.confirm(f"{action.name} takes {actor.name} out of its fortification, {fort}, for good.", "Come out")
    if actor.distant and move.action == RETREAT:
        game.confirm(f"{actor.name} is distant already, so it would leave the battle, routed.", "Leave the field")
