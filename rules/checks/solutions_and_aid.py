"""Help that the kingdom holds for one check this turn: the two Solutions, and foreign aid."""

from msgspec.structs import replace

from rules.base.terms import Degree
from rules.checks.check import Check, PendingRoll, reroll
from rules.checks.fortune_effects import SOLUTIONS, has_token
from rules.checks.totals import reckon
from rules.core.game import Game
from rules.core.realm import Realm
from rules.engine.apply_effects import call
from rules.engine.tracks import change_xp
from rules.model.modifiers import Modifier, ModifierType
from rules.model.report import CheckResult
from rules.model.scenes import Scene
from rules.model.turn import Token

CREATIVE_BONUS = 2
UNUSED_XP = 10


def token_text(token: Token) -> str:
    return SOLUTIONS.get(token.kind, f"Foreign aid +{token.value}")


def cash_in_tokens(game: Game) -> None:
    for token in game.kingdom.turn.tokens:
        if token.kind in SOLUTIONS:
            change_xp(game, UNUSED_XP, f"an unused {token_text(token)}")
    game.kingdom.turn.tokens.clear()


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


def _with_bonus(check: Check, value: int, source: str) -> Check:
    return replace(check, modifiers=(*check.modifiers, Modifier(ModifierType.CIRCUMSTANCE, value, source)))


def creative_label(realm: Realm, pending: PendingRoll, result: CheckResult) -> str:
    allowed = not pending.fortune and pending.check.tags.isdisjoint(SOLUTIONS) and has_token(realm, "creative-solution")
    worth_it = result.degree is not Degree.CRITICAL_SUCCESS
    return f"Creative Solution (reroll at +{CREATIVE_BONUS})" if allowed and worth_it else ""


def take_creative(game: Game, pending: PendingRoll, die: int) -> None:
    game.kingdom.turn.tokens.remove(Token("creative-solution"))
    pending.check = _with_bonus(pending.check, CREATIVE_BONUS, "Creative Solution")
    reroll(pending, die, "Creative Solution")


def _useful_aid(realm: Realm, pending: PendingRoll) -> Token | None:
    """The smallest aid that raises the degree. It is a circumstance bonus, so another may already outdo it."""

    def degree_with(value: int) -> Degree:
        return max(reckon(realm, _with_bonus(pending.check, value, "")).degree(pending.die), pending.at_least)

    held = sorted((token for token in realm.kingdom.turn.tokens if token.kind == "aid"), key=lambda aid: aid.value)
    return next((aid for aid in held if degree_with(aid.value) > degree_with(0)), None)


def aid_label(realm: Realm, pending: PendingRoll, result: CheckResult) -> str:
    aid = _useful_aid(realm, pending)
    return token_text(aid) if aid else ""


def take_aid(game: Game, pending: PendingRoll, _: int) -> None:
    if aid := _useful_aid(game, pending):
        game.kingdom.turn.tokens.remove(aid)
        pending.check = _with_bonus(pending.check, aid.value, "foreign aid")
