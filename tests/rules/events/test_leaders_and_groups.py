"""Events and disgrace go with the character, whatever their name or role."""

import pytest

from rules.base.terms import Role
from rules.core.secrets import campaign_for_players
from rules.derived.leader_roles import vacant_roles
from rules.gm.events import StartEvent
from rules.leaders.assignment import AssignLeader
from tests.support.events import CRITICAL_FAILURE, FAILURE, an_eventful_kingdom, face, resolve, settle_choices
from tests.support.kingdoms import WARDEN


@pytest.fixture
def scenario():
    return an_eventful_kingdom(players=True)


def disgrace(scenario, role):
    face(scenario, "public-scandal", CRITICAL_FAILURE, about=role, d4=4)
    settle_choices(scenario, d20=18)


def scandals_at_the_turns_end(scenario):
    scenario.end_turn()
    return [event.subject.key for event in scenario.kingdom.events.running if event.event == "public-scandal"]


def test_a_players_character_is_still_in_disgrace_under_another_name(scenario):
    disgrace(scenario, "warden")
    scenario.play(AssignLeader("viceroy", "Somebody Else", WARDEN.seats[0]))
    assert scandals_at_the_turns_end(scenario) == ["viceroy"]


@pytest.mark.parametrize("seat", [None, 3])
def test_a_disgrace_that_was_stored_under_a_bare_name_still_revives_the_scandal(scenario, seat):
    scenario.kingdom.events.disgraced["oldhand"] = scenario.kingdom.turn.number
    scenario.play(AssignLeader("viceroy", "Old Hand", seat))
    assert scandals_at_the_turns_end(scenario) == ["viceroy"]
    assert scenario.kingdom.events.disgraced == {}


@pytest.mark.parametrize(("disgraced", "namesake_seat"), [("warden", None), ("warden", 3), ("general", 3)])
def test_disgrace_does_not_fall_on_a_namesake(scenario, disgraced, namesake_seat):
    scenario.play(AssignLeader("viceroy", scenario.kingdom.leaders[disgraced].name, namesake_seat))
    disgrace(scenario, disgraced)
    assert scandals_at_the_turns_end(scenario) == []


def test_whoever_has_already_replaced_a_disgraced_leader_is_not_replaced(scenario):
    face(scenario, "public-scandal", CRITICAL_FAILURE, about="general")
    scenario.play(AssignLeader("general", "Kesten"))
    settle_choices(scenario, d20=18)
    assert scenario.kingdom.leaders[Role.GENERAL].name == "Kesten"


def aimed_at_ada(scenario, event, *, moving_to=""):
    """She is the General as it arrives, and Kesten is by the time of the roll."""
    scenario.play(AssignLeader("general", "Ada"))
    scenario.play(StartEvent(event, about="general"))
    scenario.play(AssignLeader("general", "Kesten"))
    if moving_to:
        scenario.play(AssignLeader(moving_to, "Ada"))


@pytest.mark.parametrize("degree", [FAILURE, CRITICAL_FAILURE])
def test_assassins_follow_their_target_into_another_role(scenario, degree):
    aimed_at_ada(scenario, "assassination-attempt", moving_to="viceroy")
    resolve(scenario, degree)
    assert vacant_roles(scenario.realm) == [Role.VICEROY]


@pytest.mark.parametrize("degree", [FAILURE, CRITICAL_FAILURE])
def test_a_target_who_has_left_office_costs_no_role(scenario, degree):
    aimed_at_ada(scenario, "assassination-attempt")
    told = resolve(scenario, degree).explained()
    assert vacant_roles(scenario.realm) == []
    assert any(line.startswith("Ada is killed") for line in told) == (degree is CRITICAL_FAILURE)


def test_a_scandal_follows_its_leader_into_another_role(scenario):
    aimed_at_ada(scenario, "public-scandal", moving_to="viceroy")
    resolve(scenario, CRITICAL_FAILURE)
    settle_choices(scenario, d20=18)
    assert [scenario.kingdom.leaders[role].name for role in (Role.GENERAL, Role.VICEROY)] == ["Kesten", "New Viceroy"]


def test_leaving_office_before_the_roll_is_no_escape_from_disgrace(scenario):
    aimed_at_ada(scenario, "public-scandal")
    resolve(scenario, CRITICAL_FAILURE)
    settle_choices(scenario, d20=18)
    assert scenario.kingdom.leaders[Role.GENERAL].name == "Kesten"
    scenario.play(AssignLeader("viceroy", "Ada"))
    assert scandals_at_the_turns_end(scenario) == ["viceroy"]


def test_a_stored_event_that_names_only_a_role_strikes_its_holder(scenario):
    scenario.play(StartEvent("assassination-attempt", about="general"))
    scenario.kingdom.events.running[0].character = None
    resolve(scenario, CRITICAL_FAILURE)
    assert vacant_roles(scenario.realm) == [Role.GENERAL]


def test_a_secret_target_is_kept_from_the_players_and_still_struck(scenario):
    scenario.house_rules('events.assassination-attempt.secret = "subject"')
    scenario.play(StartEvent("assassination-attempt", about="general"))
    assert "NPC General" not in repr(campaign_for_players(scenario.campaign).kingdom.events)
    resolve(scenario, CRITICAL_FAILURE)
    assert vacant_roles(scenario.realm) == [Role.GENERAL]
