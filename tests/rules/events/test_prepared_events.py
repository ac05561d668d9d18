import pytest

from rules.base.refusal import NeedsRoll, Refusal
from rules.base.terms import Commodity, Degree, Who
from rules.core.game import Context
from rules.core.realm import Realm
from rules.core.secrets import campaign_for_players, report_for_players
from rules.derived.running_events import entry_of
from rules.derived.story_events import story_event, track_dc
from rules.files.campaign_export import export
from rules.files.campaign_validation import mistakes_in
from rules.files.house_rules_change import ChangeRules
from rules.files.kept_preparation import with_preparation
from rules.files.lost_preparation import missing_preparation
from rules.gm.events import EndEvent, InventEvent, StartEvent
from rules.gm.prepared_events import DropEvent, editable_events
from rules.gm.typed_events import EventEdit, read_edit, read_form
from rules.model.turn import Phase
from rules.play import play_with_real_dice
from rules.preparation import part_of
from rules.turn.end_turn import EndTurn
from rules.turn.start_turn import StartTurn
from tests.support.events import CRITICAL_FAILURE, CRITICAL_SUCCESS, FAILURE, SUCCESS, resolve, text_in
from tests.support.kingdoms import GM, a_kingdom, fixed_dice

OUTCOMES = {
    CRITICAL_SUCCESS: '-1d4 unrest, +2 ore "The pack is driven off, for good."',
    FAILURE: "+1 unrest",
    CRITICAL_FAILURE: "+2 unrest and +1 decay",
}


def prepare(game, name="Wolves", **options):
    return game.play(read_edit(game.realm, EventEdit(name, **options)))


def write(game, outcomes=OUTCOMES, text="They howl."):
    return game.play(read_form(game.realm, editable_events(game.realm)["wolves"], text, outcomes))


def wolves(unrest=0, **options):
    game = a_kingdom(unrest=unrest)
    prepare(game, skill="defense", **options)
    return game


def under_way(game):
    return [entry_of(game.realm, running).name for running in game.kingdom.events.running]


def pass_turn(game, track=1):
    """The names of the events that came, none of them a random one. Each is ended, and the next turn starts."""
    game.kingdom.events.misses = game.kingdom.unrest = 0
    game.play(EndTurn(), d20=[1, track])
    came = under_way(game)
    for running in game.kingdom.events.running:
        game.play(EndEvent(running.id))
    game.kingdom.commodities[Commodity.FOOD] = 4
    game.play(StartTurn())
    return came


def turns_with_events(game, until):
    return [turn for turn in range(game.realm.turn, until + 1) if pass_turn(game)]


@pytest.mark.parametrize(
    ("degree", "unrest", "ore", "decay"),
    [(CRITICAL_SUCCESS, 2, 2, 0), (SUCCESS, 5, 0, 0), (FAILURE, 6, 0, 0), (CRITICAL_FAILURE, 7, 0, 1)],
)
def test_each_degree_of_an_invented_event_does_what_the_gm_wrote(degree, unrest, ore, decay):
    game = wolves(unrest=5)
    write(game)
    assert "They howl." in text_in(game.play(StartEvent("wolves")))
    told = text_in(resolve(game, degree, d4=3))
    kingdom = game.kingdom
    assert (kingdom.unrest, kingdom.commodities["ore"], kingdom.ruins["decay"].points) == (unrest, ore, decay)
    assert ("The pack is driven off, for good." in told) == (degree is CRITICAL_SUCCESS)
    assert (kingdom.xp, game.campaign.decisions) == (30, [])


def test_an_outcome_with_a_typo_is_kept_with_the_others_and_falls_to_the_gm():
    game = wolves()
    write(game, OUTCOMES | {FAILURE: "+1 gold"})
    assert [it.typed for it in game.kingdom.events.prepared[0].story.outcomes][:3] == [
        OUTCOMES[CRITICAL_FAILURE],
        "+1 gold",
        "",
    ]
    game.play(StartEvent("Wolves"))
    assert "gold" not in text_in(resolve(game, FAILURE))
    (task,) = game.campaign.decisions
    assert (task.who, task.prompt) == (Who.GM, "Wolves (failure): apply what you wrote: +1 gold")


def test_an_event_invented_on_the_spot_takes_outcomes_and_corrections_until_it_is_rolled():
    game = a_kingdom()
    game.play(InventEvent("Wolves", "arts"))
    write(game)
    prepare(game, skill="defense", rename="Worgs")
    assert game.campaign.decisions[0].prompt.startswith("Worgs: Defense")
    assert "Wolves" not in str(game.campaign)
    resolve(game, FAILURE)
    assert (game.kingdom.unrest, game.campaign.decisions) == (1, [])


