"""Checks each saved type in an imported campaign: its ranges, and that whatever it refers to exists."""

import re
from collections.abc import Container, Iterable, Sized
from functools import singledispatch
from typing import get_args

from rules.armies.routes import DEPLOY_SKILLS, ENEMY_BORDER, OWN_BORDER
from rules.base.limits import (
    MAX_ARMIES,
    MAX_ARMY_TACTICS,
    MAX_DEADLINES,
    MAX_FEATURES,
    MAX_GRIDS,
    MAX_HEXES,
    MAX_MONTHS,
    MAX_OTHER_ARMIES,
    MAX_PICTURE_SIDE,
    MAX_PREPARED_EVENTS,
    MAX_PROPOSALS,
    MAX_SPOILS,
    MAX_TYPED_SHIFTS,
    MAX_YEAR,
)
from rules.base.name_matching import MAX_NAME, folded, is_printable
from rules.base.terms import Ability, Commodity, Degree, Role, Ruin, Skill
from rules.base.wording import quoted
from rules.core.decisions import QUESTIONS
from rules.core.effect_registry import CALLS, CONDITIONS
from rules.core.realm import Realm
from rules.derived.army_lookup import own_armies
from rules.derived.blocks_and_lots import all_lots, block_of, shapes
from rules.derived.terrain_features import RESOURCES
from rules.files.battle_references import battle_mistakes, setup_mistakes
from rules.house.check_bounds import MAX_REPEATS, multiplies
from rules.house.key_paths import Mistakes
from rules.model import effects as do
from rules.model.affairs import Affairs, Group
from rules.model.armies import Army, ArmyProfile, Forces
from rules.model.battles import Battle, PlannedBattle, Setup
from rules.model.calendar import MAX_DEADLINE_TEXT, Calendar, Deadline
from rules.model.campaign import FORMAT, Campaign
from rules.model.decisions import Decision
from rules.model.events import (
    Aftermath,
    Events,
    EventTrack,
    PreparedEvent,
    QueuedEvent,
    RunningEvent,
    Story,
    StoryOutcome,
)
from rules.model.founding import Draft
from rules.model.hexes import UNNAVIGABLE, Boon, Feature, FeatureKind, Hex
from rules.model.kingdom import Kingdom, RuinTrack
from rules.model.leaders import MAX_BONUS, MAX_NPC_LEVEL, Leader
from rules.model.map_picture import MapPicture
from rules.model.modifiers import Modifier
from rules.model.progress import Owed, TakenFeat
from rules.model.proposals import Proposal, Stance
from rules.model.scenes import March, OfHex, Scene
from rules.model.settlements import Building, Condition, Prepaid, Project, Settlement
from rules.model.turn import Attempt, Lock, Turn

MAX_ENTRIES = 1000
MAX_TOTAL = 10**12  # for a figure that only takes part in arithmetic, such as RP
MAX_FIGURE = 999  # for a figure that code may loop over, such as a number of dice
_COUNTED_OUT = ("which-track", "present")  # the decisions that are asked again for each point of their amount


@singledispatch
def check(part: object, realm: Realm) -> Mistakes:
    """The mistakes in one saved struct, without those of the structs inside it. An unregistered type has none."""
    yield from ()


def _known(keys: Iterable[str | None], known: Container[str], what: str) -> Mistakes:
    return (f"{quoted(key)} is not {what}." for key in keys if key is not None and key not in known)


def _on_map(realm: Realm, *hexes: str | None) -> Mistakes:
    return _known(hexes, realm.hexes, "a hex on its map")


def _hex_shaped(realm: Realm, *hexes: str) -> Mistakes:
    grid = realm.grid
    return (
        f"{quoted(text)} is not a hex's number, such as {grid.example}." for text in hexes if not grid.is_name(text)
    )


def _within(lowest: int, highest: int, **figures: int | None) -> Mistakes:
    for name, figure in figures.items():
        if figure is not None and not lowest <= figure <= highest:
            yield f"{name} is {figure}, but runs from {lowest} to {highest:,}."


