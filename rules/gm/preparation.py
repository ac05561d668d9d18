"""Which actions are play, and which are the GM's preparation. A rewind takes back the first and keeps the second."""

from typing import Literal

from rules.action import Action
from rules.affairs.editing import EditGroup, RemoveGroup
from rules.gm.approval import Petition
from rules.gm.describing import DescribeHexes
from rules.gm.events import PlanEvent
from rules.gm.notes import EraseNote, KeepNote
from rules.gm.stats import SetStat
from rules.house.changing import ChangeRules
from rules.imports.foundry import ImportFoundry
from rules.imports.maps import ImportMap
from rules.imports.restoring import RestoreCampaign
from rules.land.inventing import InventFeature
from rules.leaders.seating import AssignLeader
from rules.model.campaign import Campaign
from rules.realm import Realm
from rules.settlements.correcting import EditGrid, EditLot, EditSettlement, RemoveSettlement, UnlockStructure
from rules.settlements.placing import PlaceSettlement, PlaceStructure
from rules.turn.finishing import MarkDone

Part = Literal[
    "play",
    "aside",  # play on which no roll bears, so it doesn't end the chance of a reroll
    "preparation",
    "import",  # a whole kingdom takes the place of what was there
]


def part_of(action: Action, before: Campaign, after: Campaign) -> Part:
    match action:
        case RestoreCampaign() | ImportFoundry():
            return "import"
        case MarkDone() | Petition():
            return "aside"
    return "preparation" if _prepares(action, Realm(before), Realm(after)) else "play"


def _prepares(action: Action, before: Realm, after: Realm) -> bool:
    match action:
        case KeepNote() | EraseNote() | PlanEvent() | DescribeHexes() | InventFeature() | ImportMap():
            return True
        case ChangeRules() | UnlockStructure() | AssignLeader() | RemoveGroup():
            return True
        case PlaceSettlement() | PlaceStructure() | EditSettlement() | EditLot() | EditGrid() | RemoveSettlement():
            return before.own_settlements() == after.own_settlements()  # so it was a freehold
        case EditGroup(relations=relations, agreement=agreement, war=war):
            is_new = before.kingdom.affairs.groups_made != after.kingdom.affairs.groups_made
            return is_new or (relations, agreement, war) == (None, None, None)
        case SetStat():
            return before.kingdom.progress.party_level != after.kingdom.progress.party_level
    return False
