"""Gains and losses on the kingdom's tracks, with the choice of Ruin or Commodity where an effect leaves one."""

from collections import Counter
from collections.abc import Callable
from itertools import islice
from typing import cast

from msgspec.structs import replace

from rules.base.dice import Why
from rules.base.terms import Commodity, Ruin
from rules.base.wording import signed
from rules.core.cache import one_reading
from rules.core.decisions import Option, ask, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.engine import tracks
from rules.engine.effect_text import track_name
from rules.engine.held_modifiers import add_modifier
from rules.model.decisions import Decision
from rules.model.effects import Gain, Lose, Shift, Track
from rules.model.modifiers import ModifierType
from rules.model.scenes import Scene
from rules.model.turn import Delayed

EVENLY = "evenly"
ALL_OF = "all-"
_SIMPLE: dict[str, Callable[[Game, int, Why], None]] = {
    "unrest": tracks.change_unrest,
    "rp": tracks.change_rp,
    "xp": tracks.change_xp,
    "fame": tracks.change_fame,
}


def shift(game: Game, effect: Gain | Lose, scene: Scene) -> None:
    rolled = game.roll(effect.amount, scene.count)
    by = rolled.total if isinstance(effect, Gain) else -rolled.total
    with game.following(rolled):
        _shift_by(game, effect, scene, by, rolled.after(scene.source))


def _shift_by(game: Game, effect: Gain | Lose, scene: Scene, by: int, why: Why) -> None:
    # Ruin that is shared out is one gain, however many tracks it reaches.
    is_ruin_now = effect.track in ("any-ruin", "every-ruin") and not effect.next_turn
    if is_ruin_now and tracks.ignore_by_envy(game, "Ruin", by, why):
        return
    if by > 0 and _reaches_several_ruins(effect):
        prompt = f"{why}. {_whole_text(effect, by)}. Fight it, or let it stand?"
        ask(game, Decision("whole-ruin", prompt, replace(scene, source=str(why)), amount=by, effect=effect))
    else:
        _distribute(game, effect, scene, by, why)


def _distribute(game: Game, effect: Gain | Lose, scene: Scene, by: int, why: Why) -> None:
    if effect.track in ("any-ruin", "any-commodity"):
        scene, luxuries = replace(scene, source=str(why)), by // 2 if effect.half_luxuries else None
        _ask_which(game, Decision("which-track", "", scene, amount=by, effect=effect, luxuries_left=luxuries))
    elif effect.track == "every-ruin":
        for ruin in Ruin:
            tracks.change_ruin(game, ruin, by, why, piece=_reaches_several_ruins(effect))
    else:
        _move(game, effect, scene.choice if effect.track == "chosen" else effect.track, by, why)


def _reaches_several_ruins(effect: Shift) -> bool:
    shared = effect.track == "any-ruin" and (effect.split or effect.picks > 1)
    return (shared or effect.track == "every-ruin") and not effect.next_turn


def _whole_text(effect: Shift, by: int) -> str:
    ruins = "Every Ruin" if effect.track == "every-ruin" else "Ruin" if effect.split else f"{effect.picks} Ruins"
    return f"{ruins} would rise by {by}"


def _whole_options(realm: Realm, decision: Decision) -> list[Option]:
    rise = _whole_text(_effect_of(decision), decision.amount)
    return [*tracks.envy_options(realm), Option("stand", "Let it stand", rise)]


@question("whole-ruin", _whole_options)
def _answer_whole(game: Game, decision: Decision, key: str) -> None:
    if key == "envy":
        tracks.change_fame(game, -1, "Envy of the World")
        game.note("The rise in Ruin is ignored", decision.scene.source)
    else:
        _distribute(game, _effect_of(decision), decision.scene, decision.amount, decision.scene.source)


def move_track(game: Game, track: str, by: int, why: Why) -> None:
    if track in _SIMPLE:
        _SIMPLE[track](game, by, why)
    elif track == "aid-rp":
        tracks.change_rp(game, by, why)
        game.kingdom.turn.aid_rp += by
    elif track in ("dice", "consumption"):
        add_modifier(game, ModifierType(track), by, (), "next-turn", str(why))
    elif track in game.kingdom.ruins:
        tracks.change_ruin(game, Ruin(track), by, why)
    else:
        tracks.change_commodity(game, Commodity(track), by, why)


def _move(game: Game, effect: Shift, track: str, by: int, why: Why) -> None:
    if effect.next_turn:
        owed = (Gain if by > 0 else Lose)(cast(Track, track), abs(by))
        game.kingdom.delayed.append(Delayed("turn-start", game.turn + 1, (owed,), Scene(str(why))))
        game.note(f"{track_name(track)} {signed(by)} as next turn starts", why)
    elif _reaches_several_ruins(effect):
        tracks.change_ruin(game, Ruin(track), by, why, piece=True)
    else:
        move_track(game, track, by, why)


