"""Whether effects stay within bounds: how many, how large and how often."""

from rules.base.limits import MAX_EFFECTS_IN_A_LIST
from rules.base.name_matching import MAX_NAME
from rules.base.structs import parts_of
from rules.base.terms import Commodity, Ruin, Step
from rules.book import Rulebook
from rules.book.activities import Activity
from rules.book.entry import Entry
from rules.house.effect_vocabulary import MAX_AMOUNT, MAX_SUM, highest
from rules.house.key_paths import Mistakes, below, structs_in, unknown
from rules.model import effects as do

MAX_REPEATS = 12


def count_mistakes(effects: do.Effects, path: str) -> Mistakes:
    if _effect_count(effects) > MAX_EFFECTS_IN_A_LIST:
        yield f"{path}: it comes to more than {MAX_EFFECTS_IN_A_LIST} effects, counting each repeat."


def amount_mistakes(path: str, amount: int | str, most: int) -> Mistakes:
    if highest(amount) > most:
        yield f"{path}: this amount can come to {highest(amount):,}, and the limit here is {most:,}."


def bound_mistakes(rules: Rulebook, entry: Entry, part: object, path: str) -> Mistakes:
    match part:
        case do.Shift():
            yield from _shift(part, path)
        case do.Pay():
            yield from amount_mistakes(path, part.amount, MAX_SUM)
        case do.AddLock() if not isinstance(entry, Activity) or (part.turns or 0) < 0:
            yield f"{path}: a lock belongs to an activity, and lasts 0 turns or more."
        case do.Choose() if not 1 <= part.picks <= len(part.options) <= MAX_REPEATS:
            yield f"{path}: a choice has 1 to {MAX_REPEATS} options, and picks at least one of them and at most all."
        case do.Branch() if not 0 < len(part.label.strip()) <= MAX_NAME:
            yield f"{path}: its label takes 1 to {MAX_NAME} characters."
        case do.Later() if not 1 <= part.times <= MAX_REPEATS:
            yield f"{path}: times runs from 1 to {MAX_REPEATS}."
        case do.Later() if multiplies(part):
            yield f"{path}: an effect that repeats can't put off others, or they would multiply."
        case do.Extra(step=Step.ARMY):
            yield f"{path}: Army activities belong to each army, so the kingdom can't be given one more."
        case do.QueueEvent():
            yield from unknown(path, [part.name], rules.events, "a known event")


def multiplies(later: do.Later) -> bool:
    """Whether a repeating effect holds another delayed one."""
    return later.times > 1 and any(isinstance(part, do.Later) for _, part in structs_in(later.effects))


def _shift(shift: do.Shift, path: str) -> Mistakes:
    yield from amount_mistakes(path, shift.amount, MAX_SUM if shift.track in ("rp", "xp") else MAX_AMOUNT)
    yield from unknown(below(path, "but"), shift.but, ("chosen", *Ruin, *Commodity), "a Ruin or a Commodity")
    if not 1 <= shift.picks <= len(Ruin):
        yield f"{path}: picks runs from 1 to {len(Ruin)}."
    if shift.track == "aid-rp" and (isinstance(shift, do.Lose) or shift.next_turn):
        yield f"{path}: aid RP can only be gained, and at once."


def _effect_count(value: object) -> int:
    """How many effects the value holds, at any depth, counting each repeat."""
    inside = sum(_effect_count(part) for _, part in parts_of(value))
    return isinstance(value, do.Tagged) + inside * (max(1, value.times) if isinstance(value, do.Later) else 1)
