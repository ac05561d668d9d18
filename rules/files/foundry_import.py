"""Imports a Foundry sheet onto the kingdom, or founds one from it. A sheet has no map, so the land is unchanged."""

import html
import re
import textwrap
from collections.abc import Iterator, Mapping
from typing import cast

from rules.advancement.feats import ask_pick, feat_text
from rules.base.name_matching import MAX_NAME, MAX_TEXT, clean_name, folded
from rules.base.terms import RANKS, Ability, Commodity, Role, Ruin, Skill
from rules.base.wording import counted, listed, quoted, shortened, signed
from rules.book.entry import Entry
from rules.core.action import Action
from rules.core.game import Game
from rules.derived.known_groups import is_freehold, known_groups, standing
from rules.derived.leader_roles import leader_text, nameless_npc, player_roles
from rules.engine.held_modifiers import hold_modifier
from rules.engine.relations import kept_group
from rules.engine.tracks import fame_cap, roll_ruin_over, ruin_text, storage
from rules.files import foundry_choices as choices
from rules.files.attachments import compose_accents, lead_with, note_unused, refuse_mistakes
from rules.files.campaign_validation import mistakes_in
from rules.files.foundry_gaps import gaps, our_milestone, stand_ins
from rules.files.foundry_settings import Unused, carry_cult_track, carry_rules
from rules.files.foundry_sheet import FoundrySheet
from rules.gm.affairs import EditGroup
from rules.model.effects import Gain, Lose, Track
from rules.model.kingdom import Kingdom
from rules.model.leaders import INVESTED_ROLES, NpcKind
from rules.model.modifiers import Modifier, ModifierType
from rules.model.scenes import Scene
from rules.model.turn import Delayed

SOURCE = "Foundry"
ARMIES = "Foundry's armies"
_NPC_KINDS: dict[str, NpcKind] = {
    "regularNpc": "regular",
    "highlyMotivatedNpc": "motivated",
    "nonPathfinderNpc": "non-pathfinder",
}

# An HTML tag, or a numeric entity so long that `html.unescape` could fail to convert it.
_MARKUP = re.compile(r"<[^<>]*>|&#\d{10,};?")


class ImportFoundry(Action, frozen=True, stored_as="ImportFoundry"):
    """What the sheet leaves out stays as it is, and importing it twice adds nothing twice."""

    sheet: FoundrySheet
    beside_party_kingdom: bool = False

    def apply(self, game: Game) -> None:
        why = "the actor also has the Kingdom Tools module's, which was read in its place"
        import_sheet(game, self.sheet, [("The pf2e system's own kingdom", why)] if self.beside_party_kingdom else [])


def import_sheet(game: Game, sheet: FoundrySheet, also_unused: Unused) -> None:
    before = _figures(game) if game.founded else {}
    old_name = game.kingdom.name if game.founded else ""
    losses = _losses(game, sheet)
    game.section = "Rules"
    rules_changed, unused = carry_rules(game, sheet)
    game.section = "Figures"
    unused += _identity(game, sheet)
    unused += _advancement(game, sheet)
    _tracks(game, sheet)
    _leaders(game, sheet)
    unused += _groups(game, sheet)
    changed = {what: now for what, now in _figures(game).items() if now != before.get(what, "")}
    for what, now in changed.items():
        game.note(what, f"{before[what]} → {now or 'none'}" if before.get(what) else now)
    for ruin in Ruin:
        roll_ruin_over(game, ruin)
    _next_turn(game, sheet)
    unused += _surplus(game)
    unused += carry_cult_track(game, sheet)
    _notes(game, sheet)
    game.report.title = "A kingdom is imported from Foundry"
    refuse_mistakes(mistakes_in(game.campaign))
    lead_with(game, [*_summary(game, sheet, old_name, len(changed)), *_rules_summary(game, rules_changed), *losses])
    note_unused(game, [*unused, *gaps(game, sheet), *also_unused])


