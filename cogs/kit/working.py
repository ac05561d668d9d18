"""Who made a result, and the button that shows its working."""

from bot.store.log import LogEntry
from bot.write_path import Played
from cogs.kit.components import Item, button
from rules.core.secrets import report_for_players
from rules.embeds.report_lines import has_working

FORGOTTEN = "a forgotten member"


def latest_actor_name(entry: LogEntry) -> str:
    """Whoever made the entry. For a roll that was changed, that is who changed it."""
    actor = entry.context.amended_by or entry.context.actor
    if entry.member_id == 0:
        return FORGOTTEN
    return f"{actor.name} (GM)" if actor.gm and entry.member_id and actor.name != "GM" else actor.name


def player_text(entry: LogEntry) -> str:
    """The member behind a result, or "" for the bot's own doing."""
    first, latest = entry.context.actor, entry.context.amended_by
    if entry.member_id is None:
        return ""
    if latest and latest.name != first.name:
        return f"{first.name}, changed by {latest_actor_name(entry)}"
    return latest_actor_name(entry)


def working_buttons(played: Played, *, for_gm: bool) -> list[Item]:
    report = played.entry.report
    if not has_working(report if for_gm else report_for_players(report)):
        return []
    return [button("Working", "working", played.table.id, played.entry.id, int(for_gm))]
