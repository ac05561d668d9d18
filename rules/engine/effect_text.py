"""Typed effects in plain English, so that a rule's description comes from the data that play uses."""

import re
from typing import assert_never, get_args

from rules.base.dice import AMOUNT, parse_amount
from rules.base.terms import Role
from rules.base.wording import counted, listed, with_article
from rules.book.activities import Activity
from rules.core.effect_registry import CALLS, CONDITIONS
from rules.core.realm import Realm
from rules.engine.held_modifiers import modifier_text
from rules.model import effects as do
from rules.model.effects import Effect, Effects
from rules.model.modifiers import Modifier
from rules.model.scenes import OfCommodity, OfRuin, Scene
from rules.model.turn import Lock

_TRACKS = {
    "rp": "RP",
    "xp": "XP",
    "aid-rp": "aid RP",
    "any-ruin": "any Ruin",
    "every-ruin": "every Ruin",
    "any-commodity": "any Commodity",
    "chosen": "the chosen Commodity or Ruin",
    "dice": "next turn's Resource Dice",
    "consumption": "next turn's Consumption",
}
_CHOSEN_BY_PROCEDURE = {"purchase": "the chosen Commodity", "ruin-to-repair": "the chosen Ruin"}
_ONE_OR_MANY = re.compile(r"\[(.+?)\|(.+?)]")
_LASTS = {"this-turn": "this turn", "through-next-turn": "through next turn", "next-turn": "next turn"}
_MOMENTS = {
    "next-turn-start": "as next turn starts",
    "event-phase": "in the Event phase",
    "turn-end": "as the turn ends",
    "next-turn-end": "as next turn ends",
}
_SCENE_WORDS = {
    "{leader}": "by that leader",
    "{skill}": "in that skill",
    "{group}": "with that group",
    "{event}": "for that event",
    "{choice}": "for that choice",
    "{hex}": "in that hex",
}


def describe_effects(realm: Realm, effects: Effects, chosen: str = "") -> str:
    """`Unrest +1d4; any Ruin +1`. `chosen` is from `chosen_text`."""
    return "; ".join(filter(None, (_describe(realm, effect, chosen) for effect in effects))) or "no effect"


def chosen_text(activity: Activity, scene: Scene | None = None) -> str:
    """The Commodity or Ruin that an activity is aimed at, by name once a scene has it."""
    if scene and isinstance(scene.about, OfCommodity | OfRuin):
        return scene.about.key.label
    kinds = (_CHOSEN_BY_PROCEDURE.get(name) for name in activity.procedures)
    return next(filter(None, kinds), "")


def amount_text(amount: int | str) -> str:
    if isinstance(amount, int):
        return str(amount)
    count, unit, plus = parse_amount(amount)
    words = {"rd": counted(count, "Resource Die", "Resource Dice"), "n": f"{count} for each"}
    return f"{words[unit]}{f' +{plus}' if plus else ''}" if unit in words else amount


def rp_text(amount: int | str) -> str:
    return f"{amount_text(amount)} {'of ' if 'rd' in str(amount) else ''}RP"


def track_name(track: str) -> str:
    return _TRACKS.get(track, track.capitalize())


def moment_text(effect: do.Later) -> str:
    return _MOMENTS[effect.when] + (f", {effect.times} turns running" if effect.times > 1 else "")


def lock_duration(lock: Lock) -> str:
    return "for good" if lock.last_turn is None else f"through turn {lock.last_turn}"