def _summary(game: Game, sheet: FoundrySheet, old_name: str, changed: int) -> list[tuple[str, str]]:
    kingdom = game.kingdom
    summary = [(kingdom.name, f"level {kingdom.level}, {kingdom.xp} XP, Unrest {kingdom.unrest}, {kingdom.rp} RP")]
    if old_name:
        summary.append((f"It goes onto {old_name}", f"with {counted(changed, 'change')} to its figures"))
    if assumed := listed(stand_ins(game, sheet), most=8):
        how = "These stay as they were" if old_name else "These are stand-ins"
        summary.append(("⚠️ Blank or unreadable in the file", f"{assumed}. {how}: correct the file, or use `/gm set`"))
    return summary


def _rules_summary(game: Game, changed: int) -> list[tuple[str, str]]:
    rest = f"the rest stay as they are, on the {game.rules.preset} preset"
    return [(f"The table takes {counted(changed, 'setting')} from the file", f"see Rules; {rest}")] if changed else []


def _losses(game: Game, sheet: FoundrySheet) -> list[tuple[str, str]]:
    """Summary lines for what the import removes: a founding in progress, or players' roles."""
    if not game.founded:
        draft = game.campaign.draft
        return [("Lost", f"the founding of {draft.name}, which is under way")] if draft else []
    vacated = [leader_text(game, role) for role in player_roles(game) if _is_vacant(game, sheet, role)]
    return [("Players who lose their roles", f"{listed(vacated)}: the sheet has each as vacant")] if vacated else []


def _figures(game: Game) -> dict[str, str]:
    kingdom, rules = game.kingdom, game.rules
    origin = rules.charters[kingdom.charter], rules.heartlands[kingdom.heartland], rules.governments[kingdom.government]
    offices = (f"{it.label} (invested)" if it in kingdom.invested else it.label for it in Role if it in kingdom.leaders)
    return {
        "Name": kingdom.name,
        "Charter, heartland and government": " · ".join(entry.name for entry in origin),
        "Level": str(kingdom.level),
        "XP": str(kingdom.xp),
        "Unrest": str(kingdom.unrest),
        "RP": str(kingdom.rp),
        "Renown": f"{kingdom.fame} {kingdom.renown.capitalize()}",
        "Abilities": " · ".join(f"{ability.label} {score}" for ability, score in kingdom.scores.items()),
        "Skills": " · ".join(f"{skill.label} {kingdom.rank(skill)}" for skill in Skill if kingdom.rank(skill).steps),
        "Commodities": " · ".join(f"{commodity.label} {held}" for commodity, held in kingdom.commodities.items()),
        **{ruin.label: ruin_text(game, ruin) for ruin in Ruin},
        "Feats": listed((feat_text(game, taken) for taken in kingdom.progress.feats), most=30),
        "Milestones": listed(
            (one.name for one in rules.milestones.values() if one.key in kingdom.progress.milestones), most=30
        ),
        "Leaders": listed(offices),
        "Groups": listed((" · ".join([one.name, *standing(one)]) for one in kingdom.affairs.groups.values()), most=30),
        "War": "the kingdom is at war" if kingdom.affairs.at_war else "",
    }


def _identity(game: Game, sheet: FoundrySheet) -> Unused:
    rules, unused = game.rules, []
    if not game.founded:
        advice = rules.recommended
        game.campaign.kingdom = Kingdom("The Kingdom", advice.charter, next(iter(rules.heartlands)), advice.government)
        game.campaign.draft = None
        for track in game.kingdom.ruins.values():
            track.threshold = rules.tables.ruin_threshold
    kingdom = game.kingdom
    kingdom.name = _name(sheet.name) or kingdom.name
    catalogues: dict[str, Mapping[str, Entry]] = {
        "charter": rules.charters,
        "heartland": rules.heartlands,
        "government": rules.governments,
    }
    for what, entries in catalogues.items():
        given = getattr(sheet, what).type
        if key := next((key for key in entries if folded(key) == folded(given.removesuffix("-vk"))), None):
            setattr(kingdom, what, key)
        elif given:
            why = f"these rules have none, so {entries[getattr(kingdom, what)].name} stands in"
            unused.append((f"The {what} {quoted(given)}", f"{why}. Check the scores and skills, and `/gm set` them"))
    return unused


