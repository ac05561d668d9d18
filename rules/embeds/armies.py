"""The cards of `/army show`."""

from collections import Counter
from collections.abc import Iterator

from rules.armies.army_orders import army_option, condition_words
from rules.armies.commanders import commander_name
from rules.armies.figures import figures_of, free_slots, is_pinned, max_hp_of
from rules.armies.garrisons import shelter_of
from rules.armies.gear import gear_of
from rules.base.refusal import Refusal
from rules.base.wording import capitalised, counted, listed, signed, times
from rules.book.armies import Statistic
from rules.checks.stacking import StackedModifiers
from rules.core.decisions import Option
from rules.core.realm import Realm
from rules.derived.army_lookup import NO_ARMY, all_armies, find_among, level_of, own_armies, profile_of, tactics_of
from rules.derived.army_text import battle_news
from rules.derived.battle_lookup import is_in_battle
from rules.derived.known_groups import group_name
from rules.embeds.markdown import bold, fact_lines, plain
from rules.embeds.pages import Block, Pages, paginate
from rules.model.armies import Army, ArmyCondition
from rules.model.turn import Phase
from rules.orders.army_allowance import army_activities_left

_LABELS: dict[Statistic, str] = {
    "ac": "AC",
    "melee": "Melee",
    "ranged": "Ranged",
    "maneuver": "Maneuver",
    "morale": "Morale",
    "scouting": "Scouting",
}


def _known_armies(realm: Realm) -> list[Army]:
    """The kingdom's, then the enemy's, then those for hire."""
    return [*sorted(all_armies(realm), key=lambda army: army.enemy), *realm.campaign.forces.for_hire.values()]


def find_known_army(realm: Realm, typed: str) -> Army:
    if not (armies := _known_armies(realm)):
        raise Refusal(NO_ARMY)
    return find_among(typed, armies)


def known_army_options(realm: Realm) -> Iterator[Option]:
    for army in _known_armies(realm):
        if army.enemy or army.key in realm.campaign.forces.for_hire:
            yield Option(army.key, army.name, f"{'enemy' if army.enemy else 'specialized'} {army.type} in {army.hex}")
        else:
            yield army_option(realm, army)


def army_pages(realm: Realm, key: str = "", *, for_gm: bool = False) -> Pages:
    """One army's card or, with no key, a list of all that are known."""
    if not key:
        return _list_pages(realm, for_gm)
    army = next((it for it in _known_armies(realm) if it.key == key), None)
    if not army:
        raise Refusal("That army is gone. `/army show` lists the others.")
    if not _figures_are_known(army, for_gm):
        lines = [plain(f"Enemy {army.type} in {realm.place(army.hex)}."), "Its figures are unknown until it is fought."]
        return paginate(army.name, [Block("", [*lines, *fact_lines(_standing(realm, army, for_gm))])])
    figures = figures_of(realm, army)
    threshold = "it never routs" if figures.rout_threshold is None else f"Rout Threshold {figures.rout_threshold}"
    lines = [
        plain(f"{capitalised(_kind(realm, army))} in {realm.place(army.hex)}."),
        _with_sources(f"HP {army.hp}/{figures.max_hp.total}", figures.max_hp) + f" · {threshold}",
        *fact_lines({"Conditions": listed(_conditions(army)), **_standing(realm, army, for_gm)}),
    ]
    statistics = [
        _with_sources(f"{label} {stack.total if name == 'ac' else signed(stack.total)}", stack)
        for name, label in _LABELS.items()
        if (stack := figures.statistics.get(name))
    ]
    if figures.shots:
        statistics.append(f"{bold(f'Shots {figures.shots}')} in each battle")
    if not army.enemy:
        statistics.append(_with_sources(f"Consumption {figures.consumption.total}", figures.consumption))
    gear = [plain(it.name if it.slot else times(it.name, army.potions)) for it in gear_of(realm, army)]
    blocks = [
        Block("", lines),
        Block(f"Figures at level {figures.level}", statistics),
        Block("Tactics", _tactic_lines(realm, army)),
    ]
    return paginate(army.name, [*blocks, Block("Gear", gear)], footer=_left_text(realm, army))


