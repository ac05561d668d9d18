"""The GM sets one of the kingdom's figures. A track still moves through its own function, so its limits hold."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from rules import tracks
from rules.action import Action
from rules.game import Game
from rules.naming import MAX_TEXT, clean_name, match
from rules.realm import Realm
from rules.refusal import Refusal
from rules.shifts import move_track
from rules.terms import RANKS, Ability, Commodity, Ruin, Skill

Setter = Callable[[Game, int, str], None]


@dataclass(frozen=True)
class Stat:
    label: str
    now: int
    write: Setter
    lowest: int = 0
    highest: int = 100_000
    is_rank: bool = False

    def text(self, value: int) -> str:
        return f"{value} ({RANKS[value]})" if self.is_rank else str(value)


def stats(realm: Realm) -> dict[str, Stat]:
    kingdom, top = realm.kingdom, len(realm.rules.tables.control_dc)
    found = {
        "unrest": _track("unrest", "Unrest", kingdom.unrest, 999),
        "rp": _track("rp", "RP", kingdom.rp),
        "xp": _track("xp", "XP", kingdom.xp),
        "level": Stat("Level", kingdom.level, _set_level, 1, top),
        "party-level": Stat("Party level", kingdom.progress.party_level or kingdom.level, _set_party_level, 1, top),
        "fame": _track("fame", "Fame", kingdom.fame),
    }
    found |= {name: _track(name, name.label, kingdom.commodities[name]) for name in Commodity}
    for ruin, track in kingdom.ruins.items():
        found[ruin] = _track(ruin, ruin.label, track.points, 999)
        found[f"{ruin}-penalty"] = Stat(f"{ruin.label} penalty", track.penalty, partial(_set_penalty, ruin), 0, 99)
        found[f"{ruin}-threshold"] = Stat(
            f"{ruin.label} threshold", track.threshold, partial(_set_threshold, ruin), 1, 99
        )
    found |= {name: Stat(name.label, kingdom.scores[name], partial(_set_score, name), 0, 99) for name in Ability}
    for skill in Skill:
        found[skill] = Stat(skill.label, kingdom.rank(skill).steps, partial(_set_rank, skill), 0, len(RANKS) - 1, True)
    return found


class SetStat(Action, frozen=True):
    stat: str
    value: int | None = None
    by: int | None = None
    reason: str = ""

    def apply(self, game: Game) -> None:
        known = stats(game)
        typed = self.stat.casefold().replace("infamy", "fame").removesuffix("points").removesuffix("rank")
        stat = known[match(typed, {key: stat.label for key, stat in known.items()}, "stat")]
        if (self.value is None) == (self.by is None):
            raise Refusal(f"{stat.label} is {stat.text(stat.now)}. Give either a new value, or by how much it changes.")
        value = max(stat.lowest, stat.now + (self.by or 0)) if self.value is None else self.value
        if not stat.lowest <= value <= stat.highest:
            raise Refusal(f"{stat.label} runs from {stat.text(stat.lowest)} to {stat.text(stat.highest)}.")
        game.report.title = "The GM's correction"
        stat.write(game, value, clean_name(self.reason, "reason", MAX_TEXT) if self.reason else "set by the GM")


def _track(track: str, label: str, now: int, highest: int = 100_000) -> Stat:
    return Stat(label, now, lambda game, value, why: move_track(game, track, value - now, why), 0, highest)


def _set_level(game: Game, level: int, why: str) -> None:
    game.note_change("Level", game.kingdom.level, level, why)
    game.kingdom.level = level


def _set_party_level(game: Game, level: int, why: str) -> None:
    game.note_change("Party level", game.kingdom.progress.party_level or "unset", level, why)
    game.kingdom.progress.party_level = level


def _set_penalty(ruin: Ruin, game: Game, penalty: int, why: str) -> None:
    tracks.change_ruin_penalty(game, ruin, penalty - game.kingdom.ruins[ruin].penalty, why)


def _set_threshold(ruin: Ruin, game: Game, threshold: int, why: str) -> None:
    game.note_change(f"{ruin.label} threshold", game.kingdom.ruins[ruin].threshold, threshold, why)
    game.kingdom.ruins[ruin].threshold = threshold
    tracks.roll_ruin_over(game, ruin)


def _set_score(ability: Ability, game: Game, score: int, why: str) -> None:
    game.note_change(ability.label, game.kingdom.scores[ability], score, why)
    game.kingdom.scores[ability] = score


def _set_rank(skill: Skill, game: Game, steps: int, why: str) -> None:
    game.note_change(skill.label, game.kingdom.rank(skill), RANKS[steps], why)
    game.kingdom.ranks[skill] = RANKS[steps]
