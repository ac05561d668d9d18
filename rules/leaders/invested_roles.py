"""Invested roles: four by the players' choice, and any more by the GM's word."""

from typing import ClassVar

from msgspec.structs import replace

from rules.advancement.feats import ask_pick
from rules.base.name_matching import match_term
from rules.base.refusal import Refusal
from rules.base.terms import Degree, Role, Who
from rules.base.wording import listed
from rules.core.action import Action
from rules.core.decisions import Option, ask, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.feat_benefits import has_feat
from rules.derived.leader_roles import CIVIL_SERVICE
from rules.leaders.new_leadership import INVEST, NEW_LEADERSHIP
from rules.model.decisions import Decision
from rules.model.leaders import INVESTED_ROLES
from rules.model.report import Placement
from rules.model.scenes import Scene


def set_invested(game: Game, role: Role, invested: bool, why: str) -> None:
    roles = game.kingdom.invested
    roles[:] = [other for other in roles if other is not role]
    if invested:
        roles.append(role)
    ability = game.rules.roles[role].ability.label
    checks = f"{ability} checks" if game.rules.invested_bonuses else "Leadership bonuses replace its bonus"
    game.note(f"{role.label} is {'invested' if invested else 'no longer invested'}", f"{why} ({checks})")


class InvestRole(Action, frozen=True, stored_as="InvestRole"):
    """The GM invests a role, even beyond the usual four, or ends its investment."""

    role: str
    invested: bool = True

    def apply(self, game: Game) -> None:
        role = match_term(self.role, Role)
        if (role in game.kingdom.invested) is self.invested:
            state = "already invested. Set invested to False to end that" if self.invested else "not invested"
            raise Refusal(f"The {role.label}'s role is {state}. `/leader show` lists the roles.")
        game.report.title = "Invested roles"
        game.report.placement = Placement.EDITS
        set_invested(game, role, self.invested, "the GM's ruling")
        game.report.footer = f"Invested: {listed(role.label for role in game.kingdom.invested) or 'none'}"


def ask_investments(game: Game, changed: tuple[str, ...] = ()) -> None:
    now = listed(role.label for role in game.kingdom.invested) or "none"
    ask(game, Decision(INVEST, f"Invested now: {now}. Change any?", Scene("Invested roles"), taken=changed))


def _swaps(realm: Realm, decision: Decision) -> list[Option]:
    invested, roles = realm.kingdom.invested, realm.rules.roles
    going = [role for role in invested if role not in decision.taken]
    coming = [role for role in Role if role not in invested and role not in decision.taken]
    if len(invested) < INVESTED_ROLES:
        swaps = [Option(new, f"Invest {new.label}", roles[new].ability.label) for new in coming]
    else:
        ability = {role: roles[role].ability.label for role in Role}
        swaps = [
            Option(f"{new} {old}", f"{new.label} for {old.label}", f"{ability[old]} → {ability[new]}")
            for new in coming
            for old in going
        ]
    return [Option("done", "Keep these"), *swaps]


@question(INVEST, _swaps)
def _swap(game: Game, decision: Decision, key: str) -> None:
    if key != "done":
        for role, invested in zip(key.split(), (True, False), strict=False):
            set_invested(game, Role(role), invested, "New Leadership")
        ask_investments(game, (*decision.taken, *key.split()))


def offer_reorganising(game: Game, *, investing: bool) -> None:
    """Buttons for the choices that come with New Leadership, which most tables will leave as they are."""
    after = Reorganise(INVEST, game.turn, len(game.kingdom.turn.attempts))
    if investing:
        game.offer_follow_up("Change invested roles", after)
    if has_feat(game, CIVIL_SERVICE):
        game.offer_follow_up("Move Civil Service", replace(after, what=CIVIL_SERVICE))


class Reorganise(Action, frozen=True, stored_as="Reorganise"):
    who: ClassVar[Who] = Who.PLAYERS
    what: str
    turn: int
    attempts: int  # the turn's number of attempts just after that New Leadership, to tell if another has followed

    def apply(self, game: Game) -> None:
        turn = game.kingdom.turn
        last = turn.attempts[-1] if (turn.number, len(turn.attempts)) == (self.turn, self.attempts) else None
        earned = last and last.activity == NEW_LEADERSHIP and last.skill and last.degree != Degree.CRITICAL_FAILURE
        if not earned or turn.reorganised.get(self.what) == self.attempts:
            raise Refusal("That is allowed once, straight after its New Leadership. `/leader appoint` rolls another.")
        turn.reorganised[self.what] = self.attempts
        game.report.title = "New Leadership"
        if self.what == INVEST:
            ask_investments(game)
        else:
            ask_pick(game, game.rules.feats[CIVIL_SERVICE], lasting=False)