@pytest.mark.parametrize(
    ("timing", "turns"),
    [({}, []), ({"turn": "3"}, [3]), ({"turn": "2", "every": 3}, [2, 5, 8]), ({"every": 4}, [1, 5])],
)
def test_an_event_comes_in_the_turns_that_are_set(timing, turns):
    assert turns_with_events(wolves(**timing), 8) == turns


def test_an_event_can_be_moved_stopped_and_removed():
    game = wolves(turn="2", every=2)
    prepare(game, "wolfes", turn="3")
    assert turns_with_events(game, 5) == [3, 5]
    prepare(game, every=0)
    assert turns_with_events(game, 8) == []
    prepare(game, turn="next turn")
    game.play(DropEvent("wolves"))
    assert turns_with_events(game, 11) == []


def test_a_set_event_comes_beside_the_random_one_and_leaves_its_dc_alone():
    game = wolves(turn="1")
    game.play(EndTurn(), d20=1)
    assert (under_way(game), game.kingdom.events.misses) == (["Wolves"], 1)
    game = wolves(turn="1")
    game.play(EndTurn(), d20=20, d100=24)
    assert len(under_way(game)) == 2


def test_an_event_that_cannot_happen_waits_in_secret_until_it_can():
    game = wolves(turn="1", place="4.5")
    prepare(game, "Feud", turn="1")
    assert pass_turn(game) == []
    game.hold("4.5").settle("4.5", "Elmford")
    assert (pass_turn(game), pass_turn(game)) == (["Wolves", "Feud"], [])


def test_a_track_has_its_own_dc_which_falls_by_two_to_one_and_resets_on_a_pass():
    game, dcs = a_kingdom(), []
    prepare(game, "The cult", event="cult activity", dc=20)
    for _ in range(11):
        (cult,) = game.kingdom.events.prepared
        dcs.append(track_dc(cult.track, cult.misses))
        assert pass_turn(game) == (["Cult Activity"] if len(dcs) == 11 else [])
    assert dcs == [20, 18, 16, 14, 12, 10, 8, 6, 4, 2, 1]
    assert (pass_turn(game, track=19), pass_turn(game, track=18)) == ([], ["Cult Activity"])


@pytest.mark.parametrize(
    ("d20s", "events", "misses"), [([20, 20], 2, (0, 0)), ([20, 1], 1, (0, 1)), ([1, 20], 1, (1, 0))]
)
def test_a_track_and_the_random_event_never_affect_each_other(d20s, events, misses):
    game = wolves(dc=20)
    game.play(EndTurn(), d20=d20s, d100=24)
    state = game.kingdom.events
    assert (len(state.running), (state.misses, state.prepared[0].misses)) == (events, misses)


def test_a_track_starts_in_its_turn_and_taking_it_away_brings_no_event():
    game = wolves(dc=1, turn="3")
    assert turns_with_events(game, 4) == [3, 4]
    prepare(game, dc=0)
    assert turns_with_events(game, 6) == []


def test_the_players_know_the_same_whether_or_not_events_are_prepared():
    plain, game = a_kingdom(), wolves(dc=20)
    write(game)
    prepare(game, "Feud", turn="1")
    prepare(game, "Plague", turn="2")
    reports = [report_for_players(it.end_turn().report) for it in (plain, game)]
    assert reports[0] == reports[1]
    assert campaign_for_players(plain.campaign) == campaign_for_players(game.campaign)


def test_the_outcomes_stay_secret_while_the_event_is_under_way():
    game = wolves(turn="1")
    write(game)
    game.end_turn()
    copy = export(Realm(campaign_for_players(game.campaign)), secrets=False).decode()
    assert "They howl." in copy
    assert "driven off" not in copy


def test_a_table_with_real_dice_is_never_asked_for_a_tracks_d20():
    game = wolves(dc=20)
    with pytest.raises(NeedsRoll, match="a random event"):
        play_with_real_dice(game.campaign, EndTurn(), fixed_dice(d20=20), Context(GM), ())
    game.campaign = play_with_real_dice(game.campaign, EndTurn(), fixed_dice(d20=20), Context(GM), (1,)).campaign
    assert under_way(game) == ["Wolves"]