def _figures_are_known(army: Army, for_gm: bool) -> bool:
    return for_gm or army.fought or not army.enemy


def _kind(realm: Realm, army: Army) -> str:
    words = [f"level {level_of(realm, army)}", "enemy" if army.enemy else "", "specialized" if army.profile else ""]
    return " ".join(filter(None, [*words, army.type]))


def _conditions(army: Army) -> list[str]:
    by_mire = is_pinned(army) and ArmyCondition.PINNED not in army.conditions
    return [*condition_words(army), *(["pinned"] if by_mire else [])]


def _standing(realm: Realm, army: Army, for_gm: bool) -> dict[str, str]:
    facts = {"Group": group_name(realm, army.group) if army.group and realm.founded else ""}
    if army.garrison:
        until = ", until the next turn starts" if army.garrison.temporary else ""
        facts["Garrison"] = shelter_of(realm, army.garrison).label + until
    if army.enemy and for_gm:
        facts["The players"] = "have fought it" if army.fought else "have seen it" if army.seen else "don't know of it"
    return facts | {"Commander": commander_name(realm, army)}


def _with_sources(figure: str, stack: StackedModifiers) -> str:
    """`**AC 21**: 19 level 3, +4 Fortified, −2 Weary 2`. The card's first line is the source of a bare figure."""
    (basis, *others), outdone = stack.counted, stack.outdone
    parts = [f"{basis.value} {basis.source.lower()}", *(f"{signed(it.value)} {it.source}" for it in others)]
    parts += [f"{it.source} doesn't add" for it in outdone]
    return f"{bold(figure)}: {plain(', '.join(parts))}" if len(parts) > 1 else bold(figure)


def _tactic_lines(realm: Realm, army: Army) -> list[str]:
    copies = Counter(tactic.key for tactic in tactics_of(realm, army))
    tactics = realm.rules.tactics
    lines = [f"{bold(times(tactics[key].name, held))}: {plain(tactics[key].summary)}" for key, held in copies.items()]
    lines += [f"{bold(name)}: the GM applies it." for name in profile_of(realm, army).unique_tactics]
    if not army.enemy and (slots := free_slots(realm, army)):
        lines.append(counted(slots, "free slot"))
    return lines


def _left_text(realm: Realm, army: Army) -> str:
    if army.key in realm.campaign.forces.for_hire:
        return "For hire: /army recruit, with Statecraft."
    if is_in_battle(realm, army):
        return "It is in a battle: /battle show."
    if army.enemy or realm.kingdom.turn.phase is not Phase.ACTIVITIES:
        return ""
    return f"Left this turn: {counted(army_activities_left(realm, army), 'Army activity', 'Army activities')}"


def _list_line(realm: Realm, army: Army, for_gm: bool) -> str:
    parts = [f"{army.type} in {realm.place(army.hex)}"]
    if _figures_are_known(army, for_gm):
        parts += [f"HP {army.hp}/{max_hp_of(realm, army)}", listed(_conditions(army))]
    else:
        parts += ["defeated" if army.defeated else "", "fortified" if army.garrison else ""]
    if army.enemy and _figures_are_known(army, for_gm):
        parts += [f"level {army.level}", "" if army.seen else "unseen"]
    return f"{bold(army.name)}: {plain(' · '.join(filter(None, parts)))}"


def _list_pages(realm: Realm, for_gm: bool) -> Pages:
    forces, gear = realm.campaign.forces, realm.rules.gear
    blocks = [
        Block("", [_list_line(realm, army, for_gm) for army in own_armies(realm)] or [NO_ARMY]),
        Block("Enemies", [_list_line(realm, army, for_gm) for army in all_armies(realm) if army.enemy]),
        Block("For hire", [_list_line(realm, army, for_gm) for army in forces.for_hire.values()]),
        Block("Spoils", [plain(times(gear[key].name, held)) for key, held in Counter(forces.spoils).items()]),
        Block("Battles", list(map(plain, battle_news(realm)))),
    ]
    return paginate("Armies", blocks, footer="Name an army for its figures." if _known_armies(realm) else "")
