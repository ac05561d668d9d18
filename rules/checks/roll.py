"""Rolling a skill check, and changing it afterwards."""

from msgspec.structs import replace

from rules.base.terms import ABILITY_SKILLS, Ability, Degree
from rules.checks.amendments import AMENDMENT_KINDS
from rules.checks.check import Check, PendingRoll
from rules.checks.fortune_effects import FORTUNES
from rules.checks.totals import Reckoning, reckon
from rules.core.cache import one_reading
from rules.core.game import Game
from rules.core.realm import Realm
from rules.engine.held_modifiers import degrees_text
from rules.engine.tracks import change_fame
from rules.model.report import Amendment, CheckResult, Offer, Report

_GUILD_TRADE = "guild-trade"  # no real check has this tag: only the GM can judge what is a guild's trade


def roll_check(game: Game, check: Check, title: str = "") -> CheckResult:
    """A check that counts: it uses up single-use modifiers, and can be amended. Follow it with `award_fame`."""
    reckoning, for_a_guild = _reckon_both_ways(game, check)
    check = replace(check, skills=(reckoning.skill,))
    pending = _roll_die(game, check, reckoning)
    second = _roll_alongside(game, pending, reckoning)
    if _amend(game, pending):
        reckoning, for_a_guild = _reckon_both_ways(game, pending.check)
    result = _result(pending, reckoning)
    result = replace(result, remarks=(*result.remarks, *_guild_remarks(for_a_guild, pending, result)))
    game.report.offers = [
        Offer(label, Amendment(game.checks_rolled, name))
        for name, kind in AMENDMENT_KINDS.items()
        if pending.ruled is None and (label := kind.label(game, pending, result))
    ]
    game.checks_rolled += 1
    game.note(title or f"{result.skill.label} check", check=result, hexes=check.hexes)
    if second:
        game.note(f"{FORTUNES[check.fortune].name}'s {second.skill.label} check", check=second)
    if check.fortune:
        FORTUNES[check.fortune].pay(game, check)
    for modifier in {
        *reckoning.used(pending.die),
        *(reckoning.alongside.used(second.die) if reckoning.alongside and second else ()),
    }:
        if modifier.once and modifier in game.kingdom.modifiers:
            game.kingdom.modifiers.remove(modifier)
    return result


def roll_idle_check(game: Game, check: Check) -> CheckResult:
    """A check that changes nothing. It has no buttons, so only the GM's ruling can amend it."""
    reckoning = reckon(game, check)
    pending = _roll_die(game, check, reckoning)
    _amend(game, pending)
    result = _result(pending, reckoning)
    game.note(f"{result.skill.label} check", check=result, hexes=check.hexes)
    return result


def checks_in(report: Report) -> list[CheckResult]:
    """An action's checks, in the order by which an `Amendment` counts them."""
    return [change.check for change in report.changes if change.check and not change.check.alongside]


def award_fame(game: Game, degree: Degree) -> None:
    """Any critical success earns 1 Fame or Infamy. Call this once the degree is final."""
    if degree is Degree.CRITICAL_SUCCESS:
        change_fame(game, 1, "a critical success")


def _roll_die(game: Game, check: Check, reckoning: Reckoning) -> PendingRoll:
    if reckoning.assured:
        return PendingRoll(check, None, True, [])
    die = game.d20(f"the {reckoning.skill.label} check")
    if not (twice := reckoning.stacked.roll_twice):
        return PendingRoll(check, die, bool(check.fortune), [])
    other = game.d20(f"the better of two ({twice.source})")
    return PendingRoll(check, max(die, other), True, [f"the better of {die} and {other}: {twice.source}"])


def _roll_alongside(game: Game, pending: PendingRoll, reckoning: Reckoning) -> CheckResult | None:
    if not reckoning.alongside:
        return None
    die = game.d20(f"the {reckoning.alongside.skill.label} check")
    second = _result(PendingRoll(pending.check, die, True, ["rolled alongside"]), reckoning.alongside)
    pending.at_least = second.degree
    pending.remarks.append(f"the better of this and the {second.skill.label} check stands")
    return replace(second, alongside=True)


def _amend(game: Game, pending: PendingRoll) -> bool:
    mine = [index for index, amendment in enumerate(game.amendments) if amendment.check == game.checks_rolled]
    for index in mine:
        kind = AMENDMENT_KINDS[game.amendments[index].use]
        if kind.rolls and not game.amendments[index].value:
            game.amendments[index] = replace(game.amendments[index], value=game.dice.fresh_die(20))
        kind.take(game, pending, game.amendments[index].value)
    return bool(mine)


@one_reading
def _reckon_both_ways(realm: Realm, check: Check) -> tuple[Reckoning, Reckoning | None]:
    """As the check stands and, for an Economy skill, as it would be if it touched a guild's trade."""
    reckoning = reckon(realm, check)
    if reckoning.skill not in ABILITY_SKILLS[Ability.ECONOMY]:
        return reckoning, None
    return reckoning, reckon(realm, replace(check, skills=(reckoning.skill,), tags=check.tags | {_GUILD_TRADE}))


def _guild_remarks(for_a_guild: Reckoning | None, pending: PendingRoll, result: CheckResult) -> list[str]:
    """A Guildhall's bonus is the GM's to give, so it is pointed out where it would matter."""
    if not for_a_guild or pending.ruled is not None:
        return []
    degree = for_a_guild.degree(pending.die)
    remark = f"if the GM rules that it touches a guild's trade, it is a {degree.label} (/gm edit degree)"
    return [remark] if degree > result.degree else []


def _result(pending: PendingRoll, reckoning: Reckoning) -> CheckResult:
    natural = {20: ["a natural 20: one degree better"], 1: ["a natural 1: one degree worse"]}.get(pending.die or 0, [])
    shifts = [f"{shift.source}: {degrees_text(shift.value)}" for shift in reckoning.shifts_at(pending.die)]
    if reckoning.is_lifted(pending.die):
        shifts.append(f"Cooperative Leadership: {degrees_text(1)}")
    return CheckResult(
        reckoning.skill,
        pending.die,
        reckoning.bonus,
        reckoning.dc,
        max(reckoning.degree(pending.die), pending.at_least) if pending.ruled is None else pending.ruled,
        reckoning.modifiers,
        reckoning.stacked.outdone,
        (*pending.remarks, *natural, *shifts),
    )
