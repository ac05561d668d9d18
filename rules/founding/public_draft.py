"""What the members and the GM do in a public founding."""

from typing import ClassVar

from rules.base.name_matching import clean_name
from rules.base.refusal import Refusal
from rules.base.terms import Role, Who
from rules.base.wording import listed
from rules.core.action import Action
from rules.core.game import Game
from rules.founding.ballots import REVIEW, ROLES, current_step, public_blueprint, steps_of
from rules.founding.choices import Blueprint
from rules.founding.draft import BeginDraft, CastForDraft, PickForDraft, open_blueprint
from rules.model.report import Placement


class OpenDraft(Action, frozen=True, stored_as="OpenDraft"):
    """Puts the draft before the table, having begun it first if `begin` is given."""

    begin: BeginDraft | None = None

    def apply(self, game: Game) -> None:
        if self.begin:
            self.begin.apply(game)
        blueprint = open_blueprint(game)
        blueprint.draft.step = blueprint.draft.step or steps_of(blueprint)[0]
        game.report.title = f"Founding {blueprint.draft.name} in public"


class VoteOnDraft(Action, frozen=True, stored_as="VoteOnDraft"):
    who: ClassVar[Who] = Who.PLAYERS
    step: str
    picks: tuple[str, ...]

    def apply(self, game: Game) -> None:
        blueprint, seat = _at_step(game, self.step), _own_seat(game)
        draft, choice, picks = blueprint.draft, blueprint.choices.get(self.step), tuple(dict.fromkeys(self.picks))
        labels = {option.key: option.label for option in choice.options} if choice else {}
        if not choice or not set(picks) <= set(labels) or choice.takes not in (None, len(picks)):
            raise Refusal("An earlier choice has changed these options. Vote again, from the menu as it is now.")
        draft.voters[seat] = clean_name(game.actor.name)
        draft.votes.setdefault(self.step, {})[seat] = picks
        game.report.title = f"Founding {draft.name}: a vote on {choice.prompt.lower()}"
        game.note(f"{game.actor.name} votes for {listed(labels[pick] for pick in picks) or 'none'}")


class TakeDraftRole(Action, frozen=True, stored_as="TakeDraftRole"):
    """A member takes a free role in place of their own or, with no role, gives theirs up."""

    who: ClassVar[Who] = Who.PLAYERS
    role: Role | None = None

    def apply(self, game: Game) -> None:
        players, seat = _at_step(game, ROLES).draft.players, _own_seat(game)
        own = next((role for role, leader in players.items() if leader.player == seat), None)
        if self.role is None:
            if own is None:
                raise Refusal("You have no role to give up. Press a free role to take it.")
            CastForDraft(own).apply(game)
        elif holder := players.get(self.role):
            if holder.player == seat:
                raise Refusal(f"You are the {self.role.label} already. Press a free role to change.")
            raise Refusal(f"{holder.name} is the {self.role.label}. Take a free role, or ask them to give it up.")
        else:
            CastForDraft(self.role, players[own].name if own else game.actor.name, seat).apply(game)


class ConfirmDraftStep(Action, frozen=True, stored_as="ConfirmDraftStep"):
    """It carries its picks, so a late vote can't change what the GM saw on the button."""

    step: str
    picks: tuple[str, ...] = ()

    def apply(self, game: Game) -> None:
        draft = _at_step(game, self.step).draft
        game.report.title = f"Founding {draft.name}: the roles"
        if self.step != ROLES:
            PickForDraft(self.step, self.picks).apply(game)
        _move(public_blueprint(game), 1)


class ReopenDraftStep(Action, frozen=True, stored_as="ReopenDraftStep"):
    """Goes back from `step` to the one before it, whose votes still stand."""

    step: str

    def apply(self, game: Game) -> None:
        blueprint = _at_step(game, self.step)
        _move(blueprint, -1)
        game.report.title = f"Founding {blueprint.draft.name}: back a step"


def _move(blueprint: Blueprint, by: int) -> None:
    steps = steps_of(blueprint)
    place = max(0, steps.index(current_step(blueprint)) + by)
    blueprint.draft.step = steps[place] if place < len(steps) else REVIEW


def _at_step(game: Game, step: str) -> Blueprint:
    """Begins an action on the founding's message, which is all that shows it."""
    game.report.placement = Placement.BOARD
    blueprint = public_blueprint(game)
    if current_step(blueprint) != step:
        raise Refusal("The founding has moved to another step. Its message shows what is open now.")
    return blueprint


def _own_seat(game: Game) -> int:
    if not game.actor.seats:
        raise Refusal(game.actor.barred or "Only a member of this server can do that.")
    return game.actor.seats[0]
