"""The one way in which a campaign changes."""

from msgspec import Struct
from msgspec.structs import replace

from rules.armies.army_upkeep import settle_armies
from rules.armies.sightings import sight_enemies
from rules.base.dice import Roller
from rules.base.refusal import NeedsConfirmation, NeedsRoll, Refusal
from rules.base.terms import Who
from rules.base.wording import listed
from rules.battles.course import follow_armies
from rules.core.action import Action
from rules.core.actor import Actor, require, roles_of
from rules.core.decisions import Answer, drop_empty_decisions
from rules.core.game import Context, Game
from rules.core.long_reports import shorten
from rules.core.realm import Realm
from rules.council.proposals import drop_taken_proposals
from rules.derived.leader_roles import leader_text
from rules.engine.overflow import require_room, shed_excess
from rules.engine.tracks import spill_over_storage
from rules.events.auto_end import end_settled_events
from rules.events.resolution import refresh_event_odds
from rules.leaders.leadership_bonus import ask_for_specialties
from rules.model.campaign import Campaign
from rules.model.decisions import Decision
from rules.model.report import Report
from rules.model.turn import Phase
from rules.territory.size_zero import deadline_warning, lift_deadline_if_met
from rules.turn.end_turn import EndTurn, close_turn_if_ready
from rules.turn.start_turn import StartTurn
from rules.upkeep.steps import resume_upkeep

THE_GM = Context(Actor("The GM", gm=True))


class Result(Struct, frozen=True):
    campaign: Campaign
    report: Report
    asked: list[Decision]  # the decisions that this action opened
    replay: Context  # plays this action again with the same dice
    next_decision: int


def play(
    campaign: Campaign, action: Action, roll: Roller, context: Context = THE_GM, secret_roll: Roller | None = None
) -> Result:
    """Apply an action to a copy of the campaign, or raise a `Refusal`. The campaign given is never changed."""
    require(Realm(campaign), context.actor, action.who)
    if campaign.kingdom and campaign.kingdom.destroyed:
        raise Refusal(
            f"{campaign.kingdom.name} was destroyed. It can still be read and exported, "
            "and the GM can go back with `/gm undo`."
        )
    game = Game(campaign, roll, context, secret_roll)
    if action.who is Who.PLAYERS and (roles := roles_of(game, context.actor)):
        game.report.leader = leader_text(game, roles[0])  # unless the action names another
    action.apply(game)
    if not must_always_fit(action):
        require_room(campaign, game.campaign)
    if game.founded:
        if game.carried_out:
            drop_taken_proposals(game, Realm(campaign))
        _settle(game)
        _offer_next_turn(game, campaign)
    sight_enemies(game)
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


def play_confirmed(campaign: Campaign, action: Action, roll: Roller, context: Context) -> Result:
    """Plays with every warning confirmed, for when there is nobody to ask."""
    while True:
        try:
            return play(campaign, action, roll, context)
        except NeedsConfirmation as asked:
            context = replace(context, confirmed=(*context.confirmed, asked.warning))


def play_with_real_dice(
    campaign: Campaign, action: Action, roll: Roller, context: Context, entered: tuple[int, ...]
) -> Result:
    """Raises `NeedsRoll` if the action needs more d20s than `entered`. The caller asks for one and calls again."""
    waiting = iter(entered)

    def roll_all_but_d20s(faces: int) -> int:
        die = next(waiting, None) if faces == 20 else roll(faces)
        if die is None:
            raise NeedsRoll(another=bool(entered))
        return die

    return play(campaign, action, roll_all_but_d20s, replace(context, entered=(*context.entered, *entered)), roll)


def must_always_fit(action: Action) -> bool:
    """Whether turns can't go on without this action, so that no size limit may refuse it."""
    return isinstance(action, EndTurn | StartTurn | Answer)


def _settle(game: Game) -> None:
    """Applies the rules that depend only on the new state, whichever action led to it."""
    shed_excess(game)  # first, since the defaults that it takes can bear on all the rest
    resume_upkeep(game)
    spill_over_storage(game)
    lift_deadline_if_met(game)
    if game.campaign.forces.armies:
        settle_armies(game)
    end_settled_events(game)
    drop_empty_decisions(game)
    ask_for_specialties(game)
    close_turn_if_ready(game)
    follow_armies(game)  # after the turn's close, which can change an army
    shed_excess(game)
    refresh_event_odds(game)
    game.report.warning = deadline_warning(game)


def _offer_next_turn(game: Game, before: Campaign) -> None:
    """The board has this button too, but by the end of a turn it has scrolled out of sight."""
    was_open = before.kingdom and before.kingdom.turn.phase is not Phase.OVER
    if was_open and game.kingdom.turn.phase is Phase.OVER and not game.kingdom.destroyed:
        game.offer_follow_up(f"Start turn {game.turn + 1}", StartTurn())
