"""Fortune effects that are declared before the roll. A check can have one at most."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.base.refusal import Refusal
from rules.base.registry import Registry
from rules.base.terms import Skill
from rules.checks.check import Check
from rules.core.decisions import Option
from rules.core.game import Game
from rules.core.realm import Realm


@dataclass(frozen=True)
class Declared:
    name: str
    barred: Callable[[Realm, Check, Skill], str]  # why it can't be used with this skill, or "" when it can
    pay: Callable[[Game, Check], None]  # the check has only the skill that was used
    alongside: Skill | None = None  # rolled too, against the same DC; the better degree stands


FORTUNES: Registry[Declared] = Registry()


def open_fortunes(realm: Realm, check: Check) -> list[Option]:
    """Those that could be declared on this check. Each key is a value for `Check.fortune`."""
    return [
        Option(key, fortune.name)
        for key, fortune in FORTUNES.items()
        if not all(fortune.barred(realm, check, skill) for skill in check.skills)
    ]


def declarable_skills(realm: Realm, check: Check) -> tuple[Skill, ...]:
    """The check's skills that its declared fortune can be used with. With none, it is refused."""
    if not check.skills:
        raise Refusal(f"There is no roll here to use {FORTUNES[check.fortune].name} on. Leave it out.")
    reasons = {skill: FORTUNES[check.fortune].barred(realm, check, skill) for skill in check.skills}
    if all(reasons.values()):
        raise Refusal(reasons[check.skills[0]])
    return tuple(skill for skill, reason in reasons.items() if not reason)
