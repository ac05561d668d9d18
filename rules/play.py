"""The one way in which a campaign changes."""

from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from rules.action import Action
from rules.actor import Actor, require
from rules.decisions import drop_empty_decisions
from rules.dice import Roller
from rules.embeds.report import prompt_lines, report_pages
from rules.events.resolving import refresh_event_odds
from rules.events.settling import end_settled_events
from rules.game import Context, Game
from rules.long_reports import shorten
from rules.model.campaign import Campaign
from rules.model.decisions import Decision
from rules.model.turn import Phase
from rules.realm import Realm
from rules.refusal import Refusal
from rules.report import Report
from rules.room import must_always_fit, require_room, shed_excess
from rules.secrets import campaign_for_players, report_for_players
from rules.terms import Who
from rules.territory.deadline import deadline_warning, lift_deadline_if_met
from rules.tracks import has_same_stores, spill_over_storage
from rules.turn.ending import close_turn_if_ready
from rules.turn.starting import StartTurn
from rules.turn.upkeep import resume_upkeep
from rules.wording import listed

if TYPE_CHECKING:
    from rules.embeds.pages import Pages

THE_GM = Context(Actor("The GM", gm=True))


class Result(Struct, frozen=True):
    campaign: Campaign
    report: Report
    asked: list[Decision]  # the decisions that this action opened
    replay: Context  # plays this action again with the same dice
    next_decision: int

    @property
    def embeds(self) -> "Pages":
        """The result as the table may see it, a page to each embed."""
        public = [decision for decision in self.asked if decision.who is not Who.GM]
        prompts = prompt_lines(Realm(campaign_for_players(self.campaign)), public)
        return report_pages(report_for_players(self.report), prompts)

    def explained(self) -> list[str]:
        return [change.text for change in self.report.changes]


def play(campaign: Campaign, action: Action, roll: Roller, context: Context = THE_GM) -> Result:
    """Apply an action to a copy of the campaign, or raise a `Refusal`. The campaign given is never changed."""
    before = Realm(campaign)
    require(before, context.actor, action.who)
    if campaign.kingdom and campaign.kingdom.destroyed:
        raise Refusal(
            f"{campaign.kingdom.name} was destroyed. It can still be read and exported, "
            "and the GM can go back with `/gm undo`."
        )
    game = Game(campaign, roll, context)
    action.apply(game)
    if not must_always_fit(action):
        require_room(campaign, game.campaign)
    if game.founded:
        _settle(game, before)
        _offer_next_turn(game, campaign)
    if context.entered:
        game.note("Real dice", f"rolled at the table, {listed(f'd20 ({die})' for die in context.entered)}")
    if game.revealed_secret:
        game.report.offers.clear()
    shorten(game.report)
    return Result(
        game.campaign,
        game.report,
        [decision for decision in game.campaign.decisions if decision.number >= context.next_decision],
        replace(context, dice=tuple(game.dice.record), amendments=tuple(game.amendments)),
        game.next_decision,
    )


def _settle(game: Game, before: Realm) -> None:
    """What follows from the state itself, whichever action led to it."""
    shed_excess(game)  # first, since the defaults that it takes can bear on all the rest
    resume_upkeep(game)
    if not has_same_stores(before, game):
        spill_over_storage(game)
    lift_deadline_if_met(game)
    end_settled_events(game)
    drop_empty_decisions(game)
    close_turn_if_ready(game)
    shed_excess(game)
    refresh_event_odds(game)
    game.report.warning = deadline_warning(game)


def _offer_next_turn(game: Game, before: Campaign) -> None:
    """The board has this button too, but by the end of a turn it has scrolled out of sight."""
    was_open = before.kingdom and before.kingdom.turn.phase is not Phase.OVER
    if was_open and game.kingdom.turn.phase is Phase.OVER and not game.kingdom.destroyed:
        game.offer_follow_up(f"Start turn {game.turn + 1}", StartTurn())
