"""The one filter between the GM's knowledge and the players'. It goes by who will see a message, not by who asked."""

from collections.abc import Container

from msgspec.structs import replace

from rules.model.campaign import Campaign
from rules.model.events import RunningEvent
from rules.model.kingdom import Kingdom
from rules.report import Report
from rules.terms import Who


def campaign_for_players(campaign: Campaign) -> Campaign:
    """A view to read, never to edit. An unexplored hex is left out whole, as if the GM had never described it."""
    hexes = {
        hex_id: replace(tile, secret=(), notes="", danger_level=None)
        if tile.secret or tile.notes or tile.danger_level is not None
        else tile
        for hex_id, tile in campaign.hexes.items()
        if tile.explored
    }
    return replace(
        campaign,
        kingdom=campaign.kingdom and _open_kingdom(campaign.kingdom, hexes),
        hexes=hexes,
        settlements={hex_id: settlement for hex_id, settlement in campaign.settlements.items() if hex_id in hexes},
        decisions=[decision for decision in campaign.decisions if decision.who is not Who.GM],
        notes=[],
    )


def report_for_players(report: Report) -> Report:
    return replace(report, changes=[change for change in report.changes if not change.secret])


def event_for_players(running: RunningEvent) -> RunningEvent:
    if not running.secret:
        return running
    return replace(running, hex="" if running.secret == "place" else running.hex, subject="", about="", character=None)


def _open_kingdom(kingdom: Kingdom, explored: Container[str]) -> Kingdom:
    running = [event_for_players(event) for event in kingdom.events.running]
    events = replace(kingdom.events, running=running, planned="")
    groups = {
        key: group if group.hex in explored or not group.hex else replace(group, hex="")
        for key, group in kingdom.affairs.groups.items()
    }
    return replace(kingdom, events=events, affairs=replace(kingdom.affairs, groups=groups))
