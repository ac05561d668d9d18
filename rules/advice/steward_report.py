"""The steward's many moves as one report."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules.advice.steward import Move, Steward
from rules.base.wording import counted, listed, times
from rules.chronicle.chapters import chapters
from rules.chronicle.comparison import figures_moved, hexes_gained, land_moved
from rules.core.realm import Realm
from rules.derived.army_lookup import own_armies
from rules.derived.leader_roles import leader_text
from rules.model.campaign import Campaign
from rules.model.report import Change, FollowUp, Report
from rules.model.turn import Phase
from rules.territory.size_zero import deadline_warning
from rules.turn.end_turn import EndTurn
from rules.turn.who_is_done import roles_not_done

_PLACES_TOLD = 4


def account_of_turn(before: Campaign, steward: Steward) -> Report:
    """A section for each move: who made it and why, and then its own report."""
    realm, was_done = steward.realm, Realm(before).kingdom.turn.done
    done = [role for role in realm.kingdom.turn.done if role not in was_done]
    moves = steward.moves[: len(steward.moves) - len(done)]
    changes = [line for number, move in enumerate(moves, 1) for line in _told(number, move)]
    changes = changes or [Change("Nothing more was worth doing")]
    if done:
        changes.append(Change(listed(leader_text(realm, role) for role in done), section="Done"))
    waiting = listed(leader_text(realm, role) for role in roles_not_done(realm, steward.context.actor.sidelined))
    shared = f"The shared activities are left for {waiting}." if waiting else "Every leader is done."
    ending = [] if waiting else [FollowUp("End the turn", EndTurn(pressed=True).dump())]
    title = f"The steward finishes turn {realm.turn} for {steward.context.actor.name}"
    return Report(
        title,
        changes=changes,
        footer=shared,
        warning=deadline_warning(realm),
        follow_ups=ending,
        focus=hexes_gained(Realm(before), realm),
    )


def account_of_skip(before: Campaign, steward: Steward) -> Report:
    """The figures before and after a time skip, each turn's highlights, and the Upkeep of the turn now open."""
    then, now = Realm(before), steward.realm
    first = then.turn + (then.kingdom.turn.phase is Phase.OVER)
    changes = [Change("The skip stops here", steward.stopped_by)] if steward.stopped_by else []
    changes += [*figures_moved(then, now, purse=False), *land_moved(then, now)]
    told = [chapter for chapter in chapters(now) if chapter.annal.turn >= first]
    changes += _built(deed for chapter in told for deed in chapter.annal.built)
    if gone := listed(army.name for army in own_armies(then) if army.key not in now.campaign.forces.armies):
        changes.append(Change("Armies lost", gone))
    if steward.events_faced:
        changes.append(Change("Events", listed(steward.events_faced)))
    changes += [Change(it.title, " · ".join(it.highlights), section="On the way") for it in told if it.highlights]
    last = steward.moves[-1].report
    changes += [replace(change, section=last.title) for change in last.changes]
    whole = now.turn - first + (now.kingdom.turn.phase is Phase.OVER)
    passed = counted(whole, "turn passes", "turns pass") if whole else f"Turn {first} plays out"
    return Report(
        f"{passed} in {now.kingdom.name}",
        changes=changes,
        footer="/kingdom chronicle has each turn. One /gm undo takes them all back.",
        warning=deadline_warning(now),
        focus=hexes_gained(then, now),
    )


def _built(deeds: Iterable[str]) -> Iterator[Change]:
    """A line for each of the busiest settlements, from deeds such as `Inn in Oakhold`."""
    places = defaultdict[str, Counter[str]](Counter)
    for deed in deeds:
        structure, _, place = deed.partition(" in ")
        places[place][structure] += 1
    busiest = sorted(places.items(), key=lambda place: -place[1].total())
    for place, built in busiest[:_PLACES_TOLD]:
        yield Change(f"Built in {place}", listed(map(times, built, built.values())))
    if rest := busiest[_PLACES_TOLD:]:
        yield Change("Built elsewhere", counted(sum(built.total() for _, built in rest), "structure"))


def _told(number: int, move: Move) -> Iterator[Change]:
    report = move.report
    section = f"{number}. {report.headline}"
    reason = " ".join(filter(None, move.explain())) if move.explain else "The option that seems best."
    yield Change(f"Why, for {report.leader}" if move.explain and report.leader else "Why", reason, section=section)
    yield from (replace(change, section=section) for change in report.changes)