def _advancement(game: Game, sheet: FoundrySheet) -> Unused:
    kingdom, progress = game.kingdom, game.kingdom.progress
    if sheet.level:
        kingdom.level = progress.highest_level = sheet.level
        progress.owed = []
    feats = [(chosen.id, choices.our_feat(game, chosen)) for chosen in choices.chosen_feats(game, sheet)]
    if feats:
        progress.feats = list(dict.fromkeys(taken for _, taken in feats if taken))
    asked = [decision.scene.choice for decision in game.campaign.decisions]
    for feat in (game.rules.feats[taken.feat] for taken in progress.feats if feats and not taken.choice):
        if feat.pick and not choices.figures_include(sheet, feat.pick) and feat.key not in asked:
            ask_pick(game, feat)
    scores, steps = choices.scores(game, sheet), choices.rank_steps(game, sheet)
    kingdom.scores |= {ability: scores[ability] for ability in Ability if ability in scores}
    kingdom.ranks |= {skill: RANKS[steps[skill]] for skill in Skill if skill in steps}
    for milestone in sheet.milestones:
        if milestone.completed and (key := our_milestone(game, milestone.id)):
            progress.milestones.setdefault(key, game.turn)
    unused = [(f"The feat {quoted(given)}", "these rules have no such feat") for given, taken in feats if not taken]
    variants = [given for given, taken in feats if taken and given.endswith("-vk")]
    return unused + [(f"The variant {quoted(given)}", "the feat works as this table's rules say") for given in variants]


def _tracks(game: Game, sheet: FoundrySheet) -> None:
    """Sets the tracks directly, since an imported figure is not a gain or loss that a feat should react to."""
    kingdom, thresholds = game.kingdom, choices.thresholds(game, sheet)
    kingdom.xp = _figure_or(sheet.xp, kingdom.xp)
    kingdom.established |= bool(kingdom.level > 1 or kingdom.xp or sheet.consumption.now)
    kingdom.unrest = _figure_or(sheet.unrest, kingdom.unrest)
    kingdom.rp = _figure_or(sheet.resource_points.now, kingdom.rp)
    kingdom.turn.aid_rp = min(kingdom.turn.aid_rp, kingdom.rp)
    kingdom.fame = min(fame_cap(game), _figure_or(sheet.fame.now, kingdom.fame))
    kingdom.renown = choices.renown(sheet) or kingdom.renown
    kingdom.events.misses = _figure_or(sheet.turns_without_event, kingdom.events.misses)
    if sheet.at_war is not None:
        kingdom.affairs.at_war = sheet.at_war
    for commodity, held in kingdom.commodities.items():
        kingdom.commodities[commodity] = _figure_or(sheet.commodities.now.get(commodity), held)
    for ruin, track in kingdom.ruins.items():
        track.threshold = thresholds.get(ruin, track.threshold)
        if figures := sheet.ruin.get(ruin):
            track.points = _figure_or(figures.value, track.points)
            track.penalty = _figure_or(figures.penalty and abs(figures.penalty), track.penalty)


def _leaders(game: Game, sheet: FoundrySheet) -> None:
    """A role's present holder keeps it, since the sheet has no names."""
    kingdom, offices = game.kingdom, {role: sheet.leaders[role] for role in Role if role in sheet.leaders}
    for role in offices:
        if _is_vacant(game, sheet, role):
            kingdom.leaders.pop(role, None)
        else:
            leader = kingdom.leaders.setdefault(role, nameless_npc(role))
            leader.kind = _NPC_KINDS.get(offices[role].type, leader.kind)
    if offices:
        kingdom.invested = [role for role, office in offices.items() if office.invested][:INVESTED_ROLES]


def _is_vacant(game: Game, sheet: FoundrySheet, role: Role) -> bool:
    """A role with no Foundry actor counts as vacant, unless a member plays it here."""
    office = sheet.leaders.get(role)
    return office is not None and (office.vacant or not (office.uuid or role in player_roles(game)))