def _at_most(most: int, **collections: Sized) -> Mistakes:
    return (f"it has more than {most} {name}." for name, held in collections.items() if len(held) > most)


def _distinct(values: Iterable[object], what: str) -> Mistakes:
    if len(given := list(values)) != len(set(given)):
        yield f"it has the same {what} twice."


def _names(*names: str) -> Mistakes:
    for name in names:
        if not (name.strip() and is_printable(name) and len(name) <= MAX_NAME):
            yield f"{quoted(name)} can't be a name: 1 to {MAX_NAME} characters, with only plain spaces between."


@check.register
def _campaign(campaign: Campaign, realm: Realm) -> Mistakes:
    yield from _within(1, FORMAT, format=campaign.format)
    yield from _hex_shaped(realm, *campaign.hexes)
    yield from _on_map(realm, campaign.party_hex or None)
    if campaign.decisions and not realm.founded:
        yield "it has open decisions, but no kingdom."
    yield from _distinct((decision.number for decision in campaign.decisions), "decision number")
    yield from _distinct((plan.hex for plan in campaign.planned_battles), "hex of a planned battle")
    for hex_id, settlement in campaign.settlements.items():
        if settlement.hex != hex_id:
            yield f"the settlement under {quoted(hex_id)} says that its hex is {quoted(settlement.hex)}."


@check.register
def _battle(battle: Battle, realm: Realm) -> Mistakes:
    yield from _hex_shaped(realm, battle.hex)
    yield from _names(*(fighter.name for fighter in battle.fighters))
    yield from battle_mistakes(battle, realm) if realm.founded else ["it has a battle, but no kingdom."]


@check.register
def _planned_battle(plan: PlannedBattle, realm: Realm) -> Mistakes:
    yield from _hex_shaped(realm, plan.hex)


check.register(Setup, setup_mistakes)


@check.register
def _picture(picture: MapPicture, realm: Realm) -> Mistakes:
    if not re.fullmatch("[0-9a-f]{64}", picture.digest):
        yield "its digest is not a SHA-256."
    yield from _within(1, MAX_PICTURE_SIDE, width=picture.size[0], height=picture.size[1])
    steps = picture.across, picture.down
    if not (all(1 <= step <= MAX_PICTURE_SIDE for step in steps) and 1 / 2 < picture.across / picture.down < 2):
        yield "its steps across and down are not those of a hex grid."
    elif picture.room > MAX_HEXES:
        yield f"its grid has over {MAX_HEXES:,} hexes, which is a map's limit."
    elif not (all(abs(at) < MAX_TOTAL for at in picture.origin) and picture.hexes(realm.grid)):
        yield "its origin leaves no numbered hex on it."


@check.register
def _hex(tile: Hex, realm: Realm) -> Mistakes:
    if not tile.terrains:
        yield "it has no terrain."
    yield from _distinct(tile.terrains, "terrain")
    yield from _names(*filter(None, [tile.name]))
    yield from _at_most(2 * MAX_FEATURES, features=tile.features + tile.secret)  # play can add to a full list
    yield from _within(0, len(realm.rules.tables.level_dc) - 1, danger_level=tile.danger_level)
    yield from _within(0, 4, water_borders=tile.water_borders)


@check.register
def _feature(feature: Feature, realm: Realm) -> Mistakes:
    if (feature.kind is FeatureKind.UNIQUE) != (feature.boon is not None):
        yield "a boon belongs to every unique feature, and to no other."
    match feature.kind:
        case FeatureKind.RESOURCE:
            yield from _known([feature.detail], RESOURCES, "lumber, ore or stone")
        case FeatureKind.RUINS | FeatureKind.STRUCTURE:
            yield from _known([feature.detail], realm.rules.structures, "a structure in its rules")
        case FeatureKind.RIVER:
            yield from _known([feature.detail], ("", UNNAVIGABLE), "a kind of river")
        case _ if feature.detail or feature.boon:
            yield from _names(feature.detail)


