"""The one filter between the GM's knowledge and the players'. It goes by who will see a message, not by who asked.

The marks of `rules.model.marks` say what to hide. This picks what players know of the fields marked `Screened`.
"""

from collections.abc import Container

from msgspec.structs import replace

from rules.model.campaign import Campaign
from rules.model.events import RunningEvent
from rules.model.kingdom import Kingdom
from rules.model.marks import without_secrets
from rules.report import Report
from rules.terms import Who


def campaign_for_players(campaign: Campaign) -> Campaign:
    """A view to read, never to edit. An unexplored hex is left out whole, as if the GM had never described it."""
    hexes = {
        hex_id: without_secrets(tile) if tile.has_secrets else tile
        for hex_id, tile in campaign.hexes.items()
        if tile.explored
    }
    return without_secrets(
        campaign,
        kingdom=campaign.kingdom and _kingdom_for_players(campaign.kingdom, hexes),
        hexes=hexes,
        settlements={key: without_secrets(place) for key, place in campaign.settlements.items() if key in hexes},
        decisions=[without_secrets(decision) for decision in campaign.decisions if decision.who is not Who.GM],
        house_rules=campaign.house_rules,
    )


def report_for_players(report: Report) -> Report:
    return replace(report, changes=[change for change in report.changes if not change.secret])


def event_for_players(running: RunningEvent) -> RunningEvent:
    if running.secret == "place":
        return without_secrets(running)
    if running.secret == "subject":
        return without_secrets(running, hex=running.hex)
    character = without_secrets(running.character)
    return without_secrets(running, hex=running.hex, subject=running.subject, about=running.about, character=character)


def _kingdom_for_players(kingdom: Kingdom, explored: Container[str]) -> Kingdom:
    running = [event_for_players(event) for event in kingdom.events.running]
    groups = {
        key: without_secrets(group, hex=group.hex if group.hex in explored else "")
        for key, group in kingdom.affairs.groups.items()
    }
    return without_secrets(
        kingdom,
        events=without_secrets(kingdom.events, running=running),
        affairs=without_secrets(kingdom.affairs, groups=groups),
    )
