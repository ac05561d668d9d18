"""Ending a turn. Its Event phase may wait on decisions; the turn closes by itself once none is left."""

from collections.abc import Callable
from typing import ClassVar

from rules.activities.taxes_and_heat import ease_unrest_if_untaxed, update_heat
from rules.advancement.level_votes import close_votes
from rules.advancement.levels import level_up_if_due
from rules.armies.army_upkeep import end_army_turn
from rules.base.refusal import Refusal
from rules.base.terms import Who
from rules.base.wording import counted, listed
from rules.battles.course import start_gambits
from rules.book.entry import figure_at
from rules.checks.reroll_feats import ease_pull_together
from rules.checks.solutions_and_aid import cash_in_tokens
from rules.core.action import Action
from rules.core.actor import roles_of
from rules.core.decisions import drop_empty_decisions, pressing_decisions, take_defaults
from rules.core.game import Game
from rules.core.realm import Realm
from rules.council.proposals import lapse_proposals
from rules.derived.leader_roles import leader_text
from rules.derived.projects import rp_due
from rules.derived.turn_phases import require_open_turn
from rules.engine.apply_effects import apply_delayed
from rules.engine.held_modifiers import end_modifiers
from rules.engine.tracks import change_fame, change_rp, change_xp, spill_over_storage
from rules.events.aftermath import clear_aftermath
from rules.events.event_phase import open_event_phase
from rules.land.irrigation_and_fishing import check_fouled_hexes
from rules.leaders.probation import offer_probation_checks
from rules.model.report import Placement
from rules.model.turn import Phase
from rules.settlements.construction import pay_for_projects
from rules.territory.size_zero import enforce_deadline, faces_destruction
from rules.turn.summary import sum_up_turn
from rules.turn.who_is_done import StillWaiting, activities_left, roles_not_done
from rules.upkeep.steps import resume_upkeep


class EndTurn(Action, frozen=True, stored_as="EndTurn"):
    who: ClassVar[Who] = Who.PLAYERS
    pressed: bool = False  # by the End Turn button, which is beside Done and easily hit by mistake

    def apply(self, game: Game) -> None:
        require_open_turn(game)
        game.report.title = f"Turn {game.turn} of {game.kingdom.name} ends"
        game.report.placement = Placement.TURN_END
        if game.kingdom.turn.phase is Phase.EVENTS:
            finish_on_defaults(game, "End anyway")
            return
        own = roles_of(game, game.actor)
        others = (role for role in roles_not_done(game, game.actor.sidelined) if role not in own)
        waiting = listed(leader_text(game, role) for role in others)
        if not game.actor.gm and (waiting or not own):
            raise StillWaiting(
                f"Only the GM can end the turn before every leader is done. Not done yet: {waiting or 'none'}."
            )
        if not game.actor.gm and faces_destruction(game):
            raise Refusal("Ending this turn would destroy the kingdom, so only the GM can end it.")
        if _protected_decider(game) and pressing_decisions(game, but=Who.PLAYERS):
            raise _waiting_for_the_gm(game)
        warnings = [f"Not done yet: {waiting}."] if waiting else []
        if self.pressed and (left := activities_left(game, own)):
            warnings.append(f"You haven't used {listed(left)}.")
        _confirm_ending(game, warnings, "End anyway")
        end_activities(game, lambda: take_defaults(game, _protected_decider(game)))
        check_fouled_hexes(game)
        open_event_phase(game)
        if pressing_decisions(game):
            _stay_in_event_phase(game, "these are settled")


def end_activities(game: Game, settle_choices: Callable[[], None]) -> None:
    """Closes the Activity phase and enters the Event phase, stopping before any event is drawn."""
    settle_choices()
    resume_upkeep(game)
    settle_choices()  # again, for any choices that the rest of the Upkeep opened
    lapse_proposals(game)
    ease_unrest_if_untaxed(game)
    pay_for_projects(game)
    game.kingdom.turn.phase = Phase.EVENTS
    game.section = "Event phase"
    apply_delayed(game, "event-phase")