@check.register
def _boon(boon: Boon, realm: Realm) -> Mistakes:
    effects = boon.on_joining + boon.each_upkeep
    yield from _at_most(MAX_REPEATS, effects=effects, modifiers=boon.modifiers)
    if any(not isinstance(effect, do.Shift) or effect.track == "chosen" for effect in effects):
        yield "a feature's effects can only gain or lose a named stock or track."


@check.register
def _settlement(settlement: Settlement, realm: Realm) -> Mistakes:
    yield from _names(settlement.name)
    yield from _on_map(realm, settlement.hex)
    if not (settlement.freehold or realm.holds(settlement.hex)):
        yield "it is outside the kingdom, but isn't a freehold."
    yield from _within(0, MAX_TOTAL, captives=settlement.captives, donations=settlement.donations)
    if not 1 <= len(settlement.grids) <= MAX_GRIDS:
        yield f"a settlement has 1 to {MAX_GRIDS} grids."
        return
    spots = [(grid.row, grid.column) for grid in settlement.grids]
    yield from _distinct(spots, "place for a grid")
    for count, (row, column) in enumerate(spots):
        if not any(abs(row - down) + abs(column - across) == 1 for down, across in spots[:count]) and (row or column):
            yield f"grid {count + 1} joins no earlier grid."
    lots = [lot for building in settlement.buildings for lot in building.lots] + settlement.rubble
    yield from _distinct(lots, "lot")
    yield from _known(lots, set(all_lots(settlement)), "one of its lots")
    for prepaid in settlement.prepaid:
        yield from _within(0, len(settlement.grids) - 1, grid=prepaid.site.grid)


@check.register
def _building(building: Building, realm: Realm) -> Mistakes:
    size = len(building.lots)
    if building.condition is Condition.HALF_DEMOLISHED:
        if len(set(map(block_of, building.lots))) != 1:
            yield "what is left of it must lie in one block."
    elif size not in (1, 2, 4) or building.lots not in shapes(block_of(building.lots[0]), size):
        yield "its lots must be one, two side by side, or a whole block, in order."


@check.register
def _project(project: Project, realm: Realm) -> Mistakes:
    yield from _known([project.structure], realm.rules.structures, "a structure in its rules")
    yield from _within(0, MAX_TOTAL, owed=project.owed, budget=project.budget or 0, grid=project.site.grid)


@check.register
def _of_hex(about: OfHex, realm: Realm) -> Mistakes:
    yield from _hex_shaped(realm, about.key)


@check.register
def _prepaid(prepaid: Prepaid, realm: Realm) -> Mistakes:
    yield from _known([prepaid.structure], realm.rules.structures, "a structure in its rules")
    yield from _within(0, MAX_TOTAL, owed=prepaid.owed)
    yield from _known(prepaid.paid, ("rp", *Commodity), "RP or a Commodity")
    yield from (
        f"{quoted(lot)} is not a lot." for lot in prepaid.site.lots if not re.fullmatch("[2-9]?[A-I][1-4]", lot)
    )


@check.register
def _draft(draft: Draft, realm: Realm) -> Mistakes:
    yield from _names(draft.name, draft.capital, *draft.voters.values())
    yield from _on_map(realm, draft.hex)


