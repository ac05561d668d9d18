"""A member's private panel. It should fit a phone's screen with its buttons, so it says little."""

from collections.abc import Sequence

from discord import Embed

from rules.advice.next_steps import NextSteps
from rules.base.terms import Commodity, Role, Who
from rules.base.wording import listed, shortened
from rules.core.actor import Actor, is_allowed, roles_of
from rules.core.realm import Realm
from rules.core.secrets import report_for_players
from rules.council.approval import Approver
from rules.derived.army_lookup import own_armies
from rules.derived.leader_roles import leader_text
from rules.embeds.markdown import bold, plain
from rules.embeds.orders import HELD, held_text
from rules.embeds.pages import Block, paginate
from rules.embeds.proposals import Standing
from rules.embeds.result import prompt_lines
from rules.embeds.status_lines import standing_line, warning_lines
from rules.model.decisions import Decision
from rules.model.report import Report
from rules.model.turn import Phase
from rules.orders.allowances import civic_places, leadership_left, region_left
from rules.orders.army_allowance import ready_armies
from rules.orders.costs import cost_of
from rules.orders.legal_options import chance_text
from rules.orders.order import Plan
from rules.turn.who_is_done import everyone_is_done, roles_not_done

_LINE, _LABEL, _PROPOSAL = 300, 80, 40  # characters
_HOW_TO_JOIN = "You are watching. To play, ask the GM for a leader's role: they give one with `/leader assign`."


def panel_embed(
    realm: Realm,
    known: Realm,
    actor: Actor,
    steps: NextSteps,
    shown: Sequence[Decision],
    proposed: Sequence[Standing],
    held_by: Approver | None,
) -> Embed:
    """`shown` are the choices whose buttons are on the panel, and `known` is the game as this member may see it.

    `held_by` is whose approval any of the best moves needs.
    """
    food = f"Food **{realm.kingdom.commodities[Commodity.FOOD]}**"
    lines = [*warning_lines(realm)[:1], f"{standing_line(realm)} · {food}", *_own_lines(realm, actor, steps)]
    prompts = [shortened(line, _LINE) for line in prompt_lines(known, shown, actor.sidelined)]
    footer = "Blue buttons are the best moves now." if steps.best else ""
    if held_by:
        footer = f"{footer} {held_text(held_by)}"
    blocks = [Block("", lines), Block("To decide", prompts), Block("Proposed", _proposal_lines(proposed))]
    return paginate(_title(realm, actor), blocks, footer=footer)[0]


def plan_label(realm: Realm, plan: Plan, *, held: bool) -> str:
    """`Claim Hex: 4.5 · 65% · 1 RP`. A long name is cut short, so that the chance and cost fit on a button."""
    figures = f" · {chance_text(realm, plan)} · {cost_of(realm, plan).text or 'free'}"
    mark = f"{HELD} " if held else ""
    return mark + shortened(plan.title, max(_LABEL - len(mark + figures), len(plan.activity.name))) + figures


def outcome_text(report: Report) -> str:
    """What an action came to, in one line."""
    if report.degree:
        return report.headline
    changes = report_for_players(report).changes
    if changes and not any(it.section for it in changes):  # a report in sections is too long for one line
        return shortened(f"{report.title}: {changes[-1].heading}", _LINE)
    return report.title


def _proposal_lines(proposed: Sequence[Standing]) -> list[str]:
    """A lone proposal is rolled from the panel, so it has its odds and cost. Several have theirs in their menu."""
    lines = [f"{bold(shortened(it.title, _PROPOSAL))} · {it.score}" for it in proposed]
    return [*lines, plain(shortened(proposed[0].outlook, _LINE))] if len(proposed) == 1 else lines


def _title(realm: Realm, actor: Actor) -> str:
    own = roles_of(realm, actor)
    who = listed(role.label for role in own) or ("GM" if actor.gm else realm.kingdom.name)
    when = {
        Phase.ACTIVITIES: f"Turn {realm.turn}",
        Phase.EVENTS: f"Turn {realm.turn}, Event phase",
        Phase.OVER: f"Turn {realm.turn} is over" if realm.turn else "Before the first turn",
    }
    return f"{who} · {when[realm.kingdom.turn.phase]}"


def _own_lines(realm: Realm, actor: Actor, steps: NextSteps) -> list[str]:
    if realm.kingdom.destroyed:
        return []
    if not is_allowed(realm, actor, Who.PLAYERS):
        return [plain(actor.barred or _HOW_TO_JOIN)]
    match realm.kingdom.turn.phase:
        case Phase.ACTIVITIES:
            return [_left_line(realm, roles_of(realm, actor)), *_waiting_lines(realm, actor, steps)]
        case Phase.EVENTS if any(not choice.lasting for choice in steps.choices):
            return ["The turn closes once the choices are made."]
        case Phase.EVENTS:
            return ["The turn is waiting for someone else's choice."]
        case _:
            return [] if steps.may_start else [f"The GM starts turn {realm.turn + 1}."]


def _left_line(realm: Realm, own: Sequence[Role]) -> str:
    parts = []
    for role in own:
        whose = f" as {role.label}" if len(own) > 1 else ""
        parts.append(f"**{max(0, leadership_left(realm, role))}** Leadership{whose}")
    parts += [f"**{max(0, region_left(realm))}** Region", f"**{len(civic_places(realm))}** Civic"]
    if own_armies(realm):
        parts.append(f"**{len(ready_armies(realm))}** Army")
    return f"Left: {' · '.join(parts)}"


def _waiting_lines(realm: Realm, actor: Actor, steps: NextSteps) -> list[str]:
    if everyone_is_done(realm, actor.sidelined):
        return [bold("Every leader is done.")]
    if steps.may_be_done:
        return []
    waiting = plain(listed(leader_text(realm, role) for role in roles_not_done(realm, actor.sidelined)))
    done = "You are done. " if roles_of(realm, actor) else ""
    return [f"{done}Waiting for {waiting}."] if waiting else []
