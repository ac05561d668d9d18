"""Checks the kingdom's sheet, its founding and its turn."""

from typing import get_args

from rules.base.limits import MAX_PROPOSALS
from rules.base.terms import Ability, Commodity, Role, Ruin, Skill
from rules.core.realm import Realm
from rules.files.references.common import (
    MAX_FIGURE,
    MAX_TOTAL,
    bad_names,
    check,
    out_of_range,
    repeated,
    too_many,
    unknown,
)
from rules.house.key_paths import Mistakes
from rules.model.founding import Draft
from rules.model.kingdom import Kingdom, RuinTrack
from rules.model.leaders import MAX_BONUS, MAX_NPC_LEVEL, Leader
from rules.model.progress import Owed, TakenFeat
from rules.model.proposals import Proposal, Stance
from rules.model.turn import Attempt, Lock, Turn


@check.register
def _draft(draft: Draft, realm: Realm) -> Mistakes:
    yield from bad_names(draft.name, draft.capital, *draft.voters.values())


@check.register
def _kingdom(kingdom: Kingdom, realm: Realm) -> Mistakes:
    rules = realm.rules
    yield from bad_names(kingdom.name)
    yield from unknown([kingdom.charter], rules.charters, "a charter in its rules")
    yield from unknown([kingdom.heartland], rules.heartlands, "a heartland in its rules")
    yield from unknown([kingdom.government], rules.governments, "a government in its rules")
    for name, held, terms in (
        ("scores", kingdom.scores, Ability),
        ("commodities", kingdom.commodities, Commodity),
        ("ruins", kingdom.ruins, Ruin),
    ):
        yield from (f"its {name} lack {term}." for term in terms if term not in held)
    progress, top = kingdom.progress, len(rules.tables.control_dc)
    yield from out_of_range(1, top, level=kingdom.level, party_level=progress.party_level)
    yield from out_of_range(0, 99, **{str(ability): score for ability, score in kingdom.scores.items()})
    stocks = {str(commodity): held for commodity, held in kingdom.commodities.items()}
    yield from out_of_range(
        0, MAX_TOTAL, xp=kingdom.xp, rp=kingdom.rp, unrest=kingdom.unrest, fame=kingdom.fame, **stocks
    )
    yield from repeated(kingdom.invested, "invested role")
    explored = {hex_id for hex_id, tile in realm.hexes.items() if tile.is_scouted}
    yield from unknown(kingdom.claimed, explored, "an explored hex on its map, so it can't be claimed")
    yield from unknown(
        [kingdom.capital], [own.hex for own in realm.own_settlements()], "the hex of a settlement it holds"
    )


@check.register
def _ruin(track: RuinTrack, realm: Realm) -> Mistakes:
    yield from out_of_range(1, MAX_FIGURE, threshold=track.threshold)
    yield from out_of_range(0, MAX_TOTAL, points=track.points, penalty=track.penalty)


@check.register
def _leader(leader: Leader, realm: Realm) -> Mistakes:
    yield from bad_names(leader.name)
    yield from out_of_range(0, MAX_BONUS, bonus=leader.bonus)
    yield from out_of_range(0, MAX_NPC_LEVEL, level=leader.level)
    yield from repeated(leader.specialties, "specialty")


@check.register
def _feat(taken: TakenFeat, realm: Realm) -> Mistakes:
    feat = realm.rules.feats.get(taken.feat)
    pairs = [f"{most} {none}" for most in Ruin for none in Ruin if most is not none]
    picks: dict[str, list[str]] = {"": [], "role": list(Role), "thresholds": pairs}
    if feat and taken.choice:
        yield from unknown([taken.choice], picks.get(feat.pick, list(Skill)), "a choice for that feat")


@check.register
def _owed(owed: Owed, realm: Realm) -> Mistakes:
    yield from out_of_range(1, len(realm.rules.tables.control_dc), level=owed.level)


@check.register
def _turn(turn: Turn, realm: Realm) -> Mistakes:
    yield from out_of_range(0, 10**6, number=turn.number, food_paid=turn.food_paid, aid_rp=turn.aid_rp)
    yield from too_many(MAX_PROPOSALS, proposals=turn.proposals)
    yield from repeated((proposal.number for proposal in turn.proposals), "proposal number")


@check.register
def _proposal(proposal: Proposal, realm: Realm) -> Mistakes:
    yield from unknown(proposal.votes.values(), get_args(Stance), "a vote on a proposal")
    if proposal.order.extras:
        yield "a proposal's order has no extras."


@check.register
def _activity(part: Attempt | Lock, realm: Realm) -> Mistakes:
    yield from unknown([part.activity], realm.rules.activities, "an activity in its rules")