def _groups(game: Game, sheet: FoundrySheet) -> Unused:
    """Sets relations directly, with no reward: the sheet already includes their milestones and XP."""
    unused, settled = [], {folded(place.name) for place in game.settlements.values()}
    for given in sheet.groups:
        if not (name := _name(given.name)):
            unused.append(("A group with no name", "add it with `/gm group`"))
            continue
        if not _group_key(game, name) and folded(name) not in settled:
            EditGroup(name).apply(game)
        if not (key := _group_key(game, name)):
            unused.append((f"The group {quoted(name)}", "a settlement here has that name"))
            continue
        group = kept_group(game, key)
        if given.negotiation_dc:
            (game.settlements[key] if is_freehold(game, key) else group).negotiation_dc = given.negotiation_dc
        if given.at_war is not None:
            group.at_war = given.at_war
        if given.prevent_pledge_of_fealty is not None:
            group.nation = given.prevent_pledge_of_fealty
        if given.relations:
            group.trade_agreement = "trade" in given.relations
            group.relations = group.trade_agreement or "diplomatic" in given.relations
    return unused


def _group_key(game: Game, name: str) -> str:
    return next((key for key, group in known_groups(game).items() if folded(group.name) == folded(name)), "")


def _next_turn(game: Game, sheet: FoundrySheet) -> None:
    kingdom, turn = game.kingdom, game.turn + 1
    kingdom.modifiers = [held for held in kingdom.modifiers if not held.imported]
    kingdom.delayed = [delayed for delayed in kingdom.delayed if not delayed.imported]
    for kind, given in ((ModifierType.DICE, sheet.resource_dice), (ModifierType.CONSUMPTION, sheet.consumption)):
        # The first non-zero figure is for the coming Upkeep: an empty `now` means that the sheet's Upkeep is over.
        for due, value in enumerate(filter(None, (given.now, given.next)), turn):
            hold_modifier(game, Modifier(kind, value, SOURCE, first_turn=due, last_turn=due, imported=True))
    if sheet.consumption.armies:
        hold_modifier(game, Modifier(ModifierType.CONSUMPTION, sheet.consumption.armies, ARMIES, imported=True))
    coming = {"rp": sheet.resource_points.next, "fame": sheet.fame.next}
    coming |= {commodity.value: sheet.commodities.next.get(commodity, 0) for commodity in Commodity}
    for track, amount in coming.items():
        if amount:
            _schedule_for_next_turn(game, track, amount)


def _surplus(game: Game) -> Unused:
    """Holds back what exceeds storage until next turn, since the GM may add the land and structures after the sheet."""
    kingdom, turn, unused = game.kingdom, game.turn + 1, []
    for commodity, held in kingdom.commodities.items():
        if (surplus := held - storage(game, commodity)) > 0:
            kingdom.commodities[commodity] -= surplus
            _schedule_for_next_turn(game, commodity.value, surplus)
            why = f"storage is too small for now. It comes as turn {turn} starts, so add the land and structures first"
            unused.append((f"Part of the {commodity.label}", why))
    return unused


def _schedule_for_next_turn(game: Game, track: str, amount: int) -> None:
    turn, effect = game.turn + 1, (Gain if amount > 0 else Lose)(cast("Track", track), abs(amount))
    game.kingdom.delayed.append(Delayed("turn-start", turn, (effect,), Scene(SOURCE), imported=True))
    game.note(f"{signed(amount)} {'RP' if track == 'rp' else track.capitalize()} as turn {turn} starts", SOURCE)


def _notes(game: Game, sheet: FoundrySheet) -> None:
    new = [note for note in dict.fromkeys(_paragraphs(sheet)) if note not in game.campaign.notes]
    game.campaign.notes += new
    if new:
        game.note("Notes", "the sheet's notes, public and GM, are kept for the GM alone", secret=True)


def _paragraphs(sheet: FoundrySheet) -> Iterator[str]:
    for note in (sheet.notes.get(whose, "") for whose in ("public", "gm")):
        yield from textwrap.wrap(" ".join(html.unescape(_MARKUP.sub(" ", note)).split()), MAX_TEXT)


def _figure_or(figure: int | None, otherwise: int) -> int:
    return otherwise if figure is None else max(0, figure)


def _name(given: str) -> str:
    return shortened(compose_accents(clean_name(given, limit=len(given))), MAX_NAME) if given.strip() else ""
