"""An event's check, and what follows from it."""

from typing import cast

from msgspec.structs import replace

from rules.base.wording import counted
from rules.book.entry import figure_at
from rules.checks.chance_text import chance_for_any_leader
from rules.checks.check import Check, leader_tags
from rules.checks.fortune_effects import open_fortunes
from rules.checks.roll import award_fame, roll_check
from rules.checks.totals import reckon
from rules.core.cache import one_reading
from rules.core.decisions import Option, ask, question
from rules.core.game import Game
from rules.core.realm import Realm
from rules.core.secrets import event_for_players
from rules.derived.control_dc import control_dc
from rules.derived.feat_benefits import with_stand_ins
from rules.derived.leader_roles import is_vacant
from rules.derived.running_events import entry_of, event_title, running_event
from rules.engine.apply_effects import apply_effects, holds
from rules.engine.milestones import record_deed
from rules.engine.tracks import change_unrest
from rules.events.approaches import APPROACHES
from rules.events.under_way import (
    cemeteries,
    earn_event_xp,
    end_event,
    forget_event,
    level_modifier,
    scene_of,
    stage_of,
)
from rules.model.decisions import Decision
from rules.model.effects import Effects, Gain, If
from rules.model.events import RunningEvent
from rules.model.modifiers import Modifier, ModifierType
from rules.model.orders import Fortune
from rules.model.report import Change
from rules.model.scenes import Scene

RESOLVE, DEFEND, FORESEEN = "resolve-event", "defend-structure", "foreseen-event"
EVENT_QUESTIONS = (RESOLVE, DEFEND, FORESEEN)  # an answer to one of these starts an event, or rolls its check
ROLL = "roll"
RANDOM_EVENT = "random-event"
ONGOING_HARM = "ongoing-harm"


def event_check(realm: Realm, running: RunningEvent) -> Check:
    event, stage, scene = entry_of(realm, running), stage_of(realm, running), scene_of(realm, running)
    harm = event.continuous and "dangerous" in event.traits and bool(stage.ends_on)
    marks = {RANDOM_EVENT: not running.story, "in-settlement": "settlement" in event.traits, ONGOING_HARM: harm}
    tags = {"event", f"event:{running.id}", event.key, *event.traits, *event.tags}
    tags.update(tag for tag, applies in marks.items() if applies)
    tags.update(f"hex:{hex_id}" for hex_id in scene.hexes)
    if scene.group:
        tags.add(f"group:{scene.group}")
    modifiers = [Modifier(own.type, own.value, own.source) for own in stage.modifiers if holds(realm, own.test, scene)]
    if event.leader and not is_vacant(realm, event.leader):
        bonus = figure_at(realm.rules.event_rules.leader_bonus, realm.kingdom.level, 0)
        modifiers.append(Modifier(ModifierType.CIRCUMSTANCE, bonus, f"the {event.leader.label}'s lead"))
    dc = control_dc(realm) + level_modifier(realm, running) + running.dc_plus
    return Check(with_stand_ins(realm, [stage.skill]), dc, frozenset(tags), scene.hexes, tuple(modifiers))


def odds_text(realm: Realm, check: Check) -> str:
    return f"{reckon(realm, check).skill.label} vs DC {check.dc} · {chance_for_any_leader(realm, check)}"


def ask_to_resolve(game: Game, running: RunningEvent) -> None:
    """Replaces any open decision to resolve this event, since its prompt may be out of date."""
    waiting = game.campaign.decisions
    waiting[:] = [old for old in waiting if (old.kind, old.scene.event) != (RESOLVE, running.id)]
    ask(game, Decision(RESOLVE, _prompt(game, running), Scene(event_title(game, running), event=running.id)))


def refresh_event_odds(game: Game) -> None:
    """Updates the odds in the prompts of events that were already waiting: another event may have raised Unrest."""
    waiting = game.campaign.decisions
    for place, decision in enumerate(waiting):
        is_old = decision.kind == RESOLVE and decision.number < game.context.next_decision
        if is_old and (running := running_event(game, decision.scene.event)):
            waiting[place] = replace(decision, prompt=_prompt(game, running))


@one_reading
def _prompt(realm: Realm, running: RunningEvent) -> str:
    check = event_check(realm, running)
    odds = f"{check.skills[0].label} vs DC {check.dc}" if running.secret == "place" else odds_text(realm, check)
    approach = entry_of(realm, running).approach
    rolled = not approach or APPROACHES[approach].is_rolled(realm, running)
    return f"{event_title(realm, running)}: {odds if rolled else 'no check is needed'}"


def ways_to_roll(realm: Realm, running: RunningEvent) -> list[Option]:
    """The plain roll has no hint, since the prompt gives its odds. No odds are shown while the place is secret."""
    check, ways = event_check(realm, running), [Option(ROLL, "Resolve")]
    for key, name, _ in open_fortunes(realm, check):
        declared = replace(check, fortune=cast(Fortune, key))
        chance = "" if running.secret == "place" else chance_for_any_leader(realm, declared)
        ways.append(Option(f"{ROLL} {key}", f"Resolve with {name}", chance))
    return ways


