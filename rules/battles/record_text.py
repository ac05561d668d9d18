"""A battle's record in words."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from rules.base.wording import capitalised
from rules.book.battles import WarAction
from rules.model.battle_record import (
    Acted,
    Battered,
    Beat,
    Became,
    Marked,
    MarkKind,
    Move,
    Rolled,
    RolledFlat,
    Shifted,
    Turning,
)
from rules.model.battles import Battle
from rules.model.report import roll_working

ROUT_CHECK = "rout check"
_VARIANTS = {"ranged": " (ranged)", "reckless": " (reckless)", "stay-back": " (keeping clear)"}
_MARKS: Mapping[MarkKind, str] = {
    "shaken": "is shaken {value} for now",
    "weary": "is weary {value} for now",
    "mired": "is mired {value} for now",
    "outflanked": "is outflanked{by}",
    "exposed": "is outflanked for one melee Strike",
    "guarded": "has +{value} AC{against}",
    "shielded": "has +{value} AC",
    "no-reactions": "can't react",
    "suppressed": "can't react to Maneuver actions",
    "momentum": "has +{value} on another army next",
}
_TURNINGS: Mapping[Turning, str] = {
    "engaged": "engages {other}",
    "disengaged": "breaks free of {other}",
    "distant": "is distant",
    "near": "is near",
    "fled": "leaves the field",
    "routed": "is routed",
    "rallied": "is no longer routed",
    "steadfast": "makes no more rout checks",
    "defeated": "is defeated",
    "destroyed": "is destroyed",
    "unfortified": "is no longer fortified",
    "relieved": "is relieved of being outflanked",
    "drank": "uses a healing potion",
    "interrupted": "loses its action",
}
_FLAT_CHECKS = {"undetected": "to find its target", "shaken": "for its nerve", "defeated": "to survive"}


class RecordLine(NamedTuple):
    """A war action, a reaction or a rout check."""

    army: int
    name: str  # of the army
    deed: str  # `Battle → Raiders`, or nothing for what only befell it
    results: list[str]  # its degree, and what came of it
    rolls: list[str]
    beats: list[Beat]

    @property
    def what(self) -> str:
        return f"{self.name}: {self.deed}" if self.deed else self.name

    @property
    def why(self) -> str:
        return "; ".join([*self.results, *self.rolls])


def record_lines(battle: Battle, actions: Mapping[str, WarAction], beats: Iterable[Beat]) -> list[RecordLine]:
    lines: list[RecordLine] = []
    line = acting = None
    for beat in beats:
        name = battle.fighters[beat.army].name
        if isinstance(beat, Acted):
            lines.append(line := RecordLine(beat.army, name, move_text(battle, actions, beat.move), [], [], []))
            if actions[beat.move.action].aim != "reaction":
                acting = line
            continue
        if isinstance(beat, Rolled) and beat.purpose == "rout":
            lines.append(line := RecordLine(beat.army, name, ROUT_CHECK, [], [], []))
        elif acting and acting.army == beat.army and line and line.army != beat.army and _resumes(beat):
            line = acting
        elif line is None:
            lines.append(line := RecordLine(beat.army, name, "", [], [], []))
        line.results.extend(_results(battle, beat))
        line.rolls.extend(_rolls(beat))
        line.beats.append(beat)
    return lines


def net_results(battle: Battle, beats: Iterable[Beat]) -> list[str]:
    """Without degrees, and with each figure that moved told once, from its first value to its last."""
    net: dict[object, Beat] = {}
    for beat in beats:
        if isinstance(beat, Shifted | Battered):
            key = (beat.army, beat.figure) if isinstance(beat, Shifted) else beat.fort
            earlier = net.get(key)
            before = earlier.before if isinstance(earlier, Shifted | Battered) else beat.before
            net[key] = replace(beat, before=before)
            if before == beat.after:
                del net[key]
        elif isinstance(beat, Marked | Became):
            net[beat] = beat
    return [text for beat in net.values() for text in _results(battle, beat)]


def move_text(battle: Battle, actions: Mapping[str, WarAction], move: Move, shown: Callable[[str], str] = str) -> str:
    """`Battle (ranged) → Raiders`. Each name goes through `shown`."""
    text = actions[move.action].name + _VARIANTS.get(move.variant, "")
    if move.ally is not None:
        text += f" for {shown(battle.fighters[move.ally].name)}"
    if move.target is None:
        return text
    return f"{text} → {shown((battle.forts if move.variant == 'fort' else battle.fighters)[move.target].name)}"


def _resumes(beat: Beat) -> bool:
    """Whether it is part of the action that a Counterattack broke into."""
    match beat:
        case Rolled(purpose="action") | Became(what="interrupted") | Marked(kind="shielded"):
            return True
    return False


def _results(battle: Battle, beat: Beat) -> Iterator[str]:
    name = battle.fighters[beat.army].name
    match beat:
        case Rolled(purpose="flames"):
            yield f"{name} faces the flames: {beat.degree.label}"
        case Rolled():
            yield capitalised(beat.degree.label)
        case RolledFlat(purpose="undetected") if beat.die < beat.dc:
            yield "It finds no target"
        case Shifted():
            yield f"{name} {'HP' if beat.figure == 'hp' else beat.figure} {beat.before} → {beat.after}"
        case Marked():
            other = "" if beat.against is None else battle.fighters[beat.against].name
            by, against = (f" by {other}", f" against {other}") if other else ("", "")
            yield f"{name} {_MARKS[beat.kind].format(value=beat.value, by=by, against=against)}"
        case Became():
            other = "" if beat.other is None else battle.fighters[beat.other].name
            yield f"{name} {_TURNINGS[beat.what].format(other=other)}"
        case Battered():
            falls = "" if beat.after else ", and it falls"
            yield f"{battle.forts[beat.fort].name} HP {beat.before} → {beat.after}{falls}"


def _rolls(beat: Beat) -> Iterator[str]:
    match beat:
        case Rolled():
            yield roll_working(beat.die, beat.bonus, beat.dc)
        case RolledFlat():
            yield f"d20 ({beat.die}) vs DC {beat.dc} {_FLAT_CHECKS[beat.purpose]}"
