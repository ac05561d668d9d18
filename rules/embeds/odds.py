"""The card of `/odds`."""

from discord import Embed

from rules.advice.odds import Odds, chance_with_reroll
from rules.armies.deploy_army import march_lines
from rules.base.terms import Degree
from rules.base.wording import signed
from rules.checks.chance_text import whole_percent
from rules.checks.totals import Reckoning
from rules.core.realm import Realm
from rules.embeds.activity import outcome_blocks, unpaid_text
from rules.embeds.markdown import bold, plain
from rules.embeds.pages import Block, paginate
from rules.embeds.report_lines import modifier_lines
from rules.engine.effect_text import chosen_text, describe_effects, rp_text
from rules.engine.held_modifiers import shift_text
from rules.model.scenes import March
from rules.orders.costs import cost_of
from rules.orders.order import Plan
from rules.orders.price_chances import chance_to_pay


def odds_embed(realm: Realm, odds: Odds) -> Embed:
    plan, activity = odds.plan, odds.plan.activity
    cost = cost_of(realm, plan).text or "no cost"
    lines = [f"⚠️ {plain(warning)}" for warning in filter(None, (odds.obstacle, *plan.warnings))]
    if not odds.skills:
        effects = describe_effects(realm, activity.outcomes.success if plan.outcome is None else plan.outcome)
        lines += [f"**No roll** · {cost}", plain(f"It brings: {effects}.")]
        return paginate(f"Odds for {plan.title}", [Block("", lines)])[0]
    best = odds.skills[0]
    if plan.supposing:
        lines.append(f"⚠️ The real DC is the GM's secret. These odds are for {plain(plan.supposing)}.")
    lines.append(f"{bold(f'{percent(best.success_chance)} with {best.skill.label}')} · DC {plan.dc} · {cost}")
    lines += [_table(odds.skills), _reroll_line(realm, plan, best)]
    if isinstance(plan.scene.about, March):
        lines += map(plain, march_lines(realm, plan))
    if activity.always:
        lines.append(f"**Whatever the roll**: {plain(describe_effects(realm, activity.always))}")
    prices = {
        degree: f"Pay {rp_text(price)} ({whole_percent(chance_to_pay(realm, plan, degree))} that the treasury can)"
        for degree in Degree
        if (price := activity.price_at(degree))
    }
    outcomes = outcome_blocks(realm, activity.outcomes, prices, chosen_text(activity, plan.scene))
    results = [
        block._replace(heading=f"{block.heading}: {percent(best.chances[degree])}")
        for degree, block in zip(reversed(Degree), outcomes, strict=True)
    ]
    footer = "CS is a critical success, CF a critical failure."
    if prices:
        footer += f" {unpaid_text(activity)}. These odds count that."
    blocks = [Block("", lines), *results, Block("Modifiers", _modifiers(odds.skills))]
    return paginate(f"Odds for {plan.title}", blocks, footer=footer)[0]


def percent(chance: float, sign: str = "%") -> str:
    """Two decimals are exact for the quarters of a percent that two d20s give."""
    return f"{round(chance * 100, 2):g}{sign}"


def _table(skills: list[Reckoning]) -> str:
    rows = [["%", "CS", "S", "F", "CF"]]
    rows += [[it.skill.label, *(percent(chance, sign="") for chance in reversed(it.chances))] for it in skills]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = (
        f"{name:<{widths[0]}}" + "".join(f"{cell:>{max(widths[1:]) + 2}}" for cell in cells) for name, *cells in rows
    )
    return "\n".join(["```", *lines, "```"])


def _reroll_line(realm: Realm, plan: Plan, best: Reckoning) -> str:
    renown, chance = realm.kingdom.renown.capitalize(), chance_with_reroll(realm, plan, best)
    if chance is None:
        return f"It has a fortune effect already, so {renown} can't reroll it."
    return f"Rerolling a failure for 1 {renown} makes it **{percent(chance)}**. The kingdom has {realm.kingdom.fame}."


def _modifiers(skills: list[Reckoning]) -> list[str]:
    """Each skill's modifiers. Those that all the skills share are listed once, at the end."""
    each = [[*modifier_lines(it.modifiers), *_remarks(it)] for it in skills]
    shared = [part for part in each[0] if all(part in parts for parts in each)] if len(skills) > 1 else []
    parts = {
        f"{it.skill.label} {signed(it.bonus)}": [part for part in own if part not in shared]
        for it, own in zip(skills, each, strict=True)
    }
    parts |= {"Each includes": shared} if shared else {}
    return [bold(name) + (f"\n> {', '.join(own)}" if own else "") for name, own in parts.items()]


def _remarks(reckoning: Reckoning) -> list[str]:
    remarks = [f"{shift.source}: {shift_text(shift)}" for shift in reckoning.stacked.shifts]
    if reckoning.stacked.roll_twice:
        remarks.append(f"{reckoning.stacked.roll_twice.source}: the better of two rolls")
    return [plain(remark) for remark in remarks]
