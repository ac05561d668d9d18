"""The kingdom's sheet, and the pages behind it that show where each figure comes from."""

from rules.advancement.feats import feat_text
from rules.advancement.levels import top_level
from rules.base.terms import ABILITY_SKILLS, RUIN_ABILITY, Ability, Commodity, Skill
from rules.base.wording import listed, signed
from rules.checks.chance_text import whole_percent
from rules.checks.check import Check
from rules.checks.modifier_sources import control_penalty
from rules.checks.totals import reckon_each
from rules.core.realm import Realm
from rules.core.size import size_row
from rules.derived.control_dc import control_dc, control_dc_parts
from rules.derived.feat_benefits import perk_modifiers
from rules.derived.settlement_figures import extra_storage, is_capital, settlement_level
from rules.derived.turn_phases import turn_text
from rules.embeds.markdown import bold, plain
from rules.embeds.pages import Block, Pages, paginate
from rules.embeds.report_lines import modifier_lines
from rules.embeds.status_lines import standing_line, stock_line, warning_lines
from rules.engine.held_modifiers import duration_text, modifier_text
from rules.engine.tracks import anarchy_limit, fame_cap, ruin_text, storage
from rules.model.turn import Lock
from rules.upkeep.consumption import consumption_parts
from rules.upkeep.resources import resource_dice_parts
from rules.upkeep.sums import Parts, parts_text, total

_SETTLEMENTS_SHOWN = 12
SIZE_MODIFIER_COUNTS = {
    "penalty": "as a penalty on every check",
    "dc": "in the Control DC",
    "both": "as a penalty on every check, and in the Control DC",
}


def sheet_pages(realm: Realm, _: str = "") -> Pages:
    kingdom, row, coming = realm.kingdom, size_row(realm), realm.turn + 1
    government = realm.rules.governments[kingdom.government].name
    next_level = f" of {realm.rules.advancement.xp_per_level}" if kingdom.level < top_level(realm) else ""
    figures = [
        f"Size **{len(kingdom.claimed)}** · Control DC **{control_dc(realm)}** · Size modifier **{row.modifier}**",
        f"XP **{kingdom.xp}**{next_level}",
        f"Resource Dice **{total(resource_dice_parts(realm, coming))}d{row.resource_die}**"
        f" · Consumption **{total(consumption_parts(realm, coming))}**",
    ]
    abilities = [
        f"{ability.label} **{kingdom.scores[ability]}** · {ruin.label} {ruin_text(realm, ruin)}"
        for ability in Ability
        for ruin in RUIN_ABILITY
        if RUIN_ABILITY[ruin] is ability
    ]
    settlements = (
        f"{'★ ' if is_capital(realm, place) else ''}{place.name} ({place.type} {settlement_level(realm, place)})"
        for place in realm.own_settlements()
    )
    blocks = [
        Block("", [*warning_lines(realm), standing_line(realm), *figures]),
        Block("Commodities", [stock_line(realm)]),
        Block("Abilities and Ruin", abilities),
        Block("Settlements", [plain(listed(settlements, most=_SETTLEMENTS_SHOWN) or "None")]),
    ]
    return paginate(f"{kingdom.name} · Level {kingdom.level} {government}", blocks, footer=turn_text(realm))


