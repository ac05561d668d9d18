"""Help that the kingdom holds for one check this turn: the two Solutions, and foreign aid."""

from msgspec.structs import replace

from rules.activities.order import ADJUSTMENTS, Order, Plan
from rules.checks.check import Check
from rules.checks.fame import reroll
from rules.checks.reckoning import reckon
from rules.checks.rolling import USES, Throw, Use
from rules.effects import call
from rules.game import Game
from rules.model.effects import Scene
from rules.model.modifiers import Modifier, ModifierType
from rules.model.turn import Token, TokenKind
from rules.realm import Realm
from rules.refusal import Refusal
from rules.report import CheckResult
from rules.terms import Degree
from rules.tracks import change_xp

CREATIVE_BONUS = 2
UNUSED_XP = 10
SOLUTIONS = {"creative-solution": "Creative Solution", "supernatural-solution": "Supernatural Solution"}


def has_token(realm: Realm, kind: TokenKind) -> bool:
    return any(token.kind == kind for token in realm.kingdom.turn.tokens)


def token_text(token: Token) -> str:
    return SOLUTIONS.get(token.kind, f"Foreign aid +{token.value}")


def spend_token(game: Game, kind: TokenKind) -> None:
    _require_token(game, kind)
    game.kingdom.turn.tokens.remove(Token(kind))


def cash_in_tokens(game: Game) -> None:
    for token in game.kingdom.turn.tokens:
        if token.kind in SOLUTIONS:
            change_xp(game, UNUSED_XP, f"an unused {token_text(token)}")
    game.kingdom.turn.tokens.clear()


def _require_token(realm: Realm, kind: TokenKind) -> None:
    if not has_token(realm, kind):
        raise Refusal(f"The kingdom holds no {SOLUTIONS[kind]}. The Leadership activity of that name earns one.")


@call("creative-solution", f"one check this turn can be rerolled at +{CREATIVE_BONUS} (unused: XP +{UNUSED_XP})")
def _gain_creative(game: Game, scene: Scene, _: str) -> None:
    _gain(game, Token("creative-solution"), f"a button on a roll this turn rerolls it at +{CREATIVE_BONUS}")


@call("supernatural-solution", f"one check this turn can roll Magic too and keep the better (unused: XP +{UNUSED_XP})")
def _gain_supernatural(game: Game, scene: Scene, _: str) -> None:
    _gain(game, Token("supernatural-solution"), "choose it before a check this turn to roll Magic as well")


@call("aid", "+{} circumstance on one check this turn, added after the roll")
def _gain_aid(game: Game, scene: Scene, value: str) -> None:
    _gain(game, Token("aid", int(value)), "a button offers it on any roll this turn that it would improve")


def _gain(game: Game, token: Token, use: str) -> None:
    game.kingdom.turn.tokens.append(token)
    game.note(f"{token_text(token)} is ready", use)


@ADJUSTMENTS.add("supernatural-solution")
def _declare_supernatural(realm: Realm, order: Order, plan: Plan) -> None:
    if order.fortune != "supernatural-solution":
        return
    _require_token(realm, "supernatural-solution")
    if plan.activity.key in SOLUTIONS or not plan.skills:
        raise Refusal(f"A Supernatural Solution can't help with {plan.title}. Leave it out.")


def _with_bonus(check: Check, value: int, source: str) -> Check:
    return replace(check, modifiers=(*check.modifiers, Modifier(ModifierType.CIRCUMSTANCE, value, source)))


def _creative_label(realm: Realm, throw: Throw, result: CheckResult) -> str:
    allowed = not throw.fortune and throw.check.tags.isdisjoint(SOLUTIONS) and has_token(realm, "creative-solution")
    worth_it = result.degree is not Degree.CRITICAL_SUCCESS
    return f"Creative Solution (reroll at +{CREATIVE_BONUS})" if allowed and worth_it else ""


def _take_creative(game: Game, throw: Throw, die: int) -> None:
    spend_token(game, "creative-solution")
    throw.check = _with_bonus(throw.check, CREATIVE_BONUS, "Creative Solution")
    reroll(throw, die, "Creative Solution")


def _useful_aid(realm: Realm, throw: Throw) -> Token | None:
    """The smallest aid that raises the degree. It is a circumstance bonus, so another may already outdo it."""

    def degree_with(value: int) -> Degree:
        return reckon(realm, _with_bonus(throw.check, value, "")).degree(throw.die)

    held = sorted((token for token in realm.kingdom.turn.tokens if token.kind == "aid"), key=lambda aid: aid.value)
    return next((aid for aid in held if degree_with(aid.value) > degree_with(0)), None)


def _aid_label(realm: Realm, throw: Throw, result: CheckResult) -> str:
    aid = _useful_aid(realm, throw) if throw.ruled is None else None
    return token_text(aid) if aid else ""


def _take_aid(game: Game, throw: Throw, _: int) -> None:
    if aid := _useful_aid(game, throw):
        game.kingdom.turn.tokens.remove(aid)
        throw.check = _with_bonus(throw.check, aid.value, "foreign aid")


USES.add("creative-solution")(Use(_creative_label, _take_creative, rolls=True))
USES.add("aid")(Use(_aid_label, _take_aid))
