"""An activity's page in the rule look-up."""

from rules.base.terms import Degree, Rank, Skill
from rules.base.wording import capitalised, listed, signed
from rules.book.activities import Activity
from rules.book.entry import Outcomes
from rules.core.realm import Realm
from rules.derived.skill_uses import needed_rank
from rules.embeds.markdown import fact_lines, plain
from rules.embeds.pages import Block, Pages, paginate
from rules.engine.effect_text import chosen_text, describe_effects, rp_text
from rules.engine.held_modifiers import modifier_text
from rules.model.effects import Effects


def activity_pages(realm: Realm, key: str) -> Pages:
    activity = realm.rules.activities[key]
    is_sure = not activity.skills and activity.outcomes == Outcomes(success=activity.outcomes.success)
    facts = {
        "Skill": _skills(realm, activity),
        "DC": "no roll" if is_sure else _dc(activity),
        "Cost": rp_text(activity.cost) if activity.cost else "",
        "Limit": _limit(activity),
        "Not in one hex and turn with": listed((realm.rules.activities[it].name for it in activity.not_with), "or"),
        "Modifiers": listed(modifier_text(realm, modifier) for modifier in activity.modifiers),
        "Whatever the roll": describe_effects(realm, activity.always) if activity.always else "",
    }
    lines = [plain(activity.summary), *fact_lines(facts)]
    prices = {degree: f"Pay {rp_text(price)}" for degree in Degree if (price := activity.price_at(degree))}
    footer = f"{activity.step.label} activity" + (f", step {activity.slot}" if activity.slot else "")
    if prices:
        footer += f" · {unpaid_text(activity)}."
    outcomes = outcome_blocks(realm, activity.outcomes, prices, chosen_text(activity))
    if is_sure:
        outcomes = [Block("Effect", [_line(realm, activity.outcomes.success, None, chosen_text(activity))])]
    return paginate(activity.name, [Block("", lines), *outcomes], footer=footer)


def unpaid_text(activity: Activity) -> str:
    forced = "makes a success a failure, and adds 1 to a Ruin"
    return f"A price that can't be paid {forced if activity.price_is_forced else 'makes it a critical failure'}"


def outcome_blocks(
    realm: Realm, outcomes: Outcomes, first: dict[Degree, str] | None = None, chosen: str = ""
) -> list[Block]:
    """A block for each degree, best first. `first` has text to put before a degree's effects, such as its price."""
    return [
        Block(degree.label.capitalize(), [_line(realm, outcomes.at(degree), (first or {}).get(degree), chosen)])
        for degree in reversed(Degree)
    ]


def _line(realm: Realm, effects: Effects, lead: str | None, chosen: str) -> str:
    text = "; ".join(filter(None, [lead, describe_effects(realm, effects, chosen) if effects or not lead else ""]))
    return plain(f"{capitalised(text)}.")


def _skills(realm: Realm, activity: Activity) -> str:
    skills = "any" if len(activity.skills) == len(Skill) else listed((skill.label for skill in activity.skills), "or")
    if not skills or needed_rank(realm, activity.rank) is Rank.UNTRAINED:
        return skills
    exempt = listed(skill.label for skill in activity.at_any_rank)
    return f"{skills} ({activity.rank}, but {exempt} at any rank)" if exempt else f"{skills} ({activity.rank})"


def _dc(activity: Activity) -> str:
    text = str(activity.dc or activity.dc_text) + (f" {signed(activity.dc_plus)}" if activity.dc_plus else "")
    repeated = activity.dc_plus_if_repeated
    return f"{text}, {signed(repeated)} if it was attempted last turn" if repeated else text


def _limit(activity: Activity) -> str:
    steps = sorted(activity.per_turn.items())
    return ", ".join(f"{most} from level {level}" if level > 1 else f"{most} a turn" for level, most in steps)
