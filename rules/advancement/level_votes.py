"""Voting on the choices that levels and feats bring. The GM's answer decides, or else the turn's end does."""

from typing import ClassVar

from msgspec.structs import replace

from rules.advancement.level_choices import SKIP_ALL
from rules.base.refusal import NothingChanges, Refusal
from rules.base.terms import Who
from rules.core.action import Action
from rules.core.decisions import find_decision, is_put_to_vote, open_option, take_default, votes_on
from rules.core.game import Game
from rules.core.votes import with_vote
from rules.model.report import Placement


class VoteOnChoice(Action, frozen=True, stored_as="VoteOnChoice"):
    who: ClassVar[Who] = Who.PLAYERS
    number: int
    key: str

    def apply(self, game: Game) -> None:
        decision, decisions = find_decision(game, self.number), game.campaign.decisions
        if not is_put_to_vote(game, decision):
            raise Refusal("That choice is no longer put to a vote. Pick again to answer it.")
        if self.key == SKIP_ALL:
            raise Refusal("Only the GM can skip these choices. Vote for one of the other options.")
        option = open_option(game, decision, self.key)
        votes = with_vote(game, game.actor, decision.votes, option.key)
        decisions[decisions.index(decision)] = replace(decision, votes=votes)
        game.report.title, game.report.placement = f"{decision.scene.source}: a vote", Placement.BOARD
        game.note(f"{game.actor.name} votes for {option.label}")


class SetVoting(Action, frozen=True, stored_as="SetVoting"):
    on: bool

    def apply(self, game: Game) -> None:
        progress = game.kingdom.progress
        if progress.by_vote == self.on:
            raise NothingChanges(f"Voting on level-up choices is already {'on' if self.on else 'off'}.")
        progress.by_vote = self.on
        game.report.title = "Level-up choices"
        if self.on:
            game.note("They go to a vote", "the GM confirms, or the turn's end takes the leading option")
        else:
            game.note("They take no vote", "the first player to answer decides")


def close_votes(game: Game) -> None:
    """So that an absent GM holds nothing up. A choice on which nobody has voted stays open."""
    for decision in list(game.campaign.decisions):
        if votes_on(game, decision, game.actor.sidelined).names:
            take_default(game, decision)