def _describe(realm: Realm, effect: Effect, chosen: str) -> str:  # noqa: C901 (one flat case for each effect)
    match effect:
        case do.Gain() | do.Lose():
            return _shift(effect, chosen)
        case do.Pay():
            return f"pay {rp_text(effect.amount)}"
        case do.Refund():
            return f"the kingdom gets back half of the {'RP' if effect.of == 'rp' else 'Commodities'} spent"
        case do.AddModifier():
            return _modifier(realm, effect)
        case do.AddLock():
            return _lock(effect)
        case do.Choose():
            options = listed((_branch(realm, branch, chosen) for branch in effect.options), "or")
            return f"{'the GM chooses' if effect.who == 'gm' else 'choose'} {effect.picks} of these: {options}"
        case do.If():
            name, _, argument = effect.test.partition(":")
            return _if_text(
                realm, _with_argument(realm, CONDITIONS[name].text, argument), effect.then, effect.otherwise, chosen
            )
        case do.Later():
            return f"{moment_text(effect)}, {_clause(realm, effect.effects, chosen)}"
        case do.Flat() if effect.passed:
            return _if_text(realm, f"a DC {effect.dc} flat check passes", effect.passed, effect.failed, chosen)
        case do.Flat():
            return _if_text(realm, f"a DC {effect.dc} flat check fails", effect.failed, (), chosen)
        case do.QueueEvent():
            event = realm.rules.events.get(effect.name)
            return f"the coming Event phase brings {event.name if event else effect.name}"
        case do.Extra():
            return f"one more {effect.step.label} activity this turn"
        case do.Call():
            return _with_argument(realm, CALLS[effect.name].text, effect.argument)
        case do.AskGM():
            return f"for the GM: {effect.text.rstrip('.')}"
        case _:
            assert_never(effect)


def _clause(realm: Realm, effects: Effects, chosen: str) -> str:
    text = describe_effects(realm, effects, chosen)
    return f"({text})" if len(effects) > 1 else text


def _branch(realm: Realm, branch: do.Branch, chosen: str) -> str:
    return _clause(realm, branch.effects, chosen) if branch.effects else branch.label[:1].lower() + branch.label[1:]


def _if_text(realm: Realm, test: str, then: Effects, otherwise: Effects, chosen: str) -> str:
    if not then:
        return f"unless {test}, {_clause(realm, otherwise, chosen)}"
    text = f"if {test}, {_clause(realm, then, chosen)}"
    return f"{text}, otherwise {_clause(realm, otherwise, chosen)}" if otherwise else text


def _with_argument(realm: Realm, text: str, argument: str) -> str:
    """Fills the `{}` in a named effect's text. `[lot|lots]` agrees with a number, and `a {}` with a name."""
    text = _ONE_OR_MANY.sub(r"\1" if argument == "1" else r"\2", text)
    if re.match(AMOUNT, argument):
        return text.replace("{}", amount_text(argument))
    rules = realm.rules
    if entry := rules.structures.get(argument) or rules.activities.get(argument) or rules.events.get(argument):
        return text.replace("a {}", entry.with_article).replace("{}", entry.name)
    name = track_name(argument) if argument in (*get_args(do.Track), *Role) else argument.replace("-", " ")
    return text.replace("a {}", with_article(name)).replace("{}", name)


def _shift(effect: do.Gain | do.Lose, chosen: str) -> str:
    name, *barred = (
        chosen if chosen and track == "chosen" else track_name(track) for track in (effect.track, *effect.but)
    )
    amount = amount_text(effect.amount)
    change = f"+{amount}" if isinstance(effect, do.Gain) else f"−({amount})" if "+" in amount else f"−{amount}"
    many = "Ruins" if effect.track == "any-ruin" else "Commodities"
    if effect.split:
        name, change = many, f"{change}, shared out freely"
    elif effect.picks > 1:
        name, change = f"{effect.picks} different {many}", f"{change} each"
    but = f" but {listed(barred)}" if barred else ""
    limit = ", at most half of them Luxuries" if effect.half_luxuries else ""
    return f"{name}{but} {change}{limit}{', as next turn starts' if effect.next_turn else ''}"


def _modifier(realm: Realm, effect: do.AddModifier) -> str:
    ways = tuple(" ".join(tag for tag in way.split() if tag not in _SCENE_WORDS) for way in effect.to)
    about = [words for tag, words in _SCENE_WORDS.items() if any(tag in way for way in effect.to)]
    text = modifier_text(realm, Modifier(effect.type, effect.value, to=tuple(filter(None, ways)), once=effect.once))
    lasts = _LASTS.get(effect.lasts, "until used" if effect.once else "until lifted")
    if effect.turns > 1 and effect.lasts in ("through-next-turn", "next-turn"):
        lasts = f"{'in' if effect.lasts == 'next-turn' else 'through'} the next {effect.turns} turns"
    return " ".join([text, *about, lasts])


def _lock(effect: do.AddLock) -> str:
    spans = {None: "for good", 0: "for the rest of the turn", 1: "through next turn"}
    span = spans.get(effect.turns, f"for {effect.turns} more turns")
    return f"the activity is barred {span}" + (f", for that {effect.only} only" if effect.only else "")
