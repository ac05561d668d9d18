"""Plays an imported campaign on a copy, to find damage that no check of its fields would catch.

What a decision or an event needs depends on its kind, so each is simply tried.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from msgspec.structs import replace

from rules.base.dice import Roller
from rules.base.refusal import Refusal
from rules.core.action import Action
from rules.core.decisions import Answer, options_of
from rules.core.game import Game
from rules.core.realm import Realm
from rules.core.secrets import campaign_for_players
from rules.engine.apply_effects import apply_effects
from rules.files.campaign_export import export
from rules.model.campaign import Campaign
from rules.model.turn import Phase
from rules.play import THE_GM, play_confirmed
from rules.turn.end_turn import EndTurn
from rules.turn.start_turn import StartTurn

_MOST_ANSWERS = 100
# Low, middling and high, to reach each degree of a check.
_ROLLERS: tuple[Roller, ...] = (lambda faces: 1, lambda faces: (faces + 1) // 2, lambda faces: faces)


class Unplayable(Refusal):
    def __init__(self, fault: str) -> None:
        super().__init__(f"That export has been damaged or wrongly edited: {fault}. Export it again.")
        self.fault = fault


def require_playable(campaign: Campaign) -> None:
    realm = Realm(campaign)
    with _trying("its figures can't be worked out"):
        export(realm)
        export(Realm(campaign_for_players(campaign)))
    if not realm.founded:
        return
    for decision in campaign.decisions:
        with _trying(f"decision {decision.number} can't be answered"):
            for option in options_of(realm, decision)[: max(1, _MOST_ANSWERS // len(campaign.decisions))]:
                _played(campaign, Answer(decision.number, option.key), _ROLLERS[1])
    for roll in _ROLLERS:
        with _trying("a delayed effect can't happen"):
            game = Game(campaign, roll, THE_GM)
            for delayed in realm.kingdom.delayed:
                apply_effects(game, delayed.effects, delayed.scene)
        with _trying("its next turn can't be played"):
            state = campaign
            for _ in range(3):
                is_open = Realm(state).kingdom.turn.phase is Phase.ACTIVITIES
                state = _played(state, EndTurn() if is_open else StartTurn(), roll)


@contextmanager
def _trying(fault: str) -> Iterator[None]:
    """Turns a crash into `Unplayable`. A refusal is a normal outcome, and is ignored."""
    try:
        with suppress(Refusal):
            yield
    except Exception as error:
        raise Unplayable(fault) from error


def _played(campaign: Campaign, action: Action, roll: Roller) -> Campaign:
    context = replace(THE_GM, next_decision=max((decision.number for decision in campaign.decisions), default=0) + 1)
    try:
        return play_confirmed(campaign, action, roll, context).campaign
    except Refusal:
        return campaign
