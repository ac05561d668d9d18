"""Handing a side of the battle to the bot, and taking it back."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from rules.base.refusal import NothingChanges, Refusal
from rules.base.terms import Who
from rules.battles.actions import may_command
from rules.battles.aftermath import battle_name
from rules.battles.course import fighting
from rules.core.action import Action
from rules.core.actor import require, roles_of
from rules.core.game import Game

Sides = Literal["kingdom", "enemy", "both"]


class HandOver(Action, frozen=True, stored_as="HandOverBattle"):
    who: ClassVar[Who] = Who.PLAYERS
    sides: Sides | None = None  # or else the kingdom's. For a GM it is the enemy's, if that would change
    to_bot: bool = True
    battle: int = 0  # for a button: the battle that it was drawn for

    def apply(self, game: Game) -> None:
        with fighting(game) as fight:
            battle = fight.battle
            if self.battle not in (0, battle.number):
                raise Refusal("That button was for an earlier battle. `/battle show` has the present one.")
            sides = self.sides or ("enemy" if game.actor.gm and battle.enemy_is_auto != self.to_bot else "kingdom")
            if sides != "kingdom":
                require(game, game.actor, Who.GM)
            elif not (roles_of(game, game.actor) or any(may_command(game, game.actor, it) for it in battle.fighters)):
                raise Refusal("Only a leader, an army's commander or the GM can say who commands the kingdom's armies.")
            before = battle.kingdom_is_auto, battle.enemy_is_auto
            if sides != "enemy":
                battle.kingdom_is_auto = self.to_bot
            if sides != "kingdom":
                battle.setup = replace(battle.setup, gm_commands=not self.to_bot)
            whose = {"kingdom": "the kingdom's armies", "enemy": "the enemy", "both": "both sides"}[sides]
            who = "The bot" if self.to_bot else "The GM" if sides == "enemy" else "The table"
            if before == (battle.kingdom_is_auto, battle.enemy_is_auto):
                raise NothingChanges(f"{who} already commands {whose}.")
            if sides != "both" and battle.kingdom_is_auto and battle.enemy_is_auto:
                question = f"Let the bot command every army, and fight {battle_name(game, battle)} to its end?"
                game.confirm(question, "Fight it out")
            game.note(f"{who} commands {whose}")
