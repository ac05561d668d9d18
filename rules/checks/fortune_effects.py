"""Fortune effects that are declared before the roll. A check can have one at most."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.base.refusal import Refusal
from rules.base.terms import Skill
from rules.base.wording import listed
from rules.checks.check import Check
from rules.core.decisions import Option
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.feat_benefits import picks_of
from rules.model.turn import Token, TokenKind

SOLUTIONS = {"creative-solution": "Creative Solution", "supernatural-solution": "Supernatural Solution"}


@dataclass(frozen=True)
class FortuneEffect:
    name: str
    barred: Callable[[Realm, Check, Skill], str]  # why it can't be used with this skill, or "" when it can
    pay: Callable[[Game, Check], None]  # the check has only the skill that was used
    alongside: Skill | None = None  # rolled too, against the same DC; the better degree stands


def has_token(realm: Realm, kind: TokenKind) -> bool:
    return any(token.kind == kind for token in realm.kingdom.turn.tokens)


def _assurance_barred(realm: Realm, check: Check, skill: Skill) -> str:
    assured = [pick for pick in picks_of(realm, "kingdom-assurance") if pick]
    if not assured:
        return "The kingdom has no Kingdom Assurance. It is a feat, which a level-up can bring; roll without it."
    usable = [Skill(pick) for pick in assured if pick in check.skills]
    if not usable:
        return f"Kingdom Assurance covers only {listed(map(str.capitalize, assured))}. Roll this check without it."
    if skill in usable and skill not in realm.kingdom.turn.assured:
        return ""
    return f"Kingdom Assurance in {listed(skill.label for skill in usable)} is used for this turn. Roll without it."


def _use_assurance(game: Game, check: Check) -> None:
    game.kingdom.turn.assured.append(check.skills[0])


def _supernatural_barred(realm: Realm, check: Check, skill: Skill) -> str:
    if not has_token(realm, "supernatural-solution"):
        return "The kingdom holds no Supernatural Solution. The Leadership activity of that name earns one."
    return "" if check.tags.isdisjoint(SOLUTIONS) else "A Solution can't help with a Solution's check. Leave it out."


def _use_supernatural(game: Game, check: Check) -> None:
    game.kingdom.turn.tokens.remove(Token("supernatural-solution"))


FORTUNES = {
    "assurance": FortuneEffect("Kingdom Assurance", _assurance_barred, _use_assurance),
    "supernatural-solution": FortuneEffect(
        "Supernatural Solution", _supernatural_barred, _use_supernatural, Skill.MAGIC
    ),
}


def open_fortunes(realm: Realm, check: Check) -> list[Option]:
    """The fortune effects that could be declared on this check. Each key is a value for `Check.fortune`."""
    return [
        Option(key, fortune.name)
        for key, fortune in FORTUNES.items()
        if not all(fortune.barred(realm, check, skill) for skill in check.skills)
    ]


def declarable_skills(realm: Realm, check: Check) -> tuple[Skill, ...]:
    """The check's skills that its declared fortune effect can be used with. Refuses if there are none."""
    if not check.skills:
        raise Refusal(f"There is no roll here to use {FORTUNES[check.fortune].name} on. Leave it out.")
    reasons = {skill: FORTUNES[check.fortune].barred(realm, check, skill) for skill in check.skills}
    if all(reasons.values()):
        raise Refusal(reasons[check.skills[0]])
    return tuple(skill for skill, reason in reasons.items() if not reason)