@check.register
def _kingdom(kingdom: Kingdom, realm: Realm) -> Mistakes:
    rules = realm.rules
    yield from _names(kingdom.name)
    yield from _known([kingdom.charter], rules.charters, "a charter in its rules")
    yield from _known([kingdom.heartland], rules.heartlands, "a heartland in its rules")
    yield from _known([kingdom.government], rules.governments, "a government in its rules")
    for name, held, terms in (
        ("scores", kingdom.scores, Ability),
        ("commodities", kingdom.commodities, Commodity),
        ("ruins", kingdom.ruins, Ruin),
    ):
        yield from (f"its {name} lack {term}." for term in terms if term not in held)
    progress, top = kingdom.progress, len(rules.tables.control_dc)
    yield from _within(1, top, level=kingdom.level, party_level=progress.party_level)
    yield from _within(0, 99, **{str(ability): score for ability, score in kingdom.scores.items()})
    stocks = {str(commodity): held for commodity, held in kingdom.commodities.items()}
    yield from _within(0, MAX_TOTAL, xp=kingdom.xp, rp=kingdom.rp, unrest=kingdom.unrest, fame=kingdom.fame, **stocks)
    yield from _distinct(kingdom.invested, "invested role")
    yield from _on_map(realm, *kingdom.lost)
    explored = {hex_id for hex_id, tile in realm.hexes.items() if tile.is_scouted}
    yield from _known(kingdom.claimed, explored, "an explored hex on its map, so it can't be claimed")
    yield from _known(
        [kingdom.capital], [own.hex for own in realm.own_settlements()], "the hex of a settlement it holds"
    )


@check.register
def _ruin(track: RuinTrack, realm: Realm) -> Mistakes:
    yield from _within(1, MAX_FIGURE, threshold=track.threshold)
    yield from _within(0, MAX_TOTAL, points=track.points, penalty=track.penalty)


@check.register
def _leader(leader: Leader, realm: Realm) -> Mistakes:
    yield from _names(leader.name)
    yield from _within(0, MAX_BONUS, bonus=leader.bonus)
    yield from _within(0, MAX_NPC_LEVEL, level=leader.level)
    yield from _distinct(leader.specialties, "specialty")


@check.register
def _feat(taken: TakenFeat, realm: Realm) -> Mistakes:
    feat = realm.rules.feats.get(taken.feat)
    pairs = [f"{most} {none}" for most in Ruin for none in Ruin if most is not none]
    picks: dict[str, list[str]] = {"": [], "role": list(Role), "thresholds": pairs}
    if feat and taken.choice:
        yield from _known([taken.choice], picks.get(feat.pick, list(Skill)), "a choice for that feat")


@check.register
def _owed(owed: Owed, realm: Realm) -> Mistakes:
    yield from _within(1, len(realm.rules.tables.control_dc), level=owed.level)


@check.register
def _turn(turn: Turn, realm: Realm) -> Mistakes:
    yield from _within(0, 10**6, number=turn.number, food_paid=turn.food_paid, aid_rp=turn.aid_rp)
    yield from _at_most(MAX_PROPOSALS, proposals=turn.proposals)
    yield from _distinct((proposal.number for proposal in turn.proposals), "proposal number")


@check.register
def _proposal(proposal: Proposal, realm: Realm) -> Mistakes:
    yield from _known(proposal.votes.values(), get_args(Stance), "a vote on a proposal")
    if proposal.order.extras:
        yield "a proposal's order has no extras."


@check.register
def _activity(part: Attempt | Lock, realm: Realm) -> Mistakes:
    yield from _known([part.activity], realm.rules.activities, "an activity in its rules")


@check.register
def _modifier(modifier: Modifier | do.AddModifier, realm: Realm) -> Mistakes:
    yield from _within(-MAX_FIGURE, MAX_FIGURE, value=modifier.value)


@check.register
def _affairs(affairs: Affairs, realm: Realm) -> Mistakes:
    for key, group in affairs.groups.items():
        if not (realm.grid.is_name(key) or re.fullmatch(r"\w{1,12}", key)):
            yield f"{quoted(key)} can't be a group's key."
        yield from _names(group.name)
    yield from _hex_shaped(realm, *affairs.land)
    yield from _at_most(2 * MAX_HEXES, **{"hexes of neighbours": affairs.land})  # losses can add to a full list
    holders = {key for key in affairs.groups if not realm.grid.is_name(key)}
    yield from _known(dict.fromkeys(affairs.land.values()), holders, "a group that can hold land")
    yield from (f"both the kingdom and a group hold {hex_id}." for hex_id in affairs.land if realm.holds(hex_id))


