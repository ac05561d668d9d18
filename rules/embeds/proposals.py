"""Proposals in words: three short lines each on the board, and a card for one."""

from collections.abc import Collection
from typing import NamedTuple

from discord import Embed

from rules.base.refusal import Refusal
from rules.base.terms import Role
from rules.base.wording import listed, shortened
from rules.core.realm import Realm
from rules.core.votes import Tally, tally
from rules.council.approval import Approval
from rules.council.proposals import BACK, OBJECT, plan_of, proposer_name
from rules.council.spending import demands
from rules.embeds.markdown import bold, plain
from rules.embeds.pages import Block, paginate
from rules.model.proposals import Proposal
from rules.orders.guidance import prospect
from rules.orders.order import Plan

_TITLE, _OUTLOOK, _NAME = 50, 100, 16  # characters on the board, which must hold a full list on one page


class Standing(NamedTuple):
    """A proposal as it is now."""

    proposal: Proposal
    plan: Plan | None  # none if it is no longer legal
    outlook: str  # its odds and cost, or why it can't be rolled
    proposer: str
    votes: Tally
    backers_lacking: int = 0
    needs_the_gm: bool = False

    @property
    def title(self) -> str:
        return self.plan.title if self.plan else self.proposal.title

    @property
    def status(self) -> str:
        if not self.plan:
            return "blocked"
        if self.needs_the_gm:
            return "needs the GM"
        return f"needs {self.backers_lacking} more" if self.backers_lacking else "ready"

    @property
    def score(self) -> str:
        return f"👍 {self.votes.count(BACK)} 👎 {self.votes.count(OBJECT)} · {self.status}"


def standing_of(realm: Realm, proposal: Proposal, approval: Approval, absent: Collection[Role]) -> Standing:
    votes, proposer = tally(realm, proposal.votes, absent), proposer_name(realm, proposal)
    try:
        plan = plan_of(realm, proposal)
    except Refusal as refusal:
        return Standing(proposal, None, f"🚫 {refusal}", proposer, votes)
    standing = Standing(proposal, plan, prospect(realm, plan), proposer, votes)
    if not approval.covers(plan.activity):
        return standing
    return standing._replace(backers_lacking=approval.backers_lacking(votes), needs_the_gm=approval.by == "gm")


def standing_lines(realm: Realm, standings: Collection[Standing]) -> list[str]:
    lines = []
    for place, it in enumerate(standings, 1):
        caution = "⚠️ " if it.plan and it.plan.warnings else ""
        lines += [
            bold(f"{place}. {shortened(it.title, _TITLE)}"),
            caution + plain(shortened(it.outlook, _OUTLOOK)),
            f"{plain(shortened(it.proposer, _NAME))} · {it.score}",
        ]
    return [*lines, *_total_lines(realm, [it.plan for it in standings if it.plan])]


def proposal_embed(realm: Realm, standing: Standing) -> Embed:
    plan, votes = standing.plan, standing.votes
    about = [plain(plan.activity.summary), *(f"⚠️ {plain(warning)}" for warning in plan.warnings)] if plan else []
    sides = {"👍 For": votes.names.get(BACK), "👎 Against": votes.names.get(OBJECT), "Yet to vote": votes.undecided}
    lines = [f"{side}: {plain(listed(names))}" for side, names in sides.items() if names]
    blocks = [
        Block("", [*about, bold(standing.outlook), *_total_lines(realm, [plan] if plan else [])]),
        Block(f"Votes · {standing.status}", lines),
    ]
    footer = f"Whoever presses Roll, it is taken by {standing.proposer}."
    return paginate(f"Proposed: {standing.title}", blocks, footer=footer)[0]


def _total_lines(realm: Realm, plans: list[Plan]) -> list[str]:
    """What there is enough of shares a line. Each shortfall has its own."""
    found, heading = demands(realm, plans), "Together" if len(plans) > 1 else "It would use"
    enough = " · ".join(f"{it.wanted} of {it.held} {it.what}" for it in found if not it.may_fall_short)
    short = [plain(f"⚠️ {it.wanted} {it.what}, with {it.held} left") for it in found if it.may_fall_short]
    return [f"{bold(heading)}: {plain(enough)}".rstrip(), *short] if found else []
