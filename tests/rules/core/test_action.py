import pytest

from rules.core.action import ACTIONS, Action, load_action

# Logs, confirmations and buttons hold these. Add to them, and never take one away.
RELEASED = """
    Annex Answer AssignLeader BeginDraft CallForCheck CastForDraft ChangeAllowance ChangeExhibit ChangeRules
    ConfirmDraftStep DescribeHexes DrawAnother EditAffairs EditFeat EditGrid EditGroup EditLot EditMilestone
    EditSettlement EndEvent EndTurn EraseNote FoundFromDraft FoundQuickly HoldFoodBack ImportFoundry ImportMap
    ImportPartyActor ChooseMap Explore ImportPicture
    ImposeModifier InventEvent InventFeature InvestRole KeepNote LiftLock LiftModifier LockOut LoseLand MarkDone
    MissDowntime MonstersMoveIn OpenDraft Perform Petition PickForDraft PlaceSettlement PlaceStructure PlanEvent
    RemoveGroup RemoveSettlement ReopenDraftStep Reorganise RestoreCampaign RollCheck SetGrid SetStat SetVoting
    StartEvent StartTurn TakeDraftRole UnlockStructure VoteOnChoice VoteOnDraft
    SetPriority PostProposal Propose ReferProposal RollProposal VoteOnProposal WithdrawProposal
    DropEvent GiveReward KeepEvent MeetDeadline RemoveDeadline SetCalendar SetDeadline
    EditArmy EndArmyTurn GrantSpoils HaltBattle HandOverBattle RemoveArmy SetLeadershipBonus SetUpBattle Smite
    StartBattle TakeCommand TakeWarAction TransferGear ImportArmies ImportArmyActor RemovePicture
"""


def test_an_action_that_cannot_apply_itself_is_refused_as_it_is_defined():
    with pytest.raises(TypeError, match="Idle needs an apply method"):

        class Idle(Action, frozen=True, stored_as="Idle"):
            pass

    assert "Idle" not in ACTIONS


def test_every_released_name_still_finds_an_action():
    assert sorted(ACTIONS) == sorted(RELEASED.split())


def test_an_action_must_say_what_it_is_stored_as():
    with pytest.raises(TypeError, match="stored_as"):

        class Nameless(Action, frozen=True):
            def apply(self, game): ...


def test_two_actions_cannot_be_stored_under_one_name():
    with pytest.raises(ValueError, match="'EndTurn' is registered twice"):

        class Impostor(Action, frozen=True, stored_as="EndTurn"):
            def apply(self, game): ...


def test_an_action_is_stored_under_its_given_name_whatever_its_class_is_called(monkeypatch):
    monkeypatch.setattr("rules.core.action.ACTIONS", type(ACTIONS)())

    class Renamed(Action, frozen=True, stored_as="Original"):
        times: int

        def apply(self, game): ...

    assert Renamed(2).dump() == 'Original {"times":2}'
    assert load_action('Original {"times":2}') == Renamed(2)