@check.register
def _group(group: Group, realm: Realm) -> Mistakes:
    yield from _hex_shaped(realm, *filter(None, [group.hex]))


@check.register
def _forces(forces: Forces, realm: Realm) -> Mistakes:
    armies = [*forces.armies.items(), *forces.for_hire.items()]
    ours = own_armies(realm)
    yield from _at_most(MAX_ARMIES, **{"of the kingdom's armies": ours}, gambits=forces.gambits)
    yield from _at_most(MAX_ARMIES + MAX_OTHER_ARMIES, armies=armies)
    yield from _at_most(MAX_SPOILS, spoils=forces.spoils)
    yield from _distinct((key for key, _ in armies), "army's key")
    yield from _within(0, MAX_TOTAL, made=forces.made)
    yield from _known(forces.spoils, realm.rules.gear, "gear in its rules")
    yield from _on_map(realm, *(gambit.hex for gambit in forces.gambits))
    for key, army in armies:
        if army.key != key or not re.fullmatch("a[0-9]{1,9}", key):
            yield f"{quoted(key)} can't be the key of {quoted(army.name)}."
    if not realm.founded and (ours or forces.for_hire or forces.gambits):
        yield "it has armies of the kingdom's, but no kingdom."
    if any(army.enemy for army in forces.for_hire.values()):
        yield "an enemy army can't be for hire."


@check.register
def _army(army: Army, realm: Realm) -> Mistakes:
    rules = realm.rules
    yield from _names(army.name)
    yield from _on_map(realm, army.hex)
    yield from _at_most(MAX_ARMY_TACTICS, tactics=army.tactics)
    yield from _known(army.tactics, rules.tactics, "a tactic in its rules")
    for slot, held in army.gear.items():
        fitting = [key for key, gear in rules.gear.items() if gear.slot is slot]
        yield from _known([held.gear], fitting, f"{slot} gear in its rules")
    if army.garrison:
        yield from _known([army.garrison.fortification], rules.fortifications, "a fortification in its rules")


@check.register
def _army_profile(profile: ArmyProfile, realm: Realm) -> Mistakes:
    born_with = profile.innate + profile.senses
    yield from _at_most(MAX_ARMY_TACTICS, tactics=born_with + profile.unique_tactics)
    yield from _known(born_with, realm.rules.tactics, "a tactic in its rules")
    yield from _names(*profile.unique_tactics)


@check.register
def _events(events: Events, realm: Realm) -> Mistakes:
    yield from _known(events.plans, realm.rules.events, "an event in its rules")
    yield from _distinct((running.id for running in events.running), "event id")
    yield from _at_most(MAX_PREPARED_EVENTS, prepared=events.prepared)
    yield from _at_most(MAX_DEADLINES, deadlines=events.deadlines)
    yield from _distinct((folded(one.name) for one in events.prepared), "prepared event")


@check.register
def _story(story: Story, realm: Realm) -> Mistakes:
    yield from _names(story.name)
    if len(story.outcomes) not in (0, len(Degree)):
        yield "it needs an outcome for each of the four degrees, or none."


@check.register
def _story_outcome(outcome: StoryOutcome, realm: Realm) -> Mistakes:
    yield from _at_most(MAX_TYPED_SHIFTS, effects=outcome.effects)
    if any(effect.track == "chosen" for effect in outcome.effects if not isinstance(effect, do.AddModifier)):
        yield "an outcome can only gain or lose a named stock or track."


@check.register
def _prepared(prepared: PreparedEvent, realm: Realm) -> Mistakes:
    yield from _names(prepared.name)
    if not prepared.story:
        yield from _known([prepared.event], realm.rules.events, "an event in its rules")
    elif prepared.story.name != prepared.name or prepared.event:
        yield "an invented event has its story's name, and no key in the rules."
    yield from _hex_shaped(realm, *filter(None, [prepared.hex]))
    yield from _within(0, MAX_TOTAL, turn=prepared.turn, every=prepared.every, misses=prepared.misses)