def figure_pages(realm: Realm, _: str = "") -> Pages:
    kingdom, row, coming = realm.kingdom, size_row(realm), realm.turn + 1
    size = f"Size {len(kingdom.claimed)}"
    dice, consumption = resource_dice_parts(realm, coming), consumption_parts(realm, coming)
    stores = [
        _sum(f"{commodity.label} storage {storage(realm, commodity)}", [(row.storage, size), (extra, "structures")])
        for commodity in Commodity
        if (extra := extra_storage(realm, commodity))
    ]
    party = kingdom.progress.party_level
    milestones = (realm.rules.milestones.get(key) for key in kingdom.progress.milestones)
    lines = [
        _sum(f"Control DC {control_dc(realm)}", control_dc_parts(realm)),
        f"**Size modifier {row.modifier}**: for {size}. "
        f"It counts {SIZE_MODIFIER_COUNTS[realm.rules.settings.size_modifier]}.",
        _sum(f"Resource Dice {total(dice)}", dice) + f"; each is a d{row.resource_die} at {size}",
        _sum(f"Consumption {total(consumption)}", consumption),
        f"**Storage {row.storage}**: of each Commodity, for {size}",
        *stores,
        f"**Unrest {kingdom.unrest}**: anarchy begins at {anarchy_limit(realm)}",
        f"**{kingdom.renown.capitalize()} {kingdom.fame}**: at most {fame_cap(realm)}, and lost when the turn ends",
        f"**Level {kingdom.level}**: "
        + (f"it can't pass the party's level of {party}" if party else "the GM hasn't given the party's level"),
    ]
    charter, heartland = realm.rules.charters[kingdom.charter], realm.rules.heartlands[kingdom.heartland]
    blocks = [
        Block("", lines),
        Block("Origins", [plain(f"{charter.name} charter · {heartland.name} heartland")]),
        Block("Milestones", [plain(f"{milestone.name}: {milestone.xp} XP") for milestone in milestones if milestone]),
    ]
    footer = "Resource Dice and Consumption are the next Upkeep's. /log has every change so far."
    return paginate(f"{kingdom.name}: the figures", blocks, footer=footer)


def skill_pages(realm: Realm, _: str = "") -> Pages:
    """Each skill's total and chance. Modifiers that all of an ability's skills share are given once, under its name."""
    dc = control_dc(realm)
    reckoned = {reckoning.skill: reckoning for reckoning in reckon_each(realm, Check(tuple(Skill), dc))}
    blocks = []
    for ability, skills in ABILITY_SKILLS.items():
        four = [reckoned[skill] for skill in skills]
        shared = [modifier for modifier in four[0].modifiers if all(modifier in other.modifiers for other in four)]
        lines = [f"> {', '.join(common)}"] if (common := modifier_lines(shared)) else []
        for reckoning in four:
            own = modifier_lines(modifier for modifier in reckoning.modifiers if modifier not in shared)
            figure = bold(f"{reckoning.skill.label} {signed(reckoning.bonus)}")
            lines.append(" · ".join([figure, whole_percent(reckoning.success_chance), *own]))
        blocks.append(Block(ability.label, lines))
    footer = f"Chances of success against the Control DC of {dc}. An activity or a place may add more."
    return paginate(f"{realm.kingdom.name}: skills", blocks, footer=footer)


def effect_pages(realm: Realm, _: str = "") -> Pages:
    kingdom = realm.kingdom
    lasting = [modifier for modifier in (control_penalty(realm), *perk_modifiers(realm)) if modifier.value]
    timed = [f"{modifier_text(realm, held)} {duration_text(held)}: {held.source}" for held in kingdom.modifiers]
    features = [feature.name for feature in realm.rules.advancement.features if feature.level <= kingdom.level]
    sections = {
        "For a while": timed,
        "Barred": [_lock_text(realm, lock) for lock in kingdom.locks],
        "Always": [f"{modifier_text(realm, modifier)}: {modifier.source}" for modifier in lasting],
        "Feats": [feat_text(realm, taken) for taken in kingdom.progress.feats],
        "Level features": features,
    }
    blocks = [Block(heading, [plain(line) for line in lines]) for heading, lines in sections.items()]
    return paginate(f"{kingdom.name}: effects and feats", blocks, footer="/rules explains any feat.")


def _sum(figure: str, parts: Parts) -> str:
    return f"{bold(figure)}: {plain(parts_text(parts) or 'nothing adds to it')}"


def _lock_text(realm: Realm, lock: Lock) -> str:
    activity = realm.rules.activities.get(lock.activity)
    until = "until lifted" if lock.last_turn is None else f"through turn {lock.last_turn}"
    return f"{activity.name if activity else lock.activity}{' in part' if lock.only else ''} {until}: {lock.source}"
