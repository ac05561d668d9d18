"""What a Foundry sheet lacks or the bot can't import from it, and how the GM can add each."""

from collections.abc import Iterator

from rules.base.terms import Ability, Commodity, Role, Ruin, Skill
from rules.base.wording import counted, listed, quoted
from rules.core.realm import Realm
from rules.files import foundry_choices as choices
from rules.files.foundry_sheet import FoundrySheet
from rules.model.leaders import INVESTED_ROLES

# The module's milestone ids are sentences, such as `expand-a-village-into-your-first-town`. A phrase in one → our key.
_MILESTONES = {
    "first-landmark": "landmark",
    "first-refuge": "refuge",
    "first-village": "village",
    "first-town": "town",
    "first-city": "city",
    "first-metropolis": "metropolis",
    "diplomatic-relations": "relations",
    "trade-agreement": "trade-agreement",
    "leadership-roles": "full-council",
    "100-rp": "big-spender",
    # Those of the community's XP.
    "first-new-hex": "size-2",
    "build-roads": "road",
    **{f"first-{site}": site for site in ("farmland", "lumber-camp", "mine", "quarry")},
    **{f"first-{deed}": deed for deed in ("masterpiece", "creative-solution", "supernatural-solution")},
    "fortify-your-first-hex": "fort",
    "successful-holiday": "holiday",
    "successful-infiltration": "infiltration",
    "pledge-of-fealty": "fealty",
    "famous-infamous-structure": "renowned-structure",
    "famousinfamous-structure": "renowned-structure",
    "requiring-expert": "expert-structure",
    "requiring-master": "master-structure",
    "seat-of-government": "seat",
    "second-village": "second-village",
    "random-kingdom-event": "random-event",
    **{f"size-{size}": f"size-{size}" for size in (10, 25, 50, 100)},
}


def our_milestone(realm: Realm, given: str) -> str | None:
    key = next((key for words, key in _MILESTONES.items() if f"-{words}-" in f"-{given.lower()}-"), given)
    return key if key in realm.rules.milestones else None


def stand_ins(realm: Realm, sheet: FoundrySheet) -> Iterator[str]:
    """Each basic figure or choice that the sheet leaves blank, with the value that the kingdom has instead."""
    kingdom, rules, scores = realm.kingdom, realm.rules, choices.scores(realm, sheet)
    given_and_held: dict[str, tuple[object, object]] = {
        "level": (sheet.level, kingdom.level),
        "Fame or Infamy": (choices.renown(sheet), kingdom.renown.capitalize()),
        "name": (sheet.name.strip(), kingdom.name),
        "charter": (sheet.charter.type, rules.charters[kingdom.charter].name),
        "heartland": (sheet.heartland.type, rules.heartlands[kingdom.heartland].name),
        "government": (sheet.government.type, rules.governments[kingdom.government].name),
        "XP": (sheet.xp, kingdom.xp),
        "Unrest": (sheet.unrest, kingdom.unrest),
        "RP": (sheet.resource_points.now, kingdom.rp),
        f"{kingdom.renown.capitalize()} points": (sheet.fame.now, kingdom.fame),
        **{ability.label: (scores.get(ability), score) for ability, score in kingdom.scores.items()},
        **{kind.label: (sheet.commodities.now.get(kind), held) for kind, held in kingdom.commodities.items()},
        **{ruin.label: (sheet.ruin[ruin].value, kingdom.ruins[ruin].points) for ruin in Ruin if ruin in sheet.ruin},
    }
    return (f"{what} ({held})" for what, (given, held) in given_and_held.items() if given in (None, ""))


def gaps(realm: Realm, sheet: FoundrySheet) -> Iterator[tuple[str, str]]:
    yield from _land(realm, sheet)
    kingdom = realm.kingdom
    if not any(leader.player for leader in kingdom.leaders.values()):
        yield "Leaders' names and players", "the file has none. Give them with `/leader assign`"
    if sum(office.invested for office in sheet.leaders.values()) > INVESTED_ROLES:
        yield "Some invested roles", f"only the first {INVESTED_ROLES} count"
    yield "The turn's number", f"the file has none, so the next turn is turn {realm.turn + 1}"
    lists = {
        "Ongoing events": ([event.id for event in sheet.ongoing_events], "start each where it is with `/gm event`"),
        "Modifiers": (
            [one.name for one in sheet.modifiers if one.enabled],
            "add those that matter with `/gm modifier`",
        ),
        "Milestones": (
            [one.id for one in sheet.milestones if one.completed and not our_milestone(realm, one.id)],
            "these rules have none such, and their XP is already counted",
        ),
        "Unknown names": (_unknown_names(sheet), "these rules have none such. Check their spelling"),
        "Homebrew and blacklists": (list(sheet.homebrew), "house rules go in with `/gm rules`"),
    }
    for what, (names, how) in lists.items():
        if names:
            yield f"{what} ({listed(map(quoted, names))})", how
    if sheet.creative_solutions or sheet.supernatural_solutions:
        yield "This turn's Creative and Supernatural Solutions", "they last only for the turn that made them"


def _unknown_names(sheet: FoundrySheet) -> list[str]:
    given_and_known = (
        (sheet.ability_scores, Ability),
        (sheet.skill_ranks, Skill),
        (sheet.commodities.now, Commodity),
        (sheet.ruin, Ruin),
        (sheet.leaders, Role),
    )
    return [name for given, known in given_and_known for name in given if name not in list(known)]


def _land(realm: Realm, sheet: FoundrySheet) -> Iterator[tuple[str, str]]:
    kingdom = realm.kingdom
    held, how = len(kingdom.claimed), "Import a map with a claimed column, or use `/gm annex`"
    if sheet.reads_a_map:
        why = f"the module counts them from its map, which isn't in the file. The kingdom's Size here is {held}"
        yield "Size, Farmland and Work Sites", f"{why}. {how}"
    else:
        if sheet.size != held and (sheet.size or not held):
            yield f"Size {sheet.size}", f"the file has no hexes, and the kingdom holds {held} here. {how}"
        if any(site.get("quantity") or site.get("resources") for site in sheet.work_sites.values()):
            yield "Farmland and Work Sites", "the file only counts them. Put them on the map with a file or `/gm hex`"
    if len(sheet.settlements) > len(realm.own_settlements()) or not realm.own_settlements():
        names = listed(quoted(one.name) for one in sheet.settlements if one.name)
        lacking = f"{names}, but no places or structures" if names else "no names, places or structures"
        how = f"the file has {lacking}. Add them with `/gm settlement` and `/gm place`"
        yield counted(len(sheet.settlements), "settlement") if sheet.settlements else "Settlements", how
