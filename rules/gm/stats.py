"""The GM sets one of the kingdom's figures. A track still moves through its own function, so its limits hold."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from rules.advancement.feats import move_threshold, set_rank
from rules.advancement.levels import set_level, top_level
from rules.base.name_matching import MAX_TEXT, Name, clean_name, match
from rules.base.refusal import Refusal
from rules.base.terms import RANKS, Ability, Skill
from rules.core.action import Action
from rules.core.game import Game
from rules.core.realm import Realm
from rules.engine import tracks

Mover = Callable[[Game, int, str], None]  # takes the size of the change, and its reason
MOST_HELD = 100_000


@dataclass(frozen=True)
class Stat:
    label: str
    now: int
    move: Mover
    lowest: int = 0
    highest: int = MOST_HELD
    is_rank: bool = False
    other_names: tuple[str, ...] = ()

    @property
    def known_as(self) -> Name:
        names = (self.label, *self.other_names)
        return Name(*names, *(f"{name} {'rank' if self.is_rank else 'points'}" for name in names))

    def text(self, value: int) -> str:
        return f"{value} ({RANKS[value]})" if self.is_rank else str(value)


def stats(realm: Realm, *, exact: bool = True) -> dict[str, Stat]:
    kingdom, top = realm.kingdom, top_level(realm)
    found = {
        "unrest": Stat("Unrest", kingdom.unrest, partial(tracks.change_unrest, exact=exact), 0, 999),
        "rp": Stat("RP", kingdom.rp, tracks.change_rp, other_names=("Resource",)),
        "xp": Stat("XP", kingdom.xp, tracks.change_xp, other_names=("Experience",)),
        "level": Stat("Level", kingdom.level, _move_level, 1, top),
        "party-level": Stat("Party level", _party_level(realm), _move_party_level, 1, top),
        "fame": Stat("Fame", kingdom.fame, tracks.change_fame, other_names=("Infamy",)),
    }
    for commodity, held in kingdom.commodities.items():
        found[commodity] = Stat(commodity.label, held, _mover(tracks.change_commodity, commodity, exact=exact))
    for ruin, track in kingdom.ruins.items():
        name = ruin.label
        found[ruin] = Stat(name, track.points, _mover(tracks.change_ruin, ruin, exact=exact), 0, 999)
        move_penalty = _mover(tracks.change_ruin_penalty, ruin)
        found[f"{ruin}-penalty"] = Stat(f"{name} penalty", track.penalty, move_penalty, 0, 99)
        found[f"{ruin}-threshold"] = Stat(f"{name} threshold", track.threshold, _mover(move_threshold, ruin), 1, 99)
    for ability, score in kingdom.scores.items():
        found[ability] = Stat(ability.label, score, _mover(_move_score, ability), 0, 99)
    for skill in Skill:
        found[skill] = Stat(skill.label, kingdom.rank(skill).steps, _mover(_move_rank, skill), 0, len(RANKS) - 1, True)
    return found


class SetStat(Action, frozen=True, stored_as="SetStat"):
    """`value` is a correction, and is set exactly. `by` is a gain or loss in play, to which feats and Fame apply."""

    stat: str
    value: int | None = None
    by: int | None = None
    reason: str = ""

    def apply(self, game: Game) -> None:
        known = stats(game, exact=self.by is None)
        stat = known[match(self.stat, {key: stat.known_as for key, stat in known.items()}, "stat")]
        if (self.value is None) == (self.by is None):
            raise Refusal(f"{stat.label} is {stat.text(stat.now)}. Give either a new value, or by how much it changes.")
        by = (self.by or 0) if self.value is None else self.value - stat.now
        # A loss stops at the floor by itself; a value below it is a mistake.
        if stat.now + by > max(stat.highest, stat.now) or (self.value is not None and self.value < stat.lowest):
            raise Refusal(f"{stat.label} runs from {stat.text(stat.lowest)} to {stat.text(stat.highest)}.")
        game.report.title = "The GM's correction" if self.by is None else "The GM's ruling"
        stat.move(game, by, clean_name(self.reason, "reason", MAX_TEXT) if self.reason else "set by the GM")


def _party_level(realm: Realm) -> int:
    return realm.kingdom.progress.party_level or realm.kingdom.level


def _move_level(game: Game, by: int, why: str) -> None:
    set_level(game, max(1, game.kingdom.level + by), why)


def _move_party_level(game: Game, by: int, why: str) -> None:
    progress = game.kingdom.progress
    before, progress.party_level = progress.party_level, max(1, _party_level(game) + by)
    game.note_change("Party level", before or "unset", progress.party_level, why)


def _mover(change: Callable[..., None], subject: str, **options: bool) -> Mover:
    """Binds the Commodity, Ruin, ability or skill that `change` takes after the game."""
    return lambda game, by, why: change(game, subject, by, why, **options)


def _move_score(game: Game, ability: Ability, by: int, why: str) -> None:
    scores = game.kingdom.scores
    before, scores[ability] = scores[ability], max(0, scores[ability] + by)
    game.note_change(ability.label, before, scores[ability], why)


def _move_rank(game: Game, skill: Skill, by: int, why: str) -> None:
    set_rank(game, skill, RANKS[max(0, game.kingdom.rank(skill).steps + by)], why)
