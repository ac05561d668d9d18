from typing import ClassVar

from rules.action import Action
from rules.checks.check import Check, control_dc, leader_tags
from rules.checks.rolling import roll_idle_check
from rules.game import Game
from rules.naming import match_term
from rules.terms import Skill, Who
from rules.territory.finding import find_hex


class RollCheck(Action, frozen=True):
    """A bare check, for whatever the table wants to know. It changes nothing and earns no Fame."""

    who: ClassVar[Who] = Who.PLAYERS
    skill: str
    hex: str = ""
    dc: int | None = None

    def apply(self, game: Game) -> None:
        dc = control_dc(game) if self.dc is None else self.dc
        skill = match_term(self.skill, Skill)
        hexes = (find_hex(game, self.hex),) if self.hex else ()
        tags = [*leader_tags(game, game.actor), *(f"hex:{hex_id}" for hex_id in hexes)]
        game.report.title = f"{skill.label} check" + "".join(f" in {game.place(hex_id)}" for hex_id in hexes)
        game.report.degree = roll_idle_check(game, Check((skill,), dc, frozenset(tags), hexes)).degree
        game.report.footer = "A bare check changes nothing."
