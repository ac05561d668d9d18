from typing import ClassVar

from rules.base.name_matching import match_term
from rules.base.terms import Skill, Who
from rules.checks.check import Check, leader_tags
from rules.checks.roll import roll_idle_check
from rules.core.action import Action
from rules.core.actor import Actor
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.control_dc import control_dc
from rules.derived.hex_lookup import find_hex


class RollCheck(Action, frozen=True, stored_as="RollCheck"):
    """A bare check, for whatever the table wants to know. It changes nothing and earns no Fame."""

    who: ClassVar[Who] = Who.PLAYERS
    skill: str
    hex: str = ""
    dc: int | None = None

    def apply(self, game: Game) -> None:
        skill = match_term(self.skill, Skill)
        check = bare_check(game, game.actor, (skill,), self.hex, self.dc)
        game.report.title = f"{skill.label} check" + "".join(f" in {game.place(hex_id)}" for hex_id in check.hexes)
        game.report.degree = roll_idle_check(game, check).degree
        game.report.footer = "A bare check changes nothing."


def bare_check(realm: Realm, actor: Actor, skills: tuple[Skill, ...], place: str, dc: int | None = None) -> Check:
    hexes = (find_hex(realm, place),) if place else ()
    tags = [*leader_tags(realm, actor), *(f"hex:{hex_id}" for hex_id in hexes)]
    return Check(skills, control_dc(realm) if dc is None else dc, frozenset(tags), hexes)
