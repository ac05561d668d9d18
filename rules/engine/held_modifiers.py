"""Bonuses and penalties that the kingdom holds for a while."""

from collections.abc import Callable, Iterator

from rules.base.wording import counted, listed, signed
from rules.core.game import Game
from rules.core.realm import Realm
from rules.core.secrets import is_secret_word
from rules.derived.feat_benefits import perk_modifiers
from rules.derived.known_groups import group_name
from rules.derived.running_events import entry_of, running_event
from rules.model.effects import Lasts
from rules.model.modifiers import Modifier, ModifierType


def add_modifier(
    game: Game,
    kind: ModifierType,
    value: int,
    to: tuple[str, ...],
    lasts: Lasts,
    source: str,
    *,
    once: bool = False,
    hex_id: str = "",
    turns: int = 1,
) -> None:
    now = game.turn
    first, last = {
        "this-turn": (0, now),
        "through-next-turn": (0, now + turns),
        "next-turn": (now + 1, now + turns),
        "always": (0, None),
    }[lasts]
    hold_modifier(game, Modifier(kind, value, source, to, first, last, once, hex_id))


def hold_modifier(game: Game, modifier: Modifier) -> None:
    game.kingdom.modifiers.append(modifier)
    game.note(f"{modifier_text(game, modifier)} {duration_text(modifier)}", modifier.source)


def end_modifiers(game: Game, is_over: Callable[[Modifier], bool], why: str = "") -> None:
    held, game.kingdom.modifiers = game.kingdom.modifiers, []
    for modifier in held:
        if not is_over(modifier):
            game.kingdom.modifiers.append(modifier)
        elif modifier.type not in (ModifierType.DICE, ModifierType.CONSUMPTION):
            game.note(f"The effect “{modifier_text(game, modifier)}” ends", why or modifier.source)


def held_modifiers(realm: Realm, kind: ModifierType, turn: int) -> list[Modifier]:
    """The modifiers of this type in force in that turn, including those from feats and level features."""
    held = (*perk_modifiers(realm), *realm.kingdom.modifiers)
    return [modifier for modifier in held if modifier.type is kind and modifier.holds_in(turn)]


def modifier_text(realm: Realm, modifier: Modifier) -> str:
    """`+2 circumstance on Culture and Economy checks`."""
    ways = listed(dict.fromkeys(_ways_text(realm, modifier)), "or" if modifier.once else "and")
    if not modifier.once:
        checks = f"{ways or 'all'} checks"
    elif any(way.startswith("leader:") for way in modifier.to):
        checks = f"{ways} check"
    else:
        checks = f"the next {ways} check" if ways else "the next check"
    match modifier.type:
        case ModifierType.DICE:
            return f"Resource Dice {signed(modifier.value)}"
        case ModifierType.CONSUMPTION:
            return f"Consumption {signed(modifier.value)}"
        case ModifierType.ROLL_TWICE:
            return f"The better of two rolls on {checks}"
        case ModifierType.DEGREE if modifier.only_at is not None:
            return f"{degrees_text(modifier.value).capitalize()} on {checks} that is a {modifier.only_at.label}"
        case ModifierType.DEGREE:
            return f"{degrees_text(modifier.value).capitalize()} on {checks}"
        case ModifierType.UNTYPED:
            return f"{signed(modifier.value)} on {checks}"
        case _:
            return f"{signed(modifier.value)} {modifier.type} on {checks}"


def degrees_text(steps: int) -> str:
    return f"{counted(abs(steps), 'degree')} {'better' if steps > 0 else 'worse'}"


def shift_text(shift: Modifier) -> str:
    return degrees_text(shift.value) + ("" if shift.only_at is None else f", if it is a {shift.only_at.label}")


def duration_text(modifier: Modifier) -> str:
    if modifier.last_turn is None:
        return "until used" if modifier.once else "until lifted"
    return f"{'in' if modifier.first_turn == modifier.last_turn else 'through'} turn {modifier.last_turn}"


def _ways_text(realm: Realm, modifier: Modifier) -> Iterator[str]:
    """Words `modifier.to`. Entries with the same first tag are merged: `Build Structure (Keep or Castle)`."""
    endings: dict[str, list[str]] = {}
    for first, *rest in filter(None, map(str.split, modifier.to)):
        endings.setdefault(first, []).append(" ".join(_tag_text(realm, tag) for tag in rest))
    for first, ends in endings.items():
        lead = "dangerous event" if first == "dangerous" else _tag_text(realm, first)
        if modifier.once and first.startswith("leader:"):
            lead += " next"
        if not all(ends):
            yield lead
        elif len(ends) > 1 or first == "dangerous" or first in realm.rules.activities:
            yield f"{lead} ({listed(ends, 'or')})"
        else:
            yield f"{lead} {ends[0]}"


def _tag_text(realm: Realm, tag: str) -> str:
    family, _, name = tag.rpartition(":")
    match family:
        case "leader":
            return f"the {name.capitalize()}'s"
        case "hex":
            return realm.place(name)
        case "group":
            return group_name(realm, name)
        case "event":
            running = running_event(realm, name)
            return entry_of(realm, running).name if running else "that event's"
    if is_secret_word(realm.campaign, tag):
        return "secret event"
    entry = realm.rules.activities.get(name) or realm.rules.structures.get(name)
    return entry.name if entry else name.replace("-", " ").capitalize()
