from msgspec import json

from rules.advice.steward import Steward
from rules.advice.steward_report import account_of_skip
from rules.core.game import Context
from rules.core.secrets import report_for_players
from rules.gm.events import StartEvent
from rules.model.events import Deadline, PreparedEvent
from rules.model.turn import Phase
from tests.benchmarks.kingdoms import young_kingdom
from tests.support.kingdoms import GM, a_kingdom, fixed_dice


def skipped(game, turns, **options):
    """With no players to calm anything, and d20s that fail every check and bring no event at first."""
    game.kingdom.commodities["food"] = 4
    steward = Steward(game.campaign, fixed_dice(d20=5), Context(GM, game.next_decision))
    list(steward.skip_turns(turns, **options))
    return steward, account_of_skip(game.campaign, steward)


def test_a_skip_stops_at_unrest_10_but_always_plays_one_turn():
    steward, report = skipped(a_kingdom("4.3..4.6", unrest=12), 3)

    assert (steward.realm.turn, report.title) == (2, "1 turn passes in Greenmarch")
    assert report.changes[0].text.startswith(f"The skip stops here: Unrest is {steward.realm.kingdom.unrest}.")
    assert skipped(a_kingdom("4.3..4.6", unrest=12), 2, stops=False)[0].realm.turn == 3


def test_a_skip_that_plays_every_turn_gives_no_reason():
    steward, _ = skipped(a_kingdom("4.3..4.6", unrest=12), 1)
    assert (steward.realm.turn, steward.stopped_by) == (2, "")


def test_a_skip_stops_when_lasting_events_pile_up():
    game = a_kingdom()
    for event in ("bandit activity", "vandals", "expansion demand"):
        game.play(StartEvent(event))
    steward, _ = skipped(game, 3)

    assert steward.realm.turn == 2
    assert steward.stopped_by.startswith("events are piling up: Bandit Activity, Vandals in Oakhold and Expansion")


def test_a_skip_stops_once_a_story_event_has_come_and_tells_nothing_of_one_to_come():
    def with_story():
        game = a_kingdom()
        game.kingdom.events.prepared.append(PreparedEvent("Red Hoods", event="bandit-activity", turn=2))
        return game

    steward, _ = skipped(with_story(), 5)
    assert (steward.realm.turn, steward.realm.kingdom.turn.phase) == (2, Phase.EVENTS)
    assert steward.stopped_by.startswith("a story event has come")
    assert [running.last for running in steward.realm.kingdom.events.running] == [None]

    before, plain = (json.encode(report_for_players(skipped(game, 1)[1])) for game in (with_story(), a_kingdom()))
    assert before == plain


def test_a_skip_stops_in_the_turn_of_a_deadline():
    game = a_kingdom()
    game.kingdom.events.deadlines.append(Deadline("the bridge", 2))
    assert skipped(game, 5)[0].stopped_by == "this turn is the deadline for “the bridge”"


def test_a_skip_lists_what_was_built_under_each_settlement():
    game = young_kingdom(1)
    steward = Steward(game.campaign, fixed_dice(d20=15, d4=4), Context(GM, game.next_decision))
    list(steward.skip_turns(6, stops=False))
    report = account_of_skip(game.campaign, steward)
    built = [change for change in report.changes if change.what.startswith("Built")]
    assert [change.what for change in built] == ["Built in Oakhold"]
    assert "Oakhold" not in built[0].why
