"""Which actions are play, and which are the GM's preparation. A rewind takes back the first and keeps the second."""

from contextlib import suppress
from typing import Literal

from msgspec.structs import replace

from rules.advancement.level_votes import SetVoting, VoteOnChoice
from rules.advice.priority import SetPriority
from rules.base.refusal import Refusal
from rules.battles.gm_actions import SetUpBattle
from rules.core.action import Action
from rules.core.realm import Realm
from rules.council.petitions import Petition
from rules.council.proposals import PostProposal, Propose, ReferProposal, VoteOnProposal, WithdrawProposal
from rules.derived.army_lookup import own_armies
from rules.derived.hex_lookup import read_hexes
from rules.files.army_actor_import import ImportArmyActor
from rules.files.army_import import ImportArmies
from rules.files.campaign_import import RestoreCampaign
from rules.files.foundry_import import ImportFoundry
from rules.files.house_rules_change import ChangeRules
from rules.files.map_export import sheet_of_changes
from rules.files.map_import import ImportMap
from rules.files.party_import import ImportPartyActor
from rules.files.picture_import import ChooseMap, ImportPicture, RemovePicture
from rules.founding.public_draft import VoteOnDraft
from rules.gm.affairs import EditGroup, RemoveGroup, group_named
from rules.gm.armies import EditArmy, RemoveArmy, army_named
from rules.gm.calendar import RemoveDeadline, SetCalendar, SetDeadline
from rules.gm.events import PlanEvent
from rules.gm.exploration import Explore
from rules.gm.hexes import DescribeHexes
from rules.gm.map_grid import SetGrid
from rules.gm.neighbours import takes_land_away
from rules.gm.notes import EraseNote, KeepNote
from rules.gm.prepared_events import DropEvent, KeepEvent
from rules.gm.settlement_edits import EditGrid, EditLot, EditSettlement, RemoveSettlement, UnlockStructure
from rules.gm.settlement_placement import PlaceSettlement, PlaceStructure
from rules.gm.stats import SetStat
from rules.gm.unique_features import InventFeature
from rules.leaders.assignment import AssignLeader
from rules.model.campaign import Campaign
from rules.turn.mark_done import MarkDone

Part = Literal[
    "play",
    "aside",  # play that no roll affects, so an earlier roll can still be rerolled after it
    "preparation",
    "import",  # a whole kingdom takes the place of what was there
]
_SETTLEMENT_EDITS = (PlaceSettlement, PlaceStructure, EditSettlement, EditLot, EditGrid, RemoveSettlement)


def part_of(action: Action, before: Campaign, after: Campaign) -> Part:
    match action:
        case RestoreCampaign() | ImportFoundry() | ImportPartyActor():
            return "aside" if before == after else "import"
        case MarkDone() | Petition() | SetPriority():
            return "aside"
        case VoteOnChoice() | VoteOnDraft():
            return "aside"
        case Propose() | PostProposal() | VoteOnProposal() | WithdrawProposal() | ReferProposal():
            return "aside"
    return "preparation" if _prepares(action, Realm(before), Realm(after)) else "play"


def for_the_log(action: Action, before: Campaign, after: Campaign) -> Action:
    """The action as a rewind should replay it."""
    match action:
        case ImportMap():  # only its changes: the file may also hold roads and claims, which a rewind must not redo
            grid = None if before.hexes else after.grid
            return ImportMap(sheet_of_changes(Realm(before), Realm(after)), grid=grid)
        case ImportArmies():  # one that it passed over may have been recruited in play
            return action.without_known(Realm(before))
        case AssignLeader(companion=None):  # it had nothing to ask, and a rewind has nobody to ask
            return replace(action, companion=False)
        case EditArmy() | RemoveArmy():  # by name, since a rewind may give the army another key
            army = army_named(realm := Realm(before), action.name)
            if army and army_named(realm, army.name) is army:
                return replace(action, name=army.name)
    return action


def prepared_part(action: Action, campaign: Campaign) -> Action:
    """The part of an action that a rewind keeps. An existing group's wars and treaties, and marches, are play."""
    if isinstance(action, Explore):
        return replace(action, armies="")
    if isinstance(action, EditGroup) and action.hexes:
        action = replace(action, hexes=_without_own_land(Realm(campaign), action.hexes))
    if isinstance(action, EditGroup) and group_named(Realm(campaign), action.name):
        return replace(action, relations=None, agreement=None, war=None)
    return action


def changes_own_settlements(action: Action, before: Campaign, after: Campaign) -> bool:
    """The GM's edit of a freehold is preparation. The same edit of one of the kingdom's settlements is play."""
    return isinstance(action, _SETTLEMENT_EDITS) and Realm(before).own_settlements() != Realm(after).own_settlements()


def _without_own_land(realm: Realm, typed: str) -> str:
    """A neighbour may have been given hexes that the kingdom had lost, and holds again after a rewind."""
    with suppress(Refusal):  # the replay will meet the same one, and report it
        if not takes_land_away(typed):
            return ", ".join(at for at in read_hexes(realm, typed, unexplored=True) if not realm.holds(at)) or typed
    return typed


def _prepares(action: Action, before: Realm, after: Realm) -> bool:
    match action:
        case KeepNote() | EraseNote() | PlanEvent() | DescribeHexes() | Explore() | InventFeature() | ImportMap():
            return True
        case ChangeRules() | UnlockStructure() | AssignLeader() | RemoveGroup() | SetVoting() | SetGrid():
            return True
        case KeepEvent() | DropEvent() | SetCalendar() | SetDeadline() | RemoveDeadline():
            return True
        case ImportPicture() | ChooseMap() | RemovePicture() | ImportArmies() | ImportArmyActor():
            return True
        case EditGroup():
            is_new = not group_named(before, action.name)
            return is_new or prepared_part(action, before.campaign) != EditGroup(action.name)
        case EditArmy() | RemoveArmy():
            return own_armies(before) == own_armies(after)
        case SetUpBattle():
            return before.campaign.battle == after.campaign.battle
        case SetStat():
            return before.kingdom.progress.party_level != after.kingdom.progress.party_level
    return isinstance(action, _SETTLEMENT_EDITS) and before.own_settlements() == after.own_settlements()
