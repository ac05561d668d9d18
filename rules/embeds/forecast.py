"""The card of `/forecast`: what the end of this turn and the next Upkeep will bring."""

from itertools import groupby

from rules.advancement.levels import top_level
from rules.base.refusal import Refusal
from rules.base.wording import counted
from rules.core.realm import Realm
from rules.derived.army_text import battle_news
from rules.embeds.markdown import bold, plain
from rules.embeds.pages import Block, Pages, paginate
from rules.embeds.report_lines import change_line
from rules.engine.held_modifiers import duration_text, modifier_text
from rules.events.event_phase import event_chance
from rules.model.turn import Phase
from rules.turn.forecast import Forecast, forecast

_TOO_MANY_DICE = "⚠️ **This Upkeep rolls too many dice to give ranges, and may bring more than is listed.**"


def forecast_pages(realm: Realm, _: str = "") -> Pages:
    if realm.kingdom.destroyed:
        raise Refusal(f"{realm.kingdom.name} was destroyed, so no Upkeep is coming.")
    coming, kingdom = forecast(realm), realm.kingdom
    doom = f"⚠️ **The kingdom is destroyed if turn {realm.turn} ends as things stand.**"
    blocks = [Block("", [doom] if coming.destroyed else []), Block("", [] if coming.is_whole else [_TOO_MANY_DICE])]
    for section, lines in groupby((*coming.turn_end, *coming.upkeep), lambda line: line.section):
        heading = section or ("Upkeep" if coming.turn_end else "")
        blocks.append(Block(heading, [change_line(line.change) for line in lines]))
    ahead = [*map(plain, battle_news(realm)), _event_line(realm), _size_line(realm), _level_line(realm, coming)]
    blocks += [Block("About to end", _ending(realm)), Block("Ahead", ahead)]
    is_open = kingdom.turn.phase is not Phase.OVER
    footer = f"As things stand: turn {realm.turn}'s activities, choices and events may change this." if is_open else ""
    return paginate(f"Forecast for turn {realm.turn + 1} of {kingdom.name}", blocks, footer=footer)


def _ending(realm: Realm) -> list[str]:
    return [
        f"{bold(f'{modifier_text(realm, modifier)} {duration_text(modifier)}')}: {plain(modifier.source)}"
        for modifier in realm.kingdom.modifiers
        if modifier.last_turn is not None and modifier.last_turn <= realm.turn + 1
    ]


def _event_line(realm: Realm) -> str:
    turn = realm.turn + (realm.kingdom.turn.phase is not Phase.ACTIVITIES)
    return f"**{event_chance(realm):.0%} chance of a random event** as turn {turn} ends"


def _size_line(realm: Realm) -> str:
    size = len(realm.kingdom.claimed)
    larger = (row for row in realm.rules.sizes.values() if row.from_size > size)
    if not (band := min(larger, key=lambda row: row.from_size, default=None)):
        return f"**Size {size}**: the largest band"
    hexes = counted(band.from_size - size, "more hex", "more hexes")
    return f"**Size {size}**: {hexes} for d{band.resource_die} Resource Dice and storage of {band.storage}"


def _level_line(realm: Realm, coming: Forecast) -> str:
    level, wanting = realm.kingdom.level, realm.rules.advancement.xp_per_level - realm.kingdom.xp
    if level >= top_level(realm):
        return f"**Level {level}**: the highest"
    if coming.level.most > level:
        verb = "comes" if coming.level.least > level else "may come"
        return f"**Level {level}**: level {coming.level.most} {verb} as this turn ends"
    party = realm.kingdom.progress.party_level
    if party is not None and level >= party:
        xp = f", and {wanting:,} more XP" if wanting > 0 and realm.rules.settings.pace != "party" else ""
        return f"**Level {level}**: level {level + 1} needs the party to reach it first{xp}"
    return f"**Level {level}**: {f'{wanting:,} more XP' if wanting > 0 else 'it has the XP'} for level {level + 1}"