def _options(realm: Realm, decision: Decision) -> list[Option]:
    running = running_event(realm, decision.scene.event)
    if running is None:
        return []
    name = entry_of(realm, running).approach
    if not name:
        return ways_to_roll(realm, running)
    approach = APPROACHES[name]
    rolls = ways_to_roll(realm, running) if approach.is_rolled(realm, running) else []
    return rolls + approach.options(realm, running)


@question(RESOLVE, _options, always_ask=True)
def _resolve(game: Game, decision: Decision, key: str) -> None:
    running = running_event(game, decision.scene.event)
    assert running
    verb, _, fortune = key.partition(" ")
    if verb == ROLL:
        face_event(game, running, cast(Fortune, fortune))
        return
    approach = APPROACHES[entry_of(game, running).approach]
    approach.take(game, running, key)
    if approach.then_rolls and len(ways_to_roll(game, running)) > 1:
        ask_to_resolve(game, running)
    elif approach.then_rolls:
        face_event(game, running)


def face_event(game: Game, running: RunningEvent, fortune: Fortune = "", tags: tuple[str, ...] = ()) -> None:
    """Rolls the event's check and applies the outcome. The event then ends, or goes on to the next turn."""
    event, stage, title = entry_of(game, running), stage_of(game, running), event_title(game, running)
    first_change, answered = len(game.report.changes), game.answered
    alone = answered and (answered.kind, answered.scene.event) == (
        RESOLVE,
        running.id,
    )  # the report's title names the event
    label = f"{stage.skill.label} check" if alone else title
    check = event_check(game, running)
    check = replace(check, fortune=fortune, tags=check.tags.union(tags, leader_tags(game, game.actor)))
    degree = roll_check(game, check, label).degree
    source = f"{event.name} ({degree.label})"
    if alone:
        game.report.degree = degree
        game.short_causes[source] = ""
    if running.last is None:
        running.modifier += game.kingdom.events.harder.pop(event.key, 0)
    running.faced_in = game.turn
    game.kingdom.turn.events[running.id] = f"{title}, {degree.label}"
    scene = scene_of(game, event_for_players(running), source)
    relief = cemeteries(game, running) if {"dangerous", "settlement"} <= set(event.traits) else 0
    narration = running.story.outcomes[degree].narration if running.story and running.story.outcomes else ""
    if narration:
        game.note(narration)
    _apply_outcome(game, stage.outcomes.at(degree), scene, relief, running)
    if not (stage.outcomes.at(degree) or narration or event.continuous):
        game.note("Nothing comes of it")
    running.last = degree  # set before the XP, so that the XP leaves out any DC that this result adds to the next one
    earn_event_xp(game, running)
    if not running.story:
        record_deed(game, RANDOM_EVENT)
    award_fame(game, degree)
    if running.secret == "place":
        game.report.changes[first_change:] = _without_modifiers(game.report.changes[first_change:])
    if running_event(game, running.id) is None:
        return
    if not event.continuous:
        forget_event(game, running)
    elif degree.name.lower() in stage.ends_on:
        end_event(game, running)
    else:
        game.note(f"{event.named_with('goes', 'go')} on", "it is rolled again in the next turn's Event phase")
        apply_effects(game, event.afterwards, replace(scene, source=title))


def _apply_outcome(game: Game, effects: Effects, scene: Scene, relief: int, running: RunningEvent) -> int:
    """Applies the effects, taking up to `relief` (1 for each Cemetery) off Unrest gains. Returns the unused relief."""
    for effect in effects:
        if relief and isinstance(effect, If):
            branch = effect.then if holds(game, effect.test, scene) else effect.otherwise
            relief = _apply_outcome(game, branch, scene, relief, running)
        elif relief and isinstance(effect, Gain) and effect.track == "unrest":
            rolled = game.roll(effect.amount, scene.count)
            eased = min(relief, rolled.total)
            why = f"{rolled.after(scene.source)}, less {eased} for {counted(relief, 'Cemetery', 'Cemeteries')}"
            if running.secret == "place":
                game.note("Unrest", why, secret=True)
                why = scene.source
            change_unrest(game, rolled.total - eased, why)
            relief -= eased
        else:
            apply_effects(game, (effect,), scene)
    return relief


def _without_modifiers(changes: list[Change]) -> list[Change]:
    """The players see a check's die and degree, but not its modifiers, which would give a secret place away."""
    veiled = []
    for change in changes:
        if check := change.check:
            die = f"d20 = {check.die}; " if check.die else ""
            why = f"{die}only the GM sees the modifiers, until the place is found"
            veiled.append(Change(f"{change.what}: {check.degree.label}", why, section=change.section))
        veiled.append(replace(change, secret=True) if check else change)
    return veiled
