"""Choices that wait for a person. An open one blocks nothing but what depends on it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from msgspec.structs import replace

from rules.base.refusal import Refusal
from rules.base.registry import Registry
from rules.base.terms import Role, Who
from rules.base.wording import capitalised
from rules.core.action import Action
from rules.core.actor import Actor, is_allowed, require, roles_of
from rules.core.cache import one_reading, remembered
from rules.core.game import Game
from rules.core.realm import Realm
from rules.core.votes import Tally, tally, voters
from rules.model.decisions import Decision

MOST_BUTTONS = 5  # with more options than this, a decision is a menu


class Option(NamedTuple):
    key: str  # short, since it travels in a button's id
    label: str
    hint: str = ""


Options = Callable[[Realm, Decision], list[Option]]
Answerer = Callable[[Game, Decision, str], None]


@dataclass(frozen=True)
class Question:
    options: Options
    answer: Answerer
    always_ask: bool
    votable: bool


QUESTIONS: Registry[Question] = Registry()


def question(
    kind: str, options: Options, *, always_ask: bool = False, votable: bool = False
) -> Callable[[Answerer], Answerer]:
    """Register what a kind of decision offers and does.

    `options` lists only what is legal now, least harmful first, because the first is the default. Answering with one
    of them must not refuse. A lone option is taken without asking, unless `always_ask`. A table that votes
    on its level-up choices votes on those that are `votable`.
    """
    return lambda answer: QUESTIONS.add(kind, Question(options, answer, always_ask, votable)).answer


@one_reading
def options_of(realm: Realm, decision: Decision) -> list[Option]:
    return QUESTIONS[decision.kind].options(realm, decision)


@remembered
def open_options(realm: Realm, number: int) -> Sequence[Option]:
    """An open decision's options, cached because both its prompt and its buttons need them."""
    return options_of(realm, find_decision(realm, number))


def ask(game: Game, decision: Decision) -> None:
    asked, options = QUESTIONS[decision.kind], options_of(game, decision)
    if len(options) == 1 and not asked.always_ask:
        asked.answer(game, decision, options[0].key)
    elif options:
        prompt = capitalised(decision.prompt)  # many start with their cause, which is worded for mid-sentence
        game.campaign.decisions.append(replace(decision, number=game.next_decision, prompt=prompt))
        game.next_decision += 1


def may_answer(realm: Realm, actor: Actor, decision: Decision) -> bool:
    """If a choice is reserved for a leader whose player can't act, any other player may answer it."""
    if decision.role and decision.role not in actor.sidelined and not actor.gm:
        return decision.role in roles_of(realm, actor)
    return is_allowed(realm, actor, decision.who)


def find_decision(realm: Realm, number: int) -> Decision:
    for decision in realm.campaign.decisions:
        if decision.number == number:
            return decision
    raise Refusal("That choice has already been made, or no longer applies. `/turn show` lists what is still open.")


def open_option(realm: Realm, decision: Decision, key: str) -> Option:
    for option in options_of(realm, decision):
        if option.key == key:
            return option
    raise Refusal("That option isn't open any more. `/turn show` has the choice as it stands now.")


def is_put_to_vote(realm: Realm, decision: Decision) -> bool:
    """Not where NPCs hold every role, since nobody would have a vote."""
    votable = decision.lasting and QUESTIONS[decision.kind].votable
    return votable and realm.kingdom.progress.by_vote and bool(voters(realm, absent=()))


def votes_on(realm: Realm, decision: Decision, sidelined: Collection[Role]) -> Tally:
    """The votes for options that are still open. One that was cast stands while its member is only away."""
    is_voted_on = decision.votes and is_put_to_vote(realm, decision)
    keys = {option.key for option in options_of(realm, decision)} if is_voted_on else set()
    return tally(realm, {seat: key for seat, key in decision.votes.items() if key in keys}, sidelined)


def default_option(realm: Realm, decision: Decision, options: Sequence[Option], sidelined: Collection[Role]) -> Option:
    """The option that leads the vote. With no votes, or a tie, the first."""
    ahead = votes_on(realm, decision, sidelined).ahead() if decision.votes else []
    return next((option for option in options if option.key in ahead), options[0])


def pressing_decisions(realm: Realm, but: Who | None = None) -> list[Decision]:
    """The open decisions that the turn can't end without."""
    return [decision for decision in realm.campaign.decisions if not decision.lasting and decision.who is not but]


def take_defaults(game: Game, but: Who | None = None) -> None:
    while pressing := pressing_decisions(game, but):
        take_default(game, pressing[0])


def take_default(game: Game, decision: Decision) -> None:
    game.campaign.decisions.remove(decision)
    if options := options_of(game, decision):
        option = default_option(game, decision, options, game.actor.sidelined)
        is_voted = option.key in votes_on(game, decision, game.actor.sidelined).ahead()
        what = f"The vote chose {option.label}" if is_voted else f"Nobody chose, so “{option.label}” was taken"
        game.note(what, decision.scene.source, secret=decision.who is Who.GM)
        QUESTIONS[decision.kind].answer(game, decision, option.key)


def drop_empty_decisions(game: Game) -> None:
    game.campaign.decisions[:] = [decision for decision in game.campaign.decisions if options_of(game, decision)]


class Answer(Action, frozen=True, stored_as="Answer"):
    who: ClassVar[Who] = Who.PLAYERS
    number: int
    key: str

    def apply(self, game: Game) -> None:
        decision = find_decision(game, self.number)
        require(game, game.actor, decision.who)
        if decision.role and not may_answer(game, game.actor, decision):
            raise Refusal(f"That choice is for the {decision.role.label}, or for the GM.")
        if is_put_to_vote(game, decision) and not game.actor.gm:
            raise Refusal("That choice now goes to a vote, which the GM confirms. Pick again to cast yours.")
        option, options = open_option(game, decision, self.key), options_of(game, decision)
        game.campaign.decisions.remove(decision)
        game.answered, secret = decision, decision.who is Who.GM
        game.report.answers = decision.number
        game.report.title = "The GM has decided" if secret else capitalised(decision.scene.source)
        if len(options) > 1:
            game.note(f"{game.actor.name} chose {option.label}", secret=secret)
        QUESTIONS[decision.kind].answer(game, decision, option.key)
        if not game.report.changes:
            game.note(option.label, option.hint, secret=secret)
