import random

import pytest

from rules.core.decisions import Answer, options_of, pressing_decisions
from rules.core.realm import Realm
from rules.core.secrets import campaign_for_players
from rules.gm.events import StartEvent
from rules.model.turn import Phase
from rules.turn.end_turn import EndTurn
from rules.turn.start_turn import StartTurn
from tests.support.events import an_eventful_kingdom
from tests.support.kingdoms import seeded_dice


@pytest.mark.parametrize("seed", range(4))
def test_piled_up_events_answered_in_any_order_always_let_the_turn_close(seed):
    scenario, roll, chooser = an_eventful_kingdom(), seeded_dice(seed), random.Random(seed)
    for _ in range(12):
        scenario.kingdom.unrest = 0
        scenario.play(EndTurn(), roll=roll)
        for _ in range(3):
            scenario.play(StartEvent(), roll=roll)
        while waiting := pressing_decisions(scenario.realm):
            decision = chooser.choice(waiting)
            options = options_of(scenario.realm, decision)
            seen = options_of(Realm(campaign_for_players(scenario.campaign)), decision)
            assert [option.key for option in seen] == [option.key for option in options]
            scenario.play(Answer(decision.number, chooser.choice(options).key), roll=roll)
        assert scenario.kingdom.turn.phase is Phase.OVER
        del scenario.kingdom.events.running[:-8]
        scenario.kingdom.unrest = 0
        scenario.play(StartTurn(), roll=roll)