def _room_in(realm: Realm, decision: Decision, track: str) -> int:
    """How much of the amount being shared out can go to this track."""
    if track == Commodity.LUXURIES and decision.luxuries_left is not None:
        return decision.luxuries_left
    if decision.amount < 0 and track in realm.kingdom.commodities:
        return realm.kingdom.commodities[Commodity(track)]
    return abs(decision.amount)


def _effect_of(decision: Decision) -> Gain | Lose:
    assert isinstance(decision.effect, Gain | Lose)
    return decision.effect


def _ask_which(game: Game, decision: Decision) -> None:
    effect, size = _effect_of(decision), abs(decision.amount)
    open_tracks = _open_tracks(game, decision)
    kind = "Ruin" if effect.track == "any-ruin" else "Commodity"
    verb = "rises" if decision.amount > 0 else "falls"
    if not open_tracks and not decision.taken:
        game.note(f"No {kind} to lower", decision.scene.source)
    elif len(open_tracks) <= effect.picks - len(decision.taken):
        for track in open_tracks:
            _move(game, effect, track.key, decision.amount, decision.scene.source)
    elif size:
        shared = f"{size} to share out: which {kind} {verb}?"
        prompt = shared if effect.split and size > 1 else f"Which {kind} {verb} by {size}?"
        ask(game, replace(decision, prompt=f"{decision.scene.source}. {prompt}"))


def _open_tracks(realm: Realm, decision: Decision) -> list[Option]:
    effect = _effect_of(decision)
    barred = {decision.scene.choice if name == "chosen" else name for name in (*effect.but, *decision.taken)}
    if decision.luxuries_left == 0:
        barred.add(Commodity.LUXURIES)
    listing = ruin_options if effect.track == "any-ruin" else commodity_options
    return [option for option in listing(realm, decision.amount > 0) if option.key not in barred]


def ruin_options(realm: Realm, rising: bool) -> list[Option]:
    """Best first: for a gain, the Ruin furthest from its threshold; for a loss, the closest."""
    ruins = realm.kingdom.ruins
    by_room = sorted(ruins, key=lambda ruin: ruins[ruin].threshold - ruins[ruin].points, reverse=rising)
    return [
        Option(ruin, ruin.label, tracks.ruin_text(realm, ruin))
        for ruin in by_room
        if rising or ruins[ruin].points or ruins[ruin].penalty
    ]


@one_reading
def commodity_options(realm: Realm, rising: bool) -> list[Option]:
    stock = realm.kingdom.commodities
    room = {commodity: tracks.storage(realm, commodity) - held for commodity, held in stock.items()}
    return [
        Option(it, it.label, f"{stock[it]} in stock, room for {room[it]}" if rising else f"{stock[it]} in stock")
        for it in sorted(stock, key=room.__getitem__, reverse=rising)
        if stock[it] or rising
    ]


def _options(realm: Realm, decision: Decision) -> list[Option]:
    options, size = _open_tracks(realm, decision), abs(decision.amount)
    if not (options and _effect_of(decision).split and size > 1):
        return options
    shares = _even_shares(realm, decision)
    return [
        Option(
            EVENLY, "Spread evenly", ", ".join(f"{label} {shares[key]}" for key, label, _ in options if shares[key])
        ),
        *(Option(key, f"{label}: 1", hint) for key, label, hint in options),
        *(
            Option(ALL_OF + key, f"{label}: all {size}", hint)
            for key, label, hint in options
            if _room_in(realm, decision, key) >= size
        ),
    ]


def _even_shares(realm: Realm, decision: Decision) -> Counter[str]:
    """Deals the amount out one point at a time, skipping any track that can take no more."""
    size = abs(decision.amount)
    room = {option.key: _room_in(realm, decision, option.key) for option in _open_tracks(realm, decision)}
    return Counter(islice((track for dealt in range(size) for track in room if dealt < room[track]), size))


@question("which-track", _options)
def _move_chosen(game: Game, decision: Decision, key: str) -> None:
    effect, why = _effect_of(decision), decision.scene.source
    one = 1 if decision.amount > 0 else -1
    if key == EVENLY:
        for track, share in _even_shares(game, decision).items():
            _move(game, effect, track, share * one, why)
    elif effect.split and not key.startswith(ALL_OF):
        _move(game, effect, key, one, why)
        if key == Commodity.LUXURIES and decision.luxuries_left is not None:
            decision = replace(decision, luxuries_left=decision.luxuries_left - 1)
        if decision.amount != one:
            _ask_which(game, replace(decision, amount=decision.amount - one))
    else:
        _move(game, effect, key.removeprefix(ALL_OF), decision.amount, why)
        if len(decision.taken) + 1 < effect.picks:
            _ask_which(game, replace(decision, taken=(*decision.taken, key)))
