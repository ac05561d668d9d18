"""Cancelling a gain of Unrest or Ruin, with Fame, Envy of the World or Crush Dissent."""

from msgspec.structs import replace

from rules.base.terms import Degree, Ruin, Skill
from rules.checks.check import Check, leader_tags
from rules.checks.roll import award_fame, roll_check
from rules.core.decisions import Option, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.derived.control_dc import control_dc
from rules.engine.once_a_turn import is_ready, use_if_ready
from rules.engine.tracks import (
    SETBACK,
    anarchy_limit,
    change_fame,
    change_ruin_penalty,
    change_unrest,
    envy_options,
    in_anarchy,
    offer_remedies,
    ruin_text,
)
from rules.model.decisions import Decision
from rules.model.scenes import Setback
from rules.model.turn import Phase

CRUSH = "crush-dissent"


def _remedies(realm: Realm, decision: Decision) -> list[Option]:
    kingdom, setback = realm.kingdom, decision.scene.the(Setback)
    ruin = setback.ruin
    now = f"it stays {ruin_text(realm, ruin)}" if ruin else f"Unrest stays {kingdom.unrest}"
    renown, stand = kingdom.renown.capitalize(), Option("stand", "Let it stand", now)
    options = [] if setback.piece else envy_options(realm)
    if kingdom.fame and setback.crisis and (kingdom.ruins[ruin].penalty if ruin else in_anarchy(realm)):
        hint = "the penalty doesn't rise" if ruin else f"Unrest becomes {anarchy_limit(realm) - 1}"
        options.append(Option("stave", f"Stave it off (all {kingdom.fame} {renown})", hint))
    options.append(stand)
    if not ruin and kingdom.unrest and kingdom.turn.phase is not Phase.OVER and is_ready(realm, CRUSH):
        options.append(
            Option("crush", "Crush Dissent", "roll Warfare: a success cancels it; a critical failure doubles it")
        )
    return [] if options == [stand] else options


@question(SETBACK, _remedies)
def _answer(game: Game, decision: Decision, key: str) -> None:
    if key == "envy":
        change_fame(game, -1, "Envy of the World")
        _cancel(game, decision, "Envy of the World")
    elif key == "stave":
        _stave_off(game, decision)
    elif key == "crush":
        _crush_dissent(game, decision)


def _cancel(game: Game, decision: Decision, why: str) -> None:
    setback = decision.scene.the(Setback)
    if ruin := setback.ruin:
        track = game.kingdom.ruins[ruin]
        _roll_back(game, ruin, track.points + setback.crisis * track.threshold - decision.amount, decision, why)
    else:
        change_unrest(game, -decision.amount, why)


def _stave_off(game: Game, decision: Decision) -> None:
    kingdom = game.kingdom
    why = f"staved off with {kingdom.renown.capitalize()}"
    change_fame(game, -kingdom.fame, "staving off takes all of it")
    if ruin := decision.scene.the(Setback).ruin:
        _roll_back(game, ruin, kingdom.ruins[ruin].threshold, decision, why)
    else:
        change_unrest(game, anarchy_limit(game) - 1 - kingdom.unrest, why)


def _roll_back(game: Game, ruin: Ruin, points: int, decision: Decision, why: str) -> None:
    """Take back the penalty that a gain brought, and leave the Ruin with these points."""
    track, rise = game.kingdom.ruins[ruin], decision.scene.the(Setback).crisis
    # Points gained since may be enough to keep the penalty.
    kept = max(0, points - 1) // track.threshold
    before, track.points = track.points, max(0, points - kept * track.threshold)
    game.note_track(ruin, before, track.points, why)
    if rise != kept:
        change_ruin_penalty(game, ruin, kept - rise, why)


def _crush_dissent(game: Game, decision: Decision) -> None:
    kingdom, gain = game.kingdom, decision.amount
    use_if_ready(game, CRUSH)
    # The check answers the gain, so that gain's own penalty and anarchy don't count against it.
    unrest, kingdom.unrest = kingdom.unrest, max(0, kingdom.unrest - gain)
    was_anarchy = in_anarchy(game)
    check = Check((Skill.WARFARE,), control_dc(game), frozenset({CRUSH, *leader_tags(game, game.actor)}))
    degree = game.report.degree = roll_check(game, check, "Crush Dissent").degree
    kingdom.unrest = unrest
    if degree >= Degree.SUCCESS:
        _cancel(game, decision, "the dissent is crushed")
    else:
        doubled = degree is Degree.CRITICAL_FAILURE
        extra = gain if doubled else 0
        change_unrest(game, extra, "the gain doubles" if doubled else "the gain stands", exact=True)
        crisis = int(in_anarchy(game) and not was_anarchy)
        offer_remedies(game, gain + extra, replace(decision.scene.the(Setback), crisis=crisis))
    award_fame(game, degree)
