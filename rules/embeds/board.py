"""The turn board. It must fit one embed, so each list is capped and says how much more there is."""

from collections.abc import Mapping, Sequence

from discord import Embed

from rules.base.terms import Role
from rules.base.wording import listed, shortened
from rules.core.realm import Realm
from rules.derived.army_lookup import own_armies
from rules.derived.army_text import battle_news
from rules.derived.dates import dated, deadline_text, deadlines_by
from rules.derived.leader_roles import acting_roles, leader_text
from rules.embeds.markdown import bold, plain
from rules.embeds.pages import Block, paginate
from rules.embeds.result import prompt_lines
from rules.embeds.status_lines import standing_line, stock_line, warning_lines
from rules.events.under_way import ongoing_event_lines
from rules.model.decisions import Decision
from rules.model.turn import Phase
from rules.orders.allowances import civic_places, leadership_left, region_left
from rules.orders.army_allowance import ready_armies
from rules.turn.who_is_done import roles_not_done

_PROMPT_CHARACTERS = 300
_MOST_LISTED = 6
_PAUSED = "⏸️ **The GM has paused the table.** Everyone can look, but only the GM can act."


def board_embed(
    realm: Realm,
    shown: Sequence[Decision],
    sidelined: Mapping[Role, str],
    proposals: Sequence[str] = (),
    *,
    gm_deciding: bool = False,
    paused: bool = False,
) -> Embed:
    """`shown` are the decisions whose buttons are on the board, and `sidelined` says why a leader can't act."""
    kingdom, phase = realm.kingdom, realm.kingdom.turn.phase
    prompts = [shortened(line, _PROMPT_CHARACTERS) for line in prompt_lines(realm, shown, sidelined)]
    if more := len(realm.campaign.decisions) - len(shown):
        prompts.append(f"…and {more} more")
    if gm_deciding:
        prompts.append("The GM has something to decide.")
    blocks = [
        Block("", [*([_PAUSED] if paused else []), *warning_lines(realm), standing_line(realm), stock_line(realm)]),
        Block("Left to do", _allowance_lines(realm, sidelined) if phase is Phase.ACTIVITIES else []),
        Block("War", _first_few(battle_news(realm))),
        Block("Events under way", _first_few(ongoing_event_lines(realm))),
        Block("Deadlines", _first_few([deadline_text(realm, it, realm.turn) for it in deadlines_by(realm)])),
        Block("To decide", prompts),
        Block("Proposed", proposals),  # last, since their menu still has them all if the page runs out
    ]
    titles = {
        Phase.ACTIVITIES: f"Turn {realm.turn}",
        Phase.EVENTS: f"Turn {realm.turn}, Event phase",
        Phase.OVER: f"Turn {realm.turn} is over" if realm.turn else "Before the first turn",
    }
    hints = {
        Phase.ACTIVITIES: "Act in any order. Press Done when you have finished.",
        Phase.EVENTS: "The turn closes once these are decided.",
        Phase.OVER: "" if kingdom.destroyed else f"The GM starts turn {realm.turn + 1}.",
    }
    if realm.rules.settings.strict_order:
        hints[Phase.ACTIVITIES] = "Take the steps in order, left to right. Press Done when you have finished."
    if kingdom.turn.done and not roles_not_done(realm, sidelined):
        hints[Phase.ACTIVITIES] = "Every leader is done. Next, press End the turn."
    title = dated(realm, f"{kingdom.name} · {titles[phase]}", realm.turn)
    return paginate(title, blocks, footer="" if paused else hints[phase])[0]


def _first_few(texts: Sequence[str]) -> list[str]:
    lines = [plain(line) for line in texts]
    return (
        lines
        if len(lines) <= _MOST_LISTED
        else [*lines[: _MOST_LISTED - 1], f"…and {len(lines) - _MOST_LISTED + 1} more"]
    )


def _leader_line(realm: Realm, role: Role, sidelined: Mapping[Role, str]) -> str:
    name = plain(leader_text(realm, role))
    if role in realm.kingdom.turn.done:
        return f"✅ {name}: done"
    if role in sidelined:
        return f"⏸️ {name} {sidelined[role]}: nobody waits for them"
    left = f"{name}: {bold(str(max(0, leadership_left(realm, role))))} Leadership"
    return f"🎭 {left}, which the GM plays" if realm.kingdom.leaders[role].player is None else f"⏳ {left}"


def _allowance_lines(realm: Realm, sidelined: Mapping[Role, str]) -> list[str]:
    leaders = [_leader_line(realm, role, sidelined) for role in acting_roles(realm)]
    able = civic_places(realm)
    ready = listed((army.name for army in ready_armies(realm)), most=5)
    building = listed((place.name for place in realm.own_settlements() if place.hex in able), most=5)
    return [
        *(leaders or ["No player has a role yet, so there are no Leadership activities: see `/leader assign`."]),
        f"Region: **{max(0, region_left(realm))}** · Civic: {plain(building or 'none')}",
        *([f"Army: {plain(ready or 'none')}"] if own_armies(realm) else []),
    ]