def finish_on_defaults(game: Game, label: str) -> None:
    spared = _protected_decider(game)
    if pressing_decisions(game) and not pressing_decisions(game, spared):
        raise _waiting_for_the_gm(game)
    _confirm_ending(game, [], label)
    while game.kingdom.turn.phase is Phase.EVENTS:
        take_defaults(game, spared)
        if pressing_decisions(game):
            _stay_in_event_phase(game, "the GM has decided")
            return
        close_turn_if_ready(game)


def _protected_decider(game: Game) -> Who | None:
    """Whose decisions this actor can't settle by default: a player can't settle the GM's until the next turn is due."""
    return None if game.actor.gm or game.context.turn_due else Who.GM


def _waiting_for_the_gm(realm: Realm) -> Refusal:
    return Refusal(f"Turn {realm.turn} is waiting for the GM to make a choice. Ask them to look in `/gm inbox`.")


def _stay_in_event_phase(game: Game, until: str) -> None:
    game.report.title = f"Turn {game.turn} of {game.kingdom.name}: the Event phase"
    game.report.footer = f"The turn closes by itself once {until}."


def close_turn_if_ready(game: Game) -> None:
    kingdom = game.kingdom
    if kingdom.turn.phase is not Phase.EVENTS or pressing_decisions(game):
        return
    game.section = f"End of turn {game.turn}"
    apply_delayed(game, "turn-end")
    spill_over_storage(game)  # `play` does this too, but only once the whole action is over
    if pressing_decisions(game):  # their answers may need the Fame or RP that closing takes away
        return
    cash_in_tokens(game)
    update_heat(game)
    _turn_rp_into_xp(game)
    if flat := game.rules.settings.turn_xp:
        change_xp(game, flat, "this table's XP for each turn")
    ease_pull_together(game)
    offer_probation_checks(game)
    close_votes(game)
    level = kingdom.level
    level_up_if_due(game)  # once the turn's XP is in
    if kingdom.fame:
        change_fame(game, -kingdom.fame, "what isn't spent is lost as the turn ends")
    end_modifiers(game, lambda modifier: modifier.last_turn is not None and modifier.last_turn <= game.turn)
    kingdom.locks = [lock for lock in kingdom.locks if lock.last_turn is None or lock.last_turn > game.turn]
    clear_aftermath(game)
    end_army_turn(game, level)
    kingdom.turn.phase = Phase.OVER
    drop_empty_decisions(game)
    enforce_deadline(game)
    if not kingdom.destroyed:
        sum_up_turn(game)
        start_gambits(game)


def _confirm_ending(game: Game, warnings: list[str], label: str) -> None:
    if pressing := pressing_decisions(game, _protected_decider(game)):
        gms = 0 if game.actor.gm else sum(decision.who is Who.GM for decision in pressing)
        whose = f", {gms} of them the GM's" if gms else ""
        warnings.append(f"{counted(len(pressing), 'open decision')} would take the default{whose}.")
    if warnings:
        game.confirm(f"End turn {game.turn}? {' '.join(warnings)}", label)


def xp_for_leftover_rp(realm: Realm) -> int:
    kingdom, settings = realm.kingdom, realm.rules.settings
    due = rp_due(realm) if kingdom.turn.phase is Phase.ACTIVITIES else 0
    left = max(0, kingdom.rp - max(kingdom.turn.aid_rp, due))  # aid is spent first
    return min(left * figure_at(settings.xp_per_rp, kingdom.level, 0), settings.rp_xp_cap)


def _turn_rp_into_xp(game: Game) -> None:
    kingdom, earned = game.kingdom, xp_for_leftover_rp(game)
    left = kingdom.rp - kingdom.turn.aid_rp
    if kingdom.rp:
        change_rp(game, -kingdom.rp, "it doesn't carry over")
    if earned:
        capped = f", at most {earned} XP a turn" if earned == game.rules.settings.rp_xp_cap else ""
        change_xp(game, earned, f"{left} RP left unspent{capped}")