def test_a_story_event_is_coming_then_here_then_gone():
    game, seen = wolves(turn="2"), []
    for step in (lambda: pass_turn(game), game.end_turn, lambda: resolve(game, Degree.SUCCESS), lambda: None):
        seen.append(story_event(game.realm))
        step()
    assert (seen, game.kingdom.turn.phase) == (["", "coming", "here", ""], Phase.OVER)


def test_an_edit_is_preparation_and_its_replay_leaves_out_what_has_happened_since():
    game = wolves(turn="1", every=2)
    opening = game.campaign
    turns_with_events(game, 3)
    edit, before = read_edit(game.realm, EventEdit("Wolves", xp=50)), game.campaign
    assert part_of(edit, before, game.play(edit).campaign) == "preparation"
    game.campaign = opening
    game.play(edit)
    assert turns_with_events(game, 3) == [1, 3]


def test_importing_an_earlier_players_copy_keeps_the_events_and_they_come_again():
    game = wolves(turn="2")
    copy = campaign_for_players(game.campaign)
    turns_with_events(game, 2)
    assert missing_preparation(game.realm, Realm(copy))["Prepared events"] == ["Wolves"]
    game.campaign = with_preparation(copy, game.realm, is_players_copy=True)
    assert mistakes_in(game.campaign) == []
    assert turns_with_events(game, 3) == [2]


def test_house_rules_cannot_drop_an_event_that_is_prepared():
    game = a_kingdom().house_rules('[events.comet]\nname = "Comet"\nskill = "arts"')
    prepare(game, "Comet", turn="4")
    assert "is prepared" in game.refusal(ChangeRules("", "[tables]\nfame_cap = 4"))


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("A comet", {"turn": "4"}, "give its skill too"),
        ("Wolves", {"turn": "0"}, "too late"),
        ("Wolves", {"turn": "March"}, "/gm table calendar"),
        ("Wolves", {"dc": 20, "every": 2}, "either recurs"),
        ("Wolves", {"dc": -1}, "run up to 40"),
        ("Wolves", {"modifier": 21}, "modifier runs"),
        ("Wolves", {"event": "plague"}, "either invented"),
        ("Plague", {"xp": 10}, "that you invent"),
        ("Discovery", {"place": "4.4"}, "has no place"),
        ("Plague", {"rename": "wolves"}, "Another of your events"),
    ],
)
def test_a_bad_plan_is_refused(name, options, cause):
    with pytest.raises(Refusal, match=cause):
        prepare(wolves(), name, **options)


def test_an_outcome_gives_a_modifier_that_outlasts_the_turn_and_survives_an_export():
    game = wolves()
    write(game, {FAILURE: "-2 agriculture for 3 turns\n+1 consumption"})
    assert not mistakes_in(game.campaign)
    game.play(StartEvent("Wolves"))
    resolve(game, FAILURE)
    held = [(it.type, it.value, it.to, it.first_turn, it.last_turn) for it in game.kingdom.modifiers]
    assert held == [("circumstance", -2, ("agriculture",), 0, 4), ("consumption", 1, (), 2, 2)]


@pytest.mark.parametrize(
    ("typed", "effects", "narration"),
    [
        ('"They come." +1 unrest "They go."', 1, "They come. They go."),
        ('+1 unrest "He cried "wolf" twice."', 1, 'He cried "wolf" twice.'),
        ('1 unrest\n2 food\n"They come,\nand go."', 2, "They come, and go."),
        ("Nothing happens.", 0, ""),
    ],
)
def test_no_effect_is_taken_for_story_and_no_story_for_an_effect(typed, effects, narration):
    game = wolves()
    write(game, {FAILURE: typed})
    outcome = game.kingdom.events.prepared[0].story.outcomes[FAILURE]
    assert (outcome.is_unread, len(outcome.effects), outcome.narration) == (False, effects, narration)


def test_a_mistyped_effect_between_two_quotes_is_never_read_out_as_story():
    game = wolves()
    write(game, {FAILURE: '"They come." +1 gold "They go."'})
    assert game.kingdom.events.prepared[0].story.outcomes[FAILURE].is_unread


@pytest.mark.parametrize(("typed", "started"), [("wolvs", "Wolves"), ("the feu", "Food Shortage"), ("plage", "Plague")])
def test_a_prepared_event_is_started_by_a_loose_name_as_any_other_is(typed, started):
    game = wolves()
    prepare(game, "The feud", event="Food Shortage")
    game.play(StartEvent(typed))
    assert under_way(game) == [started]
