"""The one filter between the GM's knowledge and the players'. It goes by who will see a message, not by who asked.

The marks of `rules.model.secrecy_marks` say what to hide. This picks what players know of the fields marked `Screened`.
"""

from collections.abc import Container, Iterator
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from rules.base.terms import Who
from rules.book.events import Event
from rules.book.secret_house_rules import (
    STAND_IN_KEY,
    STAND_IN_NAME,
    house_rules_for_players,
    own_events,
    revealing_tags,
    with_stand_in,
)
from rules.model.armies import Army, ArmyCondition, Forces
from rules.model.battles import Setup
from rules.model.campaign import Campaign, HouseRules
from rules.model.decisions import Decision
from rules.model.effects import Effects
from rules.model.events import QueuedEvent, RunningEvent
from rules.model.kingdom import Kingdom
from rules.model.modifiers import Modifier
from rules.model.report import Report
from rules.model.scenes import Foreseen, OfEvent, SecondDig
from rules.model.secrecy_marks import without_secrets
from rules.model.turn import Delayed

Holder = TypeVar("Holder")


def campaign_for_players(campaign: Campaign) -> Campaign:
    """A view to read, never to edit. An unexplored hex is left out whole, as if the GM had never described it."""
    hexes = {hex_id: tile.screened or tile for hex_id, tile in campaign.hexes.items() if tile.explored}
    unknown = secret_events(campaign)
    kingdom = campaign.kingdom and _kingdom_for_players(campaign.kingdom, hexes, campaign.house_rules, unknown)
    decisions = _effects_hidden(_public_decisions(campaign), list[Decision], campaign.house_rules, unknown)
    return without_secrets(
        campaign,
        kingdom=kingdom,
        hexes=hexes,
        settlements={key: without_secrets(place) for key, place in campaign.settlements.items() if key in hexes},
        decisions=decisions,
        forces=_forces_for_players(campaign, hexes),
        planned_battles=[replace(plan, setup=Setup()) for plan in campaign.planned_battles if plan.is_due],
        party_hex=campaign.party_hex if campaign.party_hex in hexes else "",
        house_rules=house_rules_for_players(campaign.house_rules, unknown),
    )


def report_for_players(report: Report) -> Report:
    return replace(report, changes=[change for change in report.changes if not change.secret], doubts=[])


def with_unexplored_hidden(report: Report, campaign: Campaign) -> Report:
    """For a report that was taken back: its lines about hexes that are no longer explored become the GM's secrets."""
    hexes = campaign.hexes
    changes = [
        change if all(at in hexes and hexes[at].explored for at in change.hexes) else replace(change, secret=True)
        for change in report.changes
    ]
    return replace(report, changes=changes)


def event_for_players(running: RunningEvent) -> RunningEvent:
    if running.secret == "place":
        return without_secrets(running)
    if running.secret == "subject":
        return without_secrets(running, hex=running.hex)
    character = without_secrets(running.character)
    return without_secrets(running, hex=running.hex, subject=running.subject, about=running.about, character=character)


def effects_for_players(campaign: Campaign, effects: Effects) -> Effects:
    return _effects_hidden(effects, Effects, campaign.house_rules, secret_events(campaign))


def secret_events(campaign: Campaign) -> frozenset[str]:
    """The keys of the GM's own events that haven't happened yet."""
    own = own_events(campaign.house_rules)
    return own and own.difference(_events_shown(campaign))


def name_for_players(campaign: Campaign, event: Event) -> str:
    return STAND_IN_NAME if event.key in secret_events(campaign) else event.name


def is_secret_word(campaign: Campaign, word: str) -> bool:
    """Whether this tag of a modifier names an event that the players don't know."""
    return word == STAND_IN_KEY or word in revealing_tags(campaign.house_rules, secret_events(campaign))


def _forces_for_players(campaign: Campaign, explored: Container[str]) -> Forces:
    """An enemy is known while it is seen, and its figures once it is fought.

    An army for hire is known once the kingdom has diplomatic relations with its group, and its hex is explored.
    """
    forces, groups = campaign.forces, campaign.kingdom.affairs.groups if campaign.kingdom else {}
    posts = {army.hex for army in forces.armies.values() if not army.enemy}
    armies = {
        key: _as_seen(army) if army.enemy and not army.fought else army
        for key, army in forces.armies.items()
        if not army.enemy or (army.seen and (army.hex in explored or army.hex in posts))
    }
    for_hire = {
        key: it
        for key, it in forces.for_hire.items()
        if it.hex in explored and it.group in groups and groups[it.group].relations
    }
    return without_secrets(forces, armies=armies, for_hire=for_hire)


def _as_seen(enemy: Army) -> Army:
    """That it is in no state to fight shows, or the players would be offered a battle that can't take place."""
    seen = without_secrets(enemy)
    lost = {it: value for it, value in enemy.conditions.items() if it is ArmyCondition.LOST}
    return replace(seen, hp=0 if enemy.defeated else seen.hp, conditions=lost)


def _events_shown(campaign: Campaign) -> Iterator[str]:
    """The keys of events that players have seen: past, running, or named by a public choice or a delayed effect."""
    if kingdom := campaign.kingdom:
        yield from kingdom.events.revealed
        yield from (running.event for running in kingdom.events.running)
        waiting: list[Decision | Delayed] = [*_public_decisions(campaign), *kingdom.delayed]
        for one in waiting:
            match one.scene.about:
                case OfEvent(kind) | SecondDig(kind):
                    yield kind
                case Foreseen(kinds):
                    yield from kinds


def _public_decisions(campaign: Campaign) -> list[Decision]:
    return [decision for decision in campaign.decisions if decision.who is not Who.GM]


def _effects_hidden(holder: Holder, kind: type[Holder], house_rules: HouseRules, unknown: frozenset[str]) -> Holder:
    """`holder` without secret fields, and with the placeholder wherever an effect or modifier names a secret event."""
    holder = without_secrets(holder)
    if not unknown:
        return holder
    hidden = with_stand_in(msgspec.to_builtins(holder), unknown, revealing_tags(house_rules, unknown))
    return msgspec.convert(hidden, kind)


def _kingdom_for_players(
    kingdom: Kingdom, explored: Container[str], house_rules: HouseRules, unknown: frozenset[str]
) -> Kingdom:
    running = [event_for_players(event) for event in kingdom.events.running]
    queued = [
        QueuedEvent(STAND_IN_KEY) if waiting.event in unknown else without_secrets(waiting)
        for waiting in kingdom.events.queued
    ]
    groups = {
        key: without_secrets(group, hex=group.hex if group.hex in explored else "")
        for key, group in kingdom.affairs.groups.items()
    }
    land = {hex_id: key for hex_id, key in kingdom.affairs.land.items() if hex_id in explored}
    return without_secrets(
        kingdom,
        delayed=_effects_hidden(kingdom.delayed, list[Delayed], house_rules, unknown),
        modifiers=_effects_hidden(kingdom.modifiers, list[Modifier], house_rules, unknown),
        events=without_secrets(kingdom.events, running=running, queued=queued),
        affairs=without_secrets(kingdom.affairs, groups=groups, land=land),
    )
