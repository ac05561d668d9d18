"""The steward's many moves as one report."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from rules.advice.steward import Move, Steward
from rules.base.wording import counted, listed, times
from rules.chronicle.chapters import chapters
from rules.chronicle.comparison import figures_moved, hexes_gained, land_moved
from rules.core.realm import Realm
from rules.derived.leader_roles import leader_text
from rules.model.campaign import Campaign
from rules.model.report import Change, FollowUp, Report
from rules.model.turn import Phase
from rules.territory.size_zero import deadline_warning
from rules.turn.end_turn import EndTurn
from rules.turn.who_is_done import roles_not_done


def account_of_turn(before: Campaign, steward: Steward) -> Report:
    """A line for each move, with its roll and what it changed."""
    realm, was_done = steward.realm, Realm(before).kingdom.turn.done
    done = [role for role in realm.kingdom.turn.done if role not in was_done]
    changes = [line for move in steward.moves[: len(steward.moves) - len(done)] for line in _brief(move)]
    changes = changes or [Change("Nothing more was worth doing")]
    if done:
        changes.append(Change("Done", listed(leader_text(realm, role) for role in done)))
    waiting = listed(leader_text(realm, role) for role in roles_not_done(realm, steward.context.actor.sidelined))
    shared = f"The shared activities are left for {waiting}." if waiting else "Every leader is done."
    ending = [] if waiting else [FollowUp("End the turn", EndTurn(pressed=True).dump())]
    title = f"The steward finishes turn {realm.turn} for {steward.context.actor.name}"
    return Report(title, changes=changes, footer=shared, warning=deadline_warning(realm), follow_ups=ending)


def account_of_skip(before: Campaign, steward: Steward) -> Report:
    """The figures before and after a time skip, each turn's highlights, and the Upkeep of the turn now open."""
    then, now = Realm(before), steward.realm
    first = then.turn + (then.kingdom.turn.phase is Phase.OVER)
    changes = [*figures_moved(then, now, purse=False), *land_moved(then, now)]
    told = [chapter for chapter in chapters(now) if chapter.annal.turn >= first]
    if built := Counter(name for chapter in told for name in chapter.annal.built):
        changes.append(Change("Built", listed(map(times, built, built.values()))))
    if steward.events_faced:
        changes.append(Change("Events", listed(steward.events_faced)))
    changes += [Change(it.title, " · ".join(it.highlights), section="On the way") for it in told if it.highlights]
    last = steward.moves[-1].report
    changes += [replace(change, section=last.title) for change in last.changes]
    return Report(
        f"{counted(now.turn - first, 'turn passes', 'turns pass')} in {now.kingdom.name}",
        changes=changes,
        footer="/kingdom chronicle has each turn. One /gm undo takes them all back.",
        warning=deadline_warning(now),
        focus=hexes_gained(then, now),
    )


def _brief(move: Move) -> Iterator[Change]:
    report = move.report
    told = [change for change in report.changes if not change.secret]
    rerolled = " (rerolled)" if move.rerolled else ""
    rolls = [it.check.working + rerolled for it in told if it.check]
    title = report.title if report.degree is None else f"{report.title} · {report.degree.label}"
    hexes = tuple(dict.fromkeys(hex_id for change in told for hex_id in change.hexes))
    yield Change(title, "; ".join([*rolls, *(change.heading for change in told if not change.check)]), hexes)
    yield from (replace(change, section="") for change in report.changes if change.secret and not change.check)
