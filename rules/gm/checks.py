"""The GM calls for a check, or overrules the degree of the latest roll.

A player rolls a called check with a button. Unlike a bare check, it affects the kingdom.
"""

from msgspec.structs import replace

from rules.base.limits import MAX_CALLED_CHECKS
from rules.base.name_matching import clean_name, match, match_each
from rules.base.refusal import Refusal
from rules.base.terms import Degree, Skill
from rules.base.wording import listed, signed
from rules.checks.amendments import RULING
from rules.checks.chance_text import chance_for_any_leader, whole_percent
from rules.checks.check import Check, leader_tags
from rules.checks.fortune_effects import open_fortunes
from rules.checks.roll import award_fame, checks_in, roll_check
from rules.checks.totals import reckon, reckon_each
from rules.core.action import Action
from rules.core.decisions import Option, ask, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.control_dc import control_dc
from rules.derived.feat_benefits import with_stand_ins
from rules.derived.hex_lookup import find_hex
from rules.derived.leader_roles import find_role, holder_of, leader_text
from rules.model.decisions import Decision
from rules.model.report import Amendment, Report
from rules.model.scenes import CalledCheck, Scene
from rules.orders.order import FORTUNE_KEYS

_KIND = "called-check"
_PASS = Option("pass", "Don't roll")
NO_ROLL = "The latest action rolled no skill check. For an earlier roll, `/gm undo` it and roll again."
DEGREES = {degree.name.lower(): degree.label.capitalize() for degree in reversed(Degree)}


class CallForCheck(Action, frozen=True, stored_as="CallForCheck"):
    skills: str  # comma-separated: whoever rolls picks one
    dc: int | None = None
    hex: str = ""
    leader: str = ""
    why: str = ""

    def apply(self, game: Game) -> None:
        skills = match_each(self.skills, {skill: skill.label for skill in Skill}, "skill")
        if not skills:
            raise Refusal("Name at least one skill, such as Trade, or several with commas between.")
        role = find_role(game, self.leader) if self.leader else None
        roller = role if role and holder_of(game, role).player is not None else None  # any player rolls for an NPC
        if sum(decision.kind == _KIND for decision in game.campaign.decisions) >= MAX_CALLED_CHECKS:
            raise Refusal(f"{MAX_CALLED_CHECKS} checks are waiting to be rolled. Settle one in `/gm inbox` first.")
        dc = control_dc(game) if self.dc is None else self.dc
        hexes = (find_hex(game, self.hex),) if self.hex else ()
        why = clean_name(self.why, "reason", 100) if self.why else "The GM's check"
        scene = Scene(why, leader=role, hexes=hexes, about=CalledCheck(tuple(skills)))
        what = listed((skill.label for skill in skills), "or") + "".join(f" in {game.place(it)}" for it in hexes)
        prompt = f"{why}: {leader_text(game, role) if role else 'a player'} rolls {what} against DC {dc}."
        game.report.title = "The GM calls for a check"
        ask(game, Decision(_KIND, prompt, scene, role=roller, amount=dc, lasting=True))


def _check(realm: Realm, decision: Decision) -> Check:
    scene = decision.scene
    hexes = tuple(hex_id for hex_id in scene.hexes if hex_id in realm.hexes)
    tags = {f"hex:{hex_id}" for hex_id in hexes} | ({f"leader:{scene.leader}"} if scene.leader else set())
    return Check(with_stand_ins(realm, scene.the(CalledCheck).skills), decision.amount, frozenset(tags), hexes)


def _ways(realm: Realm, decision: Decision) -> list[Option]:
    check = _check(realm, decision)

    def chance(one: Check) -> str:
        if decision.scene.leader:
            return whole_percent(reckon(realm, one).success_chance)
        return chance_for_any_leader(realm, one)

    rolls = [
        Option(way.skill, f"Roll {way.skill.label} {signed(way.bonus)}", chance(replace(check, skills=(way.skill,))))
        for way in reckon_each(realm, check)
    ]
    for key, name, _ in open_fortunes(realm, check):
        declared = replace(check, fortune=key)
        rolls.append(Option(key, f"{name}: {reckon(realm, declared).skill.label}", chance(declared)))
    return [*rolls, _PASS]


@question(_KIND, _ways)
def _roll(game: Game, decision: Decision, key: str) -> None:
    if key == _PASS.key:
        return
    check = _check(game, decision)
    check = replace(check, fortune=key) if key in FORTUNE_KEYS else replace(check, skills=(Skill(key),))
    if not decision.scene.leader:
        check = replace(check, tags=check.tags.union(leader_tags(game, game.actor)))
    degree = game.report.degree = roll_check(game, check).degree
    award_fame(game, degree)
    game.report.footer = "The GM says what follows."


def overrule(latest: Report | None, typed: str) -> Amendment:
    """The amendment that gives the typed degree to the last check of the latest action."""
    degree = Degree[match(typed, DEGREES, "degree").upper()]
    checks = checks_in(latest) if latest else []
    if not checks:
        raise Refusal(NO_ROLL)
    if checks[-1].degree is degree:
        raise Refusal(f"The latest roll is a {degree.label} already. Name another degree.")
    return Amendment(len(checks) - 1, RULING, degree)