@check.register
def _event_track(track: EventTrack, realm: Realm) -> Mistakes:
    yield from _within(0, MAX_FIGURE, dc=track.dc, drop=track.drop)


@check.register
def _deadline(deadline: Deadline, realm: Realm) -> Mistakes:
    if not (is_printable(deadline.what) and 0 < len(deadline.what) <= MAX_DEADLINE_TEXT):
        yield f"a deadline's text is one line of 1 to {MAX_DEADLINE_TEXT} characters."


@check.register
def _calendar(calendar: Calendar, realm: Realm) -> Mistakes:
    yield from _within(2, MAX_MONTHS, months=len(calendar.months))
    yield from _within(0, len(calendar.months) - 1, month=calendar.month)
    yield from _within(-MAX_YEAR, MAX_YEAR, year=calendar.year)
    yield from _names(*calendar.months, *filter(None, [calendar.era]))


@check.register
def _running(running: RunningEvent, realm: Realm) -> Mistakes:
    if not running.story:
        yield from _known([running.event], realm.rules.events, "an event in its rules")
    if not re.fullmatch(r"\w{1,12}", running.id):
        yield f"{quoted(running.id)} can't be an event's id."
    yield from _on_map(realm, running.hex or None)
    yield from _within(0, MAX_FIGURE, care=running.care, gift=running.gift, mouths=running.mouths)


@check.register
def _queued(queued: QueuedEvent, realm: Realm) -> Mistakes:
    yield from _known([queued.event], realm.rules.events, "an event in its rules")
    yield from _on_map(realm, *queued.hexes)


@check.register
def _aftermath(aftermath: Aftermath, realm: Realm) -> Mistakes:
    yield from _on_map(realm, aftermath.hex or None)
    yield from _within(-MAX_FIGURE, MAX_FIGURE, amount=aftermath.amount)


@check.register
def _decision(decision: Decision, realm: Realm) -> Mistakes:
    yield from _known([decision.kind], QUESTIONS, "a kind of decision")
    yield from _within(1, MAX_TOTAL, number=decision.number)
    if decision.kind in _COUNTED_OUT:
        yield from _within(-MAX_FIGURE, MAX_FIGURE, amount=decision.amount)


@check.register
def _scene(scene: Scene, realm: Realm) -> Mistakes:
    yield from _known([scene.activity or None], realm.rules.activities, "an activity in its rules")
    yield from _on_map(realm, *scene.hexes)
    yield from _known(scene.paid, ("rp", *Commodity), "RP or a Commodity")
    yield from _within(-MAX_FIGURE, MAX_HEXES, count=scene.count)  # a count of hexes is the largest


@check.register
def _march(march: March, realm: Realm) -> Mistakes:
    yield from _within(2, MAX_FIGURE, **{"its route's length": len(march.route)})
    yield from _on_map(realm, *march.route)
    yield from _known([march.skill], DEPLOY_SKILLS, "a skill that deploys an army")
    if march.border_dc not in (0, OWN_BORDER, ENEMY_BORDER):
        yield f"no border adds {march.border_dc} to a DC."


@check.register
def _effect(effect: do.Tagged | do.Branch, realm: Realm) -> Mistakes:
    match effect:
        case do.Shift() | do.Choose():
            yield from _within(1, MAX_REPEATS, picks=effect.picks)
        case do.Later():
            yield from _within(1, MAX_REPEATS, times=effect.times)
            if multiplies(effect):
                yield "an effect that repeats can't put off others, or they would multiply."
        case do.If(test=test) | do.Branch(needs=test) if test or isinstance(effect, do.If):
            yield from _known([test.partition(":")[0]], CONDITIONS, "a condition")
        case do.Call():
            yield from _known([effect.name], CALLS, "a named effect")
        case do.QueueEvent():
            yield from _known([effect.name], realm.rules.events, "an event in its rules")
