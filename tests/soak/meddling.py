"""A GM who edits anything at any moment. An edit may be refused, but must never fail in any other way."""

from typing import get_args

from rules.base.terms import Role, SettlementType, Side, Skill, Step, Terrain
from rules.book import Preset
from rules.derived.blocks_and_lots import all_lots
from rules.files.house_rules_change import ChangeRules
from rules.gm.affairs import EditAffairs, EditGroup, RemoveGroup
from rules.gm.allowances_and_lockouts import ChangeAllowance, LockOut
from rules.gm.calendar import MeetDeadline, SetCalendar, SetDeadline
from rules.gm.checks import CallForCheck
from rules.gm.events import EndEvent, InventEvent, PlanEvent, StartEvent
from rules.gm.feats_and_milestones import EditFeat, EditMilestone
from rules.gm.hexes import Annex, DescribeHexes, LoseLand
from rules.gm.modifiers import ImposeModifier
from rules.gm.notes import KeepNote
from rules.gm.prepared_events import DropEvent, KeepEvent
from rules.gm.rewards import GiveReward
from rules.gm.settlement_edits import EditGrid, EditLot, EditSettlement, RemoveSettlement, UnlockStructure
from rules.gm.settlement_placement import PlaceSettlement, PlaceStructure
from rules.gm.stats import SetStat, stats
from rules.gm.typed_events import read_outcome
from rules.gm.unique_features import InventFeature
from rules.leaders.absence import MissDowntime
from rules.leaders.assignment import AssignLeader
from rules.leaders.invested_roles import InvestRole
from rules.model.calendar import Calendar, Deadline
from rules.model.events import EventTrack, PreparedEvent, Story
from rules.settlements.exhibits import ChangeExhibit
from rules.turn.mark_done import MarkDone
from tests.soak.invariants import SECRET

_FEATURES = ("road", "river", "bridge", "lake", "farmland", "mine", "fort", "landmark", "refuge", "resource:ore")
_FEATURES += ("ruins:temple", "structure:shrine")
_OWN_RULES = f"""
# {SECRET}
[events.wyrm]
name = "Wyrm"
weight = 30
skill = "defense"
on_arrival = [{{ do = "later", when = "next-turn-end", effects = [{{ do = "gm", text = "{SECRET}" }}] }}]

[activities.delve]
name = "Delve"
step = "region"
outcomes.success = [{{ do = "later", when = "next-turn-start", effects = [{{ do = "event", name = "wyrm" }}] }}]
"""


def random_edit(realm, chance):
    def one(values, otherwise=""):
        return chance.choice(list(values) or [otherwise])

    kingdom, rules = realm.kingdom, realm.rules
    hex_id, town = one(one([realm.hexes, kingdom.claimed or realm.hexes])), one(realm.settlements, "0.0")
    lot = one(all_lots(realm.settlements[town])) if realm.settlements else "E1"
    name, flag, maybe = f"*Name* {chance.randrange(30)}", one([True, False]), one([True, False, None])
    group = one(group.name for group in kingdom.affairs.groups.values())
    soon = kingdom.turn.number + chance.randint(1, 3)
    outcome = read_outcome(realm, "+1 any ruin, +1d4 rp, -1 trade for 2 turns")
    story = Story(name, one(Skill), continuous=flag, outcomes=(outcome,) * 4)
    return one(
        [
            SetStat(one(stats(realm)), by=chance.randint(-3, 3)),
            SetStat(one(stats(realm)), value=chance.randint(0, 20)),
            SetStat("rp", by=40),
            Annex(hex_id),
            LoseLand(hex_id),
            DescribeHexes(hex_id, one(["", *Terrain]), add=one(_FEATURES), explored=maybe, force=flag),
            DescribeHexes(hex_id, remove=one(_FEATURES), hostile=maybe),
            DescribeHexes(hex_id, secret=one(_FEATURES)),
            InventFeature(hex_id, name, major=flag, joining="+2 rp", upkeep="+1 ore", bonus="+1 trade", secret=maybe),
            KeepNote(SECRET, one(["", hex_id])),
            PlaceSettlement(hex_id, name, maybe, one(["", "north", "north east south west"])),
            PlaceStructure(town, one(rules.structures), force=flag),
            EditLot(town, lot, one(["empty", "rubble", "working", "damaged", "ruined"])),
            EditGrid(town, water=one(["none", "north", "north east south west"])),
            EditGrid(town, join=one(Side)),
            EditGrid(town, remove=True),
            EditSettlement(town, type=one(SettlementType)),
            EditSettlement(town, capital=flag, freehold=maybe, influence=one([True, False, None])),
            RemoveSettlement(town),
            ChangeExhibit(town, one(["beast", "thinking creature", "magic item"]), flag),
            UnlockStructure(one(key for key, structure in rules.structures.items() if structure.locked), flag),
            AssignLeader(one(Role), one(["", name, name]), one([None, 1, 2, 3, 4])),
            InvestRole(one(Role), flag),
            MissDowntime(one(Role)),
            MarkDone(one(Role), flag),
            EditFeat(one(rules.feats), flag),
            EditMilestone(one(rules.milestones), flag),
            ImposeModifier(chance.randint(-2, 4), one(Skill), turns=2),
            ChangeAllowance(one(Step), one([-1, 1, 2])),
            LockOut(one(rules.activities), 1),
            EditGroup(name, one(["", hex_id]), relations=maybe, war=one([True, False, None])),
            RemoveGroup(group),
            EditAffairs(war=flag, sailing=maybe),
            CallForCheck(one(Skill), hex=one(["", hex_id])),
            StartEvent(one(["", *rules.events])),
            PlanEvent(one(rules.events)),
            InventEvent(name, one(Skill), continuous=flag),
            KeepEvent(PreparedEvent(name, story=story, hex=one(["", hex_id]), turn=soon, every=one([0, 2]))),
            KeepEvent(PreparedEvent(name, one(rules.events), turn=soon, track=one([None, EventTrack(12, 4)]))),
            DropEvent(name),
            GiveReward("+30 xp, -1d4 unrest, +2 any commodity"),
            SetCalendar(Calendar(1, chance.randrange(12), 1204)),
            SetDeadline(Deadline(name, soon)),
            MeetDeadline(name),
            EndEvent(one(running.id for running in kingdom.events.running)),
            ChangeRules(one(get_args(Preset))),
            ChangeRules(file=_OWN_RULES),
        ]
    )
